//! The changes to one clue that make a puzzle solvable.
//!
//! Such a clue is in every conflict, so only the clues of one are tried. Nearly all their values fail
//! within the conflict or a small window, and only the few that do not cost a solve of the whole grid.

use super::excerpt::{Excerpt, Item, items_near};
use super::list::List;
use super::packing::Packing;
use super::{Correction, checked, find_solution};
use crate::{Budget, Conflict, Error, Pos, Puzzle, Result};

pub(super) fn all(puzzle: &Puzzle, conflict: &Conflict, outer: &Budget) -> Result<Vec<Correction>> {
    let budget = &outer.with_progress(&|_| {});
    let absent = (conflict.clues.iter().find(|&&pos| puzzle.clues().get(pos).is_none_or(Option::is_none)))
        .or(conflict.marks.iter().find(|&&pos| puzzle.marks().get(pos).is_none_or(Option::is_none)));
    if let Some(pos) = absent {
        return Err(Error::Invalid(format!("the conflict names {pos}, which this puzzle does not give")));
    }
    let packing = if conflict.total { Packing::against_total(puzzle, budget)? } else { None };
    let (mut corrections, mut hint) = (Vec::new(), None);
    for (done, &clue) in conflict.clues.iter().enumerate() {
        outer.report(done, conflict.clues.len());
        let others = (0..=9).filter(|&value| puzzle.clues()[clue] != Some(value));
        let values = others
            .filter(|&value| packing.as_ref().is_none_or(|packing| packing.allows_with(puzzle, clue, value)));
        for value in plausible(puzzle, conflict, clue, values.collect(), budget)? {
            let mut clues = puzzle.clues().clone();
            clues[clue] = Some(value);
            let changed = Puzzle::new(puzzle.rules(), clues)?
                .with_marks(puzzle.marks().clone())?
                .with_total(puzzle.total());
            let Some(mut list) = List::of(&changed, hint.as_ref(), budget)? else { continue };
            if let Some(solution) = list.next(budget)? {
                corrections.push(Correction { clue, value, unique: list.next(budget)?.is_none() });
                hint = Some(checked(&changed, solution));
            }
        }
    }
    Ok(corrections)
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
            let mut excerpt = Excerpt::cropped(puzzle, &items);
            let place = excerpt.inner(clue);
            excerpt.clues[place] = Some(value);
            if find_solution(&excerpt.puzzle(puzzle, None)?, budget)?.is_some() {
                values.push(value);
            }
        }
    }
    Ok(values)
}
