//! JSON records: one object a line, and when read also a pretty-printed object or an array.

mod cursor;
mod extent;
mod fields;
mod foreign;

pub(super) use cursor::Cursor;
pub(super) use fields::is_record;

use super::{Batch, Content, Page, Part, Recognise, Record, Spec};
use crate::base::{Error, Result};

pub(super) const SPEC: Spec = Spec {
    extensions: &["json", "jsonl", "ndjson"],
    keeps: &[
        Part::Total,
        Part::Flags,
        Part::Holes,
        Part::MarkedClues,
        Part::Both,
        Part::Start,
        Part::Game,
        Part::Heading,
        Part::Labels,
    ],
    batch: Batch::Independent,
    write: Some(write),
    ..Spec::new("json", Content::Any, Recognise::FirstLine(recognise), cursor::read)
};

/// An object or an array of them, as against a list of rows, which is source text.
fn recognise(line: &str) -> bool {
    let after = |text: &str, sign: char| text.strip_prefix(sign).map(|rest| rest.trim_start().to_string());
    let is_row = |item: &str| match item.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        Some((_, rest)) => rest.trim_start().starts_with(','),
        None => item.starts_with(|first: char| "{[('".contains(first) || first.is_ascii_digit()),
    };
    match (after(line, '{'), after(line, '[')) {
        (Some(inside), _) => {
            has_key(line)
                || !is_row(&inside)
                    && !inside.split_once(':').is_some_and(|(key, _)| key.len() > 2 && !key.contains('"'))
        }
        (_, Some(inside)) => ["", "]"].contains(&&*inside) || inside.starts_with('{'),
        // A record that has lost its start must be reported, and not skipped as a title.
        _ => has_key(line) && !is_comment(line) && !line.contains('='),
    }
}

pub(super) fn has_key(text: &str) -> bool {
    ["\"rules\":", "\"clues\":", "\"solution\":"].iter().any(|key| text.contains(key))
}

pub(super) fn is_fence(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"```")
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//")
}

fn write(record: &Record, page: &mut Page<'_>) -> Result<()> {
    if record.puzzle.is_none() && record.layout.is_none() {
        return Err(page.cannot_hold("a record with neither clues nor a layout"));
    }
    serde_json::to_writer(&mut page.text, record).map_err(|error| Error::Write(error.into()))?;
    page.line("");
    Ok(())
}
