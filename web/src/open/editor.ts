// Typing clues and marks into the grid, from the keyboard or the keys on screen.

import type { Dimensions, Pos, Puzzle } from "ninefold/types";
import { Board } from "../board/board";
import { addButton, element, stamp } from "../dom";
import { on, tell } from "../notice";
import { at, resized, sizeOf, uniform, withCell } from "../puzzles";
import { cellUnder, frameOf } from "./findings";

const KEYS = [
  ...[..."0123456789"].map((digit) => [digit, digit] as const),
  ["Blank", "."],
  ["Flag", "f"],
] as const;

export class Editor {
  readonly board: Board;

  constructor(
    private readonly puzzle: () => Puzzle | undefined,
    private readonly edited: (puzzle: Puzzle, pos: Pos) => void,
    chosen: (pos: Pos, isTapped: boolean) => void,
  ) {
    stamp(element("#open-tools"), "history");
    this.board = new Board(
      element("#open-board"),
      "Clues. Type a digit, a full stop for none, or F for a flag",
      {
        press: (pos, button) => void (button === "left" && chosen(pos, true)),
        key: ({ key }, pos) => {
          if (key.startsWith("Arrow") || key === "Enter") chosen(pos, key === "Enter");
          return this.type(key.toLowerCase(), key.length === 1);
        },
      },
    );
    for (const [label, key] of KEYS) {
      on(addButton(element("#open-keys"), label), "click", () => {
        // The Flag key is a switch, so it stays on its cell.
        if (this.board.hasChoice) this.type(key, key !== "f");
        else tell("Choose a cell first, then its key.");
      });
    }
  }

  private type(key: string, movesOn: boolean): boolean {
    const [puzzle, { board }] = [this.puzzle(), this];
    if (!puzzle || !/^([0-9. f]|delete|backspace)$/.test(key)) return false;
    const { rows, cols } = sizeOf(puzzle.clues);
    const step = (by: number) => {
      const index = board.cursor[0] * cols + board.cursor[1] + by;
      if (index >= 0 && index < rows * cols) board.moveTo([Math.floor(index / cols), index % cols]);
    };
    if (key === "backspace" && isBlank(puzzle, board.cursor)) step(-1);
    this.edited(typed(puzzle, board.cursor, key), board.cursor);
    if (movesOn) step(1);
    return true;
  }
}

function isBlank(puzzle: Puzzle, pos: Pos): boolean {
  const cell = cellUnder(puzzle, pos);
  return at(puzzle.clues, pos) === "." && ((cell && at(puzzle.marks, cell)) ?? "?") === "?";
}

function withoutFrame(puzzle: Puzzle, { rows, cols }: Dimensions): Dimensions {
  const frame = 2 * frameOf(puzzle);
  return { rows: Math.max(0, rows - frame), cols: Math.max(0, cols - frame) };
}

function typed(puzzle: Puzzle, pos: Pos, key: string): Puzzle {
  const [isDigit, isMosaic] = [/^\d$/.test(key), puzzle.rules === "mosaic"];
  // A Mosaic's cell has a clue and a mark at once, and F steps through its marks.
  const clues = isMosaic && key === "f" ? puzzle.clues : withCell(puzzle.clues, pos, isDigit ? key : ".");
  const cell = cellUnder(puzzle, pos);
  if (!cell) return { ...puzzle, clues };
  const before = puzzle.marks ?? uniform(withoutFrame(puzzle, sizeOf(clues)), "?");
  const [old, cycle] = [at(before, cell) ?? "?", isMosaic ? "?X." : "?X"];
  const next = cycle.charAt((cycle.indexOf(old) + 1) % cycle.length);
  const marks = withCell(before, cell, key === "f" ? next : isDigit && isMosaic ? old : "?");
  return { ...puzzle, clues, marks: marks.some((row) => /[X.]/.test(row)) ? marks : undefined };
}

export function withSize(puzzle: Puzzle, size: Dimensions): Puzzle {
  const marks = puzzle.marks && resized(puzzle.marks, withoutFrame(puzzle, size), "?");
  return { ...puzzle, clues: resized(puzzle.clues, size, "."), marks };
}
