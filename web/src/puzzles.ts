// Small facts about grids and puzzles, as the page words and carries them.

import type {
  Dimensions,
  Generated,
  GridRecord,
  Level,
  Pos,
  Puzzle,
  PuzzleRequest,
  Rows,
  Rules,
} from "ninefold/types";
import { counted } from "./dom";

export const RULE_NAMES: Record<Rules, string> = { mosaic: "Mosaic", mines: "Minesweeper", framed: "Framed" };

/** A puzzle as it is played, saved and shared. */
export interface Titled {
  puzzle: Puzzle;
  title: string;
  level?: Level;
  difficulty?: number;
  seed?: string;
}

export function sizeOf(grid: Rows): Dimensions {
  return { rows: grid.length, cols: grid[0]?.length ?? 0 };
}

export function at(grid: Rows | undefined, [row, col]: Pos): string | undefined {
  return grid?.[row]?.[col];
}

export function uniform({ rows, cols }: Dimensions, symbol: string): Rows {
  return new Array(rows).fill(symbol.repeat(cols));
}

export function withCell(grid: Rows, [row, col]: Pos, symbol: string): Rows {
  const line = grid[row] ?? "";
  return grid.with(row, line.slice(0, col) + symbol + line.slice(col + 1));
}

/** Cut or padded, at the right and the bottom. */
export function resized(grid: Rows, size: Dimensions, symbol: string): Rows {
  return uniform(size, symbol).map((blank, row) => ((grid[row] ?? "") + blank).slice(0, size.cols));
}

export function withCells(grid: Rows, places: readonly Pos[], symbol: string): Rows {
  return places.reduce((rows, pos) => withCell(rows, pos, symbol), grid);
}

export function placeName([row, col]: Pos): string {
  return `r${row + 1}c${col + 1}`;
}

export function among(places: readonly Pos[]): (pos: Pos) => boolean {
  const key = ([row, col]: Pos) => row * 2 ** 25 + col;
  const keys = new Set(places.map(key));
  return (pos) => keys.has(key(pos));
}

export function summary({ puzzle, level, difficulty, seed }: Titled): string {
  const { rows, cols } = sizeOf(puzzle.clues);
  const filling = puzzle.rules === "mines" ? "mine" : "filled cell";
  const total = puzzle.mines === undefined ? "" : counted(puzzle.mines, filling);
  const grade = difficulty && `difficulty ${difficulty.toFixed(1)}`;
  return [`${cols}×${rows}`, total, level, grade, seed && `seed ${seed}`].filter(Boolean).join(" · ");
}

export function randomSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The library's lines, which suit a terminal, as a paragraph. Indented ones are the items of a list. */
export function prose(lines: readonly string[]): string {
  const sentences = lines
    .join("\n")
    .replace(/:\n +/g, ": ")
    .replace(/\n +/g, "; ")
    .split("\n")
    .filter(Boolean);
  return sentences.map((line) => capitalised(line).replace(/\.?$/, ".")).join(" ");
}

/** The forms let a difficulty take the place of the level. */
export function gradeOf(level: Level, difficulty: number | undefined): PuzzleRequest {
  return difficulty === undefined ? { level } : { difficulty };
}

/** A generated record, with its puzzle apart from the rest. */
export interface Made extends Pick<Titled, "puzzle" | "level" | "difficulty"> {
  solution: Rows;
  changed: Pos[];
  summary: string[];
}

export function outcomeOf({ record, summary }: Generated): Made {
  const [{ puzzle, level, difficulty }, { solution = [], changed = [] }] = [titledOf(record), record];
  return { puzzle, solution, level, difficulty, changed, summary };
}

/** Of a record with clues, as the library writes it. */
export function titledOf({ id, rules, clues, marks, mines, level, difficulty }: GridRecord): Titled {
  const puzzle: Puzzle = JSON.parse(JSON.stringify({ rules, clues, marks, mines }));
  return { puzzle, title: typeof id === "string" ? id : "", level, difficulty };
}
