//! Records as callers give them. They go through the reader, so that they mean what they mean to the command.

use ninefold::format::{Content, Format, ReadOptions, Reader, Record};
use ninefold::{Budget, Error, ErrorKind, Note, Pos, Puzzle};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::wire::{Refusal, Result, invalid, refusal};

/// One record: an object, or a string in any format.
#[derive(Deserialize)]
#[serde(transparent)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "GridRecord | string"))]
pub(crate) struct Given(Box<RawValue>);

impl Given {
    pub(crate) fn read(&self, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Record> {
        let json = self.0.get();
        let records = match serde_json::from_str::<String>(json) {
            Ok(text) => records(text.as_bytes(), options, notes, &Budget::default())?,
            Err(_) if json.starts_with('{') => {
                let mut reader = Reader::new(json.as_bytes()).with_options(options).with_format(Format::JSON);
                let record = reader.next().transpose().map_err(|error| in_object(error, json))?;
                notes.extend(reader.notes());
                Vec::from_iter(record)
            }
            Err(_) => {
                return Err(invalid("expected a record: an object with `clues` or `solution`, or a text"));
            }
        };
        let count = records.len();
        let only = records.into_iter().next().filter(|_| count == 1);
        only.ok_or_else(|| invalid(format!("expected one record, found {count}")))
    }

    pub(crate) fn holding(&self, holds: Content) -> Result<Record> {
        self.read(&ReadOptions { holds, ..ReadOptions::default() }, &mut Vec::new())
    }

    pub(crate) fn record(&self) -> Result<Record> {
        self.holding(Content::Any)
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle> {
        Ok(self.holding(Content::Puzzles)?.known()?)
    }
}

/// Every record of a file that is no picture.
pub(crate) fn records(
    file: &[u8],
    options: &ReadOptions,
    notes: &mut Vec<Note>,
    budget: &Budget,
) -> Result<Vec<Record>> {
    if options.format.is_none() && ninefold_picture::is_picture(file) {
        return Err(refusal(ErrorKind::Binary, &"this is a picture, which `ninefold/pictures` reads"));
    }
    let (mut reader, mut records) = (Reader::new(file).with_options(options), Vec::new());
    for record in reader.by_ref() {
        budget.check()?;
        records.push(record?);
    }
    notes.extend(reader.notes());
    Ok(records)
}

/// The caller never saw the object as text, so a fault in one of its grids is placed by key and cell.
fn in_object(error: Error, json: &str) -> Box<Refusal> {
    let Error::Input(fault) = &error else { return error.into() };
    let before = String::from_iter(json.chars().take(fault.column() - 1));
    let Some((keys, value)) = before.rsplit_once("\":") else { return refusal(fault.kind(), &fault.cause()) };
    let key = keys.rsplit('"').next().unwrap_or_default();
    let cell = value.strip_prefix("[\"").map(|rows| {
        let last = rows.rsplit('"').next().unwrap_or_default();
        Pos::new(rows.matches("\",").count(), last.trim_start_matches(',').chars().count())
    });
    let at = cell.map(|cell| format!(" at {cell}")).unwrap_or_default();
    Refusal { cell, ..*refusal(fault.kind(), &format_args!("`{key}`{at}: {}", fault.cause())) }.into()
}
