//! The game tree of a region, searched exactly.
//!
//! A node is the set of layouts that fit what has been seen, and its value is how many of them the best
//! play wins. A click partitions the set by the number that it shows. Three facts keep the tree small. A safe
//! click costs nothing, so it is made at once. A *dead* cell, whose number is known, tells nothing but that
//! it is safe, so it can wait; where all are dead, one layout is won. And no click wins more layouts than it
//! is safe in, so the riskier ones need no search once a safer one has done as well as that.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use super::region::Region;
use super::view::View;
use crate::base::budget::Meter;
use crate::base::sort::Sort;
use crate::base::{Error, Result};
use crate::engine::logic::Site;

/// Cells are surveyed this many at a time, in vectors.
const LANES: usize = 16;
/// What a cell shows is one bit: that of its number, less the mines known, or this one.
const MINE: u16 = 1 << 15;
/// The most cells of a region, which bounds the depth of recursion.
pub(super) const MOST_CELLS: usize = 1200;
/// The work of a node, beside that of reading its layouts.
const NODE_WORK: u64 = 24;

/// Why a search ended early.
pub(super) enum Halt {
    OutOfWork,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Keys are random already.
#[derive(Default)]
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |key, &byte| key << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

/// An entry of the transposition table: a node's value, or an upper bound on it.
#[derive(Clone, Copy)]
struct TableEntry {
    most: u16,
    exact: bool,
}

pub(super) struct Endgame {
    cells: Vec<Site>,
    /// For each layout, what every cell shows, padded to `width`.
    shown: Vec<u16>,
    width: usize,
    /// Zobrist keys: a set of layouts hashes to the sum of theirs.
    keys: Vec<u64>,
    known: HashMap<u64, TableEntry, BuildHasherDefault<IdentityHasher>>,
    /// Stacks: the layouts of the nodes on the way to this one, and their clicks as (mines, cell).
    sets: Vec<u16>,
    clicks: Vec<(u16, u16)>,
    work_left: u64,
}

impl Endgame {
    /// The region has at most [`MOST_CELLS`] cells, and its layouts can be numbered in 16 bits.
    pub(super) fn new(view: &View, region: &Region, work: u64, meter: &mut Meter) -> Result<Self, Halt> {
        let (logic, cells) = (view.logic(), region.cells.clone());
        let (width, layouts) = (cells.len().next_multiple_of(LANES), region.layouts.round() as usize);
        meter.hold(2 * width * (layouts + cells.len()))?;
        // What a mine adds to every cell's count. Its own is set apart by adding 16.
        let mut adds = vec![0u8; cells.len() * width];
        for (column, (&site, adds)) in cells.iter().zip(adds.chunks_mut(width)).enumerate() {
            logic
                .around(site)
                .iter()
                .filter_map(|near| cells.binary_search(near).ok())
                .for_each(|near| adds[near] = 1);
            adds[column] = 16;
        }
        let (mut shown, mut counts) = (Vec::with_capacity(layouts * width), vec![0u8; width]);
        region.each_layout(|mines| {
            counts.fill(0);
            for &mine in mines {
                let adds = &adds[cells.partition_point(|&cell| cell < mine) * width..][..width];
                counts.iter_mut().zip(adds).for_each(|(count, add)| *count += add);
            }
            shown.extend(counts.iter().map(|&count| 1u16 << count.min(15)));
        });
        let layouts = shown.len() / width;
        Ok(Self {
            cells,
            shown,
            width,
            keys: (1..=layouts as u64).map(scrambled).collect(),
            known: HashMap::default(),
            sets: (0..layouts as u16).collect(),
            clicks: Vec::new(),
            work_left: work,
        })
    }

    pub(super) fn layouts(&self) -> usize {
        self.keys.len()
    }

    /// A click that wins the most layouts, and how many. Of equals it is the safest, and then the first.
    pub(super) fn best(&mut self, meter: &mut Meter) -> Result<(Site, usize), Halt> {
        let all = 0..self.layouts();
        self.sets.truncate(all.end);
        self.clicks.clear();
        let (column, wins) = self.search(all.clone(), 0, meter)?;
        let mines = |column: usize| self.shown.chunks(self.width).filter(|row| row[column] == MINE).count();
        let safest = || (0..self.cells.len()).min_by_key(|&column| mines(column)).unwrap_or(0);
        Ok((self.cells[column.unwrap_or_else(safest)], wins))
    }

    /// How many layouts are won by this click and the best play after it. It is in the region.
    pub(super) fn wins_after(&mut self, site: Site, meter: &mut Meter) -> Result<usize, Halt> {
        self.sets.truncate(self.layouts());
        self.clicks.clear();
        self.click(0..self.layouts(), self.cells.partition_point(|&cell| cell < site), 0, meter)
    }

    /// Whether safe clicks, and those that they show to be safe in turn, could change the odds of this cell.
    pub(super) fn is_informed(&self, site: Site) -> bool {
        let column = self.cells.partition_point(|&cell| cell < site);
        let mines = |set: &[u16]| set.iter().filter(|&&layout| self.row(layout)[column] == MINE).count();
        let all: Vec<u16> = (0..self.layouts() as u16).collect();
        let (all_mines, mut sets) = (mines(&all), vec![all]);
        while let Some(mut set) = sets.pop() {
            if mines(&set) * self.layouts() != all_mines * set.len() {
                return true;
            }
            let is_safe_and_alive = |&column: &usize| {
                let shown = set.iter().fold(0, |shown, &layout| shown | self.row(layout)[column]);
                shown & MINE == 0 && !shown.is_power_of_two()
            };
            if let Some(safe) = (0..self.cells.len()).find(is_safe_and_alive) {
                set.order_by_key(|&layout| self.row(layout)[safe]);
                sets.extend(set.chunk_by(|&a, &b| self.row(a)[safe] == self.row(b)[safe]).map(Vec::from));
            }
        }
        false
    }

    /// The value of a set if it is above `floor`. If not, a bound on it that is not above `floor` either.
    fn value(&mut self, set: Range<usize>, floor: usize, meter: &mut Meter) -> Result<usize, Halt> {
        if set.len() <= floor.max(1) {
            return Ok(set.len());
        } else if let [a, b] = self.sets[set.clone()] {
            let differ = self.row(a).iter().zip(self.row(b));
            return Ok(1 + usize::from(
                differ.fold(false, |any, (a, b)| any | ((a != b) & ((a | b) < MINE))),
            ));
        }
        let key = self.sets[set.clone()]
            .iter()
            .fold(0u64, |key, &layout| key.wrapping_add(self.keys[usize::from(layout)]));
        if let Some(known) =
            self.known.get(&key).filter(|known| known.exact || usize::from(known.most) <= floor)
        {
            return Ok(known.most.into());
        }
        let (_, most) = self.search(set, floor, meter)?;
        if self.known.len() == self.known.capacity() {
            meter.fits(self.known.len().saturating_mul(3 * 20))?;
        }
        self.known.insert(key, TableEntry { most: most as u16, exact: most > floor });
        Ok(most)
    }

    /// As [`value`](Self::value), with the click that reaches it unless all cells are dead.
    fn search(
        &mut self,
        set: Range<usize>,
        floor: usize,
        meter: &mut Meter,
    ) -> Result<(Option<usize>, usize), Halt> {
        let work = NODE_WORK + (set.len() * self.width / LANES) as u64;
        self.work_left = self.work_left.checked_sub(work).ok_or(Halt::OutOfWork)?;
        meter.work(4 * work as usize)?;
        let first = self.clicks.len();
        if let Some(safe) = self.survey(set.clone()) {
            self.clicks.truncate(first);
            return Ok((Some(safe), self.click(set, safe, floor, meter)?));
        }
        let (mut best, mut most) = (None, 1);
        for next in first..self.clicks.len() {
            // Most nodes need only their first few clicks, so these are not sorted.
            let safest = (next..self.clicks.len()).min_by_key(|&index| self.clicks[index]).unwrap_or(next);
            self.clicks.swap(next, safest);
            let (mines, column) = self.clicks[next];
            let (safe, bar) = (set.len() - usize::from(mines), floor.max(most));
            if safe <= bar {
                most = most.max(safe);
                break;
            }
            let wins = self.click(set.clone(), column.into(), bar, meter)?;
            if wins > most {
                (best, most) = (Some(column.into()), wins);
            }
        }
        self.clicks.truncate(first);
        Ok((best, most))
    }

    /// A safe cell that is not dead, if there is one. Otherwise it stacks all cells that are not dead.
    fn survey(&mut self, set: Range<usize>) -> Option<usize> {
        for first in (0..self.width).step_by(LANES) {
            let (mut seen, mut mines) = ([0u16; LANES], [0u16; LANES]);
            for &layout in &self.sets[set.clone()] {
                let shown = &self.shown[usize::from(layout) * self.width + first..][..LANES];
                for lane in 0..LANES {
                    seen[lane] |= shown[lane];
                    mines[lane] += shown[lane] >> 15;
                }
            }
            let (mut alive, mut safe) = (0u16, 0u16);
            for lane in 0..LANES {
                let numbers = seen[lane] & !MINE;
                alive |= u16::from(numbers & numbers.wrapping_sub(1) != 0) << lane;
                safe |= u16::from(mines[lane] == 0) << lane;
            }
            if alive & safe != 0 {
                return Some(first + (alive & safe).trailing_zeros() as usize);
            }
            while alive != 0 {
                let lane = alive.trailing_zeros() as usize;
                alive &= alive - 1;
                self.clicks.push((mines[lane], (first + lane) as u16));
            }
        }
        None
    }

    /// As [`value`](Self::value), where play starts with this cell.
    fn click(
        &mut self,
        set: Range<usize>,
        column: usize,
        floor: usize,
        meter: &mut Meter,
    ) -> Result<usize, Halt> {
        self.work_left = self.work_left.saturating_sub(set.len() as u64);
        let top = self.sets.len();
        self.sets.resize(top + set.len(), 0);
        let (earlier, parted) = self.sets.split_at_mut(top);
        let number = |layout: u16| {
            self.shown[usize::from(layout) * self.width + column].trailing_zeros() as usize & 15
        };
        let (mut sizes, mut seen) = ([0u16; 16], 0u16);
        for &layout in &earlier[set.clone()] {
            sizes[number(layout)] += 1;
            seen |= 1 << number(layout);
        }
        let (mut starts, mut outcomes, mut count, mut most) = ([0u16; 16], [(Reverse(0), 0); 16], 0, 0);
        seen &= !MINE;
        while seen != 0 {
            let number = seen.trailing_zeros() as usize;
            seen &= seen - 1;
            (starts[number], outcomes[count]) = (most, (Reverse(sizes[number]), most));
            (count, most) = (count + 1, most + sizes[number]);
        }
        starts[15] = most;
        for &layout in &earlier[set] {
            parted[usize::from(starts[number(layout)])] = layout;
            starts[number(layout)] += 1;
        }

        // The largest outcome loses the most, and so shows soonest that the click falls short.
        outcomes[..count].order();
        let mut most = usize::from(most);
        for &(Reverse(size), start) in &outcomes[..count] {
            if most <= floor || size == 1 {
                break;
            }
            let (start, others) = (top + usize::from(start), most - usize::from(size));
            most =
                others + self.value(start..start + usize::from(size), floor.saturating_sub(others), meter)?;
        }
        self.sets.truncate(top);
        Ok(most)
    }

    fn row(&self, layout: u16) -> &[u16] {
        &self.shown[usize::from(layout) * self.width..][..self.width]
    }
}

/// The finaliser of SplitMix64.
fn scrambled(index: u64) -> u64 {
    let mix = |key: u64, shift: u32, factor: u64| (key ^ key >> shift).wrapping_mul(factor);
    let key = mix(index.wrapping_mul(0x9e37_79b9_7f4a_7c15), 30, 0xbf58_476d_1ce4_e5b9);
    mix(mix(key, 27, 0x94d0_49bb_1331_11eb), 31, 1)
}
