//! A picture as the input of a command that reads clues.

use std::io::Read;

use ninefold::format::{Format, ReadOptions, Writer};
use ninefold::{Budget, Error};
use ninefold_picture::{Figure, Reading, Screenshot};

use crate::status::{Failure, Result, notes_on};

pub(crate) struct Shot {
    picture: Screenshot,
    readings: Vec<Reading>,
    /// The readings as JSON, which goes on as any other input does.
    pub(crate) records: Vec<u8>,
}

impl Shot {
    /// Reads every grid of the file that has this name, and passes on the notes.
    pub(crate) fn read(mut file: impl Read, name: &str, options: &ReadOptions) -> Result<Self> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(Error::Read)?;
        let picture = Screenshot::decode(&bytes)?;
        drop(bytes);
        let (readings, mut records) = (picture.read_all(options)?, Vec::new());
        let mut writer = Writer::new(&mut records, Format::JSON);
        for reading in &readings {
            let record = reading.record();
            let grid = record.id.as_ref().map_or(String::new(), |id| format!(", {id}"));
            notes_on(&format!("{name}{grid}"), reading.notes());
            writer.write(&record)?;
        }
        writer.close()?;
        Ok(Self { picture, readings, records })
    }

    /// The picture as a PNG file, with a figure on each of its grids.
    pub(crate) fn draw(&self, figures: &[Figure], budget: &Budget) -> Result<Vec<u8>> {
        if figures.len() != self.readings.len() {
            return Err(Failure::new(
                "a PNG holds one answer for each grid; choose a grid with --reading N, or draw a pdf",
            ));
        }
        Ok(self.picture.to_png_with(&Vec::from_iter(figures.iter().zip(&self.readings)), budget)?)
    }
}
