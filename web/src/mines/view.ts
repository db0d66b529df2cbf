// The Mines tab.

import { Board } from "../board/board";
import type { Desk, View } from "../desk";
import { addButton, element, find, mount, stamp, write } from "../dom";
import type { Pos } from "../engine/protocol";
import { download } from "../files";
import { attempt, dismiss, on } from "../notice";
import { at, randomSeed } from "../puzzles";
import type { Doc } from "../shelf/doc";
import { same } from "../shelf/patch";
import { Clock } from "./clock";
import { Coach, type Debrief } from "./coach";
import { Hands } from "./hands";
import { PRESETS, presetOf, type Setup, SWEEP, type Sweep, sceneOf, summary, unplayed } from "./kind";
import { faceOf, isNumber } from "./look";
import type { Move, Scene } from "./protocol";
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

export class MinesView implements View<Sweep> {
  readonly kind = SWEEP;
  readonly host = mount(html);
  private doc: Doc<Sweep> | undefined;
  private scene: Scene | undefined;
  /** The state that `scene` shows. */
  private shown: Sweep | undefined;
  private pressed: Pos | undefined;
  private listed: Debrief | undefined;
  private readonly board: Board;
  private readonly coach: Coach;
  private readonly clock = new Clock(() => this.showTime());
  private readonly form = new SetupForm((setup) => this.start(setup));

  constructor(private readonly desk: Desk) {
    stamp(element("#mines-history"), "history");
    const hands = new Hands({
      cursor: () => this.board.cursor,
      isNumber: (pos) => isNumber(this.scene && at(this.scene.cells, pos)),
      isFlagging: () => find("#mines-flagging", HTMLInputElement).checked,
      depress: (pos) => {
        this.pressed = this.isOver() ? undefined : pos;
        this.render();
      },
      make: (move) => void attempt(() => this.make([move])),
    });
    this.board = new Board(element("#mines-board"), "Minefield", hands);
    const coach = new Coach(desk, (focus) => {
      this.render();
      if (focus) this.board.pointOut(focus);
    });
    this.coach = coach;
    const slider = find("#mines-moment", HTMLInputElement);
    on(slider, "input", () => coach.turnTo(slider.valueAsNumber));
    const buttons = {
      face: () => this.startAnother(),
      hint: () => coach.hint(),
      odds: () => coach.showOdds(!coach.showsOdds),
      guess: () => coach.guess(),
      offer: () => this.make(coach.advice?.offer?.moves ?? []),
      close: () => coach.close(),
      back: () => coach.turnTo(coach.reached - 1),
      next: () => coach.turnTo(coach.reached + 1),
      again: () =>
        this.doc && desk.startDraft(SWEEP, { ...unplayed(this.doc.state), board: this.doc.state.board }),
      download: () =>
        download(this.name(), "json", "application/json", `${JSON.stringify(this.scene?.record)}\n`),
    };
    for (const [name, act] of Object.entries(buttons)) on(element(`#mines-${name}`), "click", act);
  }

  blank(): Sweep {
    return unplayed({ ...PRESETS.Beginner, deal: "fair", seed: randomSeed() });
  }

  show(doc: Doc<Sweep>, fresh: boolean): void {
    const { state } = doc;
    const isNews = fresh || state.board !== this.shown?.board || state.moves !== this.shown?.moves;
    this.doc = doc;
    if (fresh) this.form.show(state);
    if (isNews) {
      this.scene = sceneOf(state, this.desk.library);
      this.shown = state;
      const { board, moves } = state;
      this.coach.follow(board && this.scene && { course: { board, moves }, scene: this.scene });
      if (fresh) this.clock.stop();
      else if (this.scene?.status !== "playing") this.clock.drop();
    }
    this.render(fresh);
  }

  leave(): void {
    this.clock.stop();
  }

  key(event: KeyboardEvent): boolean {
    const keys: Record<string, string> = {
      h: "hint",
      o: "odds",
      g: "guess",
      escape: "close",
      n: "face",
      f2: "face",
      "[": "back",
      "]": "next",
    };
    // In a menu, a letter chooses an option.
    const name = event.target instanceof HTMLSelectElement ? undefined : keys[event.key.toLowerCase()];
    if (name) element(`#mines-${name}`).click();
    return name !== undefined;
  }

  private start(setup: Setup): void {
    // The library refuses now what no first click could make fit.
    this.desk.library.ask("deal", {
      ...setup,
      deal: setup.deal === "safe" ? "safe" : "opening",
      seed: setup.seed ?? "0",
      start: [0, 0],
    });
    dismiss();
    this.desk.startDraft(SWEEP, unplayed(setup));
  }

  private startAnother(): void {
    const { state } = this.doc ?? { state: this.blank() };
    this.start({ ...unplayed(state), deal: state.deal ?? this.form.deal(), seed: randomSeed() });
  }

  private make(moves: Move[]): void {
    const [{ doc }, { library }, [first]] = [this, this.desk, moves];
    if (!doc || !first || this.isOver()) return;
    const { rows, cols, mines, deal = "fair", seed = "0", board } = doc.state;
    if (!board && first[0] !== "open") return;
    const next = board
      ? { board, moves: [...doc.state.moves, ...moves] }
      : { board: library.ask("deal", { rows, cols, mines, deal, seed, start: first[1] }), moves: [] };
    if (same(sceneOf(next, library)?.cells, this.scene?.cells)) return;
    this.clock.stop();
    doc.edit(next);
    if (!this.isOver()) this.clock.start(doc);
  }

  private isOver(): boolean {
    return this.scene !== undefined && this.scene.status !== "playing";
  }

  private name(): string {
    return this.doc ? this.doc.state.title || (presetOf(this.doc.state) ?? "Minesweeper") : "";
  }

  private showTime(): void {
    const seconds = this.doc && this.scene ? this.clock.seconds(this.doc) : 0;
    write("#mines-clock", String(Math.floor(seconds)).padStart(3, "0"));
  }

  private render(fresh = false): void {
    if (!this.doc) return;
    const [{ state }, { scene }, { advice, odds }] = [this.doc, this, this.coach];
    const counter = scene?.counter ?? state.mines;
    write("#mines-title", this.name());
    write("#mines-detail", summary(state));
    write("#mines-counter", counter < 0 ? String(counter) : String(counter).padStart(3, "0"));
    this.showTime();
    this.host.dataset.status = this.pressed ? "pressed" : (scene?.status ?? "playing");
    for (const name of ["hint", "guess", "odds", "again", "download"])
      find(`#mines-${name}`, HTMLButtonElement).disabled = !scene;
    this.renderAdvice();
    this.board.show(
      faceOf(state, advice?.scene ?? scene, { marks: advice?.marks, odds, pressed: this.pressed }),
      fresh,
    );
  }

  private renderAdvice(): void {
    const { coach } = this;
    const [{ advice, review, reached }, isOver] = [coach, this.isOver()];
    const [heading, text] = advice ? [advice.heading, advice.text] : IDLE[this.scene?.status ?? "unplayed"];
    write("#mines-advice h2", heading);
    write("#mines-advice p", text);
    write("#mines-offer", advice?.offer?.label ?? "");
    element("#mines-advice").classList.toggle("active", advice !== undefined);
    element("#mines-odds").setAttribute("aria-pressed", String(coach.showsOdds));
    element("#mines-offer").hidden = !advice?.offer;
    element("#mines-close").hidden = isOver ? !advice?.scene : !advice;
    element("#mines-asking").hidden = isOver;
    const moves = review?.moves ?? [];
    element("#mines-stepping").hidden = moves.length === 0;
    Object.assign(element("#mines-moment"), { max: moves.length, value: reached });
    if (review === this.listed) return;
    this.listed = review;
    const list = element("#mines-risks .chips");
    list.replaceChildren();
    moves.forEach(({ kind, best }, index) => {
      if (kind === "safe") return;
      const button = addButton(list, `${index + 1} · ${kind.replace("-", " ")}`);
      button.classList.toggle("bettered", best !== undefined);
      on(button, "click", () => {
        coach.turnTo(index);
        scrollTo(0, 0);
      });
    });
    element("#mines-risks").hidden = list.childElementCount === 0;
  }
}
