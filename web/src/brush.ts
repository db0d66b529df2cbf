// Marking a grid by pointer and keyboard, as both playing and drawing do.

import type { Pos, Rows } from "ninefold/types";
import type { Handlers } from "./board/board";
import type { Button, Stroke } from "./board/gestures";
import { find, stamp } from "./dom";
import { at, withCells } from "./puzzles";
import type { Doc } from "./shelf/doc";

export interface Surface {
  /** What a cell returns to when its mark is taken away. */
  readonly blank: string;
  readonly doc: Doc;
  /** The marks as they are shown. */
  readonly marks: Rows;
  /** Shows these marks as a preview of the document. */
  preview(marks: Rows): void;
  isLocked(pos: Pos): boolean;
  /** The marks after completing the clue at `pos`, if it decides any cell. */
  completed(pos: Pos): Rows | undefined;
}

export class Brush implements Handlers {
  /** The mark that Shift and the arrows are copying, which outlasts the cells that cannot take it. */
  private carried: string | undefined;

  constructor(
    private readonly tools: HTMLElement,
    private readonly surface: () => Surface | undefined,
  ) {
    stamp(tools, "history");
    stamp(tools, "tools");
    for (const radio of tools.querySelectorAll("input")) radio.name = tools.id;
  }

  press(start: Pos, button: Button): Stroke | undefined {
    const [surface, tool, secondary] = [this.surface(), this.tool(), button === "right"];
    if (!surface || tool === "move" || button === "middle" || button === "both") return undefined;
    const { doc, blank } = surface;
    const mark = (tool === "X") === secondary ? "." : "X";
    const under = at(surface.marks, start);
    const removes = under === mark && !surface.isLocked(start);
    // A drag spares the marks it crosses, unless it began on one of their kind.
    const takes = (pos: Pos) => !surface.isLocked(pos) && [under, blank].includes(at(surface.marks, pos));
    const paint = (cells: Pos[]) => put(surface, cells.filter(takes), removes ? blank : mark);
    const completed = secondary ? undefined : surface.completed(start);
    let tap = removes ? undefined : completed;
    if (!tap) paint([start]);
    return {
      reach: (cells) => {
        paint(tap ? [start, ...cells] : cells);
        tap = undefined;
      },
      hold: () => {
        if (!completed) return false;
        surface.preview(completed);
        doc.edit();
        return true;
      },
      finish: () => {
        if (tap) surface.preview(tap);
        doc.edit();
      },
      abandon: () => doc.rollBack(),
    };
  }

  key(event: KeyboardEvent, pos: Pos, from: Pos): boolean {
    const surface = this.surface();
    if (!surface) return false;
    const { marks, blank } = surface;
    const toggled = (mark: string) => (at(marks, pos) === mark ? blank : mark);
    const key = event.shiftKey && event.key.startsWith("Arrow") ? "drag" : event.key.toLowerCase();
    if (key !== "drag" && key !== "shift") this.carried = undefined;
    else if (!surface.isLocked(from)) this.carried = at(marks, from);
    const symbol = {
      " ": toggled("X"),
      enter: toggled(this.tool() === "." ? "." : "X"),
      x: toggled("."),
      delete: blank,
      backspace: blank,
      drag: this.carried,
    }[key];
    if (symbol === undefined) return false;
    const completed = key === "enter" ? surface.completed(pos) : undefined;
    if (completed) surface.preview(completed);
    else if (!surface.isLocked(pos)) put(surface, [pos], symbol);
    surface.doc.edit();
    return true;
  }

  private tool(): string {
    return find(":checked", HTMLInputElement, this.tools).value;
  }
}

function put(surface: Surface, cells: Pos[], symbol: string): void {
  const changing = cells.filter((pos) => at(surface.marks, pos) !== symbol);
  if (changing.length > 0) surface.preview(withCells(surface.marks, changing, symbol));
}
