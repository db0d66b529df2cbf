//! Bounds on the total from clues that share no cell, whose values simply add up.
//!
//! This settles the total of a fully clued grid, which every third clue of every third row tiles, and
//! refutes one that is far out of reach, however tangled the other clues are.

use std::ops::RangeInclusive;

use super::schedule::Heuristic;
use crate::base::sort::Sort;
use crate::base::{Budget, Grid, Pos, Puzzle, Result, Rules};

pub(super) struct Packing {
    /// Row by row.
    pub(super) clues: Vec<Pos>,
    /// The totals that these clues and the marks allow.
    totals: RangeInclusive<usize>,
}

impl Packing {
    /// The one total that the clues allow, if they tile the grid.
    pub(super) fn implied_total(puzzle: &Puzzle) -> Option<usize> {
        Self::tiling(puzzle).map(|tiling| *tiling.totals.start())
    }

    /// A packing that rules out the puzzle's total, if an obvious one does.
    pub(super) fn against_total(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Self>> {
        let Some(total) = puzzle.total().filter(|_| Heuristic::Packing.is_on()) else { return Ok(None) };
        let refutes = |packing: &Self| !packing.totals.contains(&total);
        if let Some(tiling) = Self::tiling(puzzle) {
            return Ok(Some(tiling).filter(refutes));
        }
        for filled in [true, false] {
            if let Some(packing) = Some(Self::greedy(puzzle, filled, budget)?).filter(refutes) {
                return Ok(Some(packing));
            }
        }
        Ok(None)
    }

    /// Whether it would allow the puzzle's total if `clue` had this value.
    pub(super) fn allows_with(&self, puzzle: &Puzzle, clue: Pos, value: u8) -> bool {
        let (old, total) = (puzzle.clues()[clue].unwrap_or(value), puzzle.total().unwrap_or(0));
        let shifted = total.saturating_add(old.into()).checked_sub(value.into());
        self.clues.binary_search(&clue).is_ok() && shifted.is_some_and(|total| self.totals.contains(&total))
    }

    fn tiling(puzzle: &Puzzle) -> Option<Self> {
        let grid = puzzle.clues();
        let centres = |side: usize| {
            (usize::from(puzzle.rules() != Rules::Framed && side.is_multiple_of(3))..side).step_by(3)
        };
        let places =
            centres(grid.rows()).flat_map(|row| centres(grid.cols()).map(move |col| Pos::new(row, col)));
        let total = places.clone().map(|clue| grid[clue].map(usize::from)).sum::<Option<usize>>()?;
        Some(Self { clues: places.collect(), totals: total..=total })
    }

    /// Takes first the clues that want the most unmarked cells `filled`, or else the most empty.
    fn greedy(puzzle: &Puzzle, filled: bool, budget: &Budget) -> Result<Self> {
        let marks = puzzle.marks();
        let unmarked = |clue| puzzle.cells_around(clue).filter(|&cell| marks[cell].is_none());
        let mut by_gain: [Vec<(Pos, usize)>; 10] = Default::default();
        for (index, (clue, value)) in puzzle.clues().iter().enumerate() {
            budget.check_seldom(index)?;
            let Some(value) = value else { continue };
            let flags = puzzle.cells_around(clue).filter(|&cell| marks[cell] == Some(true)).count();
            let Some(need) = usize::from(*value).checked_sub(flags) else { continue };
            by_gain[if filled { need } else { unmarked(clue).count().saturating_sub(need) }]
                .push((clue, need));
        }
        let mut covered = Grid::filled(puzzle.rows(), puzzle.cols(), false);
        let (mut clues, mut least) =
            (Vec::new(), marks.cells().iter().filter(|&&mark| mark == Some(true)).count());
        for (index, &(clue, need)) in by_gain[1..].iter().rev().flatten().enumerate() {
            budget.check_seldom(index)?;
            if unmarked(clue).all(|cell| !covered[cell]) {
                unmarked(clue).for_each(|cell| covered[cell] = true);
                clues.push(clue);
                least += need;
            }
        }
        clues.order();
        let spare = marks.cells().iter().filter(|mark| mark.is_none()).count() - covered.total();
        Ok(Self { clues, totals: least..=least + spare })
    }
}
