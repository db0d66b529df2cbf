// A drawing, as a document.

import { METHODS, type Rows } from "ninefold/types";
import * as v from "valibot";
import { clueAt, type Face } from "../board/tile";
import { among, at, type Made, sizeOf, summary, type Titled } from "../puzzles";
import { COUNT, DIFFICULTY, GRADED, type Kind, LEVEL, POS, ROWS, SIZE } from "../shelf/kind";
import { cellsOf, type Drawing, madeOf, SIDE } from "./drawing";

const side = v.pipe(COUNT, v.maxValue(SIDE.most));

export const DRAWING: Kind<Drawing> = {
  name: "drawing",
  tab: "make",
  schema: v.object({
    title: v.string(),
    size: v.object({ rows: side, cols: side }),
    picture: v.optional(
      v.object({
        threshold: v.nullable(COUNT),
        invert: v.boolean(),
        method: v.optional(v.picklist(METHODS)),
        keepShape: v.boolean(),
        size: SIZE,
        cells: ROWS,
        automatic: v.nullable(COUNT),
      }),
    ),
    layers: v.array(ROWS),
    level: LEVEL,
    difficulty: v.optional(DIFFICULTY),
    made: v.optional(
      v.object({ ...GRADED, solution: ROWS, changed: v.array(POS), summary: v.array(v.string()) }),
    ),
  }),
  card(drawing) {
    const [titled, { rows, cols }] = [puzzleOf(drawing), drawing.size];
    return {
      name: "Drawing",
      detail: titled ? `Ready · ${summary(titled)}` : `${cols}×${rows}`,
      thumbnail: faceOf({ ...drawing, made: undefined }),
    };
  },
  puzzle: puzzleOf,
  record: (drawing) => ({ rules: "mosaic", ...madeOf(drawing)?.puzzle, solution: cellsOf(drawing) }),
};

export function puzzleOf(drawing: Drawing): Titled | undefined {
  const [made, { title }] = [madeOf(drawing), drawing];
  return (
    made && { puzzle: made.puzzle, title, level: made.level, difficulty: made.difficulty, seed: made.seed }
  );
}

export function faceOf(drawing: Drawing): Face {
  return layoutFace(cellsOf(drawing), madeOf(drawing));
}

/** With the clues and the changed pixels of the puzzle that was `made` of it. */
export function layoutFace(cells: Rows, made?: Made): Face {
  const isChanged = among(made?.changed ?? []);
  return {
    ...sizeOf(cells),
    frame: 0,
    isPicture: true,
    tile: (pos) => ({
      ground: at(cells, pos) === "X" ? "filled" : "empty",
      clue: made && clueAt(made.puzzle, pos),
      boxed: isChanged(pos) ? "changed" : undefined,
    }),
  };
}
