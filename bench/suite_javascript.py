"""Expert odds in Node.js: the package as it is published, beside ms_toollib as WebAssembly."""

import gzip
import json
import subprocess

from harness import ROOT, SCRATCH, corpus, duration, output, table

PACKAGE = ROOT / "js" / "dist" / "package"
PEERS = ROOT / "bench" / "peers"
TARGET = "wasm32-unknown-unknown"


def run() -> None:
    subprocess.run([ROOT / "js" / "build"], check=True)
    build = ["cargo", "build", "--quiet", "--locked", "--release", "--target", TARGET]
    subprocess.run([*build, "--target-dir", SCRATCH / "toollib"], cwd=PEERS / "toollib", check=True)
    peer = SCRATCH / "toollib" / TARGET / "release" / "toollib.wasm"
    positions = corpus("positions/expert.jsonl")
    best = json.loads(output(["node", PEERS / "in_node.mjs", positions, PACKAGE / "index.js", peer]))
    ours, theirs = (best[name] / best["positions"] for name in ("ours", "theirs"))
    row = ["`odds`, an expert position", duration(ours), duration(theirs), f"{theirs / ours:.1f} ×"]
    table("Processor time in Node.js, from plain objects", ["Call", "ninefold", "ms_toollib", "Ratio"], [row])
    sizes = [
        [name, f"{len(gzip.compress((PACKAGE / name).read_bytes(), 6)) / 1024:.0f} KiB"]
        for name in ("ninefold.wasm", "pictures.wasm", "element.js")
    ]
    table("The package's files", ["File", "Gzipped"], sizes)
