//! A minimal conflict: parts of a puzzle that cannot hold together, though any fewer can.
//!
//! Items are dropped, in runs that grow while that succeeds, as long as the rest still has no
//! solution. An item that cannot go now cannot go from any smaller set, so one pass is enough. What
//! makes it quick is the start: the smallest window around the contradiction that has no solution.

use super::excerpt::{Excerpt, Item, all_items, distance, items_near};
use super::find_solution;
use super::packing::Packing;
use super::remainder::Remainder;
use crate::{Budget, Conflict, Layout, Pos, Puzzle, Result};

/// For a puzzle with no solution, whose clues and marks alone may be known to clash `near` a place.
pub(super) fn minimal(puzzle: &Puzzle, near: Option<Pos>, budget: &Budget) -> Conflict {
    let mut core = Core { puzzle, needed: Vec::new(), pending: None, total: puzzle.total() };
    let minimal = core.shrink(near, budget).is_ok();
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
    fn shrink(&mut self, mut near: Option<Pos>, budget: &Budget) -> Result<()> {
        budget.check()?;
        if near.is_none() || self.total.is_some() {
            let relaxed = self.puzzle.clone().with_total(None);
            near = Remainder::new(&relaxed, None, budget)?.err().and_then(|refutation| refutation.near);
        }
        match near {
            Some(centre) => self.start_near(centre, budget)?,
            None => self.start_from_total(budget)?,
        }
        let (mut run, mut tested) = (usize::MAX, 0usize);
        while let Some(pending) = self.pending.as_mut().filter(|pending| !pending.is_empty()) {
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

    fn start_near(&mut self, centre: Pos, budget: &Budget) -> Result<()> {
        self.total = None;
        let mut radius = 1;
        let mut items = items_near(self.puzzle, centre, radius);
        while radius < self.puzzle.rows().max(self.puzzle.cols()) + 2
            && can_hold(self.puzzle, &items, None, budget)?
        {
            radius += radius.div_ceil(2);
            items = items_near(self.puzzle, centre, radius);
        }
        items.sort_by_key(|item| distance(item.pos(), centre));
        self.pending = Some(items);
        Ok(())
    }

    /// Clues go before marks, since what the marks leave is easy to count.
    fn start_from_total(&mut self, budget: &Budget) -> Result<()> {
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
        let excerpt = Excerpt::whole(self.puzzle, &[&self.needed[..], pending].concat());
        let mut puzzle = excerpt.puzzle(self.puzzle, None)?;
        for miss in [1, -1, 2, -2, 3, -3] {
            let Some(missed) = total.checked_add_signed(miss) else { continue };
            puzzle = puzzle.with_total(missed);
            let Some(layout) = find_solution(&puzzle, budget)? else { continue };
            let (mut needed, mut doubtful) = (Vec::new(), Vec::new());
            for &item in pending {
                if mends(&puzzle, &layout, item, -miss, budget)? { &mut needed } else { &mut doubtful }
                    .push(item);
            }
            self.needed.extend(needed);
            self.pending = Some(doubtful);
            break;
        }
        Ok(())
    }
}

fn can_hold(puzzle: &Puzzle, items: &[Item], total: Option<usize>, budget: &Budget) -> Result<bool> {
    budget.check()?;
    let excerpt =
        if total.is_some() { Excerpt::whole(puzzle, items) } else { Excerpt::cropped(puzzle, items) };
    Ok(find_solution(&excerpt.puzzle(puzzle, total)?, budget)?.is_some())
}

/// Whether, without `item`, a solution near it can be changed to have `change` more filled cells.
fn mends(puzzle: &Puzzle, solution: &Layout, item: Item, change: isize, budget: &Budget) -> Result<bool> {
    const REACH: usize = 2;
    budget.check()?;
    let items = items_near(puzzle, item.pos(), REACH + 1 + puzzle.rules().frame());
    let mut excerpt = Excerpt::cropped(puzzle, &items);
    let place = excerpt.inner(item.pos());
    match item {
        Item::Mark(_) => excerpt.marks[place] = None,
        Item::Clue(_) => excerpt.clues[place] = None,
    }
    let mut filled = 0usize;
    for row in 0..excerpt.marks.rows() {
        for cell in (0..excerpt.marks.cols()).map(|col| Pos::new(row, col)) {
            let value = solution[excerpt.outer(cell)];
            filled += usize::from(value);
            if distance(cell, place) > REACH {
                excerpt.marks[cell] = Some(value);
            }
        }
    }
    let Some(total) = filled.checked_add_signed(change) else { return Ok(false) };
    Ok(find_solution(&excerpt.puzzle(puzzle, Some(total))?, budget)?.is_some())
}
