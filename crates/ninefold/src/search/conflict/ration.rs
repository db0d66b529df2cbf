//! How much work a conflict too large to read is worth, in checks of the budget.

use std::cell::Cell;

use crate::{Budget, Puzzle};

/// A conflict of more items than this is of little use to a person, minimal or not.
const READABLE: usize = 400;
/// What an item earns by proving to be needed: many times what it costs while the work goes well.
const EARNED: u64 = 200;

pub(in crate::search) struct Ration(Cell<u64>);

impl Ration {
    pub(in crate::search) fn new(puzzle: &Puzzle) -> Self {
        let (clues, marks) = (puzzle.clues().cells(), puzzle.marks().cells());
        let ration = Self(Cell::new(20_000 + marks.len() as u64 / 8));
        ration.note_size(clues.iter().flatten().count() + marks.iter().flatten().count());
        ration
    }

    /// Runs `work` on a budget that also stops when the ration is spent.
    pub(in crate::search) fn spend<T>(&self, budget: &Budget, work: impl FnOnce(&Budget) -> T) -> T {
        budget.rationed(&self.0, work)
    }

    /// A conflict that gets small enough to read is finished at any price.
    pub(super) fn note_size(&self, items: usize) {
        if items <= READABLE {
            self.0.set(u64::MAX);
        }
    }

    pub(super) fn earn(&self, needed: usize) {
        self.0.set(self.0.get().saturating_add(EARNED * needed as u64));
    }
}
