//! Pictures in, puzzles made, and files out.

use ninefold::format::{Content, Reader, Record};
use ninefold::generate::{self, PuzzleRequest};
use ninefold::{Budget, Layout, Puzzle};
use ninefold_picture::{Figure, Picture, Sampling, is_picture};
use serde::Deserialize;
use serde_json::json;

use crate::Result;
use crate::wire::{self, Size};

#[derive(Deserialize)]
pub(crate) struct Order {
    rules: String,
    rows: usize,
    cols: usize,
    level: String,
    /// In decimal, since JavaScript's numbers cannot hold every seed.
    seed: String,
    picture: Option<Vec<String>>,
}

pub(crate) fn generate(order: Order, budget: &Budget) -> Result {
    let request = match order.picture {
        Some(rows) => PuzzleRequest::from_picture(order.rules.parse()?, Layout::from_rows(rows)?),
        None => PuzzleRequest::new(order.rules.parse()?, order.rows, order.cols),
    };
    let seed = order.seed.parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))?;
    let made = generate::puzzle(&request.with_level(order.level.parse()?), seed, budget)?;
    Ok(json!({
        "puzzle": wire::puzzle(made.puzzle)?,
        "solution": made.solution.to_rows(),
        "changed": wire::places(&made.changed),
    }))
}

/// From RGBA bytes if their size is given, and otherwise from a picture file or a text layout.
pub(crate) fn load(bytes: &[u8], pixels: Option<Size>) -> Result<Picture> {
    Ok(match pixels {
        Some(size) => Picture::from_rgba(size.cols, size.rows, bytes)?,
        None if is_picture(bytes) => Picture::decode(bytes)?,
        None => {
            let record = Reader::new(bytes).with_content(Content::Layouts).next().transpose();
            let record =
                record.map_err(|error| format!("this is neither a picture nor a layout: {error}"))?;
            Picture::from_layout(&record.and_then(|record| record.layout).ok_or("the file holds no layout")?)
        }
    })
}

#[derive(Deserialize)]
pub(crate) struct Settings {
    rows: usize,
    cols: usize,
    threshold: Option<u8>,
    invert: bool,
}

pub(crate) fn sample(picture: &Picture, settings: Settings) -> Result {
    let sampling = Sampling::default().with_size(settings.rows, settings.cols);
    let sampling = settings.threshold.map_or(sampling, |threshold| sampling.with_threshold(threshold));
    let sampling = if settings.invert { sampling.inverted() } else { sampling };
    Ok(picture.to_layout(&sampling)?.to_rows().into())
}

pub(crate) fn export(puzzle: Puzzle, title: &str, format: &str) -> Result {
    if format == "svg" {
        return Ok(Figure::puzzle(&puzzle).with_title(title).to_svg()?.into());
    }
    let mut record = Record::from(puzzle);
    record.id = (!title.is_empty()).then(|| title.into());
    Ok(wire::written(&record, format.parse()?)?.into())
}
