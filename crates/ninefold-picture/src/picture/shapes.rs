//! The neighbours of cells, and the pieces that they form. Cells that touch at a corner are joined.

use ninefold::{Grid, Layout, Pos};

/// Rows down and columns to the right.
pub(crate) type Offset = (isize, isize);

/// Clockwise from the north, so that the sides have even places and the corners odd ones.
pub(crate) const RING: [Offset; 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
pub(super) const SIDES: [Offset; 4] = [RING[0], RING[2], RING[4], RING[6]];

/// A place before the first row or column wraps to one that no grid has.
pub(super) fn moved(pos: Pos, (down, right): Offset) -> Pos {
    Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right))
}

pub(super) fn is_filled(layout: &Layout, pos: Pos, offset: Offset) -> bool {
    layout.get(moved(pos, offset)) == Some(&true)
}

pub(super) fn is_on_rim<T>(grid: &Grid<T>, pos: Pos) -> bool {
    SIDES.iter().any(|&side| grid.get(moved(pos, side)).is_none())
}

pub(crate) fn filled(layout: &Layout) -> impl Iterator<Item = Pos> {
    layout.iter().filter(|&(_, &filled)| filled).map(|(pos, _)| pos)
}

pub(super) fn negative(layout: &Layout) -> Layout {
    layout.map(|&filled| !filled)
}

pub(crate) fn pieces(layout: &Layout) -> impl Iterator<Item = Vec<Pos>> {
    regions(layout, &RING, |_, _| true)
}

/// The groups of filled cells that `steps` lead through, where they are `joined`.
pub(crate) fn regions(
    layout: &Layout,
    steps: &[Offset],
    joined: impl Fn(Pos, Pos) -> bool,
) -> impl Iterator<Item = Vec<Pos>> {
    let mut left = layout.clone();
    filled(layout).filter_map(move |start| {
        let mut piece = std::mem::take(&mut left[start]).then(|| vec![start])?;
        let mut next = 0;
        while let Some(&pos) = piece.get(next) {
            next += 1;
            for &offset in steps {
                if is_filled(&left, pos, offset) && joined(pos, moved(pos, offset)) {
                    left[moved(pos, offset)] = false;
                    piece.push(moved(pos, offset));
                }
            }
        }
        Some(piece)
    })
}

/// Only the pieces that are `wanted`.
pub(super) fn keeping(layout: &Layout, wanted: impl Fn(&[Pos]) -> bool) -> Layout {
    let mut kept = layout.map(|_| false);
    pieces(layout).filter(|piece| wanted(piece)).flatten().for_each(|pos| kept[pos] = true);
    kept
}

/// Without the specks and pinholes of fewer than `least` cells.
pub(super) fn despeckled(layout: &Layout, least: usize) -> Layout {
    let is_large = |piece: &[Pos]| piece.len() >= least.min(layout.cells().len());
    negative(&keeping(&negative(&keeping(layout, is_large)), is_large))
}
