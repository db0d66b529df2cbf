// Minesweeper in play.

import type { Limits } from "./binding.js";
import { recordOf, type Subject, split } from "./calls.js";
import { core } from "./core.js";
import type { Act, Action, GridRecord, Played, Pos, Puzzle, Rows, Scene, Status } from "./types.js";

/** `[row, column]` or `row, column`, counted from 0. */
type Place = [cell: Pos] | [row: number, column: number];

/**
 * A game on a board from `generateBoard` or `read`, or on a layout of mines. A record's start or actions are played
 * at once. Where there is no start, the first cell opened becomes it.
 */
export class Game {
  // The core holds only the game that was last used. Any other is played again from these, so none has to be freed.
  readonly #board: { record: GridRecord | string; start: Pos | null };
  readonly #moves: (Action | null)[] = [];
  #scene: Scene | undefined;

  constructor(board: Subject, options?: { start?: Pos } & Limits) {
    const [{ start = null }] = split(options);
    const given = { record: recordOf(board), start };
    core.ask("begin", given);
    core.tenant = this;
    this.#board = JSON.parse(JSON.stringify(given));
  }

  /** Opens a cell unless it is flagged, and a zero's neighbours in turn. Returns all that was opened. */
  open(...place: Place): Pos[] {
    return this.act(actionAt("open", place));
  }

  /** On a number with as many flags around it, opens its other neighbours, and returns them. */
  chord(...place: Place): Pos[] {
    return this.act(actionAt("chord", place));
  }

  /** Plants a flag on a covered cell, or lifts the one there. Returns whether it is now flagged. */
  flag(...place: Place): boolean {
    const action = actionAt("flag", place);
    this.act(action);
    return this.flags[action.at[0]]?.[action.at[1]] === "X";
  }

  /** Takes an action, which may have a `time` for the review. Returns all that was opened. */
  act(action: Action): Pos[] {
    return this.#play({ ...action }).opened;
  }

  /** Takes back the last move that changed anything, even one that ended the game. False if there is none. */
  undo(): boolean {
    return this.#play(null).undone;
  }

  get status(): Status {
    return this.#seen.status;
  }

  /** What to draw: a number, `.` covered or `F` flagged; after a loss `*` a mine, `!` the one opened, `x` a wrong flag. */
  get cells(): Rows {
    return this.#seen.cells;
  }

  /** The open numbers, with `.` on covered cells. */
  get clues(): Rows {
    return this.#seen.position.clues;
  }

  /** The flags as marks: `X`, and `?` elsewhere. */
  get flags(): Rows {
    return this.#seen.flags;
  }

  /** What a mine counter shows: the mines less the flags. */
  get minesLeft(): number {
    return this.#seen.counter;
  }

  /** What the player knows: the open numbers and the total. Flags may be wrong, so they are left out. */
  get position(): Puzzle {
    return { ...this.#seen.position };
  }

  /** Its record: the mines, which a bot must not look at, and the actions. */
  toJSON(): GridRecord {
    this.#enter();
    return core.ask("game", null);
  }

  get #seen(): Scene {
    if (this.#scene) return this.#scene;
    this.#enter();
    this.#scene = core.ask("scene", null);
    return this.#scene;
  }

  #enter(): void {
    if (core.tenant === this) return;
    core.tenant = undefined;
    core.ask("begin", this.#board);
    core.ask("play", this.#moves);
    core.tenant = this;
  }

  #play(move: Action | null): Played {
    this.#enter();
    const played = core.ask("play", [move]);
    this.#moves.push(move && { ...move, at: [...move.at] });
    this.#scene = undefined;
    return played;
  }
}

function actionAt(act: Act, place: Place): Action {
  return { do: act, at: place.length === 1 ? place[0] : place };
}
