// The Make tab.

import type { Asked } from "ninefold/binding";
import type { Sampling } from "ninefold/types";
import cat from "../../../examples/cat.png";
import { Board } from "../board/board";
import { Brush, type Surface } from "../brush";
import type { Desk, View } from "../desk";
import { choice, difficultyIn, element, find, input, mount, reflect, sizeIn, write } from "../dom";
import { Cancelled } from "../engine/remote";
import { chooseFiles, type Receiver } from "../files";
import { Job } from "../job";
import { dismiss, on, onClicks, tell } from "../notice";
import { play } from "../play/kind";
import { gradeOf, outcomeOf, prose, randomSeed, sizeOf, summary } from "../puzzles";
import { addSharing } from "../share";
import type { Doc } from "../shelf/doc";
import { same } from "../shelf/patch";
import { ChoiceStrip } from "./choices";
import { blankDrawing, cellsOf, type Drawing, drawn, layersFor, madeOf, SIDE } from "./drawing";
import { scaled } from "./import";
import { DRAWING, faceOf, puzzleOf } from "./kind";
import { Source } from "./source";
import html from "./view.html";

const FIRST_SIZE = { rows: 20, cols: 20 };

export class MakeView implements View<Drawing> {
  readonly kind = DRAWING;
  readonly host = mount(html);
  private readonly picture = find("#make-picture", HTMLFormElement);
  /** Those of the picture's settings that stand beside the grid. */
  private readonly tuning = element("#make-tuning");
  private readonly settings = element("#make-puzzle");
  private doc: Doc<Drawing> | undefined;
  /** The document's picture, read again when its sampling first changes. */
  private source: Promise<Source> | undefined;
  private adjustments = 0;
  private adjusting: Promise<void> | undefined;
  private readonly choices = new ChoiceStrip();
  /** What the choices on show were asked with. */
  private compared: object | undefined;
  private readonly board: Board;
  private readonly reading: Job;
  /** One for each drawing, so that making one puzzle never ends the making of another. */
  private readonly makings = new WeakMap<Doc, Job>();
  private readonly refreshSharing: () => void;

  constructor(
    private readonly desk: Desk,
    receive: Receiver,
  ) {
    this.reading = new Job(desk.modules);
    const brush = new Brush(element("#make-tools"), () => this.doc && surfaceOf(this.doc));
    this.board = new Board(element("#make-board"), "Drawing", brush);
    this.refreshSharing = addSharing(
      element("#make-share"),
      desk,
      () => this.doc && puzzleOf(this.doc.state),
    );
    onClicks("make", {
      choose: () => chooseFiles(receive),
      example: () => receive(new File([cat], "cat.png")),
      new: () => desk.startDraft(DRAWING, this.blank()),
      clear: () => this.doc?.edit({ layers: [], made: undefined }),
      play: () => play(desk, this.doc && puzzleOf(this.doc.state)),
    });
    for (const fields of [this.picture, this.tuning])
      on(fields, "input", (event) => (this.adjusting = this.adjust((event.target as HTMLInputElement).name)));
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
      this.board.turnTo(doc.version.id);
    }
    const { title, size, picture, level, difficulty, layers } = doc.state;
    const made = madeOf(doc.state);
    reflect(input(this.settings, "title"), title);
    reflect(find("select", HTMLSelectElement, this.settings), level);
    // What is half typed asks for no difficulty, and must not be wiped for that.
    if (difficultyIn(this.settings) !== difficulty)
      input(this.settings, "difficulty").value = String(difficulty ?? "");
    element("[name=level]", this.settings).toggleAttribute("disabled", difficulty !== undefined);
    reflect(input(this.picture, "rows"), size.rows);
    reflect(input(this.picture, "cols"), size.cols);
    element("#make-sampling").hidden = this.tuning.hidden = !picture;
    if (picture) {
      const threshold = picture.threshold ?? picture.automatic;
      if (threshold !== null) input(this.tuning, "threshold").valueAsNumber = threshold;
      write("#make-threshold", String(threshold ?? ""));
      for (const name of ["threshold", "automatic"]) input(this.tuning, name).disabled = threshold === null;
      this.choices.select(picture.method ?? "plain");
      void this.compare(doc, { size: [size.rows, size.cols], invert: picture.invert });
      input(this.tuning, "automatic").checked = picture.threshold === null;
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
        : doc.state.made
          ? "The puzzle that you made returns with its size and settings. Or make another from these."
          : "Draw on the grid, or drop a picture or a puzzle here.",
    );
    element("#make-result").classList.toggle("active", made !== undefined);
    element("#make-play").hidden = element("#make-sharing").hidden = !made;
    element("#make-make").classList.toggle("primary", !made);
    this.refreshSharing();
    this.board.show(faceOf(doc.state));
  }

  /** Follows a change to the setting `name`. */
  private async adjust(name: string): Promise<void> {
    const { picture: form, doc } = this;
    const turn = this.supersede();
    if (!doc) return;
    const { picture } = doc.state;
    if (name === "threshold" || name === "method")
      input(this.tuning, "automatic").checked = name === "method";
    const [side, keepShape] = [name === "shape" ? "cols" : name, input(form, "shape").checked];
    if (picture && keepShape && (side === "rows" || side === "cols") && input(form, side).validity.valid) {
      const other = side === "rows" ? "cols" : "rows";
      // Rounding must not keep a size that is typed again from being the puzzle's.
      const [length, madeAt] = [sizeIn(form)[side], sizeOf(doc.state.made?.solution ?? [])];
      const size = length === madeAt[side] ? madeAt : scaled(picture.size, length / picture.size[side]);
      input(form, other).valueAsNumber = size[other];
    }
    if (!form.checkValidity()) return;
    const size = sizeIn(form);
    const change: Partial<Drawing> = { size };
    if (picture) {
      const threshold = input(this.tuning, "automatic").checked
        ? null
        : input(this.tuning, "threshold").valueAsNumber;
      const sampling = { threshold, invert: input(form, "invert").checked, method: this.choices.picked };
      const asked: Sampling = { size: [size.rows, size.cols], ...sampling };
      form.ariaBusy = "true";
      const sampled = await this.sourceOf(doc)
        .then((source) => source.ask("sample", asked))
        .finally(() => turn === this.adjustments && form.removeAttribute("aria-busy"));
      if (turn !== this.adjustments) throw new Cancelled();
      change.picture = { ...picture, ...sampling, ...sampled, keepShape };
    }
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
      return Source.load(file, this.reading, this.desk.modules);
    };
    this.source ??= load().catch((error) => {
      if (this.doc === doc) this.source = undefined;
      throw error;
    });
    return this.source;
  }

  private async make(): Promise<void> {
    const { doc } = this;
    if (!doc) return;
    if (!this.picture.checkValidity())
      throw new Error(`give the drawing a width and a height from ${SIDE.least} to ${SIDE.most}`);
    // Its failure has been reported.
    await this.adjusting?.catch(() => {});
    const [picture, { level, difficulty }, seed] = [drawn(doc.state), doc.state, randomSeed()];
    if (!picture.some((row) => row.includes("X")))
      throw new Error("draw something first, or choose a picture");
    dismiss();
    const request = { request: { picture, ...gradeOf(level, difficulty) }, seed };
    const making = this.makings.get(doc) ?? new Job(this.desk.modules);
    this.makings.set(doc, making);
    const generated = await making.run("Making the puzzle", "generate", request).finally(() => making.rest());
    if (!same(picture, drawn(doc.state)))
      throw new Error("the drawing changed meanwhile; make the puzzle again");
    doc.edit({ made: { ...outcomeOf(generated), seed } });
    if (this.doc === doc && !this.host.hidden) scrollTo(0, 0);
    else tell("The puzzle is ready.", { label: "Show it", act: () => this.desk.open(doc) });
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
