// A puzzle being played. Whatever depends on the rules is asked of the library.

import type { Completion, Marking, Pos, Puzzle, Rows } from "ninefold/types";
import { clueAt } from "../board/tile";
import type { Surface } from "../brush";
import { at, sizeOf, type Titled, uniform, withCells } from "../puzzles";
import type { Doc } from "../shelf/doc";

/** The page's thread goes over the whole grid after every move. */
const MOST_CELLS = 250_000;
export const UNPLAYABLE = `only a Mosaic or a Minesweeper of up to ${MOST_CELLS.toLocaleString("en")} cells can be played`;
const BLANK = "?";

export interface Played extends Titled {
  /** The marks as they stand, with those that the puzzle gives. */
  played: Rows;
}

/** The library, or what stands in for it in a file that plays offline. */
export interface Referee {
  ask(question: "marking", position: Puzzle): Marking;
  ask(question: "complete", asked: { puzzle: Puzzle; clue: Pos }): Completion;
}

export function isPlayable({ rules, clues }: Puzzle): boolean {
  const { rows, cols } = sizeOf(clues);
  return rules !== "framed" && rows * cols <= MOST_CELLS;
}

/** The marks that the puzzle itself gives. */
export function givenMarks(puzzle: Puzzle): Rows {
  return puzzle.marks ?? uniform(sizeOf(puzzle.clues), BLANK);
}

/** The puzzle with the player's marks. */
export function positionOf({ puzzle, played }: Played): Puzzle {
  return { ...puzzle, marks: played };
}

const markings = new WeakMap<Rows, Marking>();

export function markingOf(state: Played, library: Referee): Marking {
  const marking = markings.get(state.played) ?? library.ask("marking", positionOf(state));
  markings.set(state.played, marking);
  return marking;
}

export class Game implements Surface {
  readonly blank = BLANK;

  constructor(
    private readonly library: Referee,
    readonly doc: Doc<Played>,
  ) {}

  get marks(): Rows {
    return this.doc.state.played;
  }

  get marking(): Marking {
    return markingOf(this.doc.state, this.library);
  }

  preview(played: Rows): void {
    this.doc.preview({ played });
  }

  isLocked(pos: Pos): boolean {
    const { puzzle } = this.doc.state;
    const isGiven = (at(puzzle.marks, pos) ?? BLANK) !== BLANK;
    return isGiven || (puzzle.rules === "mines" && clueAt(puzzle, pos) !== undefined);
  }

  completed(clue: Pos): Rows | undefined {
    if (!clueAt(this.doc.state.puzzle, clue)) return undefined;
    const move = this.library.ask("complete", { puzzle: positionOf(this.doc.state), clue });
    return move.filled.length + move.empty.length > 0 ? this.after(move) : undefined;
  }

  make(move: Completion): void {
    this.doc.edit({ played: this.after(move) });
  }

  takeBack(marks: Pos[]): void {
    const own = marks.filter((pos) => !this.isLocked(pos));
    this.doc.edit({ played: withCells(this.marks, own, BLANK) });
  }

  private after({ filled, empty }: Completion): Rows {
    return withCells(withCells(this.marks, filled, "X"), empty, ".");
  }
}
