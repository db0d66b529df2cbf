// A picture kept in a worker of its own, to be sampled again as its settings change.

import type { Answer, Asked } from "ninefold/binding";
import type { Dimensions } from "ninefold/types";
import type { Modules } from "../engine/modules";
import { Cancelled, Remote } from "../engine/remote";
import type { Job } from "../job";
import type { StoredFile } from "../shelf/store";

/** Pictures that only the browser can read are shrunk to this side, which is ample for 300 cells. */
const LONGEST_SIDE = 2048;

export class Source {
  private readonly turns = { sample: 0, choices: 0 };
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly remote: Remote,
    readonly size: Dimensions,
  ) {}

  /** The library reads what the command reads, so both make the same puzzle. The browser tries the rest. */
  static async load(file: StoredFile, job: Job, modules: Modules): Promise<Source> {
    const remote = new Remote(modules);
    const load = (pixels: Dimensions | null, bytes: Uint8Array) =>
      job.watch("Reading the picture", remote, () => remote.ask("load", { pixels }, bytes));
    try {
      if (!isForBrowser(file)) return new Source(remote, await load(null, new Uint8Array(file.bytes)));
      const { height, width, data } = await pixelsOf(file);
      return new Source(remote, await load({ rows: height, cols: width }, new Uint8Array(data.buffer)));
    } catch (error) {
      remote.close();
      throw error;
    }
  }

  /**
   * Cancelling would lose the picture with the worker, so questions queue, and all but the newest of each kind are
   * dropped.
   */
  ask<Q extends "sample" | "choices">(question: Q, asked: Asked<Q>): Promise<Answer<Q>> {
    const turn = ++this.turns[question];
    const answer = this.queue.then(() => {
      if (turn !== this.turns[question]) throw new Cancelled();
      return this.remote.ask(question, asked);
    });
    this.queue = answer.catch(() => {});
    return answer;
  }

  close(): void {
    this.turns.sample++;
    this.turns.choices++;
    this.remote.close();
  }
}

export function isForBrowser(file: StoredFile): boolean {
  return /^image\/(avif|hei[cf]|svg|jxl|tiff)/.test(file.type);
}

async function pixelsOf(file: StoredFile): Promise<ImageData> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([file.bytes], { type: file.type }));
  try {
    await image.decode();
    const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
    const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
    const pen = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, width, height);
    return pen.getImageData(0, 0, width, height);
  } catch {
    throw new Error(
      "this browser cannot read the picture; PNG, JPEG, WebP, GIF, BMP and PBM work everywhere",
    );
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
