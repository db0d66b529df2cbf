//! Following the seeds of a photograph, and finding the rectangle of each mesh that is a grid.

use std::ops::Range;

use ninefold::{Grid, Pos};

use super::mesh::{Mesh, Node, Point};
use super::slant;
use crate::screenshot::lattice::per_axis;
use crate::screenshot::locate::{FEWEST_CELLS, best_rectangle};
use crate::screenshot::period::FINEST;
use crate::screenshot::{Screenshot, plane};
use crate::sort::sorted;

/// Grids are sought in a picture of no more pixels than this.
const MOST_PIXELS: usize = 3_400_000;
const SEEDS_TRIED: usize = 60;
/// Once a seed has given a large grid, those with less than this share of its strength are passed over.
const FEEBLE: f32 = 0.15;

/// A mesh in the pixels of a level with this scale.
pub(super) struct Traced {
    pub(super) mesh: Mesh,
    pub(super) scale: f32,
    pub(super) pitch: f32,
    /// The first and last lines of the rectangle in which crossings are densest, and about how many it has.
    pub(super) lines: [Range<i32>; 2],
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
        let lines = per_axis(|axis| {
            all[axis].start + cells[axis].start as i32..all[axis].start + cells[axis].end as i32
        });
        let is_grid = score >= 8.0 && lines.iter().all(|side| side.len() >= FEWEST_CELLS);
        is_grid.then_some(Self { mesh, scale, pitch, lines, score })
    }

    /// The middles of its four quarters.
    pub(super) fn quarters(&self) -> [Point; 4] {
        let along =
            |axis: usize, share: f32| self.lines[axis].start as f32 + share * self.lines[axis].len() as f32;
        let place =
            |[u, v]: Point| self.mesh.projection.at([along(0, u), along(1, v)]).map(|at| at * self.scale);
        [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]].map(place)
    }
}

pub(super) fn bounds(nodes: impl Iterator<Item = Node> + Clone) -> Option<[Range<i32>; 2]> {
    let along = |axis: usize| nodes.clone().map(move |node| node[axis]);
    Some([along(0).min()?..along(0).max()?, along(1).min()?..along(1).max()?])
}

/// The meshes of a picture, the largest first.
pub(super) fn trace(photo: &Screenshot) -> Vec<Traced> {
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
                let (theirs, own) = (other.mesh.projection.cell(*node), seed.projection.cell([0; 2]));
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
    sorted(found, |traced| -traced.score / (1.0 + (4.0 * traced.mesh.bend).powi(2)))
}
