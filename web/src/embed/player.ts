// One puzzle on the page's own board, inside any element. Its progress is kept in the browser, by puzzle.

import type { Puzzle, Rows } from "ninefold/types";
import { themeChanges } from "../board/palette";
import { element, fromTemplate, write } from "../dom";
import { recall, remember } from "../memory";
import { PlayArea } from "../play/area";
import { givenMarks, type Played, type Referee } from "../play/game";
import type { Hint } from "../play/hint";
import { capitalised, sizeOf, type Titled } from "../puzzles";
import { type Contents, Doc, type Version, WAYS, type Way } from "../shelf/doc";
import boardStyle from "../style/board.css";
import controlsStyle from "../style/controls.css";
import themeStyle from "../style/theme.css";
import { type Found, shownAs } from "./hint";
import ownStyle from "./player.css";
import html from "./player.html";

interface Adviser {
  referee: Referee;
  hint(position: Puzzle): Found;
}

type Progress = Pick<Contents, "done" | "undone"> & { played: Rows };

export class Player extends PlayArea {
  private readonly system = matchMedia("(prefers-color-scheme: dark)");
  private titled: Titled | undefined;

  /** `outer` must be in the document. It says `solved` when a move solves the puzzle. */
  constructor(
    private readonly outer: HTMLElement,
    private readonly adviser: Adviser,
  ) {
    super(mountInShadow(outer), adviser.referee);
    for (const way of WAYS) this.button(way).addEventListener("click", () => this.game?.doc.travel(way));
    this.host.addEventListener("keydown", (event) => {
      const name = shortcutOf(event);
      if (name && (name !== "close" || this.hinting)) {
        event.preventDefault();
        if (name === "undo" || name === "redo") this.game?.doc.travel(name);
        else this.button(name).click();
      }
      // The shortcuts of the page around it are not for keys that were used here.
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

  /** Follows the `theme` attribute, or else the system. */
  restyle(): void {
    const theme = this.outer.getAttribute("theme");
    this.host.classList.toggle("dark", theme ? theme === "dark" : this.system.matches);
    themeChanges.dispatchEvent(new Event("change"));
  }

  play(titled: Titled): void {
    const { rows, cols } = sizeOf(titled.puzzle.clues);
    const { played, done, undone } = progressOf(titled);
    const [id, state] = [keyOf(titled), { ...titled, played }];
    const doc: Doc<Played> = new Doc(
      { kind: "puzzle", key: "", id, changed: 0, state, done, undone },
      (replaced) => {
        this.show(doc, false);
        if (replaced) this.keep(doc.version);
      },
    );
    this.titled = titled;
    this.host.style.setProperty("--rows", String(rows));
    this.host.style.setProperty("--shape", String(rows / cols));
    this.host.classList.add("ready");
    this.show(doc, true);
  }

  /** Shows these words in place of a puzzle. */
  refuse(message: string): void {
    this.game = this.titled = undefined;
    this.host.classList.remove("ready");
    write(".fault", message, this.host);
  }

  protected findHint(position: Puzzle): Hint {
    return shownAs(position, this.adviser.hint(position));
  }

  protected fail(error: unknown): void {
    write(".fault", capitalised((error as Error).message), this.host);
  }

  protected override render(): void {
    if (!this.game) return;
    const { doc } = this.game;
    super.render();
    write(".fault", "", this.host);
    this.button("restart").hidden = !this.button("close").hidden || !doc.can("undo");
    for (const way of WAYS) this.button(way).toggleAttribute("disabled", !doc.can(way));
    // A button that has just gone would take the keyboard's focus out of the puzzle.
    if (this.host.querySelector(":focus:is(:disabled, [hidden])")) this.board.focus();
  }

  private keep({ id, state, done, undone }: Version<Played>): void {
    remember(id, { played: state.played, done, undone } satisfies Progress);
    if (this.game?.marking.solved) this.outer.dispatchEvent(new Event("solved", { bubbles: true }));
  }
}

function mountInShadow(outer: HTMLElement): HTMLElement {
  const [shadow, sheet] = [outer.attachShadow({ mode: "open" }), new CSSStyleSheet()];
  sheet.replaceSync(controlsStyle + boardStyle + ownStyle + themeStyle);
  shadow.adoptedStyleSheets = [sheet];
  shadow.innerHTML = html;
  const root = element(".player", shadow);
  root.append(fromTemplate("sprites"));
  return root;
}

type Shortcut = Way | "hint" | "close";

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
