//! A picture's paper, and the box around what is on it.

use std::ops::Range;

use super::Picture;
use super::colour::{Colour, EDGE};

/// The grain of paper, and of a JPEG, stays within this distance of its colour.
const GRAIN: u32 = 12;

/// Rows and columns of pixels.
pub(super) type Window = [Range<usize>; 2];

impl Picture {
    /// The colour around the subject, if there is one such colour.
    pub(super) fn paper(&self) -> Option<Colour> {
        if self.cropped_from.is_some() || self.brightness.is_empty() {
            return self.cropped_from;
        }
        let percent = |colour: Colour, grain: u32, inset: usize| {
            let like = self.ring(inset).filter(|&at| self.colour(at).distance(colour) <= grain);
            100 * like.count() / self.ring(inset).count()
        };
        // A subject may touch the rim of clear or white paper. Another colour may be a frame, a part of the subject, or
        // the calm ground of a photograph.
        let (corner, inset) = (self.colour(0), self.width.min(self.height) / 16);
        let mut usual = [(Colour::CLEAR, 5), (Colour::grey(255), 50)].into_iter();
        let found =
            usual.find(|&(colour, least)| percent(colour, GRAIN, 0) >= least).map(|(colour, _)| colour);
        found.or_else(|| {
            (percent(corner, GRAIN / 4, 0) >= 90 && percent(corner, GRAIN / 4, inset) >= 50).then_some(corner)
        })
    }

    /// The indices of the pixels that lie `inset` in from the rim.
    pub(super) fn ring(&self, inset: usize) -> impl Iterator<Item = usize> {
        let (width, right, bottom) = (self.width, self.width - 1 - inset, self.height - 1 - inset);
        let across = (inset..=right).flat_map(move |x| [inset * width + x, bottom * width + x]);
        across.chain((inset..=bottom).flat_map(move |y| [y * width + inset, y * width + right]))
    }

    /// The box around all that is not paper. A plain rectangle would be lost without its margins, and has none.
    pub(super) fn subject(&self) -> Option<Window> {
        let paper = self.paper()?;
        let pixels = || (0..self.brightness.len()).map(|at| self.colour(at));
        let is_ink = |colour: Colour, least: u32| colour != paper && colour.distance(paper) > least;
        let least = if pixels().any(|colour| is_ink(colour, 3 * EDGE)) { EDGE } else { GRAIN };
        let inked = (0..self.height).filter_map(|y| {
            let mut xs = (0..self.width).filter(|x| is_ink(self.colour(y * self.width + x), least));
            let first = xs.next()?;
            Some([y..y + 1, first..xs.next_back().unwrap_or(first) + 1])
        });
        let [ys, xs] = inked.reduce(|[above, xs], [row, more]| {
            [above.start..row.end, xs.start.min(more.start)..xs.end.max(more.end)]
        })?;
        let middle = self.colour(ys.start.midpoint(ys.end) * self.width + xs.start.midpoint(xs.end));
        let inner = |range: &Range<usize>| range.start + 1..range.end - 1;
        let mut inside = inner(&ys).flat_map(|y| inner(&xs).map(move |x| y * self.width + x));
        inside.any(|at| self.colour(at).distance(middle) > GRAIN).then_some([ys, xs])
    }

    /// The `subject`, with as much around it as gives it the shape of the cells, where the picture has that much.
    pub(super) fn cropped(&self, [ys, xs]: Window, rows: usize, cols: usize) -> Self {
        let grown = |range: &Range<usize>, wanted: usize, most: usize| {
            let length = wanted.clamp(range.len(), most);
            let start = range.start.saturating_sub((length - range.len()) / 2).min(most - length);
            start..start + length
        };
        // Whole cells only, so that a shape which was rounded to them gets no margin.
        let wanted = |across: usize, own: usize, cells: usize, other: usize| {
            let length = (across as u64 * cells as u64 / other as u64).min(usize::MAX as u64) as usize;
            if length.saturating_sub(own) > across / other { length } else { own }
        };
        let (height, width) =
            (wanted(xs.len(), ys.len(), rows, cols), wanted(ys.len(), xs.len(), cols, rows));
        let (ys, xs) = (grown(&ys, height, self.height), grown(&xs, width, self.width));
        Self { cropped_from: self.paper(), ..self.picked(&Vec::from_iter(ys), &Vec::from_iter(xs)) }
    }
}
