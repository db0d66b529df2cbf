"""The pinned fonts, which `run` unpacks: a folder for each package. No installed font is used."""

from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

FOLDER = Path(__file__).resolve().parents[3] / "target/train/fonts"
SIZE = 48

AWESOME, MATERIAL, SYMBOLA, EMOJI = ICONS = ("FontAwesome", "MaterialIcons", "Symbola", "NotoColorEmoji")
WITHOUT_DIGITS = (*ICONS, "fontawesome", "D05", "Standard", "Z003", "LinBiolinum_K", "LinLibertine_I")
RARE = ("Ita", "Obl", "obl", "ital", "slant", "Thin", "Hair", "ExtraLight", "RI.", "BI.", "ZI.", "dunh")
# Plain faces such as most programs and books use are drawn this much more often.
COMMON = {"dejavu-core": 4, "liberation2": 4, "roboto-unhinted": 4, "open-sans": 3, "urw-base35": 4}


@cache
def files() -> list[Path]:
    return sorted(path for path in FOLDER.rglob("*.?tf") if not path.is_symlink())


@cache
def families(upright: bool) -> list[list[Path]]:
    packages: dict[str, list[Path]] = {}
    for path in files():
        if not path.name.startswith(WITHOUT_DIGITS) and not (
            upright and any(word in path.name for word in RARE)
        ):
            packages.setdefault(path.relative_to(FOLDER).parts[0].removeprefix("fonts-"), []).append(path)
    return [paths for name, paths in packages.items() for _ in range(COMMON.get(name, 1))]


def any_font(rng: Random) -> Path:
    return rng.choice(rng.choice(families(rng.random() > 0.1)))


@cache
def loaded(font: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def typeset(font: Path, text: str, weight: int = 0) -> Image.Image:
    mask = Image.new("L", (SIZE * (len(text) + 1), SIZE * 2))
    ImageDraw.Draw(mask).text((12, 12), text, 255, loaded(font, SIZE), stroke_width=weight)
    return mask.crop(mask.getbbox())


@cache
def icon(family: str, character: str) -> Image.Image:
    """A mask, or for an emoji a picture in colour."""
    font = next(path for path in files() if path.name.startswith(family))
    if family != EMOJI:
        return typeset(font, character)
    sign = Image.new("RGBA", (140, 140))
    ImageDraw.Draw(sign).text((0, 0), character, font=loaded(font, 109), embedded_color=True)
    return sign.crop(sign.getbbox()).reduce(2)


def any_icon(rng: Random, choices: dict[str, str]) -> Image.Image:
    return icon(*rng.choice([(family, one) for family, characters in choices.items() for one in characters]))
