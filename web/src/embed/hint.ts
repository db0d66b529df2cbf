// A hint as the board shows it, from the library's JSON alone. Only the page's module has the library's words for one.

import type { Hinted, Pos, Puzzle } from "ninefold/types";
import type { Hint } from "../play/hint";
import { at } from "../puzzles";

export type Found = Pick<Hinted, "hint" | "text" | "steps" | "wrong_marks" | "conflict">;

const HEADINGS = { step: "The next step", "wrong-marks": "A mistake", solved: "Solved", guess: "No hint" };

export function block({ clues }: Puzzle, [row, col]: Pos): Pos[] {
  const near = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right): Pos => [row + down, col + right]));
  return near.filter((pos) => at(clues, pos) !== undefined);
}

export function shownAs(position: Puzzle, found: Found): Hint {
  const { hint, text, steps, wrong_marks = [] } = found;
  const centres = [...wrong_marks, ...steps.flatMap((step) => step.clues)];
  const decided = steps.flatMap((step) => [...step.filled, ...step.empty]);
  const places = [...centres.flatMap((centre) => block(position, centre)), ...decided];
  return { answer: { verdict: "unknown", ...found }, heading: HEADINGS[hint], summary: [text], places };
}
