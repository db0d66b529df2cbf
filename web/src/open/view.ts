// The Open tab: the controls that change an input, and reading it.

import { NinefoldError } from "ninefold/binding";
import type { Fault, Note, Pos, Puzzle, Read, Rules, Shot } from "ninefold/types";
import type { Desk, View } from "../desk";
import { addButton, choice, element, find, mount, reflect, sizeIn, write } from "../dom";
import { Cancelled } from "../engine/remote";
import { chooseFiles, type Receiver, stored } from "../files";
import { Job } from "../job";
import { recorded, SWEEP } from "../mines/kind";
import { attempt, messageOf, on, onClicks, tell } from "../notice";
import { play } from "../play/kind";
import { prose, sizeOf, type Titled, uniform } from "../puzzles";
import { addSharing } from "../share";
import type { Doc } from "../shelf/doc";
import { same } from "../shelf/patch";
import { Answer } from "./answer";
import { withDoubts } from "./backdrop";
import { CornerPicker } from "./corners";
import { Editor, withSize } from "./editor";
import { EXAMPLES } from "./examples";
import {
  asksTheSame,
  type Input,
  inputOf,
  isEmpty,
  isShownInFile,
  questionOf,
  readText,
  type Source,
  shownSource,
  sourceOf,
  withPuzzle,
  withSource,
} from "./input";
import { INPUT, LONGEST_SHOWN, openFile, titleOf } from "./kind";
import { offerReadings } from "./readings";
import { Recent } from "./recent";
import { watchText } from "./text";
import html from "./view.html";

export class OpenView implements View<Input> {
  readonly kind = INPUT;
  readonly host = mount(html);
  private readonly text = find("#open-text", HTMLTextAreaElement);
  private readonly rules = find("#open-rules", HTMLSelectElement);
  private readonly symbols = find("#open-symbols", HTMLInputElement);
  private readonly record = find("#open-record input", HTMLInputElement);
  private readonly total = find("#open-total", HTMLInputElement);
  private readonly editor = new Editor(
    () => this.opened?.puzzle,
    (puzzle, pos) => this.editPuzzle(puzzle, undefined, pos),
    (pos, isTapped) =>
      void attempt(() =>
        isTapped && this.answer.wantsFatal ? this.editSource({ fatal: pos }) : this.answer.explain(pos),
      ),
  );
  private readonly corners = new CornerPicker((corners) => {
    this.doc?.edit({ source: { ...this.doc.state.source, corners, fatal: undefined }, edits: {}, index: 0 });
    // Corners that have not moved change nothing in the document.
    if (!this.asked) void this.read(false);
  });
  private readonly job: Job;
  private readonly readFiles = new Recent(2);
  private readonly answer: Answer;
  private readonly refreshSharing: () => void;
  private doc: Doc<Input> | undefined;
  /** The state that was last read, and the puzzle that it holds. */
  private asked: Input | undefined;
  private opened: Titled | undefined;
  /** What was chosen in the menu while nothing was open. It is for the next input, unless that tells its own rules. */
  private chosenRules: Rules | null = null;
  /** Where the puzzle lies in the screenshot that it was read from. */
  private shot: Shot | undefined;
  private picture: { doc: Doc<Input>; image: Promise<ImageBitmap | undefined> } | undefined;
  /** The last document that got an answer. */
  private answered: Doc<Input> | undefined;
  private count = 1;
  private readings = 0;

  constructor(
    private readonly desk: Desk,
    receive: Receiver,
  ) {
    this.job = new Job(desk.modules, () => this.cancelled());
    this.answer = new Answer(this.editor.board, this.job, new Job(desk.modules));
    this.refreshSharing = addSharing(element("#open-share"), desk, () => this.titled());
    watchText(desk, () => this.doc, receive);
    on(this.rules, "change", () => {
      const rules = (this.rules.value || null) as Rules | null;
      if (this.doc && isEmpty(this.doc.state)) this.chosenRules = rules;
      this.editSource({ rules });
    });
    for (const button of element("#open-which").querySelectorAll("button"))
      on(button, "click", () => this.editSource({ rules: button.value as Rules }));
    on(this.symbols, "input", () => this.editSource({ symbols: this.symbols.value }, "symbols"));
    on(this.record, "input", () => {
      if (this.record.validity.valid) this.doc?.edit({ index: this.record.valueAsNumber - 1 }, "index");
      return this.read(false);
    });
    on(this.total, "input", () => {
      const mines = this.total.value === "" ? undefined : this.total.valueAsNumber;
      if (this.opened && this.total.validity.valid)
        this.editPuzzle({ ...this.opened.puzzle, mines }, "total");
      return this.read(false);
    });
    on(element("#open-backdrop"), "change", () => this.showShot(this.shot));
    for (const { label, text } of EXAMPLES) {
      on(addButton(element("#open-examples"), label), "click", () =>
        desk.start(INPUT, { ...inputOf({ text }), title: label }),
      );
    }
    const form = find("#open-blank", HTMLFormElement);
    on(form, "submit", () => {
      const puzzle: Puzzle = { rules: choice(form, "rules"), clues: uniform(sizeIn(form), ".") };
      desk.startDraft(INPUT, inputOf(sourceOf(puzzle, desk.library)));
      this.editor.board.moveTo([0, 0]);
      this.editor.board.focus();
    });
    onClicks("open", {
      revert: () => this.revert(),
      whole: () => this.callWhole(),
      repick: () => this.editSource({ reading: undefined }),
      choose: () => chooseFiles(receive),
      camera: () => chooseFiles(async (file) => openFile(desk, await stored(file)), true),
      reframe: () => this.doc && this.askForCorners(this.doc, "Drag the four circles onto its corners."),
      make: async () => {
        const file = this.doc && (await desk.shelf.file(this.doc));
        if (!file) return;
        desk.turnTo("make");
        await receive(new File([file.bytes], file.name, { type: file.type }));
      },
      resize: () => {
        if (this.opened && form.reportValidity()) this.editPuzzle(withSize(this.opened.puzzle, sizeIn(form)));
        scrollTo(0, 0);
      },
      game: () => this.answer.game && desk.start(SWEEP, recorded(this.answer.game, desk.library)),
      play: () => play(desk, this.titled()),
    });
  }

  blank(): Input {
    return inputOf({});
  }

  show(doc: Doc<Input>, fresh: boolean): void {
    const { state } = doc;
    const { text, rules, symbols, reading } = shownSource(state);
    this.doc = doc;
    if (this.text.value !== text) this.text.value = text;
    this.rules.value = rules ?? "";
    reflect(this.symbols, symbols);
    reflect(this.record, state.index + 1);
    this.host.classList.toggle("empty", isEmpty(state) && !doc.can("undo"));
    element("#open-picked").hidden = reading === undefined;
    element("#open-edited").hidden = !state.edits[state.index];
    element("#open-in-file").hidden = !isShownInFile(state);
    write("#open-in-file b", state.source.name || "What was pasted");
    if (fresh) this.showCount(state.index + 1);
    if (fresh || !this.asked || !asksTheSame(this.asked, state))
      void this.read(fresh || this.asked?.index !== state.index);
  }

  printed(): Titled | string | undefined {
    return this.titled() ?? this.answer.text?.slice(0, LONGEST_SHOWN);
  }

  /** Leaves the last result on screen: what is known so far of this input, or else the document answered before it. */
  private cancelled(): void {
    const { doc, answered, desk } = this;
    if (this.answer.cancelled() || !doc) return;
    const retry = () => (this.doc === doc ? this.read(false) : desk.open(doc));
    if (answered && answered !== doc && !answered.version.deleted) desk.open(answered, true);
    tell("Cancelled. The input stays on the Shelf.", { label: "Try again", act: retry });
  }

  private titled(): Titled | undefined {
    return this.opened && this.doc && { ...this.opened, title: titleOf(this.doc.state, this.opened.title) };
  }

  /** Drops the changes to the puzzle that is shown, of a batch or a file. */
  private revert(): void {
    const { edits, index } = this.doc?.state ?? this.blank();
    this.doc?.edit({
      edits: Object.fromEntries(Object.entries(edits).filter(([at]) => at !== String(index))),
    });
  }

  private callWhole(): void {
    // The picture is read again if it can be, since its counter then gives the total.
    if (this.doc && isShownInFile(this.doc.state)) this.editSource({ whole: true });
    else if (this.opened) {
      this.answer.doubts = { ...this.answer.doubts, cut: [] };
      this.editPuzzle(this.opened.puzzle);
    }
  }

  private editSource(change: Partial<Source>, run?: string): void {
    const { doc } = this;
    // How to read nothing is not worth a place on the shelf, so it waits for the first text.
    if (doc && isEmpty(doc.state) && !this.desk.shelf.has(doc)) doc.preview(withSource(doc.state, change));
    else doc?.edit(withSource(doc.state, change), run);
  }

  private editPuzzle(puzzle: Puzzle, run?: string, settled?: Pos): void {
    const { doc, opened } = this;
    if (!doc || !opened) return;
    // The text that is written has no place for the puzzle's own name.
    const named = this.count === 1 && opened.title ? { title: titleOf(doc.state, opened.title) } : {};
    const { doubtful: before = [], cut } = this.answer.doubts;
    // Doubts are about the grid as it was read, and go with a change of its size.
    const doubtful = same(sizeOf(puzzle.clues), sizeOf(opened.puzzle.clues))
      ? before.filter((pos) => !same(pos, settled))
      : [];
    const record = { ...puzzle, cut, doubtful: doubtful.length > 0 ? doubtful : undefined };
    const lost = this.lost(doc.state, this.shot);
    const shot = this.shot && { ...this.shot, doubtful: undefined, lost };
    doc.edit({ ...named, ...withPuzzle(doc.state, record, this.count, this.desk.library, shot) }, run);
  }

  private async read(fresh: boolean): Promise<void> {
    const { doc, answer } = this;
    if (!doc) return;
    const [{ state }, turn] = [doc, ++this.readings];
    this.asked = state;
    answer.withdraw();
    this.showNotes([]);
    answer.game = undefined;
    this.hold(undefined);
    if (fresh) {
      void this.showShot(undefined);
      this.editor.board.turnTo(`${doc.version.id} ${state.index}`);
    }
    if (isEmpty(state)) {
      this.showCount(state.edits[state.index]?.count ?? 1);
      return answer.show(
        "welcome",
        "Open anything",
        "Paste, drop or type a puzzle, and its answer appears here.",
      );
    }
    if (
      !element("#open-record").hidden &&
      !this.record.validity.valid &&
      this.record.valueAsNumber !== state.index + 1
    )
      return answer.show("welcome", "Which puzzle?", `Give a number from 1 to ${this.count}.`);
    try {
      const glanced = isShownInFile(state) ? null : readText(state, this.desk.library);
      const { opened, notes, doubts, shot } = glanced ?? (await this.readInWorker(doc, turn));
      const { chosenRules: rules } = this;
      this.chosenRules = null;
      this.showNotes(notes);
      if (!opened) {
        const where = state.source.corners ? "within these corners" : "in this picture";
        return await this.askForCorners(
          doc,
          `No grid was found ${where}. Drag the four circles onto its corners.`,
        );
      }
      answer.game = ("game" in opened && opened.game) || undefined;
      this.showCount(state.edits[state.index]?.count ?? ("count" in opened ? opened.count : 1));
      const kept = state.edits[state.index]?.shot;
      answer.doubts = { doubtful: kept?.doubtful, ...doubts };
      void this.showShot(opened.kind === "puzzle" ? (shot ?? kept) : undefined);
      if (opened.kind === "fault") {
        if (rules && opened.error.kind === "rules-unknown" && !doc.can("redo"))
          return this.editSource({ rules });
        return this.refuse(opened.error);
      }
      if (opened.kind === "puzzle") await this.ask({ puzzle: opened.puzzle, title: opened.title }, fresh);
      else if (opened.puzzle) await this.ask({ puzzle: opened.puzzle, title: "" }, fresh, opened.output);
      else answer.showText(opened.heading, opened.summary, opened.output);
      if (turn === this.readings && answer.isGiven) this.answered = doc;
    } catch (error) {
      if (error instanceof Cancelled || turn !== this.readings) return;
      this.refuse(error instanceof NinefoldError ? error : { kind: "read", message: messageOf(error) });
    }
  }

  private lost(state: Input, shot: Shot | undefined): Shot["lost"] {
    return shot?.lost && { ...shot.lost, fatal: shownSource(state).fatal ?? shot.lost.fatal };
  }

  private async askForCorners(doc: Doc<Input>, detail: string): Promise<void> {
    const [turn, image] = [this.readings, await this.imageOf(doc)];
    if (turn !== this.readings) return;
    if (!image) throw new Error("this picture cannot be shown");
    this.asked = undefined;
    this.answer.withdraw();
    this.answer.show("corners", "Where is the grid?", detail);
    this.corners.show(image, doc.state.source.corners);
    scrollTo(0, 0);
  }

  private imageOf(doc: Doc<Input>): Promise<ImageBitmap | undefined> {
    if (this.picture?.doc !== doc) {
      const image = this.desk.shelf
        .file(doc)
        .then((file) => file && createImageBitmap(new Blob([file.bytes])));
      this.picture = { doc, image: image.catch(() => undefined) };
    }
    return this.picture.image;
  }

  private refuse(fault: Fault): void {
    this.answer.refuse(fault);
    offerReadings(fault, (reading) => this.editSource({ reading }));
  }

  private async ask(opened: Titled, fresh: boolean, output?: string): Promise<void> {
    const { puzzle } = opened;
    this.hold(opened);
    reflect(this.total, puzzle.mines ?? "");
    const lost = this.doc && puzzle.rules === "mines" && this.lost(this.doc.state, this.shot);
    if (!this.total.validity.valid)
      this.answer.decline(puzzle, "Which total?", "Give a whole number of filled cells, or none.");
    else await (lost ? this.answer.review(puzzle, lost) : this.answer.solve(puzzle, fresh, output));
  }

  private async readInWorker(doc: Doc<Input>, turn: number): Promise<Read> {
    this.answer.show("welcome", "Reading…", "");
    const bytes = isShownInFile(doc.state)
      ? (await this.desk.shelf.file(doc))?.bytes
      : new TextEncoder().encode(shownSource(doc.state).text);
    if (turn !== this.readings) throw new Cancelled();
    if (!bytes) throw new Error("the file is no longer stored");
    const [asked, { corners }] = [questionOf(doc.state), shownSource(doc.state)];
    const key = JSON.stringify([asked, corners, doc.version.file, shownSource(doc.state).text]);
    return this.readFiles.get(key, async () => {
      const read = await this.job.run("Reading", "open", asked, new Uint8Array(bytes));
      if (turn !== this.readings && !read.opened) throw new Cancelled();
      return read.opened
        ? read
        : this.job.run("Reading", "screenshot", { ...asked, corners }, new Uint8Array(bytes));
    });
  }

  private hold(opened: Titled | undefined): void {
    this.opened = opened;
    element("#open-sharing").hidden = element("#open-resize").hidden = !opened;
    this.refreshSharing();
  }

  private showNotes(notes: Note[]): void {
    this.answer.notes = notes;
    // A long answer leaves these no room.
    write("#open-shot b", prose(notes.filter(({ kind }) => kind !== "screenshot").map(({ text }) => text)));
    const [offers, meanings] = [element("#open-meanings"), notes.flatMap((note) => note.other_meaning ?? [])];
    offers.replaceChildren();
    offers.hidden = meanings.length === 0;
    for (const meaning of meanings) {
      const symbols = `${this.symbols.value} ${meaning}`.trim();
      on(addButton(offers, `Read as ${meaning}`), "click", () => this.editSource({ symbols }));
    }
  }

  private async showShot(shot: Shot | undefined): Promise<void> {
    const [{ doc, answer }, { board }] = [this, this.editor];
    const dress = (image?: ImageBitmap) =>
      board.dress((face) =>
        this.opened
          ? withDoubts(face, this.opened.puzzle, answer.doubts, shot && image && { ...shot, image })
          : face,
      );
    this.shot = shot;
    element("#open-backdrop").hidden = element("#open-shot").hidden = !shot;
    if (!shot || !doc) return dress();
    element("#open-in-file").hidden = true;
    if (this.picture?.doc !== doc) dress();
    const image = find("#open-backdrop input", HTMLInputElement).checked
      ? await this.imageOf(doc)
      : undefined;
    if (shot === this.shot) dress(image);
  }

  private showCount(count: number): void {
    this.count = count;
    this.record.max = String(count);
    // A batch that has shrunk must still let its reader turn back.
    element("#open-record").hidden = count < 2 && this.doc?.state.index === 0;
    write("#open-record span", `of ${count}`);
  }
}
