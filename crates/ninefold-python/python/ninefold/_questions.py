"""The questions. Each checks its arguments, asks the library and wraps the report."""

from collections.abc import Iterable
from typing import TypeVar, overload

import numpy as np

from . import _native
from ._answers import Answer, Autoplay, Explanation, Guess, Hint, Odds, Review, Solved, Summary
from ._errors import error
from ._game import Game, board_record
from ._records import Puzzle, Record
from ._values import Grid, Numbers, Place, array, encoded, given, limits, narrowed, optional

Subject = Puzzle | Record | Game
Played = Game | Record | Autoplay
A = TypeVar("A", bound=Answer)


def record_of(subject: Subject) -> _native.Record:
    if not isinstance(subject, Subject):
        advice = "Puzzle(rules, clues) makes one, and read() gives a list of them"
        raise TypeError(f"expected a Puzzle, a Record or a Game, not {type(subject).__name__}; {advice}")
    return subject._record


def question_of(subject: Subject) -> _native.Record:
    """A question about a game is about the numbers that its player sees."""
    return record_of(subject.position if isinstance(subject, Game) else subject)


def position_of(subject: Subject) -> _native.Record:
    """The same with a game's flags, for a question that holds them against the numbers."""
    return subject._game.flagged_position() if isinstance(subject, Game) else record_of(subject)


def trust(trust_flags: bool, ignore_flags: bool) -> bool | None:
    if trust_flags and ignore_flags:
        raise error("invalid", "trust_flags= and ignore_flags= are opposites; give one")
    return bool(trust_flags) if trust_flags or ignore_flags else None


def ask(
    kind: type[A], record: _native.Record, request: object, time_limit: float | None, memory_limit: int | None
) -> A:
    return kind(_native.ask(record, encoded(request), limits(time_limit, memory_limit)), record.size())


def count(layout: Grid | Record, rules: str = "mines") -> Numbers:
    """Every clue of a layout. Under ``"mines"`` a mine has -1, and ``"framed"`` adds a cell on every side.

    >>> import ninefold
    >>> ninefold.count(["X..", "..X"])
    array([[-1,  2,  1],
           [ 1,  2, -1]], dtype=int8)
    >>> ninefold.count([[True, False, False]], rules="mosaic")
    array([[1, 1, 0]], dtype=int8)
    """
    if isinstance(layout, Record):
        if layout.solution is None:
            raise error("found-clues", "expected a layout, found clues")
        layout = layout.solution
    cells = array(layout, "layout")
    if not cells.flags.forc:
        cells = cells.copy(order="K")
    filled = narrowed(cells, "layout").view(np.uint8)
    # A block is the same transposed, so an array in Fortran's order needs no copy either.
    return _native.count(filled, rules) if filled.flags.c_contiguous else _native.count(filled.T, rules).T


def solve(
    puzzle: Subject,
    *,
    forced: bool = False,
    limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Solved:
    """Solves a puzzle, and proves whether the solution is the only one.

    ``forced`` also finds the cells that all solutions share. ``limit`` lists up to that many solutions; with
    0, as many as memory holds.

    >>> import ninefold
    >>> answer = ninefold.solve(ninefold.Puzzle("mines", ["1.1"]))
    >>> answer.verdict, answer.solution
    ('unique', array([[False,  True, False]]))
    >>> ninefold.solve(ninefold.Puzzle("mines", ["1.0"])).conflict.clues
    [(0, 0), (0, 2)]
    """
    options = given(forced=bool(forced), limit=optional(limit, "limit"))
    return ask(Solved, question_of(puzzle), {"solve": options}, time_limit, memory_limit)


def odds(
    puzzle: Subject,
    *,
    exact: bool = False,
    density: float | None = None,
    trust_flags: bool = False,
    ignore_flags: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Odds:
    """Each cell's exact probability of being filled.

    ``exact`` also counts the layouts that fit. A Minesweeper is worked out from its numbers, and flags that
    are wrong or unproven are named; ``trust_flags`` takes them as mines, and ``ignore_flags`` doubts any
    puzzle's filled marks. With no total, a cell that is not certain is NaN, unless ``density`` gives each
    cell's chance of a mine before the numbers are seen.

    >>> import ninefold
    >>> answer = ninefold.odds(ninefold.Puzzle("mines", [".1.."], mines=1), exact=True)
    >>> answer.odds, answer.certainly_empty, answer.layouts
    (array([[0.5, 0. , 0.5, 0. ]]), [(0, 3)], 2)
    """
    options = given(exact=bool(exact), density=density, trust_flags=trust(trust_flags, ignore_flags))
    return ask(Odds, position_of(puzzle), {"odds": options}, time_limit, memory_limit)


def explain(
    puzzle: Subject, *, grade: bool = False, time_limit: float | None = None, memory_limit: int | None = None
) -> Explanation:
    """Explains a puzzle step by step, or plays a board out from its start to see whether it is fair.

    ``grade`` gives a difficulty from 1 to 10, the steps of each kind and the hardest, in place of every step.

    >>> import ninefold
    >>> puzzle = ninefold.Puzzle("mines", ["1.1"])
    >>> ninefold.explain(puzzle).steps[0].filled
    [(0, 1)]
    >>> grade = ninefold.explain(puzzle, grade=True)
    >>> grade.level, grade.difficulty < 2
    ('basic', True)
    """
    return ask(
        Explanation, question_of(puzzle), {"explain": {"grade": bool(grade)}}, time_limit, memory_limit
    )


def hint(
    puzzle: Subject,
    *,
    safe: bool = False,
    trust_flags: bool = False,
    ignore_flags: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Hint:
    """Points out a wrong mark, or else gives the simplest step.

    ``safe`` leads to a cell to open, with only the steps that it needs. A ``Game`` always gets such a hint.
    A hint leans only on the flags that the numbers prove, unless ``trust_flags``.

    >>> import ninefold
    >>> ninefold.hint(ninefold.Puzzle("mines", ["1..", "1.."], mines=1), safe=True).click
    (0, 2)
    >>> ninefold.hint(ninefold.Puzzle("mosaic", ["0."], marks=["?X"])).wrong_marks
    [(0, 1)]
    """
    options = given(safe=bool(safe) or isinstance(puzzle, Game), trust_flags=trust(trust_flags, ignore_flags))
    return ask(Hint, position_of(puzzle), {"hint": options}, time_limit, memory_limit)


def guess(
    puzzle: Subject,
    *,
    effort: str | None = None,
    trust_flags: bool = False,
    ignore_flags: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Guess:
    """The click that gives the best chance of winning a Minesweeper position, which needs its total.

    ``effort`` is ``"quick"``, ``"normal"`` (the default) or ``"deep"``. It is counted in work, so the answer
    is the same on every machine. Flags count as mines only with ``trust_flags``.

    >>> import ninefold
    >>> best = ninefold.guess(ninefold.Puzzle("mines", [".1."], mines=1))
    >>> best.safety, best.win, best.exact
    (0.5, 0.5, True)
    """
    options = given(effort=effort, trust_flags=trust(trust_flags, ignore_flags))
    return ask(Guess, position_of(puzzle), {"guess": options}, time_limit, memory_limit)


@overload
def review(
    game: Played,
    *,
    fatal: Place | None = None,
    effort: str | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Review: ...
@overload
def review(
    game: Iterable[Played],
    *,
    effort: str | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Summary: ...
def review(
    game: Played | Iterable[Played],
    *,
    fatal: Place | None = None,
    effort: str | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Review | Summary:
    """Judges each click of a game by what its player could see, and a loss as luck or a mistake.

    A list of games, such as ``read`` gives, gets one summary. Of a picture's record the last click is
    judged, and ``fatal`` names it where the picture does not.

    >>> import ninefold
    >>> game = ninefold.Game(["...X", "...."], start=(0, 0))
    >>> game.open(0, 3)
    [(0, 3)]
    >>> verdict = ninefold.review(game)
    >>> verdict.loss, verdict.moves[0].kind
    ('luck', 'forced-guess')
    >>> ninefold.review([game, game]).lost_by_luck
    2
    """

    def record(game: Played) -> _native.Record:
        return Record(game._keys)._record if isinstance(game, Autoplay) else record_of(game)

    if fatal is not None:
        if not isinstance(game, Record):
            raise TypeError("fatal is for the record of one picture")
        game = Record(game.to_dict() | {"fatal": [int(at) for at in fatal]})
    if isinstance(game, Played):
        return ask(Review, record(game), {"review": given(effort=effort)}, time_limit, memory_limit)
    return Summary(
        _native.summary([record(one) for one in game], effort, limits(time_limit, memory_limit)), 0
    )


def autoplay(
    board: Record | Grid,
    start: Place | None = None,
    *,
    effort: str | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Autoplay:
    """Plays a board to its end by what a player sees: safe clicks where there are any, and else as ``guess``.

    >>> import ninefold
    >>> played = ninefold.autoplay(ninefold.generate_board("expert", seed=1))
    >>> played.won, played.guesses
    (True, 0)
    """
    return ask(
        Autoplay, board_record(board, start), {"autoplay": given(effort=effort)}, time_limit, memory_limit
    )
