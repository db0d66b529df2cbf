//! Counting over a window of three rows.
//!
//! The 3×3 sum is separable: add the three rows, then add three shifted copies of that. The shifts
//! slide lanes in from the neighbouring vectors, so every load is aligned with an earlier store.

use fearless_simd::{prelude::*, u8x16, u8x64};

use super::{Alphabet, LANES, parse_cells};
use crate::Rules;

/// One byte a cell, 0 or 1. Lanes past the end of the row are 0.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([u8; LANES]);

/// How counts are printed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digits {
    /// The symbol for each count, and at `MINE` the symbol for a mine.
    symbols: [u8; 16],
    spaced: bool,
}

const MINE: u8 = 15;

impl Digits {
    pub(crate) fn new(counts: [u8; 10], mine: u8, spaced: bool) -> Self {
        Self { symbols: std::array::from_fn(|index| *counts.get(index).unwrap_or(&mine)), spaced }
    }
}

/// The last three rows of a layout. Push its rows, then `closing_rows` empty ones, printing after each.
pub(crate) struct Window {
    rules: Rules,
    cols: usize,
    /// Vectors a row.
    width: usize,
    cells: Vec<Vector>,
    /// Where the rows start in `cells`, oldest first.
    starts: [usize; 3],
    pushed: u64,
}

impl Window {
    pub(crate) fn new(rules: Rules) -> Self {
        Self { rules, cols: 0, width: 0, cells: Vec::new(), starts: [0; 3], pushed: 0 }
    }

    /// Starts a layout of at least one column, with empty rows above it.
    #[inline]
    pub(crate) fn start(&mut self, cols: usize) {
        (self.cols, self.width, self.pushed) = (cols, cols.div_ceil(LANES), 0);
        self.starts = [0, self.width, 2 * self.width];
        self.cells.clear();
        self.cells.resize(3 * self.width, Vector([0; LANES]));
    }

    pub(crate) fn closing_rows(&self) -> usize {
        1 + self.rules.frame()
    }

    /// The bytes that `print` writes, its line end included.
    #[inline(always)]
    pub(crate) fn line_len(&self, digits: &Digits) -> usize {
        let counts = self.cols + 2 * self.rules.frame();
        if digits.spaced { 2 * counts } else { counts + 1 }
    }

    #[inline(always)]
    fn advance(&mut self) {
        let [oldest, middle, newest] = self.starts;
        self.starts = [middle, newest, oldest];
        self.pushed += 1;
    }

    /// Pushes a row; cells that it lacks are empty.
    #[inline(always)]
    pub(crate) fn push_cells(&mut self, cells: &[bool]) {
        let row = &mut self.cells[self.starts[0]..][..self.width];
        row.fill(Vector([0; LANES]));
        for (vector, cells) in row.iter_mut().zip(cells.chunks(LANES)) {
            vector.0.iter_mut().zip(cells).for_each(|(lane, &cell)| *lane = u8::from(cell));
        }
        self.advance();
    }

    /// Pushes the row that `text` starts with, if it is clean. If not, only a row that is no longer
    /// needed has changed.
    #[inline(always)]
    pub(crate) fn push_text<S: Simd>(&mut self, simd: S, text: &[u8], alphabet: Alphabet) -> bool {
        let row = &mut self.cells[self.starts[0]..][..self.width];
        let (one, zero) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
        let clean = parse_cells(
            simd,
            text,
            self.cols,
            alphabet,
            #[inline(always)]
            |index, filled| filled.select(one, zero).store_array(&mut row[index].0),
        );
        if clean {
            self.advance();
        }
        clean
    }

    /// Prints the counts of the middle row as a line, and returns its length: 0 while that row is still
    /// above the grid.
    #[inline(always)]
    pub(crate) fn print<S: Simd>(&self, simd: S, digits: &Digits, out: &mut [u8]) -> usize {
        let frame = self.rules.frame();
        if self.pushed + frame as u64 <= 1 {
            return 0;
        }
        let row = |age: usize| &self.cells[self.starts[age]..][..self.width];
        let (above, middle, below) = (row(0), row(1), row(2));
        let step = 1 + usize::from(digits.spaced);
        let zero = u8x64::splat(simd, 0);
        let symbols = u8x64::block_splat(u8x16::load_array(simd, digits.symbols));
        let mine = u8x64::splat(simd, if self.rules.clue_cell_is_empty() { MINE } else { 0 });

        let mut vectors = out[frame * step..].chunks_exact_mut(step * LANES);
        let (mut before, mut here) = (zero, column_sums(simd, above[0], middle[0], below[0]));
        for (index, out) in (0..middle.len()).zip(&mut vectors) {
            let next = index + 1;
            let after = if next < middle.len() {
                column_sums(simd, above[next], middle[next], below[next])
            } else {
                zero
            };
            let counts = before.slide::<63>(here) + here + here.slide::<1>(after);
            let is_mine = (zero - u8x64::load_array_ref(simd, &middle[index].0)) & mine;
            let text = symbols.swizzle_dyn_within_blocks(counts | is_mine);
            if digits.spaced {
                let (low, high) = text.interleave(u8x64::splat(simd, b' '));
                low.store_slice(&mut out[..LANES]);
                high.store_slice(&mut out[LANES..2 * LANES]);
            } else {
                text.store_slice(&mut out[..LANES]);
            }
            (before, here) = (here, after);
        }

        if frame == 1 {
            // A clue on the frame sees only the column next to it.
            for (at, col) in [(0, 0), (self.cols + 1, self.cols - 1)] {
                let count = [above, middle, below].map(|row| row[col / LANES].0[col % LANES]);
                out[at * step..][..step].fill(b' ');
                out[at * step] = digits.symbols[usize::from(count[0] + count[1] + count[2])];
            }
        }
        let len = self.line_len(digits);
        out[len - 1] = b'\n';
        len
    }
}

#[inline(always)]
fn column_sums<S: Simd>(simd: S, above: Vector, middle: Vector, below: Vector) -> u8x64<S> {
    u8x64::load_array(simd, above.0) + u8x64::load_array(simd, middle.0) + u8x64::load_array(simd, below.0)
}
