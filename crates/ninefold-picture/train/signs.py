"""What may stand in a cell, drawn at random: digits, flags, crosses and things that are none of them."""

import math
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Point = tuple[float, float]

# Signs are drawn in a square of this many pixels, and scaled down.
SIDE = 48

# Debian's fonts-dejavu, -liberation2, -roboto-unhinted, -open-sans, -freefont-ttf, -cantarell,
# -urw-base35 and -crosextra-carlito.
FAMILIES: tuple[str, ...] = ("DejaVuS", "Liberation", "Roboto", "OpenSans", "Free", "Cantarell", "Carlito")
FAMILIES += ("Nimbus", "URW", "C059", "P052")
FONTS = sorted(
    str(path) for path in Path("/usr/share/fonts").rglob("*.?tf") if path.name.startswith(FAMILIES)
)
UPRIGHT = [font for font in FONTS if not any(word in font for word in ("Italic", "Oblique", "Thin"))]


@cache
def typeset(font: str, text: str, weight: int = 0) -> Image.Image:
    mask = Image.new("L", (SIDE * (len(text) + 1), SIDE * 2))
    ImageDraw.Draw(mask).text((12, 12), text, 255, ImageFont.truetype(font, SIDE), stroke_width=weight)
    return mask.crop(mask.getbbox())


def skeleton(digit: int, rng: Random) -> list[list[Point]]:
    """The strokes of a digit in the unit square, as pixel fonts and segment displays have them."""
    c = rng.choice([0, 0.08, 0.12, 0.16, 0.22])
    m = rng.uniform(0.42, 0.54)
    hook = rng.choice([0, 0, 0.08, 0.15])

    def loop(top: float, bottom: float) -> list[Point]:
        left = [(c, bottom), (0, bottom - c), (0, top + c), (c, top)]
        return [*left, *[(1 - x, y) for x, y in reversed(left)], left[0]]

    bowl = [(1 - c, m), (1, m + c), (1, 1 - c), (1 - c, 1), (0, 1)]
    cap = [(0, c + hook), (0, c), (c, 0), (1 - c, 0), (1, c)]
    six = [[(rng.uniform(0.7, 1), 0), (c, 0), (0, c), (0, 1 - c)], loop(m, 1)]
    stem, bar = rng.uniform(0.65, 1), rng.uniform(0.45, 0.72)
    beak = [(0.5, 0), (rng.uniform(0.1, 0.3), rng.choice([0, 0.15, 0.25, 0.3]))]
    foot = [(0.15, 1.0), (0.85, 1.0)]
    shapes: list[list[list[list[Point]]]] = [
        [[loop(0, 1)]],
        [[[(0.5, 0), (0.5, 1)], *extra] for extra in ([], [beak], [beak, foot], [beak, foot], [beak, foot])],
        [
            [[*cap, (1, m - c), (1 - c, m), (c, m), (0, m + c), (0, 1), (1, 1)]],
            [[*cap, (1, rng.uniform(0.25, 0.4)), (0, rng.uniform(0.8, 1)), (0, 1), (1, 1)]],
        ],
        [[[(0, 0), (1 - c, 0), (1, c), (1, m - c), (1 - c, m), (rng.uniform(0.1, 0.5), m)], bowl]],
        [
            [[(top, 0), (0, bar), (1, bar)], [(stem, 0), (stem, 1)]]
            for top in (0, rng.uniform(0.15, 0.35), rng.uniform(0.15, 0.35), stem)
        ],
        [[[(1, 0), (0, 0), (0, m), *bowl]]],
        [six],
        [
            [[(0, hook), (0, 0), (1, 0), (1, rng.uniform(0, 0.3)), *tail]]
            for tail in ([(0.4, 1)], [(0.55, 1)], [(0.45, 0.65), (0.45, 1)], [(1, 1)])
        ],
        [[loop(0, m), loop(m, 1)]],
        [[[(1 - x, 1 - y) for x, y in stroke] for stroke in six]],
    ]
    return rng.choice(shapes[digit])


def blocky(digit: int, rng: Random) -> Image.Image:
    """A digit drawn with a square pen on a coarse grid."""
    height = rng.choice([7, 8, 9, 10, 10, 10, 11, 12, 14, 20, 30])
    width = max(5, round(height * rng.uniform(0.6, 1.1)))
    tall = max(1, round(height * rng.uniform(0.08, 0.23)))
    wide = max(1, min(round(tall * rng.uniform(1, 1.7)), round(width * 0.36)))
    mask = Image.new("L", (width, height))
    draw = ImageDraw.Draw(mask)
    for stroke in skeleton(digit, rng):
        path = [(round(x * (width - wide)), round(y * (height - tall))) for x, y in stroke]
        for right in range(wide):
            for down in range(tall):
                draw.line([(x + right, y + down) for x, y in path], 255)
    mask = mask.resize((width * 4, height * 4), Image.Resampling.NEAREST)
    return mask.crop(mask.getbbox())


def flag(rng: Random, cloth: Colour, pole: Colour) -> Image.Image:
    sign = Image.new("RGBA", (SIDE, SIDE))
    draw = ImageDraw.Draw(sign)
    x, reach, drop = rng.uniform(4, 22), rng.uniform(18, 34), rng.uniform(20, 32)
    thick, lean = rng.uniform(1, 3.2), rng.choice([0, 0, 0, rng.uniform(-5, 9)])
    tip, wave = min(x + reach, SIDE - 1), rng.uniform(2, 7)
    middle = (x + tip) / 2
    draw.line([(x, 0), (x + lean, SIDE)], pole, round(2 * thick))
    half, rise = rng.uniform(6, 21), rng.uniform(4, 14)
    foot = x + lean - rng.uniform(0, 3)
    match rng.randrange(6):
        case 0:
            draw.polygon([(foot - half, SIDE), (foot, SIDE - rise), (foot + half, SIDE)], pole)
        case 1:
            draw.ellipse(
                (foot - half * 0.7, SIDE - rise, foot + half * 0.7, SIDE + rng.choice([0, rise])), pole
            )
        case 2 | 3:
            draw.rectangle((foot - half, SIDE - rise * 0.7, foot + half, SIDE), pole)
            draw.rectangle((foot - half / 2, SIDE - rise, foot + half / 2, SIDE), pole)
    pennant = [(tip, drop * rng.uniform(0.35, 0.7))]
    outline = rng.choice(
        [pennant] * 4
        + [
            [(tip, 0), (tip, drop)],
            [(tip, 0), (tip - 2 * wave, drop / 2), (tip, drop)],
            [
                (middle, 0),
                (middle, wave),
                (tip, wave),
                (tip, drop + wave),
                (middle, drop + wave),
                (middle, drop),
            ],
            [(middle, wave), (tip, 0), (tip, drop), (middle, drop + wave)],
        ]
    )
    edge = pole if rng.random() < 0.15 else None
    draw.polygon([(x - thick, 0), *outline, (x - thick, drop)], cloth, edge, 2)
    sign = sign.crop(sign.getbbox())
    return sign.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if rng.random() < 0.45 else sign


def cross(rng: Random, thickest: int) -> Image.Image:
    mask = Image.new("L", (SIDE, SIDE))
    draw, width = ImageDraw.Draw(mask), rng.randint(2, thickest)
    draw.line((0, 0, SIDE, SIDE), 255, width)
    draw.line((0, SIDE, SIDE, 0), 255, width)
    return mask


def dot() -> Image.Image:
    mask = Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(mask).ellipse((0, 0, SIDE - 1, SIDE - 1), 255)
    return mask


def stranger(rng: Random) -> Image.Image:
    """A mine, a letter, a word, a longer number or a scribble."""
    kind = rng.randrange(5)
    if kind == 0:
        return typeset(rng.choice(UPRIGHT), rng.choice("ACEHKMNRUVWaehkmnuw#%@"))
    if kind == 1:
        return typeset(
            rng.choice(UPRIGHT), rng.choice(["10", "12", "25", "40%", "7%", "me", "Edit", "0:3", "99"])
        )
    mask = Image.new("L", (SIDE, SIDE))
    draw = ImageDraw.Draw(mask)
    if kind == 2:
        for _ in range(rng.randint(4, 9)):
            x, y = rng.randrange(-8, SIDE - 8), rng.randrange(-8, SIDE - 8)
            shape = rng.choice([draw.rectangle, draw.ellipse])
            shape((x, y, x + rng.randint(9, 30), y + rng.randint(9, 30)), rng.randint(90, 255))
        return mask
    radius, spikes, width = rng.uniform(14, 20), rng.choice([6, 8, 8, 12]), rng.randint(3, 7)
    for spike in range(spikes):
        angle = 2 * math.pi * spike / spikes
        draw.line((24, 24, 24 + 24 * math.cos(angle), 24 + 24 * math.sin(angle)), 255, width)
    draw.ellipse((24 - radius, 24 - radius, 24 + radius, 24 + radius), 255)
    draw.ellipse((15, 15, 22, 22), rng.choice([0, 255]))
    return mask
