//! One of the ways in which an ambiguous input can be read.

use std::fmt;

use super::words::plural;
use super::{Layout, Puzzle};

/// One way to read an input that has several, as an [`InputError`](crate::InputError) lists them. It displays as its
/// size and what sets it apart, and serialises as `rows`, `cols`, that `text` and its `records`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(crate) grids: Vec<ReadGrid>,
    /// What it supposes and the others do not.
    pub(crate) differences: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ReadGrid {
    Puzzle(Puzzle),
    Layout(Layout),
}

impl Reading {
    /// The rows and columns of its first grid, with any frame.
    pub(crate) fn size(&self) -> (usize, usize) {
        match self.grids.first() {
            Some(ReadGrid::Puzzle(puzzle)) => (puzzle.clues().rows(), puzzle.clues().cols()),
            Some(ReadGrid::Layout(layout)) => (layout.rows(), layout.cols()),
            None => (0, 0),
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.grids.len() > 1 {
            write!(f, "{} grids, the first ", self.grids.len())?;
        }
        let (rows, cols) = self.size();
        write!(f, "{} of {}", plural(rows, "row"), plural(cols, "cell"))?;
        if let Some(ReadGrid::Puzzle(puzzle)) = self.grids.first()
            && let Some(total) = puzzle.total()
        {
            write!(f, ", with a total of {total}")?;
        }
        match &self.differences[..] {
            [] => f.write_str(": as it stands"),
            differences => write!(f, ": {}", differences.join("; ")),
        }
    }
}
