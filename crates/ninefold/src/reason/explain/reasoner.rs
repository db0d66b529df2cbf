//! Takes the simplest step on offer, again and again.

use std::cell::Cell;

use super::cases::{Case, LongCases, Oracle, SHORT_CASE, ShortCases};
use super::evidence::Naming;
use super::subpuzzle::Subpuzzle;
use super::{Step, chain};
use crate::base::{Budget, Conflict, Error, Layout, Level, Marks, Pos, Puzzle, Result};
use crate::engine::logic::{Logic, Site, Source};

/// What a step holds, with its lists.
const STEP_BYTES: usize = size_of::<Step>() + 192;
/// For the propagator with its queues, and a copy of the marks.
const BYTES_PER_SITE: usize = 16;
/// The work allowed for all case arguments from the first on that five clues do not give: under a second's worth, or
/// on a large grid so much for each cell.
const LONG_TICKS: u64 = 80_000_000;
const LONG_TICKS_PER_CELL: u64 = 50_000;

/// All the steps of the fewest clues that were on offer at once.
pub(super) struct Round {
    pub(super) premises: usize,
    pub(super) cells: usize,
}

pub(super) struct Reasoner {
    logic: Logic,
    /// The searches for case arguments, set up when first needed.
    short: Option<ShortCases>,
    long: Option<LongCases>,
    /// What is left of that work, once it has begun.
    ticks: Option<Cell<u64>>,
    /// The cells that the latest step or round decided.
    decided: Vec<Site>,
}

impl Reasoner {
    /// `None` if a flag stands on a Minesweeper clue.
    pub(super) fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Self>> {
        budget.allow(Logic::bytes(puzzle.rows(), puzzle.cols(), BYTES_PER_SITE))?;
        Ok(Logic::new(puzzle).ok().map(Self::on))
    }

    /// A game of Minesweeper before its first click.
    pub(super) fn covered(layout: &Layout, budget: &Budget) -> Result<Self> {
        budget.allow(Logic::bytes(layout.rows(), layout.cols(), BYTES_PER_SITE))?;
        Ok(Self::on(Logic::covered(layout)))
    }

    fn on(logic: Logic) -> Self {
        Self { logic, short: None, long: None, ticks: None, decided: Vec::new() }
    }

    pub(super) fn known(&self) -> Marks {
        self.logic.marks()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.logic.is_decided()
    }

    /// Opens a safe Minesweeper cell, which shows its clue.
    pub(super) fn reveal(&mut self, cell: Pos, clue: u8) {
        self.logic.reveal(cell, clue);
        if let Some(short) = &mut self.short {
            self.logic.around(self.logic.cell_site(cell)).into_iter().for_each(|near| short.settled(near));
        }
        // A new clue changes which cells are forced.
        self.long = None;
    }

    /// Every step that needs no case argument. [`Error::Impossible`] names no conflict.
    pub(super) fn plain_steps(&mut self, steps: &mut Vec<Step>, budget: &Budget) -> Result<()> {
        while let Some(step) = self.plain_step()? {
            self.keep(step, steps, budget)?;
        }
        Ok(())
    }

    /// Every step that is left, given one solution and whether it is the only one.
    pub(super) fn remaining_steps(
        &mut self,
        solution: &Layout,
        unique: bool,
        steps: &mut Vec<Step>,
        budget: &Budget,
    ) -> Result<()> {
        if self.is_finished() {
            return Ok(());
        }
        // The end needs the forced cells anyway, and knowing them spares the search for all the others.
        let targets =
            if unique { self.logic.undecided_cells().collect() } else { forced(&self.logic, budget)? };
        self.short =
            Some(ShortCases::new(SHORT_CASE, &self.logic, solution, targets.iter().copied(), budget)?);
        self.long = Some(LongCases::new(&self.logic, targets));
        while let Some(step) = self.step(solution, budget)? {
            self.keep(step, steps, budget)?;
        }
        Ok(())
    }

    /// Adds a step to the list, within the budget.
    pub(super) fn keep(&self, step: Step, steps: &mut Vec<Step>, budget: &Budget) -> Result<()> {
        steps.push(step);
        if steps.len() % 1024 == 1 {
            budget.check()?;
            budget.allow(steps.len().saturating_mul(STEP_BYTES))?;
            let cells = self.logic.area();
            budget.report(cells - self.logic.open_count(Source::Total), cells);
        }
        Ok(())
    }

    /// Takes the simplest step. `None` proves that no undecided cell is forced.
    pub(super) fn step(&mut self, solution: &Layout, budget: &Budget) -> Result<Option<Step>> {
        if let Some(step) = self.plain_step()? {
            return Ok(Some(step));
        }
        let step = match self.find_case(solution, budget) {
            Ok(Some(case)) => Some(chain::spell_out(
                Oracle { logic: &self.logic, solution, budget },
                &case,
                chain::Aim::Progress,
            )?),
            Err(Error::Stopped) if self.ticks.as_ref().is_some_and(|left| left.get() == 0) => {
                self.all_that_is_forced(solution, budget)?
            }
            other => other.map(|_| None)?,
        };
        let Some(step) = step else { return Ok(None) };
        self.decided.clear();
        for (cells, filled) in [(&step.filled, true), (&step.empty, false)] {
            for &cell in cells {
                let site = self.logic.cell_site(cell);
                self.logic.set_cell(site, Some(filled));
                self.decided.push(site);
            }
        }
        self.tell_searches();
        Ok(Some(step))
    }

    /// Takes at once every step of the fewest clues on offer. Where five decide nothing, it takes the first of
    /// `told`, the steps of an explanation, that decides a new cell. `None` if there is no such step either.
    pub(super) fn round(
        &mut self,
        solution: &Layout,
        told: &mut std::slice::Iter<Step>,
        budget: &Budget,
    ) -> Result<Option<Round>> {
        let (mut premises, plain) =
            self.logic.find_all().map_err(|_| Error::Impossible(Conflict::default()))?;
        self.decided.clear();
        plain.into_iter().for_each(|found| self.logic.apply(found, |cell, _| self.decided.push(cell)));
        if self.decided.is_empty() && !self.is_finished() {
            let mut short = self.take_short(solution, budget)?;
            (premises, self.decided) = short.find_all(&self.logic, budget)?;
            self.short = Some(short);
            while self.decided.is_empty()
                && let Some(step) = told.next()
            {
                let cells = step.filled.iter().chain(&step.empty).map(|&cell| self.logic.cell_site(cell));
                self.decided.extend(cells.filter(|&cell| self.logic.cell(cell).is_none()));
                premises = step.premises();
            }
            for &cell in &self.decided {
                self.logic.set_cell(cell, Some(solution[self.logic.cell_pos(cell)]));
            }
        }
        self.tell_searches();
        Ok((!self.decided.is_empty()).then_some(Round { premises, cells: self.decided.len() }))
    }

    /// The cells that the latest round showed to be empty.
    pub(super) fn latest_empty(&self) -> Vec<Pos> {
        let empty = self.decided.iter().filter(|&&cell| self.logic.cell(cell) == Some(false));
        empty.map(|&cell| self.logic.cell_pos(cell)).collect()
    }

    fn plain_step(&mut self) -> Result<Option<Step>> {
        let found = self.logic.find(Level::Advanced).map_err(|_| Error::Impossible(Conflict::default()))?;
        Ok(found.map(|deduction| {
            self.decided.clear();
            let inference = Naming::default().infer(&mut self.logic, deduction, &mut self.decided);
            self.tell_searches();
            Step::counted(self.logic.rules(), inference)
        }))
    }

    fn tell_searches(&mut self) {
        if let Some(short) = &mut self.short {
            self.decided.iter().for_each(|&cell| short.settled(cell));
        }
        if let Some(long) = &mut self.long {
            self.decided.iter().for_each(|&cell| long.settled(cell));
        }
    }

    fn find_case(&mut self, solution: &Layout, budget: &Budget) -> Result<Option<Case>> {
        if self.is_finished() {
            return Ok(None);
        }
        let mut short = self.take_short(solution, budget)?;
        let mut find = |budget: &Budget| short.find(&self.logic, &|_| false, budget);
        let mut case = match &self.ticks {
            Some(ticks) => budget.rationed(ticks, find)?,
            None => find(budget)?,
        };
        if case.is_none() {
            let long = match &mut self.long {
                Some(long) => long,
                None => self.long.insert(LongCases::new(&self.logic, forced(&self.logic, budget)?)),
            };
            let allowed = LONG_TICKS.max(LONG_TICKS_PER_CELL * self.logic.area() as u64);
            case = budget.rationed(self.ticks.get_or_insert(allowed.into()), |budget| {
                long.find(Oracle { logic: &self.logic, solution, budget }, &mut short.prover)
            })?;
        }
        self.short = Some(short);
        Ok(case)
    }

    /// The step that is left when the work for case arguments has run out.
    fn all_that_is_forced(&self, solution: &Layout, budget: &Budget) -> Result<Option<Step>> {
        let cells = match &self.long {
            Some(long) => long.targets.clone(),
            None => forced(&self.logic, budget)?,
        };
        let cells = cells
            .into_iter()
            .filter(|&cell| self.logic.cell(cell).is_none())
            .map(|cell| self.logic.cell_pos(cell));
        let (filled, empty): (Vec<Pos>, Vec<Pos>) = cells.partition(|&cell| solution[cell]);
        let terms = Naming::default().terms(&self.logic, &self.logic.open_sources());
        Ok((filled.len() + empty.len() > 0).then(|| Step::searched(self.logic.rules(), terms, filled, empty)))
    }

    fn take_short(&mut self, solution: &Layout, budget: &Budget) -> Result<ShortCases> {
        let fresh =
            || ShortCases::new(SHORT_CASE, &self.logic, solution, self.logic.undecided_cells(), budget);
        self.short.take().map_or_else(fresh, Ok)
    }
}

/// The undecided cells on which all solutions agree.
fn forced(logic: &Logic, budget: &Budget) -> Result<Vec<Site>> {
    let clues: Vec<Site> = logic.open_clues().collect();
    let subpuzzle = Subpuzzle::new(logic, &clues, true)?;
    let forced = crate::engine::forced(&subpuzzle.puzzle, budget)?;
    Ok(logic.undecided_cells().filter(|&cell| forced[subpuzzle.place(cell)].is_some()).collect())
}
