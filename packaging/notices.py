#!/usr/bin/env python3
"""Prints the licences of the others' work that a package holds.

`notices.py wheel` is for the wheel, and `notices.py web` for the site and the npm package.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The crate that each is built from, and its target.
PACKAGES = {"wheel": ("ninefold-python", "host-tuple"), "web": ("ninefold-web", "wasm32-unknown-unknown")}
NOTICE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
HEAD = """\
This package holds work by others, under the licences below. It also holds parts of Rust's standard library,
which is by the Rust Project Contributors and under MIT OR Apache-2.0."""

# A name with its version, the licence's name, and the files that state it.
Work = tuple[str, str, list[Path]]


def stated_in(folder: Path, licence: str) -> list[Path]:
    """Where there is a choice of licences, and MIT is one, the others are left out."""
    files = sorted(path for path in folder.iterdir() if path.is_file() and NOTICE.match(path.name))
    mit = [path for path in files if "MIT" in path.name.upper()]
    return mit if mit and " AND " not in licence else files


def crates(crate: str, target: str) -> Iterator[Work]:
    """All that the crate links. Macros and build scripts leave nothing of theirs in it, except the font."""

    def cargo(*words: str) -> str:
        return subprocess.check_output(
            ["cargo", *words, "--locked"], cwd=ROOT / "crates" / crate, encoding="utf-8"
        )

    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", "--target", target)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    for package in json.loads(cargo("metadata", "--format-version=1", "--filter-platform", target))[
        "packages"
    ]:
        name, version, licence = package["name"], package["version"], package["license"]
        folder = Path(package["manifest_path"]).parent
        if name == "dejavu":
            yield "DejaVu Sans", "Bitstream-Vera", list(folder.glob("assets/*/LICENSE"))
        elif (name, f"v{version}") in linked and package["source"]:
            yield f"{name} {version}", licence, stated_in(folder, licence)


def modules() -> Iterator[Work]:
    """What the page bundles. It must have been installed."""
    for place, package in json.loads((ROOT / "web/package-lock.json").read_bytes())["packages"].items():
        if place and not any(package.get(key) for key in ("dev", "devOptional", "optional", "link")):
            name, licence = place.rpartition("node_modules/")[2], package["license"]
            yield f"{name} {package['version']}", licence, stated_in(ROOT / "web" / place, licence)


def notices(package: str) -> str:
    """Each text once, under all the works that have it."""
    holders: dict[str, list[str]] = {}
    for name, licence, files in [*crates(*PACKAGES[package]), *(modules() if package == "web" else [])]:
        if not files and (" AND " in licence or "Apache-2.0" not in licence):
            raise SystemExit(f"error: {name} is under {licence}, and comes without its notice")
        text = "\n\n".join(path.read_text(encoding="utf-8").strip() for path in files)
        holders.setdefault(text or "Taken under Apache-2.0: see LICENSE-APACHE.", []).append(
            f"{name} ({licence})"
        )
    sections = ["\n".join(names) + f"\n\n{text}" for text, names in holders.items()]
    return f"\n\n{'=' * 80}\n".join([HEAD, *sections]) + "\n"


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in PACKAGES:
        raise SystemExit(f"usage: notices.py {'|'.join(PACKAGES)}")
    sys.stdout.buffer.write(notices(sys.argv[1]).encode())
