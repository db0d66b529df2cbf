//! The lines of a grid. They lie between the cells rather than over them, so every cell is the same size,
//! every digit is centred, and every edge is on a whole unit.

use ninefold::{Grid, Pos};

use super::Band;
use super::tile::{SIDE, Tile};
use crate::scene::{Colour, INK, PAPER, Scene};

/// A cell and a thin line.
pub(crate) const PITCH: f32 = SIDE + 1.0;
const THIN: Colour = [150; 3];
const FAINT: Colour = [205; 3];
const GROUP: usize = 5;

/// The lines across one axis. Line `n` comes before tile `n`, counting the frame's.
#[derive(Clone, Copy)]
pub(super) struct Ruling {
    pub(super) cells: usize,
    pub(super) frame: usize,
}

impl Ruling {
    fn tiles(self) -> usize {
        self.cells + 2 * self.frame
    }

    fn is_heavy(self, line: usize) -> bool {
        line.checked_sub(self.frame).is_some_and(|n| n == self.cells || (n < self.cells && n % GROUP == 0))
    }

    pub(super) fn length(self) -> u64 {
        let heavy = self.cells.div_ceil(GROUP) as u64 + 1;
        (self.tiles() as u64).saturating_mul(PITCH as u64).saturating_add(1 + heavy)
    }

    /// Where each line starts, and its thickness.
    fn lines(self) -> Vec<(f32, f32)> {
        let mut next = 0.0;
        (0..=self.tiles())
            .map(|line| {
                let (start, thickness) = (next, if self.is_heavy(line) { 2.0 } else { 1.0 });
                next += thickness + SIDE;
                (start, thickness)
            })
            .collect()
    }

    /// The middle of each tile.
    pub(super) fn middles(self) -> impl Iterator<Item = f32> {
        self.lines().into_iter().skip(1).map(|(start, _)| start - SIDE / 2.0)
    }

    /// Where the heavy lines that cross this axis start, and their length: they leave out the frame.
    fn inside(self, lines: &[(f32, f32)]) -> (f32, f32) {
        let (first, last) = (lines[self.frame], lines[self.frame + self.cells]);
        (first.0, last.0 + last.1 - first.0)
    }
}

pub(super) fn draw(scene: &mut Scene, tiles: &Grid<Tile>, down: Ruling, across: Ruling, band: Band) {
    let (rows, cols) = (down.lines(), across.lines());
    let corner = |row: usize, col: usize| (cols[col].0 + cols[col].1, rows[row].0 + rows[row].1);
    let first = rows.partition_point(|&(y, _)| y + PITCH + 2.0 < band.start);
    let shown = || {
        let rows = tiles.iter_rows().enumerate().skip(first).take_while(|&(row, _)| rows[row].0 < band.end);
        rows.flat_map(|(row, tiles)| {
            tiles.iter().enumerate().map(move |(col, tile)| (Pos::new(row, col), tile))
        })
    };
    for (pos, tile) in shown().filter(|(_, tile)| tile.fill != PAPER) {
        // It reaches under the lines, or a viewer's anti-aliasing would leave pale seams.
        let (x, y) = corner(pos.row, pos.col);
        scene.rect((x - 0.5, y - 0.5), SIDE + 1.0, SIDE + 1.0, tile.fill);
    }
    let (width, height) = (scene.width, scene.height);
    rows.iter().for_each(|&(y, thickness)| scene.rect((0.0, y), width, thickness, THIN));
    cols.iter().for_each(|&(x, thickness)| scene.rect((x, 0.0), thickness, height, THIN));
    let ((top, height), (left, width)) = (down.inside(&rows), across.inside(&cols));
    for (_, &(y, thickness)) in rows.iter().enumerate().filter(|&(line, _)| down.is_heavy(line)) {
        scene.rect((left, y), width, thickness, INK);
    }
    for (_, &(x, thickness)) in cols.iter().enumerate().filter(|&(line, _)| across.is_heavy(line)) {
        scene.rect((x, top), thickness, height, INK);
    }
    for (pos, tile) in shown() {
        tile.draw(scene, corner(pos.row, pos.col));
    }
}

/// Only the tiles' fills, joined over faint lines, in a thin border.
pub(super) fn draw_faintly(scene: &mut Scene, tiles: &Grid<Tile>, down: Ruling, across: Ruling) {
    let (rows, cols, width, height) = (down.lines(), across.lines(), scene.width, scene.height);
    rows.iter().for_each(|&(y, thickness)| scene.rect((0.0, y), width, thickness, FAINT));
    cols.iter().for_each(|&(x, thickness)| scene.rect((x, 0.0), thickness, height, FAINT));
    let span = |lines: &[(f32, f32)], at: usize| lines[at + 1].0 + lines[at + 1].1 - lines[at].0;
    for (Pos { row, col }, tile) in tiles.iter().filter(|(_, tile)| tile.fill != PAPER) {
        scene.rect((cols[col].0, rows[row].0), span(&cols, col), span(&rows, row), tile.fill);
    }
    scene.frame((0.0, 0.0), (width, height), 2.0, INK);
}
