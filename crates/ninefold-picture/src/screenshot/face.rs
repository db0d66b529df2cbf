//! What a cell looks like apart from its sign: its ground, and its rim with any bevel or line.

use std::ops::Range;

use ninefold::Grid;

use super::cell::Cell;
use super::lattice::per_axis;
use super::patch::{Patch, SIDE, Tone, distance, median, per_channel, within};
use crate::sort::quantile;

const BLOCK: usize = 3;
const BLOCKS: usize = SIDE / BLOCK;
/// The faces that one picture may have. Further ones count as the nearest.
const MOST_KINDS: usize = 200;

pub(super) struct Face {
    pub(super) ground: Tone,
    /// The ground's brightness at the left and the right, then at the top and the bottom.
    pub(super) sides: [[f32; 2]; 2],
    rim: Vec<Tone>,
}

impl Face {
    pub(super) fn of(patch: &Patch) -> Self {
        let mean = |(row, col): (usize, usize)| {
            let pixel = |n: usize| patch.tones[(row * BLOCK + n / BLOCK) * SIDE + col * BLOCK + n % BLOCK];
            per_channel(|channel| {
                (0..BLOCK * BLOCK).map(|n| pixel(n)[channel]).sum::<f32>() / (BLOCK * BLOCK) as f32
            })
        };
        let last = BLOCKS - 1;
        let rim = (0..last).flat_map(|n| [(0, n), (n, last), (last, last - n), (last - n, 0)]).map(mean);
        // A bold digit may fill half the cell, but not the ring between itself and the rim.
        let is_beside =
            |at: &usize| [at % SIDE, at / SIDE].iter().any(|along| !(5..SIDE - 5).contains(along));
        // A wide sign reaches into the sides, so they are taken from the pixels that are least like it.
        let is_dark = within(SIDE / 4).map(|at| patch.tones[at][0] - patch.ground[0]).sum::<f32>() < 0.0;
        let side = |axis: usize, lines: Range<usize>| {
            let pixels = within(BLOCK).filter(|at| lines.contains(&[at % SIDE, at / SIDE][axis]));
            quantile(pixels.map(|at| patch.tones[at][0]), if is_dark { 0.75 } else { 0.5 })
        };
        let sides = per_axis(|axis| [side(axis, 0..SIDE / 4), side(axis, SIDE - SIDE / 4..SIDE)]);
        Self { ground: median(&patch.tones, within(BLOCK).filter(is_beside)), sides, rim: rim.collect() }
    }

    /// Changes every tone, as another light would.
    pub(super) fn relight(&mut self, change: impl Fn(Tone) -> Tone) {
        self.rim.iter_mut().chain([&mut self.ground]).for_each(|tone| *tone = change(*tone));
        self.sides = self.sides.map(|sides| sides.map(|side| change([side, 0.0, 0.0])[0]));
    }

    /// Makes the rim count for this much less beside the ground.
    pub(super) fn soften(&mut self, share: f32) {
        let ground = self.ground;
        self.rim
            .iter_mut()
            .for_each(|tone| *tone = per_channel(|n| ground[n] + share * (tone[n] - ground[n])));
    }

    /// The mean of some faces, in which their noise cancels.
    pub(super) fn mean<'a>(faces: impl Iterator<Item = &'a Self>) -> Option<Self> {
        let faces = Vec::from_iter(faces);
        let mean = |tone: &dyn Fn(&Self) -> Tone| {
            per_channel(|n| faces.iter().map(|face| tone(face)[n]).sum::<f32>() / faces.len() as f32)
        };
        let rim = (0..faces.first()?.rim.len()).map(|at| mean(&|face| face.rim[at])).collect();
        Some(Self { ground: mean(&|face| face.ground), sides: faces[0].sides, rim })
    }

    pub(super) fn ground_distance(&self, other: &Self) -> f32 {
        distance(self.ground, other.ground)
    }

    /// In steps of brightness.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        let square = |(a, b): (&f32, &f32)| (a - b).powi(2);
        let rim: f32 = self.rim.as_flattened().iter().zip(other.rim.as_flattened()).map(square).sum();
        (0.5 * (rim / self.rim.len() as f32 + distance(self.ground, other.ground).powi(2))).sqrt()
    }
}

/// Cells sorted by their looks.
pub(super) struct Kinds {
    pub(super) of: Grid<usize>,
    /// The distance from each kind to each.
    pub(super) apart: Vec<Vec<f32>>,
}

impl Kinds {
    /// Each cell is within `radius` of the first of its kind.
    pub(super) fn sort(cells: &Grid<Cell>, radius: f32, distance: fn(&Face, &Face) -> f32) -> Self {
        let mut firsts: Vec<&Face> = Vec::new();
        let of = Grid::from_fn(cells.rows(), cells.cols(), |pos| {
            let distances = firsts.iter().map(|first| distance(first, &cells[pos].face));
            match distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((kind, apart)) if apart <= radius || firsts.len() == MOST_KINDS => kind,
                _ => {
                    firsts.push(&cells[pos].face);
                    firsts.len() - 1
                }
            }
        });
        Self { of, apart: firsts.iter().map(|a| firsts.iter().map(|b| distance(a, b)).collect()).collect() }
    }

    pub(super) fn count(&self) -> usize {
        self.apart.len()
    }
}
