"""Solve plus proof, beside MiniCard, CaDiCaL and CP-SAT; and how solving grows with the grid.

Our time is the whole process on one thread. A peer's is its solve calls alone, on constraints it has
already taken in: finding a solution, and then finding another or proving that there is none.
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from grids import near
from harness import (
    NINEFOLD,
    Command,
    Record,
    cases,
    duration,
    output,
    peak_mib,
    records,
    require,
    saved,
    seconds,
    table,
)
from numpy.typing import NDArray
from ortools.sat.python import cp_model
from pictures import checkerboard, digits, mosaic, random_picture
from pysat.card import CardEnc, EncType
from pysat.solvers import Solver

CP_SAT_SECONDS = 20
VERDICTS = ("impossible", "unique", "multiple")

# So many of these cells, numbered from 1, are filled.
Count = tuple[list[int], int]


def counts_of(puzzle: Record) -> list[Count]:
    height, width = len(puzzle["clues"]), len(puzzle["clues"][0])
    counts: list[Count] = []
    for row, line in enumerate(puzzle["clues"]):
        for col in (col for col, clue in enumerate(line) if clue != "."):
            cells = [r * width + c + 1 for r, c in near((row, col), height, width)]
            if puzzle["rules"] == "mines":
                cells.remove(row * width + col + 1)
                counts.append(([row * width + col + 1], 0))
            counts.append((cells, int(line[col])))
    marks = enumerate("".join(puzzle.get("marks", [])), 1)
    counts += [([cell], int(mark == "X")) for cell, mark in marks if mark != "?"]
    if "mines" in puzzle:
        counts.append((list(range(1, height * width + 1)), puzzle["mines"]))
    return counts


def size_of(puzzle: Record) -> int:
    return sum(map(len, puzzle["clues"]))


def time_sat(puzzle: Record, name: str, clauses: list[list[int]], at_most: list[Count]) -> float:
    size = size_of(puzzle)
    with Solver(name=name, use_timer=True) as solver:
        solver.append_formula(clauses)
        for literals, bound in at_most:
            solver.add_atmost(literals, bound)
        found = int(solver.solve())
        if found:
            model = solver.get_model()[:size]
            # A cell past the last that any clue counts is not in the model.
            solver.add_clause([-literal for literal in model] + list(range(len(model) + 1, size + 1)))
            found += solver.solve()
        require(VERDICTS[found] == puzzle["expect"]["verdict"], f"{name} on {puzzle['id']}")
        return float(solver.time_accum())


def minicard(puzzle: Record) -> float:
    counts = counts_of(puzzle)
    negated = [([-cell for cell in cells], len(cells) - value) for cells, value in counts]
    return time_sat(puzzle, "minicard", [], counts + negated)


def cadical(puzzle: Record) -> float:
    """Clues as plain clauses, which it solves faster than any counter; the total as a sequential counter."""
    clauses: list[list[int]] = []
    for cells, value in counts_of(puzzle):
        if len(cells) <= 9:
            clauses += ([-cell for cell in some] for some in combinations(cells, value + 1))
            clauses += map(list, combinations(cells, len(cells) - value + 1))
        else:
            clauses += CardEnc.equals(cells, value, top_id=len(cells), encoding=EncType.seqcounter).clauses
    return time_sat(puzzle, "cadical195", clauses, [])


def cp_sat(puzzle: Record) -> float:
    """Its own wall time, or exactly the cap if it was stopped."""
    model = cp_model.CpModel()
    cells = [model.new_bool_var("") for _ in range(size_of(puzzle))]
    for members, value in counts_of(puzzle):
        model.add(sum(cells[member - 1] for member in members) == value)
    taken, found = 0.0, 0
    while found < 2:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = max(CP_SAT_SECONDS - taken, 0)
        status = solver.solve(model)
        taken += solver.wall_time
        if status == cp_model.UNKNOWN:
            return CP_SAT_SECONDS
        if status == cp_model.INFEASIBLE:
            break
        found += 1
        model.add_bool_or([~cell if solver.value(cell) else cell for cell in cells])
    require(VERDICTS[found] == puzzle["expect"]["verdict"], f"CP-SAT on {puzzle['id']}")
    return taken


def solving(name: str, puzzles: list[Record]) -> Command:
    """The command that solves these puzzles, once its answers have been checked."""
    command: Command = [NINEFOLD, "solve", "--threads", "1", saved(f"solve-{name}", *puzzles)]
    for puzzle, answer in zip(puzzles, records(output(command)), strict=True):
        expect = puzzle["expect"]
        right = all(answer.get(key) == expect[key] for key in ("verdict", "solution") if key in expect)
        require(right and solves(puzzle, answer["solution"]), str(puzzle["id"]))
        if answer["verdict"] != "unique":
            other = answer.get("other")
            require(other not in (None, answer["solution"]) and solves(puzzle, other), str(puzzle["id"]))
    return command


def characters(rows: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)


def solves(puzzle: Record, solution: list[str]) -> bool:
    clues = characters(puzzle["clues"])
    return bool(np.all((clues == ord(".")) | (clues == digits(characters(solution) == ord("X")))))


def race(
    command: Command, peer: Callable[[Record], float], puzzles: list[Record]
) -> tuple[float, list[float]]:
    """Our best time, and the times of the peer's best round. They take turns, as a machine's speed drifts."""
    ours: list[float] = []
    theirs: list[list[float]] = []
    while len(theirs) < 3 and sum(map(sum, theirs)) < 10:
        ours += seconds(command, runs=10)
        theirs.append([peer(puzzle) for puzzle in puzzles])
    return min(ours), min(theirs, key=sum)


def beside(times: list[float], ours: float) -> str:
    text, stopped = f"{duration(sum(times))} ({sum(times) / ours:.1f} ×)", times.count(CP_SAT_SECONDS)
    return f"over {text}, {stopped} stopped at {CP_SAT_SECONDS} s" if stopped else text


def peers() -> None:
    works = {name: cases(f"puzzles/{name}.jsonl") for name in ("janko-mosaic", "janko-mines")}
    sparse = cases("puzzles/sparse.jsonl")
    works["sparse-100x100"] = [puzzle for puzzle in sparse if len(puzzle["clues"]) == 100]
    rows = []
    for name, puzzles in works.items():
        command = solving(name, puzzles)
        races = [race(command, peer, puzzles) for peer in (minicard, cadical, cp_sat)]
        ours = min(best for best, _ in races)
        rows.append([name, duration(ours), *(beside(times, ours) for _, times in races)])
    table("Solve plus proof", ["Work", "ninefold", "MiniCard", "CaDiCaL", "CP-SAT"], rows)


def growth(title: str, sides: tuple[int, int], kinds: dict[str, Callable[[int, int], Record]]) -> None:
    """The small puzzles come in a batch with as many cells, so that starting the process weighs the same."""
    small, large = sides
    batch, rows = round((large / small) ** 2), []
    for name, make in kinds.items():
        many = solving("small", [make(small, seed) for seed in range(batch)])
        one = solving("large", [make(large, 0)])
        many_time, one_time = seconds(many, one, runs=3)
        each = many_time / batch
        rows.append(
            [name, duration(each), duration(one_time), f"{one_time / each:.0f} ×", f"{peak_mib(one):.0f} MiB"]
        )
    table(
        title,
        ["Puzzle", f"{small}×{small}", f"{large}×{large}", f"Growth ({batch} × the cells)", "Peak"],
        rows,
    )


def run() -> None:
    peers()
    full: dict[str, Callable[[int, int], Record]] = {
        "random, which logic finishes": lambda side, seed: mosaic(random_picture(side, seed)),
        "checkerboard, which it does not": lambda side, _: mosaic(checkerboard(side)),
    }
    growth("Every clue, no frame", (100, 1000), full)
    growth("Every clue, no frame, singular", (101, 1001), full)

    def keeping(percent: int) -> Callable[[int, int], Record]:
        return lambda side, seed: mosaic(random_picture(side, seed), percent)

    growth(
        "Sparse", (100, 316), {f"{percent}% of the clues": keeping(percent) for percent in range(20, 90, 10)}
    )
