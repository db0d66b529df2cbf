"""Win rates of `autoplay`, and its CPU time. NINEFOLD_GAMES sets the games of the first row."""

import json
import math
import os
import statistics
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from grids import Cell, cells_of, open_from
from harness import NINEFOLD, SCRATCH, Command, Record, duration, output, require, table, timed
from suite_fit import LABEL, build

GAMES = int(os.environ.get("NINEFOLD_GAMES", "20000"))
# No board from here on had a part in choosing the player's weights.
FIRST_SEED = 1_000_000_000
# About the chance of winning after a guess that proves safe. Any value leaves the estimate unbiased.
WIN_IF_SAFE = 0.55
REPLAYED = 100

CORNER = ["--deal", "safe", "--start", "1,1"]
EXPERT = ["--preset", "expert", *CORNER]
OTHERS = {
    "Beginner": ["--preset", "beginner", *CORNER],
    "Intermediate": ["--preset", "intermediate", *CORNER],
    "Expert, an opening at r4c4": ["--preset", "expert", "--deal", "opening", "--start", "4,4"],
}


@dataclass
class Series:
    """Each game's outcome and `credit`, and the mean CPU time of a game."""

    wins: list[float]
    credits: list[float]
    seconds: float


def is_cleared(game: Record) -> bool:
    """Whether the clicks open every safe cell. Only the last may be a mine."""
    rows, opened = game["solution"], set[Cell]()
    clicks = [(r, c) for r, c in [game["start"], *game["clicks"]]]
    require(cells_of(rows, "X").isdisjoint(clicks[:-1]), "a click after a mine")
    for click in clicks:
        open_from(click, rows, opened)
    return opened == cells_of(rows, ".")


def credit(game: Record) -> float:
    """The outcome with much of its luck taken out, and the same mean.

    Each guess gives back its luck against its safety, and a searched endgame counts as its chance.
    """
    luck = 0.0
    for guess in game["guessed"]:
        if guess["win"] is not None:
            return float(guess["win"]) - luck
        row, col = guess["click"]
        luck += ((game["solution"][row][col] != "X") - guess["safety"]) * WIN_IF_SAFE
    return float(game["won"]) - luck


def play(deal: list[str], effort: str, count: int) -> Series:
    boards, played = SCRATCH / "boards.jsonl", SCRATCH / "games.jsonl"
    seeds = ["--seed", str(FIRST_SEED), "--count", str(count)]
    output([NINEFOLD, "generate", "board", *deal, *seeds, "--threads", "1", "-o", boards])
    _, taken = timed([NINEFOLD, "autoplay", "--effort", effort, "--threads", "1", boards, "-o", played])
    series = Series([], [], taken / count)
    with played.open() as lines:
        for index, game in enumerate(map(json.loads, lines)):
            require(index >= REPLAYED or is_cleared(game) == game["won"], f"the outcome of game {index}")
            series.wins.append(game["won"])
            series.credits.append(credit(game))
    require(len(series.wins) == count, "the number of games")
    return series


def mean(values: Sequence[float], sign: str = "") -> str:
    """In percent, with half the width of its 95% interval."""
    centre = statistics.fmean(values)
    variance = statistics.fmean((value - centre) ** 2 for value in values)
    return f"{100 * centre:{sign}.2f} ± {196 * math.sqrt(variance / (len(values) - 1)):.2f}"


def row(name: str, effort: str, series: Series) -> list[str]:
    rates = [mean(series.wins), mean(series.credits)]
    return [name, effort, f"{len(series.wins):,}", *rates, duration(series.seconds)]


def run() -> None:
    normal, fewer = play(EXPERT, "normal", GAMES), max(GAMES // 10, 2)
    rows = [row("Expert", "normal", normal)]
    rows += [row(name, "normal", play(deal, "normal", fewer)) for name, deal in OTHERS.items()]
    table("Games won, in percent", ["Boards", "Effort", "Games", "Won", "Credited", "CPU a game"], rows)

    rows = []
    for effort in ("quick", "deep"):
        other = play(EXPERT, effort, fewer)
        gains = [ours - theirs for ours, theirs in zip(other.credits, normal.credits, strict=False)]
        rows.append([effort, f"{fewer:,}", mean(gains, "+"), duration(other.seconds)])
    table(
        "Expert: points gained over normal on the same boards",
        ["Effort", "Games", "Gain", "CPU a game"],
        rows,
    )

    build()
    replay: Command = [LABEL, "deep", "16", "30", "99", str(FIRST_SEED), str(fewer)]
    gained = subprocess.run(replay, check=True, capture_output=True).stdout.split(b"\n", 1)[1]
    rows = [[f"{fewer:,}", mean(np.frombuffer(gained, "<f4").tolist(), "+")]]
    table("The gain of deep, from the positions where it differs", ["Games", "Gain"], rows)
