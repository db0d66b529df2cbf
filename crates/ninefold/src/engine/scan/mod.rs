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

use crate::base::{Clues, Error, Grid, Layout, Limit, Puzzle, Result, Rules};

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
    let mut clues = Grid::filled(rows, cols, None);
    let spell = |count| (count != MINE).then_some(count);
    count_cells(layout.cells(), layout.cols(), rules, clues.cells_mut(), spell, |_| &mut []);
    clues
}

impl Puzzle {
    /// Whether `layout` meets every clue, every mark and the total.
    pub(crate) fn is_solved_by(&self, layout: &Layout) -> bool {
        (layout.rows(), layout.cols()) == (self.rows(), self.cols())
            && self.total().is_none_or(|total| total == layout.total())
            // Where marks and clues stand is too irregular to branch on.
            && (self.marks().cells().iter().zip(layout.cells()))
                .fold(true, |all, (mark, &cell)| all & (mark.unwrap_or(cell) == cell))
            && (self.clues().cells().iter().zip(count(layout, self.rules()).cells()))
                .map(|(clue, counted)| (clue.unwrap_or(u8::MAX), counted.unwrap_or(u8::MAX)))
                .fold(true, |all, (clue, counted)| all & ((clue == u8::MAX) | (clue == counted)))
    }
}

/// As [`count`], between arrays that are held elsewhere, row by row. Any cell but 0 is filled, and a place with
/// no clue gets −1.
///
/// ```
/// let mut clues = [0; 6];
/// ninefold::count_into(&[255, 0, 0, 0, 0, 0], 3, ninefold::Rules::Mines, &mut clues)?;
/// assert_eq!(clues, [-1, 1, 0, 1, 1, 0]);
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// [`Error::Invalid`] unless there are whole rows of `cols` cells, and `clues` has just the room for theirs.
/// [`Error::TooLarge`] past [`Limit::Columns`].
pub fn count_into(cells: &[u8], cols: usize, rules: Rules, clues: &mut [i8]) -> Result<()> {
    Limit::Columns.check(1, cols as u64)?;
    let (found, room, margin) = (cells.len(), clues.len(), 2 * rules.frame());
    if found == 0 || !found.is_multiple_of(cols) {
        return Err(Error::Invalid(format!("{found} cells do not make rows of {cols}")));
    }
    let needed = (found / cols + margin).saturating_mul(cols + margin);
    if room != needed {
        return Err(Error::Invalid(format!("there is room for {room} clues, but the layout has {needed}")));
    }
    count_cells(cells, cols, rules, clues, u8::cast_signed, bytemuck::cast_slice_mut);
    Ok(())
}

/// What a mine is counted as, where it has no clue.
const MINE: u8 = u8::MAX;

/// There must be a cell, and `clues` must be of the right size. Clues that are counts as they stand are written in
/// place, through `as_bytes`, which saves a third of the time. For others it gives nothing, and each is `spell`ed.
fn count_cells<T: Copy + Into<u8>, C>(
    cells: &[T],
    cols: usize,
    rules: Rules,
    clues: &mut [C],
    spell: impl Fn(u8) -> C,
    as_bytes: impl Fn(&mut [C]) -> &mut [u8],
) {
    let digits = Digits::new(std::array::from_fn(|count| count as u8), MINE, false);
    let mut window = Window::new(rules);
    window.start(cols);
    let width = cols + 2 * rules.frame();
    let (mut line, mut done) = (vec![0; width + SLACK], 0);
    let rows = cells.chunks_exact(cols).chain(std::iter::repeat_n(&[][..], window.closing_rows()));
    let shape = window.shape(&digits);
    dispatch!(Isa::new(), simd => {
        let mut pass = window.pass(simd, &digits, shape);
        for row in rows {
            // What the kernel writes past a row is overwritten by the next. The last rows have no room for it.
            let place = as_bytes(&mut clues[done..]).get_mut(..line.len());
            let is_in_place = place.is_some();
            if pass.push_cells(row, place.unwrap_or(&mut line)) > 0 {
                if !is_in_place {
                    clues[done..][..width].iter_mut().zip(&line).for_each(|(clue, &count)| *clue = spell(count));
                }
                done += width;
            }
        }
    });
}
