//! What a print-on-demand shop asks of a paperback's inside. The figures are those of Amazon KDP, in points.

use crate::scene::{Item, PAPER, Scene, Shape};
use crate::{Error, Result, font};

/// These two are a hair over the shop's 7 and 0.75, which no rounding may then break.
pub(crate) const LEAST_TYPE: f32 = 7.02;
const LEAST_LINE: f32 = 0.76;
/// A tint of 10%.
const LIGHTEST_GREY: u8 = 229;
pub(crate) const LEAST_PAGES: usize = 24;

/// The least inner margin of a book, and a point for what reaches over it.
pub(crate) fn inner_margin(pages: usize) -> f32 {
    let eighths_of_an_inch = 3 + [150, 300, 500, 700].iter().filter(|&&most| pages > most).count();
    9.0 * eighths_of_an_inch as f32 + 1.0
}

/// Thickens the lines, darkens the tints and enlarges the cells' numbers that are too fine to print. Words must have
/// been set large enough.
pub(super) fn prepare(page: &mut Scene) -> Result<()> {
    for Item { at: (x, y), colour, shape } in &mut page.items {
        if *colour != PAPER {
            *colour = colour.map(|channel| channel.min(LIGHTEST_GREY));
        }
        match shape {
            Shape::Rect { width, height } => {
                for (start, length) in [(x, width), (y, height)] {
                    *start -= (LEAST_LINE - *length).max(0.0) / 2.0;
                    *length = length.max(LEAST_LINE);
                }
            }
            Shape::Stroke { width, .. } => *width = width.max(LEAST_LINE),
            Shape::Text { text, size, exact: true } if *size < LEAST_TYPE => {
                *x -= font::width(text) * (LEAST_TYPE - *size) / 2.0;
                *y += font::DIGIT_HEIGHT * (LEAST_TYPE - *size) / 2.0;
                *size = LEAST_TYPE;
            }
            Shape::Text { text, size, .. } if *size < LEAST_TYPE - 0.01 => {
                let start = ninefold::report::escaped(&String::from_iter(text.chars().take(40))).to_string();
                return Err(Error::SmallPaper(format!(
                    "the paper is too small for “{start}” in type of 7 pt"
                )));
            }
            _ => {}
        }
    }
    Ok(())
}
