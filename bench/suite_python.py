"""The Python package, call for call beside NumPy and ms_toollib."""

import time
from collections.abc import Callable
from typing import Any

import ms_toollib
import ninefold
import numpy as np
from harness import corpus, duration, records, require, table
from numpy.typing import NDArray
from suite_odds import check, peer_board

SIDE = 5000


def best(*calls: Callable[[], object], runs: int) -> list[float]:
    """Each call's least CPU time. They take turns, so that a busy moment hits them all alike."""
    times = [float("inf")] * len(calls)
    for _ in range(runs):
        for index, call in enumerate(calls):
            start = time.process_time()
            call()
            times[index] = min(times[index], time.process_time() - start)
    return times


def rows_then_columns(layout: NDArray[Any]) -> NDArray[np.uint8]:
    """Three rows added, and then three columns of that, in a byte a cell."""
    padded = np.pad(layout.view(np.uint8), 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    sums: NDArray[np.uint8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return sums


def row(work: str, peer: str, ours: float, theirs: float) -> list[str]:
    return [work, duration(ours), peer, duration(theirs), f"{theirs / ours:.1f} ×"]


def counting(dtype: str) -> list[str]:
    layout = (np.random.default_rng(1).integers(0, 5, (SIDE, SIDE), np.uint8) == 0).astype(dtype)
    require(np.array_equal(ninefold.count(layout, rules="mosaic"), rows_then_columns(layout)), "the counts")
    times = best(lambda: ninefold.count(layout, rules="mosaic"), lambda: rows_then_columns(layout), runs=9)
    return row(f"`count`, {SIDE}x{SIDE} `{dtype}`", "NumPy", *times)


def odds(name: str) -> list[str]:
    """Our time includes making each Puzzle from arrays, and taking the array of odds."""
    path = corpus(f"positions/{name}")
    positions = records(path.read_text())
    puzzles = [record.puzzle for record in ninefold.read(path) if record.puzzle]
    for position, puzzle in zip(positions, puzzles, strict=True):
        check(position, ninefold.odds(puzzle).to_dict())
    arrays = [(puzzle.clues, puzzle.marks, puzzle.mines) for puzzle in puzzles]
    boards = [(peer_board(position), position["mines"]) for position in positions]
    times = best(
        lambda: [ninefold.odds(ninefold.Puzzle("mines", *given)).odds for given in arrays],
        lambda: [ms_toollib.cal_probability_onboard(*given) for given in boards],
        runs=5,
    )
    return row(f"`odds`, {name}", "ms_toollib", *(taken / len(positions) for taken in times))


def run() -> None:
    rows = [counting("bool"), counting("uint8"), odds("expert.jsonl")]
    table("From Python: CPU time for one call", ["Work", "ninefold", "Peer", "Its time", "Ratio"], rows)
