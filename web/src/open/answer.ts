// The stage of the Open tab: the answer to what is open now, and never to anything else.

import { type Asked, NinefoldError, type Question, type Answer as Reply } from "ninefold/binding";
import type {
  Chances,
  Doubts,
  ErrorKind,
  Fault,
  GridRecord,
  Lost,
  Note,
  Pos,
  Puzzle,
  Solved,
  Told,
} from "ninefold/types";
import type { Board } from "../board/board";
import type { Face } from "../board/tile";
import { element, find, stamp, write } from "../dom";
import { Cancelled } from "../engine/remote";
import { copy, download } from "../files";
import type { Job } from "../job";
import { messageOf, on, onClicks } from "../notice";
import { isPlayable } from "../play/game";
import { at, placeName, prose, sizeOf, summary } from "../puzzles";
import { answered, cellUnder, unanswered, withReason } from "./findings";
import { LONGEST_SHOWN } from "./kind";
import { Recent } from "./recent";

const PANES = ["welcome", "output", "error", "corners", "board"] as const;
/** The last grid stays for this many milliseconds, so that typing does not make it flicker. */
const LINGER = 150;
/** A summary may name every cell, which the grid shows better. */
const LONGEST_DETAIL = 2000;
const HEADINGS: Partial<Record<ErrorKind, string>> = {
  "rules-unknown": "Which rules?",
  ambiguous: "Which did you mean?",
};
/** What to do on this page about each kind of fault. */
const ADVICE: Partial<Record<ErrorKind, string>> = {
  ambiguous: "This can be read in more than one way. Pick a reading, or mend the text.",
  "rules-unknown": "Choose them here, or in the Rules menu.",
  "rules-differ": "Set Rules to Detect.",
  symbols: "Under Symbols, say what one means, as in o=empty. It may be blank, filled, empty or a digit.",
  "frame-misfit": "If these are other clues than a contest's framed ones, choose their rules.",
};

export class Answer {
  /** The answer as text, once there is one. */
  text: string | undefined;
  /** Whether the input has an answer on screen, though a fuller one may be on its way. */
  isGiven = false;
  /** Whether a tap on the grid is to name the click that lost a game. */
  wantsFatal = false;
  notes: Note[] = [];
  doubts: Doubts = { cut: [] };
  /** The board or the game that the input is. */
  game: GridRecord | undefined;
  private puzzle: Puzzle | undefined;
  /** A contest's own form of the answer to `puzzle`. */
  private output: string | undefined;
  private timer = 0;
  /** Shows the solution, should the odds be cancelled. */
  private fallback: (() => void) | undefined;
  /** The answer on screen, to which a reason gives way again. */
  private shown: { told: Told<Solved | Chances>; face: Face; words: [string, string] } | undefined;
  private readonly recent = new Recent(8);
  /** Whether the odds or the differences are wanted, once the user has said. */
  private wantsOdds: boolean | undefined;

  constructor(
    private readonly board: Board,
    private readonly job: Job,
    private readonly reasoning: Job,
  ) {
    stamp(element("#open-history"), "history");
    stamp(element("#open-legend"), "legend");
    on(element("#open-show"), "change", (event) => {
      this.wantsOdds = (event.target as HTMLInputElement).value === "odds";
      return this.puzzle && this.solve(this.puzzle, false, this.output);
    });
    onClicks("open", {
      copy: () => this.text !== undefined && copy(this.text, "Answer"),
      download: () => this.text !== undefined && download("answer", "txt", "text/plain", this.text),
    });
  }

  /** Stops working on the last question, and takes its answer away. */
  withdraw(): void {
    this.job.cancel();
    this.reasoning.cancel();
    clearTimeout(this.timer);
    this.puzzle = this.fallback = this.shown = undefined;
    this.isGiven = this.wantsFatal = false;
    this.offer(undefined);
  }

  /** Shows what had been found before the work was cancelled, and tells whether there was anything. */
  cancelled(): boolean {
    if (this.isGiven) return true;
    if (this.fallback) this.fallback();
    else if (this.puzzle) this.decline(this.puzzle, "Cancelled", "Undo returns to the last answer.");
    else this.show("welcome", "Cancelled", "");
    return this.isGiven;
  }

  show(pane: (typeof PANES)[number], verdict: string, detail: string): void {
    for (const name of PANES) element(`#open-${name}`).hidden = name !== pane;
    // A grid has these buttons among its tools.
    element("#open-history").hidden = pane === "board";
    for (const name of ["show", "download", "copy", "play"]) element(`#open-${name}`).hidden = true;
    element("#open-game").hidden = !this.game;
    element("#open-legend").dataset.shows = "";
    this.say(verdict, detail);
  }

  refuse({ kind, message }: Fault): void {
    this.show("error", HEADINGS[kind] ?? "This cannot be read", ADVICE[kind] ?? "");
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
    this.isGiven = true;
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
    if (isAnother) pending();
    const timer = window.setTimeout(pending, LINGER);
    this.timer = timer;
    const [isMines, record] = [puzzle.rules === "mines", { ...puzzle, ...this.doubts }];
    const wantsOdds = this.wantsOdds ?? isMines;
    try {
      // Solving would take a player's flags as mines, and the odds do not.
      const solved =
        wantsOdds && hasFlags(puzzle) ? undefined : await this.ask("Solving", "solve", { record });
      this.fallback = solved && (() => this.give(puzzle, solved));
      const isAnswer = solved && !(wantsOdds && solved.answer.verdict === "multiple");
      const told = isAnswer ? solved : await this.ask("Counting layouts", "odds", { record });
      this.give(puzzle, told);
      // A large grid may have opened far from the conflict.
      const suspect = "conflict" in told.answer && (told.answer.corrections?.[0]?.clue ?? told.places[0]);
      if (isAnother && suspect) this.board.pointOut(suspect);
      if (isMines && "odds" in told.answer && told.answer.safest_guess) {
        const { heading, summary, places, text } = await this.ask("Looking ahead", "guess", { record });
        this.offer(text);
        this.present(told, answered(puzzle, { ...told, places }, "best guess"), heading, prose(summary));
      }
    } catch (error) {
      if (!(error instanceof Cancelled)) this.decline(puzzle, "No answer", messageOf(error));
    } finally {
      clearTimeout(timer);
    }
  }

  /** Judges the click that lost a pictured game, over the odds that its player faced. */
  async review(puzzle: Puzzle, lost: Lost): Promise<void> {
    this.withdraw();
    const ask = (detail: string) => {
      this.decline(puzzle, "Which click lost the game?", detail);
      this.wantsFatal = true;
    };
    const { fatal } = lost;
    if (!fatal) return ask("Tap the mine that was opened.");
    if (lost.solution ? at(lost.solution, fatal) !== "X" : at(puzzle.clues, fatal) !== ".")
      return ask(`There is no mine at ${placeName(fatal)}. Tap the one that was opened.`);
    this.puzzle = puzzle;
    this.decline(puzzle, "Reviewing…", "");
    try {
      const record = { ...puzzle, ...this.doubts };
      const { heading, summary, text } = await this.ask("Reviewing", "review", {
        record: { ...record, ...lost },
      });
      const odds = await this.ask("Counting layouts", "odds", { record });
      this.give(puzzle, odds);
      element("#open-show").hidden = element("#open-play").hidden = true;
      this.offer(text);
      this.present(
        odds,
        answered(puzzle, { ...odds, places: [fatal] }, "the last click"),
        heading,
        prose(summary),
      );
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.decline(puzzle, "No verdict", prose([messageOf(error)]));
      const kind = error instanceof NinefoldError ? error.kind : undefined;
      element("#open-legend").dataset.shows =
        kind === "cut-off" ? "cut" : kind === "no-total" ? "question" : "";
    }
  }

  /** Says why the cell at `pos` is certain, if the odds show it so. Any other cell brings the answer back. */
  async explain(pos: Pos): Promise<void> {
    const { shown, puzzle } = this;
    if (!shown || !puzzle || !("odds" in shown.told.answer)) return;
    const cell = cellUnder(puzzle, pos);
    const chance = cell && shown.told.answer.odds[cell[0]]?.[cell[1]];
    const [given, { ground }] = [unanswered(puzzle).tile(pos), shown.face.tile(pos)];
    this.reasoning.cancel();
    if ((chance !== 0 && chance !== 1) || ground === given.ground)
      return this.present(shown.told, shown.face, ...shown.words);
    const asked = { record: { ...puzzle, ...this.doubts }, cell };
    const { answer, summary } = await this.reasoning.run("Looking for the reason", "hint", asked);
    const [empty, filled] = puzzle.rules === "mines" ? ["safe", "a mine"] : ["empty", "filled"];
    write("#open-verdict", `Why ${placeName(pos)} is ${chance === 0 ? empty : filled}`);
    const steps = "steps" in answer ? answer.steps : [];
    write("#open-detail", steps.length > 0 ? prose(summary) : "No layout that fits has it otherwise.");
    this.board.show(withReason(shown.face, steps));
  }

  private ask<Q extends Question>(label: string, question: Q, asked: Asked<Q>): Promise<Reply<Q>> {
    return this.recent.get(JSON.stringify([question, asked]), () => this.job.run(label, question, asked));
  }

  private give(puzzle: Puzzle, told: Told<Solved | Chances>): void {
    const [{ answer, heading }, verdict] = [told, told.answer.verdict];
    const odds = "odds" in answer ? answer.odds : undefined;
    clearTimeout(this.timer);
    this.isGiven = true;
    // Of several solutions, only the one on the grid is copied.
    const rows = "solution" in answer ? `${answer.solution.join("\n")}\n` : undefined;
    this.offer(this.output ?? (odds ? told.text : rows));
    element("#open-copy").hidden = this.text === undefined;
    element("#open-play").hidden =
      verdict === "impossible" || !!answer.wrong_flags?.length || !isPlayable(puzzle) || !!this.game;
    element("#open-game").hidden = !this.game;
    element("#open-show").hidden =
      verdict !== "multiple" && !(hasFlags(puzzle) && (odds || this.wantsOdds === false));
    find(`#open-show [value=${odds ? "odds" : "differences"}]`, HTMLInputElement).checked = true;
    const legend = !odds ? "" : odds.some((row) => row.includes(null)) ? "question" : "scale";
    element("#open-legend").dataset.shows = this.doubts.cut.length > 0 ? "cut" : legend;
    write("#open-legend .scale b", puzzle.rules === "mines" ? "Chance of a mine" : "Chance it is filled");
    const isPlain = !odds && verdict === "unique" && !answer.caution;
    // The caution goes first, where a long list of cells cannot push it out of sight.
    const invitation = odds && told.places.length === 0 ? "Choose a certain cell for its reason" : "";
    this.present(
      told,
      answered(puzzle, told),
      heading,
      isPlain
        ? summary({ puzzle, title: "" })
        : prose([...new Set([answer.caution ?? "", ...told.summary, invitation])]),
    );
  }

  private present(told: Told<Solved | Chances>, face: Face, ...words: [string, string]): void {
    this.shown = { told, face, words };
    this.say(...words);
    this.board.show(face);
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

function hasFlags({ rules, marks = [] }: Puzzle): boolean {
  return rules === "mines" && marks.some((row) => row.includes("X"));
}
