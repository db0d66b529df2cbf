"""Checking what callers pass, and turning it into what the native half takes."""

import json
import operator
import sys
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import Cell, error

Grid = ArrayLike | Sequence[str]
Layout = NDArray[np.bool_]
Numbers = NDArray[np.int8]
Place = Sequence[SupportsIndex] | NDArray[np.integer[Any]]

# The least and the greatest number in each kind of grid, and what its numbers mean.
RANGES = {
    "layout": (0, 1, "0 or 1"),
    "clues": (-1, 9, "0 to 9, or -1 for no clue"),
    "marks": (-1, 1, "1 for filled, 0 for empty or -1 for undecided"),
}


def array(grid: Grid, what: str) -> NDArray[Any]:
    """A grid as a two-dimensional array of integers or truth values, whose range is yet to be checked."""
    if isinstance(grid, str | bytes):
        raise TypeError(f"{what} must be an array or a list of rows; read() takes a whole text")
    if hasattr(grid, "filled"):
        raise TypeError(f"{what} is a masked array; say what its masked cells are, with .filled()")
    if isinstance(grid, np.ndarray) and grid.ndim == 1 and grid.dtype.kind in "UTO":
        grid = grid.tolist()
    if isinstance(grid, list | tuple) and all(isinstance(row, str) for row in grid):
        return _native.parse(grid, what)
    try:
        cells = np.asarray(grid)
    except ValueError as cause:
        raise error("invalid", f"the rows of {what} differ in length") from cause
    if cells.ndim == 0:
        raise TypeError(f"{what} must be an array or a list of rows, not {type(grid).__name__}")
    # False would pass for a 0 or for an empty cell, where "none" is more likely meant.
    if cells.size and cells.dtype.kind not in ("biu" if what == "layout" else "iu"):
        raise TypeError(f"{what} must hold integers ({RANGES[what][2]}) or rows of text, not {cells.dtype}")
    if cells.ndim != 2:
        raise error("invalid", f"{what} must have 2 dimensions, not {cells.ndim}")
    return cells if cells.size else np.empty(cells.shape, np.int8)


def narrowed(cells: NDArray[Any], what: str) -> Numbers:
    """The same numbers in a byte each, which are copied only if they are wider."""
    if cells.dtype.kind == "b":
        return cells.view(np.int8)
    least, most, expected = RANGES[what]
    # An unsigned byte from 128 up looks negative.
    least = 0 if cells.dtype.kind == "u" else least
    if cells.itemsize == 1:
        narrow = cells.view(np.int8)
    else:
        # Clipped, so that no wrong number wraps round to a right one.
        lowest = least - 1 if cells.dtype.kind == "i" else 0
        narrow = cells.clip(lowest, most + 1, out=np.empty_like(cells, np.int8), casting="unsafe")
    if not _native.all_within(narrow, least, most):
        row, col = divmod(int(np.argmax((cells < least) | (cells > most))), cells.shape[1])
        message = f"{what}[{row}, {col}] is {cells[row, col]}: expected {expected}"
        raise error("invalid", message, cell=(row, col))
    return narrow


def numbers(grid: Grid, what: str) -> Numbers:
    """A grid that the library will hold whole."""
    cells = array(grid, what)
    rows, cols = cells.shape
    # Clues may have a frame on top of the limit. The library checks the rest.
    frame = 2 if what == "clues" else 0
    if max(rows - frame, 1) * max(cols - frame, 1) > _native.MOST_CELLS:
        raise error("too-large", f"a grid of {rows}×{cols} is past the limit of {_native.MOST_CELLS} cells")
    return narrowed(cells, what)


def natural(value: SupportsIndex, name: str, most: int = sys.maxsize) -> int:
    number = operator.index(value)
    if not 0 <= number <= most:
        raise error("invalid", f"{name} must be from 0 to {most}, not {number}")
    return number


def optional(value: SupportsIndex | None, name: str, most: int = sys.maxsize) -> int | None:
    return None if value is None else natural(value, name, most)


def pair(place: Place, name: str) -> Cell:
    try:
        row, col = place
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair, rows first, not {place!r}") from None
    return natural(row, f"the row of {name}"), natural(col, f"the column of {name}")


def given(**options: object) -> dict[str, object]:
    """The options that were given. The library has the defaults of the rest, and checks them all."""
    return {name: value for name, value in options.items() if value is not None}


def encoded(request: object) -> str:
    """A request as JSON, with NumPy's scalars as plain ones."""

    def plain(value: object) -> object:
        if not isinstance(value, np.generic):
            raise TypeError(f"an option cannot be a {type(value).__name__}")
        return value.item()

    return json.dumps(request, default=plain)


def limits(time_limit: float | None, memory_limit: int | None) -> tuple[float | None, int | None]:
    """Seconds and bytes."""
    if time_limit is not None and not time_limit >= 0:
        raise error("invalid", f"time_limit must be a number of seconds or None, not {time_limit}")
    mebibytes = optional(memory_limit, "memory_limit", sys.maxsize >> 20)
    return time_limit, mebibytes and mebibytes << 20


def frozen(cells: NDArray[Any]) -> NDArray[Any]:
    """A copy of what cannot change, so that writing to it is an error and not silently lost."""
    cells.flags.writeable = False
    return cells


def placed(value: Any) -> Any:
    """JSON's places, and lists of them, with each place as a tuple that indexes an array."""
    if not isinstance(value, list):
        return value
    return tuple(value) if value and isinstance(value[0], int) else [placed(item) for item in value]
