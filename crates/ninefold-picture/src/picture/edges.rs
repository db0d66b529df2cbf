//! How well cells show a picture, by its edges.

use ninefold::{Grid, Layout, Pos};

use super::Picture;
use super::colour::EDGE;
use super::shapes::{self, moved};

/// Edges are looked for at this many points along the picture's longer side.
const POINTS: usize = 96;
/// An edge is kept if the cells change within this many points of it: a fiftieth of the side. This does not grow with
/// the cells, so that coarser ones keep less.
const NEAR: usize = 2;

pub(crate) struct Edges {
    /// The places where a picture's colour changes.
    points: Layout,
    /// Whether the paper around it is dark, if it has any.
    outside: Option<bool>,
}

impl Edges {
    pub(crate) fn of(picture: &Picture) -> Self {
        let (rows, cols) = super::sampling::fitted((picture.height, picture.width), POINTS);
        let points = picture.colours(rows, cols);
        let paper = picture.paper();
        let points = changes(&points, paper, -1, |one, other| one.distance(other) > 5 * EDGE / 4);
        Self { points, outside: paper.map(|paper| paper.brightness() < 128) }
    }

    /// The percentage of them that `layout` shows.
    pub(crate) fn kept_by(&self, layout: &Layout) -> usize {
        let drawn = self.drawn(layout);
        let is_kept = |pos: &Pos| {
            let mut rows = drawn.iter_rows().take(pos.row + NEAR + 1).skip(pos.row.saturating_sub(NEAR));
            let cols = pos.col.saturating_sub(NEAR)..drawn.cols().min(pos.col + NEAR + 1);
            rows.any(|row| row[cols.clone()].contains(&true))
        };
        (100 * shapes::filled(&self.points).filter(is_kept).count())
            .checked_div(self.points.total())
            .unwrap_or(100)
    }

    fn drawn(&self, layout: &Layout) -> Layout {
        let (rows, cols) = (self.points.rows(), self.points.cols());
        let cell = |at: usize, points: usize, cells: usize| (2 * at + 1) * cells / (2 * points);
        let under = |at: Pos| Pos::new(cell(at.row, rows, layout.rows()), cell(at.col, cols, layout.cols()));
        changes(&Grid::from_fn(rows, cols, |at| layout[under(at)]), self.outside, 0, |one, other| {
            one != other
        })
    }
}

/// Where the value `back` steps along a row or a column differs from the next one.
fn changes<T: Copy>(
    grid: &Grid<T>,
    outside: Option<T>,
    back: isize,
    differ: impl Fn(T, T) -> bool,
) -> Layout {
    Grid::from_fn(grid.rows(), grid.cols(), |pos| {
        let at = |offset| grid.get(moved(pos, offset)).copied().or(outside);
        let is_step = |(down, right)| {
            at((back * down, back * right)).zip(at((down, right))).is_some_and(|(a, b)| differ(a, b))
        };
        let is_on_rim =
            shapes::is_on_rim(grid, pos) && outside.is_some_and(|outside| differ(grid[pos], outside));
        is_on_rim || is_step((0, 1)) || is_step((1, 0))
    })
}
