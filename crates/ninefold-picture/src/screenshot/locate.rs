//! Grows each seed into a whole grid: fit a lattice, take the rectangle that is most like cells, and repeat.

use std::ops::Range;

use ninefold::{Grid, Pos};

use super::lattice::{Axis, Lattice, per_axis};
use super::outline::outlines;
use super::period::{Seed, seeds};
use super::plane::Level;
use crate::sort::sorted;

const SEEDS_TRIED: usize = 24;
const ROUNDS: usize = 12;
pub(super) const FEWEST_CELLS: usize = 3;
/// A grid of this many cells accounts for any window of its pitch that touches it.
const LARGE: f32 = 60.0;

pub(super) struct Found {
    pub(super) level: usize,
    /// In the pixels of that level.
    pub(super) lattice: Lattice,
    score: f32,
}

impl Found {
    fn is_same(&self, other: &Self) -> bool {
        let is_same =
            |(a, b): (&Axis, &Axis)| a.cells == b.cells && (a.start - b.start).abs() < a.pitch / 8.0;
        self.level == other.level && self.lattice.iter().zip(&other.lattice).all(is_same)
    }
}

/// Every grid in the picture, those with the most cells first.
pub(super) fn grids(levels: &[Level]) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    let mut barren: Vec<Seed> = Vec::new();
    let mut tried = 0;
    for seed in seeds(levels) {
        let scale = levels[seed.level].scale as f32;
        let middle = seed.window.each_ref().map(|side| (side.start + side.end) as f32 / 2.0);
        let is_like = |pitch: f32, axis: usize| (pitch / seed.pitch[axis] - 1.0).abs() < 0.06;
        let is_in = |grid: &Found| {
            let zoom = levels[grid.level].scale as f32 / scale;
            (0..2).all(|axis| {
                let (side, window) = (grid.lattice[axis], &seed.window[axis]);
                let (start, end) = (side.start * zoom, side.end() * zoom);
                let overlaps = start < window.end as f32 && (window.start as f32) < end;
                let holds = (start..end).contains(&middle[axis]);
                is_like(side.pitch * zoom, axis) && if grid.score > LARGE { overlaps } else { holds }
            })
        };
        let is_near = |other: &&Seed| {
            let holds = |axis: usize| other.window[axis].contains(&(middle[axis] as usize));
            other.level == seed.level && (0..2).all(|axis| is_like(other.pitch[axis], axis) && holds(axis))
        };
        if found.iter().any(is_in) || barren.iter().filter(is_near).count() >= 2 {
            continue;
        }
        let grown = grow(&levels[seed.level], &seed);
        found.extend(grown.filter(|grid| !found.iter().any(|other| other.is_same(grid))));
        barren.push(seed);
        tried += 1;
        if tried == SEEDS_TRIED {
            break;
        }
    }
    sorted(found, |grid| -grid.score)
}

fn grow(level: &Level, seed: &Seed) -> Option<Found> {
    let (mut area, mut pitch) = (seed.window.clone(), seed.pitch);
    let mut found: Option<Found> = None;
    for _ in 0..ROUNDS {
        let fitted = per_axis(|axis| {
            Axis::fit(&level.planes[axis], area[axis].clone(), area[1 - axis].clone(), pitch[axis])
        });
        // The fit is good for about as far again as it has been measured.
        let wider =
            per_axis(|axis| fitted[axis].widened(2 + fitted[axis].cells / 2, level.planes[axis].width));
        let scores = outlines(level, wider, fitted).map(|outline| outline.score());
        let (score, cells) = best_rectangle(&scores);
        if cells.iter().any(|side| side.len() < FEWEST_CELLS) || score < 4.0 {
            return found;
        }
        let lattice = per_axis(|axis| wider[axis].part(cells[axis].clone()));
        let is_settled =
            found.is_some_and(|last| (0..2).all(|axis| last.lattice[axis].cells == lattice[axis].cells));
        found = Some(Found { level: seed.level, lattice, score });
        if is_settled {
            break;
        }
        area = lattice.map(|axis| axis.pixels(-0.1, axis.cells as f32 + 0.1));
        pitch = lattice.map(|axis| axis.pitch);
    }
    found
}

/// The columns and rows whose scores have the greatest sum, by Kadane's algorithm.
pub(super) fn best_rectangle(scores: &Grid<f32>) -> (f32, [Range<usize>; 2]) {
    let mut best = (0.0, [0..0, 0..0]);
    for top in 0..scores.rows() {
        let mut columns = vec![0.0; scores.cols()];
        for row in top..scores.rows() {
            let (mut left, mut sum) = (0, 0.0);
            for (col, column) in columns.iter_mut().enumerate() {
                *column += scores[Pos { row, col }];
                if sum <= 0.0 {
                    (left, sum) = (col, 0.0);
                }
                sum += *column;
                if sum > best.0 {
                    best = (sum, [left..col + 1, top..row + 1]);
                }
            }
        }
    }
    best
}
