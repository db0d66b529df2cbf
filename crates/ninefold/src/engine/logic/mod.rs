//! The one propagator: one-clue and two-clue deduction, and the only place where rules become
//! constraints. This file holds its state, and `deduce` its reasoning.
//!
//! The state can move both ways (cells can be forgotten and clues withdrawn), so that generators redo
//! only what depended on a change.

mod blocks;
mod deduce;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use self::blocks::{Blocks, IN_SINGLES, Near, Shared};
pub(crate) use self::deduce::Deduction;
use crate::base::{Grid, Layout, Marks, Pos, Puzzle, Rules};

/// A place in the padded grid. A clue has the same site as the cell under it.
pub(crate) type Site = usize;

/// Rows and columns before the first cell: a frame, and two more to look for overlapping clues.
const PAD: usize = 3;
/// Rows share their padding: four columns keep the frames of two rows from overlapping.
const GAP: usize = 4;

/// Something that says how many cells of a set are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// No cells, and none filled.
    Nothing,
    Clue(Site),
    Total,
}

#[derive(Clone)]
pub(crate) struct Logic {
    rules: Rules,
    rows: usize,
    cols: usize,
    stride: usize,
    /// Padding is empty.
    cells: Box<[Option<bool>]>,
    blocks: Blocks,
    total: Option<usize>,
    filled: usize,
    open: usize,
    /// Clues whose block changed since they were last looked at alone, and with their neighbours.
    singles: VecDeque<u32>,
    pairs: VecDeque<u32>,
}

impl Logic {
    /// The puzzle as given, with nothing deduced yet. A flag on a Minesweeper clue is the one
    /// contradiction that shows at once: its place is the error.
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, Pos> {
        let mut logic = Self::blank(puzzle.rules(), puzzle.rows(), puzzle.cols());
        logic.total = puzzle.total();
        for (row, marks) in puzzle.marks().iter_rows().enumerate() {
            let first = logic.cell_site(Pos::new(row, 0));
            logic.cells[first..][..marks.len()].copy_from_slice(marks);
        }
        let mut singles = vec![0; puzzle.clues().cells().iter().filter(|clue| clue.is_some()).count() + 1];
        let mut queued = 0;
        for (row, clues) in puzzle.clues().iter_rows().enumerate() {
            let first = logic.clue_site(Pos::new(row, 0));
            logic.blocks.place(first, clues);
            for (site, clue) in (first..).zip(clues) {
                // Where clues stand is too irregular to branch on.
                singles[queued] = site as u32;
                queued += usize::from(clue.is_some());
            }
        }
        singles.truncate(queued);
        if logic.rules.clue_cell_is_empty() {
            for site in singles.iter().map(|&site| site as usize) {
                if logic.cells[site].replace(false) == Some(true) {
                    return Err(logic.cell_pos(site));
                }
            }
        }
        logic.singles = singles.into();
        logic.pairs.reserve(queued.min(deduce::BAND));
        logic.tally();
        Ok(logic)
    }

    /// A grid of undecided cells with no clues.
    pub(crate) fn undecided(rules: Rules, rows: usize, cols: usize) -> Self {
        let mut logic = Self::blank(rules, rows, cols);
        for row in 0..rows {
            let first = logic.cell_site(Pos::new(row, 0));
            logic.cells[first..][..cols].fill(None);
        }
        logic.tally();
        logic
    }

    /// A game of Minesweeper on these mines before its first click, of which only the total is known.
    pub(crate) fn covered(layout: &Layout) -> Self {
        Self { total: Some(layout.total()), ..Self::undecided(Rules::Mines, layout.rows(), layout.cols()) }
    }

    /// What so many bytes for each site come to on such a grid.
    pub(crate) fn bytes(rows: usize, cols: usize, per_site: usize) -> usize {
        (rows + 2 * PAD + 1).saturating_mul(cols + GAP).saturating_mul(per_site)
    }

    fn blank(rules: Rules, rows: usize, cols: usize) -> Self {
        let (stride, sites) = (cols + GAP, Self::bytes(rows, cols, 1));
        Self {
            rules,
            rows,
            cols,
            stride,
            cells: vec![Some(false); sites].into(),
            blocks: Blocks::new(sites, stride),
            total: None,
            filled: 0,
            open: 0,
            singles: VecDeque::new(),
            pairs: VecDeque::new(),
        }
    }

    /// Works out every block and the grid's own counts from the cells.
    fn tally(&mut self) {
        self.blocks.tally(&self.cells);
        let count = |wanted: Option<bool>| -> usize {
            let in_chunk =
                |cells: &[Option<bool>]| cells.iter().fold(0, |sum, &cell| sum + u8::from(cell == wanted));
            self.cells.chunks(128).map(|cells| usize::from(in_chunk(cells))).sum()
        };
        (self.open, self.filled) = (count(None), count(Some(true)));
    }

    /// One more than the largest site, for tables indexed by site.
    pub(crate) fn sites(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// The rows and columns of the grid.
    pub(crate) fn sides(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    pub(crate) fn total(&self) -> Option<usize> {
        self.total
    }

    /// How many cells the grid has.
    pub(crate) fn area(&self) -> usize {
        self.rows * self.cols
    }

    /// How far apart the sites of two rows are.
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    pub(crate) fn cell_site(&self, cell: Pos) -> Site {
        (cell.row + PAD) * self.stride + cell.col + PAD
    }

    pub(crate) fn clue_site(&self, clue: Pos) -> Site {
        self.cell_site(clue) - self.rules.frame() * (self.stride + 1)
    }

    pub(crate) fn cell_pos(&self, site: Site) -> Pos {
        let offset = site - PAD * (self.stride + 1);
        Pos::new(offset / self.stride, offset % self.stride)
    }

    pub(crate) fn clue_pos(&self, site: Site) -> Pos {
        self.cell_pos(site + self.rules.frame() * (self.stride + 1))
    }

    /// The nine sites around `site`, itself included: a clue's cells, or the clues over a cell.
    #[inline]
    pub(crate) fn around(&self, site: Site) -> [Site; 9] {
        let (up, down) = (site - self.stride, site + self.stride);
        [up - 1, up, up + 1, site - 1, site, site + 1, down - 1, down, down + 1]
    }

    /// The clues that count `cell`, row by row.
    #[inline]
    pub(crate) fn clues_over(&self, cell: Site) -> impl Iterator<Item = Site> {
        self.around(cell).into_iter().filter(|&site| self.clue(site).is_some())
    }

    pub(crate) fn cell(&self, site: Site) -> Option<bool> {
        self.cells[site]
    }

    /// Every cell, by site.
    pub(crate) fn cells(&self) -> &[Option<bool>] {
        &self.cells
    }

    pub(crate) fn clue(&self, site: Site) -> Option<u8> {
        self.blocks.clue(site)
    }

    /// What is known of every cell.
    pub(crate) fn marks(&self) -> Marks {
        let mut marks = Grid::filled(self.rows, self.cols, None);
        for (row, cells) in marks.cells_mut().chunks_mut(self.cols).enumerate() {
            cells.copy_from_slice(&self.cells[self.cell_site(Pos::new(row, 0))..][..self.cols]);
        }
        marks
    }

    /// How many more cells the source needs filled; below 0 if it has too many.
    pub(crate) fn need(&self, source: Source) -> i64 {
        match source {
            Source::Nothing => 0,
            Source::Clue(site) => self.blocks.room(site, true).into(),
            Source::Total => self.total.unwrap_or(0).min(1 << 30) as i64 - self.filled as i64,
        }
    }

    /// How many of the source's cells are undecided. For `Total` that is the grid's, given or not.
    pub(crate) fn open_count(&self, source: Source) -> usize {
        match source {
            Source::Nothing => 0,
            Source::Clue(site) => self.blocks.open_count(site) as usize,
            Source::Total => self.open,
        }
    }

    /// Whether no cell is undecided.
    pub(crate) fn is_decided(&self) -> bool {
        self.open == 0
    }

    /// The undecided cells of the block around `site`, row by row.
    #[inline]
    pub(crate) fn open_cells(&self, site: Site) -> impl Iterator<Item = Site> + use<> {
        let rows = self.open_rows(site).map(|row| Near::from(row.wrapping_mul(0x0102_0400) >> 24));
        self.sites_of(site - self.stride - 1, rows[0] | rows[1] << 8 | rows[2] << 16)
    }

    /// The rows of the block around `site`, with a byte for each cell that is 1 if it is undecided.
    #[inline(always)]
    fn open_rows(&self, site: Site) -> [u32; 3] {
        [self.open_three(site - self.stride), self.open_three(site), self.open_three(site + self.stride)]
    }

    #[inline(always)]
    fn open_three(&self, middle: Site) -> u32 {
        let [a, b, c, d] = *self.cells[middle - 1..].first_chunk().expect("the padding");
        // These codes are how the cells are stored, so that this is one load.
        let code = |cell: Option<bool>| cell.map_or(2, u8::from);
        u32::from_le_bytes([code(a), code(b), code(c), code(d)]) >> 1 & 0x01_0101
    }

    /// The clues that still have an undecided cell, row by row.
    pub(crate) fn open_clues(&self) -> impl Iterator<Item = Site> {
        self.blocks.open_clues()
    }

    /// Those clues, and then the total if there is one.
    pub(crate) fn open_sources(&self) -> Vec<Source> {
        self.open_clues().map(Source::Clue).chain(self.total.map(|_| Source::Total)).collect()
    }

    /// Every undecided cell, row by row.
    pub(crate) fn undecided_cells(&self) -> impl Iterator<Item = Site> {
        self.cells.iter().enumerate().filter(|(_, cell)| cell.is_none()).map(|(site, _)| site)
    }

    #[inline]
    fn sites_of(&self, corner: Site, mut bits: Near) -> impl Iterator<Item = Site> + use<> {
        let stride = self.stride;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(corner + bit / 8 * stride + bit % 8)
        })
    }

    /// Opens a safe Minesweeper cell, which shows its number.
    pub(crate) fn reveal(&mut self, cell: Pos, number: u8) {
        let site = self.cell_site(cell);
        if self.cell(site).is_none() {
            self.set_cell(site, Some(false));
        }
        self.set_clue(site, Some(number));
    }

    /// Corrects the clues over a cell of the hidden layout that has changed, and is now `filled` or not.
    pub(crate) fn recount(&mut self, cell: Site, filled: bool) {
        for site in self.around(cell) {
            if let Some(clue) = self.clue(site) {
                self.set_clue(site, Some(if filled { clue + 1 } else { clue - 1 }));
            }
        }
    }

    /// Places, changes or withdraws a clue. The cell under it is the caller's to set.
    pub(crate) fn set_clue(&mut self, site: Site, clue: Option<u8>) {
        self.blocks.set_clue(site, clue);
        if self.blocks.join(site, IN_SINGLES) {
            self.singles.push_back(site as u32);
        }
    }

    /// Decides a cell of the grid, changes it, or with `None` forgets it.
    #[inline(always)]
    pub(crate) fn set_cell(&mut self, site: Site, value: Option<bool>) {
        let old = std::mem::replace(&mut self.cells[site], value);
        let gained = i8::from(value == Some(true)) - i8::from(old == Some(true));
        self.open = self.open + usize::from(value.is_none()) - usize::from(old.is_none());
        self.filled = self.filled.wrapping_add_signed(gained.into());
        let corner = site - self.stride - 1;
        let joined = self.blocks.change(corner, old, value);
        self.sites_of(corner, joined).for_each(|clue| self.singles.push_back(clue as u32));
    }

    /// Decides every undecided cell of a clue alike. It is quicker than a cell at a time, and queues in another order.
    #[inline(always)]
    fn set_rest(&mut self, clue: Site, filled: bool) {
        let (corner, count) = (clue - 2 * self.stride - 2, self.blocks.open_count(clue) as usize);
        let [singles, pairs] = self.blocks.decide(corner, Shared::of(self.open_rows(clue)), filled);
        for middle in [clue - self.stride, clue, clue + self.stride] {
            self.cells[middle - 1..][..3].iter_mut().for_each(|cell| *cell = Some(cell.unwrap_or(filled)));
        }
        (self.open, self.filled) = (self.open - count, self.filled + count * usize::from(filled));
        self.sites_of(corner, singles).for_each(|clue| self.singles.push_back(clue as u32));
        self.sites_of(corner, pairs).for_each(|clue| self.pairs.push_back(clue as u32));
    }
}
