//! The undecided cells as the solver's variables, and what the clues say of them as its counts.

use super::check_seldom;
use super::linear::Linear;
use super::sat::{Count, Lit, Solver, System};
use crate::logic::{Logic, Site, Source};
use crate::{Budget, Pos, Puzzle, Result};

/// Variables are the undecided cells that some clue counts. Only the total can count a free cell.
pub(super) struct Variables {
    /// The cell of each variable and each free cell, as an index into the layout.
    pub(super) cells: Vec<u32>,
    pub(super) free: Vec<u32>,
    by_site: Vec<u32>,
    clues: Vec<Site>,
}

impl Variables {
    /// Numbers them row by row.
    pub(super) fn new(logic: &Logic, puzzle: &Puzzle) -> Self {
        let (mut cells, mut free, mut by_site, mut clues) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        if logic.open_count(Source::Total) > 0 {
            by_site = vec![0; logic.sites()];
            clues.extend(logic.open_clues());
            clues.iter().flat_map(|&clue| logic.open_cells(clue)).for_each(|site| by_site[site] = 1);
            for row in 0..puzzle.rows() {
                let first = logic.cell_site(Pos::new(row, 0));
                for col in (0..puzzle.cols()).filter(|&col| logic.cell(first + col).is_none()) {
                    let counted = std::mem::replace(&mut by_site[first + col], cells.len() as u32) == 1;
                    if counted { &mut cells } else { &mut free }.push((row * puzzle.cols() + col) as u32);
                }
            }
        }
        Self { cells, free, by_site, clues }
    }

    fn lit(&self, site: Site, value: bool) -> Lit {
        Lit::new(self.by_site[site] as usize, value)
    }

    /// A count for each clue, and one for the difference of each two that stand side by side, in which
    /// the six shared cells cancel. Learning would need many clauses to say the same, and with the
    /// differences the hardest grids take a tenth of the time. `held` bytes are in use already.
    pub(super) fn system(&self, logic: &Logic, held: usize, budget: &Budget) -> Result<System> {
        budget.allow(held.saturating_add(Solver::bytes(self.cells.len(), 3 * self.clues.len())))?;
        let need = |clue| logic.need(Source::Clue(clue)) as i8;
        let mut counts = Vec::with_capacity(2 * self.clues.len());
        for clues in self.clues.chunks(1 << 14) {
            budget.check()?;
            let lits = |clue| logic.open_cells(clue).map(|site| self.lit(site, true));
            counts.extend(clues.iter().map(|&clue| Count::new(need(clue), lits(clue))));
        }
        for (done, &clue) in self.clues.iter().enumerate() {
            check_seldom(budget, done)?;
            for (along, across) in [(1, logic.stride()), (logic.stride(), 1)] {
                if logic.clue(clue + along).is_none() {
                    continue;
                }
                let side = |middle: Site| {
                    [middle - across, middle, middle + across]
                        .into_iter()
                        .filter(|&site| logic.cell(site).is_none())
                };
                let (ours, theirs) = (side(clue - along), side(clue + 2 * along));
                let (only_ours, only_theirs) = (ours.clone().count(), theirs.clone().count());
                if logic.open_count(Source::Clue(clue)) >= only_ours + 2 && only_ours + only_theirs > 0 {
                    let lits =
                        ours.map(|site| self.lit(site, true)).chain(theirs.map(|site| self.lit(site, false)));
                    counts.push(Count::new(need(clue) - need(clue + along) + only_theirs as i8, lits));
                }
            }
        }
        System::new(self.cells.len(), counts, self.clues.len(), budget)
    }

    /// The equations of a fully clued grid, which say the same as its clues.
    pub(super) fn linear_system(
        &self,
        logic: &Logic,
        linear: &Linear,
        held: usize,
        budget: &Budget,
    ) -> Result<System> {
        budget.allow(held.saturating_add(Solver::bytes(self.cells.len(), self.cells.len())))?;
        let mut counts = Vec::new();
        for (done, (terms, value)) in linear.equations(logic).enumerate() {
            check_seldom(budget, done)?;
            let count = Count::new(value as i8, terms.map(|(site, positive)| self.lit(site, positive)));
            counts.extend((!count.lits().is_empty()).then_some(count));
        }
        let given = counts.len();
        System::new(self.cells.len(), counts, given, budget)
    }
}
