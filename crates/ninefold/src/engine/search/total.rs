//! Meeting the total, which the solver knows nothing of.
//!
//! There are three ways, tried in turn in each [`Round`]. A local search from solution to nearby solution
//! soon reaches a total that many solutions have, however tangled the clues, but proves nothing.
//! [`Prices`] refute a total that is out of reach, and lead the way to one that is barely within it. A
//! [`WeightedDiagram`] settles every question, if only narrow parts are left undecided.

use super::prices::{Prices, UNIT};
use super::remainder::Remainder;
use super::sat::{Lit, Outcome};
use super::schedule::{Heuristic, Round};
use super::weighted::WeightedDiagram;
use crate::base::{Budget, Result};
use crate::engine::diagram::Unbuilt;

/// Reduced costs are seldom above this many cells, so prices fix nothing while a draft has more to spare.
const MOST_REDUCED_COST: i64 = 4;
/// A smaller reduced cost than this may be zero at the best prices, and says nothing of where to steer.
const LEAST_REDUCED_COST: i64 = UNIT / 16;

/// Where the three methods have got to.
#[derive(Default)]
pub(super) struct TotalSearch {
    pub(super) round: Round,
    cursor: usize,
    /// On empty cells, and on filled ones.
    prices: [Option<Prices>; 2],
}

pub(super) enum Settled {
    /// The caller's walk got what it wanted.
    Walked,
    Diagram(WeightedDiagram),
    /// No solution has the total.
    Refuted,
}

impl TotalSearch {
    /// Runs rounds until `walk` succeeds or the total is settled. From the second on, the backbone is fixed
    /// before the diagram is made, which splits the rest into parts.
    pub(super) fn settle(
        &mut self,
        remainder: &mut Remainder,
        budget: &Budget,
        mut walk: impl FnMut(&mut Self, &mut Remainder) -> Result<bool>,
    ) -> Result<Settled> {
        loop {
            if self.round.has_walk(remainder.vars()) && walk(self, remainder)? {
                return Ok(Settled::Walked);
            }
            let mut is_mended = false;
            if !self.round.is_first() {
                let missed = remainder.miss() > 0;
                remainder.fix_forced(false, budget)?;
                if !(self.price(remainder, true, budget)? && self.price(remainder, false, budget)?) {
                    return Ok(Settled::Refuted);
                }
                // Prices have led to the total, so the next walk starts where this one could not get.
                is_mended = missed && self.balance(remainder, budget)?;
                if !is_mended {
                    remainder.fix_forced(false, budget)?;
                }
            }
            if !is_mended {
                match WeightedDiagram::new(remainder, self.round.widest(remainder.vars()), budget)? {
                    Ok(diagram) => return Ok(Settled::Diagram(diagram)),
                    Err(Unbuilt::NoLayout) => return Ok(Settled::Refuted),
                    Err(Unbuilt::TooWide) => {}
                }
            }
            self.round = self.round.next();
        }
    }

    /// Fixes what the dual bound on the `costly` values forces, and steers a draft that has too many of them
    /// towards the cheap side. False if the total is out of reach.
    fn price(&mut self, remainder: &mut Remainder, costly: bool, budget: &Budget) -> Result<bool> {
        let (goal, vars) = (remainder.weights(), remainder.vars() as i64);
        let cost = |weight: usize| if costly { weight as i64 } else { vars - weight as i64 };
        let most = cost(if costly { *goal.end() } else { *goal.start() });
        let solver = &mut remainder.solver;
        if cost(solver.weight()) + MOST_REDUCED_COST < most || !Heuristic::Prices.is_on() {
            return Ok(true);
        }
        budget.allow(Prices::bytes(solver))?;
        let (counts, fixed) =
            (&solver.system().counts, |var| solver.is_fixed(var).then(|| solver.draft()[var]));
        let prices = self.prices[usize::from(costly)]
            .get_or_insert_with(|| Prices::new(counts.len(), solver.draft(), costly));
        prices.improve(counts, fixed, self.round.price_iterations(), budget)?;
        let bound = prices.bound(counts, fixed);
        let spare = most * UNIT - bound.least;
        let dearer = |than: i64| {
            bound.reduced_costs.iter().filter(move |&&(_, cost)| cost > than).map(|&(lit, _)| lit)
        };
        if spare < 0 {
            return Ok(false);
        }
        let forced: Vec<Lit> = dearer(spare).collect();
        if !forced.is_empty() && !remainder.fix(&forced, budget)? {
            return Ok(false);
        }
        let (solver, mut assumed) = (&mut remainder.solver, 0);
        for lit in dearer(LEAST_REDUCED_COST) {
            if cost(solver.weight()) <= most {
                break;
            }
            solver.assume(lit);
            match solver.repair(self.round.patience(), budget)? {
                Outcome::Solved => assumed += 1,
                _ => solver.retract(),
            }
        }
        (0..assumed).for_each(|_| solver.retract());
        Ok(true)
    }

    /// Walks the draft towards the total. False if it does not arrive; it is a solution of the clues and
    /// the assumptions either way.
    pub(super) fn balance(&mut self, remainder: &mut Remainder, budget: &Budget) -> Result<bool> {
        let (least, vars) = (*remainder.weights().start(), remainder.vars());
        let (mut idle, mut skipped) = (0, 0);
        while remainder.miss() > 0 {
            if idle > self.round.patience() + vars as u64 / 16 || skipped >= vars {
                return Ok(false);
            }
            let (before, solver) = (remainder.miss(), &mut remainder.solver);
            self.cursor = (self.cursor + 1) % vars;
            if solver.is_fixed(self.cursor) || solver.draft()[self.cursor] == (solver.weight() < least) {
                skipped += 1;
                continue;
            }
            let length = solver.history().len();
            solver.flip(self.cursor, self.round.step_conflicts(), budget)?;
            // Sideways moves are kept: they are how the walk leaves a plateau.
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
        let found = remainder.solver.repair(self.round.patience(), budget)? == Outcome::Solved
            && self.balance(remainder, budget)?;
        remainder.solver.retract();
        if !found {
            remainder.solver.rewind(0);
        }
        Ok(found)
    }
}
