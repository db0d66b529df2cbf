//! A part of a photograph, straightened: an upright picture whose cells are square.

use ninefold::{Grid, Pos};

use super::mesh::Point;
use crate::Screenshot;
use crate::screenshot::lattice::per_axis;
use crate::screenshot::patch::per_channel;

/// The pixels of a cell.
pub(super) const PITCH: usize = 32;
/// The brightness that the lightest parts are raised to, and the most that any are multiplied by.
const EXPOSURE: (f32, f32) = (235.0, 3.0);
/// A pixel, in fixed point.
const ONE: f32 = 65536.0;

/// Where the corners of the cells are in the photograph.
pub(super) struct Sheet(pub(super) Grid<Point>);

fn mix<const N: usize>(a: [f32; N], b: [f32; N], share: f32) -> [f32; N] {
    std::array::from_fn(|n| a[n] + (b[n] - a[n]) * share)
}

impl Sheet {
    /// The place in the photograph of a point of the straight picture.
    pub(super) fn place(&self, [x, y]: Point) -> Point {
        let (x, y) = (x / PITCH as f32, y / PITCH as f32);
        let (col, row) = ((x as usize).min(self.0.cols() - 2), (y as usize).min(self.0.rows() - 2));
        let line = |row| mix(self.0[Pos { row, col }], self.0[Pos { row, col: col + 1 }], x - col as f32);
        mix(line(row), line(row + 1), y - row as f32)
    }

    /// What lies outside the photograph is a plain grey.
    pub(super) fn cut(&self, photo: &Screenshot) -> Screenshot {
        let (width, height) = ((self.0.cols() - 1) * PITCH, (self.0.rows() - 1) * PITCH);
        let (mut sums, mut counts) = (vec![None; width * height], [0_usize; 256]);
        for (Pos { row, col }, &corner) in self.0.iter().filter(|(pos, _)| pos.row > 0 && pos.col > 0) {
            let [a, b, c] = [(1, 1), (1, 0), (0, 1)].map(|(up, left)| self.0[Pos::new(row - up, col - left)]);
            // A cell with more pixels than it is given is averaged over several points to each.
            let points = (((a[0] - b[0]).hypot(a[1] - b[1]) / PITCH as f32 + 0.6) as usize).clamp(1, 3);
            let share = |pixel: usize, point: usize| {
                (pixel as f32 + (point as f32 + 0.5) / points as f32) / PITCH as f32
            };
            for y in 0..PITCH {
                // Each line of points runs from the cell's left side to its right, in fixed point.
                let mut totals = [[0_u32; 4]; PITCH];
                for line in 0..points {
                    let (left, right) = (mix(a, c, share(y, line)), mix(b, corner, share(y, line)));
                    let step = per_axis(|n| ((right[n] - left[n]) * ONE / (PITCH * points) as f32) as i64);
                    let mut at =
                        per_axis(|n| ((left[n].clamp(-1e6, 1e6) * ONE) as i64).wrapping_add(step[n] / 2));
                    for total in &mut totals {
                        for _ in 0..points {
                            add_point(total, photo, at, points == 1);
                            at = per_axis(|n| at[n].wrapping_add(step[n]));
                        }
                    }
                }
                let first = ((row - 1) * PITCH + y) * width + (col - 1) * PITCH;
                for (sum, [red, green, blue, weight]) in sums[first..].iter_mut().zip(totals) {
                    *sum = (weight > 0)
                        .then(|| [red, green, blue].map(|total| ((total + weight / 2) / weight) as u8));
                    sum.iter().for_each(|colour| counts[usize::from(colour[1])] += 1);
                }
            }
        }
        let ranked = |percent: usize| {
            let mut left = counts.iter().sum::<usize>() * percent / 100;
            let is_below = |&&count: &&usize| left.checked_sub(count).map(|rest| left = rest).is_some();
            counts.iter().take_while(is_below).count().min(255)
        };
        let gain = (EXPOSURE.0 / ranked(99).max(1) as f32).clamp(1.0, EXPOSURE.1);
        let (raised, usual): ([u8; 256], _) =
            (std::array::from_fn(|value| (value as f32 * gain) as u8), ranked(50) as u8);
        let raise = |colour: [u8; 3]| per_channel(|n| raised[usize::from(colour[n])]);
        let rgb = Vec::from_iter(sums.iter().map(|colour| raise(colour.unwrap_or([usual; 3]))));
        Screenshot { width, height, rgb: rgb.into_flattened() }
    }
}

pub(super) fn holds(photo: &Screenshot, [x, y]: Point) -> bool {
    x >= 0.0 && y >= 0.0 && x < photo.width as f32 && y < photo.height as f32
}

/// Adds the pixel at a point, or the four around it, to sums of red, green, blue and weight.
#[inline]
fn add_point(total: &mut [u32; 4], photo: &Screenshot, [x, y]: [i64; 2], is_blended: bool) {
    let mut add = |x: i64, y: i64, weight: u32| {
        if (x as u64) < photo.width as u64 && (y as u64) < photo.height as u64 {
            let [red, green, blue] = photo.pixel(x as usize, y as usize);
            total[0] += weight * u32::from(red);
            total[1] += weight * u32::from(green);
            total[2] += weight * u32::from(blue);
            total[3] += weight;
        }
    };
    if !is_blended {
        return add(x >> 16, y >> 16, 1);
    }
    let [(left, across), (top, down)] =
        [x, y].map(|at| at.wrapping_sub(1 << 15)).map(|at| (at >> 16, (at >> 8 & 255) as u32));
    add(left, top, (256 - across) * (256 - down));
    add(left + 1, top, across * (256 - down));
    add(left, top + 1, (256 - across) * down);
    add(left + 1, top + 1, across * down);
}
