//! Grids that are turned, seen from the side or bent. Each is found by its lines (`slant`), followed from crossing to
//! crossing (`mesh`) and straightened (`sheet`), and is then read as a screenshot is.

mod mesh;
mod sheet;
mod slant;

use std::ops::Range;

use ninefold::format::ReadOptions;
use ninefold::{Grid, Pos};

use self::mesh::{Mesh, Node, Point, Projection};
use self::sheet::{PITCH, Sheet, holds};
use super::beyond::pair;
use super::board::{Board, Source};
use super::border::{End, SIDES};
use super::glyph::{Glyph, Odds};
use super::lattice::{Axis, Lattice};
use super::locate::{FEWEST_CELLS, best_rectangle};
use super::outline::outlines;
use super::patch::{Patch, quantile};
use super::period::FINEST;
use super::plane::{self, Level, Plane};
use super::{Grids, Reading, Screenshot};
use crate::{Error, Result};

/// Grids are sought in a picture of no more pixels than this.
const MOST_PIXELS: usize = 3_400_000;
/// Bounds on the seeds that are followed, and on the meshes that turn out to be no board.
const SEEDS_TRIED: usize = 60;
const BARREN: usize = 6;
/// Once a seed has given a large grid, those with less than this share of its strength are passed over.
const FEEBLE: f32 = 0.15;
/// The cells around a grid that are straightened with it, for its counter and its margins.
const MARGIN: i32 = 4;
/// A grid whose lines stray by this many cells from level and upright is no screenshot's.
const ASKEW: f32 = 0.12;
/// How many signs say which way is up.
const SIGNS_ASKED: usize = 36;

pub(super) struct Found {
    pub(super) grids: Result<Vec<Reading>>,
    pub(super) is_askew: bool,
}

pub(super) fn read(photo: &Screenshot, options: &ReadOptions) -> Found {
    let (mut grids, mut is_askew, mut barren) = (Grids::new(options), false, 0);
    for traced in trace(photo) {
        if barren >= BARREN
            || !traced.quarters().iter().all(|&at| grids.has_room(at, traced.pitch * traced.scale))
        {
            continue;
        }
        let flat = Flat::of(photo, &traced, None);
        let Some((flat, board)) = flat.as_ref().and_then(|flat| Some((flat, flat.board(photo)?))) else {
            barren += 1 + 2 * usize::from(!grids.read.is_empty());
            continue;
        };
        is_askew |= flat.is_askew();
        if let Err(error) = grids.add(|options| board.read(options, |point| flat.sheet.place(point))) {
            return Found { grids: Err(error), is_askew };
        }
    }
    Found { grids: grids.finish(), is_askew }
}

/// The quadrilateral is made a rectangle, which takes out all but a little of the slant, and is then searched as any
/// photograph is.
pub(super) fn read_within(
    photo: &Screenshot,
    mut corners: [Point; 4],
    options: &ReadOptions,
) -> Result<Reading> {
    let side = |corners: &[Point; 4], at: usize| {
        [0, 1].map(|axis| corners[(at + 1) % 4][axis] - corners[at % 4][axis])
    };
    let bend = |corners: &[Point; 4], at: usize| {
        let (a, b) = (side(corners, at), side(corners, at + 1));
        a[0] * b[1] - a[1] * b[0]
    };
    if bend(&corners, 0) < 0.0 {
        corners.swap(1, 3);
    }
    let [width, height] = [0, 1]
        .map(|at| [at, at + 2].map(|at| side(&corners, at)).iter().map(|[x, y]| x.hypot(*y)).sum::<f32>());
    // In cells of the straight picture, which has some thousand pixels a side.
    let (cells, margin) =
        ([width, height].map(|length| (32.0 * length / width.max(height)).round().max(4.0)), 4.0);
    let square = [[0.0, 0.0], [cells[0], 0.0], cells, [0.0, cells[1]]];
    let is_convex = (0..4).all(|at| bend(&corners, at) > 100.0 && bend(&corners, at).is_finite());
    let projection = Projection::fit(square.into_iter().zip(corners), 0.0).filter(|_| is_convex);
    let projection =
        projection.ok_or_else(|| Error::Invalid("the four corners must go round the grid".into()))?;
    let [cols, rows] = cells.map(|cells| (cells + 2.0 * margin) as usize + 1);
    let outer = Sheet(Grid::from_fn(rows, cols, |pos| {
        projection.at([pos.col as f32 - margin, pos.row as f32 - margin])
    }));
    let (part, marked) =
        (outer.cut(photo), square.map(|corner| corner.map(|at| (at + margin) * PITCH as f32)));
    for traced in trace(&part).into_iter().take(BARREN) {
        if let Some(flat) = Flat::of(&part, &traced, Some(marked))
            && let Some(board) = flat.board(&part)
        {
            return board.read(options, |point| outer.place(flat.sheet.place(point)));
        }
    }
    Err(Error::NoGrid)
}

/// A mesh in the pixels of a level with this scale.
struct Traced {
    mesh: Mesh,
    scale: f32,
    pitch: f32,
    /// The first and last lines of the rectangle in which crossings are densest, and about how many it has.
    lines: [Range<i32>; 2],
    score: f32,
}

impl Traced {
    fn of(mesh: Mesh, scale: f32, pitch: f32) -> Option<Self> {
        let all = bounds(mesh.seen.keys().copied())?;
        let corners = |pos: Pos| {
            let [u, v] = [all[0].start + pos.col as i32, all[1].start + pos.row as i32];
            [[u, v], [u + 1, v], [u, v + 1], [u + 1, v + 1]]
                .iter()
                .filter(|node| mesh.seen.contains_key(*node))
                .count()
        };
        let corners = Grid::from_fn(all[1].len(), all[0].len(), corners);
        // A line with hardly a cell in it parts two grids.
        let mut counts = all.each_ref().map(|side| vec![0; side.len()]);
        for (pos, _) in corners.iter().filter(|(_, count)| **count >= 3) {
            counts[0][pos.col] += 1;
            counts[1][pos.row] += 1;
        }
        let most = counts.each_ref().map(|counts| counts.iter().copied().max().unwrap_or(0));
        let is_gap = |pos: Pos| 4 * counts[0][pos.col] < most[0] || 4 * counts[1][pos.row] < most[1];
        let score = |pos: Pos| if is_gap(pos) { -1000.0 } else { [-0.3, -0.3, -0.3, 0.3, 1.0][corners[pos]] };
        let scores = Grid::from_fn(corners.rows(), corners.cols(), score);
        let (score, cells) = best_rectangle(&scores);
        let lines = [0, 1]
            .map(|axis| all[axis].start + cells[axis].start as i32..all[axis].start + cells[axis].end as i32);
        let is_grid = score >= 8.0 && lines.iter().all(|side| side.len() >= FEWEST_CELLS);
        is_grid.then_some(Self { mesh, scale, pitch, lines, score })
    }

    /// The middles of its four quarters.
    fn quarters(&self) -> [Point; 4] {
        let along =
            |axis: usize, share: f32| self.lines[axis].start as f32 + share * self.lines[axis].len() as f32;
        let place =
            |[u, v]: Point| self.mesh.projection.at([along(0, u), along(1, v)]).map(|at| at * self.scale);
        [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]].map(place)
    }
}

fn bounds(nodes: impl Iterator<Item = Node> + Clone) -> Option<[Range<i32>; 2]> {
    let along = |axis: usize| nodes.clone().map(move |node| node[axis]);
    Some([along(0).min()?..along(0).max()?, along(1).min()?..along(1).max()?])
}

/// The meshes of a picture, the largest first.
fn trace(photo: &Screenshot) -> Vec<Traced> {
    if photo.width.min(photo.height) < FEWEST_CELLS * FINEST {
        return Vec::new();
    }
    let scale = [1, 2, 4].into_iter().find(|scale| photo.width * photo.height <= MOST_PIXELS * scale * scale);
    let levels = plane::pyramid(photo, scale.unwrap_or(8));
    let (mut found, mut tried, mut best) = (Vec::<Traced>::new(), 0, 0.0_f32);
    for seed in slant::seeds(&levels) {
        let level = &levels[seed.level];
        let scale = level.scale as f32;
        let (middle, pitch) = (seed.projection.at([0.0; 2]).map(|at| at * scale), seed.pitch * scale);
        // A mesh accounts for a seed that lies on it with like cells.
        let is_taken = |other: &Traced| {
            let is_near = |(_, [x, y]): &(&Node, &Point)| {
                (x * other.scale - middle[0]).hypot(y * other.scale - middle[1]) < 1.5 * pitch
            };
            other.mesh.seen.iter().find(is_near).is_some_and(|(node, _)| {
                let (theirs, own) =
                    (other.mesh.projection.cell(node.map(|at| at as f32)), seed.projection.cell([0.0; 2]));
                let is_like = |(a, b): (&f32, &f32)| (a * other.scale - b * scale).abs() < 0.15 * pitch;
                theirs.as_flattened().iter().zip(own.as_flattened()).all(is_like)
            })
        };
        if tried == SEEDS_TRIED || seed.strength < FEEBLE * best {
            break;
        } else if !found.iter().any(is_taken) {
            tried += 1;
            let traced = Mesh::follow(&level.planes[0], seed.projection, seed.pitch)
                .and_then(|mesh| Traced::of(mesh, scale, seed.pitch));
            best =
                best.max(traced.as_ref().filter(|traced| traced.score > 60.0).map_or(0.0, |_| seed.strength));
            found.extend(traced);
        }
    }
    // Of two over one grid, the flatter has kept to its lines.
    let merit = |traced: &Traced| traced.score / (1.0 + (4.0 * traced.mesh.bend).powi(2));
    found.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    found
}

/// A grid that has been straightened and turned upright, with a margin.
struct Flat {
    sheet: Sheet,
    picture: Screenshot,
    level: [Level; 1],
    lattice: Lattice,
    /// For each corner of the sheet's cells, whether a crossing was seen there.
    seen: Grid<bool>,
    source: Source,
}

impl Flat {
    /// The grid is the rectangle that is most like cells, or else the one that is `marked`.
    fn of(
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
                let point = mesh.projection.at(node.map(|at| at as f32));
                (point[0] * scale - x).hypot(point[1] * scale - y) as u32
            };
            inner =
                bounds(marked.iter().filter_map(|&corner| nodes().min_by_key(|&node| apart(node, corner))))?;
        }
        if inner.iter().any(|side| side.len() < FEWEST_CELLS) {
            return None;
        }
        // What was seen outside the grid is type or a frame, which must not bend it.
        let mut own = mesh.clone();
        let nearest = |node: Node| [0, 1].map(|axis| node[axis].clamp(inner[axis].start, inner[axis].end));
        own.seen.retain(|&node, _| nearest(node) == node);
        own.refit(*pitch)?;
        let outer: [Range<i32>; 2] =
            [0, 1].map(|axis| inner[axis].start - MARGIN..inner[axis].end + MARGIN + 1);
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
            picture = Screenshot {
                width: picture.height,
                height: picture.width,
                rgb: turned(&pixels).cells().as_flattened().to_vec(),
            };
        }
        let (all, mut level) = (whole(&seen), Level::of(Plane::of(&picture), 1));
        let mut lattice = within(all);
        level.faintest = level.faintest.max(3.0 * noise(&level.planes[0], lattice));
        if marked.is_none() {
            // The outermost cells of some games have no outer lines, and so no crossings.
            let is_inner = |pos: Pos| {
                [pos.col, pos.row]
                    .iter()
                    .zip(all)
                    .all(|(&at, axis)| (MARGIN as usize..axis.cells - MARGIN as usize).contains(&at))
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
            lattice = [0, 1].map(|axis| all[axis].part(cells[axis].clone()));
        }
        let source = if marked.is_some() { Source::Marked } else { Source::Photo };
        Some(Self { sheet, picture, level: [level], lattice, seen, source })
    }

    /// The board, less what the photograph's own edges hide of it.
    fn board(&self, photo: &Screenshot) -> Option<Board<'_>> {
        let mut board = Board::at(&self.picture, &self.level, (0, self.lattice), self.source)?;
        let lattice = board.lattice;
        let is_shown = |[u, v]: Point| holds(photo, self.sheet.place([lattice[0].at(u), lattice[1].at(v)]));
        for pos in Vec::from_iter(board.cells.iter().map(|(pos, _)| pos)) {
            let corners = [[0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]];
            board.cells[pos].is_hidden |=
                !corners.iter().all(|[u, v]| is_shown([pos.col as f32 + u, pos.row as f32 + v]));
        }
        for (axis, far) in SIDES {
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
                board.ends.narrow((axis, far), End::Unknown);
            } else if unseen > 0 {
                board.ends.narrow((axis, far), End::Margin);
            }
        }
        Some(board)
    }

    fn is_askew(&self) -> bool {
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
