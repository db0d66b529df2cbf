//! Whether a grid prints large enough, and on which paper it would.

use ninefold::{Budget, Note, NoteKind, Puzzle};

use super::{Book, PUZZLES};
use crate::pdf::{Footer, Label, MILLIMETRE, Pages};
use crate::{Error, Figure, Paper, Result};

/// A smaller cell is hard to work in.
pub(super) const LEGIBLE_CELL: f32 = 4.0 * MILLIMETRE;
/// A smaller one cannot hold a number in the least type.
const PRINTABLE_CELL: f32 = 2.4 * MILLIMETRE;

/// By area: the usual trim sizes, and then A3 to A0 either way up.
const PAPERS: [&str; 16] = [
    "5x8in",
    "a5",
    "6x9in",
    "7x10in",
    "8x10in",
    "letter",
    "a4",
    "297x210mm",
    "297x420mm",
    "420x297mm",
    "420x594mm",
    "594x420mm",
    "594x841mm",
    "841x594mm",
    "1189x1189mm",
    "2000x2000mm",
];

/// In words, the first paper that gives a legible cell.
fn paper_needed(cell_on: impl Fn(Paper) -> Result<f32>) -> String {
    let fits = |name: &&str| name.parse().and_then(&cell_on).is_ok_and(|cell| cell >= LEGIBLE_CELL);
    PAPERS
        .into_iter()
        .find(fits)
        .map_or("no paper is large enough".into(), |name| format!("it needs {name} paper"))
}

fn too_small(what: &str, cell: f32, paper: &str) -> String {
    let (cell, least) = ((10.0 * cell / MILLIMETRE).floor() / 10.0, LEGIBLE_CELL / MILLIMETRE);
    format!(
        "{what} prints too small: its cells are {cell:.1} mm wide, and for a legible {least:.0} mm {paper}"
    )
}

impl Book {
    /// A note on each puzzle whose cell, of `cells`, is too small to work in. It is an error if one cannot be printed.
    pub(super) fn small_grids(&self, cells: &[f32], footer: Footer, budget: &Budget) -> Result<Vec<Note>> {
        let told = |index: usize| {
            let figure = Figure::puzzle(&self.entries[index].puzzle);
            let paper = paper_needed(|paper| {
                let pages = Pages::new(paper, footer, Some(&self.request.font), budget);
                PUZZLES.cell_alone((&figure, self.label(index, &self.kinds())), &pages)
            });
            too_small(&self.entries[index].called(index + 1), cells[index], &paper)
        };
        let small = Vec::from_iter((0..cells.len()).filter(|&index| cells[index] < LEGIBLE_CELL));
        match small.iter().min_by(|&&one, &&other| cells[one].total_cmp(&cells[other])) {
            Some(&worst) if cells[worst] < PRINTABLE_CELL => Err(Error::SmallPaper(told(worst))),
            _ => Ok(small.into_iter().map(|index| Note::new(NoteKind::SmallCells, told(index))).collect()),
        }
    }
}

/// What to say if a puzzle is illegible even alone on A4 paper.
pub fn too_small_to_print(puzzle: &Puzzle) -> Option<Note> {
    let (budget, figure) = (Budget::default(), Figure::puzzle(puzzle));
    let cell_on = |paper| {
        PUZZLES.cell_alone((&figure, Label::Title), &Pages::new(paper, Footer::Nothing, None, &budget))
    };
    let cell = cell_on(Paper::A4).ok().filter(|&cell| cell < LEGIBLE_CELL)?;
    let what = format!("the puzzle ({}×{})", puzzle.cols(), puzzle.rows());
    Some(Note::new(NoteKind::SmallCells, too_small(&what, cell, &paper_needed(cell_on))))
}
