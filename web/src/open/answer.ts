// The stage of the Open tab: the answer to what is open now, and never to anything else.

import type { Board } from "../board/board";
import { element, find, stamp, write } from "../dom";
import type { Fault, Note, Pos, Puzzle } from "../engine/protocol";
import { Cancelled } from "../engine/remote";
import { copy, download } from "../files";
import type { Job } from "../job";
import type { GameRecord } from "../mines/protocol";
import { messageOf, on } from "../notice";
import { isPlayable } from "../play/game";
import { prose, sizeOf, summary } from "../puzzles";
import { answered, unanswered } from "./findings";
import { LONGEST_SHOWN } from "./kind";

const PANES = ["welcome", "output", "error", "board"] as const;
/** The last grid stays for this many milliseconds, so that typing does not make it flicker. */
const LINGER = 150;
/** A summary may name every cell, which the grid shows better. */
const LONGEST_DETAIL = 2000;
/** What to do on this page about each kind of fault. */
const ADVICE: Record<string, string> = {
  "rules-unknown": "Choose them here, or in the Rules menu.",
  "rules-differ": "Set Rules to Detect.",
  symbols: "Under Symbols, say what one means, as in o=empty. It may be blank, filled, empty or a digit.",
  "frame-misfit": "If these are other clues than a contest's framed ones, choose their rules.",
};

export class Answer {
  /** The answer as text, once there is one. */
  text: string | undefined;
  notes: Note[] = [];
  /** The cells of a screenshot that may have been misread. */
  doubtful: readonly Pos[] | undefined;
  /** The board or the game that the input is. */
  game: GameRecord | undefined;
  private puzzle: Puzzle | undefined;
  /** A contest's own form of the answer to `puzzle`. */
  private output: string | undefined;
  private timer = 0;
  /** Whether the odds or the differences are wanted, once the user has said. */
  private wantsOdds: boolean | undefined;

  constructor(
    private readonly board: Board,
    private readonly job: Job,
  ) {
    stamp(element("#open-history"), "history");
    on(element("#open-show"), "change", (event) => {
      this.wantsOdds = (event.target as HTMLInputElement).value === "odds";
      return this.puzzle && this.solve(this.puzzle, false, this.output);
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
    this.offer(undefined);
  }

  cancelled(): void {
    if (this.puzzle) this.decline(this.puzzle, "Cancelled", "Change the input to try again.");
    else this.show("welcome", "Cancelled", "Change the input to try again.");
  }

  show(pane: (typeof PANES)[number], verdict: string, detail: string): void {
    for (const name of PANES) element(`#open-${name}`).hidden = name !== pane;
    // A grid has these buttons among its tools.
    element("#open-history").hidden = pane === "board";
    for (const name of ["show", "download", "copy", "play"]) element(`#open-${name}`).hidden = true;
    element("#open-game").hidden = !this.game;
    this.say(verdict, detail);
  }

  refuse({ kind, message }: Fault): void {
    this.show("error", kind === "rules-unknown" ? "Which rules?" : "This cannot be read", ADVICE[kind] ?? "");
    write("#open-error pre", message);
    element("#open-which").hidden = kind !== "rules-unknown" && kind !== "frame-misfit";
  }

  showText(title: string, remarks: string[], output: string): void {
    const whole = output.length <= LONGEST_SHOWN;
    this.show(
      "output",
      title,
      prose([
        ...remarks,
        whole ? "The output, ready to copy" : "Only the start is shown. Copy or download it whole",
      ]),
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

  async solve(puzzle: Puzzle, fresh: boolean, output?: string): Promise<void> {
    this.withdraw();
    this.puzzle = puzzle;
    this.output = output;
    if (fresh) this.wantsOdds = undefined;
    const pending = () => this.decline(puzzle, "Solving…", "");
    const isAnother = fresh || element("#open-board").hidden || !this.board.hasSize(sizeOf(puzzle.clues));
    if (isAnother) {
      pending();
      this.board.show(unanswered(puzzle), fresh);
    }
    const timer = window.setTimeout(pending, LINGER);
    this.timer = timer;
    const { doubtful } = this;
    try {
      const solved = await this.job.run("Solving", "solve", { puzzle, doubtful });
      const wantsOdds = this.wantsOdds ?? puzzle.rules === "mines";
      const { verdict } = solved.answer;
      const showsOdds = verdict === "multiple" && wantsOdds;
      const told = showsOdds ? await this.job.run("Counting layouts", "odds", { puzzle, doubtful }) : solved;
      // Of several solutions, only the one on the grid is copied.
      const rows = "solution" in told.answer ? `${told.answer.solution.join("\n")}\n` : undefined;
      this.offer(output ?? (showsOdds ? told.text : rows));
      this.say(
        told.heading,
        verdict === "unique" && !told.answer.caution ? summary({ puzzle, title: "" }) : prose(told.summary),
      );
      element("#open-copy").hidden = this.text === undefined;
      element("#open-play").hidden = verdict === "impossible" || !isPlayable(puzzle) || !!this.game;
      element("#open-game").hidden = !this.game;
      element("#open-show").hidden = verdict !== "multiple";
      find(`#open-show [value=${wantsOdds ? "odds" : "differences"}]`, HTMLInputElement).checked = true;
      this.board.show(answered(puzzle, told));
      // A large grid opens at its corner, which may be far from the conflict.
      const suspect = "conflict" in told.answer && (told.answer.corrections?.[0]?.clue ?? told.places[0]);
      if (isAnother && suspect) this.board.pointOut(suspect);
      clearTimeout(timer);
      // The odds pick out a place only where a guess is forced.
      if (showsOdds && told.places.length > 0 && puzzle.rules === "mines" && puzzle.mines !== undefined) {
        const { heading, summary, places } = await this.job.run("Looking ahead", "guess", {
          puzzle,
          doubtful,
        });
        this.say(heading, summary.join(" "));
        this.board.show(answered(puzzle, { ...told, places }, "best guess"));
      }
    } catch (error) {
      if (!(error instanceof Cancelled)) this.decline(puzzle, "No answer", messageOf(error));
    } finally {
      clearTimeout(timer);
    }
  }

  private offer(text: string | undefined): void {
    this.text = text;
    for (const name of ["copy", "download"])
      element(`#open-${name}`).toggleAttribute("disabled", text === undefined);
  }

  private say(verdict: string, detail: string): void {
    const shown = detail.length > LONGEST_DETAIL ? `${detail.slice(0, LONGEST_DETAIL)}…` : detail;
    write("#open-verdict", verdict);
    write("#open-detail", [shown, prose(this.notes.map(({ text }) => `Note: ${text}`))].join(" "));
  }
}
