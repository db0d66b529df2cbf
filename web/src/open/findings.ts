// The library's answers about a puzzle, as words and as a grid.

import { clueAt, type Face, marked, percent, solved, type Tile } from "../board/tile";
import { counted } from "../dom";
import type { Conflict, Correction, Odds, Pos, Puzzle, Solved } from "../engine/protocol";
import { among, at, named, placeName, sizeOf } from "../puzzles";

export interface Finding {
  verdict: string;
  detail: string;
  face: Face;
  /** The answer, ready to copy. */
  text?: string;
}

type Look = (cell: Pos, clue: string | undefined) => Tile;

export function frameOf(puzzle: Puzzle): number {
  return puzzle.rules === "framed" ? 1 : 0;
}

/** The place of the cell under the clue at `pos`, unless that is on the frame. */
export function cellUnder(puzzle: Puzzle, [row, col]: Pos): Pos | undefined {
  const [frame, { rows, cols }] = [frameOf(puzzle), sizeOf(puzzle.clues)];
  return Math.min(row, col, rows - 1 - row, cols - 1 - col) < frame ? undefined : [row - frame, col - frame];
}

function faceOf(puzzle: Puzzle, look: Look, isBroken: (pos: Pos) => boolean = () => false): Face {
  const tile = (pos: Pos): Tile => {
    const [cell, clue] = [cellUnder(puzzle, pos), clueAt(puzzle, pos)];
    const plain: Tile = cell ? look(cell, clue) : { ground: "frame", clue };
    return isBroken(pos) ? { ...plain, state: "broken" } : plain;
  };
  return { ...sizeOf(puzzle.clues), frame: frameOf(puzzle), tile };
}

/** The puzzle as it stands, before any answer. */
export function unanswered(puzzle: Puzzle): Face {
  return faceOf(puzzle, (cell, clue) => marked(puzzle, clue, at(puzzle.marks, cell)));
}

export function ofSolving(puzzle: Puzzle, answer: Solved): Finding {
  if (answer.verdict === "impossible") return ofConflict(puzzle, answer.conflict);
  const look: Look = (cell, clue) => solved(puzzle, clue, at(answer.solution, cell));
  const text = `${answer.solution.join("\n")}\n`;
  if (answer.verdict === "unique") {
    return {
      verdict: "One solution",
      detail: "No other layout fits these clues.",
      face: faceOf(puzzle, look),
      text,
    };
  }
  const differs = among(answer.differences);
  return {
    verdict: "More than one solution",
    detail: `Here is one. Another differs in ${counted(answer.differences.length, "boxed cell")}.`,
    face: faceOf(puzzle, (cell, clue) => ({
      ...look(cell, clue),
      boxed: differs(cell) ? "differs" : undefined,
    })),
    text,
  };
}

function ofConflict(puzzle: Puzzle, { clues, marks, total }: Conflict): Finding {
  const parts = [named("clue", clues), named("mark", marks), total && "the total"].filter(Boolean);
  const isWrong = among(marks);
  const look: Look = (cell, clue) => ({
    ...marked(puzzle, clue, at(puzzle.marks, cell)),
    boxed: isWrong(cell) ? "in conflict" : undefined,
  });
  return {
    verdict: "No solution",
    detail: `Nothing can meet ${parts.join(", with ")}.`,
    face: faceOf(puzzle, look, among(clues)),
  };
}

export function withCorrections(finding: Finding, corrections: Correction[]): Finding {
  const changes = corrections.slice(0, 3).map(({ clue, value }) => `${value} at ${placeName(clue)}`);
  if (changes.length === 0) return finding;
  return {
    ...finding,
    detail: `${finding.detail} With ${changes.join(", or ")}, it has exactly one solution.`,
  };
}

export function ofOdds(puzzle: Puzzle, { odds, safe, certain, guess }: Odds): Finding {
  const mines = puzzle.rules === "mines";
  const chanceAt = ([row, col]: Pos) => odds[row]?.[col] ?? 0;
  const isGuess = among(guess ? [guess] : []);
  const look: Look = (cell, clue) => {
    const [given, chance] = [marked(puzzle, clue, at(puzzle.marks, cell)), chanceAt(cell)];
    if (given.ground !== "open") return given;
    if (chance === 0) return { ground: "safe", clue, sign: "tick" };
    if (chance === 1) return mines ? { ground: "certain", sign: "mine" } : { ground: "filled", clue };
    return { ground: "open", clue, chance, boxed: isGuess(cell) ? "safest guess" : undefined };
  };
  const sure = mines
    ? `${counted(safe, "safe cell")} (✓) and ${counted(certain, "certain mine")}.`
    : `${counted(safe, "cell")} certainly empty (✓) and ${certain} certainly filled.`;
  const advice =
    guess && mines ? ` The safest guess is ${placeName(guess)}, at ${percent(chanceAt(guess))}.` : "";
  return {
    verdict: mines ? "The odds of a mine" : "The odds of each cell",
    detail: sure + advice,
    face: faceOf(puzzle, look),
  };
}
