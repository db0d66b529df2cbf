"""Making puzzles and boards."""

import os
from pathlib import Path
from typing import cast

from . import _native
from ._errors import warn
from ._records import Record
from ._values import Grid, Place, encoded, given, limits, natural, numbers, optional, pair


def seed_of(seed: int | None) -> int:
    # One that is drawn is short enough to copy by hand, and leaves the state of `random` alone.
    return int.from_bytes(os.urandom(8), "big") % 10**9 if seed is None else natural(seed, "seed", 2**64 - 1)


def generate_puzzle(
    size: int | Place | None = None,
    *,
    rules: str | None = None,
    level: str | None = None,
    difficulty: float | None = None,
    mines: int | None = None,
    picture: str | os.PathLike[str] | bytes | Grid | None = None,
    sample: str | None = None,
    threshold: int | None = None,
    invert: bool = False,
    exact: bool = False,
    seed: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Record:
    """Makes a puzzle with one solution. A seed gives the same one as it gives the command.

    ``size`` is ``(rows, cols)``, or a width alone, which keeps a picture's shape or is a square. Without one
    it is the picture's own, or 15. ``rules`` are ``"mines"`` if there is a total of ``mines``, and else
    ``"mosaic"``. Give a ``level`` (``"basic"``, ``"advanced"`` or ``"expert"``), or a ``difficulty`` from 1
    to 10 to meet within 0.5.

    ``picture`` is hidden in the puzzle: a picture file, its bytes, or a layout. ``sample``, ``threshold`` and
    ``invert`` say how pixels become cells. By default a size crops empty margins, thin lines are kept, and
    coloured ``"artwork"`` is drawn by its edges; with no size, enlarged pixel art is taken block for block.
    ``exact`` refuses to change any cell.

    >>> import ninefold
    >>> made = ninefold.generate_puzzle((8, 10), level="advanced", seed=1)
    >>> made
    <Record: mosaic puzzle, shape (8, 10), level='advanced', seed=1>
    >>> bool((ninefold.solve(made).solution == made.solution).all())
    True
    """
    sides: int | Place | None = None
    if size is not None:
        is_pair = hasattr(size, "__len__")
        sides = pair(cast("Place", size), "size") if is_pair else natural(cast("int", size), "size")
    data = Path(picture).read_bytes() if isinstance(picture, str | os.PathLike) else picture
    source = data if data is None or isinstance(data, bytes) else numbers(data, "layout")
    threshold = optional(threshold, "threshold", 255)
    sampling = given(size=sides, method=sample, threshold=threshold, invert=bool(invert))
    cells, notes = _native.sample(source, encoded(sampling))
    warn(notes)
    request = given(
        rules=rules,
        size=sides,
        level=level,
        difficulty=difficulty,
        mines=optional(mines, "mines"),
        exact=bool(exact),
    )
    made = _native.generate_puzzle(encoded(request), cells, seed_of(seed), limits(time_limit, memory_limit))
    return Record._of(made)


def generate_board(
    size: str | Place | None = None,
    mines: int | None = None,
    *,
    deal: str | None = None,
    start: Place | None = None,
    level: str | None = None,
    difficulty: float | None = None,
    pattern: str | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Record:
    """Makes a Minesweeper board with its start. A seed gives the same one as it gives the command.

    ``size`` is ``"beginner"`` (the default), ``"intermediate"``, ``"expert"``, or ``(rows, cols)`` with
    ``mines``. The default ``deal``, ``"fair"``, needs no guess. ``"safe"`` is uniform and spares the
    ``start``, which is the centre by default, and ``"opening"`` spares its neighbours too. A fair board takes
    one of these: the ``level`` of the simplest reasoning that clears it, a ``difficulty`` to meet within 0.5,
    or a ``pattern`` that it needs, such as ``"1-2-1"``.

    >>> import ninefold
    >>> board = ninefold.generate_board("expert", deal="safe", start=(0, 0), seed=1)
    >>> board.solution.shape, int(board.solution.sum())
    ((16, 30), 99)
    """
    request = given(
        preset=size if isinstance(size, str) else None,
        size=None if size is None or isinstance(size, str) else pair(size, "size"),
        mines=optional(mines, "mines"),
        deal=deal,
        start=None if start is None else pair(start, "start"),
        level=level,
        difficulty=difficulty,
        pattern=pattern,
    )
    made = _native.generate_board(encoded(request), seed_of(seed), limits(time_limit, memory_limit))
    return Record._of(made)
