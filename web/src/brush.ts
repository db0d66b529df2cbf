// Marking a sheet by pointer and keyboard, as both playing and drawing do.

import type { Handlers } from "./board/board";
import type { Stroke } from "./board/gestures";
import { find, stamp } from "./dom";
import type { Pos } from "./engine/protocol";
import { at } from "./puzzles";
import type { Sheet } from "./sheet";

export interface Surface {
  /** What a cell returns to when its mark is taken away. */
  readonly blank: string;
  readonly sheet: Sheet;
  isLocked(pos: Pos): boolean;
  /** What a tap on `pos` does in place of marking it, if anything. */
  shortcut(pos: Pos): (() => void) | undefined;
}

export class Brush implements Handlers {
  /** `changed` is told whether the edit is over. */
  constructor(
    private readonly tools: HTMLElement,
    private readonly surface: () => Surface | undefined,
    private readonly cursor: () => Pos,
    private readonly changed: (settled: boolean) => void,
  ) {
    stamp(tools, "tools");
    for (const radio of tools.querySelectorAll("input")) radio.name = tools.id;
    for (const way of ["undo", "redo"] as const)
      this.button(way).addEventListener("click", () => this.travel(way));
    addEventListener("keydown", (event) => {
      const typing =
        event.target instanceof Element && event.target.matches("textarea, input:not([type=radio])");
      const key = event.key.toLowerCase();
      if (
        typing ||
        tools.closest("[hidden]") ||
        !(event.ctrlKey || event.metaKey) ||
        !["z", "y"].includes(key)
      )
        return;
      event.preventDefault();
      this.travel(key === "y" || event.shiftKey ? "redo" : "undo");
    });
  }

  /** Enables undo and redo as the sheet allows. */
  refresh(): void {
    const sheet = this.surface()?.sheet;
    this.button("undo").disabled = !sheet?.done.length;
    this.button("redo").disabled = !sheet?.undone.length;
  }

  press(start: Pos, secondary: boolean): Stroke | undefined {
    const [surface, tool] = [this.surface(), this.tool()];
    if (!surface || tool === "move") return undefined;
    const { sheet, blank } = surface;
    const mark = (tool === "X") === secondary ? "." : "X";
    const under = at(sheet.rows, start);
    const symbol = under === mark && !surface.isLocked(start) ? blank : mark;
    // A drag spares the marks it crosses, unless it began on one of their kind.
    const paint = (cells: Pos[]) => {
      for (const pos of cells) {
        const found = at(sheet.rows, pos);
        if (!surface.isLocked(pos) && (found === under || found === blank)) sheet.set(pos, symbol);
      }
      this.changed(false);
    };
    let tap = secondary ? undefined : surface.shortcut(start);
    if (!tap) paint([start]);
    return {
      reach: (cells) => {
        paint(tap ? [start, ...cells] : cells);
        tap = undefined;
      },
      finish: () => {
        tap?.();
        this.settle(sheet);
      },
      abandon: () => {
        sheet.rollBack();
        this.settle(sheet);
      },
    };
  }

  key(event: KeyboardEvent, from: Pos): boolean {
    const [surface, pos] = [this.surface(), this.cursor()];
    if (!surface) return false;
    const { sheet, blank } = surface;
    const toggled = (mark: string) => (at(sheet.rows, pos) === mark ? blank : mark);
    const key = event.shiftKey && event.key.startsWith("Arrow") ? "drag" : event.key.toLowerCase();
    const symbol = {
      " ": toggled("X"),
      enter: toggled(this.tool() === "." ? "." : "X"),
      x: toggled("."),
      delete: blank,
      backspace: blank,
      drag: at(sheet.rows, from),
    }[key];
    if (symbol === undefined) return false;
    const tap = key === "enter" ? surface.shortcut(pos) : undefined;
    if (tap) tap();
    else if (!surface.isLocked(pos)) sheet.set(pos, symbol);
    this.settle(sheet);
    return true;
  }

  private settle(sheet: Sheet): void {
    sheet.commit();
    this.changed(true);
  }

  private travel(way: "undo" | "redo"): void {
    this.surface()?.sheet.travel(way);
    this.changed(true);
  }

  private tool(): string {
    return find(":checked", HTMLInputElement, this.tools).value;
  }

  private button(way: "undo" | "redo"): HTMLButtonElement {
    return find(`[data-do=${way}]`, HTMLButtonElement, this.tools);
  }
}
