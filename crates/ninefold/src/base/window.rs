//! A rectangle of a puzzle's cells, on which some of its clues can be put as a puzzle of their own.

use crate::base::model::Places;
use crate::base::{Clues, Grid, Pos, Rules};

#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// Where its first cell is in the puzzle. Clues move by as much as cells.
    corner: Pos,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    frame: usize,
}

impl Window {
    pub(crate) fn whole(rules: Rules, rows: usize, cols: usize) -> Self {
        Self { corner: Pos::default(), rows, cols, frame: rules.frame() }
    }

    /// The least part of a whole grid that holds all cells of clues at `places`, so that each means what
    /// it did.
    pub(crate) fn cropped(self, places: impl Iterator<Item = Pos> + Clone) -> Self {
        let span = |along: fn(Pos) -> usize, side: usize| {
            let first = places.clone().map(along).min().unwrap_or(0).saturating_sub(1 + self.frame);
            (first, (places.clone().map(along).max().unwrap_or(0) + 2 - self.frame).min(side) - first)
        };
        let ((row, rows), (col, cols)) = (span(|pos| pos.row, self.rows), span(|pos| pos.col, self.cols));
        Self { corner: Pos::new(row, col), rows, cols, ..self }
    }

    pub(crate) fn blank_clues(self) -> Clues {
        Grid::filled(self.rows + 2 * self.frame, self.cols + 2 * self.frame, None)
    }

    /// The place in the window of a cell or clue of the puzzle.
    pub(crate) fn inner(self, pos: Pos) -> Pos {
        Pos::new(pos.row - self.corner.row, pos.col - self.corner.col)
    }

    /// The place in the puzzle of a cell or clue of the window.
    pub(crate) fn outer(self, pos: Pos) -> Pos {
        Pos::new(pos.row + self.corner.row, pos.col + self.corner.col)
    }
}

/// The places on a grid of these `sides` that are within so many rows and columns of `centre`, row by row.
pub(crate) fn places_within(centre: Pos, radii: (usize, usize), sides: (usize, usize)) -> Places {
    let span = |at: usize, radius: usize, side: usize| {
        at.saturating_sub(radius)..at.saturating_add(radius).saturating_add(1).min(side)
    };
    Places::new(span(centre.row, radii.0, sides.0), span(centre.col, radii.1, sides.1))
}

/// In moves of a king.
pub(crate) fn distance(one: Pos, other: Pos) -> usize {
    one.row.abs_diff(other.row).max(one.col.abs_diff(other.col))
}
