// The library's answers about a puzzle, on its grid.

import type { Chances, Impossible, Pos, Puzzle, Report, Solved, Step, Told } from "ninefold/types";
import { clueAt, type Face, marked, percent, solved, type Tile } from "../board/tile";
import { among, at, sizeOf } from "../puzzles";

type Look = (cell: Pos, clue: string | undefined) => Tile;

export function frameOf(puzzle: Puzzle): number {
  return puzzle.rules === "framed" ? 1 : 0;
}

/** The place of the cell under the clue at `pos`, unless that is on the frame. */
export function cellUnder(puzzle: Puzzle, [row, col]: Pos): Pos | undefined {
  const [frame, { rows, cols }] = [frameOf(puzzle), sizeOf(puzzle.clues)];
  return Math.min(row, col, rows - 1 - row, cols - 1 - col) < frame ? undefined : [row - frame, col - frame];
}

/** `picked` adds to the look of each of `places`, which are among the clues. */
function faceOf(puzzle: Puzzle, look: Look, places: Pos[] = [], picked?: (pos: Pos) => Partial<Tile>): Face {
  const isPicked = among(places);
  const tile = (pos: Pos): Tile => {
    const [cell, clue] = [cellUnder(puzzle, pos), clueAt(puzzle, pos)];
    const plain: Tile = cell ? look(cell, clue) : { ground: "frame", clue };
    return isPicked(pos) ? { ...plain, ...picked?.(pos) } : plain;
  };
  return { ...sizeOf(puzzle.clues), frame: frameOf(puzzle), focus: focusOf(puzzle), tile };
}

/** Where there is something to see: a Mosaic's first clue, or the middle one of a game's numbers. */
function focusOf({ rules, clues }: Puzzle): Pos | undefined {
  const isGame = rules === "mines";
  const number = isGame ? /[1-9]/g : /\d/g;
  const middle = <T>(items: T[]) => items[isGame ? items.length >> 1 : 0];
  const row = middle([...clues.keys()].filter((row) => clues[row]?.match(number)));
  return row === undefined ? undefined : [row, middle([...(clues[row] ?? "").matchAll(number)])?.index ?? 0];
}

function given(puzzle: Puzzle): Look {
  return (cell, clue) => marked(puzzle, clue, at(puzzle.marks, cell));
}

/** The puzzle as it stands, before any answer. */
export function unanswered(puzzle: Puzzle): Face {
  return faceOf(puzzle, given(puzzle));
}

export function answered(
  puzzle: Puzzle,
  { answer, places }: Told<Solved | Chances>,
  guess = "safest guess",
): Face {
  if ("odds" in answer) return faceOf(puzzle, heat(puzzle, answer), places, () => ({ boxed: guess }));
  if ("conflict" in answer) return faceOf(puzzle, given(puzzle), places, inConflict(answer));
  if (!("solution" in answer)) return unanswered(puzzle);
  const look: Look = (cell, clue) => solved(puzzle, clue, at(answer.solution, cell));
  return faceOf(puzzle, look, places, () => ({ boxed: "differs" }));
}

function inConflict({ conflict, corrections = [] }: Impossible): (pos: Pos) => Partial<Tile> {
  const isClue = among(conflict.clues);
  const values = new Map<string, number[]>();
  for (const { clue, value } of corrections.toSorted((a, b) => Number(b.unique) - Number(a.unique)))
    values.set(String(clue), [...(values.get(String(clue)) ?? []), value]);
  return (pos) =>
    isClue(pos) ? { state: "broken", instead: values.get(String(pos)) } : { boxed: "in conflict" };
}

/** A flag that the numbers do not prove counts for nothing, so its cell has odds like any other. */
function heat(
  puzzle: Puzzle,
  { odds, wrong_flags = [], unproven_flags = [] }: Chances & Report<Chances>,
): Look {
  const [isWrong, isUnproven] = [among(wrong_flags), among(unproven_flags)];
  return (cell, clue) => {
    const [tile, chance] = [given(puzzle)(cell, clue), odds[cell[0]]?.[cell[1]] ?? undefined];
    if (isWrong(cell)) return { ground: "safe", sign: "flag", boxed: "wrong", words: "wrong flag, safe" };
    if (isUnproven(cell)) {
      const words = ["unproven flag", ...(chance === undefined ? [] : [percent(chance)])].join(", ");
      return { ground: "open", sign: "flag", chance, words };
    }
    if (tile.ground !== "open" || chance === undefined) return tile;
    if (chance === 0) return { ground: "safe", clue, sign: "tick" };
    if (chance < 1) return { ground: "open", clue, chance };
    return puzzle.rules === "mines" ? { ground: "certain", sign: "mine" } : { ground: "filled", clue };
  };
}

/** The face with the clues boxed that some steps rest on. */
export function withReason(face: Face, steps: Step[]): Face {
  const isCited = among(steps.flatMap((step) => step.clues));
  return {
    ...face,
    tile: (pos) => (isCited(pos) ? { ...face.tile(pos), boxed: "part of the reason" } : face.tile(pos)),
  };
}
