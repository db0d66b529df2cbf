//! A puzzle as the text that stands beside its grid.

use ninefold::format::{Format, Reader, Record, Writer};
use ninefold::{Note, Puzzle};

use crate::wire::{Result, invalid, sent};

/// A record in a format, with notes on what that drops.
pub(crate) fn written(record: &Record, format: Format) -> Result<(String, Vec<Note>)> {
    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, format);
    writer.write(record)?;
    let notes = writer.close()?;
    Ok((String::from_utf8(text).map_err(invalid)?, notes))
}

/// The plainest text that is read back as this very puzzle. It names no rules, so that others can be chosen.
pub(crate) fn plainest(puzzle: Puzzle) -> Result {
    let is_faithful = |text: &String| {
        let mut reader = Reader::new(text.as_bytes()).with_rules(puzzle.rules());
        let read = reader.next().and_then(|record| record.ok()?.puzzle);
        read.as_ref() == Some(&puzzle) && reader.notes().is_empty()
    };
    let record = Record::from(puzzle.clone());
    let grids = [Format::GRID, Format::PUZZLEKIT].into_iter().flat_map(|format| written(&record, format));
    if let Some(text) = grids.map(|(text, _)| text).find(is_faithful) {
        return sent(&text);
    }
    let mut keys = serde_json::to_value(&puzzle).map_err(invalid)?;
    keys.as_object_mut().map(|keys| keys.remove("rules"));
    sent(&format!("{keys:#}"))
}
