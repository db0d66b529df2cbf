//! Counts the paths through a diagram, by how many cells they fill.
//!
//! The forward pass gives each state the number of ways to reach it. The backward pass gives it the weight
//! of all ways to go on from it, the rest of the grid included. Their product over an edge is the weight of
//! the layouts that make that choice. The forward pass keeps only about the square root of its layers, and
//! the backward pass works out those between them again.

use super::weight::{Series, Weight, Wide, add_scaled, chance, dot};
use crate::Result;
use crate::budget::Meter;
use crate::search::diagram::{Diagram, Step};

/// A stretch of layers this small is not worth splitting.
const SMALL_STRETCH: usize = 1 << 18;

/// Where a state's weights are, and the numbers of filled cells, `least..end`, that they are for.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    least: u32,
    end: u32,
}

impl Span {
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + (self.end - self.least)) as usize
    }

    /// Where this state's weights line up with those of `earlier`, when `added` more cells are filled.
    fn after(self, earlier: Self, added: usize) -> usize {
        self.start as usize + (earlier.least as usize + added - self.least as usize)
    }
}

/// The weights of all states between two steps.
#[derive(Clone)]
struct Layer<W> {
    spans: Vec<Span>,
    weights: Vec<W>,
}

/// The ways to fill each number of the step's cells.
fn ways<W: Weight>(step: &Step) -> [W; 10] {
    let (cells, mut ways) = (step.sites.len() as u32, 1);
    std::array::from_fn(|filled| {
        let these = ways;
        ways = ways * cells.saturating_sub(filled as u32) / (filled as u32 + 1);
        W::of(these)
    })
}

/// A diagram after its forward pass.
pub(super) struct Paths<W> {
    /// What a filled cell adds to the number that layouts are told apart by: 0 where there is no total.
    unit: usize,
    weight_bytes: usize,
    /// Layers to start again from, each with the index of the step that follows it.
    kept: Vec<(usize, Layer<W>)>,
    /// The number of layouts, by how many cells they fill.
    pub(super) layouts: Series<W>,
}

impl<W: Weight> Paths<W> {
    /// The forward pass. Only with `keep_layers` can a backward pass follow in little memory.
    pub(super) fn count(
        diagram: &Diagram,
        by_number: bool,
        keep_layers: bool,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut paths = Self {
            unit: by_number.into(),
            weight_bytes: W::bytes(diagram.cells()),
            kept: Vec::new(),
            layouts: Series { least: 0, weights: Vec::new() },
        };
        let mut layer = Self::first_layer();
        let (mut kept_bytes, mut stretch_bytes) = (0, 0);
        for (index, step) in diagram.steps.iter().enumerate() {
            let (next, bytes) = (paths.advance(&layer, step, meter)?, paths.bytes(&layer));
            // Stretches grow with what is kept, so that neither outgrows the other.
            if keep_layers && stretch_bytes > kept_bytes.max(SMALL_STRETCH) {
                meter.hold(bytes)?;
                (kept_bytes, stretch_bytes) = (kept_bytes + bytes, 0);
                paths.kept.push((index, layer));
            }
            stretch_bytes += bytes;
            layer = next;
        }
        meter.hold(paths.bytes(&layer))?;
        paths.layouts = Series { least: layer.spans[0].least as usize, weights: layer.weights };
        Ok(paths)
    }

    /// Gives back the memory of the layers kept for a backward pass.
    pub(super) fn discard(self, meter: &mut Meter) {
        self.kept.iter().for_each(|(_, layer)| meter.release(self.bytes(layer)));
    }

    fn first_layer() -> Layer<W> {
        Layer { spans: vec![Span { start: 0, least: 0, end: 1 }], weights: vec![W::of(1)] }
    }

    fn bytes(&self, layer: &Layer<W>) -> usize {
        size_of::<Layer<W>>() + size_of_val(&layer.spans[..]) + layer.weights.len() * self.weight_bytes
    }

    fn advance(&self, layer: &Layer<W>, step: &Step, meter: &mut Meter) -> Result<Layer<W>> {
        let mut spans = vec![Span { start: 0, least: u32::MAX, end: 0 }; step.states_after];
        for (from, choices) in layer.spans.iter().zip(step.choices()) {
            for (filled, state) in choices {
                let (to, added) = (&mut spans[state], (filled * self.unit) as u32);
                (to.least, to.end) = (to.least.min(from.least + added), to.end.max(from.end + added));
            }
        }
        let mut length = 0u32;
        for span in &mut spans {
            span.start = length;
            length = length.checked_add(span.end - span.least).ok_or(crate::Error::OutOfMemory)?;
        }
        // Room for the layer before this one, and in the backward pass for a twin of each.
        meter.fits(
            (length as usize).saturating_mul(self.weight_bytes).saturating_add(2 * self.bytes(layer)),
        )?;

        let (mut weights, ways) = (vec![W::of(0); length as usize], ways::<W>(step));
        for (&from, choices) in layer.spans.iter().zip(step.choices()) {
            let before = &layer.weights[from.range()];
            meter.work(before.len() * self.weight_bytes / 8)?;
            for (filled, state) in choices {
                add_scaled(
                    &mut weights[spans[state].after(from, filled * self.unit)..],
                    before,
                    &ways[filled],
                );
            }
        }
        Ok(Layer { spans, weights })
    }
}

impl<W: Weight + Into<Wide>> Paths<W> {
    /// The backward pass: tells `found` each step and the chance of each of its cells. `outside` weighs
    /// the rest of the grid for each entry of `layouts`.
    pub(super) fn chances(
        mut self,
        diagram: &Diagram,
        outside: Vec<W>,
        meter: &mut Meter,
        mut found: impl FnMut(&Step, f64),
    ) -> Result<()> {
        let (least, end) = (self.layouts.least as u32, self.layouts.end() as u32);
        let mut onward = Layer { spans: vec![Span { start: 0, least, end }], weights: outside };
        let mut steps = &diagram.steps[..];
        while !steps.is_empty() {
            let (first, layer) = self.kept.pop().unwrap_or_else(|| (0, Self::first_layer()));
            if first == 0 {
                meter.hold(self.bytes(&layer))?;
            }
            let stretch = &steps[first..];
            let mut layers = Vec::with_capacity(stretch.len());
            layers.push(layer);
            for (index, step) in stretch[..stretch.len() - 1].iter().enumerate() {
                let next = self.advance(&layers[index], step, meter)?;
                meter.hold(self.bytes(&next))?;
                layers.push(next);
            }
            for (step, layer) in stretch.iter().zip(layers).rev() {
                let (bytes, chance) = (self.bytes(&layer), self.retreat(layer, step, &mut onward, meter)?);
                meter.release(bytes);
                found(step, chance);
            }
            steps = &steps[..first];
        }
        Ok(())
    }

    /// Moves `onward` back over the step, and returns the chance of each of the step's cells.
    fn retreat(&self, layer: Layer<W>, step: &Step, onward: &mut Layer<W>, meter: &mut Meter) -> Result<f64> {
        meter.fits(self.bytes(&layer) + self.bytes(onward))?;
        let (mut weights, ways) = (vec![W::of(0); layer.weights.len()], ways::<W>(step));
        let mut chosen: [W; 10] = std::array::from_fn(|_| W::of(0));
        for (&from, choices) in layer.spans.iter().zip(step.choices()) {
            let (before, sums) = (&layer.weights[from.range()], &mut weights[from.range()]);
            meter.work(before.len())?;
            for (filled, state) in choices {
                let after = &onward.weights[onward.spans[state].after(from, filled * self.unit)..];
                add_scaled(sums, after, &ways[filled]);
                chosen[filled].add_product(&dot(before, after), &ways[filled]);
            }
        }
        *onward = Layer { spans: layer.spans, weights };
        let cells = step.sites.len();
        Ok(chance(cells, chosen.into_iter().take(cells + 1).map(Into::into).enumerate()))
    }
}
