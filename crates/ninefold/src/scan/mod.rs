//! Row kernels, each written once over vectors of 64 bytes and compiled for every instruction set.
//!
//! Kernels read and write whole vectors, so text and output must have [`SLACK`] spare bytes after a row.
//! They are `#[inline(always)]` because they take the instruction set of the caller that dispatched them.

mod bits;
mod cells;
mod pages;
mod recover;
mod window;

pub(crate) use bits::Bits;
pub(crate) use cells::{Alphabet, is_gap, parse_cells};
pub use recover::BrokenClue;
pub(crate) use recover::{ClueRows, Recovery};
pub(crate) use window::{Digits, Shape, Window};

use fearless_simd::{Level as Isa, dispatch};

use crate::{Clues, Grid, Layout, Rules};

const LANES: usize = 64;
/// How far past the end of a row a kernel may read or write.
pub(crate) const SLACK: usize = 2 * LANES + 8;

/// A mask of the lowest `count` lanes, for `count` up to 64.
#[inline(always)]
fn low_bits(count: usize) -> u64 {
    ((1u128 << count) - 1) as u64
}

/// Every clue that `layout` has under `rules`. Under [`Rules::Mines`] a mine has none.
///
/// ```
/// use ninefold::{Layout, Rules};
///
/// let mines = Layout::from_rows(["X..", "...", ".X."])?;
/// assert_eq!(ninefold::count(&mines, Rules::Mines).to_rows(), [".10", "221", "1.1"]);
/// assert_eq!(ninefold::count(&mines, Rules::Mosaic).to_rows(), ["110", "221", "111"]);
/// # Ok::<(), ninefold::Error>(())
/// ```
pub fn count(layout: &Layout, rules: Rules) -> Clues {
    let margin = 2 * rules.frame();
    let (rows, cols) = (layout.rows().saturating_add(margin), layout.cols().saturating_add(margin));
    if layout.cells().is_empty() {
        return Grid::filled(rows, cols, Some(0));
    }
    const MINE: u8 = u8::MAX;
    let digits = Digits::new(std::array::from_fn(|count| count as u8), MINE, false);
    let mut window = Window::new(rules);
    window.start(layout.cols());
    let mut clues = Grid::filled(rows, cols, None);
    let mut line = vec![0; cols + SLACK];
    let mut out = clues.cells_mut().chunks_exact_mut(cols);
    let (shape, pushes) = (window.shape(&digits), layout.rows() + window.closing_rows());
    dispatch!(Isa::new(), simd => {
        let mut pass = window.pass(simd, &digits, shape);
        for row in 0..pushes {
            if pass.push_cells(if row < layout.rows() { layout.row(row) } else { &[] }, &mut line) > 0 {
                let clues = out.next().unwrap_or_default();
                clues.iter_mut().zip(&line).for_each(|(clue, &count)| *clue = (count != MINE).then_some(count));
            }
        }
    });
    clues
}
