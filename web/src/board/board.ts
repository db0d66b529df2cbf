// A grid on screen that can be zoomed, panned and walked with the keyboard. It knows nothing of puzzles.

import type { Dimensions, Pos } from "ninefold/types";
import { element, find, stamp, write } from "../dom";
import { placeName } from "../puzzles";
import { type Press, watchGestures } from "./gestures";
import { Painter } from "./painter";
import { themeChanges } from "./palette";
import { lastSight, noteSight } from "./sights";
import { describe, type Face } from "./tile";
import { clamp, readable, Viewport } from "./viewport";

export const ARROWS: Record<string, Pos> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const ZOOM_STEP = 1.4;

export interface Handlers {
  press: Press;
  /** An arrow key has already taken the cursor `from` its old place to `pos`. Tells whether the key was used. */
  key(event: KeyboardEvent, pos: Pos, from: Pos): boolean;
}

export class Board {
  cursor: Pos = [0, 0];
  private face: Face | undefined;
  private dressing: ((face: Face) => Face) | undefined;
  private readonly view = new Viewport();
  private readonly field: HTMLElement;
  private readonly painter: Painter;
  private frame = 0;
  private name = "";

  constructor(
    private readonly host: HTMLElement,
    label: string,
    private readonly handlers: Handlers,
  ) {
    stamp(host, "board");
    // The tools come between the grid and the zoom buttons, for the Tab key as for the eye.
    host.append(element(".zoom", host));
    this.field = element(".field", host);
    this.field.ariaLabel = `${label}. Arrow keys move between cells.`;
    const pen = find("canvas", HTMLCanvasElement, host).getContext("2d");
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    this.painter = new Painter(pen);

    const press: Press = (pos, button, pointer) => {
      if (button !== "middle") {
        this.cursor = pos;
        this.field.classList.remove("keyed");
        this.field.classList.add("pointed");
        this.redraw();
      }
      return handlers.press(pos, button, pointer);
    };
    watchGestures(this.field, this.view, press, () => this.redraw());
    this.field.addEventListener("keydown", (event) => this.onKey(event));
    for (const way of ["in", "out", "fit"] as const) {
      element(`[data-do=${way}]`, host).addEventListener("click", () => this.zoom(way));
    }
    themeChanges.addEventListener("change", () => {
      this.painter.restyle();
      this.redraw();
    });
    new ResizeObserver(() => {
      if (this.field.clientWidth === 0) return;
      this.view.resize(this.field.clientWidth, this.field.clientHeight);
      this.paint();
    }).observe(this.field);
  }

  /** Whether the cursor has been put anywhere, on this grid. */
  get hasChoice(): boolean {
    return this.field.classList.contains("pointed");
  }

  /** The next face is another grid, which opens as it was last seen under this `name`. */
  turnTo(name: string): void {
    this.name = name;
    this.face = undefined;
  }

  /** Keeps the zoom and the cursor, unless the grid has another size. */
  show(face: Face): void {
    if (!this.hasSize(face)) {
      this.view.open(face, this.face ? undefined : lastSight(this.name));
      this.cursor = [0, 0];
      this.field.classList.remove("pointed");
    }
    this.face = face;
    this.redraw();
  }

  /** Changes how every face looks from here on. */
  dress(dressing?: (face: Face) => Face): void {
    this.dressing = dressing;
    this.redraw();
  }

  hasSize({ rows, cols }: Dimensions): boolean {
    return rows === this.face?.rows && cols === this.face.cols;
  }

  focus(): void {
    this.field.focus({ preventScroll: true });
  }

  /** Puts the cursor at `pos`, or as near as the grid allows. */
  moveTo([row, col]: Pos): void {
    if (!this.face) return;
    this.cursor = [clamp(row, 0, this.face.rows - 1), clamp(col, 0, this.face.cols - 1)];
    this.field.classList.add("pointed");
    this.view.reveal(this.cursor, 1);
    this.redraw();
  }

  /** Brings the cells around `pos` into view, large enough to read. */
  pointOut(pos: Pos): void {
    const { view } = this;
    // The words that go with it may just have taken some of the grid's room.
    if (this.field.clientWidth > 0) view.resize(this.field.clientWidth, this.field.clientHeight);
    const { least, opening } = readable();
    if (view.cell < least) view.zoom(opening / view.cell);
    view.reveal(pos, Math.min(4, Math.floor((Math.min(view.width, view.height) / view.cell - 2) / 2)));
    this.moveTo(pos);
  }

  zoom(way: "in" | "out" | "fit"): void {
    if (way === "fit") this.view.fit();
    else this.view.zoom(way === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
    this.redraw();
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const from = this.cursor;
    const arrow = ARROWS[event.key];
    const zoom = ({ "+": "in", "=": "in", "-": "out", Home: "fit" } as const)[event.key];
    if (arrow) this.moveTo([from[0] + arrow[0], from[1] + arrow[1]]);
    if (zoom) this.zoom(zoom);
    if (!(this.handlers.key(event, this.cursor, from) || arrow || zoom)) return;
    event.preventDefault();
    this.field.classList.add("keyed");
    this.moveTo(this.cursor);
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  private paint(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    if (!this.face || this.view.width === 0) return;
    this.field.classList.toggle("fitted", this.view.fitted);
    if (this.view.sight) noteSight(this.name, this.view.sight);
    const face = this.dressing?.(this.face) ?? this.face;
    this.painter.paint(face, this.view);
    const [{ cell, left, top }, [row, col]] = [this.view, this.cursor];
    const [x, y, side] = [left + col * cell, top + row * cell, cell].map((length) => `${length}px`);
    Object.assign(element(".cursor", this.host).style, { left: x, top: y, width: side, height: side });
    write(".spoken", `${placeName(this.cursor)}: ${describe(face.tile(this.cursor))}`, this.host);
  }
}
