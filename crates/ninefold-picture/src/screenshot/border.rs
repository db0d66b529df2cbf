//! The grid's outermost rows and columns, which some games draw without lines.

use ninefold::{Grid, Pos, Side};

use super::beyond::More;
use super::cell::{Cell, cells};
use super::draft::is_on;
use super::extent::usual_total;
use super::face::{Face, Kinds};
use super::glyph::Glyph;
use super::lattice::{Axis, Lattice, end_of, per_axis, scaled, sides};
use super::outline::{Outline, outlines};
use super::patch::{Tone, distance};
use super::plane::Level;
use super::{Screenshot, beyond};
use crate::sort::quantile;

/// A ground this near to one of the grid's is familiar.
const FAMILIAR: f32 = 8.0;
/// Lines do not show between cells that are darker than this.
const BLACK: f32 = 60.0;
const MOST_LINES: usize = 40;
/// The least margin that shows what lies beyond a side, in cells and in pixels.
const MARGIN: (f32, f32) = (0.1, 1.5);
/// A margin under this may be a gap or the bevel of the next cell, likewise.
const THIN: (f32, f32) = (0.2, 3.5);
/// A margin that no tight crop leaves, in cells.
const WIDE: f32 = 0.3;

/// In the order in which they are extended.
const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

/// The lattice with every further line that goes on like the grid, which is `inside`.
pub(super) fn extend(
    screenshot: &Screenshot,
    level: &Level,
    mut lattice: Lattice,
    inside: &Grid<Cell>,
) -> Lattice {
    let kinds = Kinds::sort(inside, FAMILIAR / 2.0, Face::ground_distance);
    let mut grounds: Vec<Tone> = vec![Tone::default(); kinds.count()];
    kinds.of.iter().for_each(|(pos, &kind)| grounds[kind] = inside[pos].ground());
    for _ in 0..MOST_LINES {
        let around = Surroundings::of(level, lattice);
        let goes_on = |&side: &Side| {
            let Some(outlines) = around.line(side, 1) else { return false };
            let ((axis, far), mut line) = (end_of(side), lattice);
            let at = if far { lattice[axis].cells as f32 } else { -1.0 };
            line[axis] = Axis { start: lattice[axis].at(at), cells: 1, ..lattice[axis] };
            let line = || cells(screenshot, scaled(line, level.scale));
            // The seams of a JPEG's blocks cross cells, and can be as strong as faint lines.
            (!outlines.iter().any(|outline| outline.is_crossed)
                || lines_run_on(level, lattice, side, [0.7, 0.85]))
                && is_of_grid(line().cells(), &grounds, is_enclosed(&outlines, axis, far))
        };
        let Some((axis, far)) = SIDES.into_iter().find(goes_on).map(end_of) else { break };
        lattice[axis] = lattice[axis].grown(far, 1);
    }
    lattice
}

/// The lattice with the lines that something hides in part.
pub(super) fn extend_behind(screenshot: &Screenshot, level: &Level, seen: Lattice) -> Lattice {
    let (mut lattice, in_pixels) = (seen, scaled(seen, level.scale));
    for side in SIDES {
        if let More::Lines(more) = beyond::more_cells(screenshot, in_pixels, side) {
            let (axis, far) = end_of(side);
            lattice[axis] = lattice[axis].grown(far, more);
        }
    }
    if is_standard(seen) && !is_standard(lattice) { seen } else { lattice }
}

/// The sides whose last line is neither ruled nor black and holds no sign. In a photograph, noise can outline a margin.
pub(super) fn unruled(level: &Level, lattice: Lattice, cells: &Grid<Cell>) -> Vec<Side> {
    let is_unruled = |&side: &Side| {
        let has_signs = last_line(cells, side).any(|cell| {
            !matches!(cell.glyph(), Glyph::Plain | Glyph::Other) && cell.is_sure() || cell.odds.shaded() > 0.9
        });
        let (lines, noise) = line_contrast(level, lattice, side, [-0.75, -0.25]);
        !has_signs
            && lines < level.faintest.max(2.0 * noise)
            && last_line(cells, side).all(|cell| cell.ground()[0] > BLACK)
    };
    SIDES.into_iter().filter(is_unruled).collect()
}

fn last_line(cells: &Grid<Cell>, side: Side) -> impl Iterator<Item = &Cell> {
    cells.iter().filter(move |&(pos, _)| is_on(cells, &[side], pos)).map(|(_, cell)| cell)
}

/// Without those lines, if that leaves a standard size.
pub(super) fn trimmed(whole: Lattice, sides: &[Side]) -> Lattice {
    let mut lattice = whole;
    for (axis, far) in sides.iter().copied().map(end_of) {
        lattice[axis] = lattice[axis].part(usize::from(!far)..lattice[axis].cells - usize::from(far));
    }
    if is_standard(lattice) && !is_standard(whole) { lattice } else { whole }
}

fn is_standard([across, down]: Lattice) -> bool {
    usual_total(down.cells, across.cells).is_some()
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
    let digit = |cell: &Cell| cell.glyph().digit();
    let counts_up = |cells: &[Cell]| {
        cells.windows(2).all(|pair| digit(&pair[0]).is_some_and(|n| digit(&pair[1]) == Some(n + 1)))
    };
    let is_ruler = line.windows(line.len().min(4)).any(counts_up);
    line.iter().all(is_familiar) && !is_ruler && (is_enclosed || line.iter().filter_map(digit).count() >= 2)
}

/// How the picture ends beyond one side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Margin,
    /// One that no tight crop leaves.
    WideMargin,
    /// The picture ends with the grid, or shows what may be more of it.
    Unknown,
    /// There is a part of one more line.
    Cut,
}

impl End {
    pub(super) fn is_margin(self) -> bool {
        matches!(self, Self::Margin | Self::WideMargin)
    }
}

pub(super) struct Ends {
    /// By [`Side`].
    ends: Vec<End>,
    /// The sides whose last line may be no part of the board.
    pub(super) faint: Vec<Side>,
}

impl Ends {
    pub(super) fn find(screenshot: &Screenshot, level: &Level, lattice: Lattice, cells: &Grid<Cell>) -> Self {
        let (around, mut faint) = (Surroundings::of(level, lattice), Vec::new());
        let in_pixels = scaled(lattice, level.scale);
        let mean =
            |line: Vec<Outline>| line.iter().map(|outline| outline.score()).sum::<f32>() / line.len() as f32;
        let end = |side: Side| {
            let (axis, far) = end_of(side);
            let is_sign =
                |cell: &Cell| matches!(cell.glyph(), Glyph::Digit(_) | Glyph::Flag) && cell.is_sure();
            let [inner, outer] = [0, 1].map(|out| around.line(side, out).map_or(-1.0, mean));
            faint.extend((inner < 0.5 && !last_line(cells, side).any(is_sign)).then_some(side));
            let rooms = [lattice[axis].start, level.planes[axis].width as f32 - lattice[axis].end()];
            let room = rooms[usize::from(far)] / lattice[axis].pitch;
            let is_flush = room < MARGIN.0.max(MARGIN.1 / lattice[axis].pitch);
            // Lettering beside the grid may keep step with it, but does not touch it.
            let runs_on =
                [[0.1, 0.2], [0.2, 0.35]].iter().all(|&band| lines_run_on(level, lattice, side, band));
            // Where the picture ends within the next line, its signs may drown the lines' lead over the noise.
            let [inside, outside] =
                [[-0.25, -0.1], [0.15, 0.25]].map(|band| line_contrast(level, lattice, side, band).0);
            let is_part = (0.25..1.0).contains(&room) && outside >= level.faintest.max(0.6 * inside);
            if !is_flush && runs_on {
                End::Cut
            } else if is_part || outer > -0.1 || beyond::more_cells(screenshot, in_pixels, side) != More::None
            {
                End::Unknown
            } else if room > WIDE {
                End::WideMargin
            } else if room >= THIN.0.max(THIN.1 / in_pixels[axis].pitch)
                || beyond::has_rim(screenshot, in_pixels, side)
            {
                End::Margin
            } else {
                End::Unknown
            }
        };
        Self { ends: Side::ALL.iter().copied().map(end).collect(), faint }
    }

    pub(super) fn of(&self, side: Side) -> End {
        self.ends[side as usize]
    }

    /// Notes that the picture shows less of a side's margin than it seemed to.
    pub(super) fn narrow(&mut self, side: Side, to: End) {
        if self.of(side).is_margin() {
            self.ends[side as usize] = to;
        }
    }

    pub(super) fn without_margin(&self) -> Vec<Side> {
        sides(&|side| !self.of(side).is_margin())
    }
}

/// Whether the lines between the cells of a side go on through a band beyond it.
fn lines_run_on(level: &Level, lattice: Lattice, side: Side, band: [f32; 2]) -> bool {
    // Nearer the middle of a cell, the foot of a digit would pass for a line.
    let (inside, _) = line_contrast(level, lattice, side, [-0.25, -0.1]);
    let (beyond, noise) = line_contrast(level, lattice, side, band);
    // A JPEG echoes the lines beyond their ends, but faintly.
    beyond >= level.faintest.max(0.3 * inside).max(2.0 * noise)
}

/// In a band that lies so many cells beyond a side, the usual contrast at the grid's lines, and away from them.
fn line_contrast(level: &Level, lattice: Lattice, side: Side, band: [f32; 2]) -> (f32, f32) {
    const PHASES: usize = 20;
    let (axis, far) = end_of(side);
    let (plane, along, out) = (&level.planes[1 - axis], lattice[1 - axis], lattice[axis]);
    let [from, to] = if far { band.map(|by| out.cells as f32 + by) } else { [-band[1], -band[0]] };
    let rows = out.pixels(from, to);
    let rises = plane.rises(0..plane.width, rows.start.min(plane.height - 1)..rows.end, |rise| rise);
    // Signs differ from cell to cell, so the median over cells leaves the lines alone.
    let usual: [f32; PHASES] = std::array::from_fn(|phase| {
        let at = |line: usize| along.at(line as f32 - 0.5 + phase as f32 / PHASES as f32) - 0.5;
        let rise =
            |line| rises.iter().skip(at(line) as usize).take(2).fold(0.0, |most, rise| rise.abs().max(most));
        quantile((1..along.cells).map(rise), 0.5)
    });
    (usual[PHASES / 2 - 3..=PHASES / 2 + 3].iter().copied().fold(0.0, f32::max), quantile(usual, 0.2))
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
        let wider = per_axis(|axis| lattice[axis].widened(1, level.planes[axis].width));
        let first =
            per_axis(|axis| ((lattice[axis].start - wider[axis].start) / wider[axis].pitch).round() as usize);
        Self { outlines: outlines(level, wider, lattice), first, size: lattice.map(|axis| axis.cells) }
    }

    /// The line that lies `out` from the last one on a side, if the picture holds it.
    fn line(&self, side: Side, out: usize) -> Option<Vec<Outline>> {
        let (axis, far) = end_of(side);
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
