//! Scaling by exact area averaging.
//!
//! Along an axis of `from` pixels and `to` cells, measure in units of 1/(`from`·`to`) of the whole: a pixel
//! is `to` units long and a cell `from`, so every overlap is a whole number. Area is the product of the two
//! overlaps, so the axes can be summed one after the other, and divided once at the end.

use ninefold::Grid;

use super::Picture;

/// A brightness with eight bits of fraction: a hairline darkens a large cell by less than one whole step.
pub(super) type Tone = u16;

pub(super) fn tone(brightness: u8) -> Tone {
    Tone::from(brightness) << 8
}

/// The mean under each cell of a value for each pixel, which is given the pixel's index.
pub(super) fn means(picture: &Picture, rows: usize, cols: usize, value: impl Fn(usize) -> u8) -> Grid<Tone> {
    let (width, height) = (picture.width, picture.height);
    let pixel = |y: usize, x: usize| u64::from(value(y * width + x));
    let mean = |sum: u64| ((sum << 8) / picture.brightness.len() as u64) as Tone;
    // Rows first is kind to the cache, unless the sums in between would be far more that way.
    if height as u64 * cols as u64 <= 2 * width as u64 * rows as u64 {
        let sums = Grid::from_fn(height, cols, |at| covered(at.col, width, cols, |x| pixel(at.row, x)));
        let sum = |y: usize, col: usize| sums.cells()[y * cols + col];
        Grid::from_fn(rows, cols, |at| mean(covered(at.row, height, rows, |y| sum(y, at.col))))
    } else {
        let sums = Grid::from_fn(rows, width, |at| covered(at.row, height, rows, |y| pixel(y, at.col)));
        let sum = |row: usize, x: usize| sums.cells()[row * width + x];
        Grid::from_fn(rows, cols, |at| mean(covered(at.col, width, cols, |x| sum(at.row, x))))
    }
}

/// The sum of the values under `cell`, each times its overlap.
fn covered(cell: usize, from: usize, to: usize, value: impl Fn(usize) -> u64) -> u64 {
    let (start, end, to) = (cell as u64 * from as u64, (cell as u64 + 1) * from as u64, to as u64);
    (start / to..end.div_ceil(to))
        .map(|at| value(at as usize) * (end.min((at + 1) * to) - start.max(at * to)))
        .sum()
}
