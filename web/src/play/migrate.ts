// The one game that version 1 kept in `localStorage`. It moves to the shelf, with its history.

import type { Instance } from "ninefold/binding";
import type { Desk } from "../desk";
import { download } from "../files";
import { titledFrom } from "../link";
import { complain, messageOf } from "../notice";
import { at, withCell } from "../puzzles";
import type { Contents } from "../shelf/doc";
import { diff, type Patch } from "../shelf/patch";
import { tried } from "../tried";
import { markingOf, type Played } from "./game";
import { PLAYED, unplayed } from "./kind";

const KEY = "ninefold.game";

/** A row, a column, and the mark that the step gives that cell. A step's changes are made last first. */
type Change = [number, number, string];

export function migrate({ shelf, library }: Desk): void {
  const storedGame = () => tried(() => localStorage.getItem(KEY));
  const text = storedGame();
  if (text == null) return;
  // A window that still runs version 1 may have saved again in the meantime.
  const forget = () => storedGame() === text && localStorage.removeItem(KEY);
  try {
    shelf.add(contentsOf(text, library), undefined, forget);
  } catch (error) {
    const act = () => {
      download("saved game", "json", "application/json", text);
      forget();
    };
    complain(`The saved game cannot be restored: ${messageOf(error)}.`, { label: "Move it to a file", act });
  }
}

function contentsOf(text: string, library: Instance): Contents<Played> {
  const record = JSON.parse(text);
  const titled = titledFrom(record);
  const { version, played, done, undone } = record;
  if (version !== 1) throw new Error(`it has format version ${version}, and this page reads version 1`);
  if (!Array.isArray(played) || !isHistory(done, played) || !isHistory(undone, played))
    throw new Error("it is damaged");
  const state = { ...unplayed(titled, library), played };
  markingOf(state, library);
  return { kind: PLAYED.name, state, done: patchesOf(done, state), undone: patchesOf(undone, state) };
}

function isHistory(steps: unknown, marks: string[]): steps is Change[][] {
  const isChange = (change: unknown) =>
    Array.isArray(change) &&
    change.slice(0, 2).every(Number.isInteger) &&
    at(marks, [change[0], change[1]]) !== undefined &&
    ["X", ".", "?"].includes(change[2]);
  return Array.isArray(steps) && steps.every((step) => Array.isArray(step) && step.every(isChange));
}

function patchesOf(steps: Change[][], { played }: Played): Patch[] {
  const patches = steps.toReversed().flatMap((step) => {
    const before = played;
    played = step.reduceRight((rows, [row, col, mark]) => withCell(rows, [row, col], mark), played);
    return diff({ played: before }, { played }) ?? [];
  });
  return patches.reverse();
}
