// A grid in small.

import { FONT } from "../board/glyphs";
import { groundColour, inkColour, readPalette } from "../board/palette";
import type { Face } from "../board/tile";

/** In CSS pixels. */
const SIDE = 148;
const LARGEST_CELL = 26;

export function thumbnailOf(face: Face): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const [pen, palette] = [canvas.getContext("2d"), readPalette()];
  const longest = Math.max(face.rows, face.cols, 1);
  const scale = Math.min(LARGEST_CELL, SIDE / longest);
  // Of a grid with more cells than there are pixels, only every `stride`th is looked at.
  const stride = Math.ceil(1 / (2 * scale));
  const side = Math.ceil(2 * scale);
  const [rows, cols] = [Math.ceil(face.rows / stride), Math.ceil(face.cols / stride)];
  Object.assign(canvas, { width: cols * side, height: rows * side });
  Object.assign(canvas.style, { width: `${face.cols * scale}px`, height: `${face.rows * scale}px` });
  if (!pen) return canvas;
  Object.assign(pen, { font: `600 ${side * 0.7}px ${FONT}`, textAlign: "center" });
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const tile = face.tile([row * stride, col * stride]);
      const [x, y] = [col * side, row * side];
      pen.fillStyle = groundColour(tile, palette);
      pen.fillRect(x, y, side, side);
      if (!tile.clue) continue;
      pen.fillStyle = inkColour(tile.ground, palette);
      pen.globalAlpha = tile.state === "finished" || side < 10 ? 0.25 : 0.8;
      if (side < 10) pen.fillRect(x + side / 4, y + side / 4, side / 2, side / 2);
      else pen.fillText(tile.clue, x + side / 2, y + side * 0.75);
      pen.globalAlpha = 1;
    }
  }
  return canvas;
}
