//! JSON records: one object a line, and when read also a pretty-printed object or an array.

mod cursor;
mod extent;
mod fields;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) use cursor::Cursor;

use super::{Batch, Content, Id, Page, Part, Reader, Recognise, Record, Spec};
use crate::{Error, Layout, Level, Pos, Puzzle, Result, Rules};

pub(super) const SPEC: Spec = Spec {
    name: "json",
    extensions: &["json", "jsonl", "ndjson"],
    holds: Content::Any,
    keeps: &[Part::Total, Part::Flags, Part::Holes, Part::MarkedClues, Part::Both, Part::Start, Part::Labels],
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

#[derive(Serialize)]
struct Keys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Id>,
    #[serde(flatten)]
    puzzle: Option<&'a Puzzle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mines: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a Layout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clicks: Option<&'a [Pos]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changed: Option<&'a [Pos]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubtful: Option<&'a [Pos]>,
}

/// As a JSON record.
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A puzzle states its own rules and total.
        let rules = self.rules.filter(|_| self.puzzle.is_none());
        let keys = Keys {
            id: self.id.as_ref(),
            puzzle: self.puzzle.as_ref(),
            rules,
            mines: self
                .layout
                .as_ref()
                .filter(|_| rules.is_some() && self.start.is_some())
                .map(Layout::total),
            solution: self.layout.as_ref(),
            level: self.level,
            seed: self.seed,
            start: self.start,
            clicks: self.clicks.as_deref(),
            changed: self.changed.as_deref(),
            doubtful: self.doubtful.as_deref(),
        };
        keys.serialize(serializer)
    }
}

/// As a [`Reader`] reads a JSON record.
impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = serde_json::Value::Object(Deserialize::deserialize(deserializer)?).to_string();
        match cursor::read(&mut Reader::new(text.as_bytes())) {
            Ok(record) => Ok(record.unwrap_or_default()),
            // Its place is in a line that the caller never saw.
            Err(Error::Input(fault)) => Err(D::Error::custom(fault.cause())),
            Err(error) => Err(D::Error::custom(error)),
        }
    }
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    if record.puzzle.is_none() && record.layout.is_none() {
        return Err(page.cannot_hold("a record with neither clues nor a layout"));
    }
    serde_json::to_writer(&mut page.text, record).map_err(|error| Error::Write(error.into()))?;
    page.line("");
    Ok(())
}
