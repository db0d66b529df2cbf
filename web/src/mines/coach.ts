// What the coach says and points at: a hint, the odds, the best guess, and the review of a finished game.

import type { Desk } from "../desk";
import type { Pos } from "../engine/protocol";
import { Job } from "../job";
import { attempt } from "../notice";
import { placeName } from "../puzzles";
import { same } from "../shelf/patch";
import { opening, sceneOf } from "./kind";
import type { Course, Judged, Move, Scene, Step } from "./protocol";
import type { Mark } from "./skin";

export interface Advice {
  heading: string;
  text: string;
  marks: Map<string, Mark>;
  /** The cell to bring into view. */
  focus?: Pos | undefined;
  /** What following the advice does. */
  offer?: { label: string; moves: Move[] } | undefined;
  /** The earlier moment of the game that it is about. */
  scene?: Scene | undefined;
}

export interface Debrief {
  heading: string;
  /** The verdict first. */
  text: string;
  moves: Judged[];
}

export class Coach {
  advice: Advice | undefined;
  odds: number[][] | undefined;
  review: Debrief | undefined;
  /** The index of the click under review. One past the last is the game's end. */
  reached = 0;
  private wantsOdds = false;
  private game: { course: Course; scene: Scene } | undefined;
  private readonly advising: Job;
  private readonly counting: Job;

  /** `changed` is given a cell if that should come into view. */
  constructor(
    private readonly desk: Desk,
    private readonly changed: (focus?: Pos) => void,
  ) {
    this.advising = new Job(desk.module);
    this.counting = new Job(desk.module, () => this.showOdds(false));
  }

  get showsOdds(): boolean {
    return this.wantsOdds;
  }

  /** Advice on what to open outlasts the planting of flags, which is how one follows it. */
  follow(game: { course: Course; scene: Scene } | undefined): void {
    const known = (one: typeof game) => one && [one.course.board, one.scene.position, one.scene.status];
    const isNews = !same(known(game), known(this.game));
    this.game = game;
    if (!isNews && this.advice?.offer?.moves[0]?.[0] === "flag") this.advice = undefined;
    if (!isNews) return;
    this.advising.cancel();
    this.advice = this.review = undefined;
    void attempt(() => this.count());
    if (game && game.scene.status !== "playing") void attempt(() => this.debrief(game.course));
  }

  async hint(): Promise<void> {
    if (this.game?.scene.status !== "playing") return;
    const hint = await this.advising.run("Looking for a safe cell", "coach", this.game.course);
    const { steps = [], click, wrong_marks: wrong = [] } = "steps" in hint.answer ? hint.answer : {};
    const lift = {
      label: wrong.length > 1 ? "Lift them" : "Lift it",
      moves: wrong.map((flag): Move => ["flag", flag]),
    };
    this.say({
      heading: hint.heading,
      text: hint.summary.join("\n"),
      marks: marked(steps, [[wrong, "wrong"]]),
      focus: click ?? wrong[0],
      offer: click ? this.toOpen(click) : wrong.length > 0 ? lift : undefined,
    });
  }

  async guess(): Promise<void> {
    if (this.game?.scene.status !== "playing") return;
    const puzzle = this.game.scene.position;
    const { heading, summary, places } = await this.advising.run("Looking ahead", "guess", { puzzle });
    const [click] = places;
    this.say({
      heading,
      text: summary.join("\n"),
      marks: marked([], [[places, "best"]]),
      focus: click,
      offer: click && this.toOpen(click),
    });
  }

  showOdds(wanted: boolean): void {
    this.wantsOdds = wanted;
    void attempt(() => this.count());
    this.changed();
  }

  /** Drops a hint or a guess, or returns to the end of a review. */
  close(): void {
    if (this.game?.scene.status === "playing") {
      this.advising.cancel();
      this.say(undefined);
    } else this.turnTo(Infinity);
  }

  turnTo(index: number): void {
    const { review, game } = this;
    if (!review || !game) return;
    const { moves } = review;
    this.reached = Math.max(0, Math.min(index, moves.length));
    const move = moves[this.reached];
    if (!move) {
      this.say({ heading: review.heading, text: review.text, marks: new Map() });
      return;
    }
    const before = opening(game.scene.record.clicks.slice(0, this.reached));
    this.say({
      heading: `Click ${this.reached + 1} of ${moves.length}`,
      text: move.text,
      marks: marksOf(move),
      focus: move.click,
      scene: sceneOf({ board: game.course.board, moves: before }, this.desk.library),
    });
  }

  /** A flag of the player's would keep the cell shut, so it is lifted first. */
  private toOpen(click: Pos): Advice["offer"] {
    const lift: Move[] = this.game?.scene.cells[click[0]]?.[click[1]] === "F" ? [["flag", click]] : [];
    return { label: "Open it", moves: [...lift, ["open", click]] };
  }

  private say(advice: Advice | undefined): void {
    this.advice = advice;
    this.changed(advice?.focus);
  }

  private async count(): Promise<void> {
    const puzzle = this.wantsOdds && this.game?.scene.status === "playing" && this.game.scene.position;
    this.counting.cancel();
    this.odds = undefined;
    if (!puzzle) return;
    const { answer } = await this.counting.run("Working out the odds", "odds", { puzzle });
    if (!("odds" in answer)) throw new Error("this position is too wide for exact odds");
    this.odds = answer.odds;
    this.changed();
  }

  private async debrief(course: Course): Promise<void> {
    const { heading, summary, answer } = await this.advising.run("Reviewing the game", "review", course);
    this.review = {
      heading,
      text: summary.toReversed().join("\n"),
      moves: "moves" in answer ? answer.moves : [],
    };
    this.turnTo(Infinity);
  }
}

function marksOf({ click, kind, best, steps }: Judged): Map<string, Mark> {
  const isProved = kind === "needless-guess";
  return marked(steps ?? [], [
    [best && !isProved ? [best] : [], "best"],
    [[click], kind === "safe" ? "safe" : "played"],
  ]);
}

function marked(steps: Step[], others: [Pos[], Mark][]): Map<string, Mark> {
  const cited = steps.flatMap(({ clues, filled, empty }): [Pos[], Mark][] => [
    [clues, "clue"],
    [filled, "mine"],
    [empty, "safe"],
  ]);
  return new Map(
    [...cited, ...others].flatMap(([cells, mark]) => cells.map((cell) => [placeName(cell), mark])),
  );
}
