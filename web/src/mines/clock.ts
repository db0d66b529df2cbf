// A game's clock. It runs from a move made in this window until the game ends or is left.

import type { Doc } from "../shelf/doc";
import type { Sweep } from "./kind";

export class Clock {
  private running: { doc: Doc<Sweep>; since: number; timer: number } | undefined;

  constructor(private readonly tick: () => void) {
    document.addEventListener("visibilitychange", () => document.hidden && this.stop());
  }

  seconds(doc: Doc<Sweep>): number {
    const unsaved = this.running?.doc === doc ? (performance.now() - this.running.since) / 1000 : 0;
    return Math.round((doc.state.seconds + unsaved) * 100) / 100;
  }

  start(doc: Doc<Sweep>): void {
    this.stop();
    this.running = { doc, since: performance.now(), timer: window.setInterval(this.tick, 100) };
  }

  /** Saves the time so far. */
  stop(): void {
    const doc = this.running?.doc;
    const seconds = doc && this.seconds(doc);
    this.drop();
    if (seconds !== undefined) doc?.amend({ seconds });
  }

  /** Stops without saving, as when another window has taken the game over. */
  drop(): void {
    clearInterval(this.running?.timer);
    this.running = undefined;
  }
}
