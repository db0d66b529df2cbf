// The review of a game, and the moment of it that is on the grid.

import type { Judged, Pos, Review, Scene, Told } from "ninefold/types";
import type { Desk } from "../desk";
import { counted, element, find } from "../dom";
import { Job } from "../job";
import { on, onClicks } from "../notice";
import { capitalised, placeName } from "../puzzles";
import type { Remark } from "./coach";
import { offerDrills, showFindings } from "./findings";
import { isTimed, recordOf, type Sweep, sceneOf } from "./kind";
import { marksOf } from "./look";
import { Playback } from "./playback";
import type { Mark } from "./skin";

interface Reviewed {
  game: Sweep;
  review: Review;
  verdict: Remark;
  /** By the index of its action. */
  judged: Map<number, Judged>;
  /** The game as it was played, or else the shortest way. */
  playback: Playback;
}

export class Reviewer {
  private open: Reviewed | undefined;
  private moment: { playback: Playback; made: number; scene: Scene | undefined } | undefined;
  private readonly job: Job;
  private readonly slider = find("#mines-moment", HTMLInputElement);

  /** `changed` is given a cell if that should come into view. */
  constructor(
    private readonly desk: Desk,
    private readonly changed: (focus?: Pos) => void,
    private readonly drill: (pattern: string) => unknown,
  ) {
    this.job = new Job(desk.modules);
    on(this.slider, "input", () => {
      // A slider rounds its own end.
      const { valueAsNumber: time, max } = this.slider;
      this.open?.playback.pause();
      this.open?.playback.seek(time > Number(max) - 0.001 ? Infinity : time);
    });
    onClicks("mines", {
      back: () => this.step(-1),
      next: () => this.step(1),
      run: () => this.run(!this.isRunning),
      shortest: () => {
        this.load(!this.showsShortest);
        this.run(this.showsShortest);
      },
    });
  }

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  get isRunning(): boolean {
    return this.open?.playback.isRunning ?? false;
  }

  /** The board at the moment under review, unless that is the game's own end. */
  get scene(): Scene | undefined {
    const { open } = this;
    if (!open || (open.playback.isAtEnd && !this.showsShortest)) return undefined;
    const { playback, game } = open;
    const { made, actions } = playback;
    if (this.moment?.playback !== playback || this.moment.made !== made) {
      const board = { ...game.board, time: undefined };
      this.moment = {
        playback,
        made,
        scene: sceneOf({ board, actions: actions.slice(0, made) }, this.desk.library),
      };
    }
    return this.moment.scene;
  }

  /** What the clock showed then. */
  get seconds(): number | undefined {
    const playback = this.open?.playback;
    return playback && this.scene && (isTimed(playback.actions) ? playback.time : 0);
  }

  get remark(): Remark | undefined {
    if (!this.open) return undefined;
    const [{ playback, verdict, judged }, { showsShortest }] = [this.open, this];
    const { actions, made, isRunning } = playback;
    // In motion the eye follows what was just done, and at rest what comes next.
    const index = isRunning ? made - 1 : made;
    const [action, click] = [actions[index], showsShortest ? undefined : judged.get(index)];
    const count = `${index + 1} of ${actions.length}`;
    if (!action && !showsShortest) return verdict;
    if (!action)
      return {
        heading: "The shortest way",
        text: `It clears the board in ${counted(actions.length, "click")}.`,
      };
    return {
      heading: showsShortest ? `The shortest way: ${count}` : `Click ${count}`,
      text: click?.text ?? `${capitalised(action.do)} ${placeName(action.at)}.`,
      focus: action.at,
      marks: click && !isRunning ? marksFor(click) : marksOf([], [[action.at], "clicked"]),
    };
  }

  async begin(game: Sweep): Promise<void> {
    const told = await this.job.run("Reviewing the game", "review", { record: recordOf(game) });
    const review = told.answer;
    if (!("moves" in review)) throw new Error(`this game cannot be reviewed: ${told.summary.join(" ")}`);
    const judged = new Map([...review.moves, ...review.flags].map((click) => [click.action, click]));
    const playback = new Playback(game.actions, this.changed);
    this.open?.playback.pause();
    this.open = { game, review, judged, playback, verdict: verdictOf(told, review, game) };
    offerDrills(review, this.drill);
    showFindings(review, playback, (index) => {
      this.load(false);
      this.turnTo(index);
      scrollTo(0, 0);
    });
    this.changed();
  }

  end(): void {
    this.job.cancel();
    this.open?.playback.pause();
    this.open = undefined;
  }

  /** Returns to the end of the game as it was played. */
  rewind(): void {
    this.load(false);
    this.turnTo(Infinity);
  }

  run(runs: boolean): void {
    const speed = find("#mines-speed", HTMLSelectElement);
    if (runs) this.open?.playback.play(() => Number(speed.value));
    else this.open?.playback.pause();
    this.changed();
  }

  render(): void {
    const { open, showsShortest } = this;
    element("#mines-stepping").hidden = element("#mines-findings").hidden = !open;
    element("#mines-points").hidden = !open || this.scene !== undefined;
    if (!open) return;
    const { duration, time, isRunning } = open.playback;
    Object.assign(this.slider, { max: duration, value: time, ariaValueText: this.remark?.heading });
    element("#mines-run").ariaLabel = isRunning ? "Pause" : "Play back";
    element("#mines-marks").classList.toggle("unseen", showsShortest);
    element("#mines-shortest").ariaPressed = String(showsShortest);
    element("#mines-shortest").hidden = open.review.shortest.length === 0;
    // A screen reader would otherwise read out every click.
    element("#mines-advice > div").ariaLive = isRunning ? "off" : "polite";
  }

  private get showsShortest(): boolean {
    return this.open !== undefined && this.open.playback.actions === this.open.review.shortest;
  }

  private load(shortest: boolean): void {
    const { open } = this;
    if (!open || shortest === this.showsShortest) return;
    open.playback.pause();
    open.playback = new Playback(shortest ? open.review.shortest : open.game.actions, this.changed);
  }

  private step(by: number): void {
    if (this.open) this.turnTo(this.open.playback.made + by);
  }

  private turnTo(index: number): void {
    this.open?.playback.turnTo(index);
    this.changed(this.remark?.focus);
  }
}

/** The library sees only the actions that stand, so it is the page that knows of a loss taken back. */
function verdictOf({ heading }: Told<Review>, { won, text }: Review, { undoneLosses = [] }: Sweep): Remark {
  if (!won || undoneLosses.length === 0) return { heading, text };
  return {
    heading: "Won after an undo",
    text: `You opened ${counted(undoneLosses.length, "mine")} on the way, and took that back.`,
  };
}

function marksFor({ do: act, click, kind, best, steps = [] }: Judged): Map<string, Mark> {
  // The steps of a needless guess lead to the safe cell, which they mark themselves.
  const better = best && kind !== "needless-guess" ? [best] : [];
  const own = act !== "open" ? "clicked" : kind === "safe" ? "safe" : "played";
  return marksOf(steps, [better, "best"], [[click], own]);
}
