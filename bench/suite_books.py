"""Books of coloured artwork: what survives, how much thought the clues take, and the time.

The pictures are Noto Color Emoji, from Debian's fonts-noto-color-emoji or the file that NINEFOLD_EMOJI names.
"""

import os
import shutil
from pathlib import Path

import numpy as np
from harness import NINEFOLD, SCRATCH, Command, Record, corpus, duration, output, records, seconds, table
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

FONT = os.environ.get("NINEFOLD_EMOJI", "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
# Nature, food, things, faces and transport.
EMOJI = [*range(0x1F330, 0x1F394), *range(0x1F400, 0x1F4FD), *range(0x1F600, 0x1F6C6)]
COUNT = 200
# Cells differ by an edge if some channel does by more than this.
EDGE = 40

Mask = NDArray[np.bool_]


def draw(folder: Path) -> list[Path]:
    """Twice as many pictures as a book has, in the order of their names."""
    if not Path(FONT).is_file():
        raise SystemExit(f"this suite needs {FONT}")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    font = ImageFont.truetype(FONT, 109)
    paths: list[Path] = []
    for point in np.random.default_rng(1).permutation(EMOJI):
        picture = Image.new("RGBA", (136, 128))
        ImageDraw.Draw(picture).text((0, 0), chr(point), font=font, embedded_color=True)
        if picture.getbbox() and len(paths) < 2 * COUNT:
            paths.append(folder / f"{len(paths):03}.png")
            picture.save(paths[-1])
    return paths


def edges(cells: NDArray[np.int_]) -> Mask:
    """The cells that differ from one beside them."""
    down, across = (np.abs(np.diff(cells, axis=axis)).max(axis=2) > EDGE for axis in (0, 1))
    sides = [np.pad(down, (pad, (0, 0))) | np.pad(across, ((0, 0), pad)) for pad in ((0, 1), (1, 0))]
    return np.asarray(sides[0] | sides[1])


def share_near(cells: Mask, others: Mask) -> float:
    """Within one cell."""
    near = np.lib.stride_tricks.sliding_window_view(np.pad(others, 1), (3, 3)).any(axis=(2, 3))
    return float((near & cells).sum() / cells.sum())


def fidelity(path: Path, puzzle: Record) -> tuple[float, float]:
    """The share of the picture's edges that are drawn, and of the drawn edges that are the picture's."""
    solution = np.array([[[255 * (cell != "X")] for cell in row] for row in puzzle["solution"]])
    picture = Image.open(path)
    subject = picture.crop(picture.getchannel("A").point(lambda alpha: 255 * (alpha > 64)).getbbox())
    on_white = Image.alpha_composite(Image.new("RGBA", subject.size, "white"), subject).convert("RGB")
    cells = np.asarray(on_white.resize((solution.shape[1], solution.shape[0]), Image.Resampling.BOX), int)
    real, drawn = (
        edges(np.pad(grid, ((1, 1), (1, 1), (0, 0)), constant_values=255)) for grid in (cells, solution)
    )
    return share_near(real, drawn), share_near(drawn, real)


def thought(name: str, path: Path) -> list[str]:
    puzzles, trivial_steps, steps = records(path.read_text()), 0, 0
    for puzzle, story in zip(puzzles, records(output([NINEFOLD, "explain", path])), strict=True):
        cited = [{puzzle["clues"][row][col] for row, col in step["clues"]} for step in story["steps"]]
        trivial_steps, steps = trivial_steps + sum(clues <= {"0", "9"} for clues in cited), steps + len(cited)
    cells = "".join(row for puzzle in puzzles for row in puzzle["clues"])
    clues = len(cells) - cells.count(".")
    shares = [clues / len(cells), (cells.count("0") + cells.count("9")) / clues, trivial_steps / steps]
    return [name, *(f"{share:.0%}" for share in shares)]


def book(paths: list[Path], *flags: str) -> Command:
    return [NINEFOLD, "book", *paths, "--size", "30", "--seed", "1", "--order", "given", *flags]


def run() -> None:
    paths, made = draw(SCRATCH / "emoji"), SCRATCH / "emoji.jsonl"
    made.write_text(output(book(paths[:COUNT], "--to", "json")))
    kept, real = np.array(list(map(fidelity, paths, records(made.read_text())))).T
    row = [f"{(kept >= 0.9).mean():.0%}", f"{real.mean():.1%}"]
    table(
        f"{COUNT} emoji at 30 cells",
        ["Pictures that keep 90% of their edges", "Drawn edges that are real"],
        [row],
    )

    rows = [thought("That book", made), thought("janko.at's Mosaics", corpus("puzzles/janko-mosaic.jsonl"))]
    table("Thought", ["Puzzles", "Cells with a clue", "Clues of 0 or 9", "Steps that use only those"], rows)

    books = {
        f"{COUNT} pictures, one thread": book(paths[:COUNT], "--to", "pdf", "--threads", "1"),
        f"{COUNT} pictures, every core": book(paths[:COUNT], "--to", "pdf"),
        f"{len(paths)} pictures, every core": book(paths, "--to", "pdf"),
    }
    times = map(duration, seconds(*books.values(), runs=1))
    table("A book as a PDF: whole process", ["Book", "Time"], list(zip(books, times, strict=True)))
