// A screenshot under its grid: what was read stands in the corner of each cell, and a game's answer covers it. A
// Mosaic's solution stays hidden until the picture is put away.

import type { Doubts, Pos, Puzzle, Shot } from "ninefold/types";
import { Glyphs } from "../board/glyphs";
import { DOUBT, groundColour, readPalette } from "../board/palette";
import type { Box, Face, Tile } from "../board/tile";
import { among } from "../puzzles";
import { unanswered } from "./findings";

/** Shares of a cell. */
const SIZE = { answer: 0.86, badge: 0.42 };

/** The face with its doubts marked, and over the screenshot if that has a grid of its size. */
export function withDoubts(
  face: Face,
  read: Puzzle,
  { doubtful = [], cut }: Doubts,
  backdrop?: Shot & { image: ImageBitmap },
): Face {
  const isDoubtful = among(doubtful);
  const tile = (pos: Pos): Tile =>
    isDoubtful(pos) ? { ...face.tile(pos), boxed: "doubtful" } : face.tile(pos);
  if (backdrop?.size.rows !== face.rows || backdrop.size.cols !== face.cols) return { ...face, tile, cut };
  const { image, size, area } = backdrop;
  const [left, top, width, height] = [area[0], area[1], area[2] / size.cols, area[3] / size.rows];
  const [palette, glyphs] = [readPalette(), new Map<number, Glyphs>()];
  const asRead = unanswered(read);
  const paint = (pen: CanvasRenderingContext2D, pos: Pos, box: Box) => {
    const [answer, given, cell] = [tile(pos), asRead.tile(pos), Math.min(box.width, box.height)];
    const source = [left + pos[1] * width, top + pos[0] * height, width, height] as const;
    if (backdrop.crossings) drawStraight(pen, image, backdrop.crossings, size.cols, pos, box);
    else pen.drawImage(image, ...source, box.x, box.y, box.width, box.height);
    const isAnswered =
      answer.state === "broken" ||
      (read.rules === "mines" && answer.ground !== given.ground) ||
      answer.chance !== undefined;
    const covers = isAnswered && !isDoubtful(pos);
    const look = covers ? answer : given;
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
    if (!answer.boxed) return;
    const line = Math.max(2, Math.round(cell / 9));
    pen.lineWidth = line;
    pen.strokeStyle = isDoubtful(pos) ? DOUBT : palette.note;
    pen.setLineDash(isDoubtful(pos) ? [2 * line, line] : []);
    pen.strokeRect(box.x + line / 2, box.y + line / 2, box.width - line, box.height - line);
    pen.setLineDash([]);
  };
  return { ...face, tile, cut, paint };
}

/** Fills the box with a cell of a photograph, which is small enough to be taken for a parallelogram. */
function drawStraight(
  pen: CanvasRenderingContext2D,
  image: ImageBitmap,
  crossings: NonNullable<Shot["crossings"]>,
  cols: number,
  [row, col]: Pos,
  box: Box,
): void {
  const at = (down: number, right: number) => crossings[(row + down) * (cols + 1) + col + right] ?? [0, 0];
  const [[x, y], [rightX, rightY], [downX, downY]] = [at(0, 0), at(0, 1), at(1, 0)] as const;
  const { a, b, c, d, e, f } = new DOMMatrix([rightX - x, rightY - y, downX - x, downY - y, x, y]).inverse();
  const reach = Math.hypot(rightX - x, rightY - y) + Math.hypot(downX - x, downY - y);
  const around = [x - reach, y - reach, 2 * reach, 2 * reach] as const;
  pen.save();
  pen.beginPath();
  pen.rect(box.x, box.y, box.width, box.height);
  pen.clip();
  pen.transform(box.width, 0, 0, box.height, box.x, box.y);
  pen.transform(a, b, c, d, e, f);
  pen.drawImage(image, ...around, ...around);
  pen.restore();
}
