// What has been opened. Text is the only copy of a puzzle: typing into the grid rewrites it.

import type { Answer, Asked, Instance } from "ninefold/binding";
import type { Doubts, GridRecord, Pos, Puzzle, Rules, Shot } from "ninefold/types";
import { same } from "../shelf/patch";
import type { Corners } from "./corners";

/** A text, and how to read it. */
export interface Source {
  text: string;
  /** Of the file that it came from, which may say what its format is. */
  name: string;
  rules: Rules | null;
  /** What symbols mean, as `S=MEANING` parted by spaces. */
  symbols: string;
  /** Which of an ambiguous text's readings to take, from 1. */
  reading?: number | undefined;
  /** Whether a picture has been said to show the whole board. */
  whole?: boolean | undefined;
  /** Where a picture's grid has been marked, and the click that has been said to have lost its game. */
  corners?: Corners | undefined;
  fatal?: Pos | undefined;
}

/** Release 0.1.0 kept the doubts here, which are now in the text. */
type KeptShot = Shot & Pick<Doubts, "doubtful">;

export interface Input {
  title: string;
  source: Source;
  /** Whether the source is the document's file, being too long or not text. */
  inFile: boolean;
  /** Which puzzle of a batch is shown. */
  index: number;
  /** The puzzles of a batch or of a file that have been changed, by index. Any other is changed in `source`. */
  edits: Readonly<Record<string, Source & { count: number; shot?: KeptShot }>>;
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

/** A reading's number holds only for the text and options under which it was picked. */
export function withSource({ source, index, edits }: Input, given: Partial<Source>): Partial<Input> {
  const [edit, change] = [edits[index], { reading: undefined, ...given }];
  return edit
    ? { edits: { ...edits, [index]: { ...edit, ...change } } }
    : { source: { ...source, ...change } };
}

/** `count` is the number of puzzles in the input. */
export function withPuzzle(
  input: Input,
  record: Puzzle & GridRecord,
  count: number,
  library: Instance,
  shot?: Shot,
): Partial<Input> {
  const source = sourceOf(record, library);
  const isApart = count > 1 || input.inFile;
  return isApart
    ? { edits: { ...input.edits, [input.index]: { ...source, count, ...(shot && { shot }) } } }
    : { source };
}

export function sourceOf(record: Puzzle & GridRecord, library: Instance): Source {
  return { text: library.ask("text", record), name: "", rules: record.rules, symbols: "" };
}

export function questionOf(input: Input): Asked<"open"> {
  const { name, rules, symbols, reading, whole } = shownSource(input);
  const index = input.edits[input.index] ? 0 : input.index;
  return { options: { name, rules, symbols: symbols.match(/\S+/g) ?? [], whole, reading }, index };
}

/** A text short enough to show is read at once, so the grid never lags behind it. */
export function readText(input: Input, library: Instance): Answer<"glance"> {
  return library.ask("glance", questionOf(input), new TextEncoder().encode(shownSource(input).text));
}

export function asksTheSame(one: Input, other: Input): boolean {
  return same({ ...one, title: "" }, { ...other, title: "" });
}
