"""Making a puzzle of a given difficulty, beside making an expert one."""

from harness import NINEFOLD, ROOT, Command, duration, output, records, require, seconds, table

DIFFICULTIES = [1, 3, 5, 7, 9, 10]
SIDES = [20, 50]
SEEDS = 5
KINDS = {
    "mosaic": ["--rules", "mosaic"],
    "mines": ["--rules", "mines"],
    "cat.png": ["--picture", str(ROOT / "examples" / "cat.png")],
}


def generate(kind: str, side: int, *wanted: str) -> Command:
    series = ["--seed", "1", "--count", str(SEEDS), "--threads", "1", "--to", "json"]
    return [NINEFOLD, "generate", "puzzle", *KINDS[kind], "--size", str(side), *wanted, *series]


def checked(kind: str, side: int, difficulty: int) -> Command:
    """The command, once each of its puzzles has been graded afresh."""
    command = generate(kind, side, "--difficulty", str(difficulty))
    found = [
        grade["difficulty"] for grade in records(output([NINEFOLD, "explain", "--grade"], output(command)))
    ]
    is_met = len(found) == SEEDS and all(abs(value - difficulty) <= 0.5 for value in found)
    require(is_met, f"difficulty {difficulty} for {kind} at {side} wide")
    return command


def run() -> None:
    rows = []
    for kind in KINDS:
        for side in SIDES:
            commands = [checked(kind, side, difficulty) for difficulty in DIFFICULTIES]
            expert, *times = seconds(generate(kind, side, "--level", "expert"), *commands, runs=2)
            ratios = [f"{time / expert:.1f} ×" for time in times]
            rows.append([kind, str(side), duration(expert / SEEDS), *ratios])
    header = ["Puzzle", "Width", "Expert", *map(str, DIFFICULTIES)]
    table(f"Each difficulty, in times an expert puzzle: the mean of {SEEDS} seeds", header, rows)
