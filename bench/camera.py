"""Simulated photographs: a page, a pencil and a camera. Nothing is shared with the reader's training."""

import math
from pathlib import Path
from random import Random

import numpy as np
from harness import Record
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

CELL = 56
RULES = "Each number tells how many of the nine squares around it are black. Shade them to find the picture."


def page(rng: Random, puzzles: list[Record], font: Path) -> Image.Image:
    """The puzzles one below the other, under a heading, with their `marks` in pencil."""
    rows, cols = len(puzzles[0]["clues"]), len(puzzles[0]["clues"][0])
    margin, apart = round(CELL * rng.uniform(1, 2.5)), round(CELL * (rows + rng.uniform(1.6, 3)))
    size = (cols * CELL + 2 * margin, len(puzzles) * apart + 2 * margin + CELL)
    sheet, graphite = Image.new("L", size, 255), Image.new("L", size, 255)
    draw, ink = ImageDraw.Draw(sheet), rng.randint(10, 50)
    digits, words = (ImageFont.truetype(font, CELL * share) for share in (rng.uniform(0.55, 0.85), 0.4))
    line, thin = rng.choice([ink, ink, rng.randint(60, 160)]), rng.choice([1, 2, 2, 3])
    border, fifth = thin + rng.choice([0, 2, 3, 4]), thin + rng.choice([0, 0, 2])
    pressure, gap = rng.randint(70, 170), rng.uniform(3, 8)
    for number, puzzle in enumerate(puzzles):
        left, top = margin, margin + CELL + number * apart
        draw.text((left, top - CELL * 0.35), f"Puzzle {rng.randint(1, 250)}", ink, digits, "ls")
        for at in range(cols + 1):
            x = left + at * CELL
            draw.line((x, top, x, top + rows * CELL), line, thin if at % 5 else fifth)
        for at in range(rows + 1):
            y = top + at * CELL
            draw.line((left, y, left + cols * CELL, y), line, thin if at % 5 else fifth)
        out = border // 2
        draw.rectangle(
            (left - out, top - out, left + cols * CELL + out, top + rows * CELL + out), None, ink, border
        )
        for row, col in np.ndindex(rows, cols):
            x, y = left + (col + 0.5) * CELL, top + (row + 0.5) * CELL
            if (clue := puzzle["clues"][row][col]) != ".":
                draw.text((x, y), clue, ink, digits, "mm")
            if "marks" in puzzle and (mark := puzzle["marks"][row][col]) != "?":
                pencil(rng, ImageDraw.Draw(graphite), (x, y), mark == "X", pressure, gap)
    draw.text((margin, size[1] - margin - CELL), RULES, ink, words)
    return ImageChops.multiply(sheet, graphite.filter(ImageFilter.BoxBlur(0.6))).convert("RGB")


def pencil(
    rng: Random,
    draw: ImageDraw.ImageDraw,
    middle: tuple[float, float],
    is_filled: bool,
    grey: int,
    gap: float,
) -> None:
    def stroke(x0: float, y0: float, x1: float, y1: float, width: int) -> None:
        ends = [middle[n % 2] + at + rng.gauss(0, 1.5) for n, at in enumerate((x0, y0, x1, y1))]
        draw.line(ends, grey + rng.randint(-25, 25), width)

    if is_filled:
        half = CELL * rng.uniform(0.4, 0.49)
        for at in np.arange(-2 * half, 2 * half, gap * 1.4).tolist():
            low, high = max(-half, at - half), min(half, at + half)
            stroke(low, high, high, low, rng.randint(3, 5))
    else:
        half = CELL * rng.uniform(0.25, 0.4)
        stroke(-half, -half, half, half, 2)
        stroke(-half, half, half, -half, 2)


def photograph(rng: Random, subject: Image.Image, size: tuple[int, int], is_screen: bool) -> Image.Image:
    """Tilted by up to 15°, perhaps on its side, in perspective, bent, unevenly lit, blurred and noisy."""
    noise = np.random.default_rng(rng.getrandbits(32))
    width, height = size if subject.width > subject.height else size[::-1]
    turn, lean = math.radians(rng.uniform(-15, 15)), [rng.uniform(-0.3, 0.3) for _ in "xy"]
    cos, sin, longest = math.cos(turn), math.sin(turn), max(subject.size)
    spans = [subject.size[n] * cos + subject.size[1 - n] * abs(sin) for n in (0, 1)]
    zoom = min(width / spans[0], height / spans[1]) * rng.uniform(0.72, 0.9)
    bend = 0 if is_screen else rng.uniform(0, 0.012) * longest
    waves, phase, lens = rng.uniform(2, 8), rng.uniform(0, 6), rng.uniform(-0.06, 0.06)

    def source(x: float, y: float) -> tuple[float, float]:
        x, y = (x - width / 2) / zoom / longest, (y - height / 2) / zoom / longest
        depth = (1 + lean[0] * x + lean[1] * y) * (1 + lens * (x * x + y * y))
        x, y = (cos * x + sin * y) / depth, (cos * y - sin * x) / depth
        return (
            x * longest + subject.width / 2 + bend / 2 * math.sin(waves * y),
            y * longest + subject.height / 2 + bend * math.sin(waves * x + phase),
        )

    if zoom < 1:
        subject = subject.filter(ImageFilter.BoxBlur(0.5 / zoom - 0.5))
    step = width // 40
    boxes = [(x, y, x + step, y + step) for x in range(0, width, step) for y in range(0, height, step)]
    mesh = [
        ((a, b, c, d), (*source(a, b), *source(a, d), *source(c, d), *source(c, b))) for a, b, c, d in boxes
    ]
    table = (20, 20, 24) if is_screen else (rng.randint(60, 200), rng.randint(50, 170), rng.randint(30, 150))
    seen = subject.transform(
        (width, height), Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor=table
    )
    seen = seen.filter(
        ImageFilter.GaussianBlur(rng.uniform(0.5, 1.1 if is_screen else 1.7) * max(size) / 1600)
    )

    y, x = (np.linspace(-0.5, 0.5, side, dtype=np.float32) for side in (height, width))
    y = y[:, None]
    light = (
        1 + rng.uniform(-0.3, 0.3) * x + rng.uniform(-0.3, 0.3) * y - rng.uniform(0, 0.5) * (x * x + y * y)
    )
    way = rng.uniform(0, 2 * math.pi)
    along = x * math.cos(way) + y * math.sin(way)
    if is_screen:
        light *= 1 + rng.uniform(0, 0.05) * np.sin(along * rng.uniform(150, 900) + 40 * x * y)
        glare = rng.uniform(5, 20) + rng.uniform(0, 30) * np.exp(
            -12 * ((x - rng.uniform(-0.4, 0.4)) ** 2 + y * y)
        )
    else:
        light *= 1 - rng.choice([0, 0.12, 0.22]) * (
            1 + np.tanh((along - rng.uniform(-0.2, 0.2)) * rng.uniform(10, 90))
        )
        glare = np.float32(5)
    grain = glare + rng.uniform(1, 5) * noise.standard_normal((height, width), np.float32)
    tint = np.array([rng.uniform(0.92, 1), 0.95, rng.uniform(0.75, 1)], np.float32) * rng.uniform(0.7, 0.92)
    pixels = np.asarray(seen) * light[..., None] * tint + grain[..., None]
    photo = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    return photo.rotate(90 * rng.choice([0, 0, 0, 1, 2, 3]), expand=True)
