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
    /// Three rows, which take turns at being the newest.
    cells: Vec<Vector>,
    pushed: u64,
}

impl Window {
    pub(crate) fn new(rules: Rules) -> Self {
        Self { rules, cols: 0, cells: Vec::new(), pushed: 0 }
    }

    /// Starts a layout of at least one column, with empty rows above it.
    #[inline]
    pub(crate) fn start(&mut self, cols: usize) {
        (self.cols, self.pushed) = (cols, 0);
        self.cells.clear();
        self.cells.resize(3 * cols.div_ceil(LANES), Vector([0; LANES]));
    }

    pub(crate) fn closing_rows(&self) -> usize {
        1 + self.rules.frame()
    }

    /// The bytes in a printed line, its end included.
    #[inline(always)]
    pub(crate) fn line_len(&self, digits: &Digits) -> usize {
        let counts = self.cols + 2 * self.rules.frame();
        if digits.spaced { 2 * counts } else { counts + 1 }
    }

    #[inline(always)]
    pub(crate) fn shape(&self, digits: &Digits) -> Shape {
        Shape { vectors: self.cols.div_ceil(LANES), frame: self.rules.frame(), spaced: digits.spaced }
    }

    /// Readies the window for some rows. `shape` must be its own.
    #[inline(always)]
    pub(crate) fn pass<S: Simd>(&mut self, simd: S, digits: &Digits, shape: Shape) -> Pass<'_, S> {
        let line_len = self.line_len(digits);
        let (first, rest) = self.cells[..3 * shape.vectors].split_at_mut(shape.vectors);
        let (second, third) = rest.split_at_mut(shape.vectors);
        let [oldest, middle, newest] = match self.pushed % 3 {
            0 => [first, second, third],
            1 => [second, third, first],
            _ => [third, first, second],
        };
        let width = shape.vectors;
        Pass {
            rows: [&mut oldest[..width], &mut middle[..width], &mut newest[..width]],
            // The same number, spelt so that the compiler sees how many vectors it takes.
            cols: (width - 1) * LANES + (self.cols - 1) % LANES + 1,
            pushed: self.pushed,
            saved_pushed: &mut self.pushed,
            shape,
            line_len,
            symbols: u8x64::block_splat(u8x16::load_array(simd, digits.symbols)),
            mine: u8x64::splat(simd, if self.rules.clue_cell_is_empty() { MINE } else { 0 }),
        }
    }
}

/// What a row's loops depend on. Where a caller passes a constant, they unroll and their checks fold away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shape {
    vectors: usize,
    frame: usize,
    spaced: bool,
}

impl Shape {
    pub(crate) const fn plain(vectors: usize) -> Self {
        Self { vectors, frame: 0, spaced: false }
    }
}

/// A window at work, held in local variables so that it stays in registers from row to row.
pub(crate) struct Pass<'a, S: Simd> {
    /// Oldest first.
    rows: [&'a mut [Vector]; 3],
    cols: usize,
    pushed: u64,
    saved_pushed: &'a mut u64,
    shape: Shape,
    line_len: usize,
    symbols: u8x64<S>,
    mine: u8x64<S>,
}

impl<S: Simd> Drop for Pass<'_, S> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.saved_pushed = self.pushed;
    }
}

impl<S: Simd> Pass<'_, S> {
    #[inline(always)]
    fn advance(&mut self) {
        let [oldest, middle, newest] = std::mem::take(&mut self.rows);
        self.rows = [middle, newest, oldest];
        self.pushed += 1;
    }

    /// Pushes a row; cells that it lacks are empty.
    #[inline(always)]
    pub(crate) fn push_cells(&mut self, cells: &[bool]) {
        self.rows[0].fill(Vector([0; LANES]));
        for (vector, cells) in self.rows[0].iter_mut().zip(cells.chunks(LANES)) {
            vector.0.iter_mut().zip(cells).for_each(|(lane, &cell)| *lane = u8::from(cell));
        }
        self.advance();
    }

    /// Pushes the row that `text` starts with, if it is clean. If not, only a row that is no longer
    /// needed has changed.
    #[inline(always)]
    pub(crate) fn push_text(&mut self, text: &[u8], alphabet: Alphabet) -> bool {
        let (simd, row) = (self.mine.simd, &mut self.rows[0][..self.shape.vectors]);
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
    pub(crate) fn print(&self, out: &mut [u8]) -> usize {
        let (simd, Shape { vectors, frame, spaced }) = (self.mine.simd, self.shape);
        if self.pushed + frame as u64 <= 1 {
            return 0;
        }
        let (above, middle, below) =
            (&self.rows[0][..vectors], &self.rows[1][..vectors], &self.rows[2][..vectors]);
        let load = |vector: &Vector| u8x64::load_array_ref(simd, &vector.0);
        let (step, zero) = (1 + usize::from(spaced), u8x64::splat(simd, 0));
        let line = &mut out[frame * step..].as_chunks_mut::<LANES>().0[..vectors * step];
        let (mut before, mut here) = (zero, load(&above[0]) + load(&middle[0]) + load(&below[0]));
        for index in 0..vectors {
            let next = index + 1;
            let after = if next < vectors {
                load(&above[next]) + load(&middle[next]) + load(&below[next])
            } else {
                zero
            };
            let counts = before.slide::<63>(here) + here + here.slide::<1>(after);
            let text =
                self.symbols.swizzle_dyn_within_blocks(counts | ((zero - load(&middle[index])) & self.mine));
            if spaced {
                let (low, high) = text.interleave(u8x64::splat(simd, b' '));
                low.store_array(&mut line[2 * index]);
                high.store_array(&mut line[2 * index + 1]);
            } else {
                text.store_array(&mut line[index]);
            }
            (before, here) = (here, after);
        }

        if frame == 1 {
            // A clue on the frame sees only the column next to it.
            let symbols = self.symbols.to_array();
            for (at, col) in [(0, 0), (self.cols + 1, self.cols - 1)] {
                let count = [above, middle, below].map(|row| row[col / LANES].0[col % LANES]);
                out[at * step..][..step].fill(b' ');
                out[at * step] = symbols[usize::from(count[0] + count[1] + count[2])];
            }
        }
        out[self.line_len - 1] = b'\n';
        self.line_len
    }
}
