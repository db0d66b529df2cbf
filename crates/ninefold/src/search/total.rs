//! Meeting the total, which the solver knows nothing of.
//!
//! There are three ways, tried in turn with growing effort. A walk from solution to nearby solution
//! soon reaches a total that many solutions have, however tangled the clues, but proves nothing.
//! [`Prices`] refute a total that is out of reach, and lead the way to one that is barely within it. A
//! [`WeightedDiagram`] settles every question, if only narrow parts are left undecided.

use super::prices::{Prices, UNIT};
use super::remainder::Remainder;
use super::sat::{Lit, Outcome};
use super::weighted::WeightedDiagram;
use crate::{Budget, Error, Result};

/// How hard the ways try, and where they have got to.
#[derive(Default)]
pub(super) struct Effort {
    round: u32,
    cursor: usize,
    /// On empty cells, and on filled ones.
    prices: [Option<Prices>; 2],
}

pub(super) enum Attempt {
    Settled(WeightedDiagram),
    /// No solution has the total.
    Refuted,
    /// The next round has begun, and a walk may now do better.
    Undecided,
}

impl Effort {
    /// One round of the ways that prove. From the second on, forced cells are fixed before the diagram
    /// is made, which splits the rest into parts.
    pub(super) fn settle(&mut self, remainder: &mut Remainder, budget: &Budget) -> Result<Attempt> {
        if self.round > 0 {
            let missed = remainder.miss() > 0;
            remainder.fix_forced(false, budget)?;
            if !(self.price(remainder, true, budget)? && self.price(remainder, false, budget)?) {
                return Ok(Attempt::Refuted);
            } else if missed && self.balance(remainder, budget)? {
                self.round += 1;
                return Ok(Attempt::Undecided);
            }
            remainder.fix_forced(false, budget)?;
        }
        let growth = 4usize.saturating_pow(self.round);
        let limit = remainder.vars().saturating_add(512).saturating_mul(512).saturating_mul(growth);
        let last = limit == usize::MAX || budget.allow(limit).is_err();
        self.round += 1;
        let (budget, widest) = if last {
            (*budget, usize::MAX)
        } else {
            (budget.with_memory(limit), growth.saturating_mul(256))
        };
        match WeightedDiagram::new(remainder, widest, &budget) {
            Err(Error::OutOfMemory) if !last => Ok(Attempt::Undecided),
            result => Ok(result?.map_or(Attempt::Refuted, Attempt::Settled)),
        }
    }

    /// Fixes what a bound on the `costly` values forces, and steers a draft that has too many of them
    /// towards it. False if the total is out of reach.
    fn price(&mut self, remainder: &mut Remainder, costly: bool, budget: &Budget) -> Result<bool> {
        let (goal, vars, patience) = (remainder.weights(), remainder.vars() as i64, self.patience());
        let cost = |weight: usize| if costly { weight as i64 } else { vars - weight as i64 };
        let most = cost(if costly { *goal.end() } else { *goal.start() });
        let solver = &mut remainder.solver;
        if cost(solver.weight()) + 4 < most {
            // The bound lies further off than any charge.
            return Ok(true);
        }
        budget.allow(Prices::bytes(solver))?;
        let (counts, fixed) =
            (&solver.system().counts, |var| solver.is_fixed(var).then(|| solver.draft()[var]));
        let prices = self.prices[usize::from(costly)]
            .get_or_insert_with(|| Prices::new(counts.len(), solver.draft(), costly));
        prices.improve(counts, fixed, 4 * patience, budget)?;
        let quote = prices.quote(counts, fixed);
        let spare = most * UNIT - quote.least;
        let dearer =
            |than: i64| quote.charges.iter().filter(move |&&(_, charge)| charge > than).map(|&(lit, _)| lit);
        if spare < 0 {
            return Ok(false);
        }
        let forced: Vec<Lit> = dearer(spare).collect();
        if !forced.is_empty() && !remainder.fix(&forced, budget)? {
            return Ok(false);
        }
        let (solver, mut assumed) = (&mut remainder.solver, 0);
        for lit in dearer(UNIT / 16) {
            if cost(solver.weight()) <= most {
                break;
            }
            solver.assume(lit);
            match solver.repair(patience, budget)? {
                Outcome::Solved => assumed += 1,
                _ => solver.retract(),
            }
        }
        (0..assumed).for_each(|_| solver.retract());
        Ok(true)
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
