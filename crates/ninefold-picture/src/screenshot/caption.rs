//! Numbers in plain type around the board, one of which may count its mines.
//!
//! The picture is cut at several brightnesses, since the type may have any colour on any ground. Shapes of one height
//! that stand in a row are read as digits, and the cuts vote.

use std::ops::Range;

use super::Screenshot;
use super::glyph::{Glyph, Odds};
use super::lattice::{Lattice, per_axis};
use super::patch::Patch;
use super::plane::Level;
use crate::sort::sorted;

/// How far from the board a counter may be, in cells, and the least and most height of its type in pixels.
const REACH: f32 = 10.0;
const HEIGHTS: Range<usize> = 7..90;
/// Bounds on the work at each cut.
const MOST_SHAPES: usize = 2000;
const MOST_WORDS: usize = 40;
/// The share of a cell that a sign has when the network sees it.
const SIZE: f32 = 0.62;

/// A number, or two with a slash between them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Caption {
    pub(super) number: usize,
    pub(super) out_of: Option<usize>,
    /// Whether a flag or a mine stands beside it.
    pub(super) has_icon: bool,
}

/// Pixels that hang together, all darker or all lighter than a cut.
#[derive(Clone)]
struct Shape {
    area: [Range<usize>; 2],
    is_light: bool,
    /// Each row's part, as the row and its columns.
    runs: Vec<(usize, Range<usize>)>,
}

impl Shape {
    fn height(&self) -> f32 {
        self.area[1].len() as f32
    }

    fn middle(&self, axis: usize) -> f32 {
        (self.area[axis].start + self.area[axis].end) as f32 / 2.0
    }

    /// The room between the two, from side to side.
    fn gap(&self, other: &Self) -> f32 {
        self.area[0].start.max(other.area[0].start) as f32 - self.area[0].end.min(other.area[0].end) as f32
    }

    fn is_slash(&self) -> bool {
        let (width, height) = (self.area[0].len() as f32, self.height());
        let is_near = |(y, run): &(usize, Range<usize>)| {
            let line = self.area[0].end as f32 - width * ((y - self.area[1].start) as f32 + 0.5) / height;
            ((run.start + run.end) as f32 / 2.0 - line).abs() < 0.6 + 0.2 * width
                && (run.len() as f32) < 0.6 * width
        };
        width > 0.2 * height && self.runs.iter().all(is_near)
    }

    /// What the network makes of it, with everything around it painted out unless it may have several colours.
    fn odds(&self, screenshot: &Screenshot, scale: usize, is_alone: bool) -> Odds {
        let side = self.height().max(self.area[0].len() as f32) * scale as f32 / SIZE;
        let corner = per_axis(|axis| self.middle(axis) * scale as f32 - side / 2.0);
        let mut patch = Patch::cut(screenshot, corner, [side; 2]);
        if is_alone {
            patch.clear_beside(per_axis(|axis| (self.area[axis].len() + 1) as f32 * scale as f32 / side));
        }
        Odds::of(&patch)
    }
}

/// The lattice is in the level's pixels.
pub(super) fn read(screenshot: &Screenshot, level: &Level, lattice: Lattice) -> Vec<Caption> {
    let around = per_axis(|axis| {
        let span = lattice[axis].pixels(-REACH, lattice[axis].cells as f32 + REACH);
        span.start..span.end.min(level.planes[axis].width)
    });
    let board = lattice.map(|axis| axis.pixels(0.0, axis.cells as f32));
    let mut votes: Vec<(Shape, Caption)> = Vec::new();
    for cut in (40..=220).step_by(30) {
        let shapes = shapes(level, &around, &board, cut);
        for line in lines(&shapes).into_iter().take(MOST_WORDS) {
            let Some((number, out_of)) = numbers(&line, screenshot, level.scale) else { continue };
            let (first, last, height) = (line[0], line[line.len() - 1], line[0].height());
            let is_icon = |shape: &&Shape| {
                (0.9..3.0).contains(&(shape.height() / height))
                    && (0.5..1.5).contains(&(shape.area[0].len() as f32 / shape.height()))
                    && (shape.middle(1) - first.middle(1)).abs() < 0.6 * height
                    && (0.1..3.5).contains(&(shape.gap(first).min(shape.gap(last)) / height))
                    && line.iter().all(|digit| digit.gap(shape) > 0.0)
            };
            let has_icon = shapes.iter().filter(is_icon).take(6).any(|icon| {
                let odds = icon.odds(screenshot, level.scale, false);
                odds.chance(Glyph::Flag).max(odds.chance(Glyph::Mine)) > 0.9
            });
            // The picture's edge may have cut a digit off.
            let room = (first.area[0].start - around[0].start).min(around[0].end - last.area[0].end);
            let whole = Shape {
                area: [first.area[0].start..last.area[0].end, first.area[1].clone()],
                ..first.clone()
            };
            votes.extend(
                (room as f32 > 0.4 * height).then_some((whole, Caption { number, out_of, has_icon })),
            );
        }
    }
    let mut captions = Vec::new();
    while let Some((place, _)) = votes.first().cloned() {
        let is_here = |(shape, _): &mut (Shape, Caption)| {
            shape.is_light == place.is_light
                && shape.gap(&place) < 0.0
                && (shape.middle(1) - place.middle(1)).abs() <= place.height() / 2.0
        };
        let here = Vec::from_iter(votes.extract_if(.., is_here).map(|(_, caption)| caption));
        let count = |one: &Caption| {
            here.iter().filter(|other| (other.number, other.out_of) == (one.number, one.out_of)).count()
        };
        let has_icon = 2 * here.iter().filter(|one| one.has_icon).count() >= here.len();
        // The flags vouch for a fraction.
        captions.extend(here.iter().filter(|one| one.out_of.is_some()));
        let best = here.iter().find(|one| count(one) > 1 && 3 * count(one) >= 2 * here.len());
        captions.extend(best.map(|&best| Caption { has_icon, ..best }));
    }
    captions
}

/// The shapes that could be type, within `around` and off the board, from left to right.
fn shapes(level: &Level, around: &[Range<usize>; 2], board: &[Range<usize>; 2], cut: u8) -> Vec<Shape> {
    let (mut runs, mut parents, mut above) = (Vec::<(usize, Range<usize>, bool)>::new(), Vec::new(), 0..0);
    let root = |parents: &mut Vec<usize>, mut at: usize| {
        while parents[at] != at {
            (parents[at], at) = (parents[parents[at]], parents[at]);
        }
        at
    };
    for y in around[1].clone() {
        let (row, first, mut x) = (level.planes[0].row(y), runs.len(), around[0].start);
        while x < around[0].end {
            if board[1].contains(&y) && board[0].contains(&x) {
                x = board[0].end;
                continue;
            }
            let (is_light, own) = (row[x] > cut, runs.len());
            let end =
                x + row[x..around[0].end].iter().take_while(|&&value| (value > cut) == is_light).count();
            above.start += runs[above.clone()].iter().take_while(|run| run.1.end < x).count();
            parents.push(own);
            for other in above.clone().take_while(|&other| runs[other].1.start <= end) {
                if runs[other].2 == is_light {
                    let (a, b) = (root(&mut parents, own), root(&mut parents, other));
                    parents[a.max(b)] = a.min(b);
                }
            }
            runs.push((y, x..end, is_light));
            x = end;
        }
        above = first..runs.len();
    }
    let (mut shapes, mut numbers) = (Vec::<Shape>::new(), vec![0; runs.len()]);
    for (at, (y, run, is_light)) in runs.into_iter().enumerate() {
        let first = root(&mut parents, at);
        if first == at {
            numbers[at] = shapes.len();
            shapes.push(Shape { area: [run.clone(), y..y], is_light, runs: Vec::new() });
        }
        let Shape { area, runs, .. } = &mut shapes[numbers[first]];
        *area = [area[0].start.min(run.start)..area[0].end.max(run.end), area[1].start..y + 1];
        runs.extend((area[1].len() < HEIGHTS.end).then_some((y, run)));
    }
    shapes.retain(|shape| shape.area.iter().all(|side| side.len() < HEIGHTS.end));
    let away = |shape: &Shape| {
        (0..2)
            .map(|axis| (2 * shape.area[axis].start).abs_diff(board[axis].start + board[axis].end))
            .sum::<usize>()
    };
    let nearest = sorted(shapes, |shape| away(shape) as f64).into_iter().take(MOST_SHAPES);
    sorted(nearest, |shape| shape.area[0].start as f64)
}

/// Each row of shapes that are of one height or slashes, and that no letter, point or colon touches.
fn lines(shapes: &[Shape]) -> Vec<Vec<&Shape>> {
    let mut is_taken = vec![false; shapes.len()];
    let mut lines = Vec::new();
    for (index, first) in shapes.iter().enumerate() {
        let height = first.height();
        if is_taken[index] || !HEIGHTS.contains(&first.area[1].len()) || first.area[0].len() as f32 > height {
            continue;
        }
        let is_level = |shape: &Shape| {
            shape.is_light == first.is_light
                && (shape.middle(1) - first.middle(1)).abs() < 0.55 * height
                && shape.height() < 1.6 * height
        };
        let is_alike = |shape: &Shape| {
            (shape.height() - height).abs() <= 1.0 + 0.08 * height && shape.area[0].len() as f32 <= height
                || shape.height() > 0.9 * height && shape.is_slash()
        };
        let mut line = vec![first];
        for (next, shape) in shapes.iter().enumerate().skip(index + 1).filter(|(_, shape)| is_level(shape)) {
            if is_alike(shape) && (-0.2..0.8).contains(&(shape.gap(line[line.len() - 1]) / height)) {
                line.push(shape);
                is_taken[next] = true;
            }
        }
        let ends = [first, line[line.len() - 1]];
        let is_apart = |shape: &Shape| {
            let gap = shape.gap(ends[0]).min(shape.gap(ends[1])) / height;
            !is_level(shape)
                || gap > 0.42
                || line.iter().any(|own| own.gap(shape) < -0.25 * shape.area[0].len() as f32)
        };
        // A clock's colon may stand well apart, but has digits as near on its other side.
        let is_colon = |dot: &Shape| {
            let gap = dot.gap(ends[0]).min(dot.gap(ends[1]));
            let is_beyond = |digit: &Shape| {
                is_level(digit)
                    && is_alike(digit)
                    && line.iter().all(|own| own.gap(digit) > gap)
                    && (digit.gap(dot) - gap).abs() < 0.3 * height
            };
            is_level(dot)
                && dot.height() < 0.4 * height
                && (0.0..0.8).contains(&(gap / height))
                && shapes.iter().any(is_beyond)
        };
        if line.len() <= 7 && shapes.iter().all(is_apart) && !shapes.iter().any(is_colon) {
            lines.push(line);
        }
    }
    lines
}

fn numbers(line: &[&Shape], screenshot: &Screenshot, scale: usize) -> Option<(usize, Option<usize>)> {
    let number = |digits: &[&Shape]| {
        digits.iter().try_fold(0, |value, shape| {
            let (digit, chance) = shape.odds(screenshot, scale, true).digit();
            (chance > 0.8).then_some(10 * value + usize::from(digit))
        })
    };
    match Vec::from_iter(line.split(|shape| shape.is_slash()))[..] {
        [digits @ [_, ..]] if digits.len() <= 3 => Some((number(digits)?, None)),
        [part @ [_, ..], whole @ [_, ..]] => Some((number(part)?, Some(number(whole)?))),
        _ => None,
    }
}
