// What the coach says and points at in a game that goes on: a hint, the odds and the best guess.

import type { Action, GridRecord, Odds, Pos, Scene } from "ninefold/types";
import type { Desk } from "../desk";
import { Job } from "../job";
import { attempt } from "../notice";
import { at } from "../puzzles";
import { same } from "../shelf/patch";
import { marksOf } from "./look";
import type { Mark } from "./skin";

/** What is said beside the grid, and marked on it. */
export interface Remark {
  heading: string;
  text: string;
  marks?: Map<string, Mark>;
  /** The cell to bring into view. */
  focus?: Pos | undefined;
  /** What following the advice does. */
  offer?: { label: string; actions: Action[] } | undefined;
}

export class Coach {
  remark: Remark | undefined;
  odds: Odds | undefined;
  showsOdds = false;
  private game: { record: GridRecord; scene: Scene } | undefined;
  private readonly advising: Job;
  private readonly counting: Job;

  /** `changed` is given a cell if that should come into view. */
  constructor(
    desk: Desk,
    private readonly changed: (focus?: Pos) => void,
  ) {
    this.advising = new Job(desk.modules);
    this.counting = new Job(desk.modules, () => this.showOdds(false));
  }

  /** Advice on what to open outlasts the planting of flags, which is how one follows it. */
  follow(record: GridRecord, scene: Scene | undefined): void {
    const game = scene?.status === "playing" ? { record, scene } : undefined;
    const isNews = !same(game?.scene.position, this.game?.scene.position);
    this.game = game;
    if (isNews || this.remark?.offer?.actions[0]?.do === "flag") this.remark = undefined;
    if (!isNews) return;
    this.advising.cancel();
    void attempt(() => this.count());
  }

  async hint(): Promise<void> {
    if (!this.game) return;
    const asked = { record: this.game.record, safe: true };
    const { answer, heading, summary } = await this.advising.run("Looking for a safe cell", "hint", asked);
    const { steps = [], click, wrong_marks: wrong = [] } = "hint" in answer ? answer : {};
    const lift = { label: wrong.length > 1 ? "Lift them" : "Lift it", actions: wrong.map(flagging) };
    this.say({
      heading,
      text: summary.join("\n"),
      marks: marksOf(steps, [wrong, "wrong"]),
      focus: click ?? wrong[0],
      offer: click ? this.toOpen(click) : wrong.length > 0 ? lift : undefined,
    });
  }

  async guess(): Promise<void> {
    if (!this.game) return;
    const record = this.game.scene.position;
    const { heading, summary, places } = await this.advising.run("Looking ahead", "guess", { record });
    const [click] = places;
    const [text, marks] = [summary.join("\n"), marksOf([], [places, "best"])];
    this.say({ heading, text, marks, focus: click, offer: click && this.toOpen(click) });
  }

  showOdds(wanted: boolean): void {
    this.showsOdds = wanted;
    void attempt(() => this.count());
    this.changed();
  }

  close(): void {
    this.advising.cancel();
    this.say(undefined);
  }

  /** A flag of the player's would keep the cell shut, so it is lifted first. */
  private toOpen(click: Pos): Remark["offer"] {
    const lift = at(this.game?.scene.cells, click) === "F" ? [flagging(click)] : [];
    return { label: "Open it", actions: [...lift, { do: "open", at: click }] };
  }

  private say(remark: Remark | undefined): void {
    this.remark = remark;
    this.changed(remark?.focus);
  }

  private async count(): Promise<void> {
    const record = this.showsOdds && this.game?.scene.position;
    this.counting.cancel();
    this.odds = undefined;
    if (!record) return;
    const { answer } = await this.counting.run("Working out the odds", "odds", { record });
    if (!("odds" in answer)) throw new Error("this position is too wide for exact odds");
    this.odds = answer.odds;
    this.changed();
  }
}

function flagging(at: Pos): Action {
  return { do: "flag", at };
}
