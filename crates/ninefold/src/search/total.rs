//! Meeting the total, which the solver knows nothing of.
//!
//! There are two ways, tried in turn with growing effort. A walk from solution to nearby solution
//! soon reaches a total that many solutions have, however tangled the clues, but proves nothing. A
//! [`Diagram`] settles every question, if the clues leave only narrow parts undecided.

use super::diagram::Diagram;
use super::order::narrow_order;
use super::remainder::Remainder;
use super::sat::Outcome;
use crate::{Budget, Error, Result};

/// How hard the two ways try, and where the walk has got to.
#[derive(Default)]
pub(super) struct Effort {
    round: u32,
    cursor: usize,
}

impl Effort {
    /// The diagram, if this round can afford it. Otherwise the next round begins, and from the second
    /// on, the cells that the clues alone force are fixed, which splits the rest into parts.
    pub(super) fn diagram(&mut self, remainder: &mut Remainder, budget: &Budget) -> Result<Option<Diagram>> {
        if self.round == 1 {
            remainder.fix_forced(false, budget)?;
        }
        let growth = 4usize.saturating_pow(self.round);
        let limit = remainder.vars().saturating_add(512).saturating_mul(256).saturating_mul(growth);
        let last = limit == usize::MAX || budget.allow(limit).is_err();
        let order = narrow_order(&remainder.solver, |var| remainder.pos(var).col, budget)?;
        self.round += 1;
        let (budget, widest) = if last {
            (*budget, usize::MAX)
        } else {
            (budget.with_memory(limit), growth.saturating_mul(256))
        };
        match Diagram::new(&remainder.solver, order, remainder.weights(), widest, &budget) {
            Err(Error::OutOfMemory) if !last => Ok(None),
            result => result.map(Some),
        }
    }

    /// A small remainder is quicker to settle than to walk through, unless that has failed already.
    pub(super) fn should_walk(&self, remainder: &Remainder) -> bool {
        self.round > 0 || remainder.vars() > 1000
    }

    /// How many steps in a row may bring nothing, and how many conflicts one step may take.
    pub(super) fn patience(&self) -> u64 {
        16 << (2 * self.round).min(40)
    }

    /// Walks the draft towards the total. False if it does not arrive; it is a solution of the clues and
    /// the assumptions either way.
    pub(super) fn balance(&mut self, remainder: &mut Remainder, budget: &Budget) -> Result<bool> {
        let (least, vars) = (*remainder.weights().start(), remainder.vars());
        let (mut idle, mut skipped) = (0, 0);
        while remainder.miss() > 0 {
            if idle > self.patience() + vars as u64 / 16 || skipped >= vars {
                return Ok(false);
            }
            let (before, solver) = (remainder.miss(), &mut remainder.solver);
            self.cursor = (self.cursor + 1) % vars;
            if solver.is_fixed(self.cursor) || solver.draft()[self.cursor] == (solver.weight() < least) {
                skipped += 1;
                continue;
            }
            let length = solver.history().len();
            solver.flip(self.cursor, 4 << self.round.min(10), budget)?;
            // Level steps are kept: they are how the walk leaves a dead end.
            if remainder.miss() > before {
                remainder.solver.rewind(length);
            }
            (idle, skipped) = (if remainder.miss() < before { 0 } else { idle + 1 }, 0);
        }
        Ok(true)
    }

    /// Looks for a solution with the total in which `var` has the other value, and keeps it if found.
    pub(super) fn flip(&mut self, remainder: &mut Remainder, var: usize, budget: &Budget) -> Result<bool> {
        remainder.solver.forget();
        remainder.solver.assume_flipped(var);
        let found = remainder.solver.repair(self.patience(), budget)? == Outcome::Solved
            && self.balance(remainder, budget)?;
        remainder.solver.retract();
        if !found {
            remainder.solver.rewind(0);
        }
        Ok(found)
    }
}
