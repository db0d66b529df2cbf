//! What sign a cell seems to hold, by its shape alone.

use super::network::{self, OUTPUTS};
use super::patch::{Patch, distance, within};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glyph {
    Digit(u8),
    Plain,
    Flag,
    /// The question mark that some games let a player put on a covered cell.
    Query,
    /// A letter, a pointer, a digit on its side: nothing that a game shows.
    Other,
    Mine,
}

const CLASSES: usize = OUTPUTS - 2;
/// Less contrast than this, in the middle of a cell, is no sign at all.
const INVISIBLE: f32 = 7.0;

impl Glyph {
    pub(super) fn digit(self) -> Option<u8> {
        if let Self::Digit(digit) = self { Some(digit) } else { None }
    }

    fn of_class(class: usize) -> Self {
        match class {
            0..10 => Self::Digit(class as u8),
            10 => Self::Plain,
            11 => Self::Flag,
            12 => Self::Query,
            13 => Self::Other,
            _ => Self::Mine,
        }
    }
}

/// The network's logits: one for each glyph, then that of a cross or a dot, and that of pencil shading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Odds([f32; OUTPUTS]);

impl Odds {
    pub(super) fn of(patch: &Patch) -> Self {
        let contrast = within(5).map(|at| distance(patch.tones[at], patch.ground)).fold(0.0, f32::max);
        if contrast < INVISIBLE {
            return Self(std::array::from_fn(|class| {
                if Glyph::of_class(class) == Glyph::Plain { 0.0 } else { -8.0 }
            }));
        }
        Self(network::run(ink(patch, contrast).as_flattened()))
    }

    /// The mean of these logits and of some others, each with its weight. A faint cross makes little difference
    /// between look-alikes, so they have no say in that.
    pub(super) fn with_votes(mut self, votes: impl Iterator<Item = (f32, Self)> + Clone) -> Self {
        let whole = 1.0 + votes.clone().map(|(weight, _)| weight).sum::<f32>();
        for (class, own) in self.0[..CLASSES].iter_mut().enumerate() {
            *own = (*own + votes.clone().map(|(weight, odds)| weight * odds.0[class]).sum::<f32>()) / whole;
        }
        self
    }

    /// Each glyph with its chance, the likeliest first.
    pub(super) fn ranked(&self) -> [(Glyph, f32); CLASSES] {
        let top = self.0[..CLASSES].iter().copied().fold(f32::MIN, f32::max);
        let sum: f32 = self.0[..CLASSES].iter().map(|logit| (logit - top).exp()).sum();
        let mut ranked =
            std::array::from_fn(|class| (Glyph::of_class(class), (self.0[class] - top).exp() / sum));
        ranked.sort_by(|a: &(Glyph, f32), b| b.1.total_cmp(&a.1));
        ranked
    }

    pub(super) fn chance(&self, wanted: Glyph) -> f32 {
        self.ranked().iter().find(|(glyph, _)| *glyph == wanted).map_or(0.0, |&(_, chance)| chance)
    }

    /// The chance that the cell is crossed out or dotted.
    pub(super) fn crossed(&self) -> f32 {
        1.0 / (1.0 + (-self.0[CLASSES]).exp())
    }

    /// The chance that the cell is shaded by hand.
    pub(super) fn shaded(&self) -> f32 {
        1.0 / (1.0 + (-self.0[CLASSES + 1]).exp())
    }

    /// The likeliest digit, and its chance.
    pub(super) fn digit(&self) -> (u8, f32) {
        self.ranked().iter().find_map(|&(glyph, chance)| Some((glyph.digit()?, chance))).unwrap_or_default()
    }
}

/// How each pixel differs from the ground, in brightness and in hue, whatever the colours and whichever is
/// the darker. `ink` in `train/train.py` is its twin.
fn ink(patch: &Patch, contrast: f32) -> Vec<[f32; network::CHANNELS]> {
    let [luma, blue, red] = patch.ground;
    let lean: f32 = within(5).map(|at| patch.tones[at][0] - luma).map(|light| light * light.abs()).sum();
    let scale = 1.0 / contrast.max(24.0);
    let ink = patch.tones.iter().map(|tone| {
        let hue = ((tone[1] - blue).powi(2) + (tone[2] - red).powi(2)).sqrt();
        [(tone[0] - luma) * lean.signum(), hue].map(|value| (value * scale).clamp(-1.5, 1.5))
    });
    ink.collect()
}
