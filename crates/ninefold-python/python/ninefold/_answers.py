"""The library's reports, with their keys as attributes and their grids as arrays."""

import json
from decimal import Decimal
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._attributes import Lazy, key
from ._errors import Cell, error
from ._game import Game
from ._parts import Candidate, Conflict, Correction, Move, Part, Step, part
from ._records import MOST_CELLS_SHOWN, Record
from ._values import Layout, Numbers

Objects = list[dict[str, Any]]


def parts(doc: str, kind: type[Part]) -> Lazy[list[Part]]:
    """The objects under the JSON key of the same name, if there are any."""
    return Lazy(lambda answer, name: [part(kind, keys) for keys in answer._keys.get(name, [])], doc)


def layout(rows: list[str]) -> Layout:
    return _native.parse(rows, "layout").view(np.bool_)


def marks(rows: list[str]) -> Numbers:
    return _native.parse(rows, "marks")


class Answer:
    """What every answer has. ``str()`` gives it in words, and a notebook draws those that have a picture.

    An attribute that does not apply is None, or an empty list: an impossible puzzle has no ``odds``.
    """

    _report: _native.Report
    _size: int
    _json: Lazy[str] = Lazy(lambda answer, _: answer._report.json(), "")
    _text: Lazy[str] = Lazy(lambda answer, _: answer._report.text().rstrip("\n"), "")
    heading: Lazy[str] = Lazy(lambda answer, _: answer._report.heading(), "A few words that sum it up.")
    shortfall: Lazy[str | None] = key("``'stopped'`` or ``'out-of-memory'``, if a limit cut it short.")
    caution: Lazy[str | None] = key("What it leaves out or takes on trust, such as a doubtful cell.")
    _svg: Lazy[str | None] = Lazy(
        lambda answer, _: answer._report.svg() if answer._size <= MOST_CELLS_SHOWN else None, ""
    )

    def __init__(self, report: _native.Report, size: int) -> None:
        self._report, self._size = report, size

    @cached_property
    def _keys(self) -> dict[str, Any]:
        return self.to_dict()

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON."""
        return cast("dict[str, Any]", json.loads(self._json))

    def to_svg(self) -> str:
        """Its picture. A pickle keeps that only up to 10,000 cells."""
        svg = self._report.svg() if "_report" in vars(self) else self._svg
        if svg is None:
            raise error("invalid", "this answer has no picture")
        return svg

    def _repr_svg_(self) -> str | None:
        return self._svg

    def __getstate__(self) -> dict[str, Any]:
        names = (name for name in dir(type(self)) if isinstance(getattr(type(self), name, None), Lazy))
        return {name: getattr(self, name) for name in names}

    def __eq__(self, other: object) -> bool:
        return self._json == other._json if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._json)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.heading}>"


class PuzzleAnswer(Answer):
    """An answer about a puzzle, which may turn out to have no solution."""

    verdict: Lazy[str | None] = key(
        "``'unique'``, ``'multiple'``, ``'impossible'``, or ``'unknown'`` past a limit."
    )
    conflict: Lazy[Conflict | None] = key("Why it is impossible.", lambda keys: part(Conflict, keys))
    corrections = parts("The changes to one clue that would make it solvable.", Correction)
    wrong_flags: Lazy[list[Cell] | None] = key("The flags that stand on safe cells.")
    unproven_flags: Lazy[list[Cell] | None] = key("The flags whose cells may be either.")


class Solved(PuzzleAnswer):
    """What ``solve`` found."""

    solution: Lazy[Layout | None] = key("A solution.", layout)
    other: Lazy[Layout | None] = key("A second solution.", layout)
    forced: Lazy[Numbers | None] = key("What all solutions share: 1 or 0, and -1 where they differ.", marks)
    solutions: Lazy[list[Layout] | None] = key("The list of solutions.", lambda all: list(map(layout, all)))
    complete: Lazy[bool | None] = key("Whether that list has them all.")


class Odds(PuzzleAnswer):
    """What ``odds`` found."""

    odds: Lazy[NDArray[np.float64] | None] = Lazy(
        lambda answer, _: answer._report.odds(),
        "Each cell's chance of being filled; exactly 0 or 1 if certain, and NaN if it has no odds.",
    )
    certainly_empty: Lazy[list[Cell]] = Lazy(
        lambda answer, _: answer._report.certainly_empty(), "The undecided cells that are safe."
    )
    certainly_filled: Lazy[list[Cell]] = Lazy(
        lambda answer, _: answer._report.certainly_filled(), "The undecided cells that are mines."
    )
    safest_guess: Lazy[Cell | None] = key("Where no cell is safe, the first of those with the least risk.")
    # int() refuses a string of more than some thousand digits.
    layouts: Lazy[int | None] = key("How many layouts fit.", lambda digits: int(Decimal(digits)))


class Explanation(PuzzleAnswer):
    """What ``explain`` found."""

    level: Lazy[str | None] = key("The simplest reasoning that finishes it, if any does.")
    steps = parts("The steps, in order. A grade has none.", Step)
    known: Lazy[Numbers | None] = key("Where there are several solutions, the marks that they share.", marks)
    fair: Lazy[bool | None] = key("Whether a board is cleared with no guess.")
    difficulty: Lazy[float | None] = key("In a grade, a number from 1 to 10.")
    counts: Lazy[dict[str, int] | None] = key("In a grade, how many steps there are of each kind.")
    hardest: Lazy[Step | None] = key("In a grade, the hardest step.", lambda keys: part(Step, keys))


class Hint(PuzzleAnswer):
    """What ``hint`` found."""

    hint: Lazy[str | None] = key("``'step'``, ``'wrong-marks'``, ``'solved'`` or ``'guess'``.")
    text: Lazy[str | None] = key("The hint in words.")
    steps = parts("The steps that it gives.", Step)
    click: Lazy[Cell | None] = key("The cell that a safe hint leads to.")
    wrong_marks: Lazy[list[Cell] | None] = key("The marks that cannot all be right.")


class Guess(PuzzleAnswer):
    """What ``guess`` found. It has a ``verdict`` only in place of a click."""

    click: Lazy[Cell | None] = key("The cell to open.")
    safety: Lazy[float | None] = key("The chance that it is no mine.")
    win: Lazy[float | None] = key("The chance of winning, where that is known.")
    exact: Lazy[bool | None] = key("Whether the click and the chance of winning are proved best.")
    text: Lazy[str | None] = key("The reason.")
    candidates = parts("The clicks that were weighed, the best first.", Candidate)


class Review(Answer):
    """What ``review`` found."""

    won: Lazy[bool | None] = key("Whether the game was won.")
    loss: Lazy[str | None] = key("``'luck'`` or ``'mistake'``, if it was lost.")
    three_bv: Lazy[int | None] = key("The fewest clicks that clear the board without a chord.")
    text: Lazy[str | None] = key("The conclusion.")
    points: Lazy[Objects | None] = key("The three things that most changed the result or the time.")
    moves = parts("Each open and chord after the start.", Move)
    flags = parts("Each right click after the start.", Move)
    safe: Lazy[list[Cell] | None] = key("In a pictured game, the cells that were safe before its last click.")
    spent: Lazy[Objects | None] = key("The clicks and the seconds, by what they took.")
    pauses: Lazy[Objects | None] = key("The longest pauses, with what there was to see.")
    time: Lazy[float | None] = key("The game's seconds, if it has times.")
    three_bv_done: Lazy[int | None] = key("How much of the 3BV was cleared.")
    three_bv_per_second: Lazy[float | None] = key("That for each second.")
    left: Lazy[int | None] = key("The left clicks.")
    right: Lazy[int | None] = key("The right clicks.")
    chords: Lazy[int | None] = key("The chords.")
    efficiency: Lazy[float | None] = key("The 3BV done for each click, so that 1 is 100%.")
    fewest_clicks: Lazy[int | None] = key("The clicks of the shortest way found.")
    shortest: Lazy[Objects | None] = key("That way, as actions.")
    waste: Lazy[Objects | None] = key("Where the player spent more clicks.")


class Summary(Answer):
    """What ``review`` found in a list of games."""

    games: Lazy[int] = key("How many there were.")
    wins: Lazy[int] = key("Those won.")
    lost_by_luck: Lazy[int] = key("Those lost by bad luck.")
    lost_by_mistake: Lazy[int] = key("Those lost by a mistake.")
    unfinished: Lazy[int] = key("Those given up.")
    practise: Lazy[list[str]] = key("What was most often missed, and what was slowest.")
    spent: Lazy[Objects] = key("The clicks, the seconds and the misses, by what they took.")
    trend: Lazy[Objects] = key("The results by board and by date.")
    rows: Lazy[Objects] = key("The figures of each game, ready for a data frame.")


class Autoplay(Answer):
    """A board that ``autoplay`` played to its end."""

    won: Lazy[bool] = key("Whether every safe cell was opened.")
    clicks: Lazy[list[Cell]] = key("Every click after the start.")
    actions: Lazy[list[dict[str, Any]]] = key("The same as actions, the start included.", list)
    guesses: Lazy[int] = key("How many clicks were not certainly safe.")
    guessed = parts("Those clicks.", Candidate)

    @property
    def game(self) -> Game:
        """The game, to review or to take moves back in."""
        return Game(Record(self._keys))
