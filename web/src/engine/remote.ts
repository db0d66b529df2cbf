// The library in a worker. Cancelling ends the worker, which needs no shared memory and so no special
// headers from the server; the next question starts another.

import { type Answer, type Asked, NinefoldError, type Question } from "ninefold/binding";
import type { Modules } from "./modules";
import type { News, Task } from "./worker";

export class Cancelled extends Error {}

export class Remote {
  private worker: Worker | undefined;
  private reject: ((reason: Error) => void) | undefined;

  constructor(
    private readonly modules: Modules,
    private readonly progress: (share: number) => void = () => {},
  ) {}

  get busy(): boolean {
    return this.reject !== undefined;
  }

  /** Cancels any question that is still open. */
  ask<Q extends Question>(question: Q, asked: Asked<Q>, bytes?: Uint8Array): Promise<Answer<Q>> {
    this.cancel();
    this.worker ??= new Worker(this.modules.workerAddress);
    const worker = this.worker;
    return new Promise((resolve, reject) => {
      this.reject = reject;
      worker.onerror = () => this.end(new Error("the solver could not be loaded; reload the page"));
      worker.onmessage = ({ data }: MessageEvent<News>) => {
        if (worker !== this.worker) return;
        if ("progress" in data) return this.progress(data.progress);
        if ("crash" in data) return this.end(new Error(`the solver stopped: ${data.crash}`));
        this.reject = undefined;
        if ("fault" in data) reject(new NinefoldError(data));
        else resolve(data.answer as Answer<Q>);
      };
      this.modules.answering(question).then(
        (module) => {
          const name = module === this.modules.core ? "core" : "pictures";
          worker.postMessage({ name, module, question, asked, bytes } satisfies Task);
        },
        (error) => worker === this.worker && this.end(error),
      );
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
