// The Make tab.

import cat from "../../../examples/cat.png";
import { Board } from "../board/board";
import { Brush, type Surface } from "../brush";
import type { Desk, View } from "../desk";
import { choice, difficultyIn, element, find, input, mount, reflect, sizeIn, write } from "../dom";
import type { Asked } from "../engine/protocol";
import { Cancelled } from "../engine/remote";
import { chooseFiles, type Receiver } from "../files";
import { Job } from "../job";
import { dismiss, on } from "../notice";
import { puzzleDoc } from "../play/kind";
import { prose, randomSeed, summary } from "../puzzles";
import { addSharing } from "../share";
import type { Doc } from "../shelf/doc";
import { same } from "../shelf/patch";
import { ChoiceStrip } from "./choices";
import { blankDrawing, cellsOf, type Drawing, drawn, layersFor } from "./drawing";
import { scaled } from "./import";
import { DRAWING, faceOf, puzzleOf } from "./kind";
import { Source } from "./source";
import html from "./view.html";

const FIRST_SIZE = { rows: 20, cols: 20 };

export class MakeView implements View<Drawing> {
  readonly kind = DRAWING;
  readonly host = mount(html);
  private readonly picture = find("#make-picture", HTMLFormElement);
  private readonly settings = element("#make-puzzle");
  private doc: Doc<Drawing> | undefined;
  /** The document's picture, read again when its sampling first changes. */
  private source: Promise<Source> | undefined;
  private adjustments = 0;
  private readonly choices = new ChoiceStrip();
  /** What the choices on show were asked with. */
  private compared: object | undefined;
  private readonly board: Board;
  private readonly reading: Job;
  private readonly making: Job;
  private readonly refreshSharing: () => void;

  constructor(
    private readonly desk: Desk,
    receive: Receiver,
  ) {
    this.reading = new Job(desk.module);
    this.making = new Job(desk.module);
    const brush = new Brush(
      element("#make-tools"),
      () => this.doc && surfaceOf(this.doc),
      () => this.board.cursor,
    );
    this.board = new Board(element("#make-board"), "Drawing", brush);
    const titled = () => this.doc && puzzleOf(this.doc.state);
    this.refreshSharing = addSharing(element("#make-share"), desk.library, titled);
    on(element("#make-choose"), "click", () => chooseFiles(receive));
    on(element("#make-example"), "click", () => receive(new File([cat], "cat.png")));
    on(element("#make-new"), "click", () => desk.startDraft(DRAWING, this.blank()));
    on(element("#make-clear"), "click", () => this.doc?.edit({ layers: [], made: undefined }));
    on(this.picture, "input", (event) => this.adjust((event.target as HTMLInputElement).name));
    on(this.picture, "submit", () => {});
    on(input(this.settings, "title"), "input", () =>
      this.doc?.edit({ title: input(this.settings, "title").value }, "title"),
    );
    on(element("select", this.settings), "change", () =>
      this.doc?.edit({ level: choice(this.settings, "level") }),
    );
    on(input(this.settings, "difficulty"), "input", () =>
      this.doc?.edit({ difficulty: difficultyIn(this.settings) }, "difficulty"),
    );
    on(this.settings, "submit", () => this.make());
    on(element("#make-play"), "click", () => {
      const puzzle = titled();
      if (puzzle) desk.open(puzzleDoc(desk, puzzle));
    });
  }

  blank(): Drawing {
    return blankDrawing(FIRST_SIZE);
  }

  show(doc: Doc<Drawing>, fresh: boolean): void {
    if (fresh) {
      this.source?.then((source) => source.close()).catch(() => {});
      this.source = undefined;
      this.supersede();
      this.compared = undefined;
      this.choices.offer(undefined);
      this.doc = doc;
    }
    const { title, size, picture, level, difficulty, layers, made } = doc.state;
    reflect(input(this.settings, "title"), title);
    reflect(find("select", HTMLSelectElement, this.settings), level);
    // What is half typed asks for no difficulty, and must not be wiped for that.
    if (difficultyIn(this.settings) !== difficulty)
      input(this.settings, "difficulty").value = String(difficulty ?? "");
    element("[name=level]", this.settings).toggleAttribute("disabled", difficulty !== undefined);
    reflect(input(this.picture, "rows"), size.rows);
    reflect(input(this.picture, "cols"), size.cols);
    element("#make-sampling").hidden = !picture;
    if (picture) {
      const threshold = picture.threshold ?? picture.automatic;
      if (threshold !== null) input(this.picture, "threshold").valueAsNumber = threshold;
      write("#make-threshold", String(threshold ?? ""));
      for (const name of ["threshold", "automatic"]) input(this.picture, name).disabled = threshold === null;
      this.choices.select(picture.method ?? "plain");
      void this.compare(doc, { ...size, invert: picture.invert });
      input(this.picture, "automatic").checked = picture.threshold === null;
      input(this.picture, "invert").checked = picture.invert;
      input(this.picture, "shape").checked = picture.keepShape;
    }
    write("#make-clear", picture ? "Clear touch-ups" : "Clear");
    element("#make-clear").toggleAttribute("disabled", layers.length === 0);
    const titled = puzzleOf(doc.state);
    write("#make-heading", title || (made ? "Your Mosaic" : "Hide a picture"));
    write("#make-detail", titled ? summary(titled) : `${size.cols}×${size.rows}`);
    write("#make-result h2", made ? "Ready" : "How to make one");
    write(
      "#make-result p",
      made
        ? `${prose(made.summary) || "No pixel was changed."} The puzzle has one solution.`
        : "Draw on the grid, or drop a picture or a puzzle here.",
    );
    element("#make-result").classList.toggle("active", made !== undefined);
    element("#make-play").hidden = element("#make-sharing").hidden = !made;
    element("#make-make").classList.toggle("primary", !made);
    this.refreshSharing();
    this.board.show(faceOf(doc.state), fresh);
  }

  /** Follows a change to the setting `name`. */
  private async adjust(name: string): Promise<void> {
    const { picture: form, doc } = this;
    const turn = this.supersede();
    if (!doc) return;
    const { picture } = doc.state;
    if (name === "threshold" || name === "method") input(form, "automatic").checked = name === "method";
    const [side, keepShape] = [name === "shape" ? "cols" : name, input(form, "shape").checked];
    if (picture && keepShape && (side === "rows" || side === "cols") && input(form, side).validity.valid) {
      const other = side === "rows" ? "cols" : "rows";
      input(form, other).valueAsNumber = scaled(picture.size, sizeIn(form)[side] / picture.size[side])[other];
    }
    if (!form.checkValidity()) return;
    const change: Partial<Drawing> = { size: sizeIn(form) };
    if (picture) {
      const threshold = input(form, "automatic").checked ? null : input(form, "threshold").valueAsNumber;
      const sampling = { threshold, invert: input(form, "invert").checked, method: this.choices.picked };
      const asked = { ...sizeIn(form), ...sampling };
      form.ariaBusy = "true";
      const sampled = await this.sourceOf(doc)
        .then((source) => source.ask("sample", asked))
        .finally(() => turn === this.adjustments && form.removeAttribute("aria-busy"));
      if (turn !== this.adjustments) throw new Cancelled();
      change.picture = { ...picture, ...sampling, ...sampled, keepShape };
    }
    if (!same(drawn(doc.state), drawn({ ...doc.state, ...change }))) change.made = undefined;
    doc.edit(change, name === "threshold" || name === "rows" || name === "cols" ? name : undefined);
  }

  /** Makes any sampling that is under way out of date. */
  private supersede(): number {
    this.picture.removeAttribute("aria-busy");
    return ++this.adjustments;
  }

  private async compare(doc: Doc, asked: Asked<"choices">): Promise<void> {
    if (same(asked, this.compared)) return;
    this.compared = asked;
    // If the picture cannot be read, that is said when a setting changes.
    const found = await this.sourceOf(doc)
      .then((source) => source.ask("choices", asked))
      .catch(() => undefined);
    if (this.compared === asked) this.choices.offer(found);
  }

  private sourceOf(doc: Doc): Promise<Source> {
    const load = async () => {
      const file = await this.desk.shelf.file(doc);
      if (!file) throw new Error("the picture behind this drawing is no longer stored");
      return Source.load(file, this.reading, this.desk.module);
    };
    this.source ??= load().catch((error) => {
      if (this.doc === doc) this.source = undefined;
      throw error;
    });
    return this.source;
  }

  private async make(): Promise<void> {
    const { doc } = this;
    if (!doc || !this.picture.reportValidity()) return;
    const [picture, { size, level, difficulty }, seed] = [drawn(doc.state), doc.state, randomSeed()];
    if (!picture.some((row) => row.includes("X")))
      throw new Error("draw something first, or choose a picture");
    dismiss();
    const request = { ...size, rules: "mosaic", level, difficulty, seed, picture } as const;
    const generated = await this.making.run("Making the puzzle", "generate", request);
    if (!same(picture, drawn(doc.state)))
      throw new Error("the drawing changed meanwhile; make the puzzle again");
    if (this.desk.shelf.has(doc)) doc.edit({ made: { ...generated, seed } });
    if (!this.host.hidden) scrollTo(0, 0);
  }
}

/** A stroke on a made puzzle changes the picture that is shown, changed pixels and all, and only where it lands. */
function surfaceOf(doc: Doc<Drawing>): Surface {
  let marks = cellsOf(doc.state);
  return {
    blank: ".",
    doc,
    get marks() {
      return marks;
    },
    preview(cells) {
      marks = cells;
      doc.preview({ layers: layersFor(doc.state, cells), made: undefined });
    },
    isLocked: () => false,
    completed: () => undefined,
  };
}
