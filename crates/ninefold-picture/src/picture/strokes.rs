//! Scaling a drawing without losing its thin lines.
//!
//! The ink is thinned to a skeleton on a grid several times finer than the cells. A cell is filled if ink covers half
//! of it or the skeleton crosses it. That leaves lines ragged, so the cells that are there only for the skeleton's
//! sake are thinned again. Both thinnings remove only *simple* cells, whose loss parts no piece and opens no loop, so
//! what is joined in the drawing stays joined.

use ninefold::{Grid, Layout, Pos};

use super::shapes::{self, Offset, RING, SIDES, is_filled};
use super::{Picture, scale, threshold};
use crate::sort::sorted;

/// The fine grid has up to this many points along a cell, and fewer where it would pass `MOST_POINTS`.
const FINEST: usize = 8;
const MOST_POINTS: usize = 1 << 20;

/// The dark cells. Pixels darker than `threshold` are dark; without one, the paper's own colour decides.
pub(super) fn layout(picture: &Picture, rows: usize, cols: usize, threshold: Option<u8>) -> Layout {
    let cut = threshold.unwrap_or_else(|| threshold::off_paper(picture));
    let is_paper_dark = picture.is_paper_darker_than(cut);
    let inked = |at: usize| if (picture.brightness[at] < cut) != is_paper_dark { 0 } else { 255 };
    let fineness = (MOST_POINTS / (rows * cols)).isqrt().clamp(2, FINEST);
    let [cells, points] = [1, fineness].map(|by| scale::means(picture, rows * by, cols * by, inked));
    let white = scale::tone(255);
    let solid = cells.map(|&tone| tone <= white / 2);
    let mut ink = trace(&solid, &cells.map(|&tone| white - tone), &points.map(|&tone| tone < white));
    // Thin lines of paper are cut into solid ink too, but never through its edge.
    let paper = trace(&shapes::negative(&solid), &cells, &points.map(|&tone| tone > white / 4));
    let is_inside = |&pos: &Pos| solid[pos] && SIDES.iter().all(|&side| is_filled(&ink, pos, side));
    let cut_out: Vec<Pos> = shapes::filled(&paper).filter(is_inside).collect();
    cut_out.into_iter().for_each(|pos| ink[pos] = false);
    if is_paper_dark { shapes::negative(&ink) } else { ink }
}

/// The `solid` cells, and lines one cell wide along the rest of the fine `points`. Of two cells that would do, the
/// one with more `cover` stays.
pub(super) fn trace(solid: &Layout, cover: &Grid<scale::Tone>, points: &Layout) -> Layout {
    let fineness = points.rows() / solid.rows();
    // Less than an eighth of a cell is dust.
    let points = shapes::keeping(points, |piece| 8 * piece.len() >= fineness * fineness);
    let mut run = solid.map(|_| 0);
    for point in shapes::filled(&skeleton(points, fineness / 2 + 1)) {
        run[Pos::new(point.row / fineness, point.col / fineness)] += 1;
    }
    let mut layout = Grid::from_fn(solid.rows(), solid.cols(), |pos| solid[pos] || run[pos] > 0);
    // A run has at most a cell's points, so it only breaks ties.
    let merit = |&pos: &Pos| (usize::from(cover[pos]) * (fineness * fineness + 1) + run[pos]) as f64;
    let spare = sorted(shapes::filled(&layout).filter(|&pos| !solid[pos]), merit);
    // The second pass takes what the first has made simple.
    for &pos in spare.iter().chain(&spare) {
        // A line that runs right through a cell keeps it, even beside solid ink; the tip of a line needs less.
        let eighths = if neighbours(&layout, pos) == 1 { 3 } else { 7 };
        if 8 * run[pos] < eighths * fineness && is_simple(&layout, pos) && !is_joint(&layout, pos) {
            layout[pos] = false;
        }
    }
    layout
}

/// Peels up to `depth` layers from each side in turn, and keeps the ends of lines. What is thicker than that covers
/// its cells anyway.
fn skeleton(mut points: Layout, depth: usize) -> Layout {
    let mut left: Vec<Pos> = shapes::filled(&points).collect();
    for side in (0..depth).flat_map(|_| [SIDES[0], SIDES[2], SIDES[1], SIDES[3]]) {
        let can_go = |pos: Pos| is_simple(&points, pos) && neighbours(&points, pos) > 1;
        let layer: Vec<Pos> =
            left.iter().copied().filter(|&pos| !is_filled(&points, pos, side) && can_go(pos)).collect();
        // Simple points that are all open to one side can go at once (Rosenfeld's parallel thinning).
        layer.into_iter().for_each(|pos| points[pos] = false);
        left.retain(|&pos| points[pos]);
    }
    points
}

fn neighbours(layout: &Layout, pos: Pos) -> usize {
    RING.iter().filter(|&&offset| is_filled(layout, pos, offset)).count()
}

/// Whether the filled neighbours form one group with an empty side: Yokoi's connectivity number is 1.
fn is_simple(layout: &Layout, pos: Pos) -> bool {
    let ring = RING.map(|offset| is_filled(layout, pos, offset));
    (0..8).step_by(2).filter(|&side| !ring[side] && (ring[side + 1] || ring[(side + 2) % 8])).count() == 1
}

/// Whether straight lines meet here, in a T or a square corner. The cell is simple, but its loss would leave a notch.
fn is_joint(layout: &Layout, pos: Pos) -> bool {
    let at = |offset: Offset| is_filled(layout, pos, offset);
    let is_arm = |side: usize| {
        let (down, right) = RING[side % 8];
        at((down, right)) && at((2 * down, 2 * right))
    };
    (0..8).step_by(2).any(|side| is_arm(side) && is_arm(side + 2) && !at(RING[side + 1]))
}
