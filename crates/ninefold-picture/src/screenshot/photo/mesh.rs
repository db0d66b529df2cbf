//! The crossings of a grid's lines, followed outwards from a seed.
//!
//! A flat grid seen from the side is a projection of a square one. Paper bends and lenses distort, so each crossing is
//! also moved as its neighbours were found to be.

use std::collections::BTreeMap;

use crate::screenshot::lattice::{pair, per_axis};
use crate::screenshot::plane::{Plane, evened};
use crate::sort::{quantile, sorted};

pub(super) type Point = [f32; 2];
/// A crossing's column and row, counted from the seed's.
pub(super) type Node = [i32; 2];

/// The places in a cell at which edges are measured, and how many of them a line may lie from where it is expected.
const STEPS: usize = 28;
const SLACK: usize = 7;
/// How far the crossings that bend the mesh at a place may be, in cells.
const NEAR: i32 = 3;
/// What is found further than this from where its neighbours put it is no crossing, in cells.
const MISS: f32 = 0.15;
/// A mesh that strays this many cells from a flat one has slipped off its lines.
const BENT: f32 = 0.65;
/// How far from its seed a grid may reach, in cells.
const FURTHEST: i32 = 110;

/// A homography: the two rows that give x and y, and the row that divides them.
#[derive(Clone, Copy)]
pub(super) struct Projection([f32; 8]);

impl Projection {
    pub(super) fn affine(origin: Point, across: Point, down: Point) -> Self {
        Self([across[0], down[0], origin[0], across[1], down[1], origin[1], 0.0, 0.0])
    }

    /// The one that takes each first point nearest to its second, by least squares. `stiffness` holds the perspective
    /// back, which a few points near each other would make up from their noise.
    pub(super) fn fit(pairs: impl Iterator<Item = (Point, Point)>, stiffness: f64) -> Option<Self> {
        let mut equations = Equations::<8>::default();
        for (from, to) in pairs {
            let ([u, v], [x, y]) = (from.map(f64::from), to.map(f64::from));
            equations.add([u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x], x, 1.0);
            equations.add([0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y], y, 1.0);
        }
        equations.solve([0.0, 0.0, 0.0, 0.0, 0.0, 0.0, stiffness, stiffness]).map(Self)
    }

    pub(super) fn at(&self, [u, v]: Point) -> Point {
        // Nothing is seen past the horizon.
        let depth = (self.0[6] * u + self.0[7] * v + 1.0).max(0.01);
        self.flat([u, v]).map(|at| at / depth)
    }

    pub(super) fn at_node(&self, [u, v]: Node) -> Point {
        self.at([u as f32, v as f32])
    }

    /// The width and the height of a cell about this crossing, as vectors.
    pub(super) fn cell(&self, node: Node) -> [Point; 2] {
        let [u, v] = node.map(|at| at as f32);
        [[0.5, 0.0], [0.0, 0.5]].map(|[du, dv]| {
            let (ahead, behind) = (self.at([u + du, v + dv]), self.at([u - du, v - dv]));
            [ahead[0] - behind[0], ahead[1] - behind[1]]
        })
    }

    /// As [`at`](Self::at), for one that has no perspective.
    fn flat(&self, [u, v]: Point) -> Point {
        let [a, b, c, d, e, f, ..] = self.0;
        [a * u + b * v + c, d * u + e * v + f]
    }
}

/// The normal equations of a linear least-squares problem.
struct Equations<const N: usize>([[f64; N]; N], [f64; N]);

impl<const N: usize> Default for Equations<N> {
    fn default() -> Self {
        Self([[0.0; N]; N], [0.0; N])
    }
}

impl<const N: usize> Equations<N> {
    fn add(&mut self, terms: [f64; N], value: f64, weight: f64) {
        for (row, term) in terms.iter().enumerate() {
            (0..N).for_each(|col| self.0[row][col] += weight * term * terms[col]);
            self.1[row] += weight * term * value;
        }
    }

    /// With each unknown drawn towards zero by its `ridge`.
    fn solve(self, ridge: [f64; N]) -> Option<[f32; N]> {
        let Self(mut rows, mut values) = self;
        (0..N).for_each(|at| rows[at][at] += ridge[at]);
        for at in 0..N {
            let pivot = Some(rows[at]).filter(|pivot| pivot[at] > 1e-9)?;
            for row in (0..N).filter(|&row| row != at) {
                let factor = rows[row][at] / pivot[at];
                (0..N).for_each(|col| rows[row][col] -= factor * pivot[col]);
                values[row] -= factor * values[at];
            }
        }
        Some(std::array::from_fn(|at| (values[at] / rows[at][at]) as f32))
    }
}

pub(super) struct Mesh {
    pub(super) projection: Projection,
    /// Where each crossing was seen.
    pub(super) seen: BTreeMap<Node, Point>,
    /// How far nearly all of them are from the projection at most, in cells.
    pub(super) bend: f32,
}

/// What was found where a crossing was expected.
struct Crossing {
    point: Point,
    /// How far off it was, in cells.
    miss: f32,
    /// The contrast of the upright line above and below it, and of the level line to its left and right.
    arms: [[f32; 2]; 2],
}

impl Crossing {
    fn contrast(&self, axis: usize) -> f32 {
        self.arms[axis][0] + self.arms[axis][1]
    }
}

fn around([u, v]: Node, reach: i32) -> impl Iterator<Item = Node> {
    (u - reach..=u + reach).flat_map(move |u| (v - reach..=v + reach).map(move |v| [u, v]))
}

impl Mesh {
    /// The grid through the cells about the origin of `rough`, whose lines may lie anywhere in them.
    pub(super) fn follow(plane: &Plane, rough: Projection, pitch: f32) -> Option<Self> {
        let phase = per_axis(|axis| phase(plane, rough, axis));
        let moved = around([0, 0], 1).map(|node| node.map(|at| at as f32));
        let projection =
            Projection::fit(moved.map(|[u, v]| ([u, v], rough.at([u + phase[0], v + phase[1]]))), 0.0)?;
        let mut mesh = Self { projection, seen: BTreeMap::new(), bend: 0.0 };
        let first = Vec::from_iter(around([0, 0], 2).map(|node| (node, mesh.measure(plane, node, 0.0))));
        let between = Vec::from_iter(around([0, 0], 1).map(|node| mesh.measure(plane, node, 0.5)));
        // A line must stand out from the noise and the moiré that are found between lines too.
        let least = per_axis(|axis| {
            let lines = quantile(first.iter().map(|(_, found)| found.contrast(axis)), 0.6);
            let noise = quantile(between.iter().map(|found| found.contrast(axis)), 0.4);
            (1.4 * noise).min(0.6 * lines).max(0.12 * lines).max(1.5)
        });
        let is_clear = |found: &Crossing| (0..2).all(|axis| found.contrast(axis) > least[axis]);
        mesh.add(&first, &is_clear);
        if mesh.seen.len() < 9 {
            return None;
        }
        // The seed's pitch is rough, so its crossings are measured again before any are added.
        let settle = |mesh: &mut Self| {
            mesh.refit(pitch)?;
            let again = Vec::from_iter(mesh.seen.keys().map(|&node| (node, mesh.measure(plane, node, 0.0))));
            mesh.seen.clear();
            mesh.add(&again, &|found| is_clear(found) && found.miss < MISS);
            mesh.refit(pitch)
        };
        settle(&mut mesh)?;
        let mut newest = Vec::from_iter(mesh.seen.keys().copied());
        while !newest.is_empty() {
            let next = newest.iter().flat_map(|&[u, v]| [[u - 1, v], [u + 1, v], [u, v - 1], [u, v + 1]]);
            let is_new =
                |node: &Node| !mesh.seen.contains_key(node) && node.iter().all(|at| at.abs() <= FURTHEST);
            let mut next = sorted(next.filter(is_new), |[u, v]| u * (2 * FURTHEST + 1) + v);
            next.dedup();
            // It must be joined to a known crossing by a line, or the mesh would leap to type and other grids.
            let is_next = |([u, v], found): &(Node, Crossing)| {
                let ends = [[[*u, v - 1], [*u, v + 1]], [[u - 1, *v], [u + 1, *v]]];
                let is_joined = |axis: usize, end: usize| {
                    mesh.seen.contains_key(&ends[axis][end]) && found.arms[axis][end] > 0.6 * least[axis]
                };
                is_clear(found) && found.miss < MISS && (0..4).any(|arm| is_joined(arm / 2, arm % 2))
            };
            let found = Vec::from_iter(
                next.into_iter().map(|node| (node, mesh.measure(plane, node, 0.0))).filter(is_next),
            );
            newest = found.iter().map(|&(node, _)| node).collect();
            mesh.add(&found, &|_| true);
            mesh.refit(pitch)?;
        }
        settle(&mut mesh)?;
        let error = |(&node, &[x, y]): (&Node, &Point)| {
            let flat = mesh.projection.at_node(node);
            (flat[0] - x).hypot(flat[1] - y) / pitch
        };
        mesh.bend = quantile(mesh.seen.iter().map(error), 0.93);
        (mesh.bend < BENT).then_some(mesh)
    }

    fn add(&mut self, found: &[(Node, Crossing)], is_good: &dyn Fn(&Crossing) -> bool) {
        for (node, crossing) in found.iter().filter(|(_, crossing)| is_good(crossing)) {
            self.seen.insert(*node, crossing.point);
        }
    }

    pub(super) fn refit(&mut self, pitch: f32) -> Option<()> {
        let pairs = self.seen.iter().map(|(node, &point)| (node.map(|at| at as f32), point));
        self.projection = Projection::fit(pairs, f64::from(20.0 * pitch * pitch))?;
        Some(())
    }

    /// Where a crossing should be, by the projection and by a plane through the errors of those near `anchor`.
    pub(super) fn expected(&self, node: Node, anchor: Node) -> Point {
        let mut errors = [Equations::<3>::default(), Equations::default()];
        for (near, point) in around(anchor, NEAR).filter_map(|near| Some((near, self.seen.get(&near)?))) {
            let [u, v] = per_axis(|axis| f64::from(near[axis] - anchor[axis]));
            let flat = self.projection.at_node(near);
            let weight = (1.0 + (u * u + v * v) / 4.0).powi(-3);
            (0..2).for_each(|axis| errors[axis].add([1.0, u, v], (point[axis] - flat[axis]).into(), weight));
        }
        let errors = errors.map(|error| error.solve([0.01, 0.05, 0.05]).unwrap_or_default());
        let [u, v] = per_axis(|axis| (node[axis] - anchor[axis]).clamp(-1, 1) as f32);
        let flat = self.projection.at_node(node);
        per_axis(|axis| flat[axis] + errors[axis][0] + errors[axis][1] * u + errors[axis][2] * v)
    }

    /// Looks for a crossing, or `aside` from it by a share of a cell both ways.
    fn measure(&self, plane: &Plane, node: Node, aside: f32) -> Crossing {
        let (origin, [across, down]) = (self.expected(node, node), self.projection.cell(node));
        let local = Projection::affine(per_axis(|n| origin[n] + aside * (across[n] + down[n])), across, down);
        let [(u, upright), (v, level)] = per_axis(|axis| {
            let [before, after] =
                [-1.0, 0.0].map(|from| edges::<{ 2 * SLACK + 1 }>(plane, local, axis, from));
            let offset = |at: usize| (at as f32 - SLACK as f32) / STEPS as f32;
            let edge = |at: usize| (before[at] + after[at]) * (1.0 - 9.0 * offset(at).powi(2));
            let peak = (0..before.len()).max_by(|&a, &b| edge(a).total_cmp(&edge(b))).unwrap_or(SLACK);
            let (most, near) = (edge(peak), peak.saturating_sub(3)..before.len().min(peak + 4));
            // Amid the edges of a line, a gap or two bevels.
            let weight = |at: usize| evened((edge(at) - 0.3 * most).max(0.0) * 24.0 / most.max(1.0));
            let whole = (0..before.len()).map(weight).sum::<f32>().max(1e-6);
            (
                (0..before.len()).map(|at| weight(at) * offset(at)).sum::<f32>() / whole,
                [before, after].map(|arm| arm[near.clone()].iter().copied().fold(0.0, f32::max)),
            )
        });
        Crossing { point: local.at([u, v]), miss: u.abs().max(v.abs()), arms: [upright, level] }
    }
}

/// At `N` places about the origin along one axis, the contrast of an edge that runs the length of the cell at `from`.
/// No digit has one.
fn edges<const N: usize>(plane: &Plane, cells: Projection, axis: usize, from: f32) -> [f32; N] {
    let band = |band: usize| {
        let brightness = |at: usize| {
            let across = (at as f32 - 1.0 - (N / 2) as f32) / STEPS as f32;
            let along = |n: usize| from + 0.1 + (3 * band + n) as f32 * 0.8 / 11.0;
            (0..3).map(|n| plane.sample(cells.flat(pair(axis, across, along(n))))).sum::<Option<f32>>()
        };
        let mut last = [brightness(0), brightness(1)];
        std::array::from_fn::<f32, N, _>(|at| {
            let behind = std::mem::replace(&mut last[at % 2], brightness(at + 2));
            last[at % 2].zip(behind).map_or(0.0, |(a, b)| (a - b) / 3.0)
        })
    };
    let [a, b, c, d] = [0, 1, 2, 3].map(band);
    std::array::from_fn(|at| {
        let (low, high) = (a[at].min(b[at]).min(c[at]).min(d[at]), a[at].max(b[at]).max(c[at]).max(d[at]));
        low.max(-high).max(0.0)
    })
}

/// How far from the origin the nearest line lies along one axis, in cells.
fn phase(plane: &Plane, rough: Projection, axis: usize) -> f32 {
    let mut sums = [0.0; STEPS];
    // The other axis has no phase yet, so edges are sought at every third of a cell along it.
    for third in -7..5 {
        let edges = edges::<{ 4 * STEPS }>(plane, rough, axis, third as f32 / 3.0);
        edges.iter().enumerate().for_each(|(at, &edge)| sums[at % STEPS] += evened(edge));
    }
    let gathered = |at: usize| {
        (0..9).map(|by| sums[(at + STEPS - 4 + by) % STEPS] * (6 - by.abs_diff(4)) as f32).sum::<f32>()
    };
    let best =
        (0..STEPS).max_by(|&a, &b| gathered(a).total_cmp(&gathered(b))).unwrap_or(0) as f32 / STEPS as f32;
    best - best.round()
}
