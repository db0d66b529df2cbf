// Which part of the grid is on screen. Lengths are in CSS pixels.

import type { Pos } from "ninefold/types";
import type { Face } from "./tile";

/** The room for the row and column numbers. */
export const RULER = 22;
const MARGIN = 4;
/** The least keeps the number of cells on screen, and so the time for a frame, bounded. */
const CELL = { least: 3, fitted: 64, most: 96 };

/** The smallest cell whose clue can be read, and what a grid with smaller ones opens at. A finger needs more. */
export function readable(): { least: number; opening: number } {
  return matchMedia("(pointer: coarse), (width < 520px)").matches
    ? { least: 18, opening: 28 }
    : { least: 13, opening: 22 };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

type Grid = Pick<Face, "rows" | "cols" | "isPicture" | "focus">;

export interface Sight {
  /** The side of a cell, or 0 for the whole grid. */
  cell: number;
  /** In cells and their fractions. */
  centre: Pos;
}

export class Viewport {
  width = 0;
  height = 0;
  cell = CELL.fitted;
  left = 0;
  top = 0;
  private grid: Grid = { rows: 1, cols: 1 };
  fitted = true;
  /** Whether the view is still the one that the grid opened with. */
  private untouched = true;
  private opening: Sight | undefined;

  /** What is in view, once that has been changed. */
  get sight(): Sight | undefined {
    const { cell } = this;
    const centre: Pos = [(this.height / 2 - this.top) / cell, (this.width / 2 - this.left) / cell];
    return this.untouched ? undefined : { cell: this.fitted ? 0 : cell, centre };
  }

  /** Without a `sight`, shows the whole grid, or its focus if its clues would then be too small to read. */
  open(grid: Grid, sight: Sight | undefined): void {
    this.grid = grid;
    this.opening = sight;
    this.fit();
    const { least, opening } = readable();
    const legible = grid.isPicture || this.cell >= least ? 0 : opening;
    const { cell, centre } = sight ?? { cell: legible, centre: grid.focus ?? [0, 0] };
    this.zoom(cell / this.cell);
    this.pan(
      this.width / 2 - this.left - centre[1] * this.cell,
      this.height / 2 - this.top - centre[0] * this.cell,
    );
    this.untouched = true;
  }

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    if (this.untouched) this.open(this.grid, this.opening);
    else if (this.fitted) this.fit();
    else this.pan(0, 0);
  }

  fit(): void {
    this.fitted = true;
    this.cell = this.fittingCell();
    this.left = this.top = RULER;
    this.pan(0, 0);
  }

  /** Keeps the point (x, y) still. */
  zoom(factor: number, x = this.width / 2, y = this.height / 2): void {
    const cell = clamp(this.cell * factor, this.fittingCell(), CELL.most);
    this.left = x - ((x - this.left) * cell) / this.cell;
    this.top = y - ((y - this.top) * cell) / this.cell;
    this.cell = cell;
    this.fitted = cell === this.fittingCell();
    this.pan(0, 0);
  }

  /** Tells whether anything moved. A grid that fits stays centred. */
  pan(right: number, down: number): boolean {
    const place = (start: number, cells: number, room: number) => {
      const spare = room - RULER - MARGIN - cells * this.cell;
      return RULER + (spare >= 0 ? spare / 2 : clamp(start - RULER, spare, 0));
    };
    const { left, top } = this;
    this.untouched = false;
    this.left = place(left + right, this.grid.cols, this.width);
    this.top = place(top + down, this.grid.rows, this.height);
    return Math.abs(left - this.left) + Math.abs(top - this.top) > 0.01;
  }

  /** Pans as little as brings `pos` and `around` cells on each side of it into view. */
  reveal([row, col]: Pos, around: number): void {
    const shift = (start: number, room: number) =>
      clamp(0, RULER + around * this.cell - start, room - MARGIN - (around + 1) * this.cell - start);
    this.pan(shift(this.left + col * this.cell, this.width), shift(this.top + row * this.cell, this.height));
  }

  cellAt(x: number, y: number): Pos | undefined {
    const [row, col] = [Math.floor((y - this.top) / this.cell), Math.floor((x - this.left) / this.cell)];
    const shown = x >= RULER && y >= RULER && x < this.width && y < this.height;
    return shown && row >= 0 && col >= 0 && row < this.grid.rows && col < this.grid.cols
      ? [row, col]
      : undefined;
  }

  private fittingCell(): number {
    const share = (room: number, cells: number) => (room - RULER - MARGIN) / cells;
    return clamp(
      Math.min(share(this.width, this.grid.cols), share(this.height, this.grid.rows)),
      CELL.least,
      CELL.fitted,
    );
  }
}
