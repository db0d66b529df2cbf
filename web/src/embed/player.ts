// One puzzle on the page's own board, inside any element. Its progress is kept in the browser, by puzzle.

import type { Puzzle, Rows } from "ninefold/types";
import { Board } from "../board/board";
import { themeChanges } from "../board/palette";
import { Brush } from "../brush";
import { element, fromTemplate, write } from "../dom";
import { recall, remember } from "../memory";
import { listLines } from "../play/chain";
import { Game, givenMarks, type Played, positionOf, type Referee } from "../play/game";
import { Hinting } from "../play/hint";
import { adviceFor, faceOf, statusOf } from "../play/look";
import { capitalised, RULE_NAMES, sizeOf, summary, type Titled } from "../puzzles";
import { type Contents, Doc, type Version } from "../shelf/doc";
import boardStyle from "../style/board.css";
import controlsStyle from "../style/controls.css";
import themeStyle from "../style/theme.css";
import { type Found, shownAs } from "./hint";
import ownStyle from "./player.css";
import html from "./player.html";

export interface Adviser {
  referee: Referee;
  hint(position: Puzzle): Found;
}

type Progress = Pick<Contents, "done" | "undone"> & { played: Rows };

export class Player {
  private readonly root: HTMLElement;
  private readonly board: Board;
  private readonly system = matchMedia("(prefers-color-scheme: dark)");
  private game: Game | undefined;
  private hinting: Hinting | undefined;
  private titled: Titled | undefined;

  /** `host` must be in the document. It says `solved` when a move solves the puzzle. */
  constructor(
    private readonly host: HTMLElement,
    private readonly adviser: Adviser,
  ) {
    const [shadow, sheet] = [host.attachShadow({ mode: "open" }), new CSSStyleSheet()];
    sheet.replaceSync(controlsStyle + boardStyle + ownStyle + themeStyle);
    shadow.adoptedStyleSheets = [sheet];
    shadow.innerHTML = html;
    const root = element(".player", shadow);
    root.append(fromTemplate("sprites"));
    this.root = root;
    const brush = new Brush(
      element(".tools", root),
      () => this.game,
      () => this.board.cursor,
    );
    this.board = new Board(element(".board", root), "Puzzle", brush);
    const buttons = {
      undo: () => this.game?.doc.travel("undo"),
      redo: () => this.game?.doc.travel("redo"),
      hint: () => this.advanceHint(),
      close: () => this.showHint(undefined),
      restart: () => this.game?.doc.edit({ played: givenMarks(this.game.doc.state.puzzle) }),
    };
    for (const [name, act] of Object.entries(buttons)) this.button(name).addEventListener("click", act);
    element(".lines", root).addEventListener("click", ({ target }) => {
      if (this.hinting?.chain && target instanceof HTMLButtonElement)
        this.hinting.chain.at = Number(target.value);
      this.showHint(this.hinting);
    });
    root.addEventListener("keydown", (event) => {
      const name = shortcutOf(event);
      if (name && (name !== "close" || this.hinting)) {
        event.preventDefault();
        buttons[name]();
      }
      // The host's own shortcuts are not for keys that were used here.
      if (event.defaultPrevented) event.stopPropagation();
    });
    // Another window has played on.
    addEventListener(
      "storage",
      ({ key }) => this.titled && key?.endsWith(keyOf(this.titled)) && this.play(this.titled),
    );
    this.system.addEventListener("change", () => this.restyle());
    this.restyle();
  }

  /** Follows the host's `theme` attribute, or else the system. */
  restyle(): void {
    const theme = this.host.getAttribute("theme");
    this.root.classList.toggle("dark", theme ? theme === "dark" : this.system.matches);
    themeChanges.dispatchEvent(new Event("change"));
  }

  play(titled: Titled): void {
    const { rows, cols } = sizeOf(titled.puzzle.clues);
    const { played, done, undone } = progressOf(titled);
    const state = { ...titled, played };
    const version: Version<Played> = { kind: "puzzle", key: "", id: "", changed: 0, state, done, undone };
    this.titled = titled;
    this.game = new Game(
      this.adviser.referee,
      new Doc(version, (replaced) => this.changed(replaced !== undefined)),
    );
    this.root.style.setProperty("--rows", String(rows));
    this.root.style.setProperty("--shape", String(rows / cols));
    this.root.classList.add("ready");
    this.board.turnTo(keyOf(titled));
    this.showHint(undefined);
  }

  /** Shows these words in place of a puzzle. */
  refuse(message: string): void {
    this.game = this.titled = undefined;
    this.root.classList.remove("ready");
    write(".fault", message, this.root);
  }

  private button(name: string): HTMLElement {
    return element(`[data-do=${name}]`, this.root);
  }

  private changed(isKept: boolean): void {
    if (!this.game) return;
    const { state, done, undone } = this.game.doc.version;
    if (this.hinting && !this.hinting.stands(state.played)) this.hinting = undefined;
    this.render();
    if (!isKept) return;
    remember(keyOf(state), { played: state.played, done, undone } satisfies Progress);
    if (this.game.marking.solved) this.host.dispatchEvent(new Event("solved", { bubbles: true }));
  }

  private advanceHint(): void {
    const { game, hinting } = this;
    if (!game || game.marking.solved) return;
    try {
      const position = positionOf(game.doc.state);
      if (hinting) this.showHint(hinting.advance(game) ? hinting : undefined);
      else this.showHint(new Hinting(shownAs(position, this.adviser.hint(position)), game.marks));
    } catch (error) {
      write(".fault", capitalised((error as Error).message), this.root);
    }
  }

  private showHint(hinting: Hinting | undefined): void {
    this.hinting = hinting;
    this.render();
    if (hinting?.focus) this.board.pointOut(hinting.focus);
  }

  private render(): void {
    if (!this.game) return;
    const [{ root }, { doc, marking }] = [this, this.game];
    const [{ state }, hinting] = [doc, marking.solved ? undefined : this.hinting];
    const [heading, advice, next] = adviceFor(state, marking, hinting);
    const words = {
      h2: state.title || RULE_NAMES[state.puzzle.rules],
      ".detail": summary(state),
      ".status": statusOf(state, marking),
      ".advice h3": heading,
      ".advice p": advice,
      "[data-do=hint] span": next,
      ".fault": "",
    };
    for (const [selector, text] of Object.entries(words)) write(selector, text, root);
    listLines(element(".lines", root), hinting?.chain);
    element(".advice", root).classList.toggle("active", hinting !== undefined || marking.solved);
    this.button("close").hidden = !hinting;
    this.button("restart").hidden = hinting !== undefined || !doc.can("undo");
    this.button("hint").toggleAttribute("disabled", marking.solved);
    for (const way of ["undo", "redo"] as const) this.button(way).toggleAttribute("disabled", !doc.can(way));
    // A button that has just gone would take the keyboard's focus out of the puzzle.
    if (root.querySelector(":focus:is(:disabled, [hidden])")) this.board.focus();
    this.board.show(faceOf(state, marking, hinting));
  }
}

type Shortcut = "undo" | "redo" | "hint" | "close";

function shortcutOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): Shortcut | undefined {
  const keys: Record<string, Shortcut> =
    ctrlKey || metaKey ? { z: shiftKey ? "redo" : "undo", y: "redo" } : { h: "hint", escape: "close" };
  return altKey ? undefined : keys[key.toLowerCase()];
}

function keyOf({ puzzle: { rules, clues, marks, mines } }: Titled): string {
  return `progress.${[rules, mines, clues.join("/"), marks?.join("/")].join(" ")}`;
}

function progressOf(titled: Titled): Progress {
  const [saved, played] = [recall<Progress>(keyOf(titled)), givenMarks(titled.puzzle)];
  const shape = (rows: unknown) => JSON.stringify(rows)?.replace(/[X.?]/g, "?");
  const isSound = shape(saved?.played) === shape(played) && [saved?.done, saved?.undone].every(Array.isArray);
  return saved && isSound ? saved : { played, done: [], undone: [] };
}
