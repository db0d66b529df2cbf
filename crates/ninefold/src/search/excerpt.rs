//! Some of a puzzle's clues and marks, as a puzzle of their own.

use crate::{Clues, Conflict, Grid, Marks, Pos, Puzzle, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Mark(Pos),
    Clue(Pos),
}

impl Item {
    pub(super) fn pos(self) -> Pos {
        let (Self::Mark(pos) | Self::Clue(pos)) = self;
        pos
    }

    pub(super) fn of(conflict: &Conflict) -> Vec<Self> {
        conflict
            .marks
            .iter()
            .copied()
            .map(Self::Mark)
            .chain(conflict.clues.iter().copied().map(Self::Clue))
            .collect()
    }
}

/// The marks and then the clues within `radius` rows and columns of `centre`.
pub(super) fn items_near(puzzle: &Puzzle, centre: Pos, radius: usize) -> Vec<Item> {
    fn given<T>(grid: &Grid<Option<T>>, centre: Pos, radius: usize) -> impl Iterator<Item = Pos> {
        let span = move |at: usize, side: usize| {
            at.saturating_sub(radius)..at.saturating_add(radius).saturating_add(1).min(side)
        };
        let row = move |row| span(centre.col, grid.cols()).map(move |col| Pos::new(row, col));
        span(centre.row, grid.rows()).flat_map(row).filter(|&pos| grid[pos].is_some())
    }
    let marks = given(puzzle.marks(), centre, radius).map(Item::Mark);
    marks.chain(given(puzzle.clues(), centre, radius).map(Item::Clue)).collect()
}

pub(super) fn all_items(puzzle: &Puzzle) -> Vec<Item> {
    items_near(puzzle, Pos::default(), usize::MAX)
}

/// Items on a rectangle of the grid that holds all their cells, so that each means what it did.
pub(super) struct Excerpt {
    origin: Pos,
    pub(super) clues: Clues,
    pub(super) marks: Marks,
}

impl Excerpt {
    /// On the least such rectangle.
    pub(super) fn cropped(puzzle: &Puzzle, items: &[Item]) -> Self {
        let frame = puzzle.rules().frame();
        let span = |along: fn(Pos) -> usize, side: usize| {
            let places = items.iter().map(|item| along(item.pos()));
            let first = places.clone().min().unwrap_or(0).saturating_sub(1 + frame);
            (first, (places.max().unwrap_or(0) + 2 - frame).min(side) - first)
        };
        let ((row, rows), (col, cols)) =
            (span(|pos| pos.row, puzzle.rows()), span(|pos| pos.col, puzzle.cols()));
        Self::new(puzzle, items, Pos::new(row, col), rows, cols)
    }

    /// On the whole grid, where the total means what it did too.
    pub(super) fn whole(puzzle: &Puzzle, items: &[Item]) -> Self {
        Self::new(puzzle, items, Pos::default(), puzzle.rows(), puzzle.cols())
    }

    fn new(puzzle: &Puzzle, items: &[Item], origin: Pos, rows: usize, cols: usize) -> Self {
        let margin = 2 * puzzle.rules().frame();
        let (clues, marks) =
            (Grid::filled(rows + margin, cols + margin, None), Grid::filled(rows, cols, None));
        let mut excerpt = Self { origin, clues, marks };
        for &item in items {
            let place = excerpt.inner(item.pos());
            match item {
                Item::Mark(pos) => excerpt.marks[place] = puzzle.marks()[pos],
                Item::Clue(pos) => excerpt.clues[place] = puzzle.clues()[pos],
            }
        }
        excerpt
    }

    pub(super) fn inner(&self, pos: Pos) -> Pos {
        Pos::new(pos.row - self.origin.row, pos.col - self.origin.col)
    }

    pub(super) fn outer(&self, pos: Pos) -> Pos {
        Pos::new(pos.row + self.origin.row, pos.col + self.origin.col)
    }

    pub(super) fn puzzle(self, source: &Puzzle, total: Option<usize>) -> Result<Puzzle> {
        Ok(Puzzle::new(source.rules(), self.clues)?.with_marks(self.marks)?.with_total(total))
    }
}

pub(super) fn distance(one: Pos, other: Pos) -> usize {
    one.row.abs_diff(other.row).max(one.col.abs_diff(other.col))
}
