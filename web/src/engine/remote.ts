// The library in a worker. Cancelling ends the worker, which needs no shared memory and so no special
// headers from the server; the next question starts another.

import { Refusal } from "./instance";
import type { Answer, Asked, Question } from "./protocol";
import type { Order, Report } from "./worker";

export class Cancelled extends Error {}

export class Remote {
  private worker: Worker | undefined;
  private reject: ((reason: Error) => void) | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly progress: (share: number) => void = () => {},
  ) {}

  get busy(): boolean {
    return this.reject !== undefined;
  }

  /** Cancels any question that is still open. */
  ask<Q extends Question>(question: Q, asked: Asked<Q>, bytes?: Uint8Array): Promise<Answer<Q>> {
    this.cancel();
    this.worker ??= new Worker("worker.js");
    const worker = this.worker;
    return new Promise((resolve, reject) => {
      this.reject = reject;
      worker.onerror = () => this.end(new Error("the solver could not be loaded; reload the page"));
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if (worker !== this.worker) return;
        if ("progress" in data) return this.progress(data.progress);
        if ("crash" in data)
          return this.end(new Error(`the solver stopped, perhaps out of memory: ${data.crash}`));
        this.reject = undefined;
        if ("refusal" in data) reject(new Refusal(data.refusal));
        else resolve(data.answer as Answer<Q>);
      };
      worker.postMessage({ module: this.module, question, asked, bytes } satisfies Order);
    });
  }

  cancel(): void {
    if (this.busy) this.close();
  }

  /** Cancels, and frees the worker's memory. */
  close(): void {
    this.end(new Cancelled());
  }

  private end(reason: Error): void {
    this.worker?.terminate();
    this.reject?.(reason);
    this.worker = this.reject = undefined;
  }
}
