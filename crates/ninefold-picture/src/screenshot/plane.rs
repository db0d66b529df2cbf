//! Brightness alone, in which the grid is sought. Compression keeps it sharper than colour.

use std::ops::Range;

use super::Screenshot;

pub(super) struct Plane {
    pub(super) width: usize,
    pub(super) height: usize,
    values: Vec<u8>,
}

/// The picture at one scale, as it is and mirrored in its diagonal. Whatever finds upright lines in the
/// first finds level lines in the second, so each measure is written once. Pairs are `[x, y]` throughout.
pub(super) struct Level {
    pub(super) planes: [Plane; 2],
    /// The screenshot's pixels to one of these.
    pub(super) scale: usize,
    /// The faintest edge that is more than noise, in steps of brightness.
    pub(super) faintest: f32,
}

impl Level {
    pub(super) fn of(plane: Plane, scale: usize) -> Self {
        let mirrored = plane.mirrored();
        Self { planes: [plane, mirrored], scale, faintest: 2.5 }
    }
}

/// The screenshot at its size over `scale`, at half of that, and so on while a few cells would fit.
pub(super) fn pyramid(screenshot: &Screenshot, scale: usize) -> Vec<Level> {
    let first = (0..scale.ilog2()).fold(Plane::of(screenshot), |plane, _| plane.halved());
    std::iter::successors(Some(first), |plane| (plane.width.min(plane.height) >= 128).then(|| plane.halved()))
        .enumerate()
        .map(|(halvings, plane)| Level::of(plane, scale << halvings))
        .collect()
}

impl Plane {
    pub(super) fn of(screenshot: &Screenshot) -> Self {
        let luma = |&[red, green, blue]: &[u8; 3]| {
            ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
        };
        let values = screenshot.pixels().iter().map(luma).collect();
        Self { width: screenshot.width, height: screenshot.height, values }
    }

    /// The brightness between pixels, or none outside the picture.
    #[inline]
    pub(super) fn sample(&self, [x, y]: [f32; 2]) -> Option<f32> {
        let (x, y) = (x - 0.5, y - 0.5);
        let (left, top) = (x as i32, y as i32);
        if x < 0.0 || y < 0.0 || left as usize + 1 >= self.width || top as usize + 1 >= self.height {
            return None;
        }
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let at = top as usize * self.width + left as usize;
        let line = |at: usize| mix(self.values[at].into(), self.values[at + 1].into(), x - left as f32);
        Some(mix(line(at), line(at + self.width), y - top as f32))
    }

    pub(super) fn row(&self, y: usize) -> &[u8] {
        &self.values[y * self.width..][..self.width]
    }

    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            let pairs = |y| self.row(y).as_chunks().0.iter().map(|&[a, b]| u16::from(a) + u16::from(b));
            values.extend(pairs(2 * y).zip(pairs(2 * y + 1)).map(|(a, b)| ((a + b + 2) / 4) as u8));
        }
        Self { width, height, values }
    }

    fn mirrored(&self) -> Self {
        const STRIP: usize = 32;
        let mut values = vec![0; self.values.len()];
        // A strip of rows stays in the cache while its columns are copied.
        for (strip, rows) in self.values.chunks(STRIP * self.width.max(1)).enumerate() {
            for (x, column) in values.chunks_exact_mut(self.height).enumerate() {
                let from = rows[x..].iter().step_by(self.width);
                column[strip * STRIP..].iter_mut().zip(from).for_each(|(to, &value)| *to = value);
            }
        }
        Self { width: self.height, height: self.width, values }
    }

    /// For each of `columns`, the mean over `rows` of `measure(rise)`, where the rise is from the pixel on
    /// its left to the one on its right. Past the picture's edge nothing rises.
    pub(super) fn rises(
        &self,
        columns: Range<usize>,
        rows: Range<usize>,
        measure: impl Fn(i16) -> i16,
    ) -> Vec<f32> {
        let mut sums = vec![0_i16; columns.len()];
        let (first, end) = (columns.start.max(1), columns.end.min(self.width.saturating_sub(1)));
        let rows = rows.start..rows.end.min(self.height);
        for y in rows.clone().filter(|_| first < end) {
            let (left, right) = (&self.row(y)[first - 1..], &self.row(y)[first + 1..=end]);
            for ((sum, &left), &right) in sums[first - columns.start..].iter_mut().zip(left).zip(right) {
                *sum = sum.saturating_add(measure(i16::from(right) - i16::from(left)));
            }
        }
        let share = 1.0 / rows.len().max(1) as f32;
        sums.iter().map(|&sum| f32::from(sum) * share).collect()
    }
}

/// Evens out contrast, so that a faint checkerboard is not drowned by black text.
pub(super) fn evened(contrast: f32) -> f32 {
    contrast / (contrast + 12.0)
}
