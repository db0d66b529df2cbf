// The library's two questions that only count marks, for a file that has no library. A test holds them to its answers.

import type { Completion, Marking, Pos, Puzzle } from "ninefold/types";
import type { Referee } from "../play/game";
import { at } from "../puzzles";
import { block } from "./hint";

function placesOf({ clues }: Puzzle): Pos[] {
  return clues.flatMap((line, row) => Array.from(line, (_, col): Pos => [row, col]));
}

export function marked(position: Puzzle, cells: Pos[], mark: string): Pos[] {
  const isOpen = (pos: Pos) => position.rules === "mines" && at(position.clues, pos) !== ".";
  return cells.filter((pos) => (isOpen(pos) ? "." : at(position.marks, pos)) === mark);
}

/** A clue's undecided cells, and how many of them it needs. */
function needOf(position: Puzzle, clue: Pos): [Pos[], number] {
  const cells = block(position, clue);
  return [
    marked(position, cells, "?"),
    Number(at(position.clues, clue)) - marked(position, cells, "X").length,
  ];
}

function marking(position: Puzzle): Marking {
  const [cells, finished, broken]: [Pos[], Pos[], Pos[]] = [placesOf(position), [], []];
  const [filled = 0, undecided = 0] = ["X", "?"].map((mark) => marked(position, cells, mark).length);
  let solved = (position.mines ?? filled) === filled;
  for (const clue of cells.filter((pos) => at(position.clues, pos) !== ".")) {
    const [open, need] = needOf(position, clue);
    if (need < 0 || need > open.length) broken.push(clue);
    else if (open.length === 0) finished.push(clue);
    solved &&= need === 0;
  }
  return { finished, broken, filled, undecided, solved };
}

function completion({ puzzle, clue }: { puzzle: Puzzle; clue: Pos }): Completion {
  const [open, need] = needOf(puzzle, clue);
  return { filled: need === open.length ? open : [], empty: need === 0 ? open : [] };
}

export const referee = {
  ask: (question: string, asked: never) => (question === "marking" ? marking : completion)(asked),
} as Referee;
