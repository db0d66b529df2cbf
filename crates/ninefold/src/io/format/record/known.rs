//! What is known of a position that was read from a picture.

use super::Record;
use crate::base::{Error, Grid, Pos, Puzzle, Result, Side};

impl Record {
    /// Its [position](Self::position) without the doubtful cells, and without a total that may count unseen cells. The
    /// numbers on a side that is [`cut`](Self::cut) may count some too.
    pub(crate) fn undoubted(&self) -> Result<Puzzle> {
        let mut puzzle = self.position()?;
        if let Some(doubtful) = self.doubtful.as_ref().filter(|cells| !cells.is_empty()) {
            let mut marks = puzzle.marks().clone();
            for &cell in doubtful {
                marks
                    .get(cell)
                    .ok_or_else(|| Error::Invalid(format!("the doubtful cell {cell} is off the grid")))?;
                marks[cell] = None;
                let clue = puzzle.clue_over(cell);
                puzzle = puzzle.with_clue(clue, None)?;
            }
            puzzle = puzzle.with_marks(marks)?;
        }
        Ok(if self.cut.is_empty() { puzzle } else { puzzle.with_total(None) })
    }

    /// Its [position](Self::position) as far as it is known, for use without the record: with no doubtful cell, and no
    /// number or total that may count cells beyond the picture.
    ///
    /// # Errors
    /// As [`position`](Self::position), and [`Error::Invalid`] for a doubtful cell that is off the grid.
    pub fn known(&self) -> Result<Puzzle> {
        let puzzle = self.undoubted()?;
        if self.cut.is_empty() {
            return Ok(puzzle);
        }
        let (clues, reach) = (puzzle.clues(), puzzle.rules().frame());
        let reaches_past = |at: Pos, side: &Side| match side {
            Side::Top => at.row <= reach,
            Side::Bottom => at.row + reach + 1 >= clues.rows(),
            Side::Left => at.col <= reach,
            Side::Right => at.col + reach + 1 >= clues.cols(),
        };
        // A 0 holds of the cells in view, whatever lies beyond them.
        let kept =
            |at| clues[at].filter(|&clue| clue == 0 || !self.cut.iter().any(|side| reaches_past(at, side)));
        let seen = Puzzle::new(puzzle.rules(), Grid::from_fn(clues.rows(), clues.cols(), kept))?;
        let mark = |cell| if seen.known(cell).is_some() { puzzle.marks()[cell] } else { puzzle.known(cell) };
        let marks = Grid::from_fn(puzzle.rows(), puzzle.cols(), mark);
        seen.with_marks(marks)
    }

    /// Whether it has a doubtful cell, or a side that may be cut off.
    pub(crate) fn has_doubts(&self) -> bool {
        !self.cut.is_empty() || self.doubtful.as_ref().is_some_and(|cells| !cells.is_empty())
    }
}
