// The package's main module. Each function takes records and options as plain objects, and returns the command's JSON.

import { type Asked, fromBase64, type Keys, type Limits, type Member, NinefoldError } from "./binding.js";
import { type Bytes, bytesOf, recordOf, type Subject, split } from "./calls.js";
import { core } from "./core.js";
import { Game } from "./game.js";
import type {
  BoardRequest,
  GridRecord,
  Id,
  Pos,
  Puzzle,
  PuzzleRequest,
  ReadOptions,
  Reports,
  Request,
  Rows,
  Rules,
  Summary,
} from "./types.js";

export type * from "./types.js";
export type { Bytes, Limits, Subject };
export { Game, NinefoldError };

/** A question's own options; the rules and the total, for a record that lacks them; and the limits. */
export type Options<Q extends keyof Reports> = Member<Request, Q> &
  Pick<ReadOptions, "rules" | "mines"> &
  Limits;

/** Lets a key of any member be read, as undefined where the others lack it. */
type Loose<Union, All = Union> = Union extends unknown
  ? Union & { [Key in Exclude<Keys<All>, keyof Union>]?: undefined }
  : never;
/** The answer, or else the `conflict` of an impossible puzzle, or the `shortfall` of one that passed a limit. */
export type Answer<Q extends keyof Reports> = Loose<Reports[Q]["answer"]> & { id?: Id };

/** The same seed gives the command's result. One past 2⁵³ must be a bigint or a string. */
export interface Seeded {
  seed?: number | bigint | string;
}

function ask<Q extends keyof Reports>(question: Q, subject: Subject, options?: Options<Q>): Answer<Q> {
  const [{ rules, mines, ...request }, limits] = split<Pick<ReadOptions, "rules" | "mines"> & Limits>(
    options,
  );
  const asked = { ...request, record: recordOf(subject), reading: { rules, mines }, terse: true };
  const { id, answer } = core.ask(question, asked as Asked<Q>, undefined, limits) as Reports[Q];
  return (id === null ? answer : { id, ...answer }) as Answer<Q>;
}

/** A question about a game is about the numbers that its player sees. */
function numbersOf(subject: Subject | Game): Subject {
  return subject instanceof Game ? subject.position : subject;
}

/** The same with its flags, for a question that holds them against the numbers. */
function positionOf(subject: Subject | Game): Subject {
  return subject instanceof Game ? { ...subject.position, marks: subject.flags } : subject;
}

function wholeOf(subject: Subject | Game): GridRecord | string {
  return subject instanceof Game ? subject.toJSON() : recordOf(subject);
}

/** Solves a puzzle, and proves whether the solution is the only one. */
export function solve(puzzle: Subject | Game, options?: Options<"solve">): Answer<"solve"> {
  return ask("solve", numbersOf(puzzle), options);
}

/** Explains a puzzle step by step or grades it, or plays a board out from its start to see whether it is fair. */
export function explain(puzzle: Subject | Game, options?: Options<"explain">): Answer<"explain"> {
  return ask("explain", numbersOf(puzzle), options);
}

/** The next step, or first a wrong mark. With `safe`, the steps that lead to a cell to `click`. */
export function hint(position: Subject | Game, options?: Options<"hint">): Answer<"hint"> {
  return ask("hint", positionOf(position), options);
}

/** Each cell's exact chance of being filled. */
export function odds(position: Subject | Game, options?: Options<"odds">): Answer<"odds"> {
  return ask("odds", positionOf(position), options);
}

/** The `click` that is likeliest to win the game. */
export function guess(position: Subject | Game, options?: Options<"guess">): Answer<"guess"> {
  return ask("guess", positionOf(position), options);
}

/** Plays a board to its end, seeing only what a player sees. */
export function autoplay(board: Subject | Game, options?: Options<"autoplay">): Answer<"autoplay"> {
  return ask("autoplay", wholeOf(board), options);
}

/** Judges each click of a game. */
export function review(game: Subject | Game, options?: Options<"review">): Answer<"review"> {
  return ask("review", wholeOf(game), options);
}

/** One answer for many games, as `review --summary` gives. */
export function summarise(
  games: Iterable<Subject | Game>,
  options?: Member<Request, "review"> & Limits,
): Summary {
  const [{ effort = null }, limits] = split(options);
  return core.ask("summary", { games: Array.from(games, wholeOf), effort }, undefined, limits)
    .answer as Summary;
}

/** A layout with its `clues`, under the record's own rules or else Minesweeper's. */
export function count(layout: Subject, options?: { rules?: Rules } & Limits): GridRecord & Puzzle {
  const [own, limits] = split(typeof options === "string" ? { rules: options } : options);
  return JSON.parse(core.ask("count", { rules: null, ...own, record: recordOf(layout) }, undefined, limits));
}

/** Every record in a text, a link or a file's bytes, in any format. */
export function read(source: string | Bytes, options?: ReadOptions & Limits): GridRecord[] {
  const [own, limits] = split(options);
  return core.ask("read", own, bytesOf(source), limits);
}

/** `site` is the address of the page that a link opens. */
export type WriteOptions = { format?: string; site?: string } & Limits;
type Records = GridRecord | Game | readonly (GridRecord | Game)[];

/** The file that holds these records, in JSON by default. Only `mbf` is binary. */
export function write(records: Records, format: "mbf" | (WriteOptions & { format: "mbf" })): Uint8Array;
export function write(records: Records, format?: string | WriteOptions, options?: WriteOptions): string;
export function write(
  records: Records,
  format?: string | WriteOptions,
  options?: WriteOptions,
): string | Uint8Array {
  const [own, limits] = split(typeof format === "string" ? { ...options, format } : format);
  const asked = { format: "json", ...own, records: [records].flat().map(wholeOf) };
  const { text, is_binary, notes } = core.ask("write", asked, undefined, limits);
  for (const note of notes) limits.on_note?.(note);
  return is_binary ? fromBase64(text) : text;
}

/** A seed that is drawn is short enough to copy by hand. */
function seedOf({ seed }: Seeded): string {
  if (typeof seed === "number" && !Number.isSafeInteger(seed)) return "not exact";
  return String(seed ?? Math.floor(Math.random() * 1e9));
}

/** A puzzle with one solution. `size` is `[rows, columns]`, or a width alone. */
export function generatePuzzle(
  options?: PuzzleRequest & Seeded & Limits,
): GridRecord & Puzzle & { solution: Rows } {
  const [{ seed, ...request }, limits] = split(options);
  const { record, miss } = core.ask("generate", { request, seed: seedOf({ seed }) }, undefined, limits);
  if (miss) throw new NinefoldError({ fault: miss });
  return record as ReturnType<typeof generatePuzzle>;
}

/** A Minesweeper board with its start. By default it is a beginner's, and needs no guess. */
export function generateBoard(
  options?: BoardRequest & Seeded & Limits,
): GridRecord & { solution: Rows; start: Pos } {
  const [{ seed, ...request }, limits] = split(options);
  const record = core.ask("deal", { request, seed: seedOf({ seed }) }, undefined, limits);
  return record as ReturnType<typeof generateBoard>;
}
