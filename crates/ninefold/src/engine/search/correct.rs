//! The changes to one clue that make a puzzle solvable.
//!
//! Such a clue is in every conflict, so only the clues of one are tried. Nearly all their values fail
//! within the conflict or a small window, and only the few that do not cost a solve of the whole grid.

use serde::Serialize;

use super::excerpt::{Excerpt, Item, items_near};
use super::list::List;
use super::packing::Packing;

use super::{checked, find_solution};
use crate::base::{Budget, Conflict, Pos, Puzzle, Result};

/// A change to one clue that makes an impossible puzzle solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Correction {
    /// The clue's place in [`Puzzle::clues`].
    pub clue: Pos,
    /// Its new value.
    pub value: u8,
    /// Whether the puzzle then has just one solution, as a published one should.
    pub unique: bool,
}

/// Every change to the value of one clue that makes the puzzle solvable, in the order of the conflict's
/// clues and then by value. The conflict must be one of this puzzle, and should be minimal: one that was too hard to
/// shrink is as hard to go through.
///
/// Fails with [`Error::Stopped`](crate::Error::Stopped) or [`Error::OutOfMemory`](crate::Error::OutOfMemory) if the
/// budget runs out.
pub(crate) fn corrections(puzzle: &Puzzle, conflict: &Conflict, outer: &Budget) -> Result<Vec<Correction>> {
    let budget = &outer.quiet();
    budget.check()?;
    let packing = if conflict.total { Packing::against_total(puzzle, budget)? } else { None };
    // A packing rules out nearly all values at less cost.
    let sifted = conflict.total && packing.is_none();
    let clues = if sifted { suspects(puzzle, &conflict.clues, budget)? } else { conflict.clues.clone() };
    let (mut corrections, mut hint) = (Vec::new(), None);
    for (done, &clue) in clues.iter().enumerate() {
        outer.report(done, clues.len());
        let others = (0..=9).filter(|&value| puzzle.clues()[clue] != Some(value));
        let values = others
            .filter(|&value| packing.as_ref().is_none_or(|packing| packing.allows_with(puzzle, clue, value)));
        for value in plausible(puzzle, conflict, clue, values.collect(), budget)? {
            let changed = puzzle.clone().with_clue(clue, value)?;
            let Some(mut list) = List::of(&changed, hint.as_ref(), budget)? else { continue };
            if let Some(solution) = list.next(budget)? {
                corrections.push(Correction { clue, value, unique: list.next(budget)?.is_none() });
                hint = Some(checked(&changed, solution)?);
            }
        }
    }
    Ok(corrections)
}

/// Those `clues` without which the puzzle has a solution. No window can tell that a total stays out of
/// reach, but one search clears a whole run of clues if it does so with all of them withdrawn.
fn suspects(puzzle: &Puzzle, mut clues: &[Pos], budget: &Budget) -> Result<Vec<Pos>> {
    let (mut suspects, mut run) = (Vec::new(), 1);
    while !clues.is_empty() {
        budget.check()?;
        let (tried, rest) = clues.split_at(run.min(clues.len()));
        let without = tried.iter().try_fold(puzzle.clone(), |puzzle, &clue| puzzle.with_clue(clue, None))?;
        if find_solution(&without, budget)?.is_none() {
            (clues, run) = (rest, 2 * tried.len());
        } else if tried.len() > 1 {
            run = tried.len() / 2;
        } else {
            suspects.extend(tried);
            clues = rest;
        }
    }
    Ok(suspects)
}

/// Those `values` of `clue` that its surroundings allow.
fn plausible(
    puzzle: &Puzzle,
    conflict: &Conflict,
    clue: Pos,
    mut values: Vec<u8>,
    budget: &Budget,
) -> Result<Vec<u8>> {
    let radii = [2, 5, 12, 30].into_iter().filter(|radius| 4 * radius < puzzle.rows().max(puzzle.cols()));
    let windows = radii.map(|radius| items_near(puzzle, clue, radius));
    let mut tests = windows
        .clone()
        .take(2)
        .chain(std::iter::once_with(|| Item::of(conflict)).filter(|_| !conflict.total))
        .chain(windows.skip(2));
    while !values.is_empty()
        && let Some(items) = tests.next()
    {
        for value in std::mem::take(&mut values) {
            budget.check()?;
            let mut excerpt = Excerpt::new(puzzle, &items, false);
            let place = excerpt.window.inner(clue);
            excerpt.clues[place] = Some(value);
            if find_solution(&excerpt.puzzle(puzzle, None)?, budget)?.is_some() {
                values.push(value);
            }
        }
    }
    Ok(values)
}
