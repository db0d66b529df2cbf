// The stage of the Open tab: the answer to what is open now, and never to anything else.

import type { Board } from "../board/board";
import { element, find, write } from "../dom";
import type { Puzzle } from "../engine/protocol";
import { Cancelled } from "../engine/remote";
import { copy, download } from "../files";
import type { Job } from "../job";
import { messageOf, on } from "../notice";
import { isPlayable } from "../play/game";
import { sizeOf } from "../puzzles";
import { type Finding, ofOdds, ofSolving, unanswered, withCorrections } from "./findings";
import { LONGEST_SHOWN } from "./kind";

const PANES = ["welcome", "output", "error", "board"] as const;
/** The last grid stays for this many milliseconds, so that typing does not make it flicker. */
const LINGER = 150;

export class Answer {
  /** The answer as text, once there is one. */
  text: string | undefined;
  notes: string[] = [];
  private puzzle: Puzzle | undefined;
  private isComplete = false;
  private timer = 0;
  /** Whether the odds or the differences are wanted, once the user has said. */
  private wantsOdds: boolean | undefined;

  constructor(
    private readonly board: Board,
    private readonly job: Job,
  ) {
    on(element("#open-show"), "change", (event) => {
      this.wantsOdds = (event.target as HTMLInputElement).value === "odds";
      return this.puzzle && this.solve(this.puzzle, false);
    });
    on(element("#open-copy"), "click", () => this.text !== undefined && copy(this.text, "Answer"));
    on(element("#open-download"), "click", () => {
      if (this.text !== undefined) download("answer", "txt", "text/plain", this.text);
    });
  }

  /** Stops working on the last question, and takes its answer away. */
  withdraw(): void {
    this.job.cancel();
    clearTimeout(this.timer);
    this.puzzle = undefined;
    this.isComplete = false;
    this.offer(undefined);
  }

  cancelled(): void {
    if (this.isComplete) return;
    if (this.puzzle) this.decline(this.puzzle, "Cancelled", "Change the input to try again.");
    else this.show("welcome", "Cancelled", "Change the input to try again.");
  }

  show(pane: (typeof PANES)[number], verdict: string, detail: string): void {
    for (const name of PANES) element(`#open-${name}`).hidden = name !== pane;
    for (const name of ["show", "download", "copy", "play"]) element(`#open-${name}`).hidden = true;
    this.say(verdict, detail);
  }

  showError(verdict: string, detail: string, message: string): void {
    this.show("error", verdict, detail);
    write("#open-error pre", message);
  }

  showText(title: string, output: string): void {
    const whole = output.length <= LONGEST_SHOWN;
    this.show(
      "output",
      title,
      whole ? "The output, ready to copy." : "Only the start is shown. Copy or download it whole.",
    );
    find("#open-output", HTMLTextAreaElement).value = output.slice(0, LONGEST_SHOWN);
    element("#open-copy").hidden = element("#open-download").hidden = false;
    this.offer(output);
  }

  /** Shows the puzzle with no answer. */
  decline(puzzle: Puzzle, verdict: string, detail: string): void {
    this.show("board", verdict, detail);
    this.board.show(unanswered(puzzle));
  }

  async solve(puzzle: Puzzle, fresh: boolean): Promise<void> {
    this.withdraw();
    this.puzzle = puzzle;
    if (fresh) this.wantsOdds = undefined;
    const pending = () => this.decline(puzzle, "Solving…", "");
    if (fresh || element("#open-board").hidden || !this.board.hasSize(sizeOf(puzzle.clues))) {
      pending();
      this.board.show(unanswered(puzzle), fresh);
    }
    const timer = window.setTimeout(pending, LINGER);
    this.timer = timer;
    try {
      const solved = await this.job.run("Solving", "solve", { puzzle });
      const wantsOdds = this.wantsOdds ?? puzzle.rules === "mines";
      const finding =
        solved.verdict === "multiple" && wantsOdds
          ? ofOdds(puzzle, await this.job.run("Counting layouts", "odds", { puzzle }))
          : ofSolving(puzzle, solved);
      element("#open-play").hidden = solved.verdict === "impossible" || !isPlayable(puzzle);
      element("#open-show").hidden = solved.verdict !== "multiple";
      find(`#open-show [value=${wantsOdds ? "odds" : "differences"}]`, HTMLInputElement).checked = true;
      this.present(finding);
      if (solved.verdict === "impossible") void this.suggest(puzzle, finding);
    } catch (error) {
      if (!(error instanceof Cancelled)) this.decline(puzzle, "No answer", messageOf(error));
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
    this.isComplete = true;
    element("#open-copy").hidden = text === undefined;
    this.offer(text);
    this.board.show(face);
  }

  private offer(text: string | undefined): void {
    this.text = text;
    for (const name of ["copy", "download"])
      element(`#open-${name}`).toggleAttribute("disabled", text === undefined);
  }

  private say(verdict: string, detail: string): void {
    write("#open-verdict", verdict);
    write("#open-detail", [detail, ...this.notes.map((note) => `Note: ${note}.`)].join(" "));
  }
}
