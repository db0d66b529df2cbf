// A drawing: a picture as it was sampled, under what was drawn by hand. Strokes are kept at the size at which they
// were made, so that no change of size or of sampling loses one.

import type { Dimensions, Level, Method, Pos, Rows } from "ninefold/types";
import { at, type Made, resized, sizeOf, uniform, withCell } from "../puzzles";
import { same } from "../shelf/patch";

export const SIDE = { least: 2, most: 300 };
const UNTOUCHED = "?";

interface Settings {
  /** Null for the automatic one. */
  threshold: number | null;
  invert: boolean;
  /** Release 0.1.0 stored none for plain. */
  method?: Method;
  keepShape: boolean;
}

export interface Drawing {
  title: string;
  size: Dimensions;
  /** For a drawing with a picture, which is its document's file. */
  picture?: Settings & { size: Dimensions; cells: Rows; automatic: number | null };
  /** Rows of `X`, `.` and `?`, the topmost last. They stretch with a picture, and are otherwise cut or padded. */
  layers: readonly Rows[];
  level: Level;
  /** It takes the place of the level. */
  difficulty?: number;
  /** The last puzzle made since the last stroke. See `madeOf`. */
  made?: Made & { seed?: string };
}

export function blankDrawing(size: Dimensions): Drawing {
  return { title: "", size, layers: [], level: "basic" };
}

/** The puzzle, while the drawing is the one that it was made from. So it returns with an earlier size or setting. */
export function madeOf(drawing: Drawing): Drawing["made"] {
  const { made, size } = drawing;
  if (!made || !same(sizeOf(made.solution), size)) return undefined;
  const restored = (cells: Rows, pos: Pos) => withCell(cells, pos, at(cells, pos) === "X" ? "." : "X");
  return same(made.changed.reduce(restored, made.solution), drawn(drawing)) ? made : undefined;
}

/** What is shown: once there is a puzzle, its solution, in which some pixels may have changed. */
export function cellsOf(drawing: Drawing): Rows {
  return madeOf(drawing)?.solution ?? drawn(drawing);
}

export function drawn({ size, picture, layers }: Drawing): Rows {
  const fitted = (layer: Rows) => (picture ? stretched(layer, size) : resized(layer, size, UNTOUCHED));
  return layers.map(fitted).reduce(covered, picture?.cells ?? uniform(size, "."));
}

/** The layers with which the drawing comes out as `cells`. */
export function layersFor(drawing: Drawing, cells: Rows): Rows[] {
  const [before, { layers, size }] = [drawn(drawing), drawing];
  const strokes = cells.map((line, row) => {
    if (line === before[row]) return UNTOUCHED.repeat(size.cols);
    return line.replace(/./g, (cell, col) => (cell === before[row]?.[col] ? UNTOUCHED : cell));
  });
  const top = layers.at(-1);
  return top && same(sizeOf(top), size)
    ? [...layers.slice(0, -1), covered(top, strokes)]
    : [...layers, strokes];
}

function covered(under: Rows, over: Rows): Rows {
  return under.map((line, row) => {
    const above = over[row] ?? "";
    return /[X.]/.test(above) ? above.replace(/\?/g, (_, col) => line.charAt(col)) : line;
  });
}

/** Each touched cell covers at least one cell, however far the layer shrinks. */
function stretched(layer: Rows, size: Dimensions): Rows {
  const own = sizeOf(layer);
  if (same(own, size)) return layer;
  const span = (index: number, from: number, to: number): [number, number] => {
    const [start, end] = [Math.round((index * to) / from), Math.round(((index + 1) * to) / from)];
    const middle = Math.floor(((index + 0.5) * to) / from);
    return start < end ? [start, end] : [middle, middle + 1];
  };
  const cells = uniform(size, UNTOUCHED).map((line) => [...line]);
  layer.forEach((line, row) => {
    const lines = cells.slice(...span(row, own.rows, size.rows));
    for (const { 0: cell, index } of line.matchAll(/[X.]/g))
      for (const target of lines) target.fill(cell, ...span(index, own.cols, size.cols));
  });
  return cells.map((line) => line.join(""));
}
