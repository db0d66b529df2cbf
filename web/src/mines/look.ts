// How each cell of a game looks, with whatever the coach points at.

import type { Dimensions, Odds, Pos, Scene, Step } from "ninefold/types";
import { type Face, percent, type Tile } from "../board/tile";
import { at, placeName } from "../puzzles";
import type { Pressed } from "./hands";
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
  played: "the risky click",
  clicked: "the click",
  wrong: "wrong",
};

interface Overlay {
  /** By the name of the place. */
  marks?: ReadonlyMap<string, Mark>;
  odds?: Odds | undefined;
  pressed?: Pressed | undefined;
  focus?: Pos | undefined;
}

/** The marks that draw some steps of reasoning, under any `others`. */
export function marksOf(steps: Step[], ...others: [Pos[], Mark][]): Map<string, Mark> {
  const cited = steps.flatMap(({ clues, filled, empty }): [Pos[], Mark][] => [
    [clues, "clue"],
    [filled, "mine"],
    [empty, "safe"],
  ]);
  return new Map(
    [...cited, ...others].flatMap(([cells, mark]) => cells.map((cell) => [placeName(cell), mark])),
  );
}

export function isNumber(cell: string | undefined): boolean {
  return cell !== undefined && !(cell in CELLS);
}

export function faceOf({ rows, cols }: Dimensions, scene: Scene | undefined, overlay: Overlay = {}): Face {
  const { marks, odds, pressed, focus } = overlay;
  const cellAt = (pos: Pos) => (scene && at(scene.cells, pos)) ?? ".";
  const reach = pressed?.around ? 1 : 0;
  const lookOf = (pos: Pos): Look => {
    const [cell, [row, col]] = [cellAt(pos), pos];
    const isNear = pressed && Math.max(Math.abs(row - pressed.at[0]), Math.abs(col - pressed.at[1])) <= reach;
    if (cell === "." && isNear) return { cell: "0" };
    return {
      cell,
      chance: cell === "." ? (odds?.[row]?.[col] ?? undefined) : undefined,
      mark: marks?.get(placeName(pos)),
    };
  };
  const tile = (pos: Pos): Tile => {
    const { cell, chance, mark } = lookOf(pos);
    const [name, ground] = CELLS[cell] ?? [cell === "0" ? "blank" : cell, "empty"];
    const risk =
      chance === undefined ? "" : chance === 0 ? "safe" : chance === 1 ? "certain mine" : percent(chance);
    const words = [name, risk, mark && MARKS[mark]].filter(Boolean).join(", ");
    return { ground, clue: isNumber(cell) && cell !== "0" ? cell : undefined, words };
  };
  return { rows, cols, frame: 0, focus, tile, paint: (pen, pos, box) => paintCell(pen, lookOf(pos), box) };
}
