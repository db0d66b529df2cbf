// Links that hold a whole puzzle. The format is described in docs/page.md.

import type { Titled } from "./puzzles";

const VERSION = "1";
const LONGEST_RECORD = 2 ** 21;

export async function linkTo({ puzzle, title, level }: Titled): Promise<string> {
  const record = new Blob([JSON.stringify({ ...puzzle, title, level })]);
  const packed = await new Response(
    record.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const body = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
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
    const packed = Uint8Array.from(atob(body.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
      c.charCodeAt(0),
    );
    const plain = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(plain.pipeThrough(bounded())).json();
  } catch {
    throw new Error("it is damaged or cut short. Check that all of it was copied");
  }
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
