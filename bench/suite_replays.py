"""Replays and the fewest clicks, beside ms_toollib."""

import random
import time
from collections.abc import Callable
from typing import Any

import ms_toollib
from harness import (
    NINEFOLD,
    SCRATCH,
    Record,
    cases,
    corpus,
    duration,
    output,
    records,
    require,
    saved,
    table,
    timed,
)

BOARDS = 200
GAMES = 500
PLAYING, WON = 2, 3
READERS: dict[str, Callable[[str], Any]] = {
    "avf": ms_toollib.AvfVideo,
    "evf": ms_toollib.EvfVideo,
    "mvf": ms_toollib.MvfVideo,
    "rmv": ms_toollib.RmvVideo,
}
# Our keys, with ms_toollib's names.
FIGURES = {
    "time": "rtime",
    "three_bv_done": "bbbv_solved",
    "left": "left",
    "right": "right",
    "chords": "double",
    "efficiency": "ioe",
}


def numbers(rows: int, cols: int, mines: int, dice: random.Random) -> list[list[int]]:
    chosen = set(dice.sample(range(rows * cols), mines))
    board: list[list[int]] = ms_toollib.cal_board_numbers(
        [[-(row * cols + col in chosen) for col in range(cols)] for row in range(rows)]
    )
    return board


def wins(board: list[list[int]], actions: list[Record]) -> bool:
    """Whether ms_toollib's game is won by these actions."""
    game = ms_toollib.MinesweeperBoard(board)
    for action in actions:
        button = {"open": "l", "flag": "r", "chord": "m"}[action["do"]]
        game.step_flow([(button + change, tuple(action["at"])) for change in "cr"])
    return bool(game.game_board_state == WON)


def fewest_clicks() -> None:
    dice = random.Random(1)
    boards = [numbers(16, 30, 99, dice) for _ in range(BOARDS)]
    layouts = [["".join(".X"[cell < 0] for cell in row) for row in board] for board in boards]
    path = saved("expert-boards", *({"rules": "mines", "solution": rows} for rows in layouts))
    start = time.process_time()
    clicks = sum(ms_toollib.cal_rzini(board, 1000) for board in boards)
    taken = time.process_time() - start
    rows = [["ms_toollib, best of 1,000 ZiNi runs", f"{clicks / BOARDS:.2f}", duration(taken / BOARDS)]]
    for effort in ["quick", "normal", "deep"]:
        text, taken = timed([NINEFOLD, "review", path, "--effort", effort, "--threads", "1", "--to", "json"])
        answers = records(text)
        for board, answer in zip(boards, answers, strict=True):
            way = answer["shortest"]
            require(len(way) == answer["fewest_clicks"] and wins(board, way), "a way")
        clicks = sum(answer["fewest_clicks"] for answer in answers)
        rows.append([f"`review --effort {effort}`", f"{clicks / BOARDS:.2f}", duration(taken / BOARDS)])
    table(f"{BOARDS} random expert boards", ["Method", "Clicks", "Processor time a board"], rows)


def agrees(path: str) -> bool:
    theirs = READERS[path[-3:]](path)
    theirs.parse()
    theirs.analyse()
    theirs.current_time = 1e8
    (ours,) = records(output([NINEFOLD, "review", path, "--effort", "quick", "--to", "json"]))
    return all(abs(ours[key] - getattr(theirs, name)) < 0.002 for key, name in FIGURES.items())


def fumbled_game(seed: int) -> str:
    """An EVF that ms_toollib recorded of random presses and releases, some of them off the board."""
    dice = random.Random(seed)
    board = numbers(8, 8, 10, dice)
    game = ms_toollib.BaseVideo(board, 16)
    safe = [(row, col) for row in range(8) for col in range(8) if board[row][col] >= 0]
    *flags, start = dice.sample(safe, dice.randint(1, 3))
    for button, (row, col) in [*(("r", cell) for cell in flags), ("l", start)]:
        for change in "cr":
            game.step(button + change, (16 * row, 16 * col))
    held: set[str] = set()
    while game.game_board_state == PLAYING:
        button, (row, col) = dice.choice("lllrm"), divmod(dice.randrange(64), 8)
        if button == "l" and board[row][col] < 0 and dice.random() < 0.98:
            continue
        if button != "m" and dice.random() < 0.03:
            row, col = 8, 8
        game.step(button + "cr"[button in held], (16 * row, 16 * col))
        held ^= {button}
    game.software, game.country = "bench", "XX"
    # Version 1 is laid out as 0 is, and the writer of version 2 labels its files 0.
    version = seed % 5
    getattr(game, f"generate_evf_v{0 if version == 1 else version}_raw_data")()
    path = SCRATCH / "fumbled.evf"
    path.write_bytes(bytes([version, *game.raw_data[1:]]))
    return str(path)


def figures() -> None:
    files = [case["file"] for case in cases("replays/cases.jsonl") if "expect" in case]
    results = {
        "Players' replays": [agrees(str(corpus(f"replays/{file}"))) for file in files],
        "Random presses and releases": [agrees(fumbled_game(seed)) for seed in range(GAMES)],
    }
    rows = [[name, str(len(games)), str(sum(games))] for name, games in results.items()]
    table("Figures beside ms_toollib's", ["Games", "Count", "Equal in every figure"], rows)


def run() -> None:
    figures()
    fewest_clicks()
