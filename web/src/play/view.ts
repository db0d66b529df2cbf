// The Play tab.

import type { Asked } from "ninefold/binding";
import type { PuzzleRequest, Rules } from "ninefold/types";
import { Board } from "../board/board";
import { Brush } from "../brush";
import type { Desk, View } from "../desk";
import { choice, difficultyIn, element, find, input, mount, sizeIn, write } from "../dom";
import { Job } from "../job";
import type { Importer } from "../make/import";
import { attempt, complain, dismiss, on } from "../notice";
import { gradeOf, outcomeOf, prose, RULE_NAMES, randomSeed, summary, type Titled } from "../puzzles";
import { addSharing } from "../share";
import type { Doc } from "../shelf/doc";
import { listLines } from "./chain";
import { Game, givenMarks, type Played, positionOf } from "./game";
import { Hinting } from "./hint";
import { PLAYED, puzzleDoc, unplayed } from "./kind";
import { adviceFor, faceOf, statusOf } from "./look";
import html from "./view.html";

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
const EXAMPLE: Asked<"generate"> = { request: { picture: HEART, level: "basic" }, seed: "1" };

export class PlayView implements View<Played> {
  readonly kind = PLAYED;
  readonly host = mount(html);
  private game: Game | undefined;
  private hinting: Hinting | undefined;
  private readonly board: Board;
  private readonly hintJob: Job;
  private readonly refreshSharing: () => void;

  constructor(
    private readonly desk: Desk,
    importer: Importer,
  ) {
    this.hintJob = new Job(desk.modules);
    const brush = new Brush(
      element("#play-tools"),
      () => this.game,
      () => this.board.cursor,
    );
    this.board = new Board(element("#play-board"), "Puzzle", brush);
    const titled = () => this.game && PLAYED.puzzle(this.game.doc.state, desk.library);
    this.refreshSharing = addSharing(element("#play-share"), desk, titled);
    const [form, generating] = [element("#play-new"), new Job(desk.modules)];
    on(form, "input", () =>
      element("[name=level]", form).toggleAttribute("disabled", difficultyIn(form) !== undefined),
    );
    on(form, "submit", async () => {
      const seed = input(form, "seed").value || randomSeed();
      const { rows, cols } = sizeIn(form);
      const grade = gradeOf(choice(form, "level"), difficultyIn(form));
      const request: PuzzleRequest = { size: [rows, cols], rules: choice<Rules>(form, "rules"), ...grade };
      dismiss();
      const made = await generating.run("Making a puzzle", "generate", { request, seed });
      const { puzzle, level, difficulty } = outcomeOf(made);
      desk.open(puzzleDoc(desk, { puzzle, title: "", level, difficulty, seed }), true);
      if (made.summary.length > 0) complain(prose(made.summary));
    });
    on(element("#play-example"), "click", () => desk.open(puzzleDoc(desk, this.example())));
    on(element("#play-hint"), "click", () => this.advanceHint());
    on(element("#play-lines"), "click", ({ target }) => {
      if (this.hinting?.chain && target instanceof HTMLButtonElement)
        this.hinting.chain.at = Number(target.value);
      this.showHint();
    });
    on(element("#play-close"), "click", () => this.closeHint());
    on(element("#play-restart"), "click", () => {
      this.game?.doc.edit({ played: givenMarks(this.game.doc.state.puzzle) });
    });
    on(element("#play-edit"), "click", () => {
      const puzzle = titled();
      return puzzle && importer.puzzle(puzzle);
    });
  }

  blank(): Played {
    return unplayed(this.example(), this.desk.library);
  }

  show(doc: Doc<Played>, fresh: boolean): void {
    if (fresh) {
      this.game = new Game(this.desk.library, doc);
      this.hinting = undefined;
      this.hintJob.cancel();
      this.board.turnTo(doc.version.id);
    }
    // A pinch begins as a stroke that is then taken back, so only what has been kept can end the hint.
    if (this.hinting && !this.hinting.stands(doc.version.state.played)) this.hinting = undefined;
    this.render();
  }

  key(event: KeyboardEvent): boolean {
    const key = event.key.toLowerCase();
    // In a menu, a letter chooses an option.
    if (key === "h" && !(event.target instanceof HTMLSelectElement)) void attempt(() => this.advanceHint());
    else if (key === "escape") this.closeHint();
    else return false;
    return true;
  }

  private example(): Titled {
    const { puzzle, level } = outcomeOf(this.desk.library.ask("generate", EXAMPLE));
    return { puzzle, title: "A first Mosaic", level };
  }

  private closeHint(): void {
    this.hintJob.cancel();
    this.hinting = undefined;
    this.render();
  }

  private async advanceHint(): Promise<void> {
    const { game, hinting } = this;
    if (!game || game.marking.solved) return;
    if (!hinting) {
      const { marks } = game;
      const record = positionOf(game.doc.state);
      const found = new Hinting(await this.hintJob.run("Looking for a step", "hint", { record }), marks);
      if (found.stands(game.marks)) this.hinting = found;
    } else if (!hinting.advance(game)) return this.closeHint();
    this.showHint();
  }

  private showHint(): void {
    this.render();
    if (this.hinting?.focus) this.board.pointOut(this.hinting.focus);
    scrollTo(0, 0);
  }

  private render(): void {
    if (!this.game) return;
    const [{ state }, { marking }] = [this.game.doc, this.game];
    const hinting = marking.solved ? undefined : this.hinting;
    const [heading, advice, next] = adviceFor(state, marking, hinting);
    write("#play-title", state.title || RULE_NAMES[state.puzzle.rules]);
    write("#play-detail", summary(state));
    write("#play-status", statusOf(state, marking));
    write("#play-advice h2", heading);
    write("#play-advice p", advice);
    listLines(element("#play-lines"), hinting?.chain);
    write("#play-hint span", next);
    element("#play-advice").classList.toggle("active", hinting !== undefined || marking.solved);
    element("#play-close").hidden = !hinting;
    element("#play-edit").hidden = state.puzzle.rules !== "mosaic";
    find("#play-hint", HTMLButtonElement).disabled = marking.solved;
    this.refreshSharing();
    this.board.show(faceOf(state, marking, hinting));
  }
}
