//! Arguments for the forced cells that no short one reaches.
//!
//! The search for the fewest clues goes on for a few more sizes, with limited effort. After that the solver
//! is asked whether the clues nearest to a cell decide it, ever more of them, and the first set that does
//! is thinned until no clue can be left out. The last set holds every clue linked to the cell, so what is
//! still undecided then needs the total.

use std::collections::BTreeSet;

use super::agenda::Agenda;
use super::prover::{MOST_CHOSEN, Outcome, Prover};
use super::{Case, SHORT_CASE};
use crate::explain::excerpt::{Excerpt, Whole};
use crate::logic::{Logic, Site, Source};
use crate::search::find_solution;
use crate::{Budget, Result};

#[derive(Clone, Copy)]
enum Stage {
    /// Sets of this many clues.
    Sets(usize),
    /// This many of the nearest clues.
    Nearest(usize),
}

const STAGES: [Stage; 9] = [
    Stage::Sets(SHORT_CASE + 1),
    Stage::Sets(MOST_CHOSEN),
    Stage::Nearest(16),
    Stage::Nearest(24),
    Stage::Nearest(48),
    Stage::Nearest(96),
    Stage::Nearest(256),
    Stage::Nearest(1024),
    Stage::Nearest(usize::MAX),
];

/// The flips that a search for sets may make for one cell.
const FUEL: usize = 20_000;
/// How many thinned sets are compared before the smallest is taken.
const CONTENDERS: usize = 4;
/// With no more cells than this left to fill, or to leave empty, the total may well make a shorter argument.
const ENDGAME: i64 = 20;

pub(in crate::explain) struct LongCases {
    agenda: Agenda,
    /// The cells that were forced and undecided at the start.
    targets: Vec<Site>,
}

impl LongCases {
    pub(in crate::explain) fn new(logic: &Logic, targets: Vec<Site>) -> Self {
        Self { agenda: Agenda::new(logic.sites(), STAGES.len(), targets.iter().copied()), targets }
    }

    pub(in crate::explain) fn settled(&mut self, cell: Site) {
        self.agenda.settled(cell);
    }

    /// An argument for one of the targets, unless all are decided.
    pub(in crate::explain) fn find(
        &mut self,
        logic: &Logic,
        whole: Whole,
        prover: &mut Prover,
        budget: &Budget,
    ) -> Result<Option<Case>> {
        let mut found = self.without_total(logic, whole, prover, budget)?;
        let need = logic.need(Source::Total);
        let endgame = need.min(logic.open_count(Source::Total) as i64 - need) <= ENDGAME;
        if whole.total.is_some() && (found.is_empty() || endgame) {
            self.targets.retain(|&cell| logic.cell(cell).is_none());
            // Cells that few clues count are the likeliest to follow from counting alone.
            let mut cells = self.targets.clone();
            cells.sort_by_key(|&cell| logic.clues_over(cell).count());
            cells.dedup_by(|a, b| logic.clues_over(*a).eq(logic.clues_over(*b)));
            for cell in cells.into_iter().take(CONTENDERS) {
                let case = Case { cell, clues: logic.open_clues().collect(), total: true };
                found.push(Trial { logic, whole, filled: prover.is_filled(cell), budget }.thin(case)?);
            }
        }
        found.iter().for_each(|case| self.agenda.wake(case.cell));
        Ok(found.into_iter().min_by_key(|case| case.clues.len() + usize::from(case.total)))
    }

    /// The arguments that the lowest stage with any gives.
    fn without_total(
        &mut self,
        logic: &Logic,
        whole: Whole,
        prover: &mut Prover,
        budget: &Budget,
    ) -> Result<Vec<Case>> {
        let (mut found, mut stages) = (Vec::new(), STAGES.len());
        while found.len() < CONTENDERS
            && let Some((cell, stage)) = self.agenda.pop(stages)
        {
            if logic.cell(cell).is_some() {
                continue;
            }
            match STAGES[stage] {
                Stage::Sets(size) => {
                    match prover.prove(logic, cell, size, FUEL, budget)? {
                        Outcome::Proved(clues) => return Ok(vec![Case { cell, clues, total: false }]),
                        Outcome::NeedsMore => self.agenda.queue(cell, stage + 1),
                        Outcome::Free { .. } => {}
                    }
                    self.agenda.watch(cell, prover.flipped());
                }
                Stage::Nearest(count) => {
                    let trial = Trial { logic, whole, filled: prover.is_filled(cell), budget };
                    let case = Case { cell, clues: nearest(logic, cell, count), total: false };
                    if trial.holds(&case)? {
                        found.push(trial.thin(case)?);
                        stages = stage + 1;
                    } else if case.clues.len() == count {
                        self.agenda.queue(cell, stage + 1);
                    }
                }
            }
        }
        Ok(found)
    }
}

/// Up to `count` clues linked to `cell` through undecided cells, nearest first.
fn nearest(logic: &Logic, cell: Site, count: usize) -> Vec<Site> {
    let mut clues: Vec<Site> = logic.clues_over(cell).collect();
    let mut seen: BTreeSet<Site> = clues.iter().copied().collect();
    let mut next = 0;
    while next < clues.len() && clues.len() < count {
        let linked = logic.open_cells(clues[next]).flat_map(|cell| logic.clues_over(cell));
        clues.extend(linked.filter(|&clue| seen.insert(clue)));
        next += 1;
    }
    clues.truncate(count);
    clues
}

/// Puts questions about one cell to the solver.
struct Trial<'a> {
    logic: &'a Logic,
    whole: Whole,
    /// The cell in every solution.
    filled: bool,
    budget: &'a Budget<'a>,
}

impl Trial<'_> {
    fn holds(&self, case: &Case) -> Result<bool> {
        self.budget.check()?;
        let counted = case.clues.iter().any(|&clue| self.logic.around(clue).contains(&case.cell));
        if !counted && !case.total {
            return Ok(false);
        }
        let excerpt = Excerpt::new(self.logic, self.whole, &case.clues, case.total)?;
        let mut marks = excerpt.puzzle.marks().clone();
        marks[excerpt.place(case.cell)] = Some(!self.filled);
        Ok(find_solution(&excerpt.puzzle.with_marks(marks)?, self.budget)?.is_none())
    }

    /// Drops clues from an argument that holds, the last first and many at a time, until none can go.
    /// A conflict shrinks alike, but the sizes of the batches here are part of what a seed means.
    fn thin(&self, mut case: Case) -> Result<Case> {
        let (mut untried, mut batch) = (case.clues.len(), case.clues.len() / 4);
        while untried > 0 {
            batch = batch.clamp(1, untried);
            let clues = [&case.clues[..untried - batch], &case.clues[untried..]].concat();
            let thinner = Case { clues, ..case };
            if self.holds(&thinner)? {
                (case, untried, batch) = (thinner, untried - batch, batch + batch / 2 + 1);
            } else {
                untried -= usize::from(batch == 1);
                batch /= 2;
            }
        }
        if case.total {
            let without = Case { clues: case.clues.clone(), total: false, ..case };
            case.total = !self.holds(&without)?;
        }
        Ok(case)
    }
}
