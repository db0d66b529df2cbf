//! Figures as a PDF. `packing` says which go on a page, `pages` frames and numbers it, and `document` writes it.

mod document;
mod packing;
mod pages;
mod paper;
pub(crate) mod press;
mod typeface;

use ninefold::Budget;

use crate::figure::PITCH;
use crate::{Error, Figure, Result};
pub(crate) use packing::{Label, Packing};
pub(crate) use pages::{Footer, MILLIMETRE, Pages};
pub use paper::Paper;

const ALONE: Packing = Packing { most: 1, least_cell: 0.0, legible_cell: 0.0, largest_cell_in_ems: 5.4 };
const SOLUTIONS: Packing = Packing { most: 6, least_cell: 4.0, legible_cell: 0.0, largest_cell_in_ems: 1.9 };
/// A smaller cell, in points, is hard to write in.
const WRITABLE_CELL: f32 = 16.0;

/// A PDF with a page for each of `figures`, turned to landscape where a wide grid gains by it, and then the
/// `solutions`, up to six a page. Pages are numbered if there are several. `budget` is asked before each.
///
/// ```
/// use ninefold::{Budget, Grid, Puzzle, Rules};
/// use ninefold_picture::{Figure, Paper, pdf};
///
/// let solution = Grid::from_rows(["X..", "XX.", "XXX"])?;
/// let puzzle = Puzzle::new(Rules::Mosaic, ninefold::count(&solution, Rules::Mosaic))?;
/// let front = [Figure::puzzle(&puzzle).with_title("Stairs")];
/// let back = [Figure::solution(&puzzle, &solution).with_title("Stairs")];
/// assert!(pdf(&front, &back, Paper::A4, &Budget::default())?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`Figure::to_svg`], and [`Error::Invalid`] if there is no figure at all.
pub fn pdf(figures: &[Figure], solutions: &[Figure], paper: Paper, budget: &Budget) -> Result<Vec<u8>> {
    let Some(first) = figures.iter().chain(solutions).next() else {
        return Err(Error::Invalid("a PDF needs at least one figure".to_owned()));
    };
    let footer = if figures.len() + solutions.len() > 1 { Footer::Number } else { Footer::Nothing };
    let mut pages = Pages::new(paper, footer, None, budget).drawn()?;
    for figure in figures {
        print_best_way_up(&mut pages, figure, WRITABLE_CELL, |pages| {
            ALONE.print(&mut [(figure, Label::Title)].into_iter(), Vec::new(), pages)
        })?;
    }
    if let Some(largest) = solutions.iter().max_by_key(|figure| figure.bytes()) {
        print_best_way_up(&mut pages, largest, SOLUTIONS.least_cell, |pages| {
            let mut labelled = solutions.iter().map(|figure| (figure, Label::SmallTitle));
            SOLUTIONS.print(&mut labelled, vec![pages.heading("Solutions")], pages)
        })?;
    }
    pages.finish(if figures.len() <= 1 { &first.title } else { "" })
}

/// Turned pages are a nuisance, worth it only where the cells of `figure` would be under `least_cell`.
fn print_best_way_up(
    pages: &mut Pages,
    figure: &Figure,
    least_cell: f32,
    print: impl FnOnce(&mut Pages) -> Result<Vec<f32>>,
) -> Result<()> {
    let (width, height) = figure.grid_size()?;
    let cell = |across: f32, down: f32| PITCH * (across / width).min(0.9 * down / height);
    let upright = cell(pages.width, pages.height);
    if upright >= least_cell || cell(pages.height, pages.width) <= 1.1 * upright {
        return print(pages).map(drop);
    }
    pages.turn();
    print(pages).map(|_| pages.turn())
}
