//! The numbers of a grid's rows and columns, by which words name its cells.

use super::ruling::Ruling;
use crate::font;
use crate::scene::{QUIET_INK, Scene};

/// Small enough for `c410` to fit over a cell.
pub(super) const TYPE: f32 = 8.5;
pub(crate) const LARGE_TYPE: f32 = 12.0;
const GAP: f32 = 4.0;

/// The room that they take, to the left of the grid and above it.
pub(super) const MARGIN: (f32, f32) = (26.0, 14.0);

/// `grid` with its labels. They count the frame, as the places of clues do.
pub(super) fn around(grid: Scene, down: Ruling, across: Ruling, size: f32) -> Scene {
    let mut scene = Scene::new(MARGIN.0 + grid.width, MARGIN.1 + grid.height);
    for (number, middle) in (1..).zip(across.middles()) {
        let label = format!("c{number}");
        let left = MARGIN.0 + middle - font::width(&label) * size / 2.0;
        scene.text((left, MARGIN.1 - GAP), &label, size, QUIET_INK);
    }
    for (number, middle) in (1..).zip(down.middles()) {
        let label = format!("r{number}");
        let left = MARGIN.0 - GAP - font::width(&label) * size;
        scene.text((left, MARGIN.1 + middle + font::DIGIT_HEIGHT * size / 2.0), &label, size, QUIET_INK);
    }
    scene.place(grid, MARGIN);
    scene
}
