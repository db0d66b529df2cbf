"""Fits the player's weights to play-outs, writes them into the source, and says what each term is worth.

The play-outs follow the weights that are there, so each run is a round of policy iteration.
NINEFOLD_GAMES sets the expert games, and NINEFOLD_LABELS names a folder of labels to use again.
"""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from harness import ROOT, SCRATCH, output, table
from numpy.typing import NDArray

GAMES = int(os.environ.get("NINEFOLD_GAMES", "25000"))
CHUNK = 5000
# Rows, columns, mines and games. Smaller boards keep the weights from suiting only one density.
BOARDS = [(16, 30, 99, GAMES), (16, 16, 40, GAMES * 3 // 5), (9, 9, 10, GAMES * 6 // 5)]
LABEL = ROOT / "target" / "release" / "examples" / "label"
WEIGHTS = ROOT / "crates" / "ninefold" / "src" / "play" / "guess" / "weights.rs"
FOLDS = 4
# Ridge penalties: on the size of a weight, and on the differences between a term's three phases.
SHRINK, TIE = 0.003, 0.1
# As `Lookahead::NORMAL`.
FINALISTS, MARGIN = 4, 0.02
FIRST_TERM = 7

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


def label(folder: Path) -> None:
    def chunk(job: tuple[int, ...]) -> None:
        with (folder / f"{job[2]}-{job[3]}.bin").open("wb") as file:
            subprocess.run([LABEL, "guesses", *map(str, job)], check=True, stdout=file)

    folder.mkdir(parents=True, exist_ok=True)
    jobs = [(*board, first, min(CHUNK, n - first)) for *board, n in BOARDS for first in range(0, n, CHUNK)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(chunk, jobs))


class Labels:
    """A row for each rival click. Rivals are compared only with those of their own position."""

    def __init__(self, files: list[Path], columns: list[str]) -> None:
        def read(path: Path) -> Floats:
            head, body = path.read_bytes().split(b"\n", 1)
            names = head.decode().split()
            values = np.frombuffer(body, "<f4").reshape(-1, len(names))
            return values[:, [names.index(column) for column in columns]].astype(np.float64)

        rows = np.concatenate([read(path) for path in files])
        self.first = np.flatnonzero(rows[:, 0] == 0)
        self.position = np.cumsum(rows[:, 0] == 0) - 1
        self.fold = self.position * FOLDS // len(self.first)
        self.reach, self.phases, self.safety, won = rows[:, 1], rows[:, 2:5], rows[:, 5], rows[:, 6]
        self.terms, self.wins = rows[:, FIRST_TERM:], self.safety * won
        # The model is that a click wins the position's chance times its score.
        chance = won - self.centred(won)
        by_phase = self.centred(self.terms)[:, :, None] * self.phases[:, None, :]
        inputs = by_phase.reshape(len(rows), -1) * (chance * np.sqrt(self.reach))[:, None]
        target = (self.centred(self.wins) - chance * self.centred(self.safety)) * np.sqrt(self.reach)
        both = np.column_stack([inputs, target])
        self.moments = np.array([both[self.fold == k].T @ both[self.fold == k] for k in range(FOLDS)])

    def centred(self, values: Floats) -> Floats:
        means = np.add.reduceat(values, self.first).T / np.bincount(self.position)
        return np.asarray(values - means.T[self.position])

    def best(self, scores: Floats) -> Indices:
        tops = np.flatnonzero(scores >= np.maximum.reduceat(scores, self.first)[self.position])
        return tops[np.unique(self.position[tops], return_index=True)[1]]


def fit(moments: Floats, terms: list[int]) -> Floats:
    """A weight for each term and phase, by least squares. Those of other terms are 0."""
    used = np.array([3 * term + phase for term in terms for phase in range(3)])
    gram = moments[np.ix_(used, used)]
    scales = np.diag(np.diag(gram).reshape(-1, 3).mean(axis=1))
    penalty = np.kron(scales, SHRINK * np.eye(3) + TIE * (np.eye(3) - 1 / 3))
    weights = np.zeros(len(moments) - 1)
    weights[used] = np.linalg.solve(gram + penalty, moments[used, -1])
    return weights.reshape(-1, 3)


def held_out(expert: Labels, moments: Floats, passes: list[list[int]]) -> list[Floats]:
    """What `quick` and `normal` win in each expert position, by weights that were fitted without its game."""
    scores = [expert.safety.copy() for _ in passes]
    for k in range(FOLDS):
        rows = expert.fold == k
        for score, terms in zip(scores, passes, strict=True):
            weights = fit(moments - expert.moments[k], terms)
            score[rows] += (expert.terms[rows] @ weights * expert.phases[rows]).sum(axis=1)
    glance, searched = scores
    order = np.lexsort((-glance, expert.position))
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order)) - expert.first[expert.position]
    is_finalist = (rank < FINALISTS) & (glance >= glance[expert.best(glance)][expert.position] - MARGIN)
    picks = expert.best(glance), expert.best(np.where(is_finalist, searched, -np.inf))
    return [expert.wins[pick] * expert.reach[pick] for pick in picks]


def explained(expert: Labels, moments: Floats, terms: list[int]) -> float:
    """By how much these terms lower the squared error, in the games that their weights were not fitted to."""
    fits = [(fit(moments - own, terms).ravel(), own) for own in expert.moments]
    return sum(float(2 * weights @ own[:-1, -1] - weights @ own[:-1, :-1] @ weights) for weights, own in fits)


def write(names: list[str], weights: list[Floats]) -> None:
    def row(term: int) -> str:
        phases = (", ".join(f"{weight:.4f}" for weight in each[term]) for each in weights)
        return f"        Term::{names[term]} => [[{'], ['.join(phases)}]],\n"

    WEIGHTS.write_text(
        "//! Written by `bench/run fit`.\n\nuse super::terms::Term;\n\n"
        "/// In the opening, the middle game and the ending: for the first pass, and for the second.\n"
        "pub(super) fn weights(term: Term) -> [[f64; 3]; 2] {\n    match term {\n"
        + "".join(map(row, range(len(names))))
        + "    }\n}\n"
    )


def report(folder: Path, columns: list[str]) -> None:
    names, games = columns[FIRST_TERM:], CHUNK * len(list(folder.glob("99-*.bin")))
    expert, *others = (Labels(sorted(folder.glob(f"{board[2]}-*.bin")), columns) for board in BOARDS)
    moments = np.concatenate([labels.moments for labels in (expert, *others)]).sum(axis=0)

    def passes(without: str = "") -> list[list[int]]:
        kept = [term for term, name in enumerate(names) if name != without]
        return [[term for term in kept if not names[term].startswith("Searched")], kept]

    def points(gains: Floats) -> str:
        return f"{100 * gains.sum() / games:+.2f} ± {196 * np.linalg.norm(gains) / games:.2f}"

    write(names, [fit(moments, terms) for terms in passes()])
    whole, rows = held_out(expert, moments, passes()), []
    for name in names:
        losses = zip(whole, held_out(expert, moments, passes(name)), strict=True)
        fits = zip(passes(name), passes(), strict=True)
        shares = (
            1 - explained(expert, moments, less) / explained(expert, moments, all_) for less, all_ in fits
        )
        gains = (points(ours - theirs) for ours, theirs in losses)
        rows.append([f"`{name}`", *(f"{share:.1%}" for share in shares), *gains])
    header = ["Term", "Fit, first pass", "Fit, second", "Points, `quick`", "Points, `normal`"]
    table(f"What is lost without a term, on {games:,} games", header, rows)


def build() -> None:
    example = ["-p", "ninefold", "--features", "fit", "--example", "label"]
    subprocess.run(["cargo", "build", "--release", "--locked", *example], cwd=ROOT, check=True)


def run() -> None:
    build()
    folder = Path(os.environ.get("NINEFOLD_LABELS", SCRATCH / "labels"))
    if "NINEFOLD_LABELS" not in os.environ:
        label(folder)
    report(folder, output([LABEL, "guesses", "9", "9", "10", "0", "0"]).split())
