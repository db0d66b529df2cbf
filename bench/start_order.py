"""Rewrites crates/ninefold-cli/start.ld from the functions that short runs of the release build call.

It needs valgrind. Run it when `bench/run contest` shows start-up growing.
"""

import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NINEFOLD = ROOT / "target" / "release" / "ninefold"

HEAD = """\
/* Written by bench/start_order.py. Linux maps a program 64 KiB at a time, as it is first touched, so the
   code of a short run is put side by side, and start-up costs the same however much other code there is.
   The patterns are mangled names without their hashes, and one that misses costs only speed. */
SECTIONS {
  .text.rare : { *(.text.*gimli* .text.*addr2line* .text.*demangle* .text.*backtrace_rs*) }
  .text.start : {
    /* The standard library as it comes compiled, and the kernels for processors that valgrind cannot play. */
    *(.text.main .text._R* .text.*vectorize_avx*)
"""
TAIL = "  }\n} INSERT BEFORE .text;\n"


def called(arguments: list[str], text: str) -> set[str]:
    with tempfile.TemporaryDirectory() as folder:
        given, profile = Path(folder, "input"), Path(folder, "profile")
        given.write_text(text)
        valgrind = ["valgrind", "--tool=callgrind", "--demangle=no", f"--callgrind-out-file={profile}"]
        subprocess.run([*valgrind, NINEFOLD, *arguments, given], check=True, capture_output=True)
        return set(re.findall(r"^c?fn=\(\d+\) _ZN(\S+)17h[0-9a-f]{16}E", profile.read_text(), re.MULTILINE))


def made(*arguments: str) -> str:
    return subprocess.run([NINEFOLD, *arguments], check=True, capture_output=True, text=True).stdout


def main() -> None:
    field = "100 100\n" + ("*...." * 20 + "\n") * 100 + "0 0\n"
    clues = "100 100\n" + (" ".join("0" * 102) + "\n") * 102
    puzzles = made("generate", "puzzle", "--level", "expert", "--count", "9", "--seed", "1")
    runs = [called(["count"], field) | called(["solve"], clues), called(["solve", "--threads", "1"], puzzles)]
    lines = ""
    for names in runs[0], runs[1] - runs[0]:
        lines += "    *(\n" + "".join(f"      .text.*{name}17h*\n" for name in sorted(names)) + "    )\n"
    (ROOT / "crates" / "ninefold-cli" / "start.ld").write_text(HEAD + lines + TAIL)


if __name__ == "__main__":
    main()
