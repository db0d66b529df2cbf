// Games from links and from storage, checked before they are believed. The formats are in docs/page.md.

import type { Instance } from "../engine/instance";
import type { Level, Puzzle } from "../engine/protocol";
import { at, type Titled } from "../puzzles";
import { type Change, Sheet } from "../sheet";
import { Game } from "./game";

const KEY = "ninefold.game";
const VERSION = 1;
const STEPS_KEPT = 500;
const LEVELS: readonly Level[] = ["basic", "advanced", "expert"];

function fieldsOf(record: unknown): Record<string, unknown> {
  if (typeof record !== "object" || record === null) throw new Error("it holds no puzzle");
  return record as Record<string, unknown>;
}

/** Only the types are checked here; the library checks the puzzle when a game is made of it. */
export function titledFrom(record: unknown): Titled {
  const { rules, clues, marks, mines, title, level, seed } = fieldsOf(record);
  if (!Array.isArray(clues) || typeof rules !== "string") throw new Error("it holds no puzzle");
  return {
    puzzle: { rules, clues, marks: marks ?? undefined, mines: mines ?? undefined } as Puzzle,
    title: typeof title === "string" ? title.slice(0, 1000) : "",
    level: LEVELS.find((known) => known === level),
    seed: typeof seed === "string" && /^\d{1,20}$/.test(seed) ? seed : undefined,
  };
}

export function save({ titled: { puzzle, ...about }, sheet }: Game): void {
  const [done, undone] = [sheet.done.slice(-STEPS_KEPT), sheet.undone.slice(-STEPS_KEPT)];
  const record = { version: VERSION, ...puzzle, ...about, played: sheet.rows, done, undone };
  localStorage.setItem(KEY, JSON.stringify(record));
}

export function restore(library: Instance): Game | undefined {
  const text = localStorage.getItem(KEY);
  if (text === null) return undefined;
  const record = fieldsOf(JSON.parse(text));
  const { version, played, done, undone } = record;
  if (version !== VERSION)
    throw new Error(`it has format version ${version}, and this page reads version ${VERSION}`);
  if (!Array.isArray(played) || !isHistory(done, played) || !isHistory(undone, played)) {
    throw new Error("it is damaged");
  }
  return new Game(library, titledFrom(record), new Sheet(played, done, undone));
}

function isHistory(steps: unknown, marks: string[]): steps is Change[][] {
  const isChange = (change: unknown) =>
    Array.isArray(change) &&
    change.slice(0, 2).every(Number.isInteger) &&
    at(marks, [change[0], change[1]]) !== undefined &&
    ["X", ".", "?"].includes(change[2]);
  return Array.isArray(steps) && steps.every((step) => Array.isArray(step) && step.every(isChange));
}
