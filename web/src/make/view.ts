// The Make tab.

import cat from "../../../examples/cat.png";
import { Board } from "../board/board";
import { clueAt, type Tile } from "../board/tile";
import { clamp } from "../board/viewport";
import { Brush, type Surface } from "../brush";
import { choice, counted, element, find, input, sizeIn } from "../dom";
import type { Instance } from "../engine/instance";
import type { Generated, Level, Pos, Rows, Size } from "../engine/protocol";
import { chooseFile } from "../files";
import { Job } from "../job";
import { dismiss, on } from "../notice";
import { among, at, placeNames, randomSeed, sizeOf, summary, type Titled, uniform } from "../puzzles";
import { addSharing } from "../share";
import { Sheet } from "../sheet";
import { Source } from "./source";

const SIDE = { least: 2, most: 300, pixelArt: 100, photo: 40 };

type Made = Generated & { drawing: Rows; level: Level; seed: string };

export class MakeView {
  private readonly picture = find("#make-picture", HTMLFormElement);
  private readonly settings = element("#make-puzzle");
  private sheet = new Sheet(uniform(sizeIn(this.picture), "."));
  /** The drawing before its size was changed, so that passing through a small size while typing cuts nothing off. */
  private uncropped: Rows | undefined;
  private source: Source | undefined;
  private latest: Made | undefined;
  private readonly board: Board;
  private readonly brush: Brush;
  private readonly job: Job;

  constructor(
    private readonly module: WebAssembly.Module,
    library: Instance,
    play: (titled: Titled) => void,
  ) {
    this.job = new Job(element("#make-job"), module);
    const surface = (): Surface => ({
      blank: ".",
      sheet: this.sheet,
      isLocked: () => false,
      shortcut: () => undefined,
    });
    this.brush = new Brush(
      element("#make-tools"),
      surface,
      () => this.board.cursor,
      () => {
        this.uncropped = undefined;
        this.render();
      },
    );
    this.board = new Board(element("#make-board"), "Drawing", this.brush);
    addSharing(element("#make-share"), library, () => this.titled());
    on(element("#make-choose"), "click", () => chooseFile((file) => this.load(file)));
    on(element("#make-example"), "click", () => this.load(new File([cat], "cat.png")));
    on(element("#make-clear"), "click", () => {
      this.setSource(undefined);
      this.sheet.replace(uniform(sizeOf(this.sheet.rows), "."));
      this.render();
    });
    on(this.picture, "input", (event) => this.adjust((event.target as HTMLInputElement).name));
    on(this.settings, "submit", () => this.make());
    on(element("#make-play"), "click", () => {
      const titled = this.titled();
      if (titled) play(titled);
    });
    this.render();
  }

  async load(file: File): Promise<void> {
    const source = await Source.load(file, this.job, this.module);
    dismiss();
    this.setSource(source);
    this.picture.reset();
    const longest = Math.max(source.size.rows, source.size.cols);
    this.setSides(source.size, longest <= SIDE.pixelArt ? 1 : SIDE.photo / longest);
    await this.adjust("");
  }

  private setSource(source: Source | undefined): void {
    this.source?.close();
    this.source = source;
    this.uncropped = undefined;
    element("#make-sampling").hidden = !source;
  }

  private setSides(size: Size, scale: number, except = ""): void {
    for (const side of ["rows", "cols"] as const) {
      if (side !== except)
        input(this.picture, side).valueAsNumber = clamp(
          Math.round(size[side] * scale),
          SIDE.least,
          SIDE.most,
        );
    }
  }

  /** Follows a change to the setting `name`. */
  private async adjust(name: string): Promise<void> {
    const { picture, source } = this;
    if (name === "threshold") input(picture, "automatic").checked = false;
    const side = name === "shape" ? "cols" : name;
    if (
      source &&
      input(picture, "shape").checked &&
      (side === "rows" || side === "cols") &&
      input(picture, side).validity.valid
    ) {
      this.setSides(source.size, sizeIn(picture)[side] / source.size[side], side);
    }
    if (!picture.checkValidity()) return;
    const size = sizeIn(picture);
    if (source) {
      const threshold = input(picture, "automatic").checked
        ? null
        : input(picture, "threshold").valueAsNumber;
      this.sheet = new Sheet(
        await source.sample({ ...size, threshold, invert: input(picture, "invert").checked }),
      );
    } else {
      this.uncropped ??= this.sheet.rows;
      this.sheet = new Sheet(
        uniform(size, ".").map((blank, row) => ((this.uncropped?.[row] ?? "") + blank).slice(0, size.cols)),
      );
    }
    this.render();
  }

  private async make(): Promise<void> {
    if (!this.picture.reportValidity()) return;
    const [drawing, level, seed] = [this.sheet.rows, choice<Level>(this.settings, "level"), randomSeed()];
    if (!drawing.some((row) => row.includes("X")))
      throw new Error("draw something first, or choose a picture");
    dismiss();
    const request = { ...sizeOf(drawing), rules: "mosaic", level, seed, picture: drawing } as const;
    this.latest = { ...(await this.job.run("Making the puzzle", "generate", request)), drawing, level, seed };
    this.render();
    element("#make-result").scrollIntoView({ block: "nearest" });
  }

  /** The puzzle stands for as long as the drawing is the one it was made from. */
  private get made(): Made | undefined {
    return this.latest?.drawing.join() === this.sheet.rows.join() ? this.latest : undefined;
  }

  private titled(): Titled | undefined {
    const { made } = this;
    return (
      made && {
        puzzle: made.puzzle,
        title: input(this.settings, "title").value,
        level: made.level,
        seed: made.seed,
      }
    );
  }

  private render(): void {
    const [{ made }, titled] = [this, this.titled()];
    const changed = made?.changed ?? [];
    const changes =
      changed.length === 0
        ? "No pixel was changed."
        : `${counted(changed.length, "pixel")} changed, boxed at ${placeNames(changed)}.`;
    element("#make-heading").textContent = made ? "A puzzle with one solution" : "Hide a picture in a Mosaic";
    element("#make-detail").textContent = titled
      ? `${summary(titled)}. ${changes}`
      : "Draw on the grid, or drop a picture here.";
    element("#make-result").hidden = !made;
    this.brush.refresh();
    const [cells, isChanged] = [made?.solution ?? this.sheet.rows, among(changed)];
    const tile = (pos: Pos): Tile => ({
      ground: at(cells, pos) === "X" ? "filled" : "empty",
      clue: made && clueAt(made.puzzle, pos),
      boxed: isChanged(pos) ? "changed" : undefined,
    });
    this.board.show({ ...sizeOf(cells), frame: 0, tile });
  }
}
