//! The solutions one after another. The first two decide the verdict, so they come the quickest way,
//! by local changes; the rest come from a complete enumeration that passes over those.

use std::collections::BTreeSet;

use super::failure::Failure;
use super::remainder::Remainder;
use super::sat::{Lit, Outcome};
use super::total::{Settled, TotalSearch};
use super::weighted::WeightedDiagram;
use crate::base::{Budget, Layout, Puzzle, Result};

pub(super) struct List {
    remainder: Remainder,
    stage: Stage,
    /// The variables of the latest solution, and the free cells that it fills, in order.
    values: Vec<bool>,
    chosen: Vec<usize>,
    /// What the first stage gave.
    given: BTreeSet<Vec<bool>>,
    started: bool,
}

enum Stage {
    /// Local changes, with the variable to change next.
    Nearby(TotalSearch, usize),
    /// Depth-first search: every variable is assumed, and these have had their other value.
    Branching(Vec<bool>),
    Paths(WeightedDiagram),
}

impl List {
    /// `None` if it is plain at once that there is no solution.
    pub(super) fn of(puzzle: &Puzzle, hint: Option<&Layout>, budget: &Budget) -> Result<Option<Self>> {
        match Remainder::new(puzzle, hint, budget) {
            Ok(remainder) => Ok(Some(Self::new(remainder))),
            Err(Failure::Refuted(_)) => Ok(None),
            Err(Failure::OverBudget(error)) => Err(error),
        }
    }

    pub(super) fn new(remainder: Remainder) -> Self {
        let stage = Stage::Nearby(TotalSearch::default(), 0);
        Self {
            remainder,
            stage,
            values: Vec::new(),
            chosen: Vec::new(),
            given: BTreeSet::new(),
            started: false,
        }
    }

    /// The next solution. It must not be asked again after `None` or an error.
    pub(super) fn next(&mut self, budget: &Budget) -> Result<Option<Layout>> {
        if !(self.started && self.choose_again()) {
            if !self.next_values(budget)? {
                return Ok(None);
            }
            self.started = true;
            self.chosen = (0..*self.fills().start()).collect();
        }
        self.remainder.layout(&self.values, &self.chosen).map(Some)
    }

    fn fills(&self) -> std::ops::RangeInclusive<usize> {
        self.remainder.free_fills(self.values.iter().filter(|&&value| value).count())
    }

    /// Moves on to the next choice of as many free cells, or else to the first of one more.
    fn choose_again(&mut self) -> bool {
        let (size, spare) = (self.chosen.len(), self.remainder.free.len() - self.chosen.len());
        if let Some(at) = (0..size).rfind(|&at| self.chosen[at] < at + spare) {
            let first = self.chosen[at] + 1;
            self.chosen.splice(at.., first..first + size - at);
        } else if size < *self.fills().end() {
            self.chosen = (0..=size).collect();
        } else {
            return false;
        }
        true
    }

    fn next_values(&mut self, budget: &Budget) -> Result<bool> {
        loop {
            let remainder = &mut self.remainder;
            let found = match &mut self.stage {
                Stage::Paths(diagram) => diagram.advance(&mut self.values, false),
                Stage::Branching(turned) => {
                    let found = branch(remainder, turned, budget)?;
                    self.values.copy_from_slice(remainder.solver.draft());
                    found
                }
                Stage::Nearby(search, cursor) if remainder.total_binds() => {
                    let walk = |search: &mut TotalSearch, remainder: &mut Remainder| {
                        let is_short = (self.given.len() as u64) < search.round.patience();
                        Ok(is_short && wander(remainder, search, cursor, &self.given, budget)?)
                    };
                    let diagram = match search.settle(remainder, budget, walk)? {
                        Settled::Walked => return self.give_draft(budget),
                        Settled::Diagram(diagram) => diagram,
                        Settled::Refuted => return Ok(false),
                    };
                    self.values = remainder.solver.draft().to_vec();
                    let found = diagram.advance(&mut self.values, true);
                    self.stage = Stage::Paths(diagram);
                    found
                }
                Stage::Nearby(..) if self.given.is_empty() => return self.give_draft(budget),
                Stage::Nearby(..) if self.given.len() == 1 => {
                    return Ok(remainder.fix_forced(true, budget)? && self.give_draft(budget)?);
                }
                Stage::Nearby(..) => {
                    let mut turned = Vec::new();
                    assume_rest(remainder, &mut turned);
                    self.stage = Stage::Branching(turned);
                    continue;
                }
            };
            if !found || !self.given.contains(&self.values) {
                return Ok(found);
            }
        }
    }

    fn give_draft(&mut self, budget: &Budget) -> Result<bool> {
        budget.allow(self.given.len().saturating_mul(self.values.len() + 64))?;
        self.values = self.remainder.solver.draft().to_vec();
        Ok(self.given.insert(self.values.clone()))
    }
}

/// Walks to a solution with the total that is not among those `given`.
fn wander(
    remainder: &mut Remainder,
    search: &mut TotalSearch,
    cursor: &mut usize,
    given: &BTreeSet<Vec<bool>>,
    budget: &Budget,
) -> Result<bool> {
    if !search.balance(remainder, budget)? {
        return Ok(false);
    }
    let (vars, mut tries) = (remainder.vars(), 0);
    for _ in 0..vars {
        if !given.contains(remainder.solver.draft()) {
            return Ok(true);
        } else if tries > search.round.patience().isqrt() {
            break;
        }
        *cursor = (*cursor..vars)
            .chain(0..*cursor)
            .skip(1)
            .find(|&var| !remainder.solver.is_fixed(var))
            .unwrap_or(0);
        search.flip(remainder, *cursor, budget)?;
        tries += 1;
    }
    Ok(false)
}

/// Moves the draft to the next solution: the last variable that can take its other value does.
fn branch(remainder: &mut Remainder, turned: &mut Vec<bool>, budget: &Budget) -> Result<bool> {
    let solver = &mut remainder.solver;
    while let Some(was_turned) = turned.pop() {
        solver.retract();
        let var = turned.len();
        if was_turned || solver.is_fixed(var) {
            continue;
        }
        solver.assume_flipped(var);
        if solver.repair(u64::MAX, budget)? == Outcome::Solved {
            solver.forget();
            turned.push(true);
            assume_rest(remainder, turned);
            return Ok(true);
        }
        solver.retract();
    }
    Ok(false)
}

fn assume_rest(remainder: &mut Remainder, turned: &mut Vec<bool>) {
    for var in turned.len()..remainder.vars() {
        remainder.solver.assume(Lit::new(var, remainder.solver.draft()[var]));
    }
    turned.resize(remainder.vars(), false);
}
