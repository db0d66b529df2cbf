// A grid that is being marked, with undo and redo.

import type { Pos, Rows } from "./engine/protocol";
import { at, withCell } from "./puzzles";

/** A row, a column, and the symbol that the cell has on the other side of the edit. */
export type Change = [number, number, string];

export class Sheet {
  private open: Change[] = [];

  constructor(
    public rows: Rows,
    readonly done: Change[][] = [],
    readonly undone: Change[][] = [],
  ) {}

  /** Adds to the edit in progress. */
  set(pos: Pos, symbol: string): void {
    if (at(this.rows, pos) !== symbol) this.open.push(...this.apply([[...pos, symbol]]));
  }

  /** Makes the edit in progress one step of the history. */
  commit(): void {
    if (this.open.length === 0) return;
    this.done.push(this.open);
    this.undone.length = 0;
    this.open = [];
  }

  rollBack(): void {
    this.apply(this.open);
    this.open = [];
  }

  /** Sets every cell, as one step. */
  replace(rows: Rows): void {
    rows.forEach((line, row) => {
      for (let col = 0; col < line.length; col++) this.set([row, col], line.charAt(col));
    });
    this.commit();
  }

  travel(way: "undo" | "redo"): void {
    this.commit();
    const [from, to] = way === "undo" ? [this.done, this.undone] : [this.undone, this.done];
    const changes = from.pop();
    if (changes) to.push(this.apply(changes));
  }

  /** Makes the changes, last first, and gives those that would take them back. */
  private apply(changes: Change[]): Change[] {
    return changes.toReversed().map(([row, col, symbol]) => {
      const before = at(this.rows, [row, col]) ?? symbol;
      this.rows = withCell(this.rows, [row, col], symbol);
      return [row, col, before];
    });
  }
}
