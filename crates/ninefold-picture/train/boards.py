"""Small boards on screens, in random looks, cut into labelled cells."""

import io
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import fonts
import numpy as np
import signs
from PIL import Image, ImageDraw, ImageFilter
from signs import Colour

# The classes after the ten digits, in the order of `Glyph` in glyph.rs.
PLAIN, FLAG, QUERY, OTHER, MINE = range(10, 15)
CLASSES = 15
SHARES = [5, 9, 7, 7, 7, 7, 7, 6, 7, 6, 21, 14, 2, 5, 10]
# A cell is cut to 24 pixels, with a margin of two in which training shifts it.
CUT = 28
CELLS = 4


class Drawn(NamedTuple):
    """A cell: its middle and its side in pixels, and what it holds."""

    x: float
    y: float
    side: int
    label: int
    is_crossed: bool
    is_shaded: bool


def luma(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def shade(colour: Colour, by: float) -> Colour:
    red, green, blue = (min(255, max(0, round(part + by))) for part in colour)
    return red, green, blue


def any_colour(rng: Random, spread: int) -> Colour:
    grey = rng.choice([rng.randint(0, 255), rng.randint(170, 255)])
    return shade(
        (rng.randint(-spread, spread), rng.randint(-spread, spread), rng.randint(-spread, spread)), grey
    )


def ink_on(ground: Colour, rng: Random) -> Colour:
    if rng.random() < 0.1:
        return shade(ground, rng.uniform(16, 50) * (1 if luma(ground) < 128 else -1))
    while True:
        pure = (rng.choice([0, 128, 255]), rng.choice([0, 0, 128]), rng.choice([0, 128, 255]))
        ink = rng.choice([pure, any_colour(rng, 0), any_colour(rng, 130)])
        apart = abs(luma(ink) - luma(ground))
        if apart > 45 or (apart > 15 and max(abs(a - b) for a, b in zip(ink, ground, strict=True)) > 110):
            return ink


def face(rng: Random, side: int, ground: Colour, line: Colour) -> Image.Image:
    """An empty cell: flat or glossy, and ruled, bevelled, shadowed or set apart by gaps."""
    tile = Image.new("RGB", (side, side), ground)
    if rng.random() < 0.3:
        knots, depth = rng.choice([2, 2, 3]), rng.uniform(8, 45)
        gloss = Image.new("RGB", (knots, knots))
        gloss.putdata([shade(ground, rng.uniform(-depth, depth)) for _ in range(knots * knots)])
        tile = gloss.resize((side, side), Image.Resampling.BICUBIC)
    draw, last = ImageDraw.Draw(tile), side - 1
    if rng.random() < 0.08:
        draw.rectangle((0, 0, last, side * rng.uniform(0.3, 0.55)), shade(ground, rng.uniform(8, 35)))
    kind = rng.randrange(7)
    if kind < 3:
        light, dark = shade(ground, rng.uniform(20, 90)), shade(ground, -rng.uniform(20, 110))
        near, far = (light, dark) if kind < 2 else (dark, ground)
        for at in range(max(1, round(side * rng.uniform(0.04, 0.15)))):
            draw.line([(at, last - at), (at, at), (last - at, at)], near)
            draw.line([(at, last - at), (last - at, last - at), (last - at, at)], far)
    if kind in (3, 4) or rng.random() < 0.2:
        width = max(1, round(side * rng.uniform(0, 0.07)))
        draw.rectangle((0, 0, last, width - 1), line)
        draw.rectangle((0, 0, width - 1, last), line)
    if kind == 5:
        gap, mask = side * rng.uniform(0.02, 0.11), Image.new("L", (side, side), 255)
        ImageDraw.Draw(mask).rounded_rectangle(
            (gap, gap, last - gap, last - gap), side * rng.uniform(0, 0.25), 0
        )
        tile.paste(line, mask=mask)
    return tile


def edged(rng: Random, tile: Image.Image, colour: Colour) -> None:
    """Draws along some sides the thick line that goes round an opened area or a block of cells."""
    side = tile.width
    width = max(1, round(side * rng.uniform(0.04, 0.14)))
    strips = [
        (0, 0, side, width),
        (0, 0, width, side),
        (0, side - width, side, side),
        (side - width, 0, side, side),
    ]
    for strip in rng.sample(strips, rng.randint(1, 3)):
        tile.paste(colour, strip)


def stamp(
    tile: Image.Image, sign: Image.Image, ink: Colour, height: float, wide: float, at: signs.Point
) -> None:
    """Draws a mask in `ink`, or a coloured sign. Sizes and places are shares of the cell."""
    side = tile.width
    width = min(0.85, height * wide * sign.width / sign.height)
    sign = sign.resize((max(1, round(width * side)), max(1, round(height * side))), Image.Resampling.BOX)
    corner = (round(at[0] * side - sign.width / 2), round(at[1] * side - sign.height / 2))
    tile.paste(ink if sign.mode == "L" else sign, corner, sign)


def cell(rng: Random, tile: Image.Image, ground: Colour, label: int) -> bool:
    """Draws a sign of this class, and says whether it crossed the cell out too."""
    ink, side = ink_on(ground, rng), tile.width
    at = (rng.gauss(0.5, 0.025), rng.gauss(0.5, 0.035))
    height = max(rng.triangular(0.3, 0.84, 0.58), 7 / side)
    crossed = label <= PLAIN and rng.random() < (0.3 if label == PLAIN else 0.13)
    if crossed:
        pale = shade(ground, rng.uniform(35, 120) * (1 if luma(ground) < 128 else -1))
        colour = rng.choice([pale, pale, ink, ink_on(ground, rng)])
        if label == PLAIN and rng.random() < 0.2:
            stamp(tile, signs.dot(), colour, rng.uniform(0.12, 0.3), 1, at)
        elif label == PLAIN:
            stamp(tile, signs.cross(rng, 8), colour, rng.uniform(0.25, 1), 1, at)
        elif rng.random() < 0.3:
            corner = (rng.uniform(0.76, 0.84), rng.choice([0.2, 0.8, 0.8]))
            stamp(tile, signs.cross(rng, 10), colour, rng.uniform(0.15, 0.26), 1, corner)
            height, at = min(height, 0.55), (at[0] - 0.04, at[1])
        else:
            stamp(tile, signs.cross(rng, 4), colour, rng.uniform(0.7, 1), 1.2, (0.5, 0.5))
    if label == PLAIN:
        return crossed
    if label == FLAG:
        red = (rng.randint(170, 255), rng.randint(0, 70), rng.randint(0, 50))
        cloth = red if rng.random() < 0.6 and abs(red[0] - ground[0]) + ground[1] > 120 else ink
        sign = signs.flag(rng, cloth, rng.choice([cloth, cloth, (0, 0, 0), (0, 0, 0), any_colour(rng, 20)]))
        sign, height = (
            fonts.any_icon(rng, signs.FLAGS) if rng.random() < 0.12 else sign,
            max(height, 0.36, 8 / side),
        )
    elif label == MINE:
        ink = (0, 0, 0) if luma(ground) > 60 and rng.random() < 0.5 else ink
        sign, height = signs.mine(rng, ink), max(rng.uniform(0.33, 0.9), 8 / side)
    elif label == OTHER:
        sign = signs.stranger(rng)
        height = min(height, 0.9 * sign.height / sign.width)
    elif label != QUERY and rng.random() < 0.3:
        sign, height = signs.blocky(label, rng), max(height, 9 / side)
    else:
        sign = fonts.typeset(
            fonts.any_font(rng), "?" if label == QUERY else str(label), rng.choice([0, 0, 0, 1, 2])
        )
    wide = rng.uniform(0.9, 1.1) if label == MINE else rng.uniform(0.8, 1.3)
    if rng.random() < 0.08 and sign.mode == "L":
        stamp(tile, sign, shade(ground, rng.uniform(-70, 70)), height, wide, (at[0] + 0.04, at[1] + 0.04))
    stamp(tile, sign, ink, height, wide, at)
    if label in (FLAG, MINE) and rng.random() < (0.1 if label == FLAG else 0.2):
        # A lost game's wrong flag.
        colour = rng.choice([(255, 0, 0), (200, 20, 20)] if ink[0] < 150 else [ink_on(ground, rng)])
        stamp(tile, signs.cross(rng, 8, 4), colour, rng.uniform(max(height, 0.7), 0.95), 1, (0.5, 0.5))
        return True
    return crossed


def intrude(rng: Random, tile: Image.Image, ground: Colour) -> bool:
    """Lays something over the cell, and says whether that hides its middle. A near miss is not drawn."""
    layer, quarter = signs.intruder(rng, tile.width, ink_on(ground, rng)), round(tile.width / 4)
    hidden = (np.asarray(layer)[quarter:-quarter, quarter:-quarter, 3] > 128).mean()
    if hidden < 0.03 or 0.12 < hidden < 0.8:
        tile.paste(layer, mask=layer)
    return bool(0.12 < hidden < 0.8)


def photographed(rng: Random, board: Image.Image, moire: float = 0) -> Image.Image:
    """The board out of focus, in a poor light with the edge of a shadow, and noisy."""
    side, noise = board.width / (CELLS + 0.6), np.random.default_rng(rng.getrandbits(32))
    board = board.filter(ImageFilter.GaussianBlur([side * rng.triangular(0, 0.062, 0.02) for _ in "xy"]))
    x, y = np.ogrid[: board.width, : board.width]
    edge, stripes = ((x - side * 2) * rng.gauss(0, 1) + (y - side * 2) * rng.gauss(0, 1) for _ in range(2))
    light = 1 - rng.choice([0, 0, 0.1, 0.25]) * (1 + np.tanh(edge / side * rng.uniform(0.3, 3)))
    light *= 1 + moire * np.sin(stripes * rng.uniform(0.1, 1))
    colour = rng.uniform(0.5, 0.9) * np.array(
        [rng.uniform(0.9, 1.05), 1, rng.uniform(0.75, 1.05)], np.float32
    )
    pixels = np.asarray(board) * light.astype(np.float32)[..., None] * colour + rng.uniform(0, 35)
    pixels += noise.standard_normal((board.width, board.width, 1), np.float32) * rng.triangular(0, 7, 1)
    board = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    return compressed(rng, board.filter(ImageFilter.SHARPEN) if rng.random() < 0.15 else board)


def compressed(rng: Random, board: Image.Image) -> Image.Image:
    if rng.random() < 0.5:
        return board
    file = io.BytesIO()
    board.save(file, "JPEG", quality=rng.randint(55, 92))
    return Image.open(file).convert("RGB")


def worn(rng: Random, board: Image.Image, side: int) -> Image.Image:
    """The board as it is after being photographed, or zoomed and saved."""
    if side > 18 and rng.random() < 0.2:
        return photographed(rng, board, rng.uniform(0, 0.08))
    if rng.random() < 0.5:
        size = round(board.width * rng.uniform(max(0.6, 14 / side), 1.5))
        board = board.resize((size, size), rng.choice(list(Image.Resampling)))
    if rng.random() < 0.1 and board.width > 22 * CELLS:
        board = board.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 0.9)))
    return compressed(rng, board)


def board(rng: Random) -> tuple[Image.Image, list[Drawn], int]:
    """A game on a screen, its cells, and the width at which they are measured."""
    side, margin = (
        rng.choice([rng.randint(13, 20), 16, rng.randint(18, 30), rng.randint(24, 44)]),
        rng.randint(6, 13),
    )
    grounds = [any_colour(rng, rng.choice([0, 0, 25, 80])) for _ in range(3)]
    grounds[1] = rng.choice(grounds[:2])
    line = rng.choice([any_colour(rng, 10), shade(grounds[0], rng.uniform(-90, 40))])
    faces = [face(rng, side, ground, line) for ground in grounds]
    board = Image.new("RGB", (side * CELLS + 2 * margin,) * 2, line)
    drawn = []
    for index, label in enumerate(rng.choices(range(CLASSES), SHARES, k=CELLS * CELLS)):
        look, x, y = rng.randrange(3), margin + index % CELLS * side, margin + index // CELLS * side
        tile = faces[look].copy()
        if rng.random() < 0.1:
            edged(rng, tile, rng.choice([line, any_colour(rng, 80)]))
        is_crossed = cell(rng, tile, grounds[look], label)
        if not is_crossed and rng.random() < (0.35 if label == PLAIN else 0.03):
            label = OTHER if intrude(rng, tile, grounds[look]) else label
        drawn.append(Drawn(x + side / 2, y + side / 2, side, label, is_crossed, False))
        board.paste(tile, (x, y))
    return worn(rng, board, side), drawn, board.width


def cut(rng: Random, board: Image.Image, drawn: list[Drawn], width: int) -> Iterator[tuple[bytes, Drawn]]:
    """Each cell's pixels."""
    for one in drawn:
        half = one.side / 2 * CUT / 24 * rng.uniform(0.93, 1.03)
        edges = (one.x - half, one.y - half, one.x + half, one.y + half)
        left, top, right, bottom = (edge * board.width / width for edge in edges)
        yield board.resize((CUT, CUT), Image.Resampling.BILINEAR, (left, top, right, bottom)).tobytes(), one
