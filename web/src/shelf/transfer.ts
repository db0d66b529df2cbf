// A document as a file, history and all. The format is described in docs/page.md.

import * as v from "valibot";
import type { Contents } from "./doc";
import type { Kind } from "./kind";
import { apply, PATCH } from "./patch";
import type { StoredFile } from "./store";

const VERSION = 2;
const DOCUMENT = v.object({
  kind: v.string(),
  state: v.unknown(),
  done: v.array(PATCH),
  undone: v.array(PATCH),
  file: v.optional(v.object({ name: v.string(), type: v.string(), base64: v.string() })),
});

export function toBase64(bytes: Uint8Array): string {
  const pieces = Array.from({ length: Math.ceil(bytes.length / 2 ** 14) }, (_, n) =>
    String.fromCharCode(...bytes.subarray(n * 2 ** 14, (n + 1) * 2 ** 14)),
  );
  return btoa(pieces.join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const plain = atob(text);
  return new Uint8Array(plain.length).map((_, at) => plain.charCodeAt(at));
}

export function pack({ kind, state, done, undone }: Contents, record?: object, stored?: StoredFile): string {
  const file = stored && {
    name: stored.name,
    type: stored.type,
    base64: toBase64(new Uint8Array(stored.bytes)),
  };
  return `${JSON.stringify({ ninefold: VERSION, ...record, document: { kind, state, done, undone, file } })}\n`;
}

/** Whether a file that starts so is a document. */
export function isPacked(start: string): boolean {
  return /^\s*\{\s*"ninefold"\s*:/.test(start);
}

export function unpack(text: string, kinds: Kind[]): [Contents, StoredFile | undefined] {
  const damaged = new Error("this document is damaged or cut short");
  const checked = <T>(read: () => T): T => {
    try {
      return read();
    } catch {
      throw damaged;
    }
  };
  const { ninefold: version, document } = checked(() => JSON.parse(text));
  if (version !== VERSION)
    throw new Error(`this document has format version ${version}, and this page reads version ${VERSION}`);
  const { file, done, undone, ...read } = checked(() => v.parse(DOCUMENT, document));
  const kind = kinds.find(({ name }) => name === read.kind);
  if (!kind) throw new Error("this document comes from a later version of the page");
  return checked(() => {
    const state = v.parse(kind.schema, read.state);
    for (const steps of [done, undone])
      steps.reduceRight((reached, step) => v.parse(kind.schema, apply(reached, step)), state);
    const stored = file && { name: file.name, type: file.type, bytes: fromBase64(file.base64).buffer };
    return [{ kind: kind.name, state, done, undone }, stored];
  });
}
