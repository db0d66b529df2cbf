"""What the suites on screenshots and photographs share: judging a reading, and timing one."""

from pathlib import Path

from grids import Cell
from harness import NINEFOLD, Command, Record, duration, peak_mib, seconds

# From the best to the worst.
OUTCOMES = ["Exact", "Exact but doubted", "Wrong and doubted", "Refused", "Wrong"]
TIMES = ["Read", "Decode and shrink", "Ratio", "Memory"]


def cells(record: Record, marks: str) -> dict[Cell, str]:
    """Each cell's clue, with its mark if that is among those compared."""
    rows = record.get("marks") or ["?" * len(row) for row in record["clues"]]
    return {
        (r, c): clue + (rows[r][c] if rows[r][c] in marks else "")
        for r, row in enumerate(record["clues"])
        for c, clue in enumerate(row)
    }


def outcome(read: Record, truth: Record, marks: str) -> str:
    ours, theirs = cells(read, marks), cells(truth, marks)
    # A grid that is too small cannot name the cells that it lacks, and names its side instead.
    if read["rules"] != truth["rules"] or ours.keys() != theirs.keys():
        return "Wrong and doubted" if read.get("cut") else "Wrong"
    wrong = {place for place in ours if ours[place] != theirs[place]}
    if not wrong:
        return "Exact but doubted" if read["doubtful"] or read.get("cut") else "Exact"
    return "Wrong and doubted" if wrong <= {tuple(place) for place in read["doubtful"]} else "Wrong"


def times(picture: Path) -> list[str]:
    """The figures under `TIMES`."""
    read: Command = [NINEFOLD, "convert", picture]
    shrink = ["--size", "3x3", "--seed", "1", "--sample", "plain"]
    ours, floor = seconds(read, [NINEFOLD, "generate", "puzzle", "--picture", picture, *shrink])
    return [duration(ours), duration(floor), f"{ours / floor:.1f} ×", f"{peak_mib(read):.0f} MiB"]
