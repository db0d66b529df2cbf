//! A first draft for pictures that repeat every three cells, as hatching and some dithers do.
//!
//! All clues inside such a picture are equal, and very many patterns meet them. Only the rim tells which
//! is right, so a search that grows a pattern from one corner learns of its mistake a whole grid away.
//! But there are just 512 tiles, and a clue sees each cell of a tile at most once, so one pass over the
//! clues scores them all.

use super::schedule::Heuristic;
use crate::base::{Grid, Layout, Pos};
use crate::engine::logic::{Logic, Site, Source};

/// Fewer clues than this are searched faster than the tiles are scored.
const FEW_CLUES: usize = 100;

/// The layout of the tile that meets the most of `clues`, if that is three quarters of them.
pub(super) fn repeating(logic: &Logic, clues: &[Site], rows: usize, cols: usize) -> Option<Layout> {
    let mut by_value = [0; 10];
    clues.iter().filter_map(|&clue| logic.clue(clue)).for_each(|value| by_value[usize::from(value)] += 1);
    let is_regular = by_value.iter().any(|&alike| alike >= clues.len() / 2);
    if clues.len() < FEW_CLUES || !is_regular || !Heuristic::Tile.is_on() {
        return None;
    }
    let tile = best_tile(logic, clues)?;
    Some(Grid::from_fn(rows, cols, |pos| tile & bit(pos) != 0))
}

fn bit(cell: Pos) -> u16 {
    1 << (cell.row % 3 * 3 + cell.col % 3)
}

fn best_tile(logic: &Logic, clues: &[Site]) -> Option<u16> {
    let enough = clues.len() - clues.len() / 4;
    // How many clues see each set of a tile's cells and have each need.
    let mut kinds = vec![[0; 10]; 512];
    for &clue in clues {
        let cells: u16 = logic.open_cells(clue).map(|cell| bit(logic.cell_pos(cell))).sum();
        if let Ok(need) = usize::try_from(logic.need(Source::Clue(clue))) {
            kinds[usize::from(cells)][need] += 1;
        }
    }
    let mut scores = [0; 512];
    for (cells, by_need) in (0u16..).zip(kinds).filter(|(_, by_need)| *by_need != [0; 10]) {
        for (tile, score) in (0u16..).zip(&mut scores) {
            *score += by_need[(tile & cells).count_ones() as usize];
        }
    }
    (0..512).max_by_key(|&tile| scores[usize::from(tile)]).filter(|&tile| scores[usize::from(tile)] >= enough)
}
