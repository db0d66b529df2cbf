// The Open tab.

import { addButton, choice, element, find, sizeIn } from "../dom";
import type { Puzzle, Rules } from "../engine/protocol";
import { Cancelled } from "../engine/remote";
import { bytesOf, chooseFile, copy, download } from "../files";
import { Job } from "../job";
import { fragmentOf } from "../link";
import { attempt, messageOf, on } from "../notice";
import { isPlayable } from "../play/game";
import { sizeOf, type Titled, uniform } from "../puzzles";
import { Editor } from "./editor";
import { EXAMPLES } from "./examples";
import { type Finding, ofOdds, ofSolving, unanswered, withCorrections } from "./findings";

/** A text area with more characters than this would make the page sluggish. */
const LONGEST_SHOWN = 200_000;
const PANES = ["welcome", "output", "error", "board"] as const;

export interface Exits {
  play(titled: Titled): void;
  make(picture: File): unknown;
}

export class OpenView {
  private readonly text = find("#open-text", HTMLTextAreaElement);
  private readonly rules = find("#open-rules", HTMLSelectElement);
  private readonly record = find("#open-record input", HTMLInputElement);
  private readonly editor = new Editor((puzzle) => this.guarded(() => this.answer(puzzle)));
  private readonly job: Job;
  private file: File | undefined;
  private puzzle: Puzzle | undefined;
  private title = "";
  private notes: string[] = [];
  private output = "";
  private answered = false;
  /** Whether the odds or the differences are wanted, once the user has said. */
  private wantsOdds: boolean | undefined;

  constructor(
    module: WebAssembly.Module,
    private readonly exits: Exits,
  ) {
    this.job = new Job(element("#open-job"), module, () => {
      if (!this.answered) this.say("Cancelled", "Change the input to try again.");
    });
    on(this.text, "input", () => this.openText(this.text.value));
    this.text.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      if (pasted.length <= LONGEST_SHOWN) return;
      event.preventDefault();
      void attempt(() => this.openFile(new File([pasted], "")));
    });
    on(this.rules, "change", () => this.read());
    on(this.record, "input", () => this.record.value && this.record.validity.valid && this.read());
    on(element("#open-choose"), "click", () => chooseFile((file) => this.openFile(file)));
    for (const { label, text } of EXAMPLES) {
      on(addButton(element("#open-examples"), label), "click", () => this.openFile(new File([text], "")));
    }
    on(element("#open-blank"), "submit", () => this.startBlank(element("#open-blank")));
    on(element("#open-show"), "change", (event) => {
      this.wantsOdds = (event.target as HTMLInputElement).value === "odds";
      return this.guarded(async () => this.puzzle && this.answer(this.puzzle));
    });
    on(element("#open-copy"), "click", () => copy(this.output, "Answer"));
    on(element("#open-download"), "click", () => download("answer.txt", "text/plain", this.output));
    on(
      element("#open-play"),
      "click",
      () => this.puzzle && exits.play({ puzzle: this.puzzle, title: this.title }),
    );
    this.setFile(undefined);
    void this.read();
  }

  async openFile(file: File): Promise<void> {
    const text = file.size <= LONGEST_SHOWN ? await file.text() : "\0";
    const isShown = !/[\0\ufffd]/.test(text);
    this.text.value = isShown ? text : "";
    // Rules chosen for the last file would be a guess about this one.
    this.rules.value = "";
    await this.openText(isShown ? text : "", file);
    element("#open-view .stage").scrollIntoView({ block: "nearest" });
  }

  private async openText(text: string, file?: File): Promise<void> {
    const fragment = fragmentOf(text);
    if (fragment) return location.assign(fragment);
    this.setFile(file ?? (text === "" ? undefined : new File([text], "")));
    await this.read();
  }

  private setFile(file: File | undefined): void {
    this.file = file;
    this.record.value = "1";
    this.title = "";
    this.notes = [];
    this.wantsOdds = undefined;
    element("#open-record").hidden = true;
  }

  private async startBlank(form: HTMLElement): Promise<void> {
    this.text.value = "";
    this.setFile(undefined);
    const answering = this.guarded(() =>
      this.answer({ rules: choice(form, "rules"), clues: uniform(sizeIn(form), ".") }),
    );
    this.editor.board.moveTo([0, 0]);
    this.editor.board.focus();
    element("#open-view .stage").scrollIntoView({ block: "nearest" });
    await answering;
  }

  private read(): Promise<void> {
    return this.guarded(async () => {
      const { file } = this;
      if (!file) {
        this.job.cancel();
        return this.show(
          "welcome",
          "Open anything",
          "Paste, drop or type a puzzle, and its answer appears here.",
        );
      }
      this.answered = false;
      const bytes = await bytesOf(file);
      if (file !== this.file) return;
      const asked = {
        rules: (this.rules.value || null) as Rules | null,
        index: this.record.valueAsNumber - 1,
      };
      const opened = await this.job.run("Reading", "open", asked, bytes);
      this.notes = opened.notes;
      if (opened.kind === "picture") {
        this.setFile(undefined);
        await this.read();
        return void attempt(() => this.exits.make(file));
      }
      if (opened.kind === "text") return this.showText(opened.title, opened.output);
      this.record.max = String(opened.count);
      element("#open-record").hidden = opened.count < 2;
      element("#open-record span").textContent = `of ${opened.count}`;
      if (opened.kind === "fault") throw new Error(opened.message);
      this.title = opened.title;
      await this.answer(opened.puzzle);
    });
  }

  /** Shows a failure in place of the answer. */
  private async guarded(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.notes = [];
      // The message is the command's, and may name the flag that the Rules menu stands for.
      if (messageOf(error).includes("--rules"))
        this.show("error", "Which rules?", "Choose them in the Rules menu.");
      else this.show("error", "This cannot be read", "");
      element("#open-error").textContent = messageOf(error);
    }
  }

  private async answer(puzzle: Puzzle): Promise<void> {
    this.puzzle = puzzle;
    this.answered = false;
    this.editor.hold(puzzle);
    if (element("#open-board").hidden) this.show("board", "Solving…", "");
    // The last answer stays for a moment, so that typing does not make the grid flicker.
    const pending = () => this.present({ verdict: "Solving…", detail: "", face: unanswered(puzzle) });
    if (!this.editor.board.hasSize(sizeOf(puzzle.clues))) pending();
    const timer = setTimeout(pending, 150);
    try {
      const solved = await this.job.run("Solving", "solve", { puzzle });
      const wantsOdds = this.wantsOdds ?? puzzle.rules === "mines";
      element("#open-play").hidden = solved.verdict === "impossible" || !isPlayable(puzzle);
      element("#open-show").hidden = solved.verdict !== "multiple";
      find(`#open-show [value=${wantsOdds ? "odds" : "differences"}]`, HTMLInputElement).checked = true;
      if (solved.verdict === "multiple" && wantsOdds) {
        return this.present(ofOdds(puzzle, await this.job.run("Counting layouts", "odds", { puzzle })));
      }
      const finding = ofSolving(puzzle, solved);
      this.present(finding);
      this.answered = true;
      if (solved.verdict === "impossible") void this.suggest(puzzle, finding);
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.present({ verdict: "No answer", detail: messageOf(error), face: unanswered(puzzle) });
    } finally {
      clearTimeout(timer);
    }
  }

  /** The conflict is the answer; a likely misprint is added to it if one is found. */
  private async suggest(puzzle: Puzzle, finding: Finding): Promise<void> {
    const corrections = await this.job
      .run("Looking for a misprint", "corrections", { puzzle })
      .catch(() => undefined);
    if (corrections) this.present(withCorrections(finding, corrections));
  }

  private present({ verdict, detail, face, text }: Finding): void {
    this.say(verdict, detail);
    this.output = text ?? "";
    element("#open-copy").hidden = text === undefined;
    this.editor.board.show(face);
  }

  private showText(title: string, output: string): void {
    const whole = output.length <= LONGEST_SHOWN;
    this.show(
      "output",
      title,
      whole ? "The output, ready to copy." : "Only the start is shown. Copy or download it whole.",
    );
    this.output = output;
    find("#open-output", HTMLTextAreaElement).value = output.slice(0, LONGEST_SHOWN);
    element("#open-copy").hidden = element("#open-download").hidden = false;
  }

  private show(pane: (typeof PANES)[number], verdict: string, detail: string): void {
    for (const name of PANES) element(`#open-${name}`).hidden = name !== pane;
    for (const name of ["show", "download", "copy", "play"]) element(`#open-${name}`).hidden = true;
    this.say(verdict, detail);
  }

  private say(verdict: string, detail: string): void {
    element("#open-verdict").textContent = verdict;
    element("#open-detail").textContent = [detail, ...this.notes.map((note) => `Note: ${note}.`)].join(" ");
  }
}
