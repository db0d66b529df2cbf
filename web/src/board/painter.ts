// Paints the visible part of a grid, with every edge on a device pixel.

import type { Side } from "ninefold/types";
import { FONT, Glyphs } from "./glyphs";
import { BROKEN, DOUBT, groundColour, type Palette, readPalette } from "./palette";
import type { Face, Tile } from "./tile";
import { clamp, RULER, type Viewport } from "./viewport";

/** The visible cells along one axis, from `first` up to `end`. */
interface Axis {
  first: number;
  end: number;
  cells: number;
  edge(index: number): number;
}

/** In device pixels. Below this, digits and thin lines are only noise. */
const LEGIBLE = 6;
/** The opacity of the cells that a hint is not about. */
const VEILED = 0.45;

export class Painter {
  private palette: Palette;
  private glyphs: Glyphs | undefined;

  constructor(private readonly pen: CanvasRenderingContext2D) {
    this.palette = readPalette(pen.canvas);
  }

  restyle(): void {
    this.palette = readPalette(this.pen.canvas);
  }

  paint(face: Face, view: Viewport): void {
    const { pen } = this;
    const ratio = devicePixelRatio;
    const [width, height] = [Math.round(view.width * ratio), Math.round(view.height * ratio)];
    if (pen.canvas.width !== width || pen.canvas.height !== height)
      Object.assign(pen.canvas, { width, height });
    pen.clearRect(0, 0, width, height);
    const axis = (start: number, room: number, cells: number): Axis => ({
      first: clamp(Math.floor((RULER - start) / view.cell), 0, cells),
      end: clamp(Math.ceil((room - start) / view.cell), 0, cells),
      cells,
      edge: (index) => Math.round((start + index * view.cell) * ratio),
    });
    const [down, across] = [axis(view.top, view.height, face.rows), axis(view.left, view.width, face.cols)];
    const side = Math.floor(view.cell * ratio);
    if (face.paint) {
      for (const row of range(down)) {
        for (const col of range(across)) {
          const [x, y] = [across.edge(col), down.edge(row)];
          const [right, bottom] = [across.edge(col + 1), down.edge(row + 1)];
          face.paint(pen, [row, col], { x, y, width: right - x, height: bottom - y });
        }
      }
    } else {
      const tiles = range(down).map((row) => range(across).map((col) => face.tile([row, col])));
      this.grounds(tiles, down, across);
      this.lines(down, across, face.frame, side);
      this.contents(tiles, down, across, side);
    }
    this.cuts(face.cut ?? [], down, across, ratio);
    this.rulers(down, across, view.cell, ratio);
  }

  /** Neighbours of one colour are painted together. */
  private grounds(tiles: Tile[][], down: Axis, across: Axis): void {
    tiles.forEach((line, n) => {
      const [top, bottom] = [down.edge(down.first + n), down.edge(down.first + n + 1)];
      const colours = line.map((tile) => groundColour(tile, this.palette));
      let left = across.edge(across.first);
      colours.forEach((colour, m) => {
        const veiled = line[m]?.veiled;
        if (colour === colours[m + 1] && veiled === line[m + 1]?.veiled) return;
        const right = across.edge(across.first + m + 1);
        this.pen.globalAlpha = veiled ? VEILED : 1;
        this.pen.fillStyle = colour;
        this.pen.fillRect(left, top, right - left, bottom - top);
        left = right;
      });
    });
    this.pen.globalAlpha = 1;
  }

  private lines(down: Axis, across: Axis, frame: number, side: number): void {
    const { pen, palette } = this;
    const [left, top] = [across.edge(across.first), down.edge(down.first)];
    const [width, height] = [across.edge(across.end) - left + 1, down.edge(down.end) - top + 1];
    for (const heavy of side < LEGIBLE ? [true] : [false, true]) {
      const thickness = heavy && side >= 28 ? 2 : 1;
      const edges = (axis: Axis) =>
        [...range(axis), axis.end]
          .filter((line) => heavy === (line === axis.cells - frame || (line - frame) % 5 === 0))
          .map((line) => axis.edge(line) + 1 - thickness);
      pen.fillStyle = heavy && side >= LEGIBLE ? palette.heavy : palette.line;
      for (const y of edges(down)) pen.fillRect(left, y, width, thickness);
      for (const x of edges(across)) pen.fillRect(x, top, thickness, height);
    }
  }

  private contents(tiles: Tile[][], down: Axis, across: Axis, side: number): void {
    const { pen, palette } = this;
    if (this.glyphs?.side !== side || this.glyphs.palette !== palette)
      this.glyphs = new Glyphs(side, palette);
    const { glyphs } = this;
    pen.fillStyle = BROKEN.disc;
    pen.strokeStyle = palette.note;
    pen.lineWidth = Math.max(2, Math.round(side / 12));
    const inset = pen.lineWidth / 2;
    tiles.forEach((line, n) => {
      const y = down.edge(down.first + n);
      const height = down.edge(down.first + n + 1) - y;
      line.forEach((tile, m) => {
        const x = across.edge(across.first + m);
        const width = across.edge(across.first + m + 1) - x;
        const glyph = side >= LEGIBLE && glyphs.of(tile);
        if (glyph) {
          pen.globalAlpha = tile.veiled && tile.ground !== "filled" ? VEILED : 1;
          pen.drawImage(glyph, x + width - side, y + height - side);
          pen.globalAlpha = 1;
        } else if (tile.state === "broken") {
          pen.fillRect(x, y, width, height);
        }
        if (tile.boxed) pen.strokeRect(x + inset, y + inset, width + 1 - 2 * inset, height + 1 - 2 * inset);
      });
    });
  }

  private cuts(sides: Side[], down: Axis, across: Axis, ratio: number): void {
    const { pen } = this;
    const [top, bottom] = [down.edge(0), down.edge(down.cells)];
    const [left, right] = [across.edge(0), across.edge(across.cells)];
    const lines = {
      top: `M${left} ${top}H${right}`,
      bottom: `M${left} ${bottom}H${right}`,
      left: `M${left} ${top}V${bottom}`,
      right: `M${right} ${top}V${bottom}`,
    };
    Object.assign(pen, { strokeStyle: DOUBT, lineWidth: 4 * ratio });
    pen.setLineDash([8 * ratio, 5 * ratio]);
    for (const side of sides) pen.stroke(new Path2D(lines[side]));
    pen.setLineDash([]);
  }

  /** Hints and errors name cells by row and column, so the numbers stay in view however far the grid is panned. */
  private rulers(down: Axis, across: Axis, cell: number, ratio: number): void {
    const { pen } = this;
    const room = Math.floor(RULER * ratio) - 2;
    pen.clearRect(0, 0, pen.canvas.width, room);
    pen.clearRect(0, 0, room, pen.canvas.height);
    pen.font = `${10 * ratio}px ${FONT}`;
    pen.fillStyle = this.palette.muted;
    pen.textBaseline = "middle";
    const step = cell >= 20 ? 1 : cell >= 6 ? 5 : 10;
    const labels = (axis: Axis) =>
      range(axis)
        .filter((index) => (index + 1) % step === 0 && axis.edge(index + 0.5) > room)
        .map((index) => [String(index + 1), axis.edge(index + 0.5)] as const);
    pen.textAlign = "center";
    for (const [text, x] of labels(across)) pen.fillText(text, x, Math.max(room, down.edge(0)) - 9 * ratio);
    pen.textAlign = "right";
    for (const [text, y] of labels(down))
      pen.fillText(text, Math.max(room + 2, across.edge(0)) - 5 * ratio, y, room - 4);
  }
}

function range({ first, end }: Axis): number[] {
  return Array.from({ length: end - first }, (_, n) => first + n);
}
