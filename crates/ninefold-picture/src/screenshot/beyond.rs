//! What the pixels past a side of the grid say of the board's edge. Each is held against the same place in the cells.

use ninefold::{Grid, Pos, Side};

use super::Screenshot;
use super::cell::Cell;
use super::lattice::{Lattice, end_of, pair};
use super::patch::{Patch, SIDE, Tone, distance, per_channel, tone};
use crate::sort::quantile;

/// Brightnesses this near are the same but for noise.
const NOISE: f32 = 8.0;
/// A pixel with no more than this share outside the grid belongs to it.
const INSIDE: f32 = 0.7;
/// How many lines of cells a dialog may hide.
const HIDDEN: usize = 16;
/// Paper is lighter than this.
const PAPER: f32 = 130.0;

/// Whether a thin margin has a line of pixels that is even, and unlike any that follows a line within the grid. A
/// crop that takes in a gap, or the first pixels of the next cells, has none.
pub(super) fn has_rim(screenshot: &Screenshot, lattice: Lattice, side: Side) -> bool {
    let (axis, far) = end_of(side);
    let (out, along, size) = (lattice[axis], lattice[1 - axis], [screenshot.width, screenshot.height]);
    let brightness = |at: f32, cell: usize| {
        let span = along.pixels(cell as f32 + 0.3, cell as f32 + 0.7);
        let pixel = |by: usize| {
            let [x, y] = pair(axis, (at as usize).min(size[axis] - 1), by.min(size[1 - axis] - 1));
            tone(screenshot.pixel(x, y).map(f32::from))[0]
        };
        span.clone().map(pixel).sum::<f32>() / span.len() as f32
    };
    let bounds = |values: &mut dyn Iterator<Item = f32>| {
        values.fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
    };
    let (edge, outside) = match far {
        true => (out.end(), (out.end() + INSIDE) as usize..size[axis]),
        false => (out.start, 0..(out.start - INSIDE).ceil() as usize),
    };
    outside.map(|at| at as f32 + 0.5).any(|at| {
        let (low, high) = bounds(&mut (0..along.cells).map(|cell| brightness(at, cell)));
        let is_alike = |&(line, cell): &(usize, usize)| {
            // The lattice is good to about a pixel of the scale at which it was found.
            let slack = (out.pitch / 40.0).max(1.0);
            let near = [-0.75, -0.375, 0.0, 0.375, 0.75]
                .map(|by| brightness(out.at(line as f32) + at - edge + by * slack, cell));
            let (least, most) = bounds(&mut near.into_iter());
            least - NOISE <= high && low <= most + NOISE
        };
        let inside = (1..out.cells).flat_map(|line| (0..along.cells).map(move |cell| (line, cell)));
        high - low < 3.0 * NOISE && inside.filter(is_alike).count() <= out.cells * along.cells / 50
    })
}

/// What shows of further lines of cells, beside or past something that hides the rest, such as a dialog.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum More {
    None,
    Perhaps,
    Lines(usize),
}

pub(super) fn more_cells(screenshot: &Screenshot, lattice: Lattice, side: Side) -> More {
    let (axis, far) = end_of(side);
    let (out, along) = (lattice[axis], lattice[1 - axis]);
    let length = [screenshot.width, screenshot.height][axis] as f32;
    let lines = (0..HIDDEN).map(|by| if far { (out.cells + by) as f32 } else { -1.0 - by as f32 });
    let lines = lines.filter(|&line| out.at(line) >= -1.0 && out.at(line + 1.0) <= length + 1.0);
    let patch = |line: f32, cell: f32| {
        Patch::cut(screenshot, pair(axis, out.at(line), along.at(cell)), lattice.map(|axis| axis.pitch))
    };
    // For each line, how many of its two ends are like the grid's.
    let mut ends = vec![0; lines.clone().count()];
    for (cell, part) in [(0, 0..SIDE / 4), (along.cells - 1, SIDE - SIDE / 4..SIDE)] {
        // The outer quarter of a cell, in strips that run away from the grid.
        let strips = |line: f32| -> Vec<[Tone; SIDE]> {
            let Patch { tones, .. } = patch(line, cell as f32);
            let strip =
                |across| std::array::from_fn(|at| pair(axis, at, across)).map(|[x, y]| tones[y * SIDE + x]);
            part.clone().map(strip).collect()
        };
        let known = Vec::from_iter((0..out.cells).take(40).map(|line| strips(line as f32)));
        for (count, own) in ends.iter_mut().zip(lines.clone().map(strips)) {
            let spread = |strip: &[Tone; SIDE]| {
                let mean = per_channel(|n| strip.iter().map(|tone| tone[n]).sum::<f32>() / SIDE as f32);
                strip.iter().map(|&tone| distance(tone, mean)).sum::<f32>()
            };
            let (own_tones, contrast) = (own.as_flattened(), own.iter().map(spread).sum::<f32>());
            let apart =
                |other: &[Tone]| own_tones.iter().zip(other).map(|(&a, &b)| distance(a, b)).sum::<f32>();
            *count += usize::from(
                contrast > 3.0 * own_tones.len() as f32
                    && known.iter().any(|other| apart(other.as_flattened()) < 0.4 * contrast),
            );
        }
    }
    let Some(first) = ends.iter().position(|&count| count > 0) else { return More::None };
    let run = Vec::from_iter(ends[first..].iter().copied().take_while(|&count| count > 0));
    let last = if far { out.cells as f32 - 1.0 } else { 0.0 };
    let ground = |line: f32, cell: usize| patch(line, cell as f32).ground;
    // Whether the lines between have the colour of the margin beside the grid, at either end.
    let is_gap = |within: f32| {
        let is_margin = |line: f32| {
            let ends = [(0, -1.0), (along.cells - 1, along.cells as f32)];
            ends.iter()
                .any(|&(cell, beside)| distance(ground(line, cell), patch(last, beside).ground) < within)
        };
        first > 0 && lines.clone().take(first).all(is_margin)
    };
    let is_paper = || {
        let lightest = quantile((0..along.cells).map(|cell| ground(last, cell)[0]), 0.9);
        let margin = patch(last, -1.0).ground[0].max(patch(last, along.cells as f32).ground[0]);
        margin > PAPER && (lightest - margin).abs() < 2.0 * NOISE
    };
    match (first, run.iter().sum::<usize>()) {
        // Past a margin of the grid's own paper there is another puzzle.
        _ if is_gap(5.0 * NOISE) && is_paper() => More::None,
        (0, 2..) => More::Lines(run.len()),
        (_, 4..) if !is_gap(3.0 * NOISE) && run[0] == 2 => More::Lines(first + run.len()),
        _ => More::Perhaps,
    }
}

/// How a side is ruled, beside the lines within the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ruling {
    Plain,
    /// As every fifth line may be.
    Bold,
    /// As only a printed puzzle's border is.
    Boldest,
}

pub(super) fn rulings(
    screenshot: &Screenshot,
    lattice: Lattice,
    cells: &Grid<Cell>,
) -> impl Fn(Side) -> Ruling {
    let size = [screenshot.width, screenshot.height];
    let ink = move |axis: usize, line: usize| {
        let (out, along) = (lattice[axis], lattice[1 - axis]);
        let beside = |cell: usize| {
            let ground = |line: usize| {
                let [col, row] = pair(axis, line.min(out.cells - 1), cell);
                cells[Pos { row, col }].ground()[0]
            };
            let (paper, by) = (ground(line).min(ground(line.saturating_sub(1))), along.at(cell as f32 + 0.5));
            let darkness = |at: usize| {
                let [x, y] = pair(axis, at, (by as usize).min(size[1 - axis] - 1));
                (1.0 - tone(screenshot.pixel(x, y).map(f32::from))[0] / paper).max(0.0)
            };
            let span = out.pixels(line as f32 - 0.2, line as f32 + 0.2).filter(|&at| at < size[axis]);
            (paper > 128.0).then(|| span.map(darkness).sum())
        };
        quantile((0..along.cells).filter_map(beside), 0.4)
    };
    let inner = (0..2).flat_map(|axis| (1..lattice[axis].cells).map(move |line| (axis, line)));
    let inner = Vec::from_iter(inner.map(|(axis, line)| ink(axis, line)));
    let [usual, boldest] = [0.4, 1.0].map(|share| quantile(inner.iter().copied(), share));
    move |side| {
        let (axis, far) = end_of(side);
        match ink(axis, if far { lattice[axis].cells } else { 0 }) {
            own if own > 1.2 * boldest + 0.03 => Ruling::Boldest,
            own if own > 1.2 * usual + 0.03 => Ruling::Bold,
            _ => Ruling::Plain,
        }
    }
}
