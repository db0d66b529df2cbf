// The Play tab.

import { Board } from "../board/board";
import { Brush } from "../brush";
import { choice, element, find, input, sizeIn } from "../dom";
import type { Instance } from "../engine/instance";
import type { Asked } from "../engine/protocol";
import { Job } from "../job";
import { attempt, complain, dismiss, messageOf, on } from "../notice";
import { RULE_NAMES, randomSeed, summary, type Titled } from "../puzzles";
import { addSharing } from "../share";
import { Game } from "./game";
import { adviceFor, faceOf, type Hinting, statusOf } from "./look";
import { restore, save } from "./saved";

const HEART = [
  "...........",
  "..XX...XX..",
  ".XXXX.XXXX.",
  ".X.XXXXXXX.",
  ".XXXXXXXXX.",
  "..XXXXXXX..",
  "...XXXXX...",
  "....XXX....",
  ".....X.....",
  "...........",
];
const EXAMPLE: Asked<"generate"> = {
  rules: "mosaic",
  level: "basic",
  seed: "1",
  rows: 10,
  cols: 11,
  picture: HEART,
};

export class PlayView {
  private game: Game | undefined;
  /** The last game that a new one replaced before it was solved. */
  private unfinished: Game | undefined;
  private hinting: Hinting | undefined;
  private warnedOfStorage = false;
  private readonly board: Board;
  private readonly brush: Brush;
  private readonly job: Job;

  constructor(
    module: WebAssembly.Module,
    private readonly library: Instance,
  ) {
    this.job = new Job(element("#play-job"), module);
    this.brush = new Brush(
      element("#play-tools"),
      () => this.game,
      () => this.board.cursor,
      (settled) => this.changed(settled),
    );
    this.board = new Board(element("#play-board"), "Puzzle", {
      press: (pos, secondary) => this.brush.press(pos, secondary),
      key: (event, from) => this.brush.key(event, from) || this.hintKey(event),
    });
    addSharing(element("#play-share"), library, () => this.game?.titled);
    const form = element("#play-new");
    on(form, "submit", async () => {
      const seed = input(form, "seed").value || randomSeed();
      const request: Asked<"generate"> = {
        ...sizeIn(form),
        rules: choice(form, "rules"),
        level: choice(form, "level"),
        seed,
      };
      const { puzzle } = await this.job.run("Making a puzzle", "generate", request);
      this.start({ puzzle, title: "", level: request.level, seed });
    });
    on(element("#play-example"), "click", () => this.start(this.example()));
    on(element("#play-previous"), "click", () => this.unfinished && this.switchTo(this.unfinished));
    on(element("#play-hint"), "click", () => this.advanceHint());
    on(element("#play-restart"), "click", () => {
      this.game?.sheet.replace(this.game.given);
      this.changed(true);
    });
    try {
      this.game = restore(library);
    } catch (error) {
      complain(`The saved game cannot be restored: ${messageOf(error)}.`);
    }
    // The example is not saved until it is played, so a game that could not be read is not yet lost.
    this.game ??= new Game(library, this.example());
    this.render();
  }

  /** Starts a puzzle, or carries on if it is the one being played. */
  start(titled: Titled): void {
    const key = ({ puzzle }: Titled) =>
      JSON.stringify([puzzle.rules, puzzle.clues, puzzle.marks, puzzle.mines]);
    const same = this.game && key(this.game.titled) === key(titled) && !this.game.review.solved;
    this.switchTo(new Game(this.library, titled, same ? this.game?.sheet : undefined));
  }

  private example(): Titled {
    return {
      puzzle: this.library.ask("generate", EXAMPLE).puzzle,
      title: "A first Mosaic",
      level: EXAMPLE.level,
    };
  }

  private switchTo(game: Game): void {
    const old = this.game;
    if (this.unfinished === game) this.unfinished = undefined;
    if (old && old.sheet !== game.sheet && old.sheet.done.length > 0 && !old.review.solved)
      this.unfinished = old;
    this.game = game;
    this.hinting = undefined;
    this.job.cancel();
    dismiss();
    this.changed(true);
    this.board.zoom("fit");
    scrollTo(0, 0);
  }

  private changed(settled: boolean): void {
    // A pinch begins as a stroke that is then taken back, and should not cost the hint.
    if (settled && this.hinting?.marks !== this.game?.sheet.rows.join("")) this.hinting = undefined;
    this.render();
    try {
      if (settled && this.game) save(this.game);
    } catch {
      if (!this.warnedOfStorage)
        complain("The browser does not let this page save the game, so a reload will lose it.");
      this.warnedOfStorage = true;
    }
  }

  private hintKey(event: KeyboardEvent): boolean {
    const key = event.key.toLowerCase();
    if (key === "h") void attempt(() => this.advanceHint());
    if (key === "escape") this.closeHint();
    return key === "h" || key === "escape";
  }

  private closeHint(): void {
    this.hinting = undefined;
    this.changed(true);
  }

  private async advanceHint(): Promise<void> {
    const { game, hinting } = this;
    if (!game || game.review.solved) return;
    if (!hinting) {
      const marks = game.sheet.rows;
      const hint = await this.job.run("Looking for a step", "hint", { puzzle: game.position });
      if (game.sheet.rows !== marks) return;
      this.hinting = { hint, explained: hint.kind === "stuck", marks: marks.join("") };
      const place =
        hint.kind !== "stuck" && (hint.kind === "step" ? (hint.clues[0] ?? hint.region[0]) : hint.marks[0]);
      if (place) this.board.pointOut(place);
    } else if (!hinting.explained) {
      hinting.explained = true;
    } else {
      if (hinting.hint.kind === "step") game.make(hinting.hint);
      if (hinting.hint.kind === "mistake") game.takeBack(hinting.hint.marks);
      return this.closeHint();
    }
    this.render();
    element("#play-advice").scrollIntoView({ block: "nearest" });
  }

  private render(): void {
    const { game, hinting } = this;
    if (!game) return;
    const { title, puzzle } = game.titled;
    const [heading, advice, next] = adviceFor(game, hinting);
    for (const [selector, text] of [
      ["#play-title", title || RULE_NAMES[puzzle.rules]],
      ["#play-detail", summary(game.titled)],
      ["#play-status", statusOf(game)],
      ["#play-advice h2", heading],
      ["#play-advice p", advice],
      ["#play-hint span", next],
    ] as const) {
      // Rewriting a live region would have a screen reader say it again.
      if (element(selector).textContent !== text) element(selector).textContent = text;
    }
    element("#play-advice").classList.toggle("active", hinting !== undefined || game.review.solved);
    element("#play-previous").hidden = !this.unfinished;
    element("#play-share [data-do=tatham]").hidden = puzzle.rules !== "mosaic";
    find("#play-hint", HTMLButtonElement).disabled = game.review.solved;
    this.brush.refresh();
    this.board.show(faceOf(game, hinting));
  }
}
