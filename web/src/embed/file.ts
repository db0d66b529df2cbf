// The script of the file that `-o x.html` writes. The command builds without WebAssembly, so the file has none: the
// library's explanation is written into it, and the two questions that only count marks are answered here.

import type { Completion, GridRecord, Marking, Pos, Puzzle, Step } from "ninefold/types";
import { element } from "../dom";
import type { Referee } from "../play/game";
import { at, placeName, titledOf } from "../puzzles";
import { block, type Found } from "./hint";
import { Player } from "./player";

function placesOf({ clues }: Puzzle): Pos[] {
  return clues.flatMap((line, row) => Array.from(line, (_, col): Pos => [row, col]));
}

function marked(position: Puzzle, cells: Pos[], mark: string): Pos[] {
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

/** A mark that goes against the explanation, or else its first step that is not made yet. */
function hint(position: Puzzle, steps: Step[]): Found {
  const [wrong] = steps.flatMap(({ filled, empty }) => [
    ...marked(position, filled, "."),
    ...marked(position, empty, "X"),
  ]);
  if (wrong)
    return {
      hint: "wrong-marks",
      text: `The mark at ${placeName(wrong)} is wrong.`,
      steps: [],
      wrong_marks: [wrong],
    };
  const step = steps.find(({ filled, empty }) => marked(position, [...filled, ...empty], "?").length > 0);
  if (step) return { hint: "step", text: step.text, steps: [step] };
  return {
    hint: "guess",
    text: "This puzzle has several solutions, and you have all that they share.",
    steps: [],
  };
}

const { record, steps }: { record: GridRecord; steps: Step[] } = JSON.parse(element("#puzzle").textContent);
const referee = {
  ask: (question: string, asked: never) => (question === "marking" ? marking : completion)(asked),
} as Referee;
new Player(element("main > div"), { referee, hint: (position) => hint(position, steps) }).play(
  titledOf(record),
);
