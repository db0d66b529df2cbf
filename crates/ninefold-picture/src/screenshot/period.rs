//! Where a grid may be: windows in which straight edges repeat, both across and down.

use std::ops::Range;

use super::plane::{Level, Plane, evened};
use crate::sort::sorted;

/// Edges are followed for this many pixels, and summed in strips.
pub(super) const RUN: usize = 8;
const STRIP: usize = 32;
pub(super) const WINDOW: usize = 5 * STRIP;
/// The least pitch that is read. Each smaller level takes over where the one before has room for few cells.
pub(super) const FINEST: usize = 9;
pub(super) const HANDOVER: usize = 18;
const COARSEST: usize = 44;
/// How much longer a cell may be one way than the other.
pub(super) const OBLONG: f32 = 1.45;

pub(super) struct Seed {
    pub(super) level: usize,
    pub(super) window: [Range<usize>; 2],
    pub(super) pitch: [f32; 2],
    strength: f32,
}

/// The likeliest first.
pub(super) fn seeds(levels: &[Level]) -> Vec<Seed> {
    let mut seeds = Vec::new();
    for (index, level) in levels.iter().enumerate() {
        let strips = level.planes.each_ref().map(strips);
        let (finest, stride) = if index == 0 { (FINEST, 2 * STRIP) } else { (HANDOVER, STRIP) };
        let windows = |plane: &Plane| {
            let side = plane.width;
            (0..side.saturating_sub(WINDOW) + stride).step_by(stride).map(move |at| at..side.min(at + WINDOW))
        };
        for down in windows(&level.planes[1]) {
            for across in windows(&level.planes[0]) {
                let widths = periods(&strips[0], &across, &down, finest);
                if widths.is_empty() {
                    continue;
                }
                let heights = periods(&strips[1], &down, &across, finest);
                let pairs = (widths.iter().flat_map(|x| heights.iter().map(move |y| (x, y))))
                    .filter(|(x, y)| x.0.max(y.0) < OBLONG * x.0.min(y.0))
                    .map(|(x, y)| ([x.0, y.0], x.1 * y.1));
                let Some((best, strength)) = pairs.clone().max_by(|a, b| a.1.total_cmp(&b.1)) else {
                    continue;
                };
                // Thin lines at a fractional pitch repeat best where they fall on whole pixels again.
                let is_half =
                    |pitch: &[f32; 2]| (0..2).all(|axis| (2.0 * pitch[axis] - best[axis]).abs() < 1.5);
                for pitch in [best].into_iter().chain(pairs.map(|pair| pair.0).find(is_half)) {
                    let window = [across.clone(), down.clone()];
                    seeds.push(Seed { level: index, window, pitch, strength });
                }
            }
        }
    }
    sorted(seeds, |seed| -seed.strength)
}

/// For each strip of rows, how much upright edge each column has.
fn strips(plane: &Plane) -> Vec<Vec<f32>> {
    let strip = |top: usize| {
        let mut edges = vec![0.0; plane.width];
        for y in (top..plane.height.min(top + STRIP)).step_by(RUN) {
            let rises = plane.rises(0..plane.width, y..y + RUN, |rise| rise);
            edges.iter_mut().zip(rises).for_each(|(edge, rise)| *edge += evened(rise.abs()));
        }
        edges
    };
    (0..plane.height).step_by(STRIP).map(strip).collect()
}

fn periods(
    strips: &[Vec<f32>],
    columns: &Range<usize>,
    rows: &Range<usize>,
    finest: usize,
) -> Vec<(f32, f32)> {
    let mut edges = [0.0; WINDOW];
    for strip in &strips[rows.start / STRIP..rows.end.div_ceil(STRIP)] {
        edges.iter_mut().zip(&strip[columns.clone()]).for_each(|(sum, edge)| *sum += edge);
    }
    repeats(&edges[..columns.len()], finest)
}

/// The distances at which the edges along a window repeat, each with its autocorrelation.
pub(super) fn repeats(edges: &[f32], finest: usize) -> Vec<(f32, f32)> {
    // Taking away the local mean leaves lines, and not the difference between busy and quiet parts.
    let mut lines = [0.0; WINDOW + COARSEST + 2];
    for at in 0..edges.len() {
        let near = &edges[at.saturating_sub(6)..edges.len().min(at + 7)];
        lines[at] = edges[at] - near.iter().sum::<f32>() / near.len() as f32;
    }
    let overlap = |lag: usize| {
        let mut sums = [0.0; 8];
        for (a, b) in lines[..WINDOW].as_chunks::<8>().0.iter().zip(lines[lag..].as_chunks::<8>().0) {
            (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
        }
        sums.iter().sum::<f32>()
    };
    let whole = overlap(0);
    if whole < 4.0 {
        return Vec::new();
    }
    let alike: [f32; COARSEST + 2] = std::array::from_fn(|lag| overlap(lag) / whole);
    let around = |lag: f32| alike[lag as usize].max(alike[lag as usize + 1]);
    (finest..=COARSEST)
        .filter_map(|lag| {
            let [before, peak, after] = [alike[lag - 1], alike[lag], alike[lag + 1]];
            if peak < 0.2 || peak <= before || peak < after {
                return None;
            }
            let period = lag as f32 + 0.5 * (after - before) / (2.0 * peak - before - after);
            let is_multiple =
                [2.0, 3.0].iter().any(|times| period / times > 3.0 && around(period / times) > peak);
            (!is_multiple).then_some((period, peak))
        })
        .collect()
}
