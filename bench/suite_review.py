"""The processor time of `review`: on expert replays, and as a game grows."""

import json
import shutil

from grids import Cell, cells_of, open_from
from harness import NINEFOLD, SCRATCH, corpus, duration, output, records, require, saved, table, timed

REPLAYS = 1000
SIZES = [(75, 40), (150, 80), (300, 160), (600, 320)]


def replays() -> list[str]:
    folder, samples = SCRATCH / "replays", sorted(corpus("replays").glob("expert*"))
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for index in range(REPLAYS):
        (folder / str(index)).symlink_to(samples[index % len(samples)].resolve())
    answer, taken = timed([NINEFOLD, "review", folder, "--summary", "--to", "json"])
    require(json.loads(answer)["games"] == REPLAYS, "the number of games")
    return [f"{REPLAYS:,} expert replays, as a summary", "", duration(taken)]


def reckless_game(width: int, height: int) -> list[str]:
    """Every safe cell in reading order, which takes many guesses."""
    size = ["--size", f"{width}x{height}", "--mines", str(width * height // 5)]
    deal = ["--deal", "safe", "--start", "1,1", "--seed", "1"]
    (board,) = records(output([NINEFOLD, "generate", "board", *size, *deal]))
    clicks, opened = [], set[Cell]()
    for click in sorted(cells_of(board["solution"], ".")):
        if click not in opened:
            clicks.append(click)
            open_from(click, board["solution"], opened)
    answer, taken = timed([NINEFOLD, "review", saved("game", board | {"clicks": clicks[1:]})])
    review = json.loads(answer)
    require(review["won"], "a win")
    guesses = sum(move["took"] == "guess" for move in review["moves"])
    return [f"{width}×{height}, {len(clicks):,} clicks", f"{guesses:,}", duration(taken)]


def run() -> None:
    rows = [replays(), *(reckless_game(*size) for size in SIZES)]
    table("Reviews", ["Games", "Guesses", "Processor time"], rows)
