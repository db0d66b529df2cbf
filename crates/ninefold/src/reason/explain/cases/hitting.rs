//! Finds a few clues that decide a given cell, or shows that no set so small does.
//!
//! Such clues must include one that each counterexample violates, so this is an implicit hitting set problem. The
//! counterexamples found so far are kept, and the prover is asked for another only when the chosen clues hit them
//! all. Those that violate no clue in common cost a clue each, which bounds a branch from below.

use super::SHORT_CASE;
use super::prover::{MOST_CHOSEN, Outcome, Prover};
use crate::base::{Budget, Result};
use crate::engine::logic::{Logic, Site};

/// How far from its cell a short argument can have a clue, since each overlaps another.
const REACH: usize = 2 * SHORT_CASE - 1;
const SIDE: usize = 2 * REACH + 1;
const LONG_SEARCH_NODES: usize = 2000;
const TICKS_PER_NODE: u64 = 28;

/// Clues within reach of the cell, a bit for each place.
#[derive(Clone, Copy, Default)]
struct Places([u64; (SIDE * SIDE).div_ceil(64)]);

impl Places {
    fn insert(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    fn has(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn zip(&self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }

    fn without(&self, other: &Self) -> Self {
        self.zip(other, |one, other| one & !other)
    }

    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |common, (one, other)| common | one & other) != 0
    }
}

/// Looks for at most `size` clues that decide `cell`. Up to [`SHORT_CASE`] the search is complete. Up to
/// [`MOST_CHOSEN`] it keeps to the same reach, and gives up after [`LONG_SEARCH_NODES`].
pub(super) fn prove(
    prover: &mut Prover,
    logic: &Logic,
    cell: Site,
    size: usize,
    budget: &Budget,
) -> Result<Outcome> {
    budget.check()?;
    prover.begin(cell);
    let nodes_left = if size > SHORT_CASE { LONG_SEARCH_NODES } else { usize::MAX };
    let mut search =
        Search { prover, logic, cell, nodes_left, chosen: Vec::new(), unhit: Default::default() };
    let proved = search.extend(size, Places::default());
    budget.spend(TICKS_PER_NODE * (nodes_left - search.nodes_left + 1) as u64)?;
    Ok(search.prover.outcome(proved.then_some(search.chosen)))
}

struct Search<'a> {
    prover: &'a mut Prover,
    logic: &'a Logic,
    cell: Site,
    nodes_left: usize,
    chosen: Vec<Site>,
    /// For each number of the chosen clues, the counterexamples that meet those: what each breaks, the least first.
    unhit: [Vec<(u32, Places)>; MOST_CHOSEN + 1],
}

impl Search<'_> {
    /// Whether `room` more clues, none of them `barred`, leave no counterexample. If so they stay chosen.
    fn extend(&mut self, room: usize, mut barred: Places) -> bool {
        let depth = self.chosen.len();
        if self.unhit[depth].is_empty() && !self.add_counterexample() {
            return true;
        }
        let mut choices = self.choices(room, &barred);
        while let Some(place) = choices.first().filter(|_| self.nodes_left > 0) {
            self.nodes_left -= 1;
            barred.insert(place);
            // Most branches end one clue short, which shows without setting them up.
            if room != 2 || self.common(Some(place), &barred).first().is_some() {
                let (own, deeper) = self.unhit.split_at_mut(depth + 1);
                deeper[0].clear();
                deeper[0].extend(own[depth].iter().filter(|(_, broken)| !broken.has(place)));
                let stride = self.logic.stride();
                self.chosen.push(self.cell + place / SIDE * stride + place % SIDE - REACH * (stride + 1));
                if self.extend(room - 1, barred) {
                    return true;
                }
                self.chosen.pop();
            }
            choices = if room == 1 { self.common(None, &barred) } else { choices.without(&barred) };
        }
        false
    }

    /// The clues that break all counterexamples that are left, or that would be with `next` chosen.
    fn common(&self, next: Option<usize>, barred: &Places) -> Places {
        let unhit = self.unhit[self.chosen.len()].iter();
        let mut left = unhit.filter(|(_, broken)| !next.is_some_and(|next| broken.has(next)));
        let narrow = |common: Places, (_, broken): &(u32, Places)| {
            common.meets(broken).then(|| common.zip(broken, |one, other| one & other))
        };
        left.try_fold(barred.zip(barred, |bits, _| !bits), narrow).unwrap_or_default()
    }

    /// Clues of which one must be chosen next: none, if the counterexamples show that `room` clues are too few.
    fn choices(&self, room: usize, barred: &Places) -> Places {
        match room {
            0 => return Places::default(),
            1 => return self.common(None, barred),
            _ => {}
        }
        let (mut packed, mut disjoint, mut fewest) = (Places::default(), 0, (u32::MAX, Places::default()));
        for (len, broken) in &self.unhit[self.chosen.len()] {
            let open = broken.without(barred);
            if !open.meets(&packed) {
                (packed, disjoint) = (packed.zip(&open, |one, other| one | other), disjoint + 1);
                if disjoint > room {
                    return Places::default();
                }
            }
            let len = if broken.meets(barred) { open.len() } else { *len };
            if len < fewest.0 {
                fewest = (len, open);
            }
        }
        fewest.1
    }

    /// Keeps a counterexample that meets the chosen clues, if there is one.
    fn add_counterexample(&mut self) -> bool {
        let (stride, mut broken) = (self.logic.stride() as u32, Places::default());
        let place = |site: Site| ((site as u32 / stride) as usize, (site as u32 % stride) as usize);
        let (top, left) = place(self.cell);
        let found = self.prover.find_counterexample(self.logic, &self.chosen, |clue| {
            let (row, col) = place(clue);
            let (row, col) = ((row + REACH).wrapping_sub(top), (col + REACH).wrapping_sub(left));
            if row < SIDE && col < SIDE {
                broken.insert(row * SIDE + col);
            }
        });
        let len = broken.len();
        for unhit in self.unhit[..=self.chosen.len()].iter_mut().filter(|_| found) {
            unhit.insert(unhit.partition_point(|&(other, _)| other <= len), (len, broken));
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::base::{Grid, Level, Puzzle, Rules};
    use crate::engine::count;

    #[test]
    fn it_finds_as_few_clues_as_trying_every_set_does() {
        let (mut random, budget, mut proved) = (Random::new(1), &Budget::default(), 0);
        for round in 0..600 {
            let (rules, layout) = (Rules::ALL[round % 3], Grid::from_fn(4, 6, |_| random.below(5) < 2));
            let shown = count(&layout, rules).map(|&clue| clue.filter(|_| random.below(5) < 2));
            let mut logic = Logic::new(&Puzzle::new(rules, shown).unwrap()).unwrap();
            assert_eq!(logic.propagate(Level::Advanced, budget).unwrap(), None);
            let (mut prover, clues) = (Prover::new(&logic, &layout), Vec::from_iter(logic.open_clues()));
            for cell in logic.undecided_cells().filter(|_| clues.len() <= 8) {
                let subset = |bits: u32| (0..).zip(&clues).filter(move |(bit, _)| bits >> bit & 1 == 1);
                let sets =
                    (0..1 << clues.len()).map(|bits| Vec::from_iter(subset(bits).map(|(_, &clue)| clue)));
                let enough = sets.filter(|set| set.len() <= SHORT_CASE && prover.confirm(&logic, cell, set));
                let fewest = enough.map(|set| set.len()).min();
                let found =
                    (3..=SHORT_CASE).find_map(|size| match prove(&mut prover, &logic, cell, size, budget) {
                        Ok(Outcome::Proved(clues)) if prover.confirm(&logic, cell, &clues) => {
                            Some(clues.len())
                        }
                        _ => None,
                    });
                assert_eq!(found, fewest, "{round}");
                proved += usize::from(found.is_some());
            }
        }
        assert!(proved > 50, "{proved}");
    }
}
