//! The cells behind a dialog, a tooltip or a finger.

use std::ops::Range;

use ninefold::{Grid, Pos};

use super::cell::Cell;
use super::cover::{Looks, SAME};
use super::glyph::Glyph;
use super::outline::Outline;
use crate::picture::shapes;

/// A face that is further than this from those of all true cells is not the game's.
const STRANGE: f32 = 3.0 * SAME;

/// Marks each patch of cells that lack their outlines and look like no other, if something is drawn across it or it
/// reaches beyond the columns and rows that were `seen` as a grid. Without that, it may be a skin's way to draw blanks.
pub(super) fn mark(cells: &mut Grid<Cell>, outlines: &Grid<Outline>, seen: &[Range<usize>; 2]) {
    let is_beyond = |pos: Pos| !seen[0].contains(&pos.col) || !seen[1].contains(&pos.row);
    let is_true = |pos: Pos| {
        let (cell, is_sign) = (&cells[pos], !matches!(cells[pos].glyph(), Glyph::Plain | Glyph::Other));
        !is_beyond(pos) && cell.is_sure() && (outlines[pos].score() == 1.0 || is_sign && cell.has_twins)
    };
    let looks = Looks::of(cells);
    let nearest = looks.nearest(&is_true);
    let is_strange = Grid::from_fn(cells.rows(), cells.cols(), |pos| {
        let is_drawn = outlines[pos].score() > 0.0 && !is_beyond(pos) || cells[pos].odds.shaded() > 0.5;
        let is_foreign = cells[pos].odds.chance(Glyph::Other) > 0.5 && !cells[pos].has_twins;
        nearest.from(pos) > STRANGE && (!is_drawn || is_foreign)
    });
    for patch in shapes::pieces(&is_strange) {
        let is_telling = |&pos: &Pos| outlines[pos].is_crossed || cells[pos].odds.chance(Glyph::Other) > 0.5;
        if patch.iter().any(|&pos| is_beyond(pos)) || patch.len() > 1 && patch.iter().any(is_telling) {
            patch.iter().for_each(|&pos| cells[pos].is_hidden = true);
        }
    }
}
