// Turns mouse, pen and touch into strokes over cells, and into panning and zooming.

import type { Pos } from "ninefold/types";
import type { Viewport } from "./viewport";

export interface Stroke {
  /** Called with the further cells that the pointer has crossed. Without it, dragging pans. */
  reach?(cells: Pos[]): void;
  finish(isOnGrid: boolean): void;
  /** The touch turned out to be the start of a pinch or a pan. */
  abandon(): void;
  /** A finger has stayed where it landed, or Shift is down. If this gives true, the stroke is over. */
  hold?(): boolean;
}

export const IDLE: Stroke = { reach() {}, finish() {}, abandon() {} };

interface Point {
  x: number;
  y: number;
}

/** How many pixels a pointer may slip and still be a tap. */
const SLIP = { mouse: 3, finger: 10 };
const HOLD_MILLISECONDS = 450;

/** `both` is the left and the right at once. A finger or a pen is `left`. */
export type Button = "left" | "right" | "middle" | "both";

/** Gives no stroke if dragging should pan. `pointer` is its type, such as "mouse". */
export type Press = (pos: Pos, button: Button, pointer: string) => Stroke | undefined;

export function watchGestures(field: HTMLElement, view: Viewport, press: Press, moved: () => void): void {
  const pointers = new Map<number, Point>();
  let stroke: Stroke | undefined;
  let last: Pos | undefined;
  /** Where the pointer landed, for as long as it may be a tap. */
  let landed: Point | undefined;
  let holding = 0;
  /** The buttons that are down, as `event.buttons` gives them. */
  let buttons = 0;

  const locate = (event: MouseEvent): Point => {
    const box = field.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  const end = (how: "finish" | "abandon") => {
    clearTimeout(holding);
    stroke?.[how](last !== undefined);
    stroke = landed = undefined;
  };
  const hold = () => {
    if (landed && stroke?.hold?.()) stroke = undefined;
  };

  const begin = (event: PointerEvent) => {
    landed = locate(event);
    last = view.cellAt(landed.x, landed.y);
    if (last) stroke = press(last, buttonOf(event), event.pointerType);
  };
  /** A further button takes the stroke over, and the first to come up ends it. Browsers report either as a move. */
  const changeButtons = (event: PointerEvent) => {
    const isPress = (event.buttons & ~buttons) !== 0;
    buttons = event.buttons;
    end(isPress ? "abandon" : "finish");
    if (isPress) begin(event);
    // The button that stays down does nothing more, not even pan.
    else stroke = IDLE;
  };

  field.addEventListener("pointerdown", (event) => {
    field.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, locate(event));
    if (pointers.size > 1) return end("abandon");
    buttons = event.buttons;
    // WebKit announces a further button in this way too.
    end("abandon");
    begin(event);
    if (event.shiftKey) hold();
    else if (event.pointerType !== "mouse") holding = window.setTimeout(hold, HOLD_MILLISECONDS);
  });

  field.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), locate(event)];
    if (!before) return;
    if (event.pointerType === "mouse" && event.buttons !== buttons) return changeButtons(event);
    const slip = SLIP[event.pointerType === "mouse" ? "mouse" : "finger"];
    if (landed && Math.hypot(now.x - landed.x, now.y - landed.y) <= slip) return;
    landed = undefined;
    pointers.set(event.pointerId, now);
    if (stroke && !stroke.reach) end("abandon");
    if (stroke?.reach) {
      const pos = view.cellAt(now.x, now.y);
      const crossed = pos ? (last ? between(last, pos) : [pos]) : [];
      if (crossed.length > 0) stroke.reach(crossed);
      last = pos;
      return;
    }
    const other = [...pointers.values()].find((point) => point !== now);
    if (other) {
      const gap = (point: Point) => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
      view.zoom(gap(now) / gap(before), (now.x + other.x) / 2, (now.y + other.y) / 2);
    }
    view.pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
    moved();
  });

  for (const [type, how] of [
    ["pointerup", "finish"],
    ["pointercancel", "abandon"],
  ] as const) {
    field.addEventListener(type, (event) => pointers.delete(event.pointerId) && end(how));
  }
  field.addEventListener("contextmenu", (event) => event.preventDefault());
  // On Linux the middle button would also paste the selection, which opens it in place of the game.
  for (const type of ["mouseup", "auxclick"] as const) {
    field.addEventListener(type, (event) => event.button === 1 && event.preventDefault());
  }

  field.addEventListener(
    "wheel",
    (event) => {
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
      const { x, y } = locate(event);
      // A trackpad's pinch arrives as many small turns with Ctrl held, and a mouse's as a few large ones.
      if (event.ctrlKey || event.metaKey)
        view.zoom(Math.exp(-0.25 * Math.tanh((event.deltaY * unit) / 25)), x, y);
      else if (!view.pan(-event.deltaX * unit, -event.deltaY * unit)) return;
      event.preventDefault();
      moved();
    },
    { passive: false },
  );
}

function buttonOf({ buttons, ctrlKey }: PointerEvent): Button {
  if ((buttons & 3) === 3) return "both";
  return buttons & 4 ? "middle" : buttons & 2 || ctrlKey ? "right" : "left";
}

/** The cells after `from` on the way to `to`, so that a fast drag leaves no gaps. */
function between(from: Pos, to: Pos): Pos[] {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.max(Math.abs(down), Math.abs(right));
  const along = (start: number, way: number, n: number) => start + Math.round((way * (n + 1)) / length);
  return Array.from({ length }, (_, n) => [along(from[0], down, n), along(from[1], right, n)]);
}
