//! What the propagator knows of every 3×3 block, whether or not a clue stands in its middle.
//!
//! A block has two rooms: how many more of its cells may be empty, and how many filled. Rooms and flags lie in
//! planes of a byte a site, so one word holds a row of neighbours, and they are changed and tested together.

use super::Site;

/// A plane's bytes from some site on, the first in the lowest byte.
type Lanes = u64;
/// Sites near a corner, as the bit `8 × row + column`.
pub(super) type Near = u64;

const ONES: Lanes = 0x01_0101_0101;
/// Added to every room, so that none is negative and no lane borrows from the next.
const BIAS: u8 = 16;

const CLUE: u8 = 15;
const HAS_CLUE: u8 = 0x80;
/// The clue is in the queue of that name.
pub(super) const IN_SINGLES: u8 = 0x40;
pub(super) const IN_PAIRS: u8 = 0x20;

#[derive(Clone)]
pub(super) struct Blocks {
    /// Narrow, so that the compiler sees that no offset overflows and drops the checks of bounds.
    stride: u32,
    /// For empty cells, then for filled ones. No clue counts as a 0.
    rooms: [Box<[u8]>; 2],
    flags: Box<[u8]>,
}

/// For each of the 5×5 blocks around one, how many of that one's undecided cells it has.
#[derive(Clone, Copy)]
pub(super) struct Shared([Lanes; 5]);

impl Shared {
    /// From three rows of cells, with a 1 in the lane of each undecided one.
    #[inline]
    pub(super) fn of(rows: [u32; 3]) -> Self {
        let [up, level, down] = rows.map(|row| Lanes::from(row) * 0x01_0101);
        Self([up, up + level, up + level + down, level + down, down])
    }

    /// The count for the block at this bit of a [`Near`].
    #[inline]
    pub(super) fn with(&self, bit: usize) -> i32 {
        i32::from((self.0[bit / 8] >> (bit % 8 * 8)) as u8)
    }
}

impl Blocks {
    /// With no clues, and not yet tallied.
    pub(super) fn new(sites: usize, stride: usize) -> Self {
        let plane = || vec![0; sites + size_of::<Lanes>()].into();
        Self { stride: stride as u32, rooms: [plane(), plane()], flags: plane() }
    }

    /// Places a row of clues before the tally, as members of the queue of singles.
    pub(super) fn place(&mut self, first: Site, clues: &[Option<u8>]) {
        for (flags, clue) in self.flags[first..].iter_mut().zip(clues) {
            *flags = clue.map_or(0, |clue| clue | HAS_CLUE | IN_SINGLES);
        }
    }

    /// Works out every room from the cells, in loops that the compiler turns into vector code.
    pub(super) fn tally(&mut self, cells: &[Option<bool>]) {
        let stride = self.stride as usize;
        let share = |cell: Option<bool>| u8::from(cell == Some(false)) | u8::from(cell == Some(true)) << 4;
        let sides = cells.iter().zip(&cells[1..]).zip(&cells[2..]);
        let threes: Vec<u8> = sides.map(|((&a, &b), &c)| share(a) + share(b) + share(c)).collect();
        let nines = threes.iter().zip(&threes[stride..]).zip(&threes[2 * stride..]);
        let [empty, filled] = self.rooms.each_mut().map(|rooms| &mut rooms[stride + 1..]);
        let blocks = empty.iter_mut().zip(filled).zip(&self.flags[stride + 1..]);
        for (((empty, filled), flags), ((up, level), down)) in blocks.zip(nines) {
            let (nine, clue) = (up + level + down, flags & CLUE);
            (*empty, *filled) = (BIAS + 9 - clue - (nine & 15), BIAS + clue - (nine >> 4));
        }
    }

    /// How many more cells of the block may have this value; below 0 if too many do.
    #[inline]
    pub(super) fn room(&self, site: Site, filled: bool) -> i32 {
        i32::from(self.rooms[usize::from(filled)][site]) - i32::from(BIAS)
    }

    #[inline]
    pub(super) fn open_count(&self, site: Site) -> i32 {
        self.room(site, false) + self.room(site, true)
    }

    #[inline]
    pub(super) fn clue(&self, site: Site) -> Option<u8> {
        (self.flags[site] & HAS_CLUE != 0).then_some(self.flags[site] & CLUE)
    }

    /// The sites of the clues that have an undecided cell, looked for a word at a time.
    pub(super) fn open_clues(&self) -> impl Iterator<Item = Site> {
        const ALL: Lanes = Lanes::MAX / 255;
        let (mut end, mut found) = (0, 0);
        std::iter::from_fn(move || {
            while found == 0 {
                if end + size_of::<Lanes>() > self.flags.len() {
                    return None;
                }
                let rooms = lanes(&self.rooms[0], end) + lanes(&self.rooms[1], end);
                let is_open = (rooms + ALL * Lanes::from(127 - 2 * BIAS)) >> 7;
                found = is_open & flag(lanes(&self.flags, end), HAS_CLUE) & ALL;
                end += size_of::<Lanes>();
            }
            let lane = found.trailing_zeros() as usize / 8;
            found &= found - 1;
            Some(end - size_of::<Lanes>() + lane)
        })
    }

    pub(super) fn set_clue(&mut self, site: Site, clue: Option<u8>) {
        let (old, new) = (self.flags[site] & CLUE, clue.unwrap_or(0));
        self.rooms[0][site] = self.rooms[0][site] + old - new;
        self.rooms[1][site] = self.rooms[1][site] + new - old;
        self.flags[site] =
            self.flags[site] & (IN_SINGLES | IN_PAIRS) | clue.map_or(0, |clue| clue | HAS_CLUE);
    }

    /// Notes that a clue here is in `queue`, and tells whether that is news.
    #[inline]
    pub(super) fn join(&mut self, site: Site, queue: u8) -> bool {
        let joined = self.flags[site] & (HAS_CLUE | queue) == HAS_CLUE;
        self.flags[site] |= queue * u8::from(joined);
        joined
    }

    #[inline]
    pub(super) fn leave(&mut self, site: Site, queue: u8) {
        self.flags[site] &= !queue;
    }

    /// Changes one cell in the 3×3 blocks from `corner`, and gives the clues that join the singles.
    #[inline(always)]
    pub(super) fn change(&mut self, corner: Site, old: Option<bool>, new: Option<bool>) -> Near {
        const THREE: Lanes = 0x01_0101;
        let mut joined = 0;
        for (row, at) in (0..3).map(|row| (row, corner + row * self.stride as usize)) {
            if let Some(old) = old {
                update(&mut self.rooms[usize::from(old)], at, |rooms| rooms + THREE);
            }
            if let Some(new) = new {
                update(&mut self.rooms[usize::from(new)], at, |rooms| rooms - THREE);
            }
            let flags = lanes(&self.flags, at);
            let fresh = flag(flags, HAS_CLUE) & !flag(flags, IN_SINGLES) & THREE;
            update(&mut self.flags, at, |flags| flags | (fresh * Lanes::from(IN_SINGLES)));
            joined |= bits(fresh) << (8 * row);
        }
        joined
    }

    /// Decides all the shared cells alike in the 5×5 blocks from `corner`. Gives the clues that now decide something
    /// or clash alone, and the others that join the pairs. The first are not marked as queued: that happens to a
    /// clue but once, and to look at it twice does no harm.
    #[inline(always)]
    pub(super) fn decide(&mut self, corner: Site, shared: Shared, filled: bool) -> [Near; 2] {
        let (stride, mut singles, mut pairs) = (self.stride as usize, 0, 0);
        let [empty, full] = &mut self.rooms;
        let (rooms, others) = if filled { (full, empty) } else { (empty, full) };
        let len = 4 * stride + size_of::<Lanes>();
        let (rooms, others) = (&mut rooms[corner..][..len], &others[corner..][..len]);
        let flags = &mut self.flags[corner..][..len];
        for (row, &taken) in shared.0.iter().enumerate() {
            let at = row * stride;
            let (left, near) = (update(rooms, at, |rooms| rooms - taken), lanes(flags, at));
            let touched = above(taken, 0) & flag(near, HAS_CLUE);
            let unmet = touched & above(left, BIAS);
            let pair = unmet & !flag(near, IN_PAIRS);
            update(flags, at, |flags| flags | (pair * Lanes::from(IN_PAIRS)));
            let done = above(left, BIAS - 1) & !above(lanes(others, at), BIAS);
            singles |= bits((touched ^ unmet) & !done) << (8 * row);
            pairs |= bits(pair) << (8 * row);
        }
        [singles, pairs]
    }

    /// The clues among the 5×5 from `corner` that decide something, or clash, together with the middle one:
    /// the shared cells take up one's room for empty cells and the other's for filled ones. Where that holds both
    /// ways round, the two have the same cells and say the same.
    #[inline(always)]
    pub(super) fn tight_with(&self, corner: Site, shared: Shared) -> Near {
        let stride = self.stride as usize;
        let len = 4 * stride + size_of::<Lanes>();
        let rooms = [&self.rooms[0][corner..][..len], &self.rooms[1][corner..][..len]];
        let flags = &self.flags[corner..][..len];
        let ours = [rooms[0][2 * stride + 2], rooms[1][2 * stride + 2]];
        let mut tight = 0;
        for (row, &shared) in shared.0.iter().enumerate() {
            let at = row * stride;
            let slack =
                |of: usize| above(lanes(rooms[of], at) + ONES * Lanes::from(ours[1 - of]) - shared, 2 * BIAS);
            let overlapping = above(shared, 0) & flag(lanes(flags, at), HAS_CLUE);
            tight |= bits(overlapping & (slack(0) ^ slack(1))) << (8 * row);
        }
        tight
    }
}

#[inline(always)]
fn lanes(plane: &[u8], at: Site) -> Lanes {
    Lanes::from_le_bytes(*plane[at..].first_chunk().expect("a plane has a word to spare"))
}

#[inline(always)]
fn update(plane: &mut [u8], at: Site, change: impl FnOnce(Lanes) -> Lanes) -> Lanes {
    let changed = change(lanes(plane, at));
    plane[at..][..size_of::<Lanes>()].copy_from_slice(&changed.to_le_bytes());
    changed
}

/// The lowest bit of each of five lanes says whether it is above `bound`. No lane may reach 128.
#[inline(always)]
fn above(lanes: Lanes, bound: u8) -> Lanes {
    (lanes + ONES * Lanes::from(127 - bound)) >> 7 & ONES
}

/// The lowest bit of each lane is that flag.
#[inline(always)]
fn flag(flags: Lanes, which: u8) -> Lanes {
    flags >> which.trailing_zeros()
}

/// Lanes of 0 or 1 as bits.
#[inline(always)]
fn bits(lanes: Lanes) -> Near {
    lanes.wrapping_mul(0x0102_0408_1020_4080) >> 56
}
