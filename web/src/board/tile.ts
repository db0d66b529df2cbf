// How a cell looks, apart from how it is painted. Every state has a shape and words as well as a colour.

import type { Dimensions, Pos, Puzzle, Side } from "ninefold/types";
import { at } from "../puzzles";
import type { Ground } from "./palette";

export interface Tile {
  ground: Ground;
  /** The probability of an undecided cell. It takes the place of the ground's colour. */
  chance?: number;
  clue?: string | undefined;
  state?: "finished" | "broken" | undefined;
  /** The values of a broken clue that would mend the puzzle, the likeliest first. */
  instead?: number[] | undefined;
  sign?: "cross" | "mine" | "flag" | "tick" | undefined;
  /** Why the cell is boxed. */
  boxed?: string | undefined;
  /** What a hint is about to make of the cell. */
  planned?: "filled" | "empty" | undefined;
  veiled?: boolean;
  /** What a screen reader is told, where the rest does not say it. */
  words?: string;
}

/** In device pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Face extends Dimensions {
  /** The width of the border of clues around the cells. */
  frame: number;
  /** A picture opens whole, however small that makes its cells. */
  isPicture?: boolean;
  /** Where a grid opens that is too large to show whole. */
  focus?: Pos | undefined;
  /** The sides beyond which the grid may go on. */
  cut?: Side[];
  tile(pos: Pos): Tile;
  /** Paints a whole cell, for a grid with a look of its own. */
  paint?(pen: CanvasRenderingContext2D, pos: Pos, box: Box): void;
}

export function clueAt(puzzle: Puzzle, pos: Pos): string | undefined {
  const clue = at(puzzle.clues, pos);
  return clue === "." ? undefined : clue;
}

/** The tile for a cell that is marked `X`, `.` or not at all. */
export function marked(puzzle: Puzzle, clue: string | undefined, mark: string | undefined): Tile {
  const mines = puzzle.rules === "mines";
  if (mark === "X") return { ground: "filled", clue, sign: mines ? "flag" : undefined };
  if (mines && clue) return { ground: "empty", clue };
  return mark === "." ? { ground: "empty", clue, sign: "cross" } : { ground: "open", clue };
}

/** The tile for a cell of a solution. */
export function solved(puzzle: Puzzle, clue: string | undefined, cell: string | undefined): Tile {
  if (cell !== "X") return { ground: "empty", clue };
  return { ground: "filled", clue, sign: puzzle.rules === "mines" ? "mine" : undefined };
}

/** Never 0% or 100%, which would claim a certainty. */
export function percent(chance: number): string {
  const whole = Math.round(chance * 100);
  return whole === 0 ? "<1%" : whole === 100 ? ">99%" : `${whole}%`;
}

export function describe(tile: Tile): string {
  const { ground, chance, clue, state, sign, boxed, planned, instead, words } = tile;
  if (words) return words;
  const known = sign === "mine" || sign === "flag" ? sign : ground === "open" ? "undecided" : ground;
  const cell = chance === undefined ? known : percent(chance);
  return [
    cell,
    clue && `clue ${clue}`,
    state,
    instead && `could be ${instead.join(" or ")}`,
    boxed,
    planned && `to be ${planned}`,
  ]
    .filter(Boolean)
    .join(", ");
}
