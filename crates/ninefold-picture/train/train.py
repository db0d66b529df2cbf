"""Trains the network that names the sign in a cell, and writes src/screenshot/glyphs.bin.

It learns only from what boards.py and paper.py draw.
Start it with `run`; it takes about twelve minutes of one core.
"""

import math
from pathlib import Path
from random import Random

import boards
import numpy as np
import paper
from boards import CLASSES, CUT
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]

BOARDS, HELD_BACK, ROUNDS, BATCH = 22_000, 4096, 13, 128
# Each convolution's kernel, stride and outputs, as in network.rs. The last two are cross and shading.
LAYERS = [(4, 2, 24), (3, 2, 40), (3, 1, 56), (3, 1, 80), (1, 1, CLASSES + 2)]
WEIGHTS = Path(__file__).parent.parent / "src/screenshot/glyphs.bin"


def ink(pixels: NDArray[np.uint8]) -> NDArray[np.float16]:
    """How each pixel differs from the ground, in brightness and in hue. `ink` in glyph.rs is its twin."""
    to_ycc = np.array([[0.299, -0.169, 0.5], [0.587, -0.331, -0.419], [0.114, 0.5, -0.081]], np.float32)
    ycc = pixels.astype(np.float32) @ to_ycc
    ycc -= np.median(ycc[:, 4:24, 4:24].reshape(len(ycc), -1, 3), axis=1)[:, None, None]
    light, hue = ycc[..., 0], np.hypot(ycc[..., 1], ycc[..., 2])
    middle = np.s_[:, 7:21, 7:21]
    light *= np.where((light * abs(light))[middle].sum((1, 2), keepdims=True) < 0, -1, 1)
    scale = np.maximum(np.hypot(light, hue)[middle].max((1, 2), keepdims=True), 24)
    return np.asarray(np.stack([light / scale, hue / scale], -1).clip(-1.5, 1.5), np.float16)


def examples() -> tuple[NDArray[np.float16], Floats]:
    rng = Random(1)
    kinds = [boards.board, boards.board, paper.board]
    made = (cell for number in range(BOARDS) for cell in boards.cut(rng, *kinds[number % 3](rng)))
    pixels, drawn = zip(*made, strict=True)
    cells = np.frombuffer(b"".join(pixels), np.uint8).reshape(-1, CUT, CUT, 3)
    # A little of each label is spread over the others, so that the network is never quite sure.
    classes = np.eye(CLASSES)[[one.label for one in drawn]] * 0.9925 + 0.0005
    wanted = np.column_stack([classes, [(one.is_crossed, one.is_shaded) for one in drawn]]).astype(np.float32)
    return np.concatenate([ink(part) for part in np.array_split(cells, 200)]), wanted


class Network:
    def __init__(self, rng: np.random.Generator) -> None:
        self.weights: list[Floats] = []
        self.biases: list[Floats] = []
        inputs = 2
        for kernel, _, outputs in LAYERS:
            fan = kernel * kernel * inputs
            self.weights.append(rng.normal(0, math.sqrt(2 / fan), (fan, outputs)).astype(np.float32))
            self.biases.append(np.zeros(outputs, np.float32))
            inputs = outputs

    def forward(self, x: Floats) -> tuple[Floats, list[tuple[Floats, Floats]]]:
        """The chances of the classes and of the marks, and each layer's input, whole and as windows."""
        trace = []
        for index, (kernel, stride, outputs) in enumerate(LAYERS):
            x = np.maximum(x, 0) if index else x
            view = sliding_window_view(x, (kernel, kernel), (1, 2))[:, ::stride, ::stride]
            windows = view.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(self.weights[index]))
            trace.append((x, windows))
            x = (windows @ self.weights[index] + self.biases[index]).reshape(*view.shape[:3], outputs)
        x = x.reshape(len(x), -1)
        odds = np.exp(x[:, :CLASSES] - x[:, :CLASSES].max(1, keepdims=True))
        marks = 0.5 + 0.5 * np.tanh(x[:, CLASSES:] / 2)
        return np.column_stack([odds / odds.sum(1, keepdims=True), marks]), trace

    def gradients(self, x: Floats, wanted: Floats) -> list[Floats]:
        chances, trace = self.forward(x)
        error = (chances - wanted) / np.float32(len(x))
        of_weights: list[Floats] = []
        of_biases: list[Floats] = []
        for index, (kernel, stride, outputs) in reversed(list(enumerate(LAYERS))):
            (x, windows), error = trace[index], error.reshape(-1, outputs)
            of_weights.insert(0, windows.T @ error)
            of_biases.insert(0, error.sum(0))
            if index:
                side = (x.shape[1] - kernel) // stride + 1
                spread = (error @ self.weights[index].T).reshape(len(x), side, side, kernel, kernel, -1)
                error, span = np.zeros_like(x), side * stride
                for row, col in np.ndindex(kernel, kernel):
                    error[:, row : row + span : stride, col : col + span : stride] += spread[
                        :, :, :, row, col
                    ]
                error *= x > 0
        return of_weights + of_biases

    def to_bytes(self) -> bytes:
        """For each layer: a scale and the biases as 32-bit floats, then the weights as signed bytes."""
        parts = []
        for weights, biases in zip(self.weights, self.biases, strict=True):
            scale = abs(weights).max() / 127
            parts += [
                np.array([scale, *biases], "<f4").tobytes(),
                (weights / scale).round().astype("i1").tobytes(),
            ]
        return b"".join(parts)


def train(cells: NDArray[np.float16], wanted: Floats) -> Network:
    """AdamW, at a rate that rises and then falls to nothing."""
    rng = np.random.default_rng(1)
    network = Network(rng)
    values = network.weights + network.biases
    means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    batches = (len(cells) - HELD_BACK) // BATCH
    for turn in range(ROUNDS):
        for batch, chosen in enumerate(HELD_BACK + rng.permutation(batches * BATCH).reshape(-1, BATCH)):
            done = (turn * batches + batch + 1) / (ROUNDS * batches)
            rate = 0.004 * min(done * 20, 1 - done)
            top, left = rng.binomial(4, 0.5, 2)
            shifted = cells[chosen, top : top + 24, left : left + 24].astype(np.float32)
            slopes = network.gradients(shifted, wanted[chosen])
            for value, mean, square, slope in zip(values, means, squares, slopes, strict=True):
                mean += 0.1 * (slope - mean) + 1e-20
                square += 0.01 * (slope * slope - square) + 1e-20
                value -= rate * (mean / (np.sqrt(square) + 1e-7) + 0.03 * value)
        chances, _ = network.forward(cells[:HELD_BACK, 2:26, 2:26].astype(np.float32))
        right = chances[:, :CLASSES].argmax(1) == wanted[:HELD_BACK, :CLASSES].argmax(1)
        print(f"round {turn + 1}: {right.mean():.2%} of held-back cells right", flush=True)
    return network


if __name__ == "__main__":
    WEIGHTS.write_bytes(train(*examples()).to_bytes())
