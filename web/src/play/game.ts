// A puzzle being played. Whatever depends on the rules is asked of the library.

import { clueAt } from "../board/tile";
import type { Surface } from "../brush";
import type { Instance } from "../engine/instance";
import type { Move, Pos, Puzzle, Review, Rows } from "../engine/protocol";
import { at, sizeOf, type Titled, uniform } from "../puzzles";
import { Sheet } from "../sheet";

/** The page's thread reviews the whole grid after every move. */
const MOST_CELLS = 250_000;

export function isPlayable({ rules, clues }: Puzzle): boolean {
  const { rows, cols } = sizeOf(clues);
  return rules !== "framed" && rows * cols <= MOST_CELLS;
}

export class Game implements Surface {
  readonly blank = "?";
  readonly titled: Titled;
  readonly sheet: Sheet;
  /** The marks that the puzzle itself gives. */
  readonly given: Rows;
  private reviewed: { marks: Rows; review: Review };

  /** Throws if the library refuses the puzzle or the marks. */
  constructor(
    private readonly library: Instance,
    titled: Titled,
    sheet?: Sheet,
  ) {
    if (!isPlayable(titled.puzzle))
      throw new Error("only a Mosaic or a Minesweeper of up to 250,000 cells can be played");
    // The library reads more spellings than it writes, and the page knows only the one it writes.
    const puzzle: Puzzle = JSON.parse(
      library.ask("export", { puzzle: titled.puzzle, title: "", format: "json" }),
    );
    this.titled = { ...titled, puzzle };
    this.given = puzzle.marks ?? uniform(sizeOf(puzzle.clues), this.blank);
    this.sheet = sheet ?? new Sheet(this.given);
    this.reviewed = this.freshReview();
  }

  /** The puzzle with the player's marks. */
  get position(): Puzzle {
    return { ...this.titled.puzzle, marks: this.sheet.rows };
  }

  get review(): Review {
    if (this.reviewed.marks !== this.sheet.rows) this.reviewed = this.freshReview();
    return this.reviewed.review;
  }

  isLocked(pos: Pos): boolean {
    const { puzzle } = this.titled;
    return (
      at(this.given, pos) !== this.blank || (puzzle.rules === "mines" && clueAt(puzzle, pos) !== undefined)
    );
  }

  shortcut(clue: Pos): (() => void) | undefined {
    if (!clueAt(this.titled.puzzle, clue)) return undefined;
    const move = this.library.ask("complete", { puzzle: this.position, clue });
    return move.filled.length + move.empty.length > 0 ? () => this.make(move) : undefined;
  }

  make({ filled, empty }: Move): void {
    for (const pos of filled) this.sheet.set(pos, "X");
    for (const pos of empty) this.sheet.set(pos, ".");
    this.sheet.commit();
  }

  takeBack(marks: Pos[]): void {
    for (const pos of marks) if (!this.isLocked(pos)) this.sheet.set(pos, this.blank);
    this.sheet.commit();
  }

  private freshReview(): { marks: Rows; review: Review } {
    return { marks: this.sheet.rows, review: this.library.ask("review", { puzzle: this.position }) };
  }
}
