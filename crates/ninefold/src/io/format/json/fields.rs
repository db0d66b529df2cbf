//! From a record's keys to the model, with every fault placed at its value.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use serde::Deserializer;
use serde::de::{DeserializeOwned, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Cursor;
use crate::base::model::Spelling;
use crate::base::words::quoted;
use crate::base::{
    Clues, Error, ErrorKind, Grid, InputError, Limit, NoteKind, Pos, Puzzle, Result, Rules, Symbol,
};
use crate::io::format::record::keys::{Keys, Source};
use crate::io::format::table::keys;
use crate::io::format::{Content, Id, Reader, Record};
use crate::io::text::Line;

pub(super) type Fields<'a> = Keys<&'a RawValue>;

impl Fields<'_> {
    /// The record that takes this part of the cursor's text.
    pub(super) fn read(
        &self,
        cursor: &Cursor,
        extent: Range<usize>,
        reader: &mut Reader<'_>,
    ) -> Result<Record> {
        let id = self.id.map(|id| {
            let on_one_line = id.get().lines().map(str::trim);
            Id(on_one_line.collect())
        });
        let foreign = |reader: &mut Reader<'_>, solution| {
            let line = cursor.fault(extent.start, String::new()).line();
            let rules = self.rules.as_ref().and_then(Text::get);
            super::foreign::read(reader, cursor.part(extent.clone()), line, rules, id.as_ref(), solution)
        };
        let wanted = reader.wanted();
        let other_total = self.other_total(cursor.part(extent.clone()), reader.rules);
        let keys = Fields { mines: self.mines.or(other_total), ..*self };
        let error = match keys.record(&mut Text { cursor, reader, values: PhantomData }, wanted) {
            Ok(mut record) => {
                if reader.wanted() == Content::Any && self.may_have_other_clues(cursor.part(extent.clone())) {
                    match foreign(reader, record.layout.as_ref().map(|layout| (layout.rows(), layout.cols())))
                    {
                        Some(Ok(clues)) => record.puzzle = clues.puzzle,
                        Some(Err(error)) => reader.notes.once("other clues", NoteKind::Skipped, || {
                            format!("kept only the solution beside that grid: {error}")
                        }),
                        None => {}
                    }
                }
                return Ok(Record { id, ..record });
            }
            Err(error) => error,
        };
        let error = match self.may_be_foreign(cursor, &error).then(|| foreign(reader, None)).flatten() {
            Some(Ok(record)) => return Ok(record),
            Some(Err(foreign))
                if !self.has_grid()
                    || [ErrorKind::RulesUnknown, ErrorKind::Ambiguous].contains(&foreign.kind()) =>
            {
                foreign
            }
            _ => error,
        };
        let error = error.placed(|cause| cursor.fault(extent.start, cause));
        reader.refused_id = id;
        Err(match (error, &reader.refused_id) {
            (Error::Input(error), Some(id)) => {
                error.within(format_args!("record {}", quoted(&id.to_string()))).into()
            }
            (error, _) => error,
        })
    }

    /// The total of a Minesweeper that has it under another name than `mines`, such as `total` or `mineCount`.
    fn other_total<'t>(&self, text: &'t [u8], given: Option<Rules>) -> Option<&'t RawValue> {
        let is_mines =
            || self.rules.as_ref().and_then(Text::get).or(given).is_none_or(|rules| rules == Rules::Mines);
        let is_number =
            |colon: usize| text[colon + 1..].trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
        let has_number = || memchr::memchr_iter(b':', text).any(is_number);
        if self.mines.is_some() || self.clues.is_none() || !has_number() || !is_mines() {
            return None;
        }
        // What is left is the total only while there are no flags.
        let has_flags = self.marks.is_some_and(|marks| marks.get().contains('X'));
        let is_total = |(key, value): &(String, &RawValue)| {
            keys::names_mines(key).is_some_and(|is_left| !(is_left && has_flags))
                && value.get().parse::<usize>().is_ok()
        };
        serde_json::from_slice::<BTreeMap<String, &RawValue>>(text)
            .ok()?
            .into_iter()
            .find(is_total)
            .map(|(_, value)| value)
    }

    /// Whether the `text` of a bare solution has lists or lines of some other key.
    fn may_have_other_clues(&self, text: &[u8]) -> bool {
        let signs = |text: &[u8]| memchr::memchr2_iter(b'[', b'\\', text).count();
        let own = [self.id, self.solution].into_iter().flatten().map(|value| signs(value.get().as_bytes()));
        self.clues.is_none() && self.start.is_none() && self.actions.is_none() && signs(text) > own.sum()
    }

    /// Whether a refused object has no rows that are plainly ours, so that its fault may be only its notation.
    fn may_be_foreign(&self, cursor: &Cursor, error: &Error) -> bool {
        let has_strings =
            |rows: &RawValue| rows.get().trim_start_matches(['[', ' ', '\t', '\n']).starts_with('"');
        let is_record = self.rules.is_some() || self.marks.is_some();
        match (self.clues, self.solution) {
            (Some(clues), _) => {
                !(is_record && has_strings(clues)) && grid::<Option<u8>>(cursor, clues).is_err()
            }
            (_, Some(solution)) => {
                !is_record
                    && (error.kind() == ErrorKind::FoundLayout || grid::<bool>(cursor, solution).is_err())
            }
            _ => true,
        }
    }

    fn has_grid(&self) -> bool {
        self.clues.is_some() || self.solution.is_some()
    }
}

/// A record's values where they stand in a file.
struct Text<'a, 'r, 'v> {
    cursor: &'a Cursor,
    reader: &'a mut Reader<'r>,
    values: PhantomData<&'v RawValue>,
}

impl<'v> Source for Text<'_, '_, 'v> {
    type Value = &'v RawValue;

    fn get<T: DeserializeOwned>(value: &&RawValue) -> Option<T> {
        serde_json::from_str(value.get()).ok()
    }

    fn grid<T: Symbol>(&self, value: &&RawValue) -> Result<Grid<T>> {
        grid(self.cursor, value)
    }

    fn puzzle(&mut self, rules: Option<Rules>, clues: Clues, total: Option<usize>) -> Result<Puzzle> {
        self.reader.puzzle(rules, clues, total)
    }

    fn placed(&self, value: Option<&&RawValue>, error: Error) -> Error {
        value.into_iter().fold(error, |error, value| error.placed(|cause| fault(self.cursor, value, cause)))
    }
}

/// Whether a line is one whole object with clues or a solution.
pub(in crate::io::format) fn is_record(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"{")
        && serde_json::from_slice::<Fields<'_>>(line).is_ok_and(|fields| fields.has_grid())
}

fn fault(cursor: &Cursor, value: &RawValue, cause: String) -> InputError {
    cursor.fault(cursor.offset_of(value.get()), cause)
}

fn wrong_type(cursor: &Cursor, value: &RawValue, expected: &str) -> InputError {
    fault(cursor, value, format!("expected {expected}, found {}", quoted(value.get())))
}

const ROWS: &str = "an array of rows";

/// Hands over an array's rows up to the first fault. A list of them would outweigh a narrow grid.
struct EachRow<F>(F);

impl<'a, F: FnMut(&'a RawValue) -> Result<(), InputError>> Visitor<'a> for EachRow<F> {
    type Value = Result<(), InputError>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ROWS)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut rows: A) -> Result<Self::Value, A::Error> {
        let mut outcome = Ok(());
        while let Some(row) = rows.next_element()? {
            outcome = outcome.and_then(|()| self.0(row));
        }
        Ok(outcome)
    }
}

fn grid<T: Spelling>(cursor: &Cursor, value: &RawValue) -> Result<Grid<T>> {
    let (mut cells, mut rows, mut width) = (Vec::with_capacity(value.get().len()), 0, None);
    let push_row = |row: &RawValue| {
        let before = cells.len();
        let clean = row.get().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        cells.extend(clean.unwrap_or_default().bytes().map_while(T::from_byte));
        // A record is one long line, or is packed into a link, so a fault also names its cell.
        let in_cell = |fault: InputError, col| fault.within(format_args!("at {}", Pos::new(rows, col)));
        if clean.map(str::len) != Some(cells.len() - before) {
            cells.truncate(before);
            push_spelt_otherwise(cursor, row, &mut cells)
                .map_err(|fault| in_cell(fault, cells.len() - before))?;
        }
        let found = cells.len() - before;
        let expected = *width.get_or_insert(found);
        if found != expected {
            let offset = cursor.offset_of(row.get()) + 1 + found.min(expected).min(row.get().len() - 2);
            let fault = cursor.fault_by(offset, &|line, at| line.wrong_width(expected, found, Some(at)));
            return Err(in_cell(fault, found.min(expected)));
        }
        rows += 1;
        Ok(())
    };
    value.deserialize_seq(EachRow(push_row)).map_err(|_| wrong_type(cursor, value, ROWS))??;
    let cols = width.unwrap_or(0);
    // A frame may come on top of the limit; the puzzle checks the rest.
    let frame = 2 * u64::from(T::from_byte(b'0').is_some());
    let checked =
        Limit::SearchCells.check((rows as u64).saturating_sub(frame), (cols as u64).saturating_sub(frame));
    checked.map_err(|error| error.placed(|cause| fault(cursor, value, cause)))?;
    Grid::from_cells(rows, cols, cells)
}

/// Reads a row that has escapes or substitutions in it, or says what is wrong with it.
fn push_spelt_otherwise<T: Spelling>(
    cursor: &Cursor,
    row: &RawValue,
    cells: &mut Vec<T>,
) -> Result<(), InputError> {
    let text: String = Text::get(&row).ok_or_else(|| wrong_type(cursor, row, "a row in quotes"))?;
    for (at, symbol) in (Line { number: 0, bytes: text.as_bytes() }).symbols() {
        cells.push(u8::try_from(symbol).ok().and_then(T::from_byte).ok_or_else(|| {
            // Past an escape, places in the text are no longer places in the line.
            let at = at.min(row.get().find('\\').map_or(at, |escape| escape - 1));
            let cause = format!("expected {}, found {}", T::EXPECTED, quoted(&symbol.to_string()));
            cursor.fault(cursor.offset_of(row.get()) + 1 + at, cause)
        })?);
    }
    Ok(())
}
