// Work that may take long: it runs in a worker, shows its progress and can be cancelled. A job does one
// thing at a time, so work that should not cancel other work has a job of its own.

import type { Answer, Asked, Question } from "ninefold/binding";
import { element, find, fromTemplate } from "./dom";
import type { Modules } from "./engine/modules";
import { Remote } from "./engine/remote";
import { tell } from "./notice";

/** Most answers come sooner than this many milliseconds, and a bar that flashed would only distract. */
const PATIENCE = 250;

export class Job {
  private readonly host = element(".job", fromTemplate("job"));
  private readonly own: Remote;
  private watched: Remote | undefined;
  private readonly bar: HTMLProgressElement;
  private timer = 0;

  constructor(modules: Modules, cancelled: () => void = () => {}) {
    const { host } = this;
    element("#jobs").append(host);
    this.bar = find("progress", HTMLProgressElement, host);
    this.own = new Remote(modules, (share) => {
      this.bar.value = share;
    });
    element("button", host).addEventListener("click", () => {
      this.cancel();
      tell("Cancelled.");
      cancelled();
    });
  }

  /** Takes the place of any work still running, whose promise is rejected with `Cancelled`. */
  run<Q extends Question>(
    label: string,
    question: Q,
    asked: Asked<Q>,
    bytes?: Uint8Array,
  ): Promise<Answer<Q>> {
    return this.watch(label, this.own, () => this.own.ask(question, asked, bytes));
  }

  /** The same for `work` that puts a question to some other worker. */
  async watch<T>(label: string, remote: Remote, work: () => Promise<T>): Promise<T> {
    this.cancel();
    this.watched = remote;
    this.bar.removeAttribute("value");
    element("span", this.host).textContent = label;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.host.hidden = !this.watched?.busy;
    }, PATIENCE);
    try {
      return await work();
    } finally {
      if (!this.watched?.busy) {
        this.host.hidden = true;
        this.watched = undefined;
      }
    }
  }

  /** Frees the worker's memory, unless it has been given more to do. */
  rest(): void {
    if (!this.own.busy) this.own.close();
  }

  cancel(): void {
    this.watched?.cancel();
  }
}
