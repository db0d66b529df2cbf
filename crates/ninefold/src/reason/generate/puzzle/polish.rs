//! Holds a small expert puzzle to the strictest meaning of "no clue to spare".
//!
//! Thinning knows only short arguments without the total. Here the solver is asked about each clue that is
//! left. A clue that uniqueness does not need goes too, if the explanation then stays within the bound.

use crate::base::{Budget, Pos, Puzzle, Result};
use crate::engine::{Verdict, solve};
use crate::reason::explain::{SHORT_CASE, explain};

/// Each question is about the whole grid, so the work grows with the square of its cells.
pub(super) const MOST_CELLS: usize = 1024;

/// Drops what more can go. True if the puzzle then has several solutions without any one of its clues.
pub(super) fn polish(puzzle: &mut Puzzle, budget: &Budget) -> Result<bool> {
    let budget = budget.quiet();
    // A clue that uniqueness needs stays needed. The others are tried again after each drop.
    let mut suspects: Vec<Pos> = puzzle.clues().places_where(Option::is_some).collect();
    let mut kept = Vec::new();
    while let Some(clue) = suspects.pop() {
        let thinner = puzzle.clone().with_clue(clue, None)?;
        if !is_unique(&solve(&thinner, &budget))? {
            continue;
        }
        let explanation = explain(&thinner, &budget);
        if is_unique(&explanation.verdict)?
            && explanation.steps.iter().all(|step| step.clues.len() <= SHORT_CASE)
        {
            *puzzle = thinner;
            suspects.splice(..0, kept.drain(..));
        } else {
            kept.push(clue);
        }
    }
    Ok(kept.is_empty())
}

fn is_unique(verdict: &Verdict) -> Result<bool> {
    verdict.error().map_or(Ok(matches!(verdict, Verdict::Unique(_))), Err)
}
