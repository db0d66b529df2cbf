//! A small convolutional network. `train/train.py` makes its weights from cells that it draws itself.

use std::sync::LazyLock;

use super::patch::SIDE;

/// The values for each pixel going in, and the values coming out.
pub(super) const CHANNELS: usize = 2;
pub(super) const OUTPUTS: usize = 17;

/// Each convolution's kernel, stride and outputs.
const SHAPES: [(usize, usize, usize); 5] = [(4, 2, 24), (3, 2, 40), (3, 1, 56), (3, 1, 80), (1, 1, OUTPUTS)];

/// For each layer: a scale and the biases as 32-bit floats, then the weights as signed bytes.
static STORED: &[u8] = include_bytes!("glyphs.bin");

struct Layer {
    kernel: usize,
    stride: usize,
    inputs: usize,
    biases: Vec<f32>,
    /// By the kernel's row, its column, the input and then the output.
    weights: Vec<f32>,
}

static LAYERS: LazyLock<[Layer; 5]> = LazyLock::new(|| {
    let (mut rest, mut channels) = (STORED, CHANNELS);
    SHAPES.map(|(kernel, stride, outputs)| {
        let inputs = std::mem::replace(&mut channels, outputs);
        let (floats, weights);
        (floats, rest) = rest.split_at(4 * (1 + outputs));
        (weights, rest) = rest.split_at(kernel * kernel * inputs * outputs);
        let mut biases: Vec<f32> = floats.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let scale = biases.remove(0);
        let weights = weights.iter().map(|&weight| f32::from(weight.cast_signed()) * scale).collect();
        Layer { kernel, stride, inputs, biases, weights }
    })
});

/// The logits for a square of [`SIDE`] pixels, given row by row.
pub(super) fn run(pixels: &[f32]) -> [f32; OUTPUTS] {
    let rectified = |mut values: Vec<f32>| {
        values.iter_mut().for_each(|value| *value = value.max(0.0));
        values
    };
    let [first, second, third, fourth, last] = &*LAYERS;
    let mut side = SIDE;
    let values = rectified(first.apply::<{ SHAPES[0].2 }>(pixels, &mut side));
    let values = rectified(second.apply::<{ SHAPES[1].2 }>(&values, &mut side));
    let values = rectified(third.apply::<{ SHAPES[2].2 }>(&values, &mut side));
    let values = rectified(fourth.apply::<{ SHAPES[3].2 }>(&values, &mut side));
    let logits = last.apply::<OUTPUTS>(&values, &mut side);
    std::array::from_fn(|output| logits[output])
}

impl Layer {
    /// The number of outputs is a constant so that their sums stay in vector registers.
    fn apply<const N: usize>(&self, input: &[f32], side: &mut usize) -> Vec<f32> {
        let (before, span) = (*side, self.kernel * self.inputs);
        *side = (before - self.kernel) / self.stride + 1;
        let mut output = Vec::with_capacity(*side * *side * N);
        for at in 0..*side * *side {
            let (top, left) = (at / *side * self.stride, at % *side * self.stride);
            let mut sums: [f32; N] = std::array::from_fn(|n| self.biases[n]);
            for (row, weights) in self.weights.as_chunks::<N>().0.chunks_exact(span).enumerate() {
                let values = &input[((top + row) * before + left) * self.inputs..][..span];
                for (&value, weights) in values.iter().zip(weights) {
                    (0..N).for_each(|n| sums[n] += value * weights[n]);
                }
            }
            output.extend(sums);
        }
        output
    }
}
