// A game of Minesweeper, as a document.

import type { Instance } from "ninefold/binding";
import {
  ACTS,
  type Action,
  DEALS,
  type Deal,
  type Dimensions,
  type GridRecord,
  type Pos,
  PRESETS,
  type Preset,
  type Scene,
} from "ninefold/types";
import * as v from "valibot";
import { counted } from "../dom";
import { capitalised, sizeOf } from "../puzzles";
import type { State } from "../shelf/doc";
import { COUNT, DIFFICULTY, type Kind, POS, ROWS, SEED } from "../shelf/kind";
import { faceOf } from "./look";

/** Each move replays the game, which stays instant up to this side. */
const LONGEST_SIDE = 100;

const DEAL_NAMES: Record<Deal, string> = { fair: "no guessing", opening: "opening start", safe: "classic" };

export interface Setup extends Dimensions {
  mines: number;
  /** How the first click lays the mines. A board that came from elsewhere has neither. */
  deal?: Deal | undefined;
  seed?: string | undefined;
  /** At most one of these, for a fair deal. A board with a pattern is a drill. */
  difficulty?: number | undefined;
  pattern?: string | undefined;
  /** Whether the moves that follow from one number are played for the player. */
  assisted?: boolean | undefined;
}

/** With `actions`, `board` is the library's record of the game. */
export interface Sweep extends State, Setup {
  /** There is none until the first click. */
  board?: Pick<GridRecord, "solution" | "firm_flags" | "date" | "time"> | undefined;
  actions: Action[];
  /** The clock when it last stopped, which undo leaves alone. */
  seconds: number;
  /** The mines that were opened and then taken back. Undo leaves these alone too. */
  undoneLosses?: readonly Pos[] | undefined;
}

const SIDE = v.pipe(COUNT, v.minValue(1), v.maxValue(LONGEST_SIDE));
const SECONDS = v.pipe(v.number(), v.minValue(0));

export const SWEEP: Kind<Sweep> = {
  name: "game",
  tab: "mines",
  schema: v.object({
    title: v.string(),
    rows: SIDE,
    cols: SIDE,
    mines: COUNT,
    deal: v.optional(v.picklist(DEALS)),
    seed: v.optional(SEED),
    difficulty: v.optional(DIFFICULTY),
    pattern: v.optional(v.string()),
    assisted: v.optional(v.boolean()),
    board: v.optional(
      v.object({
        solution: ROWS,
        firm_flags: v.optional(v.boolean()),
        date: v.optional(v.string()),
        time: v.optional(SECONDS),
      }),
    ),
    actions: v.array(v.object({ do: v.picklist(ACTS), at: POS, time: v.optional(SECONDS) })),
    seconds: SECONDS,
    undoneLosses: v.optional(v.array(POS)),
  }),
  card(state, library) {
    const scene = sceneOf(state, library);
    const won = state.undoneLosses?.length ? "Won after an undo" : "Won";
    const status = { playing: `${scene?.counter ?? state.mines} to flag`, won, lost: "Lost" };
    return {
      name: nameOf(state),
      detail: `${status[scene?.status ?? "playing"]} · ${Math.floor(secondsOf(state, scene))} s · ${summary(state)}`,
      thumbnail: faceOf(state, scene),
    };
  },
  puzzle(state, library) {
    const scene = sceneOf(state, library);
    return scene && { puzzle: scene.position, title: state.title };
  },
  record: (state, library) => state.board && JSON.parse(exported(state, "json", library)),
};

export function unplayed({ rows, cols, mines, deal, seed, difficulty, pattern, assisted }: Setup): Sweep {
  return { title: "", rows, cols, mines, deal, seed, difficulty, pattern, assisted, actions: [], seconds: 0 };
}

export function fitsMines({ solution = [] }: GridRecord): boolean {
  return Object.values(sizeOf(solution)).every((side) => side <= LONGEST_SIDE);
}

/** The game in one of the command's records. Throws if it is too large to play here. */
export function recorded(record: GridRecord, library: Instance): Sweep {
  if (!fitsMines(record)) throw new Error(`only a board of up to ${LONGEST_SIDE} cells a side can be played`);
  const { solution = [], firm_flags, date, time } = record;
  const mines = library.ask("scene", record).position.mines ?? 0;
  const actions = library.ask("game", record).actions ?? [];
  return {
    ...unplayed({ ...sizeOf(solution), mines }),
    board: { solution, firm_flags, date, time },
    actions,
  };
}

export function recordOf({ board, actions }: Pick<Sweep, "board" | "actions">): GridRecord {
  return { rules: "mines", ...board, actions };
}

export function exported(state: Sweep, format: "json" | "rawvf", library: Instance): string {
  return library.ask("write", { records: [recordOf(state)], format }).text;
}

export function sceneOf(game: Pick<Sweep, "board" | "actions">, library: Instance): Scene | undefined {
  return game.board && library.ask("scene", recordOf(game));
}

export function isTimed(actions: Action[]): boolean {
  return actions.every(({ time }) => time !== undefined);
}

/** What the clock shows while it stands still. */
export function secondsOf({ board, actions, seconds }: Sweep, scene: Scene | undefined): number {
  if (!scene) return 0;
  const last = board?.time ?? actions.at(-1)?.time;
  return scene.status === "playing" ? Math.max(seconds, last ?? 0) : (last ?? seconds);
}

export function presetOf({ rows, cols, mines }: Setup): Preset | undefined {
  const isIt = (preset: Setup) => preset.rows === rows && preset.cols === cols && preset.mines === mines;
  return (Object.keys(PRESETS) as Preset[]).find((name) => isIt(PRESETS[name]));
}

export function nameOf(setup: Setup): string {
  return setup.pattern ? `Drill: ${setup.pattern}` : capitalised(presetOf(setup) ?? "Minesweeper");
}

export function summary({ rows, cols, mines, deal, difficulty, assisted }: Setup): string {
  const dealt = difficulty ? `difficulty ${difficulty}` : deal && DEAL_NAMES[deal];
  return [`${cols}×${rows}`, counted(mines, "mine"), dealt, assisted && "assisted"]
    .filter(Boolean)
    .join(" · ");
}
