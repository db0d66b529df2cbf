// Typing clues and marks into the grid, from the keyboard or the keys on screen.

import { Board } from "../board/board";
import { addButton, element, find } from "../dom";
import type { Pos, Puzzle } from "../engine/protocol";
import { at, sizeOf, uniform, withCell } from "../puzzles";
import { cellUnder, frameOf } from "./findings";

const KEYS = [...[..."0123456789"].map((digit) => [digit, digit]), ["Blank", "."], ["Flag", "f"]] as const;

export class Editor {
  readonly board: Board;
  private readonly total = find("#open-total", HTMLInputElement);
  private puzzle: Puzzle | undefined;

  constructor(private readonly edited: (puzzle: Puzzle) => void) {
    this.board = new Board(
      element("#open-board"),
      "Clues. Type a digit, a full stop for none, or F for a flag",
      {
        press: () => undefined,
        key: (event) => this.type(event.key.toLowerCase()),
      },
    );
    for (const [label, key] of KEYS) {
      addButton(element("#open-keys"), label).addEventListener("click", () => this.type(key));
    }
    this.total.addEventListener("input", () => {
      if (!this.puzzle || !this.total.validity.valid) return;
      edited({ ...this.puzzle, mines: this.total.value === "" ? undefined : this.total.valueAsNumber });
    });
  }

  hold(puzzle: Puzzle): void {
    this.puzzle = puzzle;
    if (this.total.valueAsNumber !== puzzle.mines) this.total.value = String(puzzle.mines ?? "");
  }

  /** Moves on after each cell, as typing text does. */
  private type(key: string): boolean {
    const { puzzle, board } = this;
    if (!puzzle || !/^([0-9. f]|delete|backspace)$/.test(key)) return false;
    const { rows, cols } = sizeOf(puzzle.clues);
    const step = (by: number) => {
      const index = board.cursor[0] * cols + board.cursor[1] + by;
      if (index >= 0 && index < rows * cols) board.moveTo([Math.floor(index / cols), index % cols]);
    };
    if (key === "backspace" && at(puzzle.clues, board.cursor) === ".") step(-1);
    this.edited(typed(puzzle, board.cursor, key));
    if (key.length === 1) step(1);
    return true;
  }
}

function typed(puzzle: Puzzle, pos: Pos, key: string): Puzzle {
  const clues = withCell(puzzle.clues, pos, /^\d$/.test(key) ? key : ".");
  const cell = cellUnder(puzzle, pos);
  if (!cell || (!puzzle.marks && key !== "f")) return { ...puzzle, clues };
  const [{ rows, cols }, frame] = [sizeOf(clues), 2 * frameOf(puzzle)];
  const marks = puzzle.marks ?? uniform({ rows: rows - frame, cols: cols - frame }, "?");
  return { ...puzzle, clues, marks: withCell(marks, cell, key === "f" ? "X" : "?") };
}
