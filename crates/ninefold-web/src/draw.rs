//! A record as a picture.

use base64::prelude::{BASE64_STANDARD, Engine};
use ninefold::format::ReadOptions;
use ninefold::{Budget, Error, ErrorKind, Note, NoteKind, report};
use ninefold_picture::{Figure, Paper, missing_note, pdf};
use serde::Deserialize;

use crate::given::Given;
use crate::wire::{Result, refusal};

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Drawing {
    record: Given,
    format: Medium,
    options: DrawOptions,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
enum Medium {
    Svg,
    Png,
    Pdf,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct DrawOptions {
    title: String,
    /// Draws a puzzle's solution under its clues.
    solution: bool,
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    paper: Paper,
}

/// An SVG as it is, and the others in base64.
pub(crate) fn draw(drawing: &Drawing, notes: &mut Vec<Note>, budget: &Budget) -> Result<String> {
    let Drawing { record, format, options } = drawing;
    let record = record.read(&ReadOptions::default(), notes)?;
    let figure = match &record.puzzle {
        Some(puzzle) if options.solution => {
            let key = report::answer_key(puzzle, record.layout, budget)?;
            key.shortfall.map_or(Ok(()), |shortfall| Err(Error::from(shortfall)))?;
            let Some(solution) = key.solution else {
                return Err(refusal(ErrorKind::Impossible, &key.warning.unwrap_or_default()));
            };
            notes.extend(key.warning.map(|text| Note::new(NoteKind::Ambiguous, text)));
            Figure::solution(puzzle, &solution)
        }
        Some(puzzle) => Figure::puzzle(puzzle),
        None => Figure::layout(&record.clone().into_layout()?).with_highlights(record.start.as_slice()),
    }
    .with_title(&options.title);
    notes.extend(missing_note([&*options.title]).filter(|_| *format != Medium::Svg));
    Ok(match format {
        Medium::Svg => figure.to_svg(budget)?,
        Medium::Png => BASE64_STANDARD.encode(figure.to_png(budget)?),
        Medium::Pdf => BASE64_STANDARD.encode(pdf(&[figure], &[], options.paper, budget)?),
    })
}
