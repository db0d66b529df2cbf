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
        let limit = ((1 << 17) + 256 * remainder.vars()).saturating_mul(4usize.saturating_pow(self.round));
        let last = limit == usize::MAX || budget.allow(limit).is_err();
        let order = narrow_order(&remainder.solver, |var| remainder.pos(var).col);
        self.round += 1;
        let budget = if last { *budget } else { budget.with_memory(limit) };
        match Diagram::new(&remainder.solver, order, remainder.weights(), &budget) {
            Err(Error::OutOfMemory) if !last => Ok(None),
            result => result.map(Some),
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.round > 0
    }

    /// How many steps in a row may bring nothing, and how many conflicts one step may take.
    pub(super) fn patience(&self) -> u64 {
        16 << (2 * self.round).min(40)
    }

    /// Walks the draft towards the total. False if it does not arrive; it is a solution of the clues and
    /// the assumptions either way.
    pub(super) fn balance(&mut self, remainder: &mut Remainder, budget: &Budget) -> Result<bool> {
        let (goal, vars) = (remainder.weights(), remainder.vars());
        let solver = &mut remainder.solver;
        let distance = |weight: usize| weight.abs_diff(weight.clamp(*goal.start(), *goal.end()));
        let (mut idle, mut skipped) = (0, 0);
        while distance(solver.weight()) > 0 {
            if idle > self.patience() || skipped >= vars {
                return Ok(false);
            }
            self.cursor = (self.cursor + 1) % vars;
            if solver.is_fixed(self.cursor)
                || solver.draft()[self.cursor] == (solver.weight() < *goal.start())
            {
                skipped += 1;
                continue;
            }
            let (before, length) = (distance(solver.weight()), solver.history().len());
            let moved = solver.flip(self.cursor, 4 << self.round.min(10), budget)? == Outcome::Solved;
            let after = distance(solver.weight());
            // Level steps are kept: they are how the walk leaves a dead end.
            if moved && after > before {
                solver.rewind(length);
            }
            (idle, skipped) = (if after < before { 0 } else { idle + 1 }, 0);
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
