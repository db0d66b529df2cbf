// One small board, for the tests of Mines.

import type { GridRecord, Pos } from "ninefold/types";
import type { Page } from "playwright-core";
import { shown } from "./site";
import { downloaded, paste, press, turnTo } from "./user";

/** Its start opens the top right. Then r3c1, r3c3 and r3c5 are safe, and r4c1 is the best guess. */
export const BOARD = { solution: ["X....", ".....", ".X.X.", ".X..X"], start: [0, 4] };

export async function open(page: Page, clicks?: Pos[]): Promise<void> {
  await turnTo(page, "Open");
  await paste(page, JSON.stringify({ ...BOARD, clicks }));
  await press(page, "Open in Mines");
  await shown(page, "#mines-view");
}

export async function record(page: Page): Promise<GridRecord> {
  return JSON.parse(await downloaded(page, "Download JSON"));
}

export const SAFE: Pos[] = [
  [2, 2],
  [2, 4],
  [2, 0],
];
