// Minesweeper's own tiles. Each look is drawn once for a size and then copied.

import { FONT } from "../board/glyphs";
import { groundColour, readPalette, themeChanges } from "../board/palette";
import { type Box, percent } from "../board/tile";

export type Mark = "clue" | "mine" | "safe" | "best" | "played" | "clicked" | "wrong";

export interface Look {
  /** As in a scene. */
  cell: string;
  chance?: number | undefined;
  mark?: Mark | undefined;
}

type Pen = OffscreenCanvasRenderingContext2D;

/** Zooming makes new sizes without end. */
const MOST_KEPT = 2000;

/** Drawn in a cell 100 wide, around its centre. */
const SHAPES = {
  light: "M-50-50H50L41-41H-41V41L-50 50z",
  shade: "M50 50H-50L-41 41H41V-41L50-50z",
  pole: "M6-28V24M-12 25H22",
  pennant: "M8-31-27-13 8 5z",
  spikes: "M-31 0H31M0-31V31M-21-21 21 21M21-21-21 21",
  ball: "M-22 0a22 22 0 1 0 44 0 22 22 0 1 0-44 0",
  glint: "M-13-8a5 5 0 1 0 10 0 5 5 0 1 0-10 0",
  cross: "M-28-28 28 28M28-28-28 28",
  tick: "M-20 1-6 15 21-15",
  star: "M0-29 8-9 29-8 13 6 18 27 0 15-18 27-13 6-29-8-8-9z",
};

const drawn = new Map<string, OffscreenCanvas>();
themeChanges.addEventListener("change", () => drawn.clear());

export function paintCell(pen: CanvasRenderingContext2D, look: Look, { x, y, width, height }: Box): void {
  const { cell, chance, mark } = look;
  const risk = chance && chance < 1 ? percent(chance) : chance;
  const key = `${cell} ${risk} ${mark} ${width} ${height}`;
  if (drawn.size > MOST_KEPT) drawn.clear();
  const sprite = drawn.get(key) ?? spriteOf(look, width, height);
  drawn.set(key, sprite);
  pen.drawImage(sprite, x, y);
}

function spriteOf(look: Look, width: number, height: number): OffscreenCanvas {
  const canvas = new OffscreenCanvas(Math.max(width, 1), Math.max(height, 1));
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  const brush = new Brush(pen);
  const isCovered = ".Fx".includes(look.cell);
  pen.fillStyle = brush.colour("line");
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = brush.ground(look, isCovered);
  pen.fillRect(0, 0, width - 1, height - 1);
  pen.setTransform((width - 1) / 100, 0, 0, (height - 1) / 100, (width - 1) / 2, (height - 1) / 2);
  pen.lineCap = pen.lineJoin = "round";
  if (isCovered) {
    brush.fill("light", "light");
    brush.fill("shade", "shade");
  }
  brush.contents(look);
  if (look.mark && look.mark !== "mine") {
    pen.strokeStyle = brush.colour(
      { clue: "note", wrong: "flag", played: "ink", clicked: "ink", safe: "2", best: "1" }[look.mark],
    );
    pen.lineWidth = 10;
    pen.strokeRect(-45, -45, 90, 90);
  }
  return canvas;
}

class Brush {
  private readonly style = getComputedStyle(document.documentElement);

  constructor(private readonly pen: Pen) {}

  colour(name: string): string {
    return this.style.getPropertyValue(`--mines-${name}`).trim();
  }

  ground({ cell, chance, mark }: Look, isCovered: boolean): string {
    if (cell === "!") return this.colour("blast");
    if (mark === "safe" || chance === 0) return this.colour("safe");
    if (mark === "mine" || chance === 1) return this.colour("deadly");
    if (chance !== undefined) return groundColour({ ground: "open", chance }, readPalette());
    return this.colour(isCovered ? "covered" : "open");
  }

  contents({ cell, chance, mark }: Look): void {
    if (cell === "F" || cell === "x") {
      this.stroke("pole", "ink", 7);
      this.fill("pennant", "flag");
      if (cell === "x") this.stroke("cross", "ink", 9);
    } else if (cell === "*" || cell === "!" || mark === "mine" || chance === 1) {
      this.pen.globalAlpha = cell === "." ? 0.6 : 1;
      this.stroke("spikes", "ink", 7);
      this.fill("ball", "ink");
      this.fill("glint", "open");
      this.pen.globalAlpha = 1;
    } else if (mark === "safe" || chance === 0) this.stroke("tick", "2", 11);
    else if (mark === "best") this.fill("star", "1");
    else if (chance !== undefined) this.write(percent(chance), "ink", 500, 36);
    else if (cell === "." && mark === "played") this.write("?", "ink", 700, 60);
    else if (cell !== "." && cell !== "0") this.write(cell, cell, 700, 66);
  }

  fill(shape: keyof typeof SHAPES, colour: string): void {
    this.pen.fillStyle = this.colour(colour);
    this.pen.fill(new Path2D(SHAPES[shape]));
  }

  private stroke(shape: keyof typeof SHAPES, colour: string, lineWidth: number): void {
    Object.assign(this.pen, { strokeStyle: this.colour(colour), lineWidth });
    this.pen.stroke(new Path2D(SHAPES[shape]));
  }

  private write(text: string, colour: string, weight: number, size: number): void {
    Object.assign(this.pen, {
      fillStyle: this.colour(colour),
      font: `${weight} ${size}px ${FONT}`,
      textAlign: "center",
    });
    this.pen.fillText(text, 0, size * 0.36, 84);
  }
}
