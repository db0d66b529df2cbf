// How a game begins: dealt here, begun again, or brought from elsewhere.

import type { Asked } from "ninefold/binding";
import type { Pos } from "ninefold/types";
import { at } from "../puzzles";
import type { Doc } from "../shelf/doc";
import { isTimed, type Setup, type Sweep, unplayed } from "./kind";

export function dealOf(
  { rows, cols, mines, deal, difficulty, pattern, seed = "0" }: Setup,
  start: Pos,
): Asked<"deal"> {
  return { request: { size: [rows, cols], mines, deal, difficulty, pattern, start }, seed };
}

/** The local time, as records spell it. */
export function now(): string {
  return new Date().toLocaleString("sv").replace(" ", "T");
}

export function restarted(game: Sweep): Sweep {
  const start = game.actions.find((action) => action.do === "open");
  const board = { solution: game.board?.solution, date: now() };
  // A replay may have been lost on its first click.
  const isSafe = start && at(board.solution, start.at) !== "X";
  return { ...unplayed(game), board, actions: isSafe ? [{ ...start, time: 0 }] : [] };
}

/** Whether the game was played elsewhere, against a clock, and has not been played on here. */
export function isReplay({ state: { actions }, version: { done, undone } }: Doc<Sweep>): boolean {
  return actions.length > 1 && isTimed(actions) && done.length + undone.length === 0;
}

/** Whether the game was dealt here, and has had nothing but that click. */
export function isOneClick({ state: { title, actions }, version: { done, undone } }: Doc<Sweep>): boolean {
  return title === "" && actions.length <= 1 && isTimed(actions) && done.length + undone.length === 1;
}
