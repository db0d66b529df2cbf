//! Finds the few clues that decide a cell where one or two cannot.

mod agenda;
mod long;
mod prover;

pub(super) use long::LongCases;

use self::agenda::Agenda;
use self::prover::{Outcome, Prover};
use crate::logic::{Logic, Site};
use crate::{Budget, Layout, Result};

/// Every argument from up to this many clues is found. So whether such arguments finish a puzzle is a
/// fact about the puzzle, and not about the order of a search.
pub(crate) const SHORT_CASE: usize = 5;

/// One-clue and two-clue logic comes first, so no case argument is smaller.
const SMALLEST_CASE: usize = 3;

/// Clues that, with the cells already known, decide a cell.
pub(crate) struct Case {
    pub(crate) cell: Site,
    pub(crate) clues: Vec<Site>,
    pub(crate) total: bool,
}

/// The complete search for arguments of up to [`SHORT_CASE`] clues, without the total.
pub(crate) struct ShortCases {
    agenda: Agenda,
    prover: Prover,
}

impl ShortCases {
    /// A search among `cells`. Any solution will do: it guides the search and proves nothing.
    pub(crate) fn new(
        logic: &Logic,
        solution: &Layout,
        cells: impl IntoIterator<Item = Site>,
        budget: &Budget,
    ) -> Result<Self> {
        budget.allow(logic.sites().saturating_mul(2 * agenda::SITE_BYTES))?;
        let agenda = Agenda::new(logic.sites(), SHORT_CASE + 1 - SMALLEST_CASE, cells);
        Ok(Self { agenda, prover: Prover::new(logic, solution) })
    }

    /// Call for each cell that is undecided again.
    pub(crate) fn reopened(&mut self, cell: Site) {
        self.agenda.wake(cell);
    }

    /// Call for each cell that is decided, or that a new clue counts.
    pub(crate) fn settled(&mut self, cell: Site) {
        self.agenda.settled(cell);
    }

    /// An argument from the fewest clues possible, if there is one from at most `most`.
    pub(crate) fn find(&mut self, logic: &Logic, most: usize, budget: &Budget) -> Result<Option<Case>> {
        while let Some((cell, stage)) = self.agenda.pop(most + 1 - SMALLEST_CASE) {
            if logic.cell(cell).is_some() {
                continue;
            }
            match self.prover.prove(logic, cell, SMALLEST_CASE + stage, usize::MAX, budget)? {
                Outcome::Proved(clues) => {
                    // The caller may decide other cells by these clues, or none.
                    self.agenda.wake(cell);
                    return Ok(Some(Case { cell, clues, total: false }));
                }
                Outcome::NeedsMore => self.agenda.queue(cell, stage + 1),
                Outcome::Free => {}
            }
            self.agenda.watch(cell, self.prover.flipped());
        }
        Ok(None)
    }

    pub(super) fn prover(&mut self) -> &mut Prover {
        &mut self.prover
    }
}
