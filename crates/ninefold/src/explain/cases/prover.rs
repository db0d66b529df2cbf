//! Finds a few clues that decide a given cell, or shows that no set so small does.
//!
//! Start from a solution. A *rival* flips the cell, and flips others until each chosen clue is met again.
//! If there is no rival, the chosen clues decide the cell. If there is one, any set that decides the cell
//! must also hold a clue that this rival breaks, so the search tries each of those in turn. A rival is
//! built to break few clues, which keeps the tree narrow, and a clue already tried is barred from the
//! branches that follow, so no set is met twice.

use crate::logic::{Logic, Site};
use crate::{Budget, Layout, Result};

pub(in crate::explain) enum Outcome {
    Proved(Vec<Site>),
    /// No set of the size asked decides the cell, or the fuel ran out.
    NeedsMore,
    /// No set of clues decides it, however large.
    Free,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    #[default]
    Candidate,
    Chosen,
    Barred,
}

#[derive(Clone, Copy, Default)]
struct Spot {
    /// The cell in the solution.
    filled: bool,
    /// The rival has flipped the cell, or has found that flipping it leads nowhere.
    held: bool,
    /// The cell is in `Prover::flipped`.
    noted: bool,
    role: Role,
    /// How many more filled cells the block has in the rival than in the solution.
    excess: i8,
}

pub(in crate::explain) struct Prover {
    spots: Vec<Spot>,
    chosen: Vec<Site>,
    /// The clues to try, for each level of the search in turn.
    branches: Vec<Site>,
    flips: Vec<Site>,
    held: Vec<Site>,
    flipped: Vec<Site>,
    /// Flips that this search may still make, and that all searches have made since the last check.
    fuel: usize,
    unchecked: usize,
    free: bool,
}

impl Prover {
    pub(super) fn new(logic: &Logic, solution: &Layout) -> Self {
        let mut spots = vec![Spot::default(); logic.sites()];
        solution.iter().for_each(|(pos, &filled)| spots[logic.cell_site(pos)].filled = filled);
        let [chosen, branches, flips, held, flipped] = Default::default();
        Self { spots, chosen, branches, flips, held, flipped, fuel: 0, unchecked: 0, free: false }
    }

    pub(super) fn is_filled(&self, cell: Site) -> bool {
        self.spots[cell].filled
    }

    /// The cells that the rivals of the latest search flipped. Its failure stands while they are undecided.
    pub(super) fn flipped(&self) -> impl Iterator<Item = Site> {
        self.flipped.iter().copied()
    }

    /// Looks for at most `size` clues that decide `cell`, giving up after about `fuel` flips.
    pub(super) fn prove(
        &mut self,
        logic: &Logic,
        cell: Site,
        size: usize,
        fuel: usize,
        budget: &Budget,
    ) -> Result<Outcome> {
        if self.unchecked > 10_000 {
            self.unchecked = 0;
            budget.check()?;
        }
        self.flipped.drain(..).for_each(|site| self.spots[site].noted = false);
        (self.fuel, self.free) = (fuel, false);
        let proved = self.extend(logic, cell, size);
        self.unchecked += fuel - self.fuel;
        self.chosen.iter().for_each(|&clue| self.spots[clue].role = Role::Candidate);
        Ok(match (proved, self.free) {
            (true, _) => Outcome::Proved(std::mem::take(&mut self.chosen)),
            (false, true) => Outcome::Free,
            (false, false) => Outcome::NeedsMore,
        })
    }

    /// Whether `room` more clues can be chosen so that there is no rival. If so they stay chosen.
    fn extend(&mut self, logic: &Logic, cell: Site, room: usize) -> bool {
        if !self.find_rival(logic, cell) {
            return true;
        }
        let first = self.branches.len();
        self.list_broken(logic);
        self.drop_rival(logic);
        let (mut next, mut proved) = (first, false);
        while next < self.branches.len() && !proved && !self.free && self.fuel > 0 {
            let clue = self.branches[next];
            next += 1;
            self.spots[clue].role = Role::Chosen;
            self.chosen.push(clue);
            proved =
                if room > 1 { self.extend(logic, cell, room - 1) } else { self.finish(logic, cell, next) };
            if !proved {
                self.chosen.pop();
                self.spots[clue].role = Role::Barred;
            }
        }
        for clue in self.branches.drain(first..) {
            if self.spots[clue].role == Role::Barred {
                self.spots[clue].role = Role::Candidate;
            }
        }
        proved
    }

    /// Whether the last clue left no rival. A last clue must break every rival, so if there is one, the
    /// branches from `untried` on that it does not break are dropped.
    fn finish(&mut self, logic: &Logic, cell: Site, untried: usize) -> bool {
        if !self.find_rival(logic, cell) {
            return true;
        }
        for index in (untried..self.branches.len()).rev() {
            if self.spots[self.branches[index]].excess == 0 {
                self.branches.swap_remove(index);
            }
        }
        self.drop_rival(logic);
        false
    }

    /// Adds the clues that the rival breaks, and that may be chosen, to the branches.
    fn list_broken(&mut self, logic: &Logic) {
        let (first, mut any) = (self.branches.len(), false);
        for site in self.flips.iter().flat_map(|&cell| logic.around(cell)) {
            let spot = self.spots[site];
            if spot.excess != 0 && logic.clue(site).is_some() {
                any = true;
                if spot.role == Role::Candidate && !self.branches[first..].contains(&site) {
                    self.branches.push(site);
                }
            }
        }
        self.free |= !any;
    }

    /// Whether there is a rival. If so its flips stay made.
    fn find_rival(&mut self, logic: &Logic, cell: Site) -> bool {
        let found = self.try_flip(logic, cell);
        self.release(0);
        found
    }

    fn drop_rival(&mut self, logic: &Logic) {
        while let Some(cell) = self.flips.pop() {
            self.shift(logic, cell, -1);
            if !std::mem::replace(&mut self.spots[cell].noted, true) {
                self.flipped.push(cell);
            }
        }
    }

    /// Flips a cell and mends the chosen clues, or else flips it back. Either way it stays held.
    /// Only cells of chosen clues are flipped, which bounds the depth.
    fn try_flip(&mut self, logic: &Logic, cell: Site) -> bool {
        self.fuel = self.fuel.saturating_sub(1);
        self.spots[cell].held = true;
        self.held.push(cell);
        self.flips.push(cell);
        self.shift(logic, cell, 1);
        let mended = self.mend(logic);
        if !mended {
            self.flips.pop();
            self.shift(logic, cell, -1);
        }
        mended
    }

    fn mend(&mut self, logic: &Logic) -> bool {
        let spots = &self.spots[..];
        let cures = |clue: Site| {
            let too_many = spots[clue].excess > 0;
            logic.open_cells(clue).filter(move |&cell| !spots[cell].held && spots[cell].filled == too_many)
        };
        let broken = self.chosen.iter().filter(|&&clue| self.spots[clue].excess != 0);
        let slack = |&clue: &Site| (cures(clue).count() as i8 - self.spots[clue].excess.abs(), clue);
        let Some((slack, clue)) = broken.map(slack).min() else { return true };
        if slack < 0 {
            return false;
        }
        let (mut choices, mut count) = ([(0, 0); 9], 0);
        for cell in cures(clue) {
            choices[count] = (self.harm(logic, cell), cell);
            count += 1;
        }
        choices[..count].sort_unstable();
        let mark = self.held.len();
        // Past `slack` refusals too few cures are left.
        let mended = choices[..=slack as usize].iter().any(|&(_, cell)| self.try_flip(logic, cell));
        if !mended {
            self.release(mark);
        }
        mended
    }

    /// How much further from their numbers flipping `cell` takes the clues that matter.
    fn harm(&self, logic: &Logic, cell: Site) -> i32 {
        let change = if self.spots[cell].filled { -1 } else { 1 };
        let harm_to = |site: Site| {
            let Spot { role, excess, .. } = self.spots[site];
            let weight = match role {
                Role::Candidate => i32::from(logic.clue(site).is_some()),
                Role::Chosen => 2,
                Role::Barred => 0,
            };
            if excess * change < 0 { -weight } else { weight }
        };
        logic.around(cell).into_iter().map(harm_to).sum()
    }

    /// Makes a flip, or with `direction` -1 takes it back.
    fn shift(&mut self, logic: &Logic, cell: Site, direction: i8) {
        let change = if self.spots[cell].filled { -direction } else { direction };
        logic.around(cell).into_iter().for_each(|site| self.spots[site].excess += change);
    }

    fn release(&mut self, keep: usize) {
        self.held.drain(keep..).for_each(|cell| self.spots[cell].held = false);
    }
}
