//! A reading under one set of rules, and the solver's check on it.

use std::cell::Cell as Counter;
use std::collections::BTreeSet;

use ninefold::{Budget, Clues, Conflict, Grid, Marks, Pos, Puzzle, Rules, Verdict, solve};

use super::cell::Cell;
use super::glyph::Glyph;

/// A second choice of glyph is tried if it has this chance.
pub(super) const POSSIBLE: f32 = 0.02;
/// Bounds on the work, which is the same on every machine.
const MOST_CONFLICTS: usize = 6;
const MOST_RETRIES: usize = 12;
const BUDGET_CHECKS: u32 = 200;

pub(super) struct Draft {
    pub(super) rules: Rules,
    pub(super) clues: Clues,
    pub(super) marks: Marks,
    pub(super) doubtful: BTreeSet<Pos>,
}

/// Why the puzzle has no solution, if that is quickly shown.
pub(super) fn conflict(puzzle: &Puzzle) -> Option<Conflict> {
    let checks = Counter::new(0);
    let stop = || checks.replace(checks.get() + 1) >= BUDGET_CHECKS;
    match solve(puzzle, &Budget::default().with_stop(&stop).with_memory(32 << 20)) {
        Verdict::Impossible(conflict) => Some(conflict),
        _ => None,
    }
}

impl Draft {
    /// Sets of numbers that cannot hold together, none sharing a number. Marks are left out: a player may
    /// err, but the game does not.
    pub(super) fn conflicts(&self) -> Vec<Vec<Pos>> {
        let mut clues = self.clues.clone();
        let next = || {
            let found = conflict(&Puzzle::new(self.rules, clues.clone()).ok()?)?.clues;
            found.iter().for_each(|&pos| clues[pos] = None);
            Some(found)
        };
        std::iter::from_fn(next).take(MOST_CONFLICTS).collect()
    }

    /// Takes an unclear digit's second choice where that ends a conflict, and doubts what conflicts still.
    /// Returns the numbers that conflicted at first.
    pub(super) fn check(&mut self, cells: &Grid<Cell>) -> Vec<Pos> {
        let mut conflicts = self.conflicts();
        let clashing = conflicts.concat();
        let choices = |pos: Pos| {
            cells[pos].odds.ranked().into_iter().filter_map(move |(glyph, chance)| match glyph {
                Glyph::Digit(digit) if chance >= POSSIBLE => Some((pos, digit)),
                _ => None,
            })
        };
        let suspects = conflicts.iter().flatten().flat_map(|&pos| choices(pos));
        let retries: Vec<_> = suspects.filter(|&(pos, digit)| self.clues[pos] != Some(digit)).collect();
        for (pos, digit) in retries.into_iter().take(MOST_RETRIES) {
            let first_choice = self.clues[pos].replace(digit);
            let left = self.conflicts();
            if left.len() < conflicts.len() {
                self.doubtful.insert(pos);
                conflicts = left;
            } else {
                self.clues[pos] = first_choice;
            }
        }
        self.doubtful.extend(conflicts.into_iter().flatten());
        clashing
    }
}
