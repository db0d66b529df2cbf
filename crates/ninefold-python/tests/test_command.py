"""Every answer is the command's. NINEFOLD names the command."""

import json
import os
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ninefold
import pytest

IMPOSSIBLE = '{"id":[1,"a"],"rules":"mines","clues":["1.0"],"mines":1}'
AMBIGUOUS = '{"rules":"mosaic","clues":["1..","..."],"marks":["???","??X"]}'
BOARD = '{"id":7,"solution":["X....",".....",".X.X.",".X..X"],"start":[0,4]}'
GAME, LOST, PUZZLES = "examples/game.mine", "examples/lost.json", "examples/puzzles.jsonl"
SCREENSHOT = "examples/screenshot.png"


def output(arguments: str, source: str = "") -> bytes:
    is_file = source.startswith("examples/")
    words = [os.environ["NINEFOLD"], *arguments.split(), *[source] * is_file]
    run = subprocess.run(words, input=b"" if is_file else source.encode(), capture_output=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def records(arguments: str, source: str = "") -> list[Any]:
    return [json.loads(line) for line in output(f"{arguments} --to json", source).splitlines()]


QUESTIONS: list[tuple[str, Callable[..., Any], list[str]]] = [
    ("convert", lambda record: record, [PUZZLES, GAME, LOST, BOARD, SCREENSHOT, "examples/fields.txt"]),
    ("solve", ninefold.solve, [PUZZLES, IMPOSSIBLE, AMBIGUOUS, "examples/framed.txt"]),
    ("solve --forced --limit 3", partial(ninefold.solve, forced=True, limit=3), [AMBIGUOUS, GAME]),
    ("odds", ninefold.odds, [GAME, LOST, IMPOSSIBLE, AMBIGUOUS, SCREENSHOT]),
    ("odds --exact --ignore-flags", partial(ninefold.odds, exact=True, ignore_flags=True), [GAME]),
    ("explain", ninefold.explain, [PUZZLES, IMPOSSIBLE, AMBIGUOUS, BOARD]),
    ("explain --grade", partial(ninefold.explain, grade=True), [PUZZLES, BOARD]),
    ("explain --next", ninefold.hint, [PUZZLES, GAME, IMPOSSIBLE, SCREENSHOT]),
    ("explain --next --safe", partial(ninefold.hint, safe=True), [GAME, BOARD]),
    ("guess", ninefold.guess, [GAME, LOST]),
    (
        "guess --effort quick --ignore-flags",
        partial(ninefold.guess, effort="quick", ignore_flags=True),
        [GAME],
    ),
    ("review", ninefold.review, [LOST, "examples/lost.png"]),
    ("review --fatal 1,7", partial(ninefold.review, fatal=(0, 6)), ["examples/lost.png"]),
    ("autoplay", ninefold.autoplay, [BOARD]),
    ("autoplay --start 4,1", partial(ninefold.autoplay, start=(3, 0)), [BOARD]),
]


@pytest.mark.filterwarnings("ignore::ninefold.Note")
@pytest.mark.parametrize(
    ("arguments", "ask", "source"), [(words, ask, one) for words, ask, all in QUESTIONS for one in all]
)
def test_an_answer_is_the_commands_json(arguments: str, ask: Callable[..., Any], source: str) -> None:
    assert [ask(record).to_dict() for record in ninefold.read(source)] == records(arguments, source)


@pytest.mark.filterwarnings("ignore::ninefold.Note")
@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ("puzzle", {}),
        ("puzzle --size 7x5 --mines 9 --level advanced", {"size": (5, 7), "mines": 9, "level": "advanced"}),
        ("puzzle --size 9 --difficulty 2.5", {"size": 9, "difficulty": 2.5}),
        ("puzzle --picture examples/cat.png --invert", {"picture": Path("examples/cat.png"), "invert": True}),
        (
            "puzzle --picture examples/drawings/fish.png --size 12 --sample strokes",
            {"picture": "examples/drawings/fish.png", "size": 12, "sample": "strokes"},
        ),
        (
            "puzzle --picture examples/screenshot.png --size 9 --sample artwork",
            {"picture": "examples/screenshot.png", "size": 9, "sample": "artwork"},
        ),
        ("board", {}),
        ("board --difficulty 3", {"difficulty": 3}),
        ("board --pattern 1-2-1", {"pattern": "1-2-1"}),
        (
            "board --preset expert --deal safe --start 1,2",
            {"size": "expert", "deal": "safe", "start": (0, 1)},
        ),
        ("board --size 12x8 --mines 20 --level basic", {"size": (8, 12), "mines": 20, "level": "basic"}),
    ],
)
def test_a_seed_makes_what_it_makes_for_the_command(arguments: str, options: dict[str, Any]) -> None:
    make = getattr(ninefold, f"generate_{arguments.split()[0]}")
    assert [make(**options, seed=5).to_dict()] == records(f"generate {arguments} --seed 5")


def test_words_pictures_and_files_are_the_commands() -> None:
    (game,) = ninefold.read(GAME)
    assert f"{ninefold.odds(game)}\n".encode() == output("odds", GAME)
    assert ninefold.guess(game).to_svg().encode() == output("guess --to svg", GAME)
    assert ninefold.write(game, "mine") == output("convert --to mine", GAME)
