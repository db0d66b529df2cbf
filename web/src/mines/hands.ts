// Turns clicks, taps and keys on the board into moves.

import type { Handlers } from "../board/board";
import type { Stroke } from "../board/gestures";
import type { Pos } from "../engine/protocol";
import type { Move } from "./protocol";

export interface Table {
  cursor(): Pos;
  isNumber(pos: Pos): boolean;
  /** Whether a plain click or tap plants a flag. */
  isFlagging(): boolean;
  /** Shows a cell as held down, or none. */
  depress(pos?: Pos): void;
  make(move: Move): void;
}

export class Hands implements Handlers {
  constructor(private readonly table: Table) {}

  /** As in the classic game, a flag goes down with its button, and a cell opens where the button comes up. */
  press(pos: Pos, secondary: boolean, pointer: string): Stroke | undefined {
    const { table } = this;
    const flags = secondary !== table.isFlagging();
    if (pointer === "mouse" && flags && !table.isNumber(pos)) {
      table.make(["flag", pos]);
      return { reach() {}, finish() {}, abandon() {} };
    }
    const stroke = this.held(pos, (at) => this.moveAt(at, flags), !flags);
    const hold = () => {
      table.depress();
      table.make(this.moveAt(pos, !flags));
      if (pointer !== "mouse") navigator.vibrate?.(15);
      return true;
    };
    // A finger that moves is panning.
    return { ...stroke, hold, reach: pointer === "mouse" ? stroke.reach : undefined };
  }

  middle(pos: Pos): Stroke | undefined {
    return this.table.isNumber(pos) ? this.held(pos, (at) => ["chord", at], true) : undefined;
  }

  key({ key }: KeyboardEvent): boolean {
    const flags = ({ " ": false, enter: false, f: true } as Record<string, boolean>)[key.toLowerCase()];
    if (flags !== undefined) this.table.make(this.moveAt(this.table.cursor(), flags));
    return flags !== undefined;
  }

  private moveAt(pos: Pos, flags: boolean): Move {
    return [this.table.isNumber(pos) ? "chord" : flags ? "flag" : "open", pos];
  }

  /** A stroke that follows the pointer, and makes a move where it ends on the grid. */
  private held(start: Pos, moveAt: (pos: Pos) => Move, opens: boolean): Stroke {
    const { table } = this;
    let at = start;
    const reach = (cells: Pos[]) => {
      at = cells.at(-1) ?? at;
      table.depress(opens || table.isNumber(at) ? at : undefined);
    };
    reach([]);
    return {
      reach,
      abandon: () => table.depress(),
      finish(isOnGrid) {
        table.depress();
        if (isOnGrid) table.make(moveAt(at));
      },
    };
  }
}
