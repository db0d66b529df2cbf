// The types of `ninefold/element`. js/build bundles its code from web/src/embed, since it is the page's own board.

import type { GridRecord } from "./types.js";

/** Plays one puzzle. It says `solved` when a move solves it. */
export interface NinefoldPuzzle extends HTMLElement {
  /** A record, or a link or other text that holds one. Until it is set, the `puzzle` attribute or else the content. */
  puzzle: GridRecord | string;
}

declare global {
  interface HTMLElementTagNameMap {
    "ninefold-puzzle": NinefoldPuzzle;
  }
}
