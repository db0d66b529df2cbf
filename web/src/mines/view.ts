// The Mines tab.

import { type Action, type Pos, PRESETS, type Scene, USUAL } from "ninefold/types";
import { Board } from "../board/board";
import type { Desk, View } from "../desk";
import { element, find, mount, stamp, write } from "../dom";
import { download } from "../files";
import { Job } from "../job";
import { attempt, dismiss, on, onClicks } from "../notice";
import { among, at, randomSeed } from "../puzzles";
import type { Doc } from "../shelf/doc";
import { same } from "../shelf/patch";
import { Clock } from "./clock";
import { Coach } from "./coach";
import { dealOf, isOneClick, isReplay, now, restarted } from "./deal";
import { Hands, type Pressed } from "./hands";
import {
  exported,
  isTimed,
  nameOf,
  recordOf,
  type Setup,
  SWEEP,
  type Sweep,
  sceneOf,
  secondsOf,
  summary,
  unplayed,
} from "./kind";
import { faceOf, isNumber } from "./look";
import { Reviewer } from "./review";
import { SetupForm } from "./setup";
import html from "./view.html";

/** What the coach says when it has not been asked. */
const IDLE = {
  unplayed: [
    "How to play",
    "Open every cell that is not a mine. A number counts the mines around it. Your first click is safe.",
  ],
  playing: [
    "Coach",
    "Click a number to open the cells around it, once its mines are flagged. Stuck? Ask for a hint.",
  ],
  won: ["Won", ""],
  lost: ["Lost", ""],
} as const;

/** The one-number moves are found on the page's own thread, and left out if proving the flags takes longer. */
const ASSIST_SECONDS = 1;

export class MinesView implements View<Sweep> {
  readonly kind = SWEEP;
  readonly host = mount(html);
  private doc: Doc<Sweep> | undefined;
  private scene: Scene | undefined;
  /** The state that `scene` shows. */
  private shown: Sweep | undefined;
  private pressed: Pressed | undefined;
  /** The clicks since the last move that changed nothing. They join the next, so that undo never steps over one alone. */
  private idle: Action[] = [];
  private readonly dealing: Job;
  private readonly board: Board;
  private readonly coach: Coach;
  private readonly reviewer: Reviewer;
  private readonly clock = new Clock(() => this.showTime());
  private readonly form = new SetupForm(
    (setup) => this.start(setup),
    () => this.doc && !this.scene && this.start(this.like(this.doc.state)),
    (assisted) => this.assist(assisted),
  );

  constructor(private readonly desk: Desk) {
    this.dealing = new Job(desk.modules);
    stamp(element("#mines-history"), "history");
    stamp(element("#mines-legend"), "legend");
    const hands = new Hands({
      isNumber: (pos) => isNumber(this.scene && at(this.scene.cells, pos)),
      // Before the first click there is nothing to flag.
      isFlagging: () => this.scene !== undefined && find("#mines-flagging", HTMLInputElement).checked,
      depress: (pressed) => {
        this.pressed = this.takesMoves() ? pressed : undefined;
        this.render();
      },
      make: (action) => void attempt(() => this.make([action])),
    });
    this.board = new Board(element("#mines-board"), "Minefield", hands);
    const changed = (focus?: Pos) => {
      this.render();
      if (focus) this.board.pointOut(focus);
    };
    this.coach = new Coach(desk, changed);
    this.reviewer = new Reviewer(desk, changed, (pattern) => this.drill(pattern));
    onClicks("mines", {
      face: () => this.start({ ...this.like(this.state), seed: randomSeed() }),
      hint: () => this.coach.hint(),
      odds: () => this.coach.showOdds(!this.coach.showsOdds),
      guess: () => this.coach.guess(),
      offer: () => this.make(this.coach.remark?.offer?.actions ?? []),
      close: () => this.close(),
      review: () => {
        this.clock.stop();
        scrollTo(0, 0);
        return this.reviewer.begin(this.state);
      },
      again: () => desk.startDraft(SWEEP, restarted(this.state)),
      json: () => this.download("json", "application/json"),
      rawvf: () => this.download("rawvf", "text/plain"),
    });
    // A game in motion ranges over the whole board.
    for (const name of ["run", "shortest"])
      on(element(`#mines-${name}`), "click", () => this.reviewer.isRunning && this.board.zoom("fit"));
  }

  blank(): Sweep {
    return unplayed({ ...PRESETS[USUAL.preset], deal: USUAL.deal, seed: randomSeed() });
  }

  show(doc: Doc<Sweep>, fresh: boolean): void {
    const { state } = doc;
    const isNews = fresh || !same([state.board, state.actions], [this.shown?.board, this.shown?.actions]);
    this.doc = doc;
    if (fresh) {
      this.form.show(state);
      this.board.turnTo(doc.version.id);
    }
    if (isNews) {
      const before = this.scene;
      this.idle = [];
      this.dealing.cancel();
      this.scene = sceneOf(state, this.desk.library);
      this.shown = state;
      this.coach.follow(recordOf(state), this.scene);
      this.reviewer.end();
      if (this.isOver() || isReplay(doc)) void attempt(() => this.reviewer.begin(state));
      if (fresh) this.clock.stop();
      else if (doc.isOwn) this.played(doc, before);
      else this.clock.drop();
    }
    this.render();
  }

  leave(): void {
    this.clock.stop();
    this.reviewer.run(false);
  }

  key(event: KeyboardEvent): boolean {
    const inReview: Record<string, string> = { "[": "back", "]": "next", p: "run", s: "shortest" };
    const inPlay: Record<string, string> = { h: "hint", o: "odds", g: "guess" };
    const keys: Record<string, string> = {
      ...(this.reviewer.isOpen ? inReview : inPlay),
      escape: "close",
      n: "face",
      f2: "face",
    };
    // In a menu, a letter chooses an option.
    const name = event.target instanceof HTMLSelectElement ? undefined : keys[event.key.toLowerCase()];
    if (name) element(`#mines-${name}`).click();
    return name !== undefined;
  }

  private get state(): Sweep {
    return this.doc?.state ?? this.blank();
  }

  /** Follows a move, an undo or a redo that was made in this window. */
  private played(doc: Doc<Sweep>, before: Scene | undefined): void {
    if (this.scene?.status === "playing") this.clock.run(doc, secondsOf(doc.state, this.scene));
    else this.clock.stop();
    const [fatal, { undoneLosses = [] }] = [before?.fatal, doc.state];
    if (fatal && !among(undoneLosses)(fatal)) doc.amend({ undoneLosses: [...undoneLosses, fatal] });
  }

  /** A game of this size, as the form now has it. A drill stays one until another kind of board is chosen. */
  private like(setup: Setup): Setup {
    const manner = this.form.manner();
    const isPlain = manner.deal === "fair" && manner.difficulty === undefined;
    return { ...setup, ...manner, pattern: isPlain ? setup.pattern : undefined };
  }

  private start(setup: Setup): void {
    // The library refuses now what no first click could make fit.
    const { rows, cols, mines, deal } = setup;
    this.desk.library.ask(
      "deal",
      dealOf({ rows, cols, mines, deal: deal === "safe" ? "safe" : "opening" }, [0, 0]),
    );
    dismiss();
    const left = this.doc;
    this.desk.startDraft(SWEEP, unplayed(setup));
    // Players deal again and again for a good opening, and those games are nothing to keep.
    if (left && isOneClick(left)) this.desk.shelf.destroy(left);
  }

  /** The one-number moves are played, so that the pattern is met at once. Small boards have no room for some. */
  private drill(pattern: string): void {
    const size = this.state.mines < PRESETS.intermediate.mines ? PRESETS.intermediate : this.state;
    const { rows, cols, mines } = size;
    this.start({ rows, cols, mines, deal: "fair", seed: randomSeed(), pattern, assisted: true });
    scrollTo(0, 0);
  }

  private assist(assisted: boolean): void {
    const { doc, scene } = this;
    if (!doc || this.isOver()) return;
    if (scene) doc.amend({ assisted });
    else this.start({ ...doc.state, assisted });
    if (scene && assisted && this.takesMoves()) this.move(doc, doc.state.board, []);
  }

  private async make(made: Action[]): Promise<void> {
    const [{ doc, state }, [first]] = [this, made];
    if (!doc || !first || !this.takesMoves()) return;
    if (state.board) return this.move(doc, state.board, made);
    if (first.do !== "open") return;
    const asked = dealOf(state, first.at);
    // Any fair board is dealt at once, but one made to order may take seconds.
    const isOrdered = state.difficulty !== undefined || state.pattern !== undefined;
    const { solution } = isOrdered
      ? await this.dealing.run("Dealing the board", "deal", asked)
      : this.desk.library.ask("deal", asked);
    doc.amend({ seconds: 0, undoneLosses: undefined });
    this.move(doc, { solution, date: now() }, made);
  }

  private move(doc: Doc<Sweep>, given: Sweep["board"], made: Action[]): void {
    const [{ state }, { library }] = [doc, this.desk];
    // A board that came with its start alone gets times from here on, but a game begun without them has none.
    const earlier =
      state.actions.length === 1 ? state.actions.map((start) => ({ time: 0, ...start })) : state.actions;
    const time = isTimed(earlier) ? { time: this.seconds() } : {};
    const timed = (actions: Action[]) => actions.map((action) => ({ ...action, ...time }));
    const board = state.board ? { ...given, time: undefined } : given;
    const next = { board, actions: [...earlier, ...this.idle, ...timed(made)] };
    const isUnchanged = () => same(sceneOf(next, library)?.cells, this.scene?.cells);
    if (made.length > 0 && isUnchanged()) {
      this.idle.push(...timed(made));
      return;
    }
    if (state.assisted)
      next.actions.push(
        ...timed(library.ask("routine", recordOf(next), undefined, { time_limit: ASSIST_SECONDS })),
      );
    // A flag that was lifted may have been planted again.
    if (!state.assisted || !isUnchanged()) doc.edit(next);
  }

  /** Goes back by one thing: from a moment of a review to its end, and from there or from a hint to the game. */
  private close(): void {
    if (this.reviewer.scene) this.reviewer.rewind();
    else if (!this.isOver()) this.reviewer.end();
    this.coach.close();
  }

  private isOver(): boolean {
    return this.scene !== undefined && this.scene.status !== "playing";
  }

  private takesMoves(): boolean {
    return !this.isOver() && !this.reviewer.scene;
  }

  private name(): string {
    return this.state.title || nameOf(this.state);
  }

  private download(format: "json" | "rawvf", type: string): void {
    download(this.name(), format, type, exported(this.state, format, this.desk.library));
  }

  private seconds(): number {
    return (this.doc && this.clock.read(this.doc)) ?? secondsOf(this.state, this.scene);
  }

  private showTime(): void {
    write("#mines-clock", String(Math.floor(this.reviewer.seconds ?? this.seconds())).padStart(3, "0"));
  }

  private render(): void {
    const { state, coach, reviewer, pressed } = this;
    const [scene, remark] = [reviewer.scene ?? this.scene, reviewer.remark ?? coach.remark];
    const counter = scene?.counter ?? state.mines;
    write("#mines-title", this.name());
    write("#mines-detail", summary(state));
    write("#mines-counter", counter < 0 ? String(counter) : String(counter).padStart(3, "0"));
    this.showTime();
    this.host.dataset.status = pressed ? "pressed" : (scene?.status ?? "playing");
    for (const name of ["hint", "guess", "odds", "again", "json", "rawvf"])
      find(`#mines-${name}`, HTMLButtonElement).disabled = !scene;
    element("#mines-review").hidden = !scene || reviewer.isOpen;

    const [heading, text] = remark ? [remark.heading, remark.text] : IDLE[scene?.status ?? "unplayed"];
    const isCoached = !this.isOver() && !reviewer.isOpen;
    write("#mines-advice h2", heading);
    write("#mines-words", text);
    write("#mines-offer", remark?.offer?.label ?? "");
    element("#mines-advice").classList.toggle("active", remark !== undefined);
    element("#mines-odds").ariaPressed = String(coach.showsOdds);
    element("#mines-legend").hidden = !isCoached || !coach.showsOdds;
    element("#mines-offer").hidden = !remark?.offer;
    element("#mines-close").hidden = this.isOver() ? !reviewer.scene : !remark;
    element("#mines-asking").hidden = !isCoached;
    reviewer.render();

    const [odds, focus] = [isCoached ? coach.odds : undefined, state.actions.at(-1)?.at];
    this.board.show(faceOf(state, scene, { marks: remark?.marks, odds, pressed, focus }));
  }
}
