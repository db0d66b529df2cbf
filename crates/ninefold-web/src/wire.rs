//! Values on their way to and from the page. A puzzle travels as the command's JSON record.

use ninefold::format::{Format, Reader, Record, Writer};
use ninefold::{Error, Pos, Puzzle};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Size {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
}

/// A record that should hold a puzzle.
#[derive(Deserialize)]
pub(crate) struct Given(Value);

impl Given {
    pub(crate) fn read(self) -> Result<Puzzle> {
        match Reader::new(self.0.to_string().as_bytes()).with_format(Format::JSON).next().transpose() {
            Ok(record) => Ok(record.and_then(|record| record.puzzle).ok_or("the record has no clues")?),
            // Its place in a line that the user never saw would not help.
            Err(Error::Input(fault)) => Err(fault.cause().into()),
            Err(error) => Err(error.into()),
        }
    }
}

pub(crate) fn written(record: &Record, format: Format) -> Result<String> {
    let mut text = Vec::new();
    let mut writer = Writer::new(&mut text, format);
    writer.write(record)?;
    writer.finish()?;
    Ok(String::from_utf8(text)?)
}

pub(crate) fn puzzle(puzzle: Puzzle) -> Result {
    Ok(serde_json::from_str(&written(&puzzle.into(), Format::JSON)?)?)
}

pub(crate) fn places(places: &[Pos]) -> Value {
    places.iter().map(|pos| json!([pos.row, pos.col])).collect()
}
