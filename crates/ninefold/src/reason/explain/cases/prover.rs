//! Finds counterexamples to the claim that some clues decide a cell.
//!
//! A counterexample starts from a solution, flips the cell, and flips others until each chosen clue is met again.
//! If there is none, the chosen clues decide the cell. It is built to violate few of the other clues, which keeps
//! the search in `hitting` narrow.

use crate::base::Layout;
use crate::engine::logic::{Logic, Site};

/// The cells of this many clues, with the one to decide, fit the bits of a `u64`.
pub(super) const MOST_CHOSEN: usize = 7;

pub(super) enum Outcome {
    Proved(Vec<Site>),
    /// No set of the size asked decides the cell, or the search gave up.
    NeedsMore,
    /// A counterexample meets every clue, and has `gain` more filled cells than the solution.
    Free {
        gain: i32,
    },
}

#[derive(Clone, Copy, Default)]
struct SiteState {
    /// The cell in the solution.
    filled: bool,
    /// The cell is in `Prover::flipped`.
    noted: bool,
    /// Its place in `Prover::cells`, if it is there.
    bit: u8,
    is_chosen: bool,
    /// How many more filled cells the block has in the counterexample than in the solution.
    excess: i8,
}

struct Chosen {
    site: Site,
    /// Its undecided cells that are empty in the solution, and those that are filled, as bits.
    cells: [u64; 2],
}

pub(crate) struct Prover {
    states: Vec<SiteState>,
    chosen: Vec<Chosen>,
    /// The cell of each bit. The one to decide is first.
    cells: Vec<Site>,
    flips: Vec<Site>,
    flipped: Vec<Site>,
    /// The gain of a counterexample of this search that meets every clue.
    free: Option<i32>,
}

impl Prover {
    pub(crate) fn new(logic: &Logic, solution: &Layout) -> Self {
        let mut states = vec![SiteState::default(); logic.sites()];
        solution.iter().for_each(|(pos, &filled)| states[logic.cell_site(pos)].filled = filled);
        let [cells, flips, flipped] = Default::default();
        Self { states, chosen: Vec::new(), cells, flips, flipped, free: None }
    }

    /// The cells that the counterexamples of the latest search flipped. Its failure stands while they are undecided.
    pub(super) fn flipped(&self) -> impl Iterator<Item = Site> {
        self.flipped.iter().copied()
    }

    /// How the latest search ended, given the clues that it proved enough, if any.
    pub(super) fn outcome(&self, proved: Option<Vec<Site>>) -> Outcome {
        proved
            .map(Outcome::Proved)
            .or(self.free.map(|gain| Outcome::Free { gain }))
            .unwrap_or(Outcome::NeedsMore)
    }

    /// Whether just these clues decide `cell`.
    pub(super) fn confirm(&mut self, logic: &Logic, cell: Site, clues: &[Site]) -> bool {
        self.begin(cell);
        !self.find_counterexample(logic, clues, |_| {})
    }

    /// Whether some counterexample meets `clues`. If so, `broken` is told each clue that it breaks.
    pub(super) fn find_counterexample(
        &mut self,
        logic: &Logic,
        clues: &[Site],
        broken: impl FnMut(Site),
    ) -> bool {
        clues.iter().for_each(|&clue| self.choose(logic, clue));
        let found = self.try_flip(logic, 0, 0);
        if found {
            self.each_broken(logic, broken);
        }
        self.undo_flips(logic);
        self.chosen.drain(..).for_each(|clue| self.states[clue.site].is_chosen = false);
        self.cells.truncate(1);
        found
    }

    /// Starts a search for `cell`.
    pub(super) fn begin(&mut self, cell: Site) {
        self.flipped.drain(..).for_each(|site| self.states[site].noted = false);
        self.cells.clear();
        self.cells.push(cell);
        self.states[cell].bit = 0;
        self.free = None;
    }

    fn choose(&mut self, logic: &Logic, site: Site) {
        let mut clue = Chosen { site, cells: [0; 2] };
        for cell in logic.open_cells(site) {
            let state = &mut self.states[cell];
            if self.cells.get(usize::from(state.bit)) != Some(&cell) {
                state.bit = self.cells.len() as u8;
                self.cells.push(cell);
            }
            clue.cells[usize::from(state.filled)] |= 1 << state.bit;
        }
        self.states[site].is_chosen = true;
        self.chosen.push(clue);
    }

    /// Tells `broken` each clue that the counterexample breaks, perhaps more than once.
    fn each_broken(&mut self, logic: &Logic, mut broken: impl FnMut(Site)) {
        let mut any = false;
        for &cell in &self.flips {
            for site in logic.around(cell) {
                let state = self.states[site];
                if (state.excess != 0) & logic.clue(site).is_some() {
                    any = true;
                    broken(site);
                }
            }
        }
        if !any {
            self.free = Some(self.flips.iter().map(|&cell| i32::from(self.change(cell))).sum());
        }
    }

    fn undo_flips(&mut self, logic: &Logic) {
        while let Some(cell) = self.flips.pop() {
            self.shift(logic, cell, -1);
            if !std::mem::replace(&mut self.states[cell].noted, true) {
                self.flipped.push(cell);
            }
        }
    }

    /// Flips a cell and repairs the chosen clues without touching those `held`, or else flips it back.
    fn try_flip(&mut self, logic: &Logic, bit: u32, held: u64) -> bool {
        let cell = self.cells[bit as usize];
        self.flips.push(cell);
        self.shift(logic, cell, 1);
        let repaired = self.repair(logic, held | 1 << bit);
        if !repaired {
            self.flips.pop();
            self.shift(logic, cell, -1);
        }
        repaired
    }

    /// Repairs the most constrained clue first, by the flip that does least harm.
    fn repair(&mut self, logic: &Logic, mut held: u64) -> bool {
        let (mut spare, mut options) = (i32::MAX, 0);
        for clue in &self.chosen {
            let excess = i32::from(self.states[clue.site].excess);
            if excess != 0 {
                let own = clue.cells[usize::from(excess > 0)] & !held;
                (spare, options) = (spare, options).min((own.count_ones() as i32 - excess.abs(), own));
            }
        }
        if spare == i32::MAX {
            return true;
        }
        for _ in 0..=spare {
            let bits = std::iter::successors(Some(options), |&rest| {
                Some(rest & (rest - 1)).filter(|&rest| rest != 0)
            });
            let harm = |&bit: &u32| if spare == 0 { 0 } else { self.harm(logic, self.cells[bit as usize]) };
            let bit = bits.map(u64::trailing_zeros).min_by_key(harm).unwrap_or(0);
            if self.try_flip(logic, bit, held) {
                return true;
            }
            (held, options) = (held | 1 << bit, options ^ 1 << bit);
        }
        false
    }

    /// How much further from their numbers flipping `cell` takes the clues that matter.
    fn harm(&self, logic: &Logic, cell: Site) -> i32 {
        let (change, mut harm) = (self.change(cell), 0);
        for site in logic.around(cell) {
            let SiteState { is_chosen, excess, .. } = self.states[site];
            let weight = i32::from(logic.clue(site).is_some()) << u8::from(is_chosen);
            harm += if excess * change < 0 { -weight } else { weight };
        }
        harm
    }

    fn change(&self, cell: Site) -> i8 {
        if self.states[cell].filled { -1 } else { 1 }
    }

    /// Makes a flip, or with `direction` -1 takes it back.
    fn shift(&mut self, logic: &Logic, cell: Site, direction: i8) {
        let change = direction * self.change(cell);
        for first in [cell - logic.stride() - 1, cell - 1, cell + logic.stride() - 1] {
            self.states[first..first + 3].iter_mut().for_each(|state| state.excess += change);
        }
    }
}
