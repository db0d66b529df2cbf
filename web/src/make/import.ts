// Starts a drawing from a picture, from a layout, or from a puzzle's solution.

import type { Asked } from "ninefold/binding";
import type { Dimensions } from "ninefold/types";
import { clamp } from "../board/viewport";
import type { Desk } from "../desk";
import { Cancelled } from "../engine/remote";
import { Job } from "../job";
import { dismiss, tell } from "../notice";
import { sizeOf, type Titled } from "../puzzles";
import type { StoredFile } from "../shelf/store";
import { blankDrawing, SIDE } from "./drawing";
import { DRAWING } from "./kind";
import { Source } from "./source";

/** A picture of up to `pixelArt` pixels a side starts at a cell a pixel, and a larger one at `photo` cells. */
const START = { pixelArt: 100, photo: 40 };

export function scaled(size: Dimensions, scale: number): Dimensions {
  const side = (length: number) => clamp(Math.round(length * scale), SIDE.least, SIDE.most);
  return { rows: side(size.rows), cols: side(size.cols) };
}

export class Importer {
  private readonly job: Job;

  constructor(private readonly desk: Desk) {
    this.job = new Job(desk.modules);
  }

  async picture(file: StoredFile): Promise<void> {
    const source = await Source.load(file, this.job, this.desk.modules);
    try {
      const longest = Math.max(source.size.rows, source.size.cols);
      const size = scaled(source.size, longest <= START.pixelArt ? 1 : START.photo / longest);
      const sampled = await source.ask("sample", { size: [size.rows, size.cols] });
      const picture = { threshold: null, invert: false, ...sampled, keepShape: true, size: source.size };
      dismiss();
      this.desk.start(DRAWING, { ...blankDrawing(size), picture }, file);
    } finally {
      source.close();
    }
  }

  /** Tells whether the text was a Mosaic or a layout. */
  async text(file: StoredFile): Promise<boolean> {
    try {
      const asked: Asked<"open"> = { options: { name: file.name, rules: "mosaic" }, index: 0 };
      const { opened } = await this.job.run("Reading", "open", asked, new Uint8Array(file.bytes));
      if (opened?.kind === "puzzle") await this.puzzle({ puzzle: opened.puzzle, title: opened.title });
      else await this.picture(file);
      return true;
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      return false;
    }
  }

  async puzzle({ puzzle, title, level, difficulty, seed }: Titled): Promise<void> {
    const size = sizeOf(puzzle.clues);
    if (Math.max(size.rows, size.cols) > SIDE.most)
      throw new Error(`a drawing has at most ${SIDE.most} cells a side`);
    const { answer: solved } = await this.job.run("Solving", "solve", { record: puzzle });
    if (!("solution" in solved)) throw new Error("it has no solution, and so no picture");
    const { solution } = solved;
    const made =
      solved.verdict === "unique"
        ? { puzzle, solution, changed: [], summary: [], level, difficulty, seed }
        : undefined;
    this.desk.start(DRAWING, { title, size, layers: [solution], level: level ?? "basic", difficulty, made });
    if (!made) tell("This puzzle has several solutions. The drawing is one of them.");
  }
}
