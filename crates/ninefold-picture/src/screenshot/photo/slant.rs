//! Where a grid may be in a photograph: windows in which edges repeat at some slant, both across and down.

use super::mesh::{Point, Projection};
use crate::screenshot::period::{FINEST, HANDOVER, OBLONG, RUN, WINDOW, repeats};
use crate::screenshot::plane::{Level, Plane, evened};
use crate::sort::sorted;

/// Within a run of [`RUN`] rows, edges are followed at each slant of whole pixels up to this: some 30°.
const STEEPEST: isize = 5;
/// The slants that are tried over a window, for each of those.
const FINE: isize = 7;

pub(super) struct Seed {
    pub(super) level: usize,
    /// From cells about the middle of its window to the pixels of that level. The lines may lie anywhere in a cell.
    pub(super) projection: Projection,
    pub(super) pitch: f32,
    pub(super) strength: f32,
}

/// The likeliest first.
pub(super) fn seeds(levels: &[Level]) -> Vec<Seed> {
    let mut seeds = Vec::new();
    for (index, level) in levels.iter().enumerate() {
        let edges = level.planes.each_ref().map(Edges::of);
        let (finest, stride) =
            if index == 0 { (FINEST + 2, WINDOW * 3 / 4) } else { (HANDOVER, WINDOW * 2 / 5) };
        let starts = |plane: &Plane| {
            let room = plane.width.saturating_sub(WINDOW);
            (0..room + stride).step_by(stride).map(move |at| at.min(room) / RUN * RUN)
        };
        for top in starts(&level.planes[1]) {
            for left in starts(&level.planes[0]) {
                let upright = edges[0].repeats([left, top], finest);
                let level =
                    if upright.is_empty() { Vec::new() } else { edges[1].repeats([top, left], finest) };
                for ((lean, widths), (rise, heights)) in
                    upright.iter().flat_map(|one| level.iter().map(move |other| (one, other)))
                {
                    let pairs =
                        widths.iter().flat_map(|x| heights.iter().map(move |y| ([x.0, y.0], x.1 * y.1)));
                    let pairs = pairs.filter(|([x, y], _)| x.max(*y) < 1.15 * OBLONG * x.min(*y));
                    let Some(([x, y], strength)) = pairs.max_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
                    let middle: Point = [left, top].map(|at| (at + WINDOW / 2) as f32);
                    let [x, y] = [x, y].map(|apart| apart / (1.0 - lean * rise));
                    let projection = Projection::affine(middle, [x, rise * x], [lean * y, y]);
                    // A grid's lines cross nearly at right angles, and moiré crosses them anyhow.
                    let strength = strength / (1.0 + (3.0 * (lean + rise)).powi(2));
                    seeds.push(Seed { level: index, projection, pitch: (x * y).sqrt(), strength });
                }
            }
        }
    }
    sorted(seeds, |seed| -seed.strength)
}

/// For each run of rows and each whole slant, how much edge passes through each column.
struct Edges {
    width: usize,
    runs: Vec<Vec<Vec<u8>>>,
}

impl Edges {
    fn of(plane: &Plane) -> Self {
        let (width, pad) = (plane.width, STEEPEST as usize);
        let strengths =
            Vec::from_iter((0..=255 * RUN).map(|sum| (255.0 * evened(sum as f32 / RUN as f32)) as u8));
        let run = |top: usize| {
            let rises: [Vec<i16>; RUN] = std::array::from_fn(|row| {
                let (row, mut rises) = (plane.row(top + row), vec![0; width + 2 * pad]);
                let pairs = row.iter().zip(row.get(2..).unwrap_or_default());
                rises[pad + 1..]
                    .iter_mut()
                    .zip(pairs)
                    .for_each(|(rise, (&a, &b))| *rise = i16::from(b) - i16::from(a));
                rises
            });
            let along = |slant: isize| {
                let mut sums = vec![0_i16; width];
                for (row, rises) in rises.iter().enumerate() {
                    let shift = (slant as f32 * (row as f32 + 0.5 - RUN as f32 / 2.0) / RUN as f32).round();
                    sums.iter_mut()
                        .zip(&rises[(pad as f32 + shift) as usize..])
                        .for_each(|(sum, rise)| *sum += rise);
                }
                sums.iter().map(|sum| strengths[usize::from(sum.unsigned_abs())]).collect()
            };
            (-STEEPEST..=STEEPEST).map(along).collect()
        };
        Self { width, runs: (0..plane.height / RUN).map(|index| run(index * RUN)).collect() }
    }

    /// The two slants at which a window's edges line up best, each with the distances at which they then repeat.
    fn repeats(&self, [left, top]: [usize; 2], finest: usize) -> Vec<(f32, Vec<(f32, f32)>)> {
        let gathered = |step: isize| {
            let (mut sums, slant) = ([0_u16; WINDOW], step as f32 / FINE as f32);
            for (index, run) in self.runs.iter().skip(top / RUN).take(WINDOW / RUN).enumerate() {
                let shift = (slant * (index as f32 + 0.5 - (WINDOW / RUN / 2) as f32)).round() as isize;
                let (edges, first) =
                    (&run[(slant.round() as isize + STEEPEST) as usize], left as isize + shift);
                let (to, from) = ((-first).max(0) as usize, (first.max(0) as usize).min(self.width));
                sums[to..].iter_mut().zip(&edges[from..]).for_each(|(sum, &edge)| *sum += u16::from(edge));
            }
            sums
        };
        let sharpness = |&step: &isize| {
            let sums = gathered(step);
            sums.iter().zip(&sums[4..]).map(|(&a, &b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
        };
        let rough = Vec::from_iter(
            (-STEEPEST * FINE + 1..STEEPEST * FINE).step_by(2).map(|step| (sharpness(&step), step)),
        );
        let (most, first) = rough.iter().copied().max().unwrap_or_default();
        let second =
            rough.iter().filter(|&&(own, step)| step.abs_diff(first) > FINE as usize && own > most / 6).max();
        let repeating = |rough: isize| {
            let step = (rough - 1..=rough + 1).max_by_key(sharpness)?;
            let mut periods = repeats(&gathered(step).map(|sum| f32::from(sum) / 255.0), finest);
            // Noise and moiré repeat too, but faintly.
            let contrast = evened((sharpness(&step) as f32 / WINDOW as f32).sqrt() / 50.0);
            periods.iter_mut().for_each(|period| period.1 *= contrast);
            (!periods.is_empty()).then_some((step as f32 / (FINE * RUN as isize) as f32, periods))
        };
        [first].into_iter().chain(second.map(|one| one.1)).filter_map(repeating).collect()
    }
}
