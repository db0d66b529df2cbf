//! The layouts that puzzles hide.

use super::Plan;
use crate::base::model::Places;
use crate::base::random::Random;
use crate::base::sort::Sort;
use crate::base::{Grid, Layout, Pos, Rules};

/// The most flips that go into one 4×4 patch of a picture.
const CLUMP: usize = 8;

/// The layout for one attempt. Each `round` of failed attempts makes it rougher, since hard steps come from
/// ragged edges.
pub(super) fn draw(request: &Plan, round: usize, random: &mut Random) -> Layout {
    let Plan { rules, rows, cols, total, .. } = *request;
    match request.picture {
        Some(picture) if request.exact => picture.clone(),
        Some(picture) => speckled(picture, flips(round), total.is_some(), random),
        None if rules.clue_cell_is_empty() => {
            let mines = total.unwrap_or_else(|| share(rows * cols, 22 + random.below(7 + 2 * round), random));
            let mut layout = highest(&noise(rows, cols, random), mines);
            if total.is_none() {
                hollow(&mut layout);
            }
            layout
        }
        None => {
            let filled = total.unwrap_or_else(|| share(rows * cols, 42 + random.below(13), random));
            let passes = (2 + rows.min(cols) / 20).min(4);
            highest(&hills(rows, cols, passes.saturating_sub(round / 2), random), filled)
        }
    }
}

/// `percent` of `cells`, rounded by chance so that even the smallest grids vary.
fn share(cells: usize, percent: usize, random: &mut Random) -> usize {
    (cells * percent + random.below(100)) / 100
}

fn noise(rows: usize, cols: usize, random: &mut Random) -> Grid<u32> {
    Grid::from_fn(rows, cols, |_| random.below(1 << 24) as u32)
}

/// Noise averaged over each 3×3 block, `passes` times. It starts larger, so the edges are like the middle.
fn hills(rows: usize, cols: usize, passes: usize, random: &mut Random) -> Grid<u32> {
    (0..passes).fold(noise(rows + 2 * passes, cols + 2 * passes, random), |heights, _| {
        Grid::from_fn(heights.rows() - 2, heights.cols() - 2, |pos| {
            heights.block(Pos::new(pos.row + 1, pos.col + 1)).map(|near| heights[near]).sum::<u32>() / 9
        })
    })
}

/// The layout that fills the `count` highest cells.
fn highest(heights: &Grid<u32>, count: usize) -> Layout {
    // The highest first, and of equals the earliest.
    let rank = |(index, &height): (u64, &u32)| u64::from(!height) << 32 | index;
    let mut order: Vec<u64> = (0..).zip(heights.cells()).map(rank).collect();
    if count < order.len() {
        order.select_nth_unstable(count);
    }
    let mut layout = heights.map(|_| false);
    order[..count].iter().for_each(|&rank| layout.cells_mut()[rank as u32 as usize] = true);
    layout
}

/// How many cells of a picture a round flips: 0, 1, 2, 3, 4, 6, 8, 12 and so on.
pub(super) fn flips(round: usize) -> usize {
    if round < 4 { round } else { (2 + round % 2) << (round / 2 - 1) }
}

/// The picture with some cells flipped. Hard steps need several odd cells close together, so the flips come in
/// clumps, mostly at the edge of a shape.
fn speckled(picture: &Layout, flips: usize, keep_total: bool, random: &mut Random) -> Layout {
    let mut layout = picture.clone();
    let mut centre = Pos::default();
    for flip in 0..flips.min(picture.cells().len()) {
        if flip % CLUMP == 0 {
            for _ in 0..8 {
                centre = Pos::new(random.below(picture.rows()), random.below(picture.cols()));
                if unlike_neighbours(picture, centre) > 0 {
                    break;
                }
            }
        }
        let mut near = |at: usize, side: usize| (at + random.below(4)).saturating_sub(2).min(side - 1);
        let cell = Pos::new(near(centre.row, picture.rows()), near(centre.col, picture.cols()));
        layout[cell] = !picture[cell];
    }
    if keep_total {
        restore_total(&mut layout, picture.total(), random);
    }
    layout
}

/// Flips cells, those at the edge of a shape first, until `total` are filled.
pub(super) fn restore_total(layout: &mut Layout, total: usize, random: &mut Random) {
    let surplus = layout.total() > total;
    let mut cells: Vec<Pos> = layout.places_where(|&cell| cell == surplus).collect();
    random.shuffle(&mut cells);
    cells.order_by_cached_key(|&pos| unlike_neighbours(layout, pos) == 0);
    cells[..layout.total().abs_diff(total)].iter().for_each(|&pos| layout[pos] = !surplus);
}

pub(super) fn unlike_neighbours(layout: &Layout, cell: Pos) -> usize {
    layout.block(cell).filter(|&near| layout[near] != layout[cell]).count()
}

fn is_buried(layout: &Layout, cell: Pos) -> bool {
    layout[cell] && unlike_neighbours(layout, cell) == 0
}

/// Whether some mine touches no cell that could hold a clue.
pub(super) fn needs_total(rules: Rules, layout: &Layout) -> bool {
    rules.clue_cell_is_empty() && layout.iter().any(|(pos, _)| is_buried(layout, pos))
}

/// Clears each mine that no clue could see.
fn hollow(layout: &mut Layout) {
    for cell in Places::new(0..layout.rows(), 0..layout.cols()) {
        layout[cell] &= !is_buried(layout, cell);
    }
}
