//! The backbone: the cells that all solutions share.
//!
//! A cell is not forced once two solutions differ on it, and one local repair often shows that for
//! many cells. Each remaining cell needs a proof, which then stays in the solver and shortens the rest.

use super::remainder::Remainder;
use super::sat::Lit;
use super::total::{Settled, TotalSearch};
use crate::base::{Budget, Marks, Result};

/// How much of a round's patience a flip that fails uses up. A few of them mean that a walk will not do.
const FAILURE_COST: u64 = 64;

/// `None` if the total cannot be met.
pub(super) fn shared_cells(mut remainder: Remainder, budget: &Budget) -> Result<Option<Marks>> {
    let mut seen = Seen::new(&remainder);
    if remainder.total_binds() {
        let walk =
            |search: &mut TotalSearch, remainder: &mut Remainder| seen.by_walking(remainder, search, budget);
        match TotalSearch::default().settle(&mut remainder, budget, walk)? {
            Settled::Walked => {}
            Settled::Diagram(diagram) => {
                let weights = diagram.survey(|lit| seen.value(lit), budget)?;
                weights.into_iter().for_each(|weight| seen.weight(&remainder, weight));
            }
            Settled::Refuted => return Ok(None),
        }
    } else {
        remainder.fix_forced(false, budget)?;
        seen.values.fill([true; 2]);
        seen.free = [true; 2];
    }
    let solver = &remainder.solver;
    let value = |(var, &seen)| if solver.is_fixed(var) { Some(solver.draft()[var]) } else { only(seen) };
    let values: Vec<_> = seen.values.iter().enumerate().map(value).collect();
    remainder.marks(&values, only(seen.free)).map(Some)
}

/// Whether each variable, and a free cell, is empty in some solution, and whether filled in some.
struct Seen {
    values: Vec<[bool; 2]>,
    free: [bool; 2],
}

fn only([empty, filled]: [bool; 2]) -> Option<bool> {
    (empty != filled).then_some(filled)
}

impl Seen {
    fn new(remainder: &Remainder) -> Self {
        Self { values: vec![[false; 2]; remainder.vars()], free: [remainder.free.is_empty(); 2] }
    }

    fn value(&mut self, lit: Lit) {
        self.values[lit.var()][usize::from(lit.value())] = true;
    }

    /// Free cells are all alike, so what one of them can be, each can.
    fn weight(&mut self, remainder: &Remainder, weight: usize) {
        let filled = remainder.free_fills(weight);
        self.free[0] |= *filled.start() < remainder.free.len();
        self.free[1] |= *filled.end() > 0;
    }

    /// Whether walking shows both values for all that the clues alone leave open.
    fn by_walking(
        &mut self,
        remainder: &mut Remainder,
        search: &mut TotalSearch,
        budget: &Budget,
    ) -> Result<bool> {
        remainder.fix_forced(false, budget)?;
        if !search.balance(remainder, budget)? {
            return Ok(false);
        }
        remainder
            .solver
            .draft()
            .iter()
            .enumerate()
            .for_each(|(var, &value)| self.value(Lit::new(var, value)));
        self.weight(remainder, remainder.solver.weight());
        let mut failures = 0;
        for var in 0..remainder.vars() {
            if remainder.solver.is_fixed(var) || (self.values[var] == [true; 2] && self.free == [true; 2]) {
                continue;
            } else if search.flip(remainder, var, budget)? {
                let solver = &remainder.solver;
                solver
                    .history()
                    .iter()
                    .for_each(|old| self.value(Lit::new(old.var(), solver.draft()[old.var()])));
                self.weight(remainder, solver.weight());
            } else if failures * FAILURE_COST > search.round.patience() {
                return Ok(false);
            } else {
                failures += 1;
            }
        }
        let settled = |(var, &seen)| seen == [true; 2] || remainder.solver.is_fixed(var);
        Ok(self.free == [true; 2] && self.values.iter().enumerate().all(settled))
    }
}
