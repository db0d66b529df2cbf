// What the page can ask the library. The other side is crates/ninefold-web/src/request.rs.

import type { GameRecord, MinesQuestions } from "../mines/protocol";

export type Rules = "mosaic" | "mines" | "framed";
export type Level = "basic" | "advanced" | "expert";
/** A row and a column, counted from 0. */
export type Pos = readonly [number, number];
/** A grid, one character a cell. */
export type Rows = readonly string[];

/** The command's JSON record. */
export interface Puzzle {
  rules: Rules;
  clues: Rows;
  marks?: Rows;
  mines?: number;
}

export interface Conflict {
  clues: Pos[];
  marks: Pos[];
  total: boolean;
}

/** `kind` is one of the library's `ErrorKind`s. The page chooses its advice by that, never by the words. */
export interface Fault {
  kind: string;
  message: string;
}

/** `kind` is one of the library's `NoteKind`s. */
export interface Note {
  kind: string;
  text: string;
  /** Another meaning that a symbol may have, as `S=MEANING`. */
  other_meaning?: string;
}

/** Where a screenshot's grid is in it, and the cells that may have been misread. */
export interface Shot {
  size: Size;
  /** Left, top, width and height, in pixels. */
  area: readonly [number, number, number, number];
  doubtful: readonly Pos[];
}

/** A puzzle, with the doubts of the screenshot that it was read from. */
export interface Position {
  puzzle: Puzzle;
  doubtful?: readonly Pos[];
}

export type Opened =
  | {
      kind: "text";
      heading: string;
      summary: string[];
      output: string;
      puzzle: Puzzle | null;
      game: GameRecord | null;
    }
  | { kind: "puzzle"; puzzle: Puzzle; shot?: Shot; title: string; game: GameRecord | null; count: number }
  | { kind: "fault"; error: Fault; count: number }
  | { kind: "picture" };

/** A report: the command's JSON, and the library's words for it. */
export interface Told<A> {
  answer: (A | Unanswered) & { caution?: string };
  heading: string;
  summary: string[];
  /** What the command prints. */
  text: string;
  /** What to pick out among the clues: differences, the safest guess, a hint's region or a conflict. */
  places: Pos[];
}

export interface Correction {
  clue: Pos;
  value: number;
  unique: boolean;
}

/** How any question about a puzzle may end. */
export interface Unanswered {
  verdict: "impossible" | "unknown";
  conflict?: Conflict;
  corrections?: Correction[];
}

export interface Solved {
  verdict: "unique" | "multiple" | "unknown";
  solution: Rows;
}

export interface Odds {
  verdict: "unique" | "multiple";
  odds: number[][];
}

export interface Move {
  filled: Pos[];
  empty: Pos[];
}

/** One line of a case argument. Its cells stand until a line of less depth. */
export interface Line extends Move {
  text: string;
  depth: number;
  clues: Pos[];
  contradiction: boolean;
}

export interface Hint {
  hint: "step" | "wrong-marks" | "solved" | "guess";
  steps: (Move & { clues: Pos[]; total: boolean; lines?: Line[] })[];
  wrong_marks?: Pos[];
  /** Why the marks are wrong. */
  conflict?: Conflict;
}

export interface Marking {
  finished: Pos[];
  broken: Pos[];
  filled: number;
  undecided: number;
  solved: boolean;
}

export interface Generated {
  puzzle: Puzzle;
  solution: Rows;
  changed: Pos[];
  level?: Level;
  /** Only if one was asked for. */
  difficulty?: number;
  /** Says that the difficulty was out of reach and which pixels changed, if so. */
  summary: string[];
}

export interface Size {
  rows: number;
  cols: number;
}

export const METHODS = ["plain", "strokes", "photo", "outline", "silhouette"] as const;
export type Method = (typeof METHODS)[number];

export interface Choice {
  method: Method;
  purpose: string;
  cells: Rows;
}

export interface Choices {
  choices: Choice[];
  /** What plain sampling loses. */
  loss: Note | null;
}

export type Printed =
  /** `pdf` is in base64. */
  | { pdf: string; pages: number; notes: Note[] }
  /** The puzzles that cannot go in a book. */
  | { faults: { index: number; fault: Fault }[] };

export interface Sampled {
  cells: Rows;
  /** The threshold that is used if none is given, for a method that takes one. */
  automatic: number | null;
}

/** Each question, with what it takes and what it gives. */
export interface Questions extends MinesQuestions {
  open: [
    { name: string; rules: Rules | null; symbols: string[]; index: number },
    { opened: Opened; notes: Note[] },
  ];
  /** As `open`, or null if that takes a search. */
  glance: [Questions["open"][0], Questions["open"][1] | null];
  solve: [Position, Told<Solved>];
  odds: [Position, Told<Odds>];
  hint: [{ puzzle: Puzzle }, Told<Hint>];
  marking: [{ puzzle: Puzzle }, Marking];
  complete: [{ puzzle: Puzzle; clue: Pos }, Move];
  /** The plainest text that is read back as this puzzle, given its rules. */
  text: [{ puzzle: Puzzle }, string];
  generate: [
    Size & { rules: Rules; level: Level; difficulty?: number; seed: string; picture?: Rows },
    Generated,
  ];
  /** `format` is `svg`, or the name of one of the library's. */
  export: [{ record: object; title: string; format: string }, { text: string; notes: Note[] }];
  /** Keeps a picture for `sample`: a file, or with `pixels` its RGBA bytes. */
  load: [{ pixels: Size | null }, Size];
  sample: [Size & { threshold: number | null; invert: boolean; method?: Method }, Sampled];
  choices: [Size & { invert: boolean }, Choices];
  book: [
    {
      puzzles: { name: string; puzzle: Puzzle }[];
      title: string;
      author: string;
      paper: string;
      sheet: boolean;
    },
    Printed,
  ];
}

export type Question = keyof Questions;
export type Asked<Q extends Question> = Questions[Q][0];
export type Answer<Q extends Question> = Questions[Q][1];
