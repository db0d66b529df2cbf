//! Pictures in, and puzzles made.

use ninefold::format::Record;
use ninefold::generate::PuzzleRequest;
use ninefold::report::{self, Fault};
use ninefold::{Budget, Layout, Note};
use ninefold_picture::{Method, Picture, Sampling};
use serde::Serialize;

use crate::wire::{Dimensions, Result};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Generated {
    record: Record,
    /// Why the difficulty was out of reach, if it was. The record is then the nearest puzzle.
    miss: Option<Fault>,
    /// Says that, and which pixels changed.
    summary: Vec<String>,
}

pub(crate) fn generate(request: &PuzzleRequest, seed: u64, budget: &Budget) -> Result<Generated> {
    let (record, miss) = request.record(seed, budget)?;
    let mut summary = Vec::from_iter(miss.as_ref().map(ToString::to_string));
    summary.extend(report::changed_pixels(record.changed.as_deref().unwrap_or_default()));
    Ok(Generated { record, miss: miss.map(Fault::from), summary })
}

/// From RGBA bytes if their size is given, and otherwise from a picture file or a text layout.
pub(crate) fn load(bytes: &[u8], pixels: Option<Dimensions>) -> Result<Picture> {
    match pixels {
        Some(size) => Ok(Picture::from_rgba(size.cols, size.rows, bytes)?),
        None => Ok(Picture::read(bytes)?.0),
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Sampled {
    cells: Layout,
    /// The method that was asked for, which may be the library's default.
    method: Method,
    /// The threshold that is used if none is given, for a method that takes one.
    automatic: Option<u8>,
}

pub(crate) fn sample(picture: &Picture, sampling: &Sampling) -> Result<Sampled> {
    let (cells, method) = (picture.to_layout(sampling)?, sampling.method);
    let automatic = method.takes_threshold().then(|| picture.automatic_threshold(sampling));
    Ok(Sampled { cells, method, automatic: automatic.transpose()? })
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Choice {
    method: Method,
    /// Another, where `method` leaves the choice to the library.
    used: Method,
    purpose: &'static str,
    cells: Layout,
    notes: Vec<Note>,
}

/// The picture by each method.
pub(crate) fn choices(picture: &Picture, sampling: &Sampling) -> Result<Vec<Choice>> {
    let choice = |&method: &Method| {
        let sampling = Sampling { method, ..*sampling };
        let (cells, notes) = sampling.apply(Some(picture))?;
        let (used, cells) = (picture.method(&sampling)?, cells.ok_or(ninefold_picture::Error::NoPicture)?);
        Ok(Choice { method, used, purpose: used.purpose(), cells, notes })
    };
    Method::ALL.iter().map(choice).collect()
}
