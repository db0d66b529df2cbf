//! Scaling by exact area averaging.
//!
//! Along an axis of `from` pixels and `to` cells, measure in units of 1/(`from`·`to`) of the whole: a pixel
//! is `to` units long and a cell `from`, so every overlap is a whole number. Area is the product of the two
//! overlaps, so the axes can be summed one after the other, and divided once at the end.

use ninefold::{Grid, Pos};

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
        let sums = table(height, cols, |y, col| covered(col, width, cols, |x| pixel(y, x)));
        Grid::from_fn(rows, cols, |Pos { row, col }| {
            mean(covered(row, height, rows, |y| sums[y * cols + col]))
        })
    } else {
        let sums = table(rows, width, |row, x| covered(row, height, rows, |y| pixel(y, x)));
        Grid::from_fn(rows, cols, |Pos { row, col }| {
            mean(covered(col, width, cols, |x| sums[row * width + x]))
        })
    }
}

fn table(rows: usize, cols: usize, entry: impl Fn(usize, usize) -> u64 + Copy) -> Vec<u64> {
    (0..rows).flat_map(|row| (0..cols).map(move |col| entry(row, col))).collect()
}

/// The sum of the values under `cell`, each times its overlap.
fn covered(cell: usize, from: usize, to: usize, value: impl Fn(usize) -> u64) -> u64 {
    let (start, end, to) = (cell as u64 * from as u64, (cell as u64 + 1) * from as u64, to as u64);
    (start / to..end.div_ceil(to))
        .map(|at| value(at as usize) * (end.min((at + 1) * to) - start.max(at * to)))
        .sum()
}
