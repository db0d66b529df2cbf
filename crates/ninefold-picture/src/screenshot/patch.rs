//! One cell's pixels, at a size that is the same in every picture.

use ninefold::Pos;

use super::Screenshot;
use super::lattice::Lattice;
use crate::sort::quantile;

pub(super) const SIDE: usize = 24;

/// Brightness and two differences of colour, as JPEG has them.
pub(super) type Tone = [f32; 3];

pub(super) struct Patch {
    pub(super) tones: Vec<Tone>,
    /// The colour of most of the cell.
    pub(super) ground: Tone,
}

/// As `[0, 1, 2].map(value)`, of which each use would be slow to compile.
pub(super) fn per_channel<T>(mut value: impl FnMut(usize) -> T) -> [T; 3] {
    [value(0), value(1), value(2)]
}

pub(super) fn distance(a: Tone, b: Tone) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2) + (a[2] - b[2]).powi(2)).sqrt()
}

pub(super) fn tone([red, green, blue]: [f32; 3]) -> Tone {
    let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    [luma, 0.564 * (blue - luma), 0.713 * (red - luma)]
}

impl Patch {
    /// The part of the screenshot with this corner and size. Past the picture, its edge is repeated.
    pub(super) fn cut(screenshot: &Screenshot, corner: [f32; 2], size: [f32; 2]) -> Self {
        let across = taps(corner[0], size[0], screenshot.width);
        let (left, right) = (across[0].0, across[SIDE - 1].0 + across[SIDE - 1].1.len());
        let mut line = vec![[0.0; 3]; right - left];
        let mut tones = Vec::with_capacity(SIDE * SIDE);
        for (top, weights) in taps(corner[1], size[1], screenshot.height) {
            line.fill([0.0; 3]);
            for (y, weight) in (top..).zip(weights) {
                let samples = screenshot.pixels()[y * screenshot.width..][left..right].as_flattened();
                let sums = line.as_flattened_mut().iter_mut();
                sums.zip(samples).for_each(|(sum, &sample)| *sum += weight * f32::from(sample));
            }
            tones.extend(across.iter().map(|(first, weights)| {
                let add = |sum: [f32; 3], (pixel, weight): (&[f32; 3], &f32)| {
                    per_channel(|channel| sum[channel] + weight * pixel[channel])
                };
                tone(line[first - left..].iter().zip(weights).fold([0.0; 3], add))
            }));
        }
        let ground = median(&tones, within(2));
        Self { tones, ground }
    }

    pub(super) fn of_cell(screenshot: &Screenshot, [across, down]: Lattice, pos: Pos) -> Self {
        let corner = [across.at(pos.col as f32), down.at(pos.row as f32)];
        Self::cut(screenshot, corner, [across.pitch, down.pitch])
    }

    /// The middle of its ink and the ink's longer side, in shares of the cell, if that stays clear of the rim.
    pub(super) fn extent(&self) -> Option<([f32; 2], f32)> {
        const RIM: usize = 4;
        let contrast = |at: usize| distance(self.tones[at], self.ground);
        let most = within(RIM + 1).map(contrast).fold(0.0, f32::max);
        let ink = || within(RIM).filter(|&at| contrast(at) > 0.35 * most).map(|at| [at % SIDE, at / SIDE]);
        let span = |axis: usize| Some([ink().map(|at| at[axis]).min()?, ink().map(|at| at[axis]).max()? + 1]);
        let spans = [span(0)?, span(1)?];
        let is_clear = spans.iter().all(|&[first, end]| first > RIM && end < SIDE - RIM);
        let [across, down] = spans.map(|span| span.map(|at| at as f32 / SIDE as f32));
        is_clear.then(|| {
            ([across, down].map(|[a, b]| (a + b) / 2.0), (across[1] - across[0]).max(down[1] - down[0]))
        })
    }

    /// Paints out all but the middle, which has these shares of the width and the height, with the colour around it.
    pub(super) fn clear_beside(&mut self, shares: [f32; 2]) {
        let beyond = |at: usize| {
            let out = |along: usize, share: f32| {
                (along as f32 + 0.5 - SIDE as f32 / 2.0).abs() - share * SIDE as f32 / 2.0
            };
            out(at % SIDE, shares[0]).max(out(at / SIDE, shares[1]))
        };
        self.ground = median(&self.tones, within(0).filter(|&at| (0.0..3.0).contains(&beyond(at))));
        within(0).filter(|&at| beyond(at) > 0.5).for_each(|at| self.tones[at] = self.ground);
    }

    /// With so many times its fine detail added.
    pub(super) fn sharpened(&self, amount: f32) -> Self {
        let near = |at: usize| [at.saturating_sub(1), at, (at + 1).min(SIDE - 1)];
        let sharp = |(at, &[own, blue, red]): (usize, &Tone)| {
            let around = near(at / SIDE).map(|y| near(at % SIDE).map(|x| self.tones[y * SIDE + x][0]));
            [own + amount * (own - around.as_flattened().iter().sum::<f32>() / 9.0), blue, red]
        };
        Self { tones: self.tones.iter().enumerate().map(sharp).collect(), ground: self.ground }
    }

    /// With a quarter turn clockwise.
    pub(super) fn turned(&self) -> Self {
        let tones = (0..SIDE * SIDE).map(|at| self.tones[(SIDE - 1 - at % SIDE) * SIDE + at / SIDE]);
        Self { tones: tones.collect(), ground: self.ground }
    }
}

pub(super) fn median(tones: &[Tone], places: impl Iterator<Item = usize> + Clone) -> Tone {
    per_channel(|channel| quantile(places.clone().map(|at| tones[at][channel]), 0.5))
}

/// The pixels of a patch that are at least `margin` from its edge.
pub(super) fn within(margin: usize) -> impl Iterator<Item = usize> + Clone {
    (margin..SIDE - margin).flat_map(move |y| y * SIDE + margin..(y + 1) * SIDE - margin)
}

/// For each pixel of the patch, the first of the picture's that it takes from, and their shares.
fn taps(start: f32, length: f32, limit: usize) -> [(usize, Vec<f32>); SIDE] {
    let step = length / SIDE as f32;
    let reach = step.max(1.0);
    std::array::from_fn(|n| {
        let centre = (start + (n as f32 + 0.5) * step - 0.5).clamp(0.0, (limit - 1) as f32);
        let (first, last) = ((centre - reach + 1.0) as usize, (limit - 1).min((centre + reach) as usize));
        let mut weights: Vec<f32> = (first..=last).map(|at| reach - (at as f32 - centre).abs()).collect();
        let sum: f32 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= sum);
        (first, weights)
    })
}
