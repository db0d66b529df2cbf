//! Which cells of a lattice are drawn as cells: with an edge on each side, and no line straight through.

use ninefold::{Grid, Pos};

use super::lattice::{Axis, Lattice};
use super::plane::Level;
use crate::sort::quantile;

/// How far from the lattice's line a cell's edge may be, in cells.
const SLACK: f32 = 0.15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    /// Left and right, then top and bottom. `None` where the picture ends.
    pub(super) sides: [[Option<bool>; 2]; 2],
    pub(super) is_crossed: bool,
}

impl Outline {
    /// How much this speaks for a cell of the grid, from -1 to 1.
    pub(super) fn score(self) -> f32 {
        match self.sides.as_flattened().iter().filter(|side| side.unwrap_or(true)).count() {
            _ if self.is_crossed => -1.0,
            4 => 1.0,
            3 => 0.3,
            _ => -0.3,
        }
    }
}

/// The contrast of one cell's upright edges.
struct Edges {
    sides: [Option<f32>; 2],
    through: f32,
}

/// The outline of each cell of `lattice`. The cells within `known` set the standard for an edge.
pub(super) fn outlines(level: &Level, lattice: Lattice, known: Lattice) -> Grid<Outline> {
    let [across, down] = lattice;
    let (upright, lying) = (edges(level, 0, across, down), edges(level, 1, down, across));
    let both = |pos: Pos| [&upright[pos.row][pos.col], &lying[pos.col][pos.row]];
    let is_known = |axis: usize, cell: usize| {
        (known[axis].start..known[axis].end()).contains(&lattice[axis].at(cell as f32 + 0.5))
    };
    let sides = (0..down.cells)
        .flat_map(|row| (0..across.cells).map(move |col| Pos { row, col }))
        .filter(|pos| is_known(0, pos.col) && is_known(1, pos.row))
        .flat_map(|pos| both(pos).map(|edges| edges.sides[0].unwrap_or(0.0)))
        .filter(|&side| side >= level.faintest);
    let faint = quantile(sides, 0.2);
    let least = level.faintest.max(0.1 * faint);
    Grid::from_fn(down.cells, across.cells, |pos| Outline {
        sides: both(pos).map(|edges| edges.sides.map(|side| side.map(|side| side >= least))),
        is_crossed: both(pos).iter().any(|edges| edges.through >= level.faintest.max(0.4 * faint)),
    })
}

fn edges(level: &Level, axis: usize, across: Axis, down: Axis) -> Vec<Vec<Edges>> {
    let plane = &level.planes[axis];
    let columns = across.pixels(-0.5, across.cells as f32 + 0.5);
    let strongest = |contrast: &[f32], from: f32, to: f32| {
        let span = across.pixels(from, to);
        contrast[span.start - columns.start..span.end - columns.start].iter().copied().fold(0.0, f32::max)
    };
    let row = |row: usize| {
        let band = |from: f32, to: f32| {
            plane.rises(columns.clone(), down.pixels(row as f32 + from, row as f32 + to), |rise| rise)
        };
        // A side keeps its direction along the middle of the cell. A line through it also has both ends.
        let [a, b, c, d] = [0.2, 0.35, 0.5, 0.65].map(|from| band(from, from + 0.15));
        let (top, bottom) = (band(0.0, 0.1), band(0.9, 1.0));
        let (side, through): (Vec<f32>, Vec<f32>) = (0..columns.len())
            .map(|x| {
                let (low, high) = (a[x].min(b[x]).min(c[x]).min(d[x]), a[x].max(b[x]).max(c[x]).max(d[x]));
                let middle = a[x].abs().min(b[x].abs()).min(c[x].abs()).min(d[x].abs());
                (low.max(-high), middle.min(top[x].abs()).min(bottom[x].abs()))
            })
            .unzip();
        let line = |at: f32| {
            let room = across.at(at).min(plane.width as f32 - across.at(at));
            let contrast = strongest(&side, at - SLACK, at + SLACK);
            (contrast >= level.faintest || room > SLACK * across.pitch).then_some(contrast)
        };
        let cell = |at: f32| Edges {
            sides: [line(at), line(at + 1.0)],
            through: strongest(&through, at + 0.25, at + 0.75),
        };
        (0..across.cells).map(|col| cell(col as f32)).collect()
    };
    (0..down.cells).map(row).collect()
}
