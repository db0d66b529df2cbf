"""Small printed grids, half solved in pencil, as a camera sees them."""

import math
from random import Random

import fonts
import numpy as np
import signs
from boards import CELLS, OTHER, PLAIN, Drawn, photographed, stamp
from PIL import Image, ImageChops, ImageDraw

SIDE, MARGIN = 44, 14
WIDTH = CELLS * SIDE + 2 * MARGIN
SHARES = [6] * 10 + [30, 0, 0, 5]


def hatching(rng: Random) -> Image.Image:
    """How much pencil lies on a cell and a little around it."""
    pad = SIDE // 4
    size, middle = SIDE + 2 * pad, SIDE / 2 + pad
    strokes = Image.new("L", (size, size), rng.choice([0, 0, rng.randint(40, 255), 255]))
    draw, angle = ImageDraw.Draw(strokes), rng.choice([rng.uniform(0, math.pi), rng.gauss(2.3, 0.2)])
    for _ in range(rng.choice([1, 1, 2])):
        gap = SIDE * rng.triangular(0.04, 0.24, 0.08)
        width, is_zigzag = max(1, round(gap * rng.uniform(0.35, 1.3))), rng.random() < 0.4
        ends = []
        for line in range(round(1.5 * SIDE / gap)):
            across = (line + rng.gauss(0, 0.25)) * gap - 0.75 * SIDE
            for along in [SIDE * 0.7 * (-1) ** line] if is_zigzag else [-SIDE, SIDE]:
                turn = angle + rng.gauss(0, 0.03)
                x, y = math.cos(turn), math.sin(turn)
                ends.append((middle + along * x - across * y, middle + along * y + across * x))
        for at in range(0, len(ends) - 1, 1 if is_zigzag else 2):
            draw.line(ends[at : at + 2], rng.randint(150, 255), width)
        angle += rng.uniform(0.2, 1.6)
    # It falls short of the lines, or runs over them.
    inset, mask = rng.uniform(-0.04, 0.15), Image.new("L", (size, size))
    low, high = pad + SIDE * inset, pad + SIDE * (1 - inset)
    edges = [edge + rng.gauss(0, 1) for edge in (low, low, high, high)]
    ImageDraw.Draw(mask).rounded_rectangle(edges, rng.choice([0, 4, 14]), 255)
    return ImageChops.multiply(strokes, mask)


def tick(rng: Random, has_number: bool) -> Image.Image:
    """A cross or a dot by hand, on a square as large as that of `hatching`."""
    size = SIDE + SIDE // 4 * 2
    mask = Image.new("L", (size, size))
    draw, reach = ImageDraw.Draw(mask), SIDE * rng.uniform(0.24 if has_number else 0.14, 0.48)
    x, y = rng.gauss(size / 2, 1.5), rng.gauss(size / 2, 1.5)
    if has_number and rng.random() < 0.15:
        x, y, reach = x + SIDE * 0.3, y + SIDE * rng.choice([-0.3, 0.3]), SIDE * rng.uniform(0.09, 0.14)
    if not has_number and rng.random() < 0.15:
        draw.circle((x, y), SIDE * rng.uniform(0.06, 0.13), 255)
        return mask
    width = rng.choice([1, 2, 2, 3, 3, 4])
    for lean in (-1, 1):
        shake = [(0.16 * reach, -1), (0.04 * reach, 0), (0.16 * reach, 1)]
        path = [(rng.gauss(x + end * reach, by), rng.gauss(y + end * lean * reach, by)) for by, end in shake]
        draw.line(path, 255, width)
    return mask


def board(rng: Random) -> tuple[Image.Image, list[Drawn], int]:
    """As `boards.board`."""
    page, pencil = Image.new("RGB", (WIDTH, WIDTH), (255, 255, 255)), Image.new("L", (WIDTH, WIDTH))
    draw, grey, line = ImageDraw.Draw(page), rng.randint(0, 70), rng.choice([0, rng.randint(0, 190)])
    thin, ink = rng.choice([1, 1, 2, 2, 3]), (grey, grey, grey + rng.choice([0, 0, 0, 70]))
    for at in range(MARGIN, WIDTH, SIDE):
        for ends in ((at, 0, at, WIDTH), (0, at, WIDTH, at)):
            draw.line(ends, (line, line, line), thin + rng.choice([0, 0, 0, 0, 0, 2, 4]))
    drawn, is_worked = [], rng.random() < 0.7
    for index, label in enumerate(rng.choices(range(len(SHARES)), SHARES, k=CELLS * CELLS)):
        x, y = MARGIN + index % CELLS * SIDE, MARGIN + index // CELLS * SIDE
        if label != PLAIN:
            sign = fonts.typeset(fonts.any_font(rng), str(label), rng.choice([0, 0, 0, 0, 1]))
            sign = signs.turned_digit(rng) if label == OTHER else sign
            height = rng.triangular(0.33, 0.76, 0.5) * min(1, sign.height / sign.width)
            tile = page.crop((x, y, x + SIDE, y + SIDE))
            stamp(
                tile, sign, ink, height, rng.uniform(0.9, 1.1), (rng.gauss(0.5, 0.02), rng.gauss(0.5, 0.035))
            )
            page.paste(tile, (x, y))
        mark = rng.choices(["none", "cross", "shade"], [1, is_worked, 1.3 * is_worked])[0]
        if mark != "none":
            mask = hatching(rng) if mark == "shade" else tick(rng, label != PLAIN)
            depth = rng.uniform(75, 200 if mark == "shade" and label != PLAIN else 235)
            pencil.paste(round(depth), (x - SIDE // 4, y - SIDE // 4), mask)
        drawn.append(Drawn(x + SIDE / 2, y + SIDE / 2, SIDE, label, mark == "cross", mark == "shade"))

    noise = np.random.default_rng(rng.getrandbits(32))
    grain = 1 + rng.uniform(0, 0.5) * (noise.random((WIDTH, WIDTH), np.float32) - 0.5)
    clear = (1 - np.asarray(pencil, np.float32) / 255 * grain).clip(0, 1)[..., None]
    printed = np.asarray(page, np.float32)
    # Graphite darkens the paper, and its sheen may lighten the print.
    sheen = rng.choice([0, 0, rng.uniform(0, 50)])
    pixels = Image.fromarray((printed * clear + sheen * (1 - clear)).astype(np.uint8))
    size = round(WIDTH * rng.triangular(15, 40, 26) / SIDE)
    return photographed(rng, pixels.resize((size, size), Image.Resampling.BOX)), drawn, WIDTH
