"""Exact odds, beside `cal_probability_onboard` of ms_toollib."""

import multiprocessing
import random
import time
from multiprocessing.connection import Connection
from pathlib import Path

import ms_toollib
from grids import Cell, near
from harness import (
    NINEFOLD,
    Command,
    Record,
    cases,
    corpus,
    duration,
    output,
    peak_mib,
    records,
    require,
    saved,
    seconds,
    table,
)

PEER_SECONDS = 20
# How ms_toollib spells a cell that is not opened.
UNDECIDED, FLAG = 10, 11


def peer_board(position: Record) -> list[list[int]]:
    marks = position.get("marks") or position["clues"]
    return [
        [
            int(clue) if clue != "." else FLAG if mark == "X" else UNDECIDED
            for clue, mark in zip(*row, strict=True)
        ]
        for row in zip(position["clues"], marks, strict=True)
    ]


def time_peer(positions: list[Record], answer: Connection) -> None:
    taken = 0.0
    for position in positions:
        board = peer_board(position)
        start = time.perf_counter()
        ms_toollib.cal_probability_onboard(board, position["mines"])
        taken += time.perf_counter() - start
    answer.send(taken)


def peer_seconds(positions: list[Record]) -> float | None:
    """The best time of the peer's calls alone, or None past the cap. A child process makes them."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 5:
        receiver, sender = multiprocessing.Pipe(duplex=False)
        child = multiprocessing.Process(target=time_peer, args=(positions, sender))
        child.start()
        sender.close()
        try:
            if not receiver.poll(PEER_SECONDS):
                return None
            times.append(receiver.recv())
        except EOFError:
            raise SystemExit(f"ms_toollib failed on {positions[0]['id']} or a later position") from None
        finally:
            child.kill()
            child.join()
    return min(times)


def position_of(height: int, width: int, mines: set[Cell], opened: set[Cell], flags: set[Cell]) -> Record:
    def clue(cell: Cell) -> str:
        return str(len(mines.intersection(near(cell, height, width)))) if cell in opened else "."

    def mark(cell: Cell) -> str:
        return "X" if cell in flags else "." if cell in opened else "?"

    clues, marks = (["".join(of((r, c)) for c in range(width)) for r in range(height)] for of in (clue, mark))
    return {"id": f"{width}x{height}", "rules": "mines", "clues": clues, "marks": marks, "mines": len(mines)}


def played(side: int, openings: int) -> Record:
    """A fifth of the cells are mines. Play goes from some openings to the last one-clue move."""
    dice = random.Random(1)
    cells = [(row, col) for row in range(side) for col in range(side)]
    mines = set(dice.sample(cells, len(cells) // 5))
    queue = dice.sample([cell for cell in cells if mines.isdisjoint(near(cell, side, side))], openings)
    known = set(queue)
    while queue:
        hidden = set(near(queue.pop(), side, side)) - known
        if hidden <= mines or hidden.isdisjoint(mines):
            known |= hidden
            touched = (other for cell in sorted(hidden) for other in near(cell, side, side))
            queue.extend(other for other in touched if other in known and other not in mines)
    return position_of(side, side, mines, known - mines, known & mines)


def lattice(height: int, width: int) -> Record:
    """A clue in every second row and column, with mines on two fifths of the other cells."""
    cells = {(row, col) for row in range(height) for col in range(width)}
    opened = {(row, col) for row, col in cells if row % 2 == col % 2 == 0}
    mines = set(random.Random(1).sample(sorted(cells - opened), len(cells - opened) * 2 // 5))
    return position_of(height, width, mines, opened, set())


def scattered(side: int) -> Record:
    """A fifth of the cells are mines, and one in twelve of the others shows its number."""
    dice = random.Random(1)
    cells = [(row, col) for row in range(side) for col in range(side)]
    mines = set(dice.sample(cells, len(cells) // 5))
    opened = {cell for cell in cells if cell not in mines and dice.random() < 0.08}
    return position_of(side, side, mines, opened, set())


def check(position: Record, answer: Record) -> None:
    """Against the known odds, or else that the odds add up to every clue and to the total."""
    name, odds = position["id"], answer["odds"]
    height, width = len(odds), len(odds[0])
    require(abs(sum(map(sum, odds)) - position["mines"]) < 1e-6, f"the sum of the odds of {name}")
    if "expect" in position:
        for rows in zip(odds, position["expect"]["odds"], strict=True):
            require(all(abs(a - b) < 1e-9 for a, b in zip(*rows, strict=True)), f"the odds of {name}")
        return
    for row, clues in enumerate(position["clues"]):
        for col, clue in enumerate(clues):
            around = sum(odds[r][c] for r, c in near((row, col), height, width))
            require(clue == "." or abs(around - int(clue)) < 1e-9, f"the odds around a clue of {name}")


def compare(name: str, path: Path, positions: list[Record]) -> list[str]:
    command: Command = [NINEFOLD, "odds", "--threads", "1", path]
    for position, answer in zip(positions, records(output(command)), strict=True):
        check(position, answer)
    (ours,), theirs = seconds(command, runs=9), peer_seconds(positions)
    peer = [f"over {PEER_SECONDS} s", ""] if theirs is None else [duration(theirs), f"{theirs / ours:.0f} ×"]
    return [name, duration(ours), f"{peak_mib(command):.0f} MiB", *peer]


def run() -> None:
    rows = []
    for name in ("expert.jsonl", "large.jsonl"):
        path = corpus(f"positions/{name}")
        rows.append(compare(name, path, records(path.read_text())))
    for position in cases("positions/hard.jsonl"):
        if "lattice" in position["id"]:
            rows.append(compare(position["id"], saved("position", position), [position]))
    made = {"a full 30x16 lattice": lattice(16, 30), "316x316, a fifth mines": played(316, openings=100)}
    rows += [compare(name, saved("position", position), [position]) for name, position in made.items()]
    header = ["Positions", "ninefold", "Peak memory", "ms_toollib", "Ratio"]
    table("Exact odds: our whole process on one thread, and the peer's calls alone", header, rows)

    rows = []
    for side in (100, 220, 316):
        command: Command = [NINEFOLD, "odds", saved("position", scattered(side))]
        plain, exact = seconds(command, [*command, "--exact"], runs=3)
        rows.append([f"{side}x{side}", duration(plain), duration(exact), f"{exact / plain:.0f} ×"])
    table(
        "Counting the layouts of scattered numbers with a total", ["Size", "odds", "--exact", "Ratio"], rows
    )
