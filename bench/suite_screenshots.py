"""Reading real screenshots: how many are exact, and the time beside that of decoding them."""

import json
import subprocess
from pathlib import Path

from harness import NINEFOLD, SCRATCH, Record, cases, corpus, table
from PIL import Image
from readings import TIMES, outcome, times

# A label, the scale, and the file's extension.
WEAR = [
    ("As they are", 1, "png"),
    ("JPEG 75", 1, "jpg"),
    ("x 1.37", 1.37, "png"),
    ("x 1.37, JPEG 75", 1.37, "jpg"),
]
SCREENS = [(1920, 1080), (4000, 3000)]


def trial(file: Path, truth: Record) -> str:
    command = [NINEFOLD, "convert", "--rules", truth["rules"], str(file)]
    run = subprocess.run(command, check=False, capture_output=True)
    if run.returncode:
        return "Refused"
    return outcome(json.loads(run.stdout), truth, "X").removesuffix(" but doubted")


def run() -> None:
    folder, rows = corpus("screenshots"), []
    samples = cases("screenshots/cases.jsonl")
    names = ["Exact", "Wrong and doubted", "Refused", "Wrong"]
    for label, scale, extension in WEAR:
        outcomes = []
        for case in samples:
            picture, file = Image.open(folder / case["file"]).convert("RGB"), SCRATCH / f"worn.{extension}"
            size = (round(picture.width * scale), round(picture.height * scale))
            picture.resize(size, Image.Resampling.LANCZOS).save(file, quality=75, compress_level=1)
            outcomes.append(trial(file, case["expect"]))
        rows.append([label, *(str(outcomes.count(name)) for name in names)])
    table(f"{len(samples)} real screenshots", ["Pictures", *names], rows)

    rows = []
    desktop = Image.open(folder / "classic-win2000-desktop.png").convert("RGB")
    game = Image.open(folder / "qt-light-expert.png").convert("RGB")
    for width, height in SCREENS:
        screen = desktop.resize((width, height), Image.Resampling.BICUBIC)
        window = game.resize((width * 6 // 10, width * 6 // 10 * game.height // game.width))
        screen.paste(window, (width // 20, height // 5))
        for extension in ("png", "jpg"):
            file = SCRATCH / f"screen.{extension}"
            screen.save(file, quality=85)
            rows.append([f"{width}x{height} {extension.upper()}", *times(file)])
    table("An expert game on a desktop: whole process", ["Picture", *TIMES], rows)
