"""Boards that need no guess, beside Simon Tatham's Mines, and how natural the hard ones look."""

import numpy as np
from grids import Cell, cells_of, near
from harness import NINEFOLD, Command, duration, output, records, require, seconds, table, tatham

# Width, height, mines, and how many boards to time.
REQUESTS = [(30, 16, 99, 200), (30, 16, 130, 200), (30, 16, 170, 50), (30, 30, 240, 100)]
LARGE = [(100, 100, 2_000), (316, 316, 20_000), (1000, 1000, 200_000)]
AIMS = ["--level basic", "--level advanced", "--level expert", "--difficulty 2", "--difficulty 9"]
AIMS += ["--pattern 1-2-1", "--pattern 1-3-1"]


def generate(width: int, height: int, mines: int, count: int) -> Command:
    request = ["--size", f"{width}x{height}", "--mines", str(mines), "--count", str(count)]
    return [NINEFOLD, "generate", "board", *request, "--seed", "1", "--threads", "1", "--to", "json"]


def is_cleared(rows: list[str], start: Cell) -> bool:
    """Whether one clue or two at a time open every safe cell, from an opening at the start."""
    mines, undecided, opened = cells_of(rows, "X"), cells_of(rows, "X.") - {start}, {start}

    def around(cell: Cell, reach: int = 1) -> set[Cell]:
        return set(near(cell, len(rows), len(rows[0]), reach))

    # Clues whose cells changed, to be looked at alone and then, if that decides nothing, in pairs.
    alone, paired = {start}, set[Cell]()
    while alone or paired:
        in_pairs = not alone
        clue = (alone or paired).pop()
        ours = around(clue) & undecided
        if not ours:
            continue
        others = [around(other) & undecided for other in around(clue, 2) & opened] if in_pairs else [set()]
        for theirs in others:
            lead = len(ours & mines) - len(theirs & mines)
            if ours != theirs and lead in (len(ours - theirs), -len(theirs - ours)):
                undecided -= ours ^ theirs
                opened |= (ours ^ theirs) - mines
                alone |= {clue}.union(*(around(cell) & opened for cell in ours ^ theirs))
                break
        else:
            if not in_pairs:
                paired.add(clue)
    return undecided <= mines and not around(start) & mines


def check(width: int, height: int, mines: int, count: int) -> None:
    boards = records(output(generate(width, height, mines, count)))
    name = f"{width}x{height} with {mines} mines"
    require(len({tuple(board["solution"]) for board in boards}) == count, f"{count} boards of {name}")
    for board in boards:
        rows = board["solution"]
        require([len(row) for row in rows] == [width] * height, f"the size of {name}")
        require("".join(rows).count("X") == mines, f"the mines of {name}")
        require(is_cleared(rows, tuple(board["start"])), f"a guess in {name}, seed {board['seed']}")


def evenness(boards: str) -> list[float]:
    """The pairs of touching mines, and the mines on the rim, of an average board."""
    mines = np.array([[list(row) for row in board["solution"]] for board in records(boards)]) == "X"
    pairs = (mines[:, 1:] & mines[:, :-1], mines[:, :, 1:] & mines[:, :, :-1])
    slanted = (mines[:, 1:, 1:] & mines[:, :-1, :-1], mines[:, 1:, :-1] & mines[:, :-1, 1:])
    rim = mines.sum() - mines[:, 1:-1, 1:-1].sum()
    return [float(sum(kind.sum() for kind in pairs + slanted)) / len(mines), float(rim) / len(mines)]


def hard_boards(peer: str) -> None:
    count, rows = 100, []
    request = generate(30, 20, 130, count)
    uniform = evenness(output([*generate(30, 20, 130, 2000), "--deal", "opening"]))
    (theirs,) = seconds([peer, "--generate", str(count), "30x20n130#1"], runs=3)
    for aim in ["", *AIMS]:
        boards, (flag, _, wanted) = output([*request, *aim.split()]), aim.partition(" ")
        for grade in records(output([NINEFOLD, "explain", "--grade"], boards)):
            level, difficulty = grade["level"], grade["difficulty"]
            is_off = flag == "--difficulty" and abs(difficulty - float(wanted)) > 0.5
            require(level is not None and not is_off and (flag != "--level" or level == wanted), aim)
        (ours,) = seconds([*request, *aim.split()], runs=1)
        shares = [f"{found / even:.2f} ×" for found, even in zip(evenness(boards), uniform, strict=True)]
        rows.append(
            [f"`{aim}`" if aim else "Any fair one", duration(ours / count), f"{ours / theirs:.2f} ×", *shares]
        )
    header = ["30×20 with 130 mines", "Time", "Of Tatham's", "Touching mines", "Mines on the rim"]
    table(f"Hard boards; Tatham's ordinary one takes {duration(theirs / count)}", header, rows)


def run() -> None:
    peer, rows = tatham("mines"), []
    for width, height, mines, count in REQUESTS:
        check(width, height, mines, count)
        rival = [peer, "--generate", str(count), f"{width}x{height}n{mines}#1"]
        ours, theirs = seconds(generate(width, height, mines, count), rival, runs=3)
        times = [duration(ours / count), duration(theirs / count)]
        rows.append([f"{width}x{height}", str(mines), *times, f"{theirs / ours:.1f} ×"])
    header = ["Size", "Mines", "ninefold", "sgt-mines", "Ratio"]
    table("Boards that need no guess: time a board, one thread", header, rows)
    hard_boards(peer)

    rows = []
    for width, height, mines in LARGE:
        check(width, height, mines, 1)
        (ours,) = seconds(generate(width, height, mines, 1), runs=3)
        rows.append([f"{width}x{height}", str(mines), duration(ours)])
    table("Large boards: whole process", ["Size", "Mines", "ninefold"], rows)
