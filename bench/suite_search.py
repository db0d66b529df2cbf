"""What each heuristic of the search is worth, and small puzzles that are hard for their size."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from harness import NINEFOLD, ROOT, SCRATCH, Command, Record, cases, duration, question, require, table
from pictures import Picture, checkerboard, mosaic, period_three, random_picture

CAP = 5


def answer(command: Command, puzzle: Record, without: str = "") -> tuple[Record, float, float]:
    """The answer to one puzzle, with its seconds and its peak MiB. Status 3 is an answer too."""
    start = time.perf_counter()
    run = subprocess.run(
        ["time", "--quiet", "--format=%M", *command],
        input=question(puzzle),
        env=os.environ | {"NINEFOLD_WITHOUT": without},
        capture_output=True,
        text=True,
        check=False,
    )
    require(run.returncode in (0, 3), run.stderr)
    found = json.loads(run.stdout) | {"stopped": run.returncode == 3}
    return found, time.perf_counter() - start, int(run.stderr.split()[-1]) / 1024


def with_switches() -> Path:
    """A build in which a heuristic can be switched off. The usual one is put back afterwards."""
    switched, build = SCRATCH / "ninefold-switches", ["cargo", "build", "--release", "--locked", "--quiet"]
    subprocess.run(build, cwd=ROOT, env=os.environ | {"NINEFOLD_SWITCHES": "1"}, check=True)
    shutil.copy(NINEFOLD, switched)
    subprocess.run(build, cwd=ROOT, check=True)
    return switched


def off_by(picture: Picture, percent: int, error: int) -> Record:
    return mosaic(picture, percent) | {"mines": int(picture.sum()) + error}


def with_typo(puzzle: Record) -> Record:
    rows = list(puzzle["clues"])
    row, col = len(rows) * 3 // 4, len(rows) // 3
    rows[row] = rows[row][:col] + str(int(rows[row][col]) + 1) + rows[row][col + 1 :]
    return puzzle | {"clues": rows}


HEURISTICS: list[tuple[str, str, Record]] = [
    ("Differences", "100×100, half of the clues", mosaic(random_picture(100), 50)),
    ("Linear", "300×300 checkerboard", mosaic(checkerboard(300))),
    ("Roughness", "302×302 checkerboard with a typo", with_typo(mosaic(checkerboard(302)))),
    ("Tile", "120×120 of period 3, 70% of the clues", mosaic(period_three(120, 1), 70)),
    ("Prices", "60×60, 40% of the clues, a total 80 too low", off_by(random_picture(60), 40, -80)),
    ("Packing", "100×100, every clue, a total 1 too high", off_by(random_picture(100), 100, 1)),
    ("NearMiss", "The same", off_by(random_picture(100), 100, 1)),
    ("Thin", "30×30, 40% of the clues, a total 60 too low", off_by(random_picture(30), 40, -60)),
]


def heuristics(program: Path) -> None:
    command: Command = [program, "solve", "--time-limit", str(CAP)]
    rows = []
    for name, words, puzzle in HEURISTICS:
        (on, quick, _), (off, slow, _) = answer(command, puzzle), answer(command, puzzle, name)
        require(not on["stopped"] and off["verdict"] in (on["verdict"], "unknown"), name)
        gave_up = slow >= CAP or off.get("conflict", {}).get("minimal") is False
        rows.append([name, words, duration(quick), "unfinished in " * gave_up + duration(slow)])
    table("Heuristics", ["Heuristic", "Puzzle", "With", "Without"], rows)


def spread(title: str, command: Command, puzzles: list[Record]) -> list[str]:
    runs = [answer([NINEFOLD, *command], puzzle) for puzzle in puzzles]
    done = [(taken, peak) for found, taken, peak in runs if not found["stopped"]] or [(0, 0)]
    times = sorted(taken for taken, _ in done)
    answered = f"{sum(not found['stopped'] for found, _, _ in runs)} of {len(runs)}"
    peak = max(peak for _, peak in done)
    slow = str(sum(taken > 2 for taken in times))
    return [title, answered, slow, duration(times[len(times) // 2]), duration(times[-1]), f"{peak:.0f} MiB"]


def hard_puzzles() -> None:
    grade, odds = ["explain", "--grade"], ["odds", "--time-limit", "10"]
    stalls = cases("puzzles/stalls.jsonl")
    rows = [spread(stall["id"], grade, [stall]) for stall in stalls if stall["id"].startswith("explain")]
    for side, count in ((21, 24), (30, 216), (42, 24)):
        puzzles = [mosaic(period_three(side, seed), 50 + seed // 6 % 4 * 10) for seed in range(count)]
        rows.append(
            spread(f"`explain --grade`, {side}×{side} of period 3, 50 to 80% of the clues", grade, puzzles)
        )
    for side, count in ((20, 80), (24, 10), (30, 4)):
        puzzles = [mosaic(random_picture(side, seed), 40) for seed in range(count)]
        rows.append(spread(f"`odds`, {side}×{side}, 40% of the clues, within 10 s", odds, puzzles))
    table("Hard for their size", ["Work", "Answered", "Over 2 s", "Median", "Slowest", "Peak"], rows)


def run() -> None:
    hard_puzzles()
    heuristics(with_switches())
