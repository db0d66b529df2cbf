"""What the benchmark suites share: running a process, timing it and printing tables."""

import json
import os
import resource
import shutil
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NINEFOLD = str(ROOT / "target" / "release" / "ninefold")
SCRATCH = ROOT / "target" / "bench"

Command = Sequence[str | Path]
Record = dict[str, Any]


def corpus(name: str) -> Path:
    """A file of the corpus that NINEFOLD_CORPUS names."""
    folder = os.environ.get("NINEFOLD_CORPUS")
    if not folder:
        raise SystemExit("this suite needs NINEFOLD_CORPUS, the folder of test cases")
    return ROOT / folder / name


def records(text: str) -> list[Record]:
    return [json.loads(line) for line in text.splitlines()]


def cases(name: str) -> list[Record]:
    """The records in a file of the corpus."""
    return records(corpus(name).read_text())


def question(case: Record) -> str:
    """A line of input, without the expected answer."""
    return json.dumps({key: value for key, value in case.items() if key != "expect"}) + "\n"


def saved(name: str, *puzzles: Record) -> Path:
    path = SCRATCH / f"{name}.jsonl"
    path.write_text("".join(map(question, puzzles)))
    return path


def tatham(game: str) -> str:
    """The program for one of Simon Tatham's Puzzles."""
    program = shutil.which(f"sgt-{game}", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if program is None:
        raise SystemExit(f"this suite needs sgt-{game}, from Simon Tatham's Puzzles")
    return program


def output(command: Command, given: str | None = None) -> str:
    """What a command prints. It must succeed."""
    return subprocess.run(command, input=given, check=True, capture_output=True, text=True).stdout


def timed(command: Command) -> tuple[str, float]:
    """The same, with the processor time of its whole process."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    text = output(command)
    return text, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def require(holds: bool, what: str) -> None:
    """Ends the run on a wrong answer, so that nothing wrong is ever timed."""
    if not holds:
        raise SystemExit(f"wrong answer: {what}")


def seconds(*commands: Command, runs: int = 5) -> list[float]:
    """Each command's best wall time, whole process, output discarded.

    The commands take turns, so that a busy moment on the machine hits them all alike.
    """
    best = [float("inf")] * len(commands)
    discard = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    environment = dict(os.environ)
    for _ in range(runs):
        for index, command in enumerate(commands):
            words = [str(word) for word in command]
            start = time.perf_counter()
            process = os.posix_spawnp(words[0], words, environment, file_actions=discard)
            _, status = os.waitpid(process, 0)
            best[index] = min(best[index], time.perf_counter() - start)
            require(status == 0, f"{' '.join(words)} failed")
    return best


def peak_mib(command: Command) -> float:
    """A command's peak resident memory. GNU time keeps this process's own out of the figure."""
    run = subprocess.run(
        ["time", "--format=%M", *command], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    return int(run.stderr.split()[-1]) / 1024


def duration(time_taken: float) -> str:
    return f"{time_taken:.2f} s" if time_taken >= 1 else f"{time_taken * 1000:.3g} ms"


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Prints a Markdown table."""
    print(f"\n{title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |", flush=True)
