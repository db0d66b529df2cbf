"""What may stand in a cell, drawn at random: digits, flags, mines, crosses and other things."""

import math
from random import Random

import fonts
from fonts import AWESOME, EMOJI, MATERIAL, SYMBOLA
from PIL import Image, ImageDraw, ImageFilter

Colour = tuple[int, int, int]
Point = tuple[float, float]

# Signs are drawn in a square of this many pixels, and scaled down.
SIDE = 48

FLAGS = {AWESOME: "\uf024\uf11d", MATERIAL: "\ue153\ue16e\uef75", SYMBOLA: "⚑⚐🚩", EMOJI: "🚩🚩"}
MINES = {
    AWESOME: "\uf1e2\uf013\uf0a3\uf069",
    MATERIAL: "\uf221\ue3ac",
    SYMBOLA: "💣💥✹✺☀",
    EMOJI: "💣💣💣💥💥",
}
# Clocks, faces, menus and the like, which stand beside a counter.
ICONS = {
    AWESOME: "\uf017\uf118\uf0c9\uf021\uf060\uf028\uf091\uf1e0\uf0eb",
    MATERIAL: "\ue425\ue192",
    EMOJI: "🙂⏱⏰",
}
HANDS = {AWESOME: "\uf25a\uf0a6\uf245"}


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


def cross(rng: Random, thickest: int, thinnest: int = 2) -> Image.Image:
    mask = Image.new("L", (SIDE, SIDE))
    draw, width = ImageDraw.Draw(mask), rng.randint(thinnest, thickest)
    draw.line((0, 0, SIDE, SIDE), 255, width)
    draw.line((0, SIDE, SIDE, 0), 255, width)
    return mask


def dot() -> Image.Image:
    mask = Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(mask).ellipse((0, 0, SIDE - 1, SIDE - 1), 255)
    return mask


def mine(rng: Random, ink: Colour) -> Image.Image:
    """A ball with spikes or a fuse, a burst, or only a disc."""
    if rng.random() < 0.25:
        return fonts.any_icon(rng, MINES)
    sign = Image.new("RGBA", (SIDE, SIDE))
    draw, kind = ImageDraw.Draw(sign), rng.randrange(8)
    radius, spikes = rng.uniform(12, 20) if kind else 23, rng.choice([6, 6, 8, 8, 8, 8, 10, 12])
    width, slant, start = rng.randint(3, 8), rng.choice([1, 1, 0.9]), rng.choice([0, 0, rng.random()])

    def at(spike: float, reach: float) -> Point:
        angle = 2 * math.pi * (spike + start) / spikes
        return 23.5 + reach * math.cos(angle), 23.5 + reach * math.sin(angle)

    if kind == 1:
        draw.line([at(6.8, 0), at(6.8, 24), at(7.1, 28)], ink, width)
    elif kind in (2, 3):
        rough = rng.choice([0, 0, 7])
        tips = [at(n / 2, radius - 3 if n % 2 else 24 - rough * rng.random()) for n in range(2 * spikes)]
        draw.polygon(tips, ink)
        radius -= 3
    elif kind:
        for spike in range(spikes):
            draw.line([at(spike, 0), at(spike, 24 * slant ** (spike % 2))], ink, width)
    draw.circle((23.5, 23.5), radius, ink)
    if rng.random() < 0.55:
        shine = rng.choice([(255, 255, 255), (255, 255, 255), (150, 150, 150), (255, 200, 40)])
        off = rng.choice([0, 5, 5, 6])
        draw.circle((23.5 - off, 23.5 - off), rng.uniform(2, 5), shine)
    return sign.crop(sign.getbbox())


def turned_digit(rng: Random) -> Image.Image:
    """A digit on its side or its head, by which a turned picture is known."""
    quarters = rng.choice([1, 2, 3])
    digit = rng.choice("347" if quarters == 2 else "123456789")
    return fonts.typeset(fonts.any_font(rng), digit).rotate(90 * quarters, expand=True)


def stranger(rng: Random) -> Image.Image:
    """A letter, a word, a longer number, an icon or a scribble."""
    kind = rng.randrange(7)
    if kind < 2:
        return fonts.typeset(fonts.any_font(rng), rng.choice("ACEHKLMNRUVWacdehkmnruw#%@"))
    if kind == 2:
        words = ["10", "12", "25", "40%", "7%", "me", "Edit", "0:3", "99"]
        return fonts.typeset(fonts.any_font(rng), rng.choice(words))
    if kind == 3:
        return fonts.any_icon(rng, ICONS)
    if kind < 6:
        return turned_digit(rng)
    mask = Image.new("L", (SIDE, SIDE))
    draw = ImageDraw.Draw(mask)
    for _ in range(rng.randint(4, 9)):
        x, y = rng.randrange(-8, SIDE - 8), rng.randrange(-8, SIDE - 8)
        shape = rng.choice([draw.rectangle, draw.ellipse])
        shape((x, y, x + rng.randint(9, 30), y + rng.randint(9, 30)), rng.randint(90, 255))
    return mask


def pointer(rng: Random) -> Image.Image:
    """An arrow or a hand, white with a black edge or the other way round."""
    body, edge = rng.choice([("white", "black"), ("white", "black"), ("black", "white")])
    sign = Image.new("RGBA", (SIDE + 8, SIDE + 8))
    if rng.random() < 0.25:
        lines = fonts.any_icon(rng, HANDS)
        sign.paste(body, (4, 4), lines.filter(ImageFilter.MaxFilter(9)))
        sign.paste(edge, (4, 4), lines)
    else:
        wing, tail = rng.uniform(26, 33), rng.uniform(42, 50)
        arrow = [(0, 0), (wing, wing), (17, wing), (25, tail - 3), (18, tail), (10, wing + 2), (0, wing + 11)]
        ImageDraw.Draw(sign).polygon(arrow, body, edge, rng.randint(2, 4))
    return sign.crop(sign.getbbox())


def intruder(rng: Random, side: int, colour: Colour) -> Image.Image:
    """What may lie over a cell of this side: a pointer, a part of a ring, or the corner of a dialog."""
    size = 2 * side
    layer = Image.new("RGBA", (size, size))
    draw, kind = ImageDraw.Draw(layer), rng.randrange(5)
    x, y = rng.uniform(-0.3, 0.8) * size, rng.uniform(-0.4, 0.7) * size
    if kind < 2:
        sign = pointer(rng)
        height = size * rng.uniform(0.4, 1.3)
        layer.paste(
            sign.resize((round(height * sign.width / sign.height), round(height))), (round(x), round(y))
        )
    elif kind < 4:
        radius, angle = size * rng.uniform(0.45, 1.6), rng.uniform(0, 2 * math.pi)
        away = rng.choice([0, radius + size * rng.uniform(-0.5, 0.5), radius + size * rng.uniform(-0.3, 0.3)])
        centre = (side + away * math.cos(angle), side + away * math.sin(angle))
        tint = (rng.randint(0, 255), rng.randint(0, 255), rng.randint(0, 255), rng.choice([0, 0, 60]))
        draw.circle(centre, radius, tint, colour, max(2, round(size * rng.uniform(0.03, 0.12))))
    else:
        box = (rng.choice([x, -size]), y, 3 * size, 3 * size)
        draw.rounded_rectangle(box, rng.choice([0, side]), colour, rng.choice([colour, (0, 0, 0)]), 2)
        layer = layer.rotate(90 * rng.randrange(4))
    return layer.reduce(2)
