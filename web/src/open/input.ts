// What has been opened. Text is the only copy of a puzzle: typing into the grid rewrites it.

import type { Instance } from "../engine/instance";
import type { Answer, Asked, Puzzle, Rules, Shot } from "../engine/protocol";
import { same } from "../shelf/patch";

/** A text, and how to read it. */
export interface Source {
  text: string;
  /** Of the file that it came from, which may say what its format is. */
  name: string;
  rules: Rules | null;
  /** What symbols mean, as `S=MEANING` parted by spaces. */
  symbols: string;
}

export interface Input {
  title: string;
  source: Source;
  /** Whether the source is the document's file, being too long or not text. */
  inFile: boolean;
  /** Which puzzle of a batch is shown. */
  index: number;
  /** The puzzles of a batch or of a file that have been changed, by index. Any other is changed in `source`. */
  edits: Readonly<Record<string, Source & { count: number; shot?: Shot }>>;
}

export function inputOf(source: Partial<Source>): Input {
  const whole = { text: "", name: "", rules: null, symbols: "", ...source };
  return { title: whole.name, source: whole, inFile: false, index: 0, edits: {} };
}

export function shownSource({ source, index, edits }: Input): Source {
  return edits[index] ?? source;
}

export function isShownInFile({ inFile, index, edits }: Input): boolean {
  return inFile && !edits[index];
}

export function isEmpty(input: Input): boolean {
  return !isShownInFile(input) && shownSource(input).text === "";
}

export function withSource({ source, index, edits }: Input, change: Partial<Source>): Partial<Input> {
  const edit = edits[index];
  return edit
    ? { edits: { ...edits, [index]: { ...edit, ...change } } }
    : { source: { ...source, ...change } };
}

/** `count` is the number of puzzles in the input. */
export function withPuzzle(
  input: Input,
  puzzle: Puzzle,
  count: number,
  library: Instance,
  shot?: Shot,
): Partial<Input> {
  const source = sourceOf(puzzle, library);
  const isApart = count > 1 || input.inFile;
  return isApart
    ? { edits: { ...input.edits, [input.index]: { ...source, count, ...(shot && { shot }) } } }
    : { source };
}

export function sourceOf(puzzle: Puzzle, library: Instance): Source {
  return { text: library.ask("text", { puzzle }), name: "", rules: puzzle.rules, symbols: "" };
}

export function questionOf(input: Input): Asked<"open"> {
  const { name, rules, symbols } = shownSource(input);
  const index = input.edits[input.index] ? 0 : input.index;
  return { name, rules, symbols: symbols.match(/\S+/g) ?? [], index };
}

/** A text short enough to show is read at once, so the grid never lags behind it. */
export function readText(input: Input, library: Instance): Answer<"glance"> {
  return library.ask("glance", questionOf(input), new TextEncoder().encode(shownSource(input).text));
}

export function asksTheSame(one: Input, other: Input): boolean {
  return same({ ...one, title: "" }, { ...other, title: "" });
}
