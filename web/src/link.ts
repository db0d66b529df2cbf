// Links that hold a whole puzzle. The format is described in docs/page.md.

import { fromBase64 } from "ninefold/binding";
import type { Puzzle } from "ninefold/types";
import * as v from "valibot";
import type { Titled } from "./puzzles";
import { DIFFICULTY, LEVEL, SEED } from "./shelf/kind";
import { toBase64 } from "./shelf/transfer";

const VERSION = "1";
const LONGEST_RECORD = 2 ** 21;

export async function linkTo({ puzzle, title, level, difficulty }: Titled): Promise<string> {
  const record = new Blob([JSON.stringify({ ...puzzle, title, level, difficulty })]);
  const packed = await new Response(
    record.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const body = toBase64(new Uint8Array(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#v${VERSION}.${body}`, location.href).href;
}

/** The fragment of `text`, if that is one of this page's links. */
export function fragmentOf(text: string): string | undefined {
  return /^https?:\/\/[^\s#]+(#v\d+\.\S*)$/.exec(text.trim())?.[1];
}

/** The record in a link's fragment, still to be checked. */
export async function recordIn(fragment: string): Promise<unknown> {
  const [, version, body] = /^#v(\d{1,9})\.(.*)$/.exec(fragment) ?? [];
  if (body === undefined) throw new Error("it holds no puzzle");
  if (version !== VERSION)
    throw new Error(`it has format version ${version}, and this page reads version ${VERSION}`);
  try {
    const packed = fromBase64(body.replaceAll("-", "+").replaceAll("_", "/"));
    const plain = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(plain.pipeThrough(bounded())).json();
  } catch {
    throw new Error("it is damaged or cut short. Check that all of it was copied");
  }
}

/** Only the types are checked here; the library checks the puzzle when it is first asked about it. */
export function titledFrom(record: unknown): Titled {
  const { rules, clues, marks, mines, title, level, difficulty, seed } = Object(record);
  if (!Array.isArray(clues) || typeof rules !== "string") throw new Error("it holds no puzzle");
  return {
    puzzle: { rules, clues, marks: marks ?? undefined, mines: mines ?? undefined } as Puzzle,
    title: typeof title === "string" ? title.slice(0, 1000) : "",
    level: v.is(LEVEL, level) ? level : undefined,
    difficulty: v.is(DIFFICULTY, difficulty) ? difficulty : undefined,
    seed: v.is(SEED, seed) ? seed : undefined,
  };
}

/** A short link can inflate to gigabytes. */
function bounded(): TransformStream<Uint8Array, Uint8Array> {
  let length = 0;
  return new TransformStream({
    transform(chunk, output) {
      length += chunk.length;
      if (length > LONGEST_RECORD) throw new RangeError("too long");
      output.enqueue(chunk);
    },
  });
}
