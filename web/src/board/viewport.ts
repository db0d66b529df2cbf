// Which part of the grid is on screen. Lengths are in CSS pixels.

import type { Pos, Size } from "../engine/protocol";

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

export class Viewport {
  width = 0;
  height = 0;
  cell = CELL.fitted;
  left = 0;
  top = 0;
  private grid: Size = { rows: 1, cols: 1 };
  fitted = true;
  /** Whether the view is still the one that the grid opened with. */
  private untouched = true;
  private hasClues = false;

  /** Shows the whole grid, or its top left corner if its clues would then be too small to read. */
  setGrid(grid: Size, hasClues: boolean): void {
    this.grid = grid;
    this.hasClues = hasClues;
    this.fit();
    const { least, opening } = readable();
    if (hasClues && this.cell < least) this.zoom(opening / this.cell, RULER, RULER);
    if (!this.fitted) this.pan(Infinity, Infinity);
    this.untouched = true;
  }

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    if (this.untouched) this.setGrid(this.grid, this.hasClues);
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
