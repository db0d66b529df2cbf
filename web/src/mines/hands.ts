// Turns clicks, taps and keys on the board into actions.

import type { Act, Action, Pos } from "ninefold/types";
import type { Handlers } from "../board/board";
import { type Button, IDLE, type Stroke } from "../board/gestures";

const KEYS: Record<string, Act> = { " ": "open", enter: "open", f: "flag" };

/** What a pointer holds down: a cell, or with `around` its neighbours too. */
export interface Pressed {
  at: Pos;
  around: boolean;
}

interface Table {
  isNumber(pos: Pos): boolean;
  /** Whether a plain click or tap plants a flag. */
  isFlagging(): boolean;
  depress(pressed?: Pressed): void;
  make(action: Action): void;
}

export class Hands implements Handlers {
  constructor(private readonly table: Table) {}

  /** As in the classic game, a flag goes down with its button, and a cell opens where the button comes up. */
  press(pos: Pos, button: Button, pointer: string): Stroke | undefined {
    const { table } = this;
    if (button === "middle" && !table.isNumber(pos)) return undefined;
    if (button === "middle" || button === "both") return this.held(pos, "chord");
    const [act, other]: [Act, Act] =
      (button === "right") !== table.isFlagging() ? ["flag", "open"] : ["open", "flag"];
    if (pointer === "mouse" && act === "flag" && !table.isNumber(pos)) {
      table.make({ do: "flag", at: pos });
      return IDLE;
    }
    const stroke = this.held(pos, act);
    const hold = () => {
      table.depress();
      table.make(this.actionAt(pos, other));
      if (pointer !== "mouse") navigator.vibrate?.(15);
      return true;
    };
    // A finger that moves is panning.
    return { ...stroke, hold, reach: pointer === "mouse" ? stroke.reach : undefined };
  }

  key({ key }: KeyboardEvent, pos: Pos): boolean {
    const act = KEYS[key.toLowerCase()];
    if (act) this.table.make(this.actionAt(pos, act));
    return act !== undefined;
  }

  private actionAt(pos: Pos, act: Act): Action {
    return { do: this.table.isNumber(pos) ? "chord" : act, at: pos };
  }

  /** A stroke that follows the pointer, and makes a move where it ends on the grid. */
  private held(start: Pos, act: Act): Stroke {
    const { table } = this;
    let action = this.actionAt(start, act);
    const reach = (cells: Pos[]) => {
      action = this.actionAt(cells.at(-1) ?? start, act);
      table.depress(action.do === "flag" ? undefined : { at: action.at, around: action.do === "chord" });
    };
    reach([]);
    return {
      reach,
      abandon: () => table.depress(),
      finish(isOnGrid) {
        table.depress();
        if (isOnGrid) table.make(action);
      },
    };
  }
}
