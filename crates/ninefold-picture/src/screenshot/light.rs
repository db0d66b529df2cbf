//! Uneven light, taken out of the cells' faces.
//!
//! Light changes within cells as much as between them, while a mark or a tile changes at a line. So each step from a
//! cell to the next is the light's if the slopes within the two account for it, and the light is what those steps add
//! up to. Across other steps it is carried over from around.

use ninefold::{Grid, Pos};

use super::cell::Cell;
use super::glyph::Glyph;
use super::patch::Tone;
use crate::sort::quantile;

/// What glare adds to black, so that ratios of dark tones stay steady.
const VEIL: f32 = 16.0;
/// Steps in the logarithm of brightness, and in hue, that are too small to be a game's or a pencil's.
const SLIGHT: (f32, f32) = (0.05, 4.0);
/// No shadow makes a larger step than this.
const STEEPEST: f32 = 0.6;
/// The weight of a step that is not the light's.
const CARRIED: f32 = 0.01;
/// The distance between the two sides at which a cell's slope is measured, in cells.
const SPAN: f32 = 0.58;
/// Faces that are the same differ by no more than this in a screenshot.
const CLEAN: f32 = 2.0;

fn log(brightness: f32) -> f32 {
    (brightness + VEIL).ln()
}

fn neighbours(cells: &Grid<Cell>) -> impl Iterator<Item = (usize, Pos, Pos)> {
    let next = |(pos, _): (Pos, _)| {
        [(0, pos, Pos::new(pos.row, pos.col + 1)), (1, pos, Pos::new(pos.row + 1, pos.col))]
    };
    cells.iter().flat_map(next).filter(|&(_, _, next)| cells.get(next).is_some())
}

/// For each cell, the logarithm of the light on it and the light's hue, all about their means.
fn field(cells: &Grid<Cell>) -> [Vec<f32>; 3] {
    let tone = |pos: Pos| -> Tone {
        let [_, blue, red] = cells[pos].ground();
        [log(cells[pos].brightness()), blue, red]
    };
    let slope = |axis: usize, pos: Pos| {
        let [near, far] = cells[pos].face.sides[axis].map(log);
        (far - near) / SPAN
    };
    let index = |pos: Pos| pos.row * cells.cols() + pos.col;
    let steps = Vec::from_iter(neighbours(cells).map(|(axis, from, to)| {
        let step: Tone = std::array::from_fn(|n| tone(to)[n] - tone(from)[n]);
        let expected = (slope(axis, from) + slope(axis, to)) / 2.0;
        let is_ramp = step[0] * expected > 0.0
            && step[0].abs() < STEEPEST
            && step[0].abs() < SLIGHT.0 + 1.8 * expected.abs();
        let is_light = (step[0].abs() < SLIGHT.0 || is_ramp)
            && step[1].hypot(step[2]) < SLIGHT.1 + 20.0 * step[0].abs()
            && [from, to].iter().all(|&pos| cells[pos].odds.shaded() < 0.3);
        let (step, weight) = if is_light { (step, 1.0) } else { (Tone::default(), CARRIED) };
        (index(from), index(to), step, weight)
    }));
    // Least squares, by conjugate gradients.
    std::array::from_fn(|channel| {
        let spread = |value: &dyn Fn(usize, usize, Tone) -> f32| {
            let mut sums = vec![0.0; cells.cells().len()];
            for &(from, to, step, weight) in &steps {
                let pull = weight * value(from, to, step);
                sums[from] -= pull;
                sums[to] += pull;
            }
            sums
        };
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let mut rest = spread(&|_, _, step| step[channel]);
        let (mut light, mut way, mut size) = (vec![0.0; rest.len()], rest.clone(), dot(&rest, &rest));
        let enough = 1e-8 * size + 1e-12;
        for _ in 0..400 {
            if size < enough {
                break;
            }
            let change = spread(&|from, to, _| way[to] - way[from]);
            let length = size / dot(&way, &change);
            (0..rest.len()).for_each(|at| light[at] += length * way[at]);
            (0..rest.len()).for_each(|at| rest[at] -= length * change[at]);
            let before = std::mem::replace(&mut size, dot(&rest, &rest));
            (0..rest.len()).for_each(|at| way[at] = rest[at] + size / before * way[at]);
        }
        light
    })
}

/// Whether the empty cells have more than the three tones of a Mosaic on a screen.
pub(super) fn is_uneven(cells: &Grid<Cell>) -> bool {
    let empty = cells.cells().iter().filter(|cell| cell.glyph() == Glyph::Plain && cell.odds.crossed() < 0.5);
    let mut tones = Vec::from_iter(empty.map(|cell| cell.ground()[0]));
    let (all, mut commonest) = (tones.len(), Vec::new());
    for _ in 0..3 {
        let is_near = |a: f32, b: f32| (a - b).abs() <= 1.5 * CLEAN;
        let count = |tone: f32| tones.iter().filter(|&&other| is_near(tone, other)).count();
        let Some(tone) = tones.iter().copied().step_by(1 + all / 250).max_by_key(|&tone| count(tone)) else {
            break;
        };
        // Tones that run into each other are one tone in several lights.
        let is_shade = commonest.iter().any(|other: &f32| (other - tone).abs() < 4.0 * CLEAN);
        if is_shade && 8 * count(tone) > all {
            return true;
        }
        tones.retain(|&other| !is_near(tone, other));
        commonest.push(tone);
    }
    8 * tones.len() > all
}

/// Gives every cell the same light, and lets rims count only as far as noise allows.
pub(super) fn level(cells: &mut Grid<Cell>) {
    let ([light, blue, red], places) = (field(cells), Vec::from_iter(cells.iter().map(|(pos, _)| pos)));
    for (at, &pos) in places.iter().enumerate() {
        let gain = (-light[at]).exp();
        cells[pos]
            .face
            .relight(|tone| [(tone[0] + VEIL) * gain - VEIL, tone[1] - blue[at], tone[2] - red[at]]);
    }
    let noise = quantile(neighbours(cells).map(|(_, a, b)| cells[a].face.distance(&cells[b].face)), 0.35);
    places.iter().for_each(|&pos| cells[pos].face.soften((1.4 * CLEAN / noise).min(1.0)));
}
