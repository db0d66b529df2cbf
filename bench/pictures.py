"""Seeded pictures, and the Mosaics that show some of their clues."""

import numpy as np
from harness import Record
from numpy.typing import NDArray

Picture = NDArray[np.bool_]


def digits(picture: Picture) -> NDArray[np.uint8]:
    height, width = picture.shape
    padded = np.pad(picture, 1).astype(np.uint8)
    total = np.full(picture.shape, ord("0"), np.uint8)
    for row, col in np.ndindex(3, 3):
        total += padded[row : row + height, col : col + width]
    return total


def random_picture(side: int, seed: int = 0) -> Picture:
    return np.random.default_rng([side, seed]).random((side, side)) < 0.5


def checkerboard(side: int) -> Picture:
    return np.asarray(np.indices((side, side)).sum(axis=0) % 2 == 0)


def period_three(side: int, seed: int) -> Picture:
    tile = np.random.default_rng(seed).permutation(9).reshape(3, 3) < 3 + seed % 4
    return np.asarray(np.tile(tile, (side, side))[:side, :side])


def mosaic(picture: Picture, percent: int = 100) -> Record:
    kept = np.random.default_rng(percent).random(picture.shape) * 100 < percent
    clues = np.where(kept, digits(picture), np.uint8(ord(".")))
    return {
        "id": len(picture),
        "rules": "mosaic",
        "clues": [row.tobytes().decode() for row in clues],
        "expect": {},
    }
