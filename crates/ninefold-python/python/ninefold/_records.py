"""Puzzles, and the records that files and generators give."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar, cast

from . import _native
from ._attributes import Lazy, key
from ._errors import Cell
from ._values import Grid, Layout, Numbers, frozen, numbers, optional

# A larger grid is too much for a notebook to show unasked.
MOST_CELLS_SHOWN = 10_000

H = TypeVar("H", bound="Held")


class Held:
    """A record in the library. It never changes."""

    _record: _native.Record

    @classmethod
    def _of(cls: type[H], record: _native.Record) -> H:
        held = cls.__new__(cls)
        held._record = record
        return held

    def to_dict(self) -> dict[str, Any]:
        """Its JSON record."""
        return cast("dict[str, Any]", json.loads(self._record.json()))

    def to_svg(self) -> str:
        """Its picture."""
        return self._record.svg()

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if 0 < self._record.size() <= MOST_CELLS_SHOWN else None

    def __eq__(self, other: object) -> bool:
        return (
            self._record.json() == other._record.json() if isinstance(other, type(self)) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._record.json())


class Puzzle(Held):
    """Clues under ``"mines"``, ``"mosaic"`` or ``"framed"`` rules. A game in progress is one too.

    ``clues`` has -1 or ``.`` for no clue. ``marks`` says what is known: 1 or ``X`` for filled or flagged, 0
    or ``.`` for empty, and -1 or ``?`` for undecided. ``mines`` is the total of filled cells, marks included.

    >>> import ninefold
    >>> puzzle = ninefold.Puzzle("mines", [[1, -1, -1]], mines=1)
    >>> puzzle
    Puzzle('mines', ['1..'], mines=1)
    >>> puzzle.clues
    array([[ 1, -1, -1]], dtype=int8)
    """

    def __init__(self, rules: str, clues: Grid, marks: Grid | None = None, mines: int | None = None) -> None:
        known = None if marks is None else numbers(marks, "marks")
        self._record = _native.Record.of_puzzle(
            rules, numbers(clues, "clues"), known, optional(mines, "mines")
        )

    @property
    def rules(self) -> str:
        """What the clues count."""
        return self._record.rules()

    @cached_property
    def clues(self) -> Numbers:
        """The numbers, with -1 for none. Under framed rules they include the frame."""
        return frozen(self._record.clues())

    @cached_property
    def marks(self) -> Numbers:
        """1 for filled, 0 for empty and -1 for undecided."""
        return frozen(self._record.marks())

    @property
    def mines(self) -> int | None:
        """The total of filled cells, if it is given."""
        return self._record.mines()

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of its solution."""
        return self.marks.shape[0], self.marks.shape[1]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rules, self.clues, self.marks, self.mines)

    def __repr__(self) -> str:
        if self._record.size() > 1000:
            return f"<Puzzle: {self.rules}, shape {self.shape}, mines={self.mines}>"
        keys = self.to_dict()
        further = "".join(f", {name}={keys[name]!r}" for name in ("marks", "mines") if name in keys)
        return f"Puzzle({self.rules!r}, {keys['clues']!r}{further})"


class Record(Held):
    """What a file holds or a generator makes: a puzzle, a layout, both, a board with its start, or a game.

    Every question takes one, and its answer echoes the ``id``. It is made from the keys of a JSON record.

    >>> import ninefold
    >>> board = ninefold.Record({"solution": ["..X", "..."], "start": [0, 0]})
    >>> board.start, board.puzzle
    ((0, 0), None)
    """

    id: Lazy[Any] = key("Its name, which may be any JSON value.", lambda name: name)
    start: Lazy[Cell | None] = key("The first click on a board.")
    clicks: Lazy[list[Cell] | None] = key("The clicks after the start, which make a board a game.")
    actions: Lazy[list[dict[str, Any]] | None] = key(
        "All that a game's player did, each with ``do``, ``at`` and perhaps ``time``."
    )
    date: Lazy[str | None] = key("When a game was played, as ``2018-04-17T19:45:57``.")
    level: Lazy[str | None] = key("The level that a puzzle was made at.")
    difficulty: Lazy[float | None] = key("The difficulty of a puzzle that was made to have one.")
    seed: Lazy[int | None] = key("The seed that makes it again.")
    changed: Lazy[list[Cell] | None] = key("The pixels that were changed to make it from a picture.")
    doubtful: Lazy[list[Cell] | None] = key("The cells of a screenshot that may have been misread.")
    fatal: Lazy[Cell | None] = key("The click that lost a pictured game.")

    def __init__(self, keys: Mapping[str, Any]) -> None:
        self._record = _native.Record.of_json(json.dumps(dict(keys)))

    @cached_property
    def _keys(self) -> dict[str, Any]:
        return self.to_dict()

    @cached_property
    def puzzle(self) -> Puzzle | None:
        """The clues, marks and total. Of a picture, only those that are not in doubt."""
        return Puzzle._of(self._record.position()) if "clues" in self._keys else None

    @cached_property
    def solution(self) -> Layout | None:
        """The layout: a field of mines, a picture, or the solution of the puzzle."""
        layout = self._record.layout()
        return None if layout is None else frozen(layout)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._keys,)

    def __repr__(self) -> str:
        layout = self.solution
        held = f"{self.puzzle.rules} puzzle, shape {self.puzzle.shape}" if self.puzzle else "layout"
        shape = "" if self.puzzle or layout is None else f", shape {layout.shape}"
        labels = ((name, getattr(self, name)) for name in ("id", "start", "level", "difficulty", "seed"))
        return f"<Record: {held}{shape}{''.join(f', {k}={v!r}' for k, v in labels if v is not None)}>"
