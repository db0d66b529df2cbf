//! What deduction leaves of a puzzle, as a system of counts with one solution in hand.

use std::ops::RangeInclusive;

use super::packing::Packing;
use super::sat::{Count, Lit, Outcome, Solver, System};
use crate::logic::{Deduction, Logic, Site, Source};
use crate::{Budget, Error, Grid, Layout, Level, Marks, Pos, Puzzle, Result};

/// A proof that there is no solution ended here, or at the total.
pub(super) struct Refutation {
    pub(super) near: Option<Pos>,
}

/// The undecided cells are of two kinds: variables, which some clue counts, and free cells, which
/// only the total can. The solver's draft meets every clue, but need not meet the total.
pub(super) struct Remainder {
    known: Marks,
    /// The cell of each variable and each free cell, as an index into the layout.
    cells: Vec<u32>,
    pub(super) free: Vec<u32>,
    /// How many of all these the total wants filled.
    need: Option<usize>,
    pub(super) solver: Solver,
    /// The variables that have had both values in the draft.
    varied: Vec<bool>,
}

impl Remainder {
    /// The search starts from `hint`, so a layout that is nearly a solution makes it short.
    pub(super) fn new(
        puzzle: &Puzzle,
        hint: Option<&Layout>,
        budget: &Budget,
    ) -> Result<Result<Self, Refutation>> {
        let logic_bytes = (puzzle.rows() + 7).saturating_mul(puzzle.cols() + 4).saturating_mul(24);
        budget.allow(logic_bytes)?;
        let mut logic = match Logic::new(puzzle) {
            Ok(logic) => logic,
            Err(cell) => return Ok(Err(Refutation { near: Some(cell) })),
        };
        if let Err(Deduction { more, fewer }) = deduce(&mut logic, budget)? {
            let near = [more, fewer].into_iter().find_map(|source| match source {
                Source::Clue(site) => Some(logic.clue_pos(site)),
                _ => None,
            });
            return Ok(Err(Refutation { near }));
        }
        let mut remainder = Self::of(&logic, puzzle, hint, logic_bytes, budget)?;
        drop(logic);
        if remainder.solver.repair(u64::MAX, budget)? == Outcome::Refuted {
            return Ok(Err(Refutation { near: Some(remainder.pos(remainder.solver.focus())) }));
        }
        // Where little is left, the diagram is as quick.
        if remainder.total_binds() && remainder.vars() > 256 {
            if Packing::implied_total(puzzle) == puzzle.total() {
                remainder.need = None;
            } else if Packing::against_total(puzzle, budget)?.is_some() {
                return Ok(Err(Refutation { near: None }));
            }
        }
        Ok(Ok(remainder))
    }

    fn of(
        logic: &Logic,
        puzzle: &Puzzle,
        hint: Option<&Layout>,
        held: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let known = logic.marks();
        let (mut cells, mut free, mut counts, mut given) = (Vec::new(), Vec::new(), Vec::new(), 0);
        if logic.open_count(Source::Total) > 0 {
            let mut vars = vec![0u32; logic.sites()];
            let clues: Vec<Site> = logic.open_clues().collect();
            clues.iter().flat_map(|&clue| logic.open_cells(clue)).for_each(|site| vars[site] = 1);
            for (row, marks) in known.iter_rows().enumerate() {
                let first = logic.cell_site(Pos::new(row, 0));
                for col in (0..marks.len()).filter(|&col| marks[col].is_none()) {
                    let counted = std::mem::replace(&mut vars[first + col], cells.len() as u32) == 1;
                    if counted { &mut cells } else { &mut free }.push((row * marks.len() + col) as u32);
                }
            }
            budget.allow(held.saturating_add(Solver::bytes(cells.len(), clues.len())))?;
            let lit = |site: Site, value| Lit::new(vars[site] as usize, value);
            let need = |clue| logic.need(Source::Clue(clue)) as i8;
            counts.extend(
                clues
                    .iter()
                    .map(|&clue| Count::new(need(clue), logic.open_cells(clue).map(|site| lit(site, true)))),
            );
            given = counts.len();
            let stride = logic.stride();
            for &clue in &clues {
                for other in [
                    1,
                    stride,
                    stride - 1,
                    stride + 1,
                    2,
                    2 * stride,
                    2 * stride - 1,
                    2 * stride + 1,
                    stride - 2,
                    stride + 2,
                ]
                .map(|step| clue + step)
                .into_iter()
                .take(2)
                {
                    if logic.clue(other).is_none() {
                        continue;
                    }
                    let only = |a: Site, b: Site| {
                        logic.open_cells(a).filter(move |site| !logic.around(b).contains(site))
                    };
                    let (ours, theirs) = (only(clue, other).count(), only(other, clue).count());
                    let shared = logic.open_count(Source::Clue(clue)) - ours;
                    if shared >= 2 && (1..=9).contains(&(ours + theirs)) {
                        let lits = only(clue, other)
                            .map(|site| lit(site, true))
                            .chain(only(other, clue).map(|site| lit(site, false)));
                        counts.push(Count::new(need(clue) - need(other) + theirs as i8, lits));
                    }
                }
            }
        }
        let draft = cells.iter().map(|&cell| hint.is_some_and(|hint| hint.cells()[cell as usize])).collect();
        let solver = Solver::new(System::new(cells.len(), counts, given), draft);
        let need = puzzle.total().map(|_| logic.need(Source::Total) as usize);
        Ok(Self { known, cells, free, need, solver, varied: Vec::new() })
    }

    pub(super) fn vars(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn pos(&self, var: usize) -> Pos {
        let cell = self.cells[var] as usize;
        Pos::new(cell / self.known.cols(), cell % self.known.cols())
    }

    /// How many variables may be true, for the free cells to make up the total.
    pub(super) fn weights(&self) -> RangeInclusive<usize> {
        self.need.map_or(0..=self.vars(), |need| need.saturating_sub(self.free.len())..=need)
    }

    /// Whether the total may rule out a value of some cell that the clues allow.
    pub(super) fn total_binds(&self) -> bool {
        self.need.is_some_and(|need| need <= self.vars() || need >= self.free.len())
            && self.vars() + self.free.len() > 0
    }

    /// How many free cells may be filled when the variables have this weight.
    pub(super) fn free_fills(&self, weight: usize) -> RangeInclusive<usize> {
        self.need.map_or(0..=self.free.len(), |need| need - weight..=need - weight)
    }

    /// Fixes every variable that the clues force, and tells whether any is left. With `stop_early` it
    /// ends at the first that is not forced, with the draft changed there.
    pub(super) fn fix_forced(&mut self, stop_early: bool, budget: &Budget) -> Result<bool> {
        self.varied.resize(self.vars(), false);
        for var in 0..self.vars() {
            if !self.varied[var] && !self.solver.is_fixed(var) {
                self.solver.forget();
                let varies = self.solver.flip(var, u64::MAX, budget)? == Outcome::Solved;
                self.solver.history().iter().for_each(|old| self.varied[old.var()] = true);
                if varies && stop_early {
                    break;
                }
            }
        }
        Ok(self.varied.contains(&true))
    }

    /// The layout with these values of the variables, and these of the free cells filled.
    pub(super) fn layout(&self, values: &[bool], chosen: &[usize]) -> Result<Layout> {
        let mut cells: Vec<bool> = self.known.cells().iter().map(|&cell| cell == Some(true)).collect();
        self.cells.iter().zip(values).for_each(|(&cell, &value)| cells[cell as usize] = value);
        chosen.iter().for_each(|&index| cells[self.free[index] as usize] = true);
        Grid::from_cells(self.known.rows(), self.known.cols(), cells)
    }

    /// What is known, with this of the variables and this of every free cell.
    pub(super) fn marks(&self, values: &[Option<bool>], free: Option<bool>) -> Result<Marks> {
        let mut cells = self.known.cells().to_vec();
        self.cells.iter().zip(values).for_each(|(&cell, &value)| cells[cell as usize] = value);
        self.free.iter().for_each(|&cell| cells[cell as usize] = free);
        Grid::from_cells(self.known.rows(), self.known.cols(), cells)
    }
}

/// [`Logic::propagate`] within a budget.
fn deduce(logic: &mut Logic, budget: &Budget) -> Result<Result<(), Deduction>, Error> {
    loop {
        for _ in 0..4096 {
            match logic.find(Level::Advanced) {
                Ok(Some(deduction)) => logic.apply(deduction, |_, _| {}),
                ended => return Ok(ended.map(|_| ())),
            }
        }
        budget.check()?;
    }
}
