// A picture in which no grid was found, with four corners to drag onto it.

import type { Framing } from "ninefold/types";
import { ARROWS } from "../board/board";
import { clamp } from "../board/viewport";
import { element, find } from "../dom";
import { on } from "../notice";

export type Corners = NonNullable<Framing["corners"]>;

/** The picture is shown at no more pixels a side than this. */
const SHOWN = 1200;
/** Where the corners start, and how far a key moves one, in shares of the picture. */
const [NEAR, FAR, STEP] = [0.2, 0.8, 0.005];

export class CornerPicker {
  private readonly canvas = find("#open-corners canvas", HTMLCanvasElement);
  private readonly handles = [...element("#open-corners .framed").querySelectorAll("button")];
  private size: [number, number] = [1, 1];
  /** In shares of the picture's width and height. */
  private shares: [number, number][] = [];

  constructor(picked: (corners: Corners) => void) {
    for (const [index, handle] of this.handles.entries()) {
      // A finger would hide the corner, so the handle keeps its distance from where it was taken.
      let grip = [0, 0];
      const pointed = ({ clientX, clientY }: PointerEvent) => {
        const { left, top, width, height } = this.canvas.getBoundingClientRect();
        return [(clientX - left) / width, (clientY - top) / height];
      };
      handle.addEventListener("pointerdown", (event) => {
        handle.setPointerCapture(event.pointerId);
        grip = pointed(event);
      });
      handle.addEventListener("pointermove", (event) => {
        if (!handle.hasPointerCapture(event.pointerId)) return;
        const [[x = 0, y = 0], [fromX = 0, fromY = 0]] = [pointed(event), grip];
        grip = [x, y];
        this.move(index, x - fromX, y - fromY);
      });
      handle.addEventListener("keydown", (event) => {
        const [way, step] = [ARROWS[event.key], event.shiftKey ? 10 * STEP : STEP];
        if (!way) return;
        event.preventDefault();
        this.move(index, way[1] * step, way[0] * step);
      });
    }
    on(element("#open-corners .primary"), "click", () => {
      const [width, height] = this.size;
      picked(this.shares.map(([x, y]) => [Math.round(x * width), Math.round(y * height)]) as Corners);
    });
  }

  show(image: ImageBitmap, corners?: Corners): void {
    const { width, height } = image;
    const scale = Math.min(1, SHOWN / Math.max(width, height));
    Object.assign(this.canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
    this.canvas.getContext("2d")?.drawImage(image, 0, 0, this.canvas.width, this.canvas.height);
    element("#open-corners").style.setProperty("--shape", String(width / height));
    this.size = [width, height];
    this.shares = corners?.map(([x, y]) => [x / width, y / height]) ?? [
      [NEAR, NEAR],
      [FAR, NEAR],
      [FAR, FAR],
      [NEAR, FAR],
    ];
    this.move(0, 0, 0);
  }

  private move(moved: number, right: number, down: number): void {
    this.shares = this.shares.map(([x, y], index) =>
      index === moved ? [clamp(x + right, 0, 1), clamp(y + down, 0, 1)] : [x, y],
    );
    for (const [index, [x, y]] of this.shares.entries())
      Object.assign(this.handles[index]?.style ?? {}, { left: `${100 * x}%`, top: `${100 * y}%` });
    find("#open-corners polygon", SVGElement).setAttribute("points", this.shares.join(" "));
  }
}
