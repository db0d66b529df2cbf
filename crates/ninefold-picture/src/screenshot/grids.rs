//! Several grids in one picture: which of them count, and their order.

use ninefold::format::ReadOptions;
use ninefold::{Note, NoteKind, Pos};

use super::Reading;
use super::board::{Board, Placing};
use super::reading::numbers;
use crate::sort::sorted;
use crate::{Error, Result};

/// A further grid counts if it has so many numbers.
const FEWEST_NUMBERS: usize = 4;

/// The grids of one picture, as they are found.
pub(super) struct Grids<'a> {
    options: &'a ReadOptions,
    read: Vec<Reading>,
}

impl<'a> Grids<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Self {
        Self { options, read: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.read.is_empty()
    }

    /// Whether a grid with this middle and this pitch would be a further one, of the same page.
    pub(super) fn has_room(&self, middle: [f32; 2], pitch: f32) -> bool {
        self.read.iter().all(|grid| {
            let ([a, b], cells) =
                ([0, 1].map(|col| grid.crossings()[Pos::new(0, col)]), grid.puzzle().marks());
            let is_in = |(pos, _)| {
                let [x, y] = grid.crossings()[pos];
                (x - middle[0]).hypot(y - middle[1]) < pitch
            };
            (0.4..2.5).contains(&((a[0] - b[0]).hypot(a[1] - b[1]) / pitch)) && !cells.iter().any(is_in)
        })
    }

    /// A grid that does not show its own rules has those of the first.
    pub(super) fn add(&mut self, board: Board, place: Placing) -> Result<()> {
        let rules = self.options.rules.or(self.read.first().map(|first| first.puzzle().rules()));
        self.read.push(board.read(&ReadOptions { rules, ..self.options.clone() }, place)?);
        Ok(())
    }

    /// Beside the largest, only whole grids count: a part of one is the next page, or no puzzle at all.
    pub(super) fn finish(self) -> Result<Vec<Reading>> {
        let merit =
            |grid: &Reading| grid.puzzle().marks().cells().len() * (1 + usize::from(grid.cut().is_empty()));
        let mut rest = sorted(self.read, |grid| -(merit(grid) as f64)).into_iter();
        let mut first = rest.next().ok_or(Error::NoGrid)?;
        let is_sound = |grid: &Reading| {
            grid.cut().is_empty() && 4 * grid.doubtful().len() <= grid.puzzle().marks().cells().len()
        };
        let (sound, others): (Vec<_>, Vec<_>) =
            rest.filter(|grid| numbers(grid.puzzle()) >= FEWEST_NUMBERS).partition(is_sound);
        let text = "left out another grid, which is cut off or unclear";
        first.notes.extend(others.first().map(|_| Note::new(NoteKind::Skipped, text.into())));
        Ok([vec![first], sound].concat())
    }
}

/// Row by row, as the first of them is turned.
pub(super) fn in_order(grids: Vec<Reading>) -> Vec<Reading> {
    let corner = |grid: &Reading, row: usize, col: usize| grid.crossings()[Pos { row, col }];
    let Some([origin, right]) =
        grids.first().map(|first| [0, first.puzzle().cols()].map(|col| corner(first, 0, col)))
    else {
        return grids;
    };
    let way = [right[0] - origin[0], right[1] - origin[1]];
    let down =
        |grid: &Reading, row: usize| corner(grid, row, 0)[1] * way[0] - corner(grid, row, 0)[0] * way[1];
    let across = |grid: &Reading| corner(grid, 0, 0)[0] * way[0] + corner(grid, 0, 0)[1] * way[1];
    let by_height = sorted(grids, |grid| down(grid, 0));
    let rows = by_height.chunk_by(|a, b| down(b, 0) < down(a, a.puzzle().rows() / 2));
    rows.flat_map(|row| sorted(row.iter().cloned(), across)).collect()
}
