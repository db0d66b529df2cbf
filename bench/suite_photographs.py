"""Reading simulated photographs: how many are exact, and the time beside that of decoding one.

The fonts are not among the reader's: Debian's packages below, which this suite unpacks for itself.
"""

import subprocess
from pathlib import Path
from random import Random

from camera import page, photograph
from harness import NINEFOLD, SCRATCH, Record, cases, corpus, output, records, require, table
from PIL import Image
from readings import OUTCOMES, TIMES, outcome, times

FONTS = ["paratype", "cabin", "sil-charis", "b612", "karla", "manrope", "clear-sans", "ebgaramond"]
UNUSUAL = ("Ital", "Tamil", "Thin", "ExtraL", "56F", "76F")
PHOTO = SCRATCH / "photo.jpg"


def fonts() -> list[Path]:
    folder = SCRATCH / "fonts"
    if not folder.exists():
        folder.mkdir(parents=True)
        subprocess.run(["apt-get", "download", *(f"fonts-{name}" for name in FONTS)], cwd=folder, check=True)
        for package in list(folder.glob("*.deb")):
            output(["dpkg-deb", "--extract", package, folder])
    return sorted(font for font in folder.rglob("*.?tf") if not any(word in font.name for word in UNUSUAL))


def trial(photo: Image.Image, truths: list[Record], marks: str) -> str:
    """The worst outcome among its grids, with no flag given."""
    photo.save(PHOTO, quality=80)
    run = subprocess.run([NINEFOLD, "convert", PHOTO], check=False, capture_output=True, text=True)
    if run.returncode:
        return "Refused"
    grids = records(run.stdout)
    if len(grids) != len(truths):
        return "Wrong and doubted" if "left out another grid" in run.stderr else "Wrong"
    return max((outcome(*pair, marks) for pair in zip(grids, truths, strict=True)), key=OUTCOMES.index)


def half_solved(rng: Random, puzzle: Record) -> Record:
    reach, rows = rng.uniform(8, 20), enumerate(puzzle["solution"])
    return puzzle | {
        "marks": ["".join(v if r + c < reach else "?" for c, v in enumerate(row)) for r, row in rows]
    }


def run(count: int = 100) -> None:
    rng, faces, folder = Random(1), fonts(), corpus("screenshots")
    made = [NINEFOLD, "generate", "puzzle", "--size", "15x15", "--seed", "1", "--count", "30", "--to", "json"]
    puzzles, screens = records(output(made)), cases("screenshots/cases.jsonl")

    def printed(number: int, in_pencil: bool) -> str:
        chosen = rng.sample(puzzles, 2 if number % 5 == 4 else 1)
        chosen = [half_solved(rng, puzzle) if in_pencil else puzzle for puzzle in chosen]
        size = (1600, 1200) if len(chosen) == 1 else (2400, 1800)
        return trial(photograph(rng, page(rng, chosen, rng.choice(faces)), size, False), chosen, "X.")

    def screen(case: Record) -> str:
        picture = Image.open(folder / case["file"]).convert("RGB")
        size = (3200, 2400) if "desktop" in case["file"] else (2000, 1500)
        return trial(photograph(rng, picture, size, True), [case["expect"]], "X")

    trials = {
        "Printed 15x15, a fifth with two": [printed(number, False) for number in range(count)],
        "The same, half solved in pencil": [printed(number, True) for number in range(count // 2)],
        "The corpus's screenshots": [
            screen(screens[number % len(screens)]) for number in range(count * 19 // 25)
        ],
    }
    rows = [
        [name, str(len(all_)), *(str(all_.count(one)) for one in OUTCOMES)] for name, all_ in trials.items()
    ]
    table("Simulated photographs", ["Of", "Pictures", *OUTCOMES], rows)

    sheet = page(Random(1), puzzles[:1], faces[0])
    large = photograph(Random(5), sheet.resize((sheet.width * 2, sheet.height * 2)), (4000, 3000), False)
    require(trial(large, puzzles[:1], "X.") == "Exact", "the large photograph")
    table("A 12-megapixel JPEG: whole process", TIMES, [times(PHOTO)])
