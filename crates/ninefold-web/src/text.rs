//! A record as a file, and a puzzle as the text that stands beside its grid.

use base64::prelude::{BASE64_STANDARD, Engine};
use ninefold::format::{Format, Reader, Record, Writer};
use ninefold::{Note, Rules};
use serde::{Deserialize, Serialize};

use crate::given::Given;
use crate::wire::{Result, invalid};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Writing {
    records: Vec<Given>,
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    format: Format,
    /// The address of the page, for a link.
    site: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Written {
    /// In base64 if the format is binary.
    text: String,
    is_binary: bool,
    /// What the format drops.
    notes: Vec<Note>,
}

pub(crate) fn write(Writing { records, format, site }: Writing) -> Result<Written> {
    written(format, site, &|writer| records.iter().try_for_each(|given| Ok(writer.write(&given.record()?)?)))
}

/// The JSON record of a layout with its numbers.
pub(crate) fn counts(record: &Record, rules: Option<Rules>) -> Result<String> {
    Ok(written(Format::JSON, None, &|writer| Ok(writer.write_counts(record, rules)?))?.text)
}

type Author<'a> = &'a dyn Fn(&mut Writer<&mut Vec<u8>>) -> Result<()>;

fn written(format: Format, site: Option<String>, author: Author<'_>) -> Result<Written> {
    let (mut file, is_binary) = (Vec::new(), format == Format::MBF);
    let mut writer = Writer::new(&mut file, format).with_site(site);
    author(&mut writer)?;
    let notes = writer.close()?;
    let text =
        if is_binary { BASE64_STANDARD.encode(file) } else { String::from_utf8(file).map_err(invalid)? };
    Ok(Written { text, is_binary, notes })
}

/// The plainest text that is read back as this very puzzle, with any doubts about it. It names no rules, so that
/// others can be chosen.
pub(crate) fn plainest(record: &Record) -> Result<String> {
    let rules = record.position()?.rules();
    let is_faithful = |text: &String| {
        let mut reader = Reader::new(text.as_bytes()).with_rules(rules);
        let read = reader.next().and_then(|read| read.ok());
        let known = |record: &Record| (record.puzzle.clone(), record.doubtful.clone(), record.cut.clone());
        read.as_ref().map(known) == Some(known(record)) && reader.notes().is_empty()
    };
    let in_format = |format| written(format, None, &|writer| Ok(writer.write(record)?));
    let grids = [Format::GRID, Format::PUZZLEKIT].into_iter().flat_map(in_format);
    if let Some(text) = grids.map(|grid| grid.text).find(is_faithful) {
        return Ok(text);
    }
    // Any serialiser beside the writer's would be a second copy of it in the module.
    Ok(in_format(Format::JSON)?
        .text
        .replacen(&format!("\"rules\":\"{rules}\","), "", 1)
        .replace(",\"", ",\n\"")
        .replace("[\"", "[\n\""))
}
