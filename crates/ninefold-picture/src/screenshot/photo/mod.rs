//! Grids that are turned, seen from the side or bent. Each is found by its lines (`slant`), followed from crossing to
//! crossing (`mesh`, `trace`) and straightened (`sheet`, `flat`), and is then read as a screenshot is.

mod flat;
mod mesh;
mod sheet;
mod slant;
mod trace;

use ninefold::Grid;
use ninefold::format::ReadOptions;

use self::flat::Flat;
use self::mesh::{Point, Projection};
use self::sheet::{PITCH, Sheet};
use self::trace::trace;
use super::{Grids, Reading, Screenshot};
use crate::screenshot::lattice::per_axis;
use crate::{Error, Result};

/// A bound on the meshes that turn out to be no board.
const BARREN: usize = 6;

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
            barren += 1 + 2 * usize::from(!grids.is_empty());
            continue;
        };
        is_askew |= flat.is_askew();
        if let Err(error) = grids.add(board, &|point| flat.sheet.place(point)) {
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
        per_axis(|axis| corners[(at + 1) % 4][axis] - corners[at % 4][axis])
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
            return board.read(options, &|point| outer.place(flat.sheet.place(point)));
        }
    }
    Err(Error::NoGrid)
}
