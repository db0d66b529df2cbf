//! Finds the few clues that decide a cell where one or two cannot.

mod agenda;
mod hitting;
mod long;
mod prover;

pub(super) use long::{LongCases, Oracle};

use std::collections::BTreeMap;

use self::agenda::Agenda;
use self::prover::Outcome;
pub(super) use self::prover::Prover;
use crate::base::{Budget, Layout, Result};
use crate::engine::logic::{Logic, Site};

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
    pub(super) prover: Prover,
    /// The clues that last decided each cell. If it is reopened, stage 0 tries them before any search.
    remembered: BTreeMap<Site, Vec<Site>>,
}

impl ShortCases {
    /// A search among `cells`, for arguments of at most `size` clues. Each clue more takes several times as long.
    /// Any solution will do: it guides the search and proves nothing.
    pub(crate) fn new(
        size: usize,
        logic: &Logic,
        solution: &Layout,
        cells: impl IntoIterator<Item = Site>,
        budget: &Budget,
    ) -> Result<Self> {
        budget.allow(logic.sites().saturating_mul(2 * agenda::SITE_BYTES))?;
        let agenda = Agenda::new(logic.sites(), size + 2 - SMALLEST_CASE, cells);
        Ok(Self { agenda, prover: Prover::new(logic, solution), remembered: BTreeMap::new() })
    }

    /// Call for each cell that is undecided again.
    pub(crate) fn reopened(&mut self, cell: Site) {
        self.agenda.wake(cell);
    }

    /// Call for each cell that is decided, or that a new clue counts.
    pub(crate) fn settled(&mut self, cell: Site) {
        self.agenda.settled(cell);
    }

    /// An argument from the fewest clues possible. The search ends early if it meets a second solution of
    /// the clues for which `enough` holds, given how many more cells that one fills.
    pub(crate) fn find(
        &mut self,
        logic: &Logic,
        enough: &dyn Fn(i32) -> bool,
        budget: &Budget,
    ) -> Result<Option<Case>> {
        while let Some((cell, stage)) = self.agenda.pop(usize::MAX) {
            if logic.cell(cell).is_some() {
                continue;
            }
            let outcome = match self.remembered.get(&cell).filter(|_| stage == 0) {
                Some(clues) if clues.iter().all(|&clue| logic.clue(clue).is_some()) => {
                    let decided = self.prover.confirm(logic, cell, clues);
                    if decided { Outcome::Proved(clues.clone()) } else { Outcome::NeedsMore }
                }
                _ if stage == 0 => {
                    self.agenda.queue(cell, 1);
                    continue;
                }
                _ => hitting::prove(&mut self.prover, logic, cell, SMALLEST_CASE + stage - 1, budget)?,
            };
            match outcome {
                Outcome::Proved(clues) => {
                    self.remembered.insert(cell, clues.clone());
                    // The caller may decide other cells by these clues, or none.
                    self.agenda.wake(cell);
                    return Ok(Some(Case { cell, clues, total: false }));
                }
                Outcome::Free { gain } if enough(gain) => {
                    self.agenda.wake(cell);
                    break;
                }
                Outcome::Free { .. } => {}
                Outcome::NeedsMore => self.agenda.queue(cell, stage + 1),
            }
            self.agenda.watch(cell, self.prover.flipped());
        }
        Ok(None)
    }

    /// Every cell that the fewest clues possible decide, and how many clues that is. The caller must decide them.
    pub(super) fn find_all(&mut self, logic: &Logic, budget: &Budget) -> Result<(usize, Vec<Site>)> {
        let (mut size, mut cells) = (SHORT_CASE, Vec::new());
        while let Some((cell, stage)) = self.agenda.pop(size + 2 - SMALLEST_CASE) {
            if logic.cell(cell).is_some() {
                continue;
            }
            // Nothing is remembered, so stage 0 does the work of the next.
            let stage = stage.max(1);
            match hitting::prove(&mut self.prover, logic, cell, SMALLEST_CASE + stage - 1, budget)? {
                Outcome::Proved(_) => {
                    size = SMALLEST_CASE + stage - 1;
                    cells.push(cell);
                }
                Outcome::Free { .. } => {}
                Outcome::NeedsMore => self.agenda.queue(cell, stage + 1),
            }
            self.agenda.watch(cell, self.prover.flipped());
        }
        Ok((size, cells))
    }
}
