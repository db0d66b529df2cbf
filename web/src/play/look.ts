// What the player sees of a game: the grid, and the words beside it.

import type { Marking, Pos } from "ninefold/types";
import { clueAt, type Face, marked, solved, type Tile } from "../board/tile";
import { counted } from "../dom";
import { among, at, sizeOf } from "../puzzles";
import type { Played } from "./game";
import type { Hinting } from "./hint";

const HOW_TO_PLAY = {
  mosaic:
    "Each number counts the filled cells in its 3×3 block, its own cell included. Logic alone reveals the picture.",
  mines:
    "Each number counts the mines in the eight cells around it. Fill a cell to flag a mine. Logic alone finds them all.",
};

export function faceOf({ puzzle, played }: Played, marking: Marking, hinting?: Hinting): Face {
  const shown = hinting?.explained ? hinting : undefined;
  const [line, move] = [shown?.chain?.line, shown?.chain?.marks ?? shown?.move];
  const refuted = line?.contradiction ? line.clues : [];
  const [isFinished, isBroken] = [among(marking.finished), among([...marking.broken, ...refuted])];
  // Until it is explained, a mistake is not given away by the clues that it contradicts.
  const cited = among((line ?? (hinting?.wrong.length === 0 ? hinting : shown))?.clues ?? []);
  const [inRegion, isWrong] = [among(hinting?.region ?? []), among(shown?.wrong ?? [])];
  const [toFill, toEmpty] = [among(move?.filled ?? []), among(move?.empty ?? [])];
  const tile = (pos: Pos): Tile => {
    const mark = at(played, pos);
    const look = (marking.solved ? solved : marked)(puzzle, clueAt(puzzle, pos), mark);
    if (look.clue && (marking.solved || isFinished(pos))) look.state = "finished";
    if (isBroken(pos)) look.state = "broken";
    if (!hinting?.region.length) return look;
    look.veiled = !inRegion(pos) && !cited(pos) && !toFill(pos) && !toEmpty(pos);
    if (cited(pos)) look.boxed = "used by the hint";
    if (isWrong(pos)) look.boxed = "in conflict";
    if (toFill(pos) && mark !== "X") look.planned = "filled";
    if (toEmpty(pos) && mark !== ".")
      return { ...look, planned: "empty", sign: look.clue ? undefined : "cross" };
    return look;
  };
  return { ...sizeOf(puzzle.clues), frame: 0, tile };
}

export function statusOf({ puzzle }: Played, marking: Marking): string {
  if (marking.solved) return "✓ Solved";
  if (marking.broken.length > 0) return counted(marking.broken.length, "broken clue");
  if (puzzle.mines !== undefined) return `${marking.filled} of ${puzzle.mines} marked`;
  return `${counted(marking.undecided, "cell")} to go`;
}

/** A heading, a paragraph, and what the hint button does next. */
export function adviceFor({ puzzle }: Played, marking: Marking, hinting?: Hinting): [string, string, string] {
  if (marking.solved) return ["Solved", "Every clue is met. Well done!", "Hint"];
  return (
    hinting?.advice ?? ["How to play", HOW_TO_PLAY[puzzle.rules === "mines" ? "mines" : "mosaic"], "Hint"]
  );
}
