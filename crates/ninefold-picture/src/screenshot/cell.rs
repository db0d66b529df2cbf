//! The cells of a grid as they look, before the rules say what they mean.

use ninefold::{Grid, Pos};

use super::Screenshot;
use super::face::Face;
use super::glyph::{Glyph, Odds};
use super::lattice::Lattice;
use super::patch::{Patch, SIDE, Tone, distance, per_channel, within};
use crate::sort::{quantile, sorted};

/// A glyph less likely than this is doubted.
const SURE: f32 = 0.9;
/// Once the first choice is ruled out, the second is sure with this chance, and this many times that of any other.
const RUNNER_UP: (f32, f32) = (0.25, 5.0);
/// How many look-alikes have a say in a cell, and how many cells are searched for them.
const TWINS: usize = 6;
const SEARCHED: usize = 250;
/// The most that twins differ, as a share of their ink.
const ALIKE: f32 = 0.45;
/// Only twins vote that differ by no more than the nearest usually does, times the first of these and plus the second.
const NEARLY: (f32, f32) = (1.4, 0.08);
/// The share of a cell's height at which a sign is best read, and the most that one is enlarged to come near it.
const BEST_SIZE: (f32, f32) = (0.64, 1.6);
/// A flag that differs this much from all the others is something else, such as a pointer.
const UNLIKE: f32 = 0.7;
/// A ground that differs by more than this has been tinted.
const TINT: f32 = 30.0;

pub(super) struct Cell {
    /// Whether it is a flag that is not drawn as the game's flags are, or a digit that its twins have outvoted.
    is_odd: bool,
    /// Whether other cells hold the same sign, which is then the game's own.
    pub(super) has_twins: bool,
    /// Whether something lies over it, or the picture ends within it.
    pub(super) is_hidden: bool,
    pub(super) odds: Odds,
    pub(super) face: Face,
    sign: Sign,
}

impl Cell {
    pub(super) fn glyph(&self) -> Glyph {
        self.odds.ranked()[0].0
    }

    pub(super) fn is_sure(&self) -> bool {
        self.is_sure_among(|_| true)
    }

    /// Whether its glyph is clear, once those that cannot stand here are ruled out.
    pub(super) fn is_sure_among(&self, can_be: impl Fn(Glyph) -> bool) -> bool {
        let ranked = self.odds.ranked();
        let mut possible = ranked.iter().filter(|(glyph, _)| can_be(*glyph)).map(|&(_, chance)| chance);
        let best = possible.next().unwrap_or(0.0);
        match can_be(ranked[0].0) {
            _ if self.is_hidden => false,
            true => !self.is_odd && best >= SURE * (best + possible.sum::<f32>()),
            false => {
                self.has_twins && best >= RUNNER_UP.0 && possible.all(|rival| best >= RUNNER_UP.1 * rival)
            }
        }
    }

    pub(super) fn ground(&self) -> Tone {
        self.face.ground
    }

    /// The brightness of its ground, which a bold or crossed sign darkens less at its sides.
    pub(super) fn brightness(&self) -> f32 {
        let has_sign =
            (self.glyph() != Glyph::Plain || self.odds.crossed() > 0.5) && self.odds.shaded() < 0.5;
        let sides = self.face.sides.as_flattened().iter().sum::<f32>() / 4.0;
        if has_sign { self.ground()[0].max(0.98 * sides) } else { self.ground()[0] }
    }

    /// Whether it holds a mine, or a strange sign that the game repeats as it would its mines.
    pub(super) fn may_be_mine(&self) -> bool {
        let (mine, other) = (self.odds.chance(Glyph::Mine), self.odds.chance(Glyph::Other));
        !self.is_hidden && (mine > 0.5 || self.has_twins && mine + other > 0.75)
    }

    /// How different two cells look, in sign and ground. Up to 1, they are the same thing.
    pub(super) fn unlikeness(&self, other: &Self) -> f32 {
        (self.sign.difference(&other.sign) / ALIKE).max(distance(self.ground(), other.ground()) / TINT)
    }

    /// The brightness of its darkest ink.
    pub(super) fn darkest(&self) -> f32 {
        self.ground()[0]
            + 2.0 * (f32::from(self.sign.ink.iter().step_by(3).copied().min().unwrap_or(128)) - 128.0)
    }

    /// The mean colour of its middle.
    pub(super) fn colour(&self) -> Tone {
        let pixels = self.sign.ink.as_chunks::<3>().0;
        let ink = |n: usize| pixels.iter().map(|pixel| 2.0 * (f32::from(pixel[n]) - 128.0)).sum::<f32>();
        per_channel(|n| self.ground()[n] + ink(n) / pixels.len() as f32)
    }
}

pub(super) fn cells(screenshot: &Screenshot, lattice: Lattice) -> Grid<Cell> {
    let mut cells = Grid::from_fn(lattice[1].cells, lattice[0].cells, |pos| {
        let patch = Patch::of_cell(screenshot, lattice, pos);
        let odds = look(screenshot, lattice, pos, &patch);
        let (face, sign) = (Face::of(&patch), Sign::of(&patch));
        Cell { is_odd: false, has_twins: false, is_hidden: false, odds, face, sign }
    });
    let has_sign = |(_, cell): &(Pos, &Cell)| cell.glyph() != Glyph::Plain || !cell.is_sure();
    let signs = Vec::from_iter(cells.iter().filter(has_sign).map(|(pos, cell)| (pos, cell.odds)));
    // Within one picture, cells that look the same are the same, and their noise cancels.
    let twins = Vec::from_iter(signs.iter().map(|&(pos, _)| {
        let others = signs.iter().step_by(signs.len().div_ceil(SEARCHED)).filter(|other| other.0 != pos);
        let apart = others.map(|&(other, odds)| (cells[pos].sign.difference(&cells[other].sign), odds));
        let twins = sorted(apart.filter(|twin| twin.0 < ALIKE), |twin| twin.0);
        Vec::from_iter(twins.into_iter().take(TWINS))
    }));
    let usual = quantile(twins.iter().filter_map(|twins| Some(twins.first()?.0)), 0.5);
    for (&(pos, odds), twins) in signs.iter().zip(&twins) {
        let nearest = twins.iter().take_while(|twin| twin.0 < NEARLY.0 * twins[0].0.min(usual) + NEARLY.1);
        let voted = odds.with_votes(nearest.map(|&(difference, odds)| (1.0 - difference / ALIKE, odds)));
        // A rare digit may have only another for its twin.
        let ((own, chance), cell) = (odds.digit(), &mut cells[pos]);
        (cell.has_twins, cell.is_odd) = (!twins.is_empty(), own != voted.digit().0 && chance > 0.5);
        cell.odds = if cell.is_odd && chance > SURE { odds } else { voted };
    }
    let flags = signs.iter().map(|sign| sign.0).filter(|&pos| cells[pos].glyph() == Glyph::Flag);
    let flags = Vec::from_iter(flags.take(SEARCHED));
    for &flag in flags.iter().filter(|_| flags.len() > 1) {
        let mut others = flags.iter().filter(|&&other| other != flag);
        cells[flag].is_odd = others.all(|&other| cells[flag].sign.difference(&cells[other].sign) > UNLIKE);
    }
    cells
}

/// What a cell seems to hold. A sign that is not plain at a glance is looked at again, centred, enlarged and sharpened.
fn look(screenshot: &Screenshot, lattice: Lattice, pos: Pos, patch: &Patch) -> Odds {
    let odds = Odds::of(patch);
    let (glyph, chance) = odds.ranked()[0];
    if chance > if glyph == Glyph::Plain { 0.97 } else { 0.985 } {
        return odds;
    }
    // Pencil leaves no telling how large the sign is, and print is seldom large.
    let is_marked = odds.shaded() > 0.5 || odds.crossed() > 0.5 && odds.digit().1 > 0.3;
    let (middle, size) = match patch.extent().filter(|_| odds.crossed() < 0.5) {
        _ if is_marked => ([0.5; 2], 0.8 * BEST_SIZE.0),
        extent => extent.unwrap_or(([0.5; 2], BEST_SIZE.0)),
    };
    let view = |(grown, sharpness): (f32, f32)| {
        let side = (grown * size / BEST_SIZE.0).clamp(1.0 / BEST_SIZE.1, 1.0);
        let corner = |axis: usize, cell: usize| lattice[axis].at(cell as f32 + middle[axis] - side / 2.0);
        let patch = Patch::cut(
            screenshot,
            [corner(0, pos.col), corner(1, pos.row)],
            lattice.map(|axis| side * axis.pitch),
        );
        (1.5, Odds::of(&patch.sharpened(sharpness)))
    };
    odds.with_votes([(1.05, 1.0), (0.92, 2.5)].map(view).into_iter())
}

/// The middle of a cell.
struct Sign {
    /// Its pixels less the ground, halved to fit bytes.
    ink: Vec<u8>,
    amount: u32,
}

impl Sign {
    fn of(patch: &Patch) -> Self {
        let channels =
            |at: usize| per_channel(|n| (128.5 + (patch.tones[at][n] - patch.ground[n]) / 2.0) as u8);
        let ink: Vec<u8> = within(SIDE / 6).flat_map(channels).collect();
        Self { amount: ink.iter().map(|&value| u32::from(value.abs_diff(128))).sum(), ink }
    }

    fn difference(&self, other: &Self) -> f32 {
        // Sixteen bytes at a time are one instruction.
        let apart = |(a, b): (&[u8; 16], &[u8; 16])| {
            (0..16).map(|n| (i32::from(a[n]) - i32::from(b[n])).unsigned_abs()).sum::<u32>()
        };
        let apart: u32 = self.ink.as_chunks().0.iter().zip(other.ink.as_chunks().0).map(apart).sum();
        apart as f32 / self.amount.min(other.amount).max(1) as f32
    }
}
