//! The grid's outermost rows and columns, which some games draw without lines.

use ninefold::{Grid, Pos};

use super::Screenshot;
use super::cell::{Cell, cells};
use super::face::Kinds;
use super::glyph::Glyph;
use super::lattice::{Axis, Lattice};
use super::outline::{Outline, outlines};
use super::patch::{Tone, distance};
use super::plane::Level;

/// A ground this near to one of the grid's is familiar.
const FAMILIAR: f32 = 8.0;
const MOST_LINES: usize = 40;

/// Left, right, top and bottom: the axis that each ends, and whether it is the far end.
const SIDES: [(usize, bool); 4] = [(0, false), (0, true), (1, false), (1, true)];

/// The lattice with every further line that goes on like the grid, which is `inside`.
pub(super) fn extend(
    screenshot: &Screenshot,
    level: &Level,
    mut lattice: Lattice,
    inside: &Grid<Cell>,
) -> Lattice {
    let kinds = Kinds::sort(inside, FAMILIAR / 2.0, |a, b| distance(a.ground(), b.ground()));
    let mut grounds: Vec<Tone> = vec![Tone::default(); kinds.count()];
    kinds.of.iter().for_each(|(pos, &kind)| grounds[kind] = inside[pos].ground());
    for _ in 0..MOST_LINES {
        let around = Surroundings::of(level, lattice);
        let goes_on = |&(axis, far): &(usize, bool)| {
            let Some(outlines) = around.line(axis, far, 1) else { return false };
            let mut line = lattice;
            let at = if far { lattice[axis].cells as f32 } else { -1.0 };
            line[axis] = Axis { start: lattice[axis].at(at), cells: 1, ..lattice[axis] };
            let line = || cells(screenshot, line.map(|axis| axis.scaled(level.scale)));
            !outlines.iter().any(|outline| outline.is_crossed)
                && is_of_grid(line().cells(), &grounds, is_enclosed(&outlines, axis, far))
        };
        let Some((axis, far)) = SIDES.into_iter().find(goes_on) else { break };
        let start = lattice[axis].at(if far { 0.0 } else { -1.0 });
        lattice[axis] = Axis { start, cells: lattice[axis].cells + 1, ..lattice[axis] };
    }
    lattice
}

/// Whether at least two of a line's ends and outer side are drawn.
fn is_enclosed(line: &[Outline], axis: usize, far: bool) -> bool {
    let ends = [line[0].sides[1 - axis][0], line[line.len() - 1].sides[1 - axis][1]];
    let outer = line.iter().all(|outline| outline.sides[axis][usize::from(far)] == Some(true));
    ends.into_iter().filter(|&end| end == Some(true)).count() + usize::from(outer) >= 2
}

fn is_of_grid(line: &[Cell], grounds: &[Tone], is_enclosed: bool) -> bool {
    let is_familiar = |cell: &Cell| {
        let is_known = matches!(cell.glyph(), Glyph::Digit(_) | Glyph::Plain | Glyph::Flag) && cell.is_sure();
        is_known && grounds.iter().any(|&ground| distance(ground, cell.ground()) < FAMILIAR)
    };
    let digit = |cell: &Cell| if let Glyph::Digit(digit) = cell.glyph() { Some(digit) } else { None };
    let counts_up = |cells: &[Cell]| {
        cells.windows(2).all(|pair| digit(&pair[0]).is_some_and(|n| digit(&pair[1]) == Some(n + 1)))
    };
    let is_ruler = line.windows(line.len().min(4)).any(counts_up);
    line.iter().all(is_familiar) && !is_ruler && (is_enclosed || line.iter().filter_map(digit).count() >= 2)
}

/// The cells along each side where the grid might as well end a line sooner or later.
pub(super) fn doubts(level: &Level, lattice: Lattice, cells: &Grid<Cell>) -> Vec<Pos> {
    let around = Surroundings::of(level, lattice);
    let mean =
        |line: Vec<Outline>| line.iter().map(|outline| outline.score()).sum::<f32>() / line.len() as f32;
    let mut doubtful = Vec::new();
    for (axis, far) in SIDES {
        let last = if far { lattice[axis].cells - 1 } else { 0 };
        let side = || cells.iter().filter(move |(pos, _)| [pos.col, pos.row][axis] == last);
        let has_signs =
            side().any(|(_, cell)| matches!(cell.glyph(), Glyph::Digit(_) | Glyph::Flag) && cell.is_sure());
        let [inner, outer] = [0, 1].map(|out| around.line(axis, far, out).map_or(-1.0, mean));
        if outer > -0.1 || (inner < 0.5 && !has_signs) {
            doubtful.extend(side().map(|(pos, _)| pos));
        }
    }
    doubtful
}

/// The outlines of a grid's cells and of one line more on each side.
struct Surroundings {
    outlines: Grid<Outline>,
    /// The grid's first column and row among them, and how many it has.
    first: [usize; 2],
    size: [usize; 2],
}

impl Surroundings {
    fn of(level: &Level, lattice: Lattice) -> Self {
        let wider = [0, 1].map(|axis| lattice[axis].widened(1, level.planes[axis].width));
        let first = [0, 1]
            .map(|axis| ((lattice[axis].start - wider[axis].start) / wider[axis].pitch).round() as usize);
        Self { outlines: outlines(level, wider, lattice), first, size: lattice.map(|axis| axis.cells) }
    }

    /// The line that lies `out` from the last one on a side, if the picture holds it.
    fn line(&self, axis: usize, far: bool, out: usize) -> Option<Vec<Outline>> {
        let at = if far {
            self.first[axis] + self.size[axis] - 1 + out
        } else {
            self.first[axis].checked_sub(out)?
        };
        let place = |along| if axis == 0 { Pos::new(along, at) } else { Pos::new(at, along) };
        let along = self.first[1 - axis]..self.first[1 - axis] + self.size[1 - axis];
        along.map(|along| self.outlines.get(place(along)).copied()).collect()
    }
}
