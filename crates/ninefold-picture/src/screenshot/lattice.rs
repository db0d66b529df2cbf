//! Evenly spaced lines, fitted to the edges in a part of the picture.

use std::f32::consts::TAU;
use std::ops::Range;

use ninefold::Side;

use super::plane::{Plane, evened};
use crate::sort::quantile;

/// The cells along one side of a grid. Pixel `n` reaches from `n` to `n + 1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axis {
    pub(super) start: f32,
    pub(super) pitch: f32,
    pub(super) cells: usize,
}

/// The columns, and the rows.
pub(super) type Lattice = [Axis; 2];

/// In the pixels of a picture that is so many times as large.
pub(super) fn scaled(lattice: Lattice, scale: usize) -> Lattice {
    lattice.map(|axis| Axis { start: axis.start * scale as f32, pitch: axis.pitch * scale as f32, ..axis })
}

/// As `[0, 1].map(value)`, of which each use would be slow to compile.
pub(super) fn per_axis<T>(mut value: impl FnMut(usize) -> T) -> [T; 2] {
    [value(0), value(1)]
}

pub(super) fn sides(is_wanted: &dyn Fn(Side) -> bool) -> Vec<Side> {
    Side::ALL.iter().copied().filter(|&side| is_wanted(side)).collect()
}

/// The axis that a side ends, and whether that is its far end.
pub(super) fn end_of(side: Side) -> (usize, bool) {
    (usize::from(matches!(side, Side::Top | Side::Bottom)), matches!(side, Side::Right | Side::Bottom))
}

/// As `[x, y]`, a place `out` along an axis and `along` the other.
pub(super) fn pair<T>(axis: usize, out: T, along: T) -> [T; 2] {
    if axis == 0 { [out, along] } else { [along, out] }
}

/// How much of a cell the picture's edge may cut off.
const CROPPED: f32 = 0.22;
/// The places within one pitch at which edges are gathered.
const PHASES: usize = 48;

impl Axis {
    /// Where the cell with this number starts.
    pub(super) fn at(self, cells: f32) -> f32 {
        self.start + cells * self.pitch
    }

    pub(super) fn end(self) -> f32 {
        self.at(self.cells as f32)
    }

    /// The pixels from one place to another, both in cells.
    pub(super) fn pixels(self, from: f32, to: f32) -> Range<usize> {
        let first = self.at(from).round() as usize;
        first..(first + 1).max(self.at(to).round() as usize)
    }

    pub(super) fn part(self, cells: Range<usize>) -> Self {
        Self { start: self.at(cells.start as f32), cells: cells.len(), ..self }
    }

    /// With `more` cells at one end.
    pub(super) fn grown(self, far: bool, more: usize) -> Self {
        Self { start: self.at(if far { 0.0 } else { -(more as f32) }), cells: self.cells + more, ..self }
    }

    pub(super) fn shrunk(self, scale: usize) -> Self {
        Self { start: self.start / scale as f32, pitch: self.pitch / scale as f32, ..self }
    }

    /// With up to `more` cells at each end, as far as a picture of `side` pixels holds them.
    pub(super) fn widened(self, more: usize, side: usize) -> Self {
        let room = |pixels: f32| (pixels / self.pitch + CROPPED).floor().min(more as f32);
        let (before, after) = (room(self.start), room(side as f32 - self.end()));
        Self { start: self.at(-before), cells: (self.cells as f32 + before + after) as usize, ..self }
    }

    /// The columns of about this pitch that best fit the upright lines in a part of `plane`.
    pub(super) fn fit(plane: &Plane, columns: Range<usize>, rows: Range<usize>, pitch: f32) -> Self {
        let lines = long_edges(plane, columns.clone(), rows, pitch);
        // The far end moves by a fifth of a pixel a step, and by no more than a part of a cell in all.
        let step = 0.2 * pitch / lines.len() as f32;
        let steps = (0.04 * pitch / step).min(1.5 * pitch) as i32;
        let (_, pitch, folded) = (-steps..=steps)
            .map(|n| {
                let pitch = pitch + n as f32 * step;
                let folded = fold(&lines, pitch);
                let mean = folded.iter().sum::<f32>() / PHASES as f32;
                (folded.iter().map(|edge| (edge - mean).powi(2)).sum::<f32>(), pitch, folded)
            })
            .fold((-1.0, pitch, [0.0; PHASES]), |best, next| if next.0 > best.0 { next } else { best });
        let line = columns.start as f32 + 0.5 + boundary(&folded) * pitch;
        let start = line + ((columns.start as f32 - line) / pitch).round() * pitch;
        Self { start, pitch, cells: ((columns.end as f32 - start) / pitch).round() as usize }
    }
}

/// For each column, how much of it is an edge as long as a cell. No digit has one.
fn long_edges(plane: &Plane, columns: Range<usize>, rows: Range<usize>, pitch: f32) -> Vec<f32> {
    let quarter = (pitch / 4.0).ceil() as usize;
    let bands: Vec<_> =
        rows.step_by(quarter).map(|y| plane.rises(columns.clone(), y..y + quarter, i16::abs)).collect();
    let mut lines = vec![0.0; columns.len()];
    for [a, b, c, d] in bands.array_windows() {
        for (x, line) in lines.iter_mut().enumerate() {
            *line += evened(a[x].min(b[x]).min(c[x]).min(d[x]));
        }
    }
    lines
}

/// The mean of all cells' edges, laid over one another.
fn fold(lines: &[f32], pitch: f32) -> [f32; PHASES] {
    std::array::from_fn(|phase| {
        let (mut sum, mut count, mut at) = (0.0, 0.0_f32, phase as f32 / PHASES as f32 * pitch);
        while let Some(&[left, right, ..]) = lines.get(at as usize..) {
            sum += left + (right - left) * (at - at as usize as f32);
            (count, at) = (count + 1.0, at + pitch);
        }
        sum / count.max(1.0)
    })
}

/// Where one cell meets the next, as a share of the pitch: amid the edges of a line, a gap or two bevels.
fn boundary(folded: &[f32; PHASES]) -> f32 {
    let (usual, mut sine, mut cosine) = (quantile(*folded, 0.5), 0.0, 0.0);
    for (phase, edge) in folded.iter().enumerate() {
        let (angle, weight) = (TAU * phase as f32 / PHASES as f32, (edge - usual).max(0.0));
        (sine, cosine) = (sine + weight * angle.sin(), cosine + weight * angle.cos());
    }
    sine.atan2(cosine) / TAU
}
