//! Counts the paths through a diagram, by how many cells they fill.
//!
//! The forward pass gives each state the number of ways to reach it. The backward pass gives it the weight
//! of all ways to go on from it, the rest of the grid included. Their product over an edge is the weight of
//! the layouts that make that choice. Layers are stored a stretch at a time. Of a large diagram the forward
//! pass keeps only the first layer of each stretch, and the backward pass works out the others again.

use std::ops::Range;

use super::weight::{Float, Series, Weight, add_scaled, chance};
use crate::base::budget::Meter;
use crate::base::{Error, Result};
use crate::engine::diagram::{Diagram, Step};

/// A stretch of layers this small is not worth splitting.
const SMALL_STRETCH: usize = 1 << 18;

/// The ways to fill each number of so many cells.
const WAYS: [[u8; 10]; 10] = {
    let (mut ways, mut entry) = ([[1, 0, 0, 0, 0, 0, 0, 0, 0, 0]; 10], 0);
    while entry < 81 {
        let (cells, filled) = (entry / 9, entry % 9);
        ways[cells + 1][filled + 1] = ways[cells][filled] + ways[cells][filled + 1];
        entry += 1;
    }
    ways
};

/// Where a state's weights are, and the numbers of filled cells, `least..end`, that they are for.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    least: u32,
    end: u32,
}

impl Span {
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + (self.end - self.least)) as usize
    }

    /// Where this state's weights line up with those of `earlier`, when `added` more cells are filled.
    fn after(self, earlier: Self, added: usize) -> usize {
        self.start as usize + (earlier.least as usize + added - self.least as usize)
    }
}

/// Layers that follow one another. A layer has the weights of all states between two steps.
#[derive(Clone)]
struct Stretch<W> {
    /// The step that follows the first layer.
    first: usize,
    spans: Vec<Span>,
    weights: Vec<W>,
}

impl<W: Weight> Stretch<W> {
    /// The layer of these states alone, which stands before step `first`.
    fn layer(&self, states: Range<usize>, first: usize) -> Self {
        let spans = &self.spans[states];
        let (start, end) = (spans[0].start, spans[spans.len() - 1].range().end);
        Self {
            first,
            spans: spans.iter().map(|&span| Span { start: span.start - start, ..span }).collect(),
            weights: self.weights[start as usize..end].to_vec(),
        }
    }
}

/// A diagram after its forward pass.
pub(super) struct Paths<W> {
    /// What a filled cell adds to the number that layouts are told apart by: 0 where there is no total.
    unit: usize,
    weight_bytes: usize,
    /// The first layer of each stretch but the last, which is kept whole.
    starts: Vec<Stretch<W>>,
    last: Stretch<W>,
    /// The number of layouts, by how many cells they fill.
    pub(super) layouts: Series<W>,
    /// How many weights all layers have, which is the work of a pass.
    pub(super) size: usize,
}

impl<W: Weight> Paths<W> {
    /// The forward pass. Only with `keep_layers` can a backward pass follow.
    pub(super) fn count(
        diagram: &Diagram,
        by_number: bool,
        keep_layers: bool,
        meter: &mut Meter,
    ) -> Result<Self> {
        let room = diagram.steps.len().min(64) + 1;
        let mut stretch =
            Stretch { first: 0, spans: Vec::with_capacity(4 * room), weights: Vec::with_capacity(8 * room) };
        stretch.spans.push(Span { start: 0, least: 0, end: 1 });
        stretch.weights.push(W::of(1));
        let mut paths = Self {
            unit: by_number.into(),
            weight_bytes: W::bytes(diagram.cells()),
            starts: Vec::new(),
            last: Stretch { first: 0, spans: Vec::new(), weights: Vec::new() },
            layouts: Series { least: 0, weights: Vec::new() },
            size: 0,
        };
        let mut kept_bytes = 0;
        for (index, step) in diagram.steps.iter().enumerate() {
            // Stretches grow with what is kept, so that neither outgrows the other.
            if paths.bytes(&stretch) > kept_bytes.max(SMALL_STRETCH) && index > stretch.first {
                if keep_layers {
                    let start = stretch.layer(0..diagram.steps[stretch.first].states, stretch.first);
                    meter.hold(paths.bytes(&start))?;
                    kept_bytes += paths.bytes(&start);
                    paths.starts.push(start);
                }
                stretch = stretch.layer(stretch.spans.len() - step.states..stretch.spans.len(), index);
            }
            paths.size = paths.size.saturating_add(paths.advance(&mut stretch, step, meter)?);
        }
        let end = stretch.spans[stretch.spans.len() - 1];
        paths.layouts = Series { least: end.least as usize, weights: stretch.weights[end.range()].to_vec() };
        meter.hold(end.range().len() * paths.weight_bytes)?;
        if keep_layers {
            meter.hold(paths.bytes(&stretch))?;
            paths.last = stretch;
        }
        Ok(paths)
    }

    /// Gives back the memory of the layers kept for a backward pass.
    pub(super) fn discard(self, meter: &mut Meter) {
        self.starts.iter().chain([&self.last]).for_each(|stretch| meter.release(self.bytes(stretch)));
    }

    fn bytes(&self, stretch: &Stretch<W>) -> usize {
        size_of::<Stretch<W>>() + size_of_val(&stretch.spans[..]) + stretch.weights.len() * self.weight_bytes
    }

    /// Adds the layer after `step`, and tells how many weights it has.
    #[inline]
    fn advance(&self, stretch: &mut Stretch<W>, step: &Step, meter: &mut Meter) -> Result<usize> {
        let (bytes, states, start) = (self.bytes(stretch), stretch.spans.len(), stretch.weights.len());
        grow(&mut stretch.spans, step.states_after, Span { start: 0, least: u32::MAX, end: 0 });
        let (before, after) = stretch.spans[states - step.states..].split_at_mut(step.states);
        for (from, choices) in before.iter().zip(step.choices()) {
            for (filled, state) in choices {
                let (to, added) = (&mut after[state], (filled * self.unit) as u32);
                (to.least, to.end) = (to.least.min(from.least + added), to.end.max(from.end + added));
            }
        }
        let mut end = start as u32;
        for span in &mut *after {
            span.start = end;
            let Some(next) = end.checked_add(span.end - span.least) else { return Err(Error::OutOfMemory) };
            end = next;
        }
        let length = end as usize - start;
        // With room for a copy of the new layer, or in the backward pass for a twin of it.
        meter.fits(length.saturating_mul(2 * self.weight_bytes).saturating_add(bytes))?;

        grow(&mut stretch.weights, length, W::of(0));
        let ((known, sums), ways) = (stretch.weights.split_at_mut(start), &WAYS[step.sites.len()]);
        for (&from, choices) in before.iter().zip(step.choices()) {
            let known = &known[from.range()];
            meter.work(known.len() * self.weight_bytes / 8)?;
            for (filled, state) in choices {
                let sums = &mut sums[after[state].after(from, filled * self.unit) - start..];
                add_scaled(sums, known, &W::of(ways[filled].into()));
            }
        }
        Ok(length)
    }
}

/// Adds `more` entries, without the spare room that a vector takes if they are many.
#[inline]
fn grow<T: Clone>(entries: &mut Vec<T>, more: usize, entry: T) {
    if entries.len() + more > SMALL_STRETCH / size_of::<T>() {
        entries.reserve_exact(more);
    }
    entries.resize(entries.len() + more, entry);
}

impl<W: Float> Paths<W> {
    /// The backward pass: tells `found` each step and the chance of each of its cells. `onward` comes with
    /// the weight of the rest of the grid for each entry of `layouts`. It and `spare` are then worked in.
    pub(super) fn chances(
        &self,
        diagram: &Diagram,
        [onward, spare]: &mut [Vec<W>; 2],
        meter: &mut Meter,
        mut found: impl FnMut(&Step, f64),
    ) -> Result<()> {
        let mut steps = &diagram.steps[..];
        for kept in self.starts.iter().chain([&self.last]).rev() {
            let mut again = None;
            if steps.len() < diagram.steps.len() {
                let stretch = again.insert(kept.clone());
                for step in &steps[kept.first..] {
                    self.advance(stretch, step, meter)?;
                }
            }
            let stretch = again.as_ref().unwrap_or(kept);
            let mut spans = &stretch.spans[..];
            for step in steps[kept.first..].iter().rev() {
                let after;
                (spans, after) = spans.split_at(spans.len() - step.states_after);
                let layers = [&spans[spans.len() - step.states..], after];
                found(step, self.retreat(&stretch.weights, layers, step, onward, spare));
                std::mem::swap(onward, spare);
                meter.work(onward.len())?;
            }
            steps = &steps[..kept.first];
        }
        Ok(())
    }

    /// Moves `onward` back over the step into `earlier`, and returns the chance of each of the step's cells.
    #[inline]
    fn retreat(
        &self,
        forward: &[W],
        [before, after]: [&[Span]; 2],
        step: &Step,
        onward: &[W],
        earlier: &mut Vec<W>,
    ) -> f64 {
        let (start, middle, cells) = (before[0].start as usize, after[0].start as usize, step.sites.len());
        earlier.clear();
        earlier.resize(middle - start, W::of(0));
        let (mut full, mut empty) = (W::of(0), W::of(0));
        for (&from, choices) in before.iter().zip(step.choices()) {
            let known = &forward[from.range()];
            let sums = &mut earlier[from.start as usize - start..][..known.len()];
            for (filled, state) in choices {
                let onward = &onward[after[state].after(from, filled * self.unit) - middle..][..known.len()];
                let (ways, mut through) = (u32::from(WAYS[cells][filled]), W::of(0));
                for ((sum, known), onward) in sums.iter_mut().zip(known).zip(onward) {
                    sum.add_product(onward, &W::of(ways));
                    through.add_product(known, onward);
                }
                full.add_product(&through, &W::of(ways * filled as u32));
                empty.add_product(&through, &W::of(ways * (cells - filled) as u32));
            }
        }
        chance(full, empty)
    }
}
