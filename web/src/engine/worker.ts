// Answers questions away from the page's thread.

import { Instance, Refusal } from "./instance";
import type { Asked, Fault, Question } from "./protocol";

export interface Order {
  module: WebAssembly.Module;
  question: Question;
  asked: Asked<Question>;
  bytes: Uint8Array | undefined;
}

export type Report = { progress: number } | { answer: unknown } | { refusal: Fault } | { crash: string };

let instance: Instance | undefined;
let lastShare = 0;

function report(message: Report): void {
  postMessage(message);
}

function progress(share: number): void {
  if (Math.abs(share - lastShare) < 0.01) return;
  lastShare = share;
  report({ progress: share });
}

addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  try {
    instance ??= await Instance.start(data.module, progress);
    lastShare = 0;
    report({ answer: instance.ask(data.question, data.asked, data.bytes) });
  } catch (error) {
    report(
      error instanceof Refusal
        ? { refusal: { kind: error.kind, message: error.message } }
        : { crash: String(error) },
    );
  }
});
