"""Puzzles, and the records that files and generators give."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any, cast

from . import _native
from ._errors import Cell
from ._values import Grid, Layout, Numbers, frozen, numbers, optional, placed

# A larger grid is too much for a notebook to show unasked.
MOST_CELLS_SHOWN = 10_000


class Held:
    """A record in the library. It never changes."""

    _record: _native.Record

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

    @classmethod
    def _of(cls, record: _native.Record) -> "Puzzle":
        puzzle = cls.__new__(cls)
        puzzle._record = record
        return puzzle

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

    def __init__(self, keys: Mapping[str, Any]) -> None:
        self._record = _native.Record.of_json(json.dumps(dict(keys)))

    @classmethod
    def _of(cls, native: _native.Record) -> "Record":
        record = cls.__new__(cls)
        record._record = native
        return record

    @cached_property
    def _keys(self) -> dict[str, Any]:
        return self.to_dict()

    @property
    def id(self) -> Any:
        """Its name, which may be any JSON value."""
        return self._keys.get("id")

    @cached_property
    def puzzle(self) -> Puzzle | None:
        """The clues, marks and total. Of a picture, only those that are not in doubt."""
        return Puzzle._of(self._record.position()) if "clues" in self._keys else None

    @cached_property
    def solution(self) -> Layout | None:
        """The layout: a field of mines, a picture, or the solution of the puzzle."""
        layout = self._record.layout()
        return None if layout is None else frozen(layout)

    @property
    def start(self) -> Cell | None:
        """The first click on a board."""
        return cast("Cell | None", placed(self._keys.get("start")))

    @property
    def clicks(self) -> list[Cell] | None:
        """The clicks after the start, which make a board a game."""
        return self._cells("clicks")

    @property
    def actions(self) -> list[dict[str, Any]] | None:
        """All that a game's player did, each with ``do``, ``at`` and perhaps ``time``."""
        return self._keys.get("actions")

    @property
    def date(self) -> str | None:
        """When a game was played, as ``2018-04-17T19:45:57``."""
        return self._keys.get("date")

    @property
    def level(self) -> str | None:
        """The level that a puzzle was made at."""
        return self._keys.get("level")

    @property
    def difficulty(self) -> float | None:
        """The difficulty of a puzzle that was made to have one."""
        return self._keys.get("difficulty")

    @property
    def seed(self) -> int | None:
        """The seed that makes it again."""
        return self._keys.get("seed")

    @property
    def changed(self) -> list[Cell] | None:
        """The pixels that were changed to make it from a picture."""
        return self._cells("changed")

    @property
    def doubtful(self) -> list[Cell] | None:
        """The cells of a screenshot that may have been misread."""
        return self._cells("doubtful")

    @property
    def fatal(self) -> Cell | None:
        """The click that lost a pictured game."""
        return cast("Cell | None", placed(self._keys.get("fatal")))

    def _cells(self, key: str) -> list[Cell] | None:
        return cast("list[Cell] | None", placed(self._keys.get(key)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._keys,)

    def __repr__(self) -> str:
        layout = self.solution
        held = f"{self.puzzle.rules} puzzle, shape {self.puzzle.shape}" if self.puzzle else "layout"
        shape = "" if self.puzzle or layout is None else f", shape {layout.shape}"
        labels = ((name, getattr(self, name)) for name in ("id", "start", "level", "difficulty", "seed"))
        return f"<Record: {held}{shape}{''.join(f', {k}={v!r}' for k, v in labels if v is not None)}>"
