//! A minimal conflict, or minimal unsatisfiable core: parts of a puzzle that cannot hold together, though any
//! fewer can.
//!
//! A [`Core`] loses items until none can go. What makes that quick is the start: a small part of the grid
//! where the clues and marks clash (`locate`), or few clues that rule out the total (`thin`).
//!
//! Some conflicts have thousands of items however they are shrunk, and each is a hard question. So work on
//! a conflict too large to read goes on only while it gets somewhere.

mod core;
mod locate;
mod near_miss;
mod thin;

use self::core::Core;
use super::excerpt::{ITEM_BYTES, Item, all_items};
use super::failure::Failure;
use super::packing::Packing;
use super::remainder::Remainder;
use super::schedule::{Heuristic, WorkLimit};
use crate::base::sort::Sort;
use crate::base::{Budget, Conflict, Layout, Pos, Puzzle, Result};

/// The most cells that one clue speaks for.
const BLOCK: usize = 9;

/// For a puzzle with no solution, whose clues and marks alone may be known to clash `near` a place.
pub(super) fn minimal(puzzle: &Puzzle, near: Option<Pos>, budget: &Budget) -> Conflict {
    let limit = WorkLimit::new(puzzle);
    let (minimal, mut items, total) = match start(puzzle, near, &limit, &budget.quiet()) {
        Ok(mut core) => {
            let shrunk = limit.spend(budget, |budget| core.shrink(&limit, budget));
            (shrunk.is_ok(), core.items(), core.has_total())
        }
        Err(_) => (false, all_items(puzzle), puzzle.total().is_some()),
    };
    items.order();
    let (marks, clues) = items.split_at(items.partition_point(|item| matches!(item, Item::Mark(_))));
    let places = |items: &[Item]| items.iter().map(|item| item.pos()).collect();
    Conflict { clues: places(clues), marks: places(marks), total, minimal }
}

/// Those of `clues` that cannot hold with all the marks and the total, though any fewer can. The last is tried
/// first, and searches start from `hint`. All of them together must have no solution.
pub(crate) fn needed_with_total(
    puzzle: &Puzzle,
    clues: &[Pos],
    hint: Layout,
    budget: &Budget,
) -> Result<Vec<Pos>> {
    let marks = all_items(puzzle).into_iter().filter(|item| matches!(item, Item::Mark(_))).collect();
    let total = puzzle.total().map(|cells| Total { cells, too_low: None });
    let mut core =
        Core::new(puzzle, clues.iter().copied().map(Item::Clue).collect(), total).keeping(marks, hint);
    core.shrink(&WorkLimit::new(puzzle), &budget.quiet())?;
    Ok(core.items().into_iter().filter(|item| matches!(item, Item::Clue(_))).map(Item::pos).collect())
}

/// Without the total, if the clues and marks clash by themselves.
fn start<'a>(puzzle: &'a Puzzle, near: Option<Pos>, limit: &WorkLimit, budget: &Budget) -> Result<Core<'a>> {
    budget.check()?;
    let near = if near.is_some() && puzzle.total().is_none() {
        near
    } else {
        match Remainder::new(&puzzle.clone().with_total(None), None, budget) {
            Ok(relaxed) => return against_total(puzzle, relaxed, budget),
            Err(Failure::Refuted(near)) => near,
            Err(Failure::OverBudget(error)) => return Err(error),
        }
    };
    let items = limit.spend(budget, |budget| locate::items(puzzle, near.unwrap_or_default(), budget))?;
    Ok(Core::new(puzzle, items, None))
}

/// For a puzzle whose other parts have a solution, that of `relaxed`. Clues are tried before marks, since
/// what the marks leave is easy to count, and row by row, which leaves most of the grid to deduction for longest.
fn against_total<'a>(puzzle: &'a Puzzle, relaxed: Remainder, budget: &Budget) -> Result<Core<'a>> {
    let (least, total) = (relaxed.layout(relaxed.solver.draft(), &[])?.total(), puzzle.total().unwrap_or(0));
    let (too_low, miss) = (total < least, total.abs_diff(total.clamp(least, least + relaxed.free.len())));
    drop(relaxed);
    budget.allow(ITEM_BYTES.saturating_mul(puzzle.rows() * puzzle.cols()))?;
    let fewer = match Packing::against_total(puzzle, budget)? {
        Some(packing) => Some(packing.clues),
        // Dropping a clue can move the dual bound by a block, so a closer total would let none go.
        None if miss > BLOCK && Heuristic::Thin.is_on() => thin::clues(puzzle, too_low, budget)?,
        None => None,
    };
    let mut items = all_items(puzzle);
    if let Some(clues) = fewer {
        items.retain(|item| matches!(item, Item::Mark(_)));
        items.extend(clues.into_iter().map(Item::Clue));
    }
    Ok(Core::new(puzzle, items, Some(Total { cells: total, too_low: Some(too_low) })))
}

/// A total that the other parts of a conflict rule out.
#[derive(Clone, Copy)]
struct Total {
    cells: usize,
    /// Whether they have a solution with more cells. If not, they have one with fewer. `None` if that is not known.
    too_low: Option<bool>,
}
