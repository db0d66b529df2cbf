// What the page can ask about a game of Minesweeper. The other side is crates/ninefold-web/src/mines.rs.

import type { Pos, Position, Puzzle, Rows, Size, Told } from "../engine/protocol";

export type Deal = "fair" | "opening" | "safe";
export type Move = readonly ["open" | "flag" | "chord", Pos];

export interface Minefield {
  solution: Rows;
  start: Pos;
}

export interface GameRecord extends Minefield {
  clicks?: Pos[];
}

/** A board, and the moves after its start. */
export interface Course {
  board: Minefield;
  moves: readonly Move[];
}

export interface Scene {
  /** A number, `.` covered or `F` flagged; and after a loss `*` a mine, `!` the one opened or `x` a wrong flag. */
  cells: Rows;
  status: "playing" | "won" | "lost";
  counter: number;
  /** What the player knows, which leaves out the flags. */
  position: Puzzle;
  /** The game as the command reads it. */
  record: Required<GameRecord>;
}

export interface Step {
  clues: Pos[];
  filled: Pos[];
  empty: Pos[];
}

export interface Coached {
  steps: Step[];
  click?: Pos;
  wrong_marks?: Pos[];
}

export interface Judged {
  click: Pos;
  kind: "safe" | "forced-guess" | "needless-guess" | "certain-mine";
  best?: Pos;
  text: string;
  steps?: Step[];
}

export interface MinesQuestions {
  deal: [Size & { mines: number; deal: Deal; seed: string; start: Pos }, Minefield];
  sweep: [Course, Scene];
  coach: [Course, Told<Coached>];
  review: [Course, Told<{ moves: Judged[] }>];
  guess: [Position, Told<{ click: Pos }>];
}
