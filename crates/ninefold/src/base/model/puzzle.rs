//! Clues under rules, with what is already known.

use serde::Serialize;

use crate::base::{Clues, Error, Grid, Limit, Marks, Pos, Result, Rules};

/// Clues under some [`Rules`], with optional marks and a total. A contest input, a Fill-a-Pix, a paper
/// Minesweeper and a game in progress are all this one type.
///
/// A clue's [`Pos`] is its place in [`clues`](Self::clues), which includes the frame under
/// [`Rules::Framed`]. A cell's is its place in the solution, which does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = "Required<Pick<GridRecord, 'rules' | 'clues'>> & Pick<GridRecord, 'marks' | 'mines'>")
)]
pub struct Puzzle {
    rules: Rules,
    clues: Clues,
    marks: Marks,
    total: Option<usize>,
}

impl Puzzle {
    /// The puzzle with these clues, no marks and no total. Clues that cannot be met are allowed.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a grid with no cells or a clue above 9, and [`Error::TooLarge`] past
    /// [`Limit::SearchCells`].
    pub fn new(rules: Rules, clues: Clues) -> Result<Self> {
        let inner = |side: usize| side.saturating_sub(2 * rules.frame());
        let (rows, cols) = (inner(clues.rows()), inner(clues.cols()));
        if rows == 0 || cols == 0 {
            let least = 1 + 2 * rules.frame();
            return Err(Error::Invalid(format!(
                "a {rules} puzzle needs a clue grid of at least {least}×{least}"
            )));
        }
        Limit::SearchCells.check(rows as u64, cols as u64)?;
        // Unlike `any`, this is vectorised.
        if clues.cells().iter().fold(false, |any, &clue| any | (clue > Some(9))) {
            let pos = clues.iter().find(|(_, clue)| **clue > Some(9)).map(|(pos, _)| pos).unwrap_or_default();
            return Err(Error::Invalid(format!("the clue at {pos} is above 9")));
        }
        Ok(Self { rules, clues, marks: Grid::filled(rows, cols, None), total: None })
    }

    /// The same puzzle with these marks in place of any it had.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless the marks are as large as the solution.
    pub fn with_marks(self, marks: Marks) -> Result<Self> {
        let (found, expected) = ((marks.rows(), marks.cols()), (self.rows(), self.cols()));
        if found != expected {
            return Err(Error::Invalid(format!(
                "the marks have {} rows of {}, but the puzzle has {} rows of {} cells",
                found.0, found.1, expected.0, expected.1
            )));
        }
        Ok(Self { marks, ..self })
    }

    /// The same puzzle with one clue changed, added or, with `None`, removed.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a place off the grid of clues, or a value above 9.
    pub fn with_clue(mut self, at: Pos, value: impl Into<Option<u8>>) -> Result<Self> {
        match value.into() {
            _ if self.clues.get(at).is_none() => return Err(Error::Invalid(format!("{at} is off the grid"))),
            Some(10..) => return Err(Error::Invalid(format!("the clue at {at} is above 9"))),
            value => self.clues[at] = value,
        }
        Ok(self)
    }

    /// The same puzzle with this number of filled cells, marks included, or with no total.
    #[must_use]
    pub fn with_total(self, total: impl Into<Option<usize>>) -> Self {
        Self { total: total.into(), ..self }
    }

    /// The same puzzle without its filled marks, which a player may have got wrong.
    #[must_use]
    pub fn without_flags(self) -> Self {
        Self { marks: self.marks.map(|mark| mark.filter(|&filled| !filled)), ..self }
    }

    /// What the clues count.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The clues, with the frame if the rules have one.
    pub fn clues(&self) -> &Clues {
        &self.clues
    }

    /// What is given about each cell.
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// The number of filled cells, if given.
    pub fn total(&self) -> Option<usize> {
        self.total
    }

    /// The height of the solution.
    pub fn rows(&self) -> usize {
        self.marks.rows()
    }

    /// The width of the solution.
    pub fn cols(&self) -> usize {
        self.marks.cols()
    }

    /// What the puzzle itself says of a cell: its mark, or that a Minesweeper clue stands on it.
    pub fn known(&self, cell: Pos) -> Option<bool> {
        let is_opened = || self.rules.clue_cell_is_empty() && self.clues[cell].is_some();
        self.marks.get(cell)?.or(is_opened().then_some(false))
    }

    /// Where a cell lies among the clues: further in by the frame, if the rules have one.
    pub fn clue_over(&self, cell: Pos) -> Pos {
        let frame = self.rules.frame();
        Pos::new(cell.row.saturating_add(frame), cell.col.saturating_add(frame))
    }

    /// The cell under a place among the clues, unless that is on the frame or off the grid.
    pub fn cell_under(&self, clue: Pos) -> Option<Pos> {
        let frame = self.rules.frame();
        let cell = Pos::new(clue.row.checked_sub(frame)?, clue.col.checked_sub(frame)?);
        self.marks.get(cell).map(|_| cell)
    }

    /// The cells in the block of the clue at `clue`, row by row.
    pub fn cells_around(&self, clue: Pos) -> impl Iterator<Item = Pos> + use<> {
        let frame = self.rules.frame();
        let span =
            |at: usize, side: usize| at.saturating_sub(1 + frame)..(at.saturating_add(2) - frame).min(side);
        super::Places::new(span(clue.row, self.rows()), span(clue.col, self.cols()))
    }
}

/// Parts of a puzzle that cannot hold together. Under [`Rules::Mines`], that a clue's own cell is
/// empty is part of that clue.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Conflict {
    /// The clues, by their places in [`Puzzle::clues`], row by row.
    pub clues: Vec<Pos>,
    /// The marked cells, row by row.
    pub marks: Vec<Pos>,
    /// Whether the total is among them.
    pub total: bool,
    /// Whether any fewer of them can hold. False only where the budget ran out while shrinking it, or
    /// where that work stalled with over 400 parts left.
    #[serde(skip_serializing_if = "Clone::clone")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub minimal: bool,
}

impl Conflict {
    /// Its clues and marks, all as places among the clues of its puzzle.
    pub fn places(&self, puzzle: &Puzzle) -> Vec<Pos> {
        self.clues.iter().copied().chain(self.marks.iter().map(|&cell| puzzle.clue_over(cell))).collect()
    }
}
