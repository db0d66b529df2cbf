// A puzzle in play on its board, with its hint and the words around it. Play and <ninefold-puzzle> are each one.

import type { Puzzle } from "ninefold/types";
import { Board } from "../board/board";
import { Brush } from "../brush";
import { element, write } from "../dom";
import { RULE_NAMES, summary } from "../puzzles";
import type { Doc } from "../shelf/doc";
import { listLines } from "./chain";
import { Game, givenMarks, type Played, positionOf, type Referee } from "./game";
import { type Hint, Hinting } from "./hint";
import { adviceFor, faceOf, statusOf } from "./look";

export abstract class PlayArea {
  protected game: Game | undefined;
  protected hinting: Hinting | undefined;
  protected readonly board: Board;

  constructor(
    readonly host: HTMLElement,
    private readonly referee: Referee,
  ) {
    const brush = new Brush(element(".tools", host), () => this.game);
    this.board = new Board(element(".board", host), "Puzzle", brush);
    this.button("hint").addEventListener("click", () =>
      this.advanceHint().catch((error) => this.fail(error)),
    );
    this.button("close").addEventListener("click", () => this.closeHint());
    this.button("restart").addEventListener("click", () =>
      this.game?.doc.edit({ played: givenMarks(this.game.doc.state.puzzle) }),
    );
    element(".lines", host).addEventListener("click", ({ target }) => {
      if (this.hinting?.chain && target instanceof HTMLButtonElement)
        this.hinting.chain.at = Number(target.value);
      this.showHint();
    });
  }

  /** Called after each change. `fresh` if it last showed another document. */
  show(doc: Doc<Played>, fresh: boolean): void {
    if (fresh) {
      this.game = new Game(this.referee, doc);
      this.board.turnTo(doc.version.id);
      this.closeHint();
      return;
    }
    // A pinch begins as a stroke that is then taken back, so only what has been kept can end the hint.
    if (!this.hinting?.stands(doc.version.state.played)) this.hinting = undefined;
    this.render();
  }

  protected abstract findHint(position: Puzzle): Hint | Promise<Hint>;

  protected abstract fail(error: unknown): void;

  protected button(name: string): HTMLElement {
    return element(`[data-do=${name}]`, this.host);
  }

  protected closeHint(): void {
    this.hinting = undefined;
    this.render();
  }

  protected showHint(): void {
    this.render();
    if (this.hinting?.focus) this.board.pointOut(this.hinting.focus);
  }

  protected render(): void {
    if (!this.game) return;
    const [{ host }, { state }, { marking }] = [this, this.game.doc, this.game];
    const hinting = marking.solved ? undefined : this.hinting;
    const [heading, advice, next] = adviceFor(state, marking, hinting);
    write(".masthead h2", state.title || RULE_NAMES[state.puzzle.rules], host);
    write(".detail", summary(state), host);
    write(".status", statusOf(state, marking), host);
    write(".advice :is(h2, h3)", heading, host);
    write(".advice p", advice, host);
    write("[data-do=hint] span", next, host);
    listLines(element(".lines", host), hinting?.chain);
    element(".advice", host).classList.toggle("active", hinting !== undefined || marking.solved);
    this.button("close").hidden = !hinting;
    this.button("hint").toggleAttribute("disabled", marking.solved);
    this.board.show(faceOf(state, marking, hinting));
  }

  private async advanceHint(): Promise<void> {
    const { game, hinting } = this;
    if (!game) return;
    if (!hinting) {
      const { marks } = game;
      const found = new Hinting(await this.findHint(positionOf(game.doc.state)), marks);
      if (found.stands(game.marks)) this.hinting = found;
    } else if (!hinting.advance(game)) return this.closeHint();
    this.showHint();
  }
}
