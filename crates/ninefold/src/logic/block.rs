//! What the propagator knows of one 3×3 block, in one word, so that an update takes no branch.
//!
//! ```text
//! 31   28 27  24     18 16    13 11 10  8   6  3 2   0
//! filled   open  ·   row 3  ·  flags  row 2 · clue row 1
//! ```
//!
//! The rows hold a bit for each undecided cell. They are 8 bits apart, so that a shift moves a block
//! on the grid.

const CELLS: u32 = 0x07_0707;
const CLUE: u32 = 3;
const OPEN: u32 = 24;
const FILLED: u32 = 28;

const HAS_CLUE: u32 = 1 << 11;
/// The clue is in the queue of that name.
pub(super) const IN_SINGLES: u32 = HAS_CLUE << 1;
pub(super) const IN_PAIRS: u32 = HAS_CLUE << 2;

/// Three cells side by side: a bit for each undecided one, and in the high byte their two counts.
#[derive(Clone, Copy)]
pub(super) struct Three(u16);

impl Three {
    #[inline]
    pub(super) fn of(cells: [Option<bool>; 3]) -> Self {
        let [left, middle, right] = cells.map(|cell| u8::from(cell.is_none()));
        let filled: u8 = cells.map(|cell| u8::from(cell == Some(true))).iter().sum();
        Self(u16::from_le_bytes([left | middle << 1 | right << 2, (left + middle + right) | filled << 4]))
    }
}

/// Kept up to date whether or not a clue stands in its middle.
#[derive(Clone, Copy, Default)]
pub(super) struct Block(u32);

impl Block {
    /// What a cell in this state adds to a block, in that row and column of it.
    #[inline]
    pub(super) fn share(cell: Option<bool>, row: usize, col: usize) -> u32 {
        let (open, filled) = (u32::from(cell.is_none()), u32::from(cell == Some(true)));
        open << (8 * row + col) | open << OPEN | filled << FILLED
    }

    /// What all nine cells add, from the top row down.
    #[inline]
    pub(super) fn shares(rows: [Three; 3]) -> u32 {
        let [up, level, down] = rows.map(|row| u32::from(row.0));
        up & 7 | (level & 7) << 8 | (down & 7) << 16 | (up + level + down) >> 8 << OPEN
    }

    /// Adds shares. A difference of two may have wrapped around.
    #[inline]
    pub(super) fn add(&mut self, shares: u32) {
        self.0 = self.0.wrapping_add(shares);
    }

    pub(super) fn open_cells(self) -> u32 {
        self.0 & CELLS
    }

    pub(super) fn open_count(self) -> i32 {
        (self.0 >> OPEN & 15) as i32
    }

    pub(super) fn need(self) -> i32 {
        (self.0 >> CLUE & 15) as i32 - (self.0 >> FILLED) as i32
    }

    pub(super) fn has_clue(self) -> bool {
        self.0 & HAS_CLUE != 0
    }

    pub(super) fn clue(self) -> Option<u8> {
        self.has_clue().then_some((self.0 >> CLUE & 15) as u8)
    }

    pub(super) fn set_clue(&mut self, clue: Option<u8>) {
        self.0 =
            self.0 & !(HAS_CLUE | 15 << CLUE) | clue.map_or(0, |clue| HAS_CLUE | u32::from(clue) << CLUE);
    }

    /// Notes that a clue here is in `queue`, and tells whether that is news.
    #[inline]
    pub(super) fn join(&mut self, queue: u32) -> bool {
        let joined = ((self.0 & HAS_CLUE) * (queue / HAS_CLUE)) & !self.0;
        self.0 |= joined;
        joined != 0
    }

    pub(super) fn leave(&mut self, queue: u32) {
        self.0 &= !queue;
    }
}
