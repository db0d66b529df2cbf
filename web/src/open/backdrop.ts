// A screenshot under its grid: what was read stands in the corner of each cell, and an answer covers it.

import { Glyphs } from "../board/glyphs";
import { groundColour, readPalette } from "../board/palette";
import type { Box, Face, Tile } from "../board/tile";
import type { Pos, Shot } from "../engine/protocol";
import { among } from "../puzzles";

const DOUBT = "#e200be";
/** Shares of a cell. */
const SIZE = { answer: 0.86, badge: 0.42 };

/** The face with its doubts marked, and over `image` if there is one. A grid of another size is left alone. */
export function withShot(face: Face, { size, area, doubtful }: Shot, image?: ImageBitmap): Face {
  if (face.rows !== size.rows || face.cols !== size.cols) return face;
  const isDoubtful = among(doubtful);
  const tile = (pos: Pos): Tile =>
    isDoubtful(pos) ? { ...face.tile(pos), boxed: "doubtful" } : face.tile(pos);
  if (!image) return { ...face, tile };
  const [left, top, width, height] = [area[0], area[1], area[2] / size.cols, area[3] / size.rows];
  const [palette, glyphs] = [readPalette(), new Map<number, Glyphs>()];
  const paint = (pen: CanvasRenderingContext2D, pos: Pos, box: Box) => {
    const [look, cell] = [tile(pos), Math.min(box.width, box.height)];
    const source = [left + pos[1] * width, top + pos[0] * height, width, height] as const;
    pen.drawImage(image, ...source, box.x, box.y, box.width, box.height);
    const covers = isAnswer(look) && !isDoubtful(pos);
    const side = Math.max(1, Math.round(cell * (covers ? SIZE.answer : SIZE.badge)));
    const inset = (cell - side) / (covers ? 2 : 1);
    if (covers || look.ground !== "open" || look.clue) {
      const drawn = glyphs.get(side) ?? new Glyphs(side, palette);
      const [x, y, glyph] = [Math.round(box.x + inset), Math.round(box.y + inset), drawn.of(look)];
      glyphs.set(side, drawn);
      pen.fillStyle = groundColour(look, palette);
      pen.fillRect(x, y, side, side);
      if (glyph) pen.drawImage(glyph, x, y);
    }
    if (!look.boxed) return;
    const line = Math.max(2, Math.round(cell / 9));
    pen.lineWidth = line;
    pen.strokeStyle = isDoubtful(pos) ? DOUBT : palette.note;
    pen.setLineDash(isDoubtful(pos) ? [2 * line, line] : []);
    pen.strokeRect(box.x + line / 2, box.y + line / 2, box.width - line, box.height - line);
    pen.setLineDash([]);
  };
  return { ...face, tile, paint };
}

function isAnswer({ chance, ground, state }: Tile): boolean {
  return chance !== undefined || ground === "safe" || ground === "certain" || state === "broken";
}
