// `ninefold/pictures`: pictures in, and SVG, PNG and PDF out. It has a WebAssembly module of its own.

import { fromBase64, type Limits, NinefoldError } from "./binding.js";
import { type Bytes, bytesOf, load, recordOf, type Subject, split } from "./calls.js";
import type {
  BookRequest,
  DrawOptions,
  GridRecord,
  Medium,
  Puzzle,
  ReadOptions,
  Rows,
  Sampling,
} from "./types.js";

export { NinefoldError };

const pictures = await load(new URL("./pictures.wasm", import.meta.url));

/** Four bytes a pixel, as a canvas's `ImageData` has them. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** The positions and puzzles in a screenshot or a photograph. */
export function read(file: Bytes, options?: ReadOptions & Limits): GridRecord[] {
  const [own, limits] = split(options);
  return pictures.ask("scan", own, bytesOf(file), limits);
}

/** A picture as a layout, which `generatePuzzle` takes as its `picture`. */
export function sample(picture: Bytes | Pixels, options?: Sampling & Limits): Rows {
  const [own, limits] = split(options);
  const { width, height, data } = Object(picture);
  const pixels = data ? { rows: height, cols: width } : null;
  pictures.ask("load", { pixels }, bytesOf(data ?? picture), limits);
  return pictures.ask("sample", own, undefined, limits).cells;
}

function draw(format: Medium, subject: Subject, given?: DrawOptions & Limits): string {
  const [options, limits] = split(given);
  return pictures.ask("draw", { record: recordOf(subject), format, options }, undefined, limits);
}

/** A puzzle, its `solution`, or a layout. */
export function svg(record: Subject, options?: DrawOptions & Limits): string {
  return draw("svg", record, options);
}

export function png(record: Subject, options?: DrawOptions & Limits): Uint8Array {
  return fromBase64(draw("png", record, options));
}

export function pdf(record: Subject, options?: DrawOptions & Limits): Uint8Array {
  return fromBase64(draw("pdf", record, options));
}

/** A PDF book or sheet of puzzles, each named by its `id`. A `font` supplies the letters that the built-in one lacks. */
export function book(
  puzzles: readonly (GridRecord & Puzzle)[],
  options?: BookRequest & Limits & { font?: Bytes },
): Uint8Array {
  const [{ font, ...request }, limits] = split(options);
  const named = puzzles.map((puzzle): [string, Puzzle] => [String(puzzle.id ?? ""), puzzle]);
  const printed = pictures.ask("book", { puzzles: named, request }, font && bytesOf(font), limits);
  if ("faults" in printed) {
    const message = printed.faults
      .map(([index, fault]) => `puzzle ${index + 1}: ${fault.message}`)
      .join("\n");
    throw new NinefoldError({ fault: { kind: printed.faults[0]?.[1].kind ?? "invalid", message } });
  }
  for (const note of printed.notes) limits.on_note?.(note);
  return fromBase64(printed.pdf);
}

/** A book's rules and headings in English: the text to edit, and give as its `wording`. */
export function wording(): string {
  return pictures.ask("wording", null);
}
