// How each cell of a game looks, with whatever the coach points at.

import { type Face, percent, type Tile } from "../board/tile";
import type { Pos, Size } from "../engine/protocol";
import { at, placeName } from "../puzzles";
import type { Scene } from "./protocol";
import { type Look, type Mark, paintCell } from "./skin";

const CELLS: Record<string, [string, Tile["ground"]]> = {
  ".": ["covered", "open"],
  F: ["flag", "filled"],
  "*": ["mine", "filled"],
  "!": ["the mine that was opened", "certain"],
  x: ["wrong flag", "open"],
};

const MARKS: Record<Mark, string> = {
  clue: "look here",
  mine: "must be a mine",
  safe: "safe",
  best: "the best guess",
  played: "the click",
  wrong: "wrong",
};

export interface Overlay {
  /** By the name of the place. */
  marks?: ReadonlyMap<string, Mark>;
  odds?: readonly (readonly number[])[] | undefined;
  /** The cell under a button or a finger. */
  pressed?: Pos | undefined;
}

export function isNumber(cell: string | undefined): boolean {
  return cell !== undefined && !(cell in CELLS);
}

export function faceOf({ rows, cols }: Size, scene: Scene | undefined, overlay: Overlay = {}): Face {
  const { marks, odds, pressed } = overlay;
  const cellAt = (pos: Pos) => (scene && at(scene.cells, pos)) ?? ".";
  const reach = pressed && isNumber(cellAt(pressed)) ? 1 : 0;
  const lookOf = (pos: Pos): Look => {
    const [cell, [row, col]] = [cellAt(pos), pos];
    const isNear = pressed && Math.max(Math.abs(row - pressed[0]), Math.abs(col - pressed[1])) <= reach;
    if (cell === "." && isNear) return { cell: "0" };
    return { cell, chance: cell === "." ? odds?.[row]?.[col] : undefined, mark: marks?.get(placeName(pos)) };
  };
  const tile = (pos: Pos): Tile => {
    const { cell, chance, mark } = lookOf(pos);
    const [name, ground] = CELLS[cell] ?? [cell === "0" ? "blank" : cell, "empty"];
    const risk =
      chance === undefined ? "" : chance === 0 ? "safe" : chance === 1 ? "certain mine" : percent(chance);
    const words = [name, risk, mark && MARKS[mark]].filter(Boolean).join(", ");
    return { ground, clue: isNumber(cell) && cell !== "0" ? cell : undefined, words };
  };
  return { rows, cols, frame: 0, tile, paint: (pen, pos, box) => paintCell(pen, lookOf(pos), box) };
}
