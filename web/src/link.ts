// Links that hold a whole puzzle. The library writes and reads them.

import type { Instance } from "ninefold/binding";
import type { Puzzle } from "ninefold/types";
import * as v from "valibot";
import { type Titled, titledOf } from "./puzzles";
import { DIFFICULTY, LEVEL, SEED } from "./shelf/kind";

const LONGEST_TITLE = 1000;

export function linkTo({ puzzle, title, level, difficulty }: Titled, library: Instance): string {
  const records = [{ ...puzzle, id: title || undefined, level, difficulty }];
  return library.ask("write", { records, format: "link", site: location.href }).text.trimEnd();
}

/** The fragment of `text`, if that is one of this page's links. */
export function fragmentOf(text: string): string | undefined {
  return /^https?:\/\/[^\s#]+(#v\d+\.\S*)$/.exec(text.trim())?.[1];
}

export function puzzleInLink(fragment: string, library: Instance): Titled {
  const titled = titledOf(library.ask("link", location.origin + fragment));
  return { ...titled, title: titled.title.slice(0, LONGEST_TITLE) };
}

/** Of a sheet's metadata or an old saved game. The library checks the puzzle when it is first asked about it. */
export function titledFrom(record: unknown): Titled {
  const { rules, clues, marks, mines, title, level, difficulty, seed } = Object(record);
  if (!Array.isArray(clues) || typeof rules !== "string") throw new Error("it holds no puzzle");
  return {
    puzzle: { rules, clues, marks: marks ?? undefined, mines: mines ?? undefined } as Puzzle,
    title: typeof title === "string" ? title.slice(0, LONGEST_TITLE) : "",
    level: v.is(LEVEL, level) ? level : undefined,
    difficulty: v.is(DIFFICULTY, difficulty) ? difficulty : undefined,
    seed: v.is(SEED, seed) ? seed : undefined,
  };
}
