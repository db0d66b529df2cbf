//! Few clues that rule out a total, chosen by the [`Prices`] that do so.
//!
//! Were clues dropped blindly, the room between the total and the bound would soon be gone, and every
//! question after that would be a tight one on a tangled grid. So the clues with the smallest prices go, a
//! batch at a time, for as long as new prices still rule out the total. That takes no search, and what it
//! leaves is nearly minimal.

use crate::base::sort::Sort;
use crate::base::{Budget, Pos, Puzzle, Result};
use crate::engine::search::prices::{Prices, UNIT};
use crate::engine::search::sat::{Count, Lit};

/// The iterations on the prices between two checks of the bound.
const ROUNDS: u64 = 64;
/// How many checks a cold start gets, and how many a warm start.
const FIRST_CHECKS: usize = 16;
const LATER_CHECKS: usize = 4;
/// What the counts and two sets of prices take for each cell, if it has a clue.
const CELL_BYTES: usize = 320;

/// Clues, row by row, that rule out the total with the marks. `None` if prices cannot show that all do.
pub(super) fn clues(puzzle: &Puzzle, too_low: bool, budget: &Budget) -> Result<Option<Vec<Pos>>> {
    let cells = puzzle.rows() * puzzle.cols();
    if budget.allow(CELL_BYTES.saturating_mul(cells)).is_err() {
        return Ok(None);
    }
    let given = puzzle.clues().iter().filter_map(|(pos, clue)| Some((pos, (*clue)?))).collect();
    let relaxation = Relaxation { puzzle, given, too_low };
    let mut kept: Vec<usize> = (0..relaxation.given.len()).collect();
    let mut prices = Prices::new(kept.len(), &vec![false; cells], too_low);
    if !relaxation.refutes(&kept, &mut prices, FIRST_CHECKS, budget)? {
        return Ok(None);
    }
    let mut batch = kept.len() / 32;
    while batch > kept.len() / 1024 {
        kept.order_by(|&one, &other| prices.size(other).total_cmp(&prices.size(one)));
        let (rest, mut trial) = (kept.len().saturating_sub(batch), prices.clone());
        if rest > 0 && relaxation.refutes(&kept[..rest], &mut trial, LATER_CHECKS, budget)? {
            kept.truncate(rest);
            prices = trial;
        } else {
            batch /= 2;
        }
    }
    kept.sort_unstable();
    Ok(Some(kept.into_iter().map(|index| relaxation.given[index].0).collect()))
}

/// A variable for each cell and a count for each clue. Nothing is deduced, so any clue can be left out.
struct Relaxation<'a> {
    puzzle: &'a Puzzle,
    given: Vec<(Pos, u8)>,
    too_low: bool,
}

impl Relaxation<'_> {
    /// Improves `prices` until they show that the `kept` clues rule out the total, or the checks are used up.
    fn refutes(&self, kept: &[usize], prices: &mut Prices, checks: usize, budget: &Budget) -> Result<bool> {
        let puzzle = self.puzzle;
        let var = |cell: Pos| cell.row * puzzle.cols() + cell.col;
        // A clue that is left out keeps its place, as a count of nothing.
        let mut counts = vec![Count::new(0, []); self.given.len()];
        let mut fixed = puzzle.marks().cells().to_vec();
        for &index in kept {
            let (clue, value) = self.given[index];
            counts[index] =
                Count::new(value as i8, puzzle.cells_around(clue).map(|cell| Lit::new(var(cell), true)));
            if puzzle.rules().clue_cell_is_empty() {
                fixed[var(clue)] = Some(false);
            }
        }
        let total = puzzle.total().unwrap_or(0).min(fixed.len());
        let most = if self.too_low { total } else { fixed.len() - total };
        for _ in 0..checks {
            budget.check()?;
            prices.improve(&counts, |var| fixed[var], ROUNDS, budget)?;
            if prices.bound(&counts, |var| fixed[var]).least > most as i64 * UNIT {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
