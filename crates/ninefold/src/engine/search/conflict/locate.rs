//! Where the clues and marks of a puzzle clash: a small part of the grid that has no solution.

use crate::base::sort::Sort;
use crate::base::window::distance;
use crate::base::{Budget, Pos, Puzzle, Result};
use crate::engine::search::excerpt::{ITEM_BYTES, Item, can_hold, items_within};

/// The radius of the windows in which the whole grid is searched for a small conflict.
const TILE: usize = 12;

/// A middle, and how many rows and how many columns lie to each side of it.
type Area = (Pos, (usize, usize));

/// Items that cannot hold together, the nearest to the trouble first. The clash showed at `centre`.
pub(super) fn items(puzzle: &Puzzle, centre: Pos, budget: &Budget) -> Result<Vec<Item>> {
    let mut failing = (centre, (usize::MAX, usize::MAX));
    for area in areas(puzzle, centre) {
        if !holds(puzzle, area, budget)? {
            failing = area;
            break;
        }
    }
    let (centre, radii) = failing;
    budget.allow(bytes(puzzle, radii))?;
    let mut items = items_within(puzzle, centre, radii);
    items.order_by_key(|item| distance(item.pos(), centre));
    Ok(items)
}

/// Squares that grow around `centre`. A wide one is slow to shrink, so two kinds come before those:
/// strips, since a wrong clue in a regular picture may clash only with the rim along its row or column,
/// and overlapping tiles, since one may have shown far from where it stands.
fn areas(puzzle: &Puzzle, centre: Pos) -> impl Iterator<Item = Area> {
    let side = puzzle.clues().rows().max(puzzle.clues().cols());
    let radii = std::iter::successors(Some(1usize), |radius| Some(radius + radius.div_ceil(2)))
        .take_while(move |&radius| radius < side);
    let (narrow, wide) =
        (radii.clone().take_while(|&radius| radius <= TILE), radii.filter(|&radius| radius > TILE));
    let strips = narrow.clone().flat_map(move |radius| [(centre, (radius, side)), (centre, (side, radius))]);
    let middles = |side: usize| (TILE.min(side - 1)..side).step_by(TILE);
    let tiles = middles(puzzle.rows())
        .flat_map(move |row| middles(puzzle.cols()).map(move |col| (Pos::new(row, col), (TILE, TILE))));
    let square = move |radius| (centre, (radius, radius));
    narrow.map(square).chain(strips.chain(tiles).take_while(move |_| 4 * TILE < side)).chain(wide.map(square))
}

fn holds(puzzle: &Puzzle, (centre, radii): Area, budget: &Budget) -> Result<bool> {
    budget.allow(bytes(puzzle, radii))?;
    can_hold(puzzle, &items_within(puzzle, centre, radii), None, budget)
}

fn bytes(puzzle: &Puzzle, radii: (usize, usize)) -> usize {
    let span = |side: usize, radius: usize| side.min(radius.saturating_mul(2).saturating_add(1));
    ITEM_BYTES.saturating_mul(span(puzzle.rows(), radii.0) * span(puzzle.cols(), radii.1))
}
