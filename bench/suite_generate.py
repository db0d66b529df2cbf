"""Making puzzles, beside Simon Tatham's Mosaic. That takes minutes at 100x100."""

import time

from grids import Cell, cells_of, near
from harness import NINEFOLD, Command, Record, duration, output, records, require, seconds, table, tatham

LEVELS = ["basic", "advanced", "expert"]
# The side, and how many seeds to time.
RACES = [(50, 3), (100, 1)]
SIDES = [50, 100, 300]


def generate(rules: str, side: int, level: str, seed: int) -> Command:
    request = ["--rules", rules, "--size", f"{side}x{side}", "--level", level, "--seed", str(seed)]
    return [NINEFOLD, "generate", "puzzle", *request, "--threads", "1", "--to", "json"]


def grade(puzzle: Record) -> str:
    """The level, found by plain means. On the way, every clue is checked against the solution."""
    rows = puzzle["solution"]
    cells, filled = cells_of(rows, "X."), cells_of(rows, "X")

    def around(cell: Cell, reach: int = 1) -> set[Cell]:
        return set(near(cell, len(rows), len(rows[0]), reach))

    blocks = {cell: around(cell) for cell in cells_of(puzzle["clues"], "0123456789")}
    for (r, c), block in blocks.items():
        require(len(block & filled) == int(puzzle["clues"][r][c]), f"the clue at r{r + 1}c{c + 1}")
    undecided = cells - (set(blocks) if puzzle["rules"] == "mines" else set())
    for level in LEVELS[:2]:
        waiting = set(blocks)
        while waiting:
            clue = waiting.pop()
            others = around(clue, 2) & blocks.keys() if level == "advanced" else set()
            for block in [set(), *(blocks[other] for other in others)]:
                ours, theirs = blocks[clue] & undecided, block & undecided
                if len(ours & filled) - len(theirs & filled) in (len(ours - theirs), -len(theirs - ours)):
                    undecided -= ours ^ theirs
                    waiting.update(*(around(cell) & blocks.keys() for cell in ours ^ theirs))
        if not undecided:
            return level
    return "expert"


def checked_clue_share(rules: str, side: int, level: str, seed: int) -> float:
    (puzzle,) = records(output(generate(rules, side, level, seed)))
    name = f"{level} {rules} at {side}x{side}, seed {seed}"
    require([len(row) for row in puzzle["clues"]] == [side] * side, f"the size of {name}")
    require(grade(puzzle) == level, f"the level of {name}")
    return sum(map(str.isdigit, "".join(puzzle["clues"]))) / side**2


def race(peer: str, side: int, seed: int) -> list[float]:
    """Our time and share of clues, then the peer's."""
    share = checked_clue_share("mosaic", side, "basic", seed)
    (ours,) = seconds(generate("mosaic", side, "basic", seed))
    start = time.perf_counter()
    game = output([peer, "--generate", "1", f"{side}x{side}h1#{seed}"])
    theirs = time.perf_counter() - start
    return [ours, share, theirs, sum(map(str.isdigit, game.partition(":")[2])) / side**2]


def run() -> None:
    peer, rows = tatham("mosaic"), []
    for side, seeds in RACES:
        results = [race(peer, side, seed) for seed in range(1, seeds + 1)]
        ours, share, theirs, their_share = (sum(column) / seeds for column in zip(*results, strict=True))
        times = [duration(ours), duration(theirs), f"{theirs / ours:.0f} ×"]
        rows.append([f"{side}x{side}", *times, f"{share:.0%}", f"{their_share:.0%}"])
    header = ["Size", "ninefold", "sgt-mosaic", "Ratio", "Our clues", "Its clues"]
    table("A basic Mosaic: whole process, one thread", header, rows)

    rows = []
    for rules in ["mosaic", "mines"]:
        for level in LEVELS:
            figures = []
            for side in SIDES:
                share = checked_clue_share(rules, side, level, 1)
                (ours,) = seconds(generate(rules, side, level, 1), runs=1 if side > 100 else 3)
                figures.append(f"{duration(ours)}, {share:.0%}")
            rows.append([rules, level, *figures])
    header = ["Rules", "Level", *(f"{side}x{side}" for side in SIDES)]
    table("Every level: time, and share of cells with a clue", header, rows)
