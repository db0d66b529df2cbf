//! Coloured artwork as a drawing in ink: its outline, the edges between its colours, and its dark areas.
//!
//! A cell takes the colour that most of it has, since a mean would smear each edge over two cells. Where two cells
//! differ, the darker is filled and the lighter is empty, which shows an edge in a light area and in a dark one alike.

use ninefold::{Grid, Layout, Pos};

use super::colour::{Colour, EDGE};
use super::scale::Tone;
use super::shapes::{self, Offset, RING, SIDES, moved};
use super::{Picture, strokes};

/// A cell is looked at in up to this many points a side, and in fewer where they would pass `MOST_POINTS`.
const FINEST: usize = 4;
const MOST_POINTS: usize = 1 << 18;
/// An area that is darker than this on average is filled.
const DARK: usize = 96;

pub(super) fn layout(picture: &Picture, rows: usize, cols: usize) -> Layout {
    let fineness = (MOST_POINTS / (rows * cols)).isqrt().clamp(1, FINEST);
    let points = picture.colours(rows * fineness, cols * fineness);
    let cells = Grid::from_fn(rows, cols, |cell| {
        let within =
            |at: usize| Pos::new(cell.row * fineness + at / fineness, cell.col * fineness + at % fineness);
        typical(&Vec::from_iter((0..fineness * fineness).map(|at| points[within(at)])))
    });
    let (paper, dark) = (picture.paper(), dark_areas(&cells));
    let drawn = Grid::from_fn(rows, cols, |pos| {
        let along = |(down, right): Offset| {
            [-1, 0, 1, 2].map(|by| cells.get(moved(pos, (by * down, by * right))).copied().or(paper))
        };
        side_of_edge(SIDES.map(along)).unwrap_or(dark[pos])
    });
    let lines = thin_lines(&points, fineness.div_ceil(2) as isize);
    strokes::trace(&drawn, &cells.map(|colour| Tone::from(255 - colour.brightness())), &lines)
}

/// The medoid: that one of the colours which is nearest to all the others.
fn typical(colours: &[Colour]) -> Colour {
    let spread = |colour: &&Colour| colours.iter().map(|&other| colour.distance(other)).sum::<u32>();
    *colours.iter().min_by_key(spread).unwrap_or(&Colour::CLEAR)
}

/// Whether a cell is on the dark side of its strongest edge, if it has an edge. The outline is always dark. Each side
/// has the colours along a line: behind the cell, its own, its neighbour's, and beyond that.
fn side_of_edge(sides: [[Option<Colour>; 4]; 4]) -> Option<bool> {
    let colour = sides[0][1]?;
    if colour.is_clear() || sides.iter().any(|line| line[2].is_some_and(Colour::is_clear)) {
        return Some(!colour.is_clear());
    }
    let edges = sides.into_iter().filter_map(|[behind, _, other, beyond]| {
        let (behind, other, beyond) = (behind.unwrap_or(colour), other?, beyond.or(other)?);
        // A blurred edge is spread over two steps, and the larger stands for both.
        let step = colour.distance(other);
        let is_larger = step >= behind.distance(colour).max(other.distance(beyond));
        let whole = if is_larger { behind.distance(beyond).min(3 * step / 2) } else { 0 };
        Some((step.max(whole), colour.lightness() < other.lightness()))
    });
    edges.max().filter(|&(distance, _)| distance > EDGE).map(|(_, is_darker)| is_darker)
}

/// An area is judged as a whole, so that its shading leaves no edge where the picture has none.
fn dark_areas(cells: &Grid<Colour>) -> Layout {
    let mut dark = cells.map(|_| false);
    let is_joined = |from: Pos, to: Pos| cells[from].distance(cells[to]) <= EDGE / 2;
    for area in shapes::regions(&cells.map(|_| true), &SIDES, is_joined) {
        let sum: usize = area.iter().map(|&pos| usize::from(cells[pos].brightness())).sum();
        area.iter().for_each(|&pos| dark[pos] = sum < DARK * area.len());
    }
    dark
}

/// The points that are clearly darker than both those `reach` away on opposite sides. No cell may have their colour.
fn thin_lines(points: &Grid<Colour>, reach: isize) -> Layout {
    Grid::from_fn(points.rows(), points.cols(), |pos| {
        let stands_out = |offset| {
            points.get(moved(pos, offset)).is_some_and(|&other| {
                other.brightness() > points[pos].brightness() && points[pos].distance(other) > EDGE
            })
        };
        let mut across = RING[..4].iter().map(|&(down, right)| (down * reach, right * reach));
        across.any(|(down, right)| stands_out((down, right)) && stands_out((-down, -right)))
    })
}
