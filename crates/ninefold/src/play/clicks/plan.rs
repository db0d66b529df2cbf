//! A way to clear a known board, as the set of numbers that it chords, and what changing that set costs.
//!
//! Call a cell *active* if it opens its neighbours: a chorded number, or a zero. A plan takes a click for each
//! chord, one for each mine beside a chord, one to start each 8-connected group of active cells, and one for each
//! number that no active cell touches.

use std::collections::BTreeSet;

use crate::base::{Clues, Pos};

/// Groups that do not meet within this many cells count as apart, which keeps each step's work bounded.
const REACH: usize = 600;
/// The ring's bits for the four neighbours that share an edge.
const EDGES: u8 = 0b0101_0101;

/// Cells are indices into the board with a margin of one all round.
#[derive(Clone)]
pub(super) struct Plan {
    width: usize,
    /// From a cell to its neighbours, clockwise from the one above. They wrap, to go back.
    steps: [usize; 8],
    cells: Vec<Cell>,
    /// For each cell, the sum of `Cell::stake` over its block.
    stakes: Vec<[i8; 2]>,
    search: Search,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// What it adds to the cost once an active cell touches it: a mine 1, a number -1.
    worth: i8,
    is_active: bool,
    /// A bit for each active neighbour.
    ring: u8,
}

impl Cell {
    /// Its worth if no active cell touches it, and if exactly one does.
    fn stake(self) -> [i8; 2] {
        let is_single = self.ring & self.ring.wrapping_sub(1) == 0;
        let (none, one) = match self.ring {
            0 => (!self.is_active, self.is_active),
            _ => (false, is_single && !self.is_active),
        };
        [self.worth * i8::from(none), self.worth * i8::from(one)]
    }
}

/// Scratch for `Plan::groups_around`.
#[derive(Clone, Default)]
struct Search {
    /// Which of the groups has reached each cell, from 1.
    owners: Vec<u8>,
    queue: Vec<usize>,
}

impl Plan {
    /// The plan with no chords, to open the cells that are `wanted`.
    pub(super) fn new(numbers: &Clues, wanted: impl Fn(Pos) -> bool) -> Self {
        let width = numbers.cols() + 2;
        let (len, down) = (width * (numbers.rows() + 2), width as isize);
        let mut plan = Self {
            width,
            steps: [-down, 1 - down, 1, down + 1, down, down - 1, -1, -down - 1].map(|step| step as usize),
            cells: vec![Cell::default(); len],
            stakes: vec![[0; 2]; len],
            search: Search { owners: vec![0; len], queue: Vec::new() },
        };
        for (pos, number) in numbers.iter() {
            let cell = plan.index(pos);
            let worth = if number.is_none() { 1 } else { -i8::from(wanted(pos)) };
            plan.update(cell, |cell| cell.worth = worth);
            if *number == Some(0) && wanted(pos) {
                plan.flip(cell);
            }
        }
        plan
    }

    pub(super) fn index(&self, pos: Pos) -> usize {
        (pos.row + 1) * self.width + pos.col + 1
    }

    pub(super) fn pos(&self, cell: usize) -> Pos {
        Pos::new(cell / self.width - 1, cell % self.width - 1)
    }

    pub(super) fn is_active(&self, cell: usize) -> bool {
        self.cells[cell].is_active
    }

    /// Whether a neighbour is active.
    pub(super) fn is_touched(&self, cell: usize) -> bool {
        self.cells[cell].ring != 0
    }

    /// Chords a number, or no longer does.
    pub(super) fn flip(&mut self, cell: usize) {
        self.update(cell, |cell| cell.is_active ^= true);
        for (side, step) in self.steps.into_iter().enumerate() {
            self.update(cell.wrapping_add(step), |near| near.ring ^= 1 << (side ^ 4));
        }
    }

    #[inline]
    fn update(&mut self, cell: usize, change: impl FnOnce(&mut Cell)) {
        let before = self.cells[cell].stake();
        change(&mut self.cells[cell]);
        let after = self.cells[cell].stake();
        if before != after {
            for row in [cell - self.width, cell, cell + self.width] {
                for sums in &mut self.stakes[row - 1..=row + 1] {
                    *sums = [sums[0] + after[0] - before[0], sums[1] + after[1] - before[1]];
                }
            }
        }
    }

    /// Those of `cells` that only one of the plans chords, in areas that are more than `gap` cells apart.
    pub(super) fn differences(&self, other: &Self, cells: &[usize], gap: usize) -> Vec<Vec<usize>> {
        let differs = |&cell: &usize| self.is_active(cell) != other.is_active(cell);
        let (mut left, mut areas) = (BTreeSet::new(), Vec::new());
        left.extend(cells.iter().copied().filter(differs));
        while let Some(first) = left.pop_first() {
            let (mut area, mut next) = (vec![first], 0);
            while let Some(&cell) = area.get(next) {
                for middle in
                    (0..=2 * gap).filter_map(|row| (cell + row * self.width).checked_sub(gap * self.width))
                {
                    area.extend(left.extract_if(middle.saturating_sub(gap)..=middle + gap, |_| true));
                }
                next += 1;
            }
            areas.push(area);
        }
        areas
    }

    /// Flips these cells if that saves at least `least` clicks, and returns how many.
    pub(super) fn flip_to_save(&mut self, cells: &[usize], least: usize) -> Option<usize> {
        let mut saved = 0;
        for &cell in cells {
            saved -= self.cost_of_flip(cell) as isize;
            self.flip(cell);
        }
        let saved = usize::try_from(saved).ok().filter(|&saved| saved >= least);
        if saved.is_none() {
            cells.iter().for_each(|&cell| self.flip(cell));
        }
        saved
    }

    /// The clicks that a flip adds, if the active neighbours are in so many groups without this cell.
    #[inline]
    fn cost_with(&self, cell: usize, groups: u32) -> i32 {
        let is_active = self.is_active(cell);
        let chording = 1 + i32::from(self.stakes[cell][usize::from(is_active)]) + 1 - groups as i32;
        if is_active { -chording } else { chording }
    }

    /// The clicks that a flip adds.
    fn cost_of_flip(&mut self, cell: usize) -> i32 {
        let groups = self.groups_around(cell);
        self.cost_with(cell, groups)
    }

    /// Whether a flip adds at most `allowed` clicks. The ring alone mostly settles that.
    #[inline]
    pub(super) fn flip_is_within(&mut self, cell: usize, allowed: i32) -> bool {
        let ring = self.cells[cell].ring;
        let [joined, apart] = [u32::from(ring != 0), u32::from(ARCS[usize::from(ring)])]
            .map(|groups| self.cost_with(cell, groups) <= allowed);
        if joined == apart { joined } else { self.cost_of_flip(cell) <= allowed }
    }

    /// How many groups the active neighbours are in without this cell. A search spreads from each arc of the ring at
    /// once, so it ends when they meet or when all but the largest run out.
    fn groups_around(&mut self, cell: usize) -> u32 {
        let (ring, Search { owners, queue }) = (self.cells[cell].ring, &mut self.search);
        let mut groups = u32::from(ARCS[usize::from(ring)]);
        if groups < 2 {
            return groups;
        }
        const BLOCKED: u8 = 5;
        // Searches that have met share a leader, who counts the cells that they have yet to visit.
        let (mut leaders, mut waiting) = ([0, 1, 2, 3, 4, 0], [0u32; 6]);
        owners[cell] = BLOCKED;
        for (owner, gap) in (1..).zip(bits(gaps(ring))) {
            let side = if ring >> (gap + 1) & 1 == 1 { gap + 1 } else { (gap + 2) % 8 };
            let seed = cell.wrapping_add(self.steps[side]);
            (owners[seed], waiting[usize::from(owner)]) = (owner, 1);
            queue.push(seed);
        }
        let (mut spreading, mut visited) = (groups, 0);
        while spreading > 1 && visited < REACH {
            let from = queue[visited];
            let leader = leaders[usize::from(owners[from])];
            for side in bits(self.cells[from].ring) {
                let near = from.wrapping_add(self.steps[side]);
                let other = leaders[usize::from(owners[near])];
                if owners[near] == 0 {
                    owners[near] = leader as u8;
                    waiting[leader] += 1;
                    queue.push(near);
                } else if other != leader && other != 0 {
                    leaders = leaders.map(|old| if old == other { leader } else { old });
                    waiting[leader] += waiting[other];
                    (groups, spreading) = (groups - 1, spreading - 1);
                }
            }
            waiting[leader] -= 1;
            spreading -= u32::from(waiting[leader] == 0);
            visited += 1;
        }
        queue.drain(..).chain([cell]).for_each(|cell| owners[cell] = 0);
        groups
    }
}

/// The inactive edge neighbours after which an arc of active ones begins (Yokoi's connectivity number).
const fn gaps(ring: u8) -> u8 {
    !ring & (ring.rotate_right(1) | ring.rotate_right(2)) & EDGES
}

/// How many 8-connected arcs each ring has.
const ARCS: [u8; 256] = {
    let (mut arcs, mut ring) = ([0; 256], 1);
    while ring < 256 {
        let count = gaps(ring as u8).count_ones() as u8;
        arcs[ring] = if count == 0 { 1 } else { count };
        ring += 1;
    }
    arcs
};

fn bits(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize % 8);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
