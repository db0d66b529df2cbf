"""`count` and `solve` on contest input, beside cat, a scanf program in C and a NumPy program."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from harness import NINEFOLD, ROOT, SCRATCH, Command, duration, peak_mib, require, seconds, table
from peers.with_numpy import Bytes, framed_counts, lines

PEERS = ROOT / "bench" / "peers"
RANDOM = np.random.default_rng(1)


def scatter(rows: int, cols: int, percent: int) -> Bytes:
    return (RANDOM.integers(0, 100, (rows, cols), np.uint8) < percent).view(np.uint8)


def field(rows: int, cols: int, gap: bytes = b"") -> Iterator[bytes]:
    yield b"%d %d\n" % (rows, cols)
    for done in range(0, rows, 1000):
        cells = np.uint8(ord(".")) - np.uint8(ord(".") - ord("*")) * scatter(min(1000, rows - done), cols, 20)
        yield lines(spread(cells, gap) if gap else cells)


def spread(cells: Bytes, gap: bytes) -> Bytes:
    text = np.full((len(cells), 2 * cells.shape[1] - 1), ord(gap), np.uint8)
    text[:, ::2] = cells
    return text


def one_field(rows: int, cols: int, end: bytes = b"\n", gap: bytes = b"") -> Iterator[bytes]:
    yield from (part.replace(b"\n", end) for part in field(rows, cols, gap))
    yield b"0 0" + end


def many_fields(size: int) -> Iterator[bytes]:
    while size > 0:
        rows, cols = map(int, RANDOM.integers(1, 101, 2))
        text = b"".join(field(rows, cols))
        size -= len(text)
        yield text
    yield b"0 0\n"


def framed(rows: int, cols: int, end: bytes = b"\n", gap: bytes = b" ") -> Iterator[bytes]:
    # A spreadsheet pads the header to the width of the rows.
    yield b"%d%b%d" % (rows, gap, cols) + (gap * cols if gap == b"\t" else b"") + end
    for clues in np.array_split(framed_counts(scatter(rows, cols, 50)), rows // 1000 + 1):
        yield lines(spread(clues + np.uint8(ord("0")), gap)).replace(b"\n", end)


@dataclass
class Case:
    command: str
    name: str
    text: Callable[[], Iterator[bytes]]
    runs: int
    # The peers do not read cells with spaces between them. They check the answer on a packed copy, untimed.
    is_for_peers: bool = True


CASES = [
    Case("count", "100×100", lambda: one_field(100, 100), 500),
    Case("solve", "100×100", lambda: framed(100, 100), 500),
    Case("count", "10,000×10,000", lambda: one_field(10_000, 10_000), 25),
    Case("count", "10,000×10,000, CRLF", lambda: one_field(10_000, 10_000, b"\r\n"), 25),
    Case("count", "10,000×10,000, a space after each row", lambda: one_field(10_000, 10_000, b" \n"), 25),
    Case(
        "count", "10,000×10,000, spaces between cells", lambda: one_field(10_000, 10_000, gap=b" "), 25, False
    ),
    Case("count", "100 MB of small fields", lambda: many_fields(10**8), 25),
    Case("solve", "10,000×10,000", lambda: framed(10_000, 10_000), 25),
    Case("solve", "10,000×10,000, CRLF", lambda: framed(10_000, 10_000, b"\r\n"), 25),
    Case("solve", "10,000×10,000, a space after each row", lambda: framed(10_000, 10_000, b" \n"), 25),
    Case("solve", "10,000×10,000, tabs between clues", lambda: framed(10_000, 10_000, gap=b"\t"), 25),
    Case("count", "100,000×10,000", lambda: one_field(100_000, 10_000), 5),
    Case("count", "1 GB of small fields", lambda: many_fields(10**9), 5),
    Case("solve", "100,000×10,000", lambda: framed(100_000, 10_000), 5),
]


def digest(command: Command) -> bytes:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        answer = hashlib.sha256()
        while chunk := process.stdout.read(1 << 20):
            answer.update(chunk)
    require(process.returncode == 0, f"{command[0]} failed")
    return answer.digest()


def packed(path: Path) -> Path:
    copy = path.with_suffix(".packed")
    copy.write_bytes(path.read_bytes().replace(b". ", b".").replace(b"* ", b"*"))
    return copy


def measure(case: Case, path: Path) -> list[str]:
    one: Command = [NINEFOLD, case.command, "--threads", "1", path]
    every: Command = [NINEFOLD, case.command, path]
    tidy = path if case.is_for_peers else packed(path)
    plain: Command = [SCRATCH / case.command, tidy]
    numpy: Command = [sys.executable, PEERS / "with_numpy.py", case.command, tidy]
    require(
        len({digest(command) for command in (one, every, plain, numpy)}) == 1, f"{case.command} {case.name}"
    )
    is_small = case.is_for_peers and path.stat().st_size < 1 << 20
    cat, *ours = seconds(["cat", path], one, every, *([plain] if is_small else []), runs=case.runs)
    peers = ["–", "–"]
    if case.is_for_peers:
        times = ours.pop() if is_small else seconds(plain, runs=1)[0], seconds(numpy, runs=1)[0]
        peers = [f"{time_taken / cat:.{2 if time_taken < 10 * cat else 0}f} ×" for time_taken in times]
    else:
        tidy.unlink()
    return [
        f"`{case.command}`, {case.name}",
        duration(cat),
        *(f"{time_taken / cat:.2f} ×" for time_taken in ours),
        *peers,
        " / ".join(f"{peak_mib(command):.0f}" for command in (one, every)),
    ]


def run() -> None:
    for program in ("count", "solve"):
        subprocess.run(["cc", "-O2", "-o", SCRATCH / program, PEERS / f"{program}.c"], check=True)
    rows = []
    for case in CASES:
        path = SCRATCH / "contest.in"
        with path.open("wb") as file:
            file.writelines(case.text())
            file.flush()
            # Otherwise the kernel writes the file to disk on one core while the programs are timed.
            os.fsync(file.fileno())
        rows.append(measure(case, path))
        path.unlink()
    header = ["Work", "`cat`", "1 thread", "All threads", "C", "NumPy", "Peak MiB, 1 / all"]
    table("Whole process, as a multiple of the time of `cat` on the same file", header, rows)
