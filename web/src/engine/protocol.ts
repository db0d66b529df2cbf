// What the page can ask the library. The other side is crates/ninefold-web/src/request.rs.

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

export type Opened = { notes: string[] } & (
  | { kind: "text"; title: string; output: string }
  | { kind: "puzzle"; puzzle: Puzzle; title: string; count: number }
  | { kind: "fault"; message: string; count: number }
  | { kind: "picture" }
);

export type Solved =
  | { verdict: "unique"; solution: Rows }
  | { verdict: "multiple"; solution: Rows; differences: Pos[] }
  | { verdict: "impossible"; conflict: Conflict };

export interface Correction {
  clue: Pos;
  value: number;
}

export interface Odds {
  odds: number[][];
  safe: number;
  certain: number;
  guess: Pos | null;
}

export interface Review {
  /** For each clue, `f` if it is finished, `b` if it is broken, or `.`. */
  clues: Rows;
  filled: number;
  undecided: number;
  solved: boolean;
}

export interface Move {
  filled: Pos[];
  empty: Pos[];
}

/** `region` is the part of the grid to look at. */
export type Hint =
  | (Move & { kind: "step"; clues: Pos[]; total: boolean; region: Pos[]; text: string })
  | { kind: "mistake"; marks: Pos[]; region: Pos[] }
  | { kind: "stuck" };

export interface Generated {
  puzzle: Puzzle;
  solution: Rows;
  changed: Pos[];
}

export interface Size {
  rows: number;
  cols: number;
}

export interface Sampled {
  cells: Rows;
  /** The threshold that is used if none is given. */
  automatic: number;
}

/** Each question, with what it takes and what it gives. */
export interface Questions {
  open: [{ name: string; rules: Rules | null; index: number }, Opened];
  solve: [{ puzzle: Puzzle }, Solved];
  odds: [{ puzzle: Puzzle }, Odds];
  corrections: [{ puzzle: Puzzle }, Correction[]];
  review: [{ puzzle: Puzzle }, Review];
  complete: [{ puzzle: Puzzle; clue: Pos }, Move];
  hint: [{ puzzle: Puzzle }, Hint];
  generate: [Size & { rules: Rules; level: Level; seed: string; picture?: Rows }, Generated];
  export: [
    { puzzle: Puzzle; title: string; format: "svg" | "json" | "tatham" | "grid" | "puzzlekit" },
    string,
  ];
  /** Keeps a picture for `sample`: a file, or with `pixels` its RGBA bytes. */
  load: [{ pixels: Size | null }, Size];
  sample: [Size & { threshold: number | null; invert: boolean }, Rows];
}

export type Question = keyof Questions;
export type Asked<Q extends Question> = Questions[Q][0];
export type Answer<Q extends Question> = Questions[Q][1];
