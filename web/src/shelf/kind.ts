// What the shelf needs to know about one kind of document.

import type { Instance } from "ninefold/binding";
import { DIFFICULTIES, LEVELS, RULE_SETS } from "ninefold/types";
import * as v from "valibot";
import type { Face } from "../board/tile";
import type { Titled } from "../puzzles";
import type { State } from "./doc";

/** Each has a link in the header of index.html. */
export const TABS = ["open", "play", "mines", "make"] as const;

export type Tab = (typeof TABS)[number];

/** How a document is listed. */
export interface Card {
  /** Stands for the title of a document that has none. */
  name: string;
  detail: string;
  /** A grid, or the start of a text. */
  thumbnail: Face | string;
}

export interface Kind<S extends State = State> {
  /** Stored with each document, so it never changes. */
  name: string;
  tab: Tab;
  /** Checks a state that comes from a file. A key added later must be optional. */
  schema: v.GenericSchema<unknown, S>;
  card(state: S, library: Instance): Card;
  /** The puzzle in the document, without any moves: what is printed. */
  puzzle(state: S, library: Instance): Titled | undefined;
  /** Every puzzle, of a document that has several. */
  batch?(state: S, library: Instance): Titled[] | undefined;
  /** The command's JSON record of the document. A download starts with it, so that the command reads that too. */
  record(state: S, library: Instance): object | undefined;
}

export const ROWS = v.pipe(v.array(v.string()), v.readonly());
export const COUNT = v.pipe(v.number(), v.integer(), v.minValue(0));
export const POS = v.pipe(v.tuple([COUNT, COUNT]), v.readonly());
export const RULES = v.picklist(RULE_SETS);
export const DIFFICULTY = v.pipe(v.number(), v.minValue(DIFFICULTIES.min), v.maxValue(DIFFICULTIES.max));
export const LEVEL = v.picklist(LEVELS);
export const SEED = v.pipe(v.string(), v.regex(/^\d{1,20}$/));
export const SIZE = v.object({ rows: COUNT, cols: COUNT });
/** The keys of a `Titled` puzzle, but for its title. */
export const GRADED = {
  puzzle: v.object({ rules: RULES, clues: ROWS, marks: v.optional(ROWS), mines: v.optional(COUNT) }),
  level: v.optional(LEVEL),
  difficulty: v.optional(DIFFICULTY),
  seed: v.optional(SEED),
};
