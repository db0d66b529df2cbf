//! A traced grid as an upright picture, and the board in it.

use std::ops::Range;

use ninefold::{Grid, Pos, Side};

use super::mesh::{Mesh, Node, Point};
use super::sheet::{PITCH, Sheet, holds};
use super::trace::{Traced, bounds};
use crate::screenshot::Screenshot;
use crate::screenshot::board::{Board, Source};
use crate::screenshot::border::End;
use crate::screenshot::glyph::{Glyph, Odds};
use crate::screenshot::lattice::{Axis, Lattice, end_of, pair, per_axis};
use crate::screenshot::locate::{FEWEST_CELLS, best_rectangle};
use crate::screenshot::outline::outlines;
use crate::screenshot::patch::Patch;
use crate::screenshot::plane::{Level, Plane};
use crate::sort::quantile;

/// The cells around a grid that are straightened with it, for its counter and its margins.
const MARGIN: i32 = 4;
/// A grid whose lines stray by this many cells from level and upright is no screenshot's.
const ASKEW: f32 = 0.12;
/// How many signs say which way is up.
const SIGNS_ASKED: usize = 36;

/// A grid that has been straightened and turned upright, with a margin.
pub(super) struct Flat {
    pub(super) sheet: Sheet,
    picture: Screenshot,
    level: [Level; 1],
    lattice: Lattice,
    /// For each corner of the sheet's cells, whether a crossing was seen there.
    seen: Grid<bool>,
    source: Source,
}

impl Flat {
    /// The grid is the rectangle that is most like cells, or else the one that is `marked`.
    pub(super) fn of(
        photo: &Screenshot,
        Traced { mesh, scale, pitch, lines, .. }: &Traced,
        marked: Option<[Point; 4]>,
    ) -> Option<Self> {
        let mut inner = lines.clone();
        if let Some(marked) = marked {
            let nodes = || {
                (lines[0].start - 40..lines[0].end + 40)
                    .flat_map(|u| (lines[1].start - 40..lines[1].end + 40).map(move |v| [u, v]))
            };
            let apart = |node: Node, [x, y]: Point| {
                let point = mesh.projection.at_node(node);
                (point[0] * scale - x).hypot(point[1] * scale - y) as u32
            };
            inner =
                bounds(marked.iter().filter_map(|&corner| nodes().min_by_key(|&node| apart(node, corner))))?;
        }
        if inner.iter().any(|side| side.len() < FEWEST_CELLS) {
            return None;
        }
        // What was seen outside the grid is type or a frame, which must not bend it.
        let mut own = Mesh { seen: Default::default(), ..*mesh };
        let nearest = |node: Node| per_axis(|axis| node[axis].clamp(inner[axis].start, inner[axis].end));
        own.seen.extend(mesh.seen.iter().filter(|&(&node, _)| nearest(node) == node));
        own.refit(*pitch)?;
        let outer: [Range<i32>; 2] =
            per_axis(|axis| inner[axis].start - MARGIN..inner[axis].end + MARGIN + 1);
        let node = |pos: Pos| [outer[0].start + pos.col as i32, outer[1].start + pos.row as i32];
        let (rows, cols) = (outer[1].len(), outer[0].len());
        let mut sheet = Sheet(Grid::from_fn(rows, cols, |pos| {
            own.expected(node(pos), nearest(node(pos))).map(|at| at * scale)
        }));
        let mut seen = Grid::from_fn(rows, cols, |pos| mesh.seen.contains_key(&node(pos)));
        let whole = |seen: &Grid<bool>| {
            [seen.cols(), seen.rows()].map(|lines| Axis { start: 0.0, pitch: PITCH as f32, cells: lines - 1 })
        };
        let within = |all: Lattice| all.map(|axis| axis.part(MARGIN as usize..axis.cells - MARGIN as usize));
        let mut picture = sheet.cut(photo);
        for _ in 0..quarter_turns(&picture, within(whole(&seen))) {
            (sheet, seen) = (Sheet(turned(&sheet.0)), turned(&seen));
            let pixels = Grid::from_cells(picture.height, picture.width, picture.pixels().to_vec()).ok()?;
            let rgb = turned(&pixels).cells().as_flattened().to_vec();
            picture = Screenshot { width: picture.height, height: picture.width, rgb };
        }
        let (all, mut level) = (whole(&seen), Level::of(Plane::of(&picture), 1));
        let mut lattice = within(all);
        level.faintest = level.faintest.max(3.0 * noise(&level.planes[0], lattice));
        if marked.is_none() {
            // The outermost cells of some games have no outer lines, and so no crossings.
            let is_inner = |pos: Pos| {
                let inner = |axis: usize| MARGIN as usize..all[axis].cells - MARGIN as usize;
                inner(0).contains(&pos.col) && inner(1).contains(&pos.row)
            };
            let outlines = outlines(&level, all, lattice);
            let score = |pos: Pos| match (is_inner(pos), outlines[pos].score()) {
                // A frame's own lines run through what the mesh may have taken for cells.
                (true, ..-0.5) if Odds::of(&Patch::of_cell(&picture, all, pos)).shaded() < 0.5 => -0.7,
                (true, _) => 1.0,
                (false, score @ 0.0..) => score - 0.1,
                (false, _) => -2.0,
            };
            let (_, cells) = best_rectangle(&Grid::from_fn(all[1].cells, all[0].cells, score));
            cells.iter().all(|side| side.len() >= FEWEST_CELLS).then_some(())?;
            lattice = per_axis(|axis| all[axis].part(cells[axis].clone()));
        }
        let source = if marked.is_some() { Source::Marked } else { Source::Photo };
        Some(Self { sheet, picture, level: [level], lattice, seen, source })
    }

    /// The board, less what the photograph's own edges hide of it.
    pub(super) fn board(&self, photo: &Screenshot) -> Option<Board<'_>> {
        let mut board = Board::at(&self.picture, &self.level, (0, self.lattice), self.source)?;
        let lattice = board.lattice;
        let is_shown = |[u, v]: Point| holds(photo, self.sheet.place([lattice[0].at(u), lattice[1].at(v)]));
        for pos in Vec::from_iter(board.cells.iter().map(|(pos, _)| pos)) {
            let corners = [[0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]];
            board.cells[pos].is_hidden |=
                !corners.iter().all(|[u, v]| is_shown([pos.col as f32 + u, pos.row as f32 + v]));
        }
        for &side in Side::ALL {
            let (axis, far) = end_of(side);
            let beyond = |by: f32| if far { lattice[axis].cells as f32 + by } else { -by };
            let lines = || (0..=lattice[1 - axis].cells).map(|line| line as f32);
            let is_crossing = |&line: &f32| {
                let [u, v] = pair(axis, beyond(1.0), line);
                let [col, row] = [lattice[0].at(u), lattice[1].at(v)].map(|at| (at / PITCH as f32).round());
                col < 0.0 || row < 0.0 || self.seen.get(Pos::new(row as usize, col as usize)) != Some(&false)
            };
            let shown = |by: f32| lines().filter(|&line| is_shown(pair(axis, beyond(by), line))).count();
            let unseen = lines().count() - shown(0.3);
            if 4 * unseen > lines().count() || 3 * lines().filter(is_crossing).count() > shown(1.0).max(4) {
                board.ends.narrow(side, End::Unknown);
            } else if unseen > 0 {
                board.ends.narrow(side, End::Margin);
            }
        }
        Some(board)
    }

    pub(super) fn is_askew(&self) -> bool {
        let [across, down] = self.lattice;
        let at = |col: f32, row: f32| self.sheet.place([across.at(col), down.at(row)]);
        let (cols, rows) = (across.cells as f32, down.cells as f32);
        let pitch = (at(cols, 0.0)[0] - at(0.0, 0.0)[0]) / cols;
        let strays = |axis: usize, lines: usize, length: f32| {
            let stray = |line: usize| {
                let [a, b, c] = [0.0, length / 2.0, length]
                    .map(|along| pair(axis, line as f32, along))
                    .map(|[u, v]| at(u, v)[axis]);
                a.max(b).max(c) - a.min(b).min(c)
            };
            quantile((0..=lines).map(stray), 0.7)
        };
        strays(0, across.cells, rows).max(strays(1, down.cells, cols)) > ASKEW * pitch
    }
}

/// With a quarter turn clockwise.
fn turned<T: Copy>(grid: &Grid<T>) -> Grid<T> {
    Grid::from_fn(grid.cols(), grid.rows(), |pos| grid[Pos::new(grid.rows() - 1 - pos.col, pos.row)])
}

/// How many quarter turns clockwise make the most signs into digits. A few must be gained by any.
fn quarter_turns(picture: &Screenshot, lattice: Lattice) -> usize {
    let (cols, all) = (lattice[0].cells, lattice[0].cells * lattice[1].cells);
    let (mut scores, mut asked) = ([1.0, 0.0, 0.0, 0.0], 0);
    // A large prime scatters the cells that are asked over the grid.
    for at in (0..all.min(600)).map(|at| at * 104_729 % all) {
        let mut patch = Patch::of_cell(picture, lattice, Pos::new(at / cols, at % cols));
        let odds = Odds::of(&patch);
        if odds.chance(Glyph::Plain) > 0.5 || odds.chance(Glyph::Mine) > 0.5 {
            continue;
        }
        for (turn, score) in scores.iter_mut().enumerate() {
            let odds = if turn == 0 { odds } else { Odds::of(&patch) };
            *score += (0.02 + odds.digit().1.max(odds.chance(Glyph::Flag))).ln();
            patch = patch.turned();
        }
        asked += 1;
        if asked == SIGNS_ASKED {
            break;
        }
    }
    (0..4).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
}

/// The usual contrast of short upright edges within cells, where most have none.
fn noise(plane: &Plane, [across, down]: Lattice) -> f32 {
    let columns = across.pixels(0.0, across.cells as f32);
    let rises = (0..down.cells).flat_map(|row| {
        plane.rises(columns.clone(), down.pixels(row as f32 + 0.2, row as f32 + 0.35), |rise| rise)
    });
    quantile(rises.map(f32::abs), 0.35)
}
