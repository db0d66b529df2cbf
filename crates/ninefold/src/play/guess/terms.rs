//! What is measured of a click. Its score is its safety plus a weighted sum of these terms.
//!
//! As in a chess program's tapered evaluation, a term has a weight for each phase of the game, and a position blends
//! them. `bench/run fit` writes `weights.rs`, and says what each term is worth.

use std::ops::{Index, IndexMut};

use strum::VariantArray;

use super::view::View;
use super::weights::weights;
use crate::engine::logic::Source;

/// Each is on the scale of a chance: what holds of the position after the click is summed over the numbers that it may
/// show, by their chances.
#[derive(Clone, Copy, strum::IntoStaticStr, VariantArray)]
pub(super) enum Term {
    /// The layouts lost to 50/50s that the cell is in.
    InFiftyFifty,
    /// The layouts lost to 50/50s that would need a mine here.
    WallOfFiftyFifty,
    /// The cell touches no number, so its own combines with none.
    OffFrontier,
    /// Its risk, times the known mines beside it. Layouts with mines in a clump are often lost anyway.
    MineNeighbours,
    /// The change in the summed variance of all cells, which falls by what the number tells.
    Uncertainty,
    /// A safe cell follows.
    Onward,
    /// So few safe cells follow that they may run out.
    FewSafe,
    /// The static [loss](super::prospect::Prospect::loss) after a number that leaves no safe cell.
    StuckLoss,
    /// And after one that leaves some.
    OnwardLoss,
    /// Those two losses as the second pass finds them by search.
    SearchedStuck,
    SearchedOnward,
}

/// A value for each [`Term`].
#[derive(Clone, Copy)]
pub(super) struct Terms(pub(super) [f64; Term::VARIANTS.len()]);

impl Terms {
    pub(super) const ZERO: Self = Self([0.0; _]);

    /// The weights in this position: of a click that was only glanced at, and of one that was searched.
    pub(super) fn weights(view: &View) -> [Self; 2] {
        let phases = phases(view);
        let blend =
            |by_phase: [f64; 3]| by_phase.iter().zip(phases).map(|(weight, share)| weight * share).sum();
        [0, 1].map(|pass| Self(std::array::from_fn(|term| blend(weights(Term::VARIANTS[term])[pass]))))
    }

    pub(super) fn dot(&self, other: &Self) -> f64 {
        self.0.iter().zip(other.0).map(|(one, other)| one * other).sum()
    }
}

/// How much of a position is opening, middle game and ending. They add up to 1.
pub(super) fn phases(view: &View) -> [f64; 3] {
    /// With so many cells undecided, a game is half in its ending.
    const ENDING_CELLS: f64 = 60.0;
    let undecided = view.logic().open_count(Source::Total) as f64;
    let square = |value: f64| value * value;
    let opening = square(square(undecided / view.logic().area() as f64));
    let ending = (1.0 - opening) / (1.0 + square(undecided / ENDING_CELLS));
    [opening, 1.0 - opening - ending, ending]
}

impl Index<Term> for Terms {
    type Output = f64;

    fn index(&self, term: Term) -> &f64 {
        &self.0[term as usize]
    }
}

impl IndexMut<Term> for Terms {
    fn index_mut(&mut self, term: Term) -> &mut f64 {
        &mut self.0[term as usize]
    }
}
