"""Grids as sets of cells, for the plain checks that a suite makes before it times anything."""

from collections.abc import Sequence

Cell = tuple[int, int]


def cells_of(rows: Sequence[str], symbols: str) -> set[Cell]:
    return {(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol in symbols}


def near(cell: Cell, height: int, width: int, reach: int = 1) -> list[Cell]:
    """The cell and those within reach of it, in reading order."""
    row, col = cell
    cols = range(max(col - reach, 0), min(col + reach + 1, width))
    return [(r, c) for r in range(max(row - reach, 0), min(row + reach + 1, height)) for c in cols]


def open_from(click: Cell, rows: Sequence[str], opened: set[Cell]) -> None:
    """Adds to `opened` what a click opens in this layout of mines."""
    waiting = [click]
    while waiting:
        if (cell := waiting.pop()) not in opened:
            opened.add(cell)
            block = near(cell, len(rows), len(rows[0]))
            waiting += [] if any(rows[r][c] == "X" for r, c in block) else block
