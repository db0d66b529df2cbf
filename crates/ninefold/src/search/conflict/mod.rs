//! A minimal conflict: parts of a puzzle that cannot hold together, though any fewer can.
//!
//! Items are dropped, in runs that grow while that succeeds, as long as the rest still has no
//! solution. An item that cannot go now cannot go from any smaller set, so one pass is enough. What
//! makes it quick is the start: the smallest window around the contradiction that has no solution.
//!
//! Some conflicts have thousands of items however they are shrunk, and each is a hard question. So a
//! conflict too large to read gets only a ration of work, and one that gets below that size is finished.

use std::cell::Cell;

use super::excerpt::{Excerpt, Item, all_items, can_hold, items_near};
use super::packing::Packing;
use super::remainder::{Failure, Remainder};
use super::{distance, find_solution};
use crate::{Budget, Conflict, Layout, Pos, Puzzle, Result};

/// The radius of the windows in which the whole grid is searched for a small conflict.
const TILE: usize = 12;
/// What the lists of items take for each cell: a mark and a clue, in the core and in a trial.
const ITEM_BYTES: usize = 4 * size_of::<Item>();

/// A conflict of more items than this is of little use to a person, minimal or not.
const READABLE: usize = 400;

/// The checks of the budget that work on a larger conflict may take. A small puzzle has no such conflict.
pub(super) fn ration(puzzle: &Puzzle) -> Cell<u64> {
    let (clues, marks) = (puzzle.clues().cells(), puzzle.marks().cells());
    let items = clues.iter().flatten().count() + marks.iter().flatten().count();
    Cell::new(if items <= READABLE { u64::MAX } else { 20_000 + marks.len() as u64 / 8 })
}

/// For a puzzle with no solution, whose clues and marks alone may be known to clash `near` a place.
pub(super) fn minimal(puzzle: &Puzzle, near: Option<Pos>, budget: &Budget) -> Conflict {
    let mut core = Core { puzzle, needed: Vec::new(), pending: None, total: puzzle.total() };
    let checks = ration(puzzle);
    let minimal = budget.rationed(&checks, |budget| core.shrink(near, &checks, budget)).is_ok();
    let mut items = core.pending.unwrap_or_else(|| all_items(puzzle));
    items.extend(core.needed);
    items.sort_unstable();
    let (marks, clues) = items.split_at(items.partition_point(|item| matches!(item, Item::Mark(_))));
    let places = |items: &[Item]| items.iter().map(|item| item.pos()).collect();
    Conflict { clues: places(clues), marks: places(marks), total: core.total.is_some(), minimal }
}

/// At every moment these have no solution together.
struct Core<'a> {
    puzzle: &'a Puzzle,
    needed: Vec<Item>,
    /// Not tried yet, the last first. `None` for all the puzzle's items.
    pending: Option<Vec<Item>>,
    total: Option<usize>,
}

impl Core<'_> {
    fn shrink(&mut self, mut near: Option<Pos>, checks: &Cell<u64>, outer: &Budget) -> Result<()> {
        let budget = &outer.quiet();
        budget.check()?;
        if near.is_none() || self.total.is_some() {
            let relaxed = self.puzzle.clone().with_total(None);
            // Where the conflict lies is worth finding at any price.
            let left = checks.replace(u64::MAX);
            near = match Remainder::new(&relaxed, None, budget) {
                Ok(_) => None,
                Err(Failure::Refuted(near)) => near,
                Err(Failure::Spent(error)) => return Err(error),
            };
            checks.set(left);
        }
        match near {
            Some(centre) => self.start_near(centre, budget)?,
            None => self.start_from_total(budget)?,
        }
        let (mut run, mut tested, items) = (usize::MAX, 0usize, self.pending.as_ref().map_or(0, Vec::len));
        while let Some(pending) = self.pending.as_mut().filter(|pending| !pending.is_empty()) {
            outer.report(items - pending.len(), items);
            if self.needed.len() + pending.len() <= READABLE {
                checks.set(u64::MAX);
            }
            run = run.min(pending.len().div_ceil(2));
            let rest = pending.len() - run;
            if !can_hold(self.puzzle, &[&self.needed, &pending[..rest]].concat(), self.total, budget)? {
                pending.truncate(rest);
                run *= 2;
            } else if run > 1 {
                run /= 2;
            } else {
                self.needed.extend(pending.pop());
                tested += 1;
                if tested.is_power_of_two() {
                    self.spot_needed(budget)?;
                }
            }
        }
        Ok(())
    }

    fn start_near(&mut self, mut centre: Pos, budget: &Budget) -> Result<()> {
        self.total = None;
        let (mut radius, side) = (1, self.puzzle.clues().rows().max(self.puzzle.clues().cols()));
        while radius < side && self.window_holds(centre, radius, budget)? {
            let wider = radius + radius.div_ceil(2);
            // A wrong clue may have shown far away, and a wide window is slow to shrink.
            let scan = radius <= TILE && TILE < wider && 4 * TILE < side;
            (centre, radius) = match scan.then(|| self.failing_tile(budget)).transpose()?.flatten() {
                Some(tile) => (tile, TILE),
                None => (centre, wider),
            };
        }
        let mut items = items_near(self.puzzle, centre, radius);
        items.sort_by_key(|item| distance(item.pos(), centre));
        self.pending = Some(items);
        Ok(())
    }

    fn window_holds(&self, centre: Pos, radius: usize, budget: &Budget) -> Result<bool> {
        let span = |side: usize| side.min(2 * radius + 1);
        budget.allow(ITEM_BYTES.saturating_mul(span(self.puzzle.rows()) * span(self.puzzle.cols())))?;
        can_hold(self.puzzle, &items_near(self.puzzle, centre, radius), None, budget)
    }

    /// The middle of the first of some overlapping windows that has no solution.
    fn failing_tile(&self, budget: &Budget) -> Result<Option<Pos>> {
        let middles = |side: usize| (TILE.min(side - 1)..side).step_by(TILE);
        for row in middles(self.puzzle.rows()) {
            for tile in middles(self.puzzle.cols()).map(|col| Pos::new(row, col)) {
                if !self.window_holds(tile, TILE, budget)? {
                    return Ok(Some(tile));
                }
            }
        }
        Ok(None)
    }

    /// Clues go before marks, since what the marks leave is easy to count.
    fn start_from_total(&mut self, budget: &Budget) -> Result<()> {
        budget.allow(ITEM_BYTES.saturating_mul(self.puzzle.rows() * self.puzzle.cols()))?;
        let mut items = all_items(self.puzzle);
        if let Some(packing) = Packing::against_total(self.puzzle, budget)? {
            items.retain(|item| matches!(item, Item::Mark(_)));
            items.extend(packing.clues.into_iter().map(Item::Clue));
        }
        self.pending = Some(items);
        Ok(())
    }

    /// A conflict with the total may have thousands of items, too many to solve the grid for each. So
    /// take one layout that just misses the total: an item is needed if, without it, changing the cells
    /// around it makes up the difference.
    fn spot_needed(&mut self, budget: &Budget) -> Result<()> {
        let (Some(total), Some(pending)) = (self.total, &self.pending) else { return Ok(()) };
        if pending.len() < 32 {
            return Ok(());
        }
        let excerpt = Excerpt::new(self.puzzle, &[&self.needed[..], pending].concat(), true);
        let mut puzzle = excerpt.puzzle(self.puzzle, None)?;
        for miss in [1, -1, 2, -2, 3, -3] {
            let Some(missed) = total.checked_add_signed(miss) else { continue };
            puzzle = puzzle.with_total(missed);
            let Some(layout) = find_solution(&puzzle, budget)? else { continue };
            let (mut needed, mut doubtful) = (Vec::new(), Vec::new());
            for (done, &item) in pending.iter().enumerate() {
                // These questions are small, and a check of each would soon spend the ration.
                if done % 32 == 0 {
                    budget.check()?;
                }
                let mends = |reach| mends(&puzzle, &layout, item, -miss, reach, budget);
                if mends(1)? || mends(3)? { &mut needed } else { &mut doubtful }.push(item);
            }
            self.needed.extend(needed);
            self.pending = Some(doubtful);
            break;
        }
        Ok(())
    }
}

/// Whether, without `item`, a solution can be changed within `reach` of it to have `change` more filled cells.
fn mends(
    puzzle: &Puzzle,
    solution: &Layout,
    item: Item,
    change: isize,
    reach: usize,
    budget: &Budget,
) -> Result<bool> {
    let items = items_near(puzzle, item.pos(), reach + 1 + puzzle.rules().frame());
    let mut excerpt = Excerpt::new(puzzle, &items, false);
    let place = excerpt.window.inner(item.pos());
    match item {
        Item::Mark(_) => excerpt.marks[place] = None,
        Item::Clue(_) => excerpt.clues[place] = None,
    }
    let mut filled = 0usize;
    for row in 0..excerpt.marks.rows() {
        for cell in (0..excerpt.marks.cols()).map(|col| Pos::new(row, col)) {
            let value = solution[excerpt.window.outer(cell)];
            filled += usize::from(value);
            if distance(cell, place) > reach {
                excerpt.marks[cell] = Some(value);
            }
        }
    }
    let Some(total) = filled.checked_add_signed(change) else { return Ok(false) };
    Ok(find_solution(&excerpt.puzzle(puzzle, Some(total))?, budget)?.is_some())
}
