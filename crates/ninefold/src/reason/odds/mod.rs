//! Exact odds, by counting the layouts that fit.
//!
//! Deduction settles what it can (`position`). The cells that clues still speak of fall into components,
//! whose layouts are the paths through a small graph (`diagram`), and those are counted (`paths`).
//! Only the total ties the components together (`total`, and `few` where that is simple). A position once
//! counted (`tally`) answers "suppose that…" by counting again only the components that change.

mod density;
mod few;
mod part;
mod paths;
mod position;
mod tally;
mod total;
mod weight;

use std::fmt;

use num_bigint::BigUint;

pub(crate) use self::part::Part;
use self::position::Position;
pub(crate) use self::tally::Tally;
use crate::base::{Budget, Error, Grid, Pos, Puzzle, Result};

/// Each cell's probability of being filled.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "(number | null)[][]"))]
pub struct Odds {
    grid: Grid<f64>,
    /// The cells of which the puzzle itself says nothing.
    covered: Grid<bool>,
}

/// The odds of no cells.
impl Default for Odds {
    fn default() -> Self {
        Self { grid: Grid::filled(0, 0, 0.0), covered: Grid::filled(0, 0, false) }
    }
}

impl Odds {
    pub(crate) fn new(puzzle: &Puzzle, grid: Grid<f64>) -> Self {
        let mut covered = puzzle.marks().map(Option::is_none);
        if puzzle.rules().clue_cell_is_empty() {
            let cells = covered.cells_mut().iter_mut().zip(puzzle.clues().cells());
            cells.for_each(|(is_covered, clue)| *is_covered &= clue.is_none());
        }
        Self { grid, covered }
    }

    /// The probabilities, in a grid as large as the solution. Each is within 10⁻⁹ of the truth, and is
    /// exactly 0 or 1 where, and only where, the cell is certain. It is NaN for a cell that has no odds.
    pub fn grid(&self) -> &Grid<f64> {
        &self.grid
    }

    /// The cells that are certainly empty, other than those that the puzzle already gives.
    pub fn certainly_empty(&self) -> Vec<Pos> {
        self.covered_where(|chance| chance == 0.0).collect()
    }

    /// The cells that are certainly filled, other than those that are already marked.
    pub fn certainly_filled(&self) -> Vec<Pos> {
        self.covered_where(|chance| chance == 1.0).collect()
    }

    /// Where no undecided cell is certainly empty, the first of those least likely to be filled.
    pub fn safest_guess(&self) -> Option<Pos> {
        let cells = self.grid.cells().iter().zip(self.covered.cells());
        let least = cells.fold(
            1.0,
            |least, (&chance, &is_covered)| if is_covered && chance < least { chance } else { least },
        );
        // Odds that differ by rounding alone count as equal.
        self.covered_where(|chance| chance < 1.0 && chance <= least + 1e-12).next().filter(|_| least > 0.0)
    }

    fn covered_where(&self, test: impl Fn(f64) -> bool) -> impl Iterator<Item = Pos> {
        self.grid.places_where(move |&chance| test(chance)).filter(|&cell| self.covered[cell])
    }

    /// Whether only one layout fits, so that every cell is certain.
    pub(crate) fn is_unique(&self) -> bool {
        self.grid.cells().iter().all(|&chance| chance == 0.0 || chance == 1.0)
    }
}

/// An exact number of layouts. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct LayoutCount(BigUint);

/// In decimal, as a string, since few readers of JSON could hold it as a number.
impl serde::Serialize for LayoutCount {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for LayoutCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Each cell's probability of being filled, when all layouts that fit the clues, the marks and the total are equally
/// likely. With no total, a `density` is each cell's chance before the clues are seen. With one it makes no difference,
/// since all layouts then fill as many cells.
///
/// Fails with [`Error::Impossible`] if no layout fits, and [`Error::OutOfMemory`] for a position too wide to count.
pub(crate) fn chances(puzzle: &Puzzle, density: Option<f64>, budget: &Budget) -> Result<Grid<f64>> {
    let grid = match density.filter(|_| puzzle.total().is_none()) {
        Some(density) => density::chances(puzzle, density, budget)?,
        None => {
            Tally::new(puzzle, None, budget)?.map(|(tally, mut meter)| tally.grid(&mut meter)).transpose()?
        }
    };
    grid.ok_or_else(|| Error::Impossible(crate::engine::search::conflict(puzzle, budget)))
}

#[cfg(test)]
pub(crate) fn odds(puzzle: &Puzzle, budget: &Budget) -> Result<Odds> {
    Ok(Odds::new(puzzle, chances(puzzle, None, budget)?))
}

/// How many layouts fit the clues, the marks and the total: 0 if the puzzle is impossible.
///
/// Fails with [`Error::OutOfMemory`] for a position too wide to count within the budget, and [`Error::Stopped`].
pub(crate) fn count_layouts(puzzle: &Puzzle, budget: &Budget) -> Result<LayoutCount> {
    match Position::new(puzzle, None, budget)? {
        Some((position, mut meter)) => position.layouts(&mut meter).map(LayoutCount),
        None => Ok(LayoutCount(BigUint::ZERO)),
    }
}
