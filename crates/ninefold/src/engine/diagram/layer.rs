//! From the keys of one layer to those of the next.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;

use super::frontier::{Component, Group};
use super::{NO_STATE, SLOTS_PER_WORD};
use crate::base::budget::Meter;
use crate::base::{Error, Result};

/// New keys between two looks at the budget.
const KEYS_PER_LOOK: usize = 1 << 12;

/// What deciding one group does to a key.
pub(super) struct Change<const WORDS: usize> {
    cells: usize,
    /// The needs of the clues that open here.
    opening: [u64; WORDS],
    /// A one in the slot of each of the group's clues.
    ones: [u64; WORDS],
    /// For each of those clues: the word and shift of its slot, and its cells in later groups.
    clues: ArrayVec<(usize, usize, u8), 9>,
    pairs: Vec<Pair>,
}

/// Bounds on how much more a clue of the group may need than one that it overlaps, once the group is decided.
struct Pair {
    slot: usize,
    /// Without a slot, the other clue is not open yet, and its need is part of the bounds.
    other: Option<usize>,
    lead: RangeInclusive<i8>,
}

/// The keys that filling one number of cells leads to, in order, from `key` on, which `state` leads to.
struct Run<const WORDS: usize> {
    key: [u64; WORDS],
    state: usize,
    filled: usize,
}

impl<const WORDS: usize> Change<WORDS> {
    /// Takes the group's cells off `later`, which has each clue's cells in the groups still to come.
    pub(super) fn new(component: &Component, group: &Group, slots: &[usize], later: &mut [u8]) -> Self {
        let cells = group.sites.len();
        let mut change =
            Self { cells, opening: [0; WORDS], ones: [0; WORDS], clues: ArrayVec::new(), pairs: Vec::new() };
        for index in group.clues.iter().map(|&clue| clue as usize) {
            let clue = &component.clues[index];
            let (word, shift) = (slots[index] / SLOTS_PER_WORD, slots[index] % SLOTS_PER_WORD * 4);
            if later[index] == clue.cells {
                change.opening[word] |= u64::from(clue.need) << shift;
            }
            later[index] -= cells as u8;
            change.ones[word] |= 1 << shift;
            change.clues.push((word, shift, later[index]));
        }
        change
    }

    /// Also drops the states in which two clues clash on the cells still to come. Those are in the groups not
    /// `taken`. Such states are dead ends, so the diagram comes out the same.
    pub(super) fn look_ahead(
        &mut self,
        component: &Component,
        group: &Group,
        slots: &[usize],
        later: &[u8],
        taken: &[bool],
    ) {
        for &index in &group.clues {
            // The clues that overlap this one are among the 5×5 around it.
            let mut shared = ArrayVec::<(usize, i8), 25>::new();
            let to_come =
                component.clues[index as usize].groups.iter().filter(|&&other| !taken[other as usize]);
            for coming in to_come.map(|&other| &component.groups[other as usize]) {
                // A pair within the group is listed once.
                for &other in
                    coming.clues.iter().filter(|&&other| other < index || !group.clues.contains(&other))
                {
                    let cells = coming.sites.len() as i8;
                    match shared.iter_mut().find(|(known, _)| *known == other as usize) {
                        Some((_, shared)) => *shared += cells,
                        None => shared.push((other as usize, cells)),
                    }
                }
            }
            self.pairs.extend(shared.into_iter().map(|(other, shared)| {
                let clue = &component.clues[other];
                let (slot, need) =
                    if later[other] < clue.cells { (Some(slots[other]), 0) } else { (None, clue.need as i8) };
                let lead = need + shared - later[other] as i8..=need + later[index as usize] as i8 - shared;
                Pair { slot: slots[index as usize], other: slot, lead }
            }));
        }
    }

    /// Puts in `next` the keys that follow `keys`, and returns the edges between them.
    pub(super) fn advance(
        &self,
        keys: &[[u64; WORDS]],
        next: &mut Vec<[u64; WORDS]>,
        meter: &mut Meter,
    ) -> Result<Vec<u32>> {
        let choices = self.cells + 1;
        let count = keys.len().checked_mul(choices).filter(|&count| count < NO_STATE as usize);
        let count = count.ok_or(Error::OutOfMemory)?;
        let bytes = size_of_val(keys).saturating_add(count.saturating_mul(4));
        meter.fits(bytes.saturating_add(size_of_val(&next[..])))?;
        next.clear();
        let mut edges = vec![NO_STATE; count];
        let mut runs: ArrayVec<_, 10> = (0..choices).filter_map(|filled| self.run(keys, 0, filled)).collect();
        while let Some((least, run)) = runs.iter().enumerate().min_by_key(|(_, run)| &run.key) {
            if next.last() != Some(&run.key) {
                next.push(run.key);
                if next.len().is_multiple_of(KEYS_PER_LOOK) {
                    meter.fits(bytes.saturating_add(size_of_val(&next[..])))?;
                    meter.work(KEYS_PER_LOOK * WORDS)?;
                }
            }
            edges[run.state * choices + run.filled] = next.len() as u32 - 1;
            match self.run(keys, run.state + 1, run.filled) {
                Some(rest) => runs[least] = rest,
                None => drop(runs.swap_remove(least)),
            }
        }
        meter.work(count * WORDS)?;
        Ok(edges)
    }

    #[inline]
    fn run(&self, keys: &[[u64; WORDS]], first: usize, filled: usize) -> Option<Run<WORDS>> {
        (first..keys.len())
            .find_map(|state| Some(Run { key: self.apply(&keys[state], filled as u8)?, state, filled }))
    }

    /// The key after filling so many cells, unless that leaves a clue with too many or too few.
    #[inline]
    fn apply(&self, key: &[u64; WORDS], filled: u8) -> Option<[u64; WORDS]> {
        let key: [u64; WORDS] = std::array::from_fn(|word| key[word] + self.opening[word]);
        let fits = self.clues.iter().fold(true, |fits, &(word, shift, later)| {
            fits & (((key[word % WORDS] >> shift) as u8 & 15).wrapping_sub(filled) <= later)
        });
        let key: [u64; WORDS] =
            fits.then(|| std::array::from_fn(|word| key[word] - self.ones[word] * u64::from(filled)))?;
        let need =
            |slot: usize| (key[slot / SLOTS_PER_WORD % WORDS] >> (slot % SLOTS_PER_WORD * 4)) as i8 & 15;
        self.pairs
            .iter()
            .all(|pair| pair.lead.contains(&(need(pair.slot) - pair.other.map_or(0, need))))
            .then_some(key)
    }
}
