// What the player sees of a game: the grid, and the words beside it.

import { clueAt, type Face, marked, solved, type Tile } from "../board/tile";
import { counted } from "../dom";
import type { Hint, Pos, Review, Rows } from "../engine/protocol";
import { among, at, named, sizeOf } from "../puzzles";
import type { Played } from "./game";

/** A hint first shows where to look, and then why. */
export interface Hinting {
  hint: Hint;
  explained: boolean;
  /** The marks as they stood when it was asked for. */
  marks: Rows;
}

/** A hint can be followed by hand: it stands until its move is made, or a mark that it rests on is changed. */
export function stands({ hint, marks }: Hinting, now: Rows): boolean {
  const kept = (pos: Pos) => at(marks, pos) === "?" || at(marks, pos) === at(now, pos);
  const allKept = () =>
    marks.every((line, row) => line === now[row] || [...line].every((_, col) => kept([row, col])));
  if (hint.kind === "stuck") return marks.join() === now.join();
  if (hint.kind === "mistake") return hint.region.every(kept);
  const isMade =
    hint.filled.every((pos) => at(now, pos) === "X") && hint.empty.every((pos) => at(now, pos) === ".");
  return !isMade && (hint.total ? allKept() : hint.region.every(kept));
}

const HOW_TO_PLAY = {
  mosaic:
    "Each number counts the filled cells in its 3×3 block, its own cell included. Logic alone reveals the picture.",
  mines:
    "Each number counts the mines in the eight cells around it. Fill a cell to flag a mine. Logic alone finds them all.",
};

const STATES: Record<string, Tile["state"]> = { f: "finished", b: "broken" };

export function faceOf({ puzzle, played }: Played, review: Review, hinting?: Hinting): Face {
  const hint = hinting?.hint.kind === "stuck" ? undefined : hinting?.hint;
  const [cited, inRegion] = [among(hint?.kind === "step" ? hint.clues : []), among(hint?.region ?? [])];
  const shown = hinting?.explained ? hint : undefined;
  const step = shown?.kind === "step" ? shown : undefined;
  const [toFill, toEmpty] = [among(step?.filled ?? []), among(step?.empty ?? [])];
  const wrong = among(shown?.kind === "mistake" ? shown.marks : []);
  const tile = (pos: Pos): Tile => {
    const look = (review.solved ? solved : marked)(puzzle, clueAt(puzzle, pos), at(played, pos));
    look.state = review.solved && look.clue ? "finished" : STATES[at(review.clues, pos) ?? "."];
    if (!hint) return look;
    look.veiled = !inRegion(pos);
    if (cited(pos)) look.boxed = "used by the hint";
    if (wrong(pos)) look.boxed = "in conflict";
    if (toFill(pos) && at(played, pos) !== "X") look.planned = "filled";
    if (toEmpty(pos) && at(played, pos) !== ".")
      return { ...look, planned: "empty", sign: look.clue ? undefined : "cross" };
    return look;
  };
  return { ...sizeOf(puzzle.clues), frame: 0, tile };
}

export function statusOf({ puzzle }: Played, review: Review): string {
  if (review.solved) return "✓ Solved";
  const broken = review.clues.join("").split("b").length - 1;
  if (broken > 0) return counted(broken, "broken clue");
  if (puzzle.mines !== undefined) return `${review.filled} of ${puzzle.mines} marked`;
  return `${counted(review.undecided, "cell")} to go`;
}

/** A heading, a paragraph, and what the hint button does next. */
export function adviceFor({ puzzle }: Played, review: Review, hinting?: Hinting): [string, string, string] {
  if (review.solved) return ["Solved", "Every clue is met. Well done!", "Hint"];
  if (!hinting) return ["How to play", HOW_TO_PLAY[puzzle.rules === "mines" ? "mines" : "mosaic"], "Hint"];
  const { hint, explained } = hinting;
  if (hint.kind === "stuck") {
    return [
      "A guess is needed",
      "This puzzle has several solutions, and logic decides no further cell.",
      "Close",
    ];
  }
  if (hint.kind === "mistake") {
    return explained
      ? ["Why", `No solution has ${named("mark", hint.marks)}.`, "Remove it"]
      : ["Where to look", "A mark in the highlighted area is wrong.", "Show why"];
  }
  if (explained) return ["Why", hint.text, "Do it"];
  const evidence = [named("clue", hint.clues), hint.total && "the total"].filter(Boolean);
  return ["Where to look", `Look at ${evidence.join(", and at ")}.`, "Show why"];
}
