"""Whether the limits on time and memory hold. Every run is under a cap, in case one does not."""

import resource
import subprocess
import time

from harness import NINEFOLD, SCRATCH, Command, duration, require, saved, table
from pictures import mosaic, period_three, random_picture

CAP_SECONDS = 30
CAP_BYTES = 4 << 30


def capped(command: Command, pause: float = 0) -> tuple[int, float, float]:
    """Status, seconds and peak MiB. The output is read only after `pause` seconds."""
    report, start = SCRATCH / "peak", time.perf_counter()
    measured = ["time", "--quiet", "--format=%M", "--output", report, "timeout", str(CAP_SECONDS), NINEFOLD]
    with subprocess.Popen(
        [str(word) for word in (*measured, *command)],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES)),
    ) as process:
        time.sleep(pause)
        while process.stdout and process.stdout.read(1 << 20):
            pass
    require(process.returncode in (0, 3), f"status {process.returncode} of {command}")
    return process.returncode, time.perf_counter() - start, int(report.read_text()) / 1024


def run() -> None:
    loose = mosaic(random_picture(12), 10)
    listing: Command = ["solve", "--all", "--limit", "0"]
    wide = saved("wide", mosaic(random_picture(40), 40))
    large = saved("large", mosaic(random_picture(316), 40))
    few, batch = saved("loose", loose), saved("batch", *[loose] * 12)
    timed: dict[str, Command] = {
        "`generate board`, 4096×4096": ["generate", "board", "--size", "4096", "--mines", "3000000"],
        "`solve --all --limit 0 --to pdf`": [*listing, few, "--to", "pdf"],
        "`odds`, 40×40": ["odds", wide],
        "`explain`, 120×120 of period 3": ["explain", saved("regular", mosaic(period_three(120, 1), 90))],
    }
    rows = []
    for name, command in timed.items():
        runs = [capped([*command, "--time-limit", limit]) for limit in ("0.01", "0.5")]
        rows.append([name, *(duration(taken) for _, taken, _ in runs)])
    table("Time limits", ["Work", "Limit of 10 ms", "Limit of 500 ms"], rows)

    held: dict[str, Command] = {
        "`convert --to png`, 316×316": ["convert", large, "--to", "png"],
        "`solve`, 316×316": ["solve", large],
        "`odds`, 40×40": ["odds", wide],
        "`solve --all --limit 0`": [*listing, few],
        "The same `--to pdf`": [*listing, few, "--to", "pdf"],
        "The same for 12 puzzles, on 2 threads, read slowly": [*listing, batch, "--threads", "2"],
    }
    rows = []
    for name, command in held.items():
        runs = [
            capped([*command, "--memory-limit", limit], 2 * ("slowly" in name)) for limit in ("16", "128")
        ]
        rows.append([name, *(f"{peak:.0f} MiB" + ", gave up" * (status == 3) for status, _, peak in runs)])
    table("Memory limits", ["Work", "Limit of 16 MiB", "Limit of 128 MiB"], rows)
