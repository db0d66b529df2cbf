// A list of actions, gone through in time or step by step.

import type { Action } from "ninefold/types";
import { clamp } from "../board/viewport";
import { isTimed } from "./kind";

/** The seconds between actions that have no times. */
const PACE = 0.5;
const FRAME_MILLISECONDS = 40;

export class Playback {
  /** How many actions have been made. It starts at the end. */
  made: number;
  time: number;
  readonly duration: number;
  private readonly times: number[];
  private timer: number | undefined;

  constructor(
    readonly actions: Action[],
    private readonly changed: () => void,
  ) {
    const hasTimes = isTimed(actions);
    this.times = actions.map(({ time = 0 }, index) => (hasTimes ? time : index * PACE));
    this.made = actions.length;
    this.time = this.duration = this.times.at(-1) ?? 0;
  }

  get isRunning(): boolean {
    return this.timer !== undefined;
  }

  get isAtEnd(): boolean {
    return this.made === this.actions.length;
  }

  timeOf(index: number): number {
    return this.times[index] ?? this.duration;
  }

  /** Stops just before the action at `index`. */
  turnTo(index: number): void {
    this.pause();
    this.made = clamp(index, 0, this.actions.length);
    this.time = this.timeOf(this.made);
    this.changed();
  }

  seek(time: number): void {
    this.time = Math.min(time, this.duration);
    this.made = this.times.findLastIndex((then) => then <= time) + 1;
    if (this.isAtEnd) this.pause();
    this.changed();
  }

  /** From the start, if it is at the end. */
  play(speed: () => number): void {
    this.pause();
    if (this.isAtEnd) this.time = this.made = 0;
    let last = performance.now();
    this.timer = window.setInterval(() => {
      const since = performance.now() - last;
      last += since;
      this.seek(this.time + (since / 1000) * speed());
    }, FRAME_MILLISECONDS);
    this.changed();
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }
}
