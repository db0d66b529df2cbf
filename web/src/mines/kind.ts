// A game of Minesweeper, as a document.

import * as v from "valibot";
import { counted } from "../dom";
import type { Instance } from "../engine/instance";
import type { Pos, Size } from "../engine/protocol";
import type { State } from "../shelf/doc";
import { COUNT, type Kind, POS, ROWS, SEED } from "../shelf/kind";
import { faceOf } from "./look";
import type { Deal, GameRecord, Minefield, Move, Scene } from "./protocol";

/** Each move replays the game, which stays instant up to this side. */
export const LONGEST_SIDE = 100;

export const PRESETS = {
  Beginner: { rows: 9, cols: 9, mines: 10 },
  Intermediate: { rows: 16, cols: 16, mines: 40 },
  Expert: { rows: 16, cols: 30, mines: 99 },
};

const DEALS = { fair: "no guessing", opening: "opening start", safe: "classic" };

export interface Setup extends Size {
  mines: number;
  /** How the first click lays the mines. A board that came from elsewhere has neither. */
  deal?: Deal | undefined;
  seed?: string | undefined;
}

export interface Sweep extends State, Setup {
  /** There is none until the first click. */
  board?: Minefield | undefined;
  moves: readonly Move[];
  seconds: number;
}

const SIDE = v.pipe(COUNT, v.minValue(1), v.maxValue(LONGEST_SIDE));

export const SWEEP: Kind<Sweep> = {
  name: "mines",
  tab: "mines",
  schema: v.object({
    title: v.string(),
    rows: SIDE,
    cols: SIDE,
    mines: COUNT,
    deal: v.optional(v.picklist(["fair", "opening", "safe"])),
    seed: v.optional(SEED),
    board: v.optional(v.object({ solution: ROWS, start: POS })),
    moves: v.array(v.tuple([v.picklist(["open", "flag", "chord"]), POS])),
    seconds: v.pipe(v.number(), v.minValue(0)),
  }),
  card(state, library) {
    const scene = sceneOf(state, library);
    const status = { playing: `${scene?.counter ?? state.mines} to flag`, won: "Won", lost: "Lost" };
    return {
      name: presetOf(state) ?? "Minesweeper",
      detail: `${status[scene?.status ?? "playing"]} · ${Math.floor(state.seconds)} s · ${summary(state)}`,
      thumbnail: faceOf(state, scene),
    };
  },
  puzzle(state, library) {
    const scene = sceneOf(state, library);
    return scene && { puzzle: scene.position, title: state.title };
  },
  record: (state, library) => sceneOf(state, library)?.record,
};

export function unplayed({ rows, cols, mines, deal, seed }: Setup): Sweep {
  return { title: "", rows, cols, mines, deal, seed, moves: [], seconds: 0 };
}

/** The game in one of the command's records. Throws if it is too large to play here. */
export function recorded({ solution, start, clicks = [] }: GameRecord, library: Instance): Sweep {
  const board = { solution, start };
  const [rows, cols] = [board.solution.length, board.solution[0]?.length ?? 0];
  if (Math.max(rows, cols) > LONGEST_SIDE)
    throw new Error(`only a board of up to ${LONGEST_SIDE} cells a side can be played`);
  const mines = library.ask("sweep", { board, moves: [] }).position.mines ?? 0;
  return { ...unplayed({ rows, cols, mines }), board, moves: opening(clicks) };
}

export function opening(clicks: readonly Pos[]): Move[] {
  return clicks.map((click) => ["open", click]);
}

export function sceneOf(
  { board, moves }: Pick<Sweep, "board" | "moves">,
  library: Instance,
): Scene | undefined {
  return board && library.ask("sweep", { board, moves });
}

export function presetOf({ rows, cols, mines }: Setup): string | undefined {
  const isIt = (preset: Setup) => preset.rows === rows && preset.cols === cols && preset.mines === mines;
  return Object.entries(PRESETS).find(([, preset]) => isIt(preset))?.[0];
}

export function summary({ rows, cols, mines, deal }: Setup): string {
  return [`${cols}×${rows}`, counted(mines, "mine"), deal && DEALS[deal]].filter(Boolean).join(" · ");
}
