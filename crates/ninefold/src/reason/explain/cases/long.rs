//! Arguments for the forced cells that no short one reaches.
//!
//! The solver is asked whether the clues nearest to a cell decide it. If a few dozen do, the search for the
//! fewest clues goes on for two more sizes, with limited effort. After that ever more of the nearest are tried,
//! and the first set that decides a cell is minimised until no clue can be left out. The last set holds every
//! clue linked to the cell, so what is still undecided then needs the total.

use super::agenda::Agenda;
use super::prover::{MOST_CHOSEN, Outcome, Prover};
use super::{Case, SHORT_CASE, ShortCases, hitting};
use crate::base::sort::Sort;
use crate::base::{Budget, Grid, Layout, Puzzle, Result};
use crate::engine::logic::{Logic, Site, Source};
use crate::engine::search::{find_solution_near, needed_clues, needed_with_total};
use crate::reason::explain::subpuzzle::Subpuzzle;

#[derive(Clone, Copy)]
enum Stage {
    /// Whether the [`NEAR`] clues decide the cell. If not, it goes straight to [`FIRST_FAR_STAGE`].
    Filter,
    /// Sets of this many clues.
    Sets(usize),
    /// This many of the nearest clues.
    Nearest(usize),
}

const STAGES: [Stage; 10] = [
    Stage::Filter,
    Stage::Sets(SHORT_CASE + 1),
    Stage::Sets(MOST_CHOSEN),
    Stage::Nearest(16),
    Stage::Nearest(24),
    Stage::Nearest(NEAR),
    Stage::Nearest(96),
    Stage::Nearest(256),
    Stage::Nearest(1024),
    Stage::Nearest(usize::MAX),
];

const NEAR: usize = 48;
const FIRST_FAR_STAGE: usize = 6;
/// An argument out of more clues than this is too long to read, so the first is as good as any.
const MOST_COMPARED: usize = 96;
/// How many minimised sets are compared before the smallest is taken.
const CONTENDERS: usize = 4;
/// With no more cells than this left to fill, or to leave empty, the total may well make a shorter argument.
const ENDGAME: i64 = 20;
/// The work of setting up a question for the solver.
const TICKS_PER_CLUE: u64 = 128;

pub(crate) struct LongCases {
    agenda: Agenda,
    /// The cells that were forced and undecided at the start.
    pub(crate) targets: Vec<Site>,
}

impl LongCases {
    pub(crate) fn new(logic: &Logic, targets: Vec<Site>) -> Self {
        Self { agenda: Agenda::new(logic.sites(), STAGES.len(), targets.iter().copied()), targets }
    }

    pub(crate) fn settled(&mut self, cell: Site) {
        self.agenda.settled(cell);
    }

    /// An argument for one of the targets, unless all are decided.
    pub(crate) fn find(&mut self, oracle: Oracle, prover: &mut Prover) -> Result<Option<Case>> {
        let (logic, mut found) = (oracle.logic, self.without_total(oracle, prover)?);
        let need = logic.need(Source::Total);
        let endgame = need.min(logic.open_count(Source::Total) as i64 - need) <= ENDGAME;
        if logic.total().is_some() && (found.is_empty() || endgame) {
            self.targets.retain(|&cell| logic.cell(cell).is_none());
            // Cells that few clues count are the likeliest to follow from counting alone.
            let mut cells = self.targets.clone();
            cells.order_by_key(|&cell| logic.clues_over(cell).count());
            cells.dedup_by(|a, b| logic.clues_over(*a).eq(logic.clues_over(*b)));
            for cell in cells.into_iter().take(CONTENDERS) {
                let case = Case { cell, clues: logic.open_clues().collect(), total: true };
                found.push(oracle.minimise(case)?);
            }
        }
        found.iter().for_each(|case| self.agenda.wake(case.cell));
        Ok(found.into_iter().min_by_key(|case| case.clues.len() + usize::from(case.total)))
    }

    /// The arguments that the lowest stage with any gives.
    fn without_total(&mut self, oracle: Oracle, prover: &mut Prover) -> Result<Vec<Case>> {
        let Oracle { logic, budget, .. } = oracle;
        let (mut found, mut stages) = (Vec::new(), STAGES.len());
        while found.len() < CONTENDERS
            && let Some((cell, stage)) = self.agenda.pop(stages)
        {
            if logic.cell(cell).is_some() {
                continue;
            }
            match STAGES[stage] {
                Stage::Filter => {
                    let case = Case { cell, clues: nearest(logic, cell, NEAR), total: false };
                    let flipped = oracle.counterexample(&case)?;
                    if flipped.is_none() {
                        self.agenda.queue(cell, stage + 1);
                    } else if case.clues.len() == NEAR {
                        self.agenda.queue(cell, FIRST_FAR_STAGE);
                    }
                    self.agenda.watch(cell, flipped.unwrap_or_default());
                }
                Stage::Sets(size) => {
                    match hitting::prove(prover, logic, cell, size, budget)? {
                        Outcome::Proved(clues) => return Ok(vec![Case { cell, clues, total: false }]),
                        Outcome::NeedsMore => self.agenda.queue(cell, stage + 1),
                        Outcome::Free { .. } => {}
                    }
                    self.agenda.watch(cell, prover.flipped());
                }
                Stage::Nearest(count) => {
                    let case = Case { cell, clues: nearest(logic, cell, count), total: false };
                    if oracle.counterexample(&case)?.is_none() {
                        found.push(oracle.minimise(case)?);
                        stages = if count > MOST_COMPARED { 0 } else { stage + 1 };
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
    let mut seen = vec![0u64; logic.sites().div_ceil(64)];
    let mut is_new = |&clue: &Site| {
        let (word, bit) = (&mut seen[clue / 64], 1 << (clue % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    };
    clues.retain(&mut is_new);
    let mut next = 0;
    while next < clues.len() && clues.len() < count {
        let linked = logic.open_cells(clues[next]).flat_map(|cell| logic.clues_over(cell));
        clues.extend(linked.filter(&mut is_new));
        next += 1;
    }
    clues.truncate(count);
    clues
}

/// A position and any one of its solutions, about which questions are put to the solver.
#[derive(Clone, Copy)]
pub(crate) struct Oracle<'a> {
    pub(crate) logic: &'a Logic,
    pub(crate) solution: &'a Layout,
    pub(crate) budget: &'a Budget<'a>,
}

impl<'a> Oracle<'a> {
    pub(crate) fn is_filled(self, cell: Site) -> bool {
        self.solution[self.logic.cell_pos(cell)]
    }

    /// The clues of a case, those clues with its cell supposed otherwise, and the solution there.
    fn negated(self, case: &Case) -> Result<(Subpuzzle<'a>, Puzzle, Layout)> {
        self.budget.check()?;
        self.budget.spend(TICKS_PER_CLUE * case.clues.len() as u64)?;
        let subpuzzle = Subpuzzle::new(self.logic, &case.clues, case.total)?;
        let (mut marks, cell) = (subpuzzle.puzzle.marks().clone(), subpuzzle.place(case.cell));
        let is_filled = |place| self.is_filled(subpuzzle.site(place));
        let solution = Grid::from_fn(marks.rows(), marks.cols(), is_filled);
        marks[cell] = Some(!solution[cell]);
        let negated = subpuzzle.puzzle.clone().with_marks(marks)?;
        Ok((subpuzzle, negated, solution))
    }

    /// The cells that a counterexample flips, or `None` if the case holds.
    pub(crate) fn counterexample(self, case: &Case) -> Result<Option<Vec<Site>>> {
        if !case.total && !case.clues.iter().any(|&clue| self.logic.around(clue).contains(&case.cell)) {
            return Ok(Some(Vec::new()));
        }
        let (subpuzzle, negated, solution) = self.negated(case)?;
        Ok(find_solution_near(&negated, Some(&solution), self.budget)?.map(|other| {
            let flipped = other.differences(&solution).into_iter();
            flipped
                .filter(|&place| subpuzzle.puzzle.marks()[place].is_none())
                .map(|place| subpuzzle.site(place))
                .collect()
        }))
    }

    /// The shortest argument that is found for a forced cell.
    pub(crate) fn case_for(self, cell: Site) -> Result<Option<Case>> {
        let mut short = ShortCases::new(SHORT_CASE, self.logic, self.solution, [cell], self.budget)?;
        match short.find(self.logic, &|_| false, self.budget)? {
            None => LongCases::new(self.logic, vec![cell]).find(self, &mut short.prover),
            found => Ok(found),
        }
    }

    /// Three clues or fewer that decide a cell, if any do.
    pub(crate) fn three_clues(self, prover: &mut Prover, cell: Site) -> Result<Option<Vec<Site>>> {
        let outcome = hitting::prove(prover, self.logic, cell, 3, self.budget)?;
        Ok(if let Outcome::Proved(clues) = outcome { Some(clues) } else { None })
    }

    /// Whether the clues decide a cell without the total.
    pub(crate) fn follows_from_clues(self, cell: Site) -> Result<bool> {
        let holds = |count| {
            self.counterexample(&Case { cell, clues: nearest(self.logic, cell, count), total: false })
        };
        Ok(holds(NEAR)?.is_none() || holds(usize::MAX)?.is_none())
    }

    /// Drops clues from a case that holds, the last first, until none can go; and then the total, if it can.
    fn minimise(self, mut case: Case) -> Result<Case> {
        let (subpuzzle, negated, solution) = self.negated(&case)?;
        let places: Vec<_> = case.clues.iter().map(|&clue| subpuzzle.clue_place(clue)).collect();
        if !case.total {
            let needed =
                needed_clues(&subpuzzle.puzzle, &places, subpuzzle.place(case.cell), &solution, self.budget)?;
            return Ok(Case { clues: needed.into_iter().map(|at| case.clues[at]).collect(), ..case });
        }
        // The total is no constraint of the solver's, so each question is a search of its own, on the whole grid.
        let needed = needed_with_total(&negated, &places, solution, self.budget)?;
        (case.clues, case.total) =
            (needed.into_iter().map(|clue| self.logic.clue_site(clue)).collect(), false);
        case.total = self.counterexample(&case)?.is_some();
        Ok(case)
    }
}
