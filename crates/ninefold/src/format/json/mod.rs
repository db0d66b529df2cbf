//! JSON records: one object a line, and when read also a pretty-printed object or an array.

mod cursor;
mod fields;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

pub(super) use cursor::Cursor;

use super::{Batch, Content, Page, Part, Recognise, Record, Spec};
use crate::{Error, Grid, Pos, Puzzle, Result, Symbol};

pub(super) const SPEC: Spec = Spec {
    name: "json",
    extensions: &["json", "jsonl", "ndjson"],
    holds: Content::Any,
    keeps: &[Part::Total, Part::Flags, Part::Holes, Part::MarkedClues, Part::Both, Part::Start],
    batch: Batch::Independent,
    recognise: Recognise::FirstLine(recognise),
    read: cursor::read,
    write,
    dialect: None,
};

fn recognise(line: &str) -> bool {
    let in_array = line.strip_prefix('[').map(str::trim_start);
    // A record that has lost its start must be reported, and not skipped as a title.
    let has_key = || ["\"rules\":", "\"clues\":", "\"solution\":"].iter().any(|key| line.contains(key));
    line.starts_with('{')
        || has_key() && !is_comment(line)
        || in_array.is_some_and(|rest| rest.is_empty() || rest.starts_with(['{', '[', ']', '"']))
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//")
}

/// A grid as an array of its rows.
struct Rows<'a, T>(&'a Grid<T>);

impl<T: Symbol> Serialize for Rows<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.spelt_rows())
    }
}

#[derive(Serialize)]
struct Written<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clues: Option<Rows<'a, Option<u8>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<Rows<'a, Option<bool>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mines: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Rows<'a, bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changed: Option<Vec<[usize; 2]>>,
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    let (puzzle, layout) = (record.puzzle.as_ref(), record.layout.as_ref());
    if puzzle.is_none() && layout.is_none() {
        return Err(page.cannot_hold("a record with neither clues nor a layout"));
    }
    let pair = |pos: Pos| [pos.row, pos.col];
    let board = layout.filter(|_| puzzle.is_none() && record.rules.is_some() && record.start.is_some());
    let written = Written {
        id: record.id.as_ref().and_then(|id| serde_json::from_str(id.as_json()).ok()),
        rules: puzzle.map(Puzzle::rules).or(record.rules).map(|rules| rules.name()),
        clues: puzzle.map(Puzzle::clues).map(Rows),
        marks: puzzle.map(Puzzle::marks).filter(|marks| marks.cells().iter().any(Option::is_some)).map(Rows),
        mines: puzzle.and_then(Puzzle::total).or(board.map(|layout| layout.total())),
        solution: layout.map(Rows),
        level: record.level.map(|level| level.name()),
        seed: record.seed,
        start: record.start.map(pair),
        changed: record.changed.as_ref().map(|changed| changed.iter().copied().map(pair).collect()),
    };
    serde_json::to_writer(&mut page.text, &written).map_err(|error| Error::Write(error.into()))?;
    page.line("");
    Ok(())
}
