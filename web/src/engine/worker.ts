// Answers questions away from the page's thread.

import { type Asked, Instance, NinefoldError, type Question } from "ninefold/binding";
import type { Fault } from "ninefold/types";

export interface Task {
  name: "core" | "pictures";
  module: WebAssembly.Module;
  question: Question;
  asked: Asked<Question>;
  bytes: Uint8Array | undefined;
}

export type News = { progress: number } | { answer: unknown } | { fault: Fault } | { crash: string };

const instances = new Map<string, Instance>();
let lastShare = 0;

function report(message: News): void {
  postMessage(message);
}

function progress(share: number): void {
  if (Math.abs(share - lastShare) < 0.01) return;
  lastShare = share;
  report({ progress: share });
}

addEventListener("message", ({ data }: MessageEvent<Task>) => {
  try {
    const instance = instances.get(data.name) ?? new Instance(data.module, progress);
    instances.set(data.name, instance);
    lastShare = 0;
    report({ answer: instance.ask(data.question, data.asked, data.bytes) });
  } catch (error) {
    if (!(error instanceof NinefoldError)) return report({ crash: String(error) });
    report({ fault: { kind: error.kind, message: error.message, readings: error.readings } });
  }
});
