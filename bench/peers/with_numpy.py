"""Both contest problems in NumPy: `with_numpy.py count|solve FILE`."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]


def framed_counts(cells: Bytes) -> Bytes:
    padded = np.pad(cells, 2)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    counts: Bytes = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    return counts


def lines(symbols: Bytes) -> bytes:
    return np.pad(symbols, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def read_grid(text: bytes, start: int, rows: int) -> tuple[Bytes, int]:
    """Rows of one length, line ends included, and where they stop."""
    stride = text.index(b"\n", start) + 1 - start
    return np.frombuffer(text, np.uint8, rows * stride, start).reshape(rows, stride), start + rows * stride


def read_size(text: bytes, start: int) -> tuple[int, int, int]:
    end = text.index(b"\n", start) + 1
    rows, cols = map(int, text[start:end].split())
    return rows, cols, end


def count(text: bytes) -> None:
    field = 0
    rows, cols, start = read_size(text, 0)
    while rows:
        grid, start = read_grid(text, start, rows)
        mines = grid[:, :cols] == ord("*")
        symbols = framed_counts(mines.view(np.uint8))[1:-1, 1:-1] + np.uint8(ord("0"))
        symbols[mines] = ord("*")
        field += 1
        sys.stdout.buffer.write(b"\n" * (field > 1) + b"Field #%d:\n" % field)
        sys.stdout.buffer.write(lines(symbols))
        rows, cols, start = read_size(text, start)


def divided(values: Bytes) -> Bytes:
    """Each row divided by 1+x+x², which is (1-x)/(1-x³), modulo 256."""
    quotient = np.diff(values, axis=1, prepend=np.uint8(0))
    for phase in range(3):
        np.cumsum(quotient[:, phase::3], axis=1, out=quotient[:, phase::3])
    return quotient


def solve(text: bytes) -> None:
    rows, cols, start = read_size(text, 0)
    clues = read_grid(text, start, rows + 2)[0][:, : 2 * cols + 4 : 2] - np.uint8(ord("0"))
    cells = divided(clues)[:rows, :cols]
    for row in range(1, rows):
        cells[row] -= cells[row - 1] + cells[row - 2] if row > 1 else cells[0]
    if cells.max() > 1 or not np.array_equal(framed_counts(cells), clues):
        print("impossible")
    else:
        sys.stdout.buffer.write(lines(cells * np.uint8(ord("X") - ord(".")) + np.uint8(ord("."))))


if __name__ == "__main__":
    {"count": count, "solve": solve}[sys.argv[1]](Path(sys.argv[2]).read_bytes())
