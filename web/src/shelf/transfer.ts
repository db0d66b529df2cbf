// A document as a file, history and all, and a backup as a file of those. The format is described in docs/page.md.

import { fromBase64 } from "ninefold/binding";
import * as v from "valibot";
import type { Contents } from "./doc";
import { COUNT, type Kind } from "./kind";
import { apply, type Patch } from "./patch";
import type { StoredFile } from "./store";
import { upgraded } from "./upgrade";

const VERSION = 2;
const INNER_PATCH = v.lazy(() => PATCH);
const PATCH: v.GenericSchema<Patch> = v.union([
  v.strictObject({ at: COUNT, cut: COUNT, put: v.union([v.string(), v.array(v.unknown())]) }),
  v.strictObject({ in: v.record(v.string(), INNER_PATCH) }),
  v.strictObject({ to: v.optional(v.unknown()) }),
]);

const DOCUMENT = v.object({
  kind: v.string(),
  state: v.looseObject({ title: v.string() }),
  done: v.array(PATCH),
  undone: v.array(PATCH),
  changed: v.optional(v.number(), Date.now),
  file: v.optional(v.object({ name: v.string(), type: v.string(), base64: v.string() })),
});

function toBase64(bytes: Uint8Array): string {
  const pieces = Array.from({ length: Math.ceil(bytes.length / 2 ** 14) }, (_, n) =>
    String.fromCharCode(...bytes.subarray(n * 2 ** 14, (n + 1) * 2 ** 14)),
  );
  return btoa(pieces.join(""));
}

/** One line. */
export function pack(contents: Contents, record?: object, stored?: StoredFile): string {
  const { kind, state, done, undone, changed } = contents;
  const file = stored && {
    name: stored.name,
    type: stored.type,
    base64: toBase64(new Uint8Array(stored.bytes)),
  };
  return `${JSON.stringify({ ninefold: VERSION, ...record, document: { kind, state, done, undone, changed, file } })}\n`;
}

/** Whether a file that starts so is a document. */
export function isPacked(start: string): boolean {
  return /^\s*\{\s*"ninefold"\s*:/.test(start);
}

/** The text of each document in a file. They are decoded singly, since a backup may be too long for a string. */
export function* documentsIn(bytes: Uint8Array): Generator<string> {
  const [newline, brace] = new TextEncoder().encode("\n{");
  for (let start = 0, end = 1; start < bytes.length; end++) {
    if (end < bytes.length && (bytes[end] !== brace || bytes[end - 1] !== newline)) continue;
    const text = new TextDecoder().decode(bytes.subarray(start, end));
    if (text.trim()) yield text;
    start = end;
  }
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
  const { file, done, undone, changed, ...read } = checked(() => upgraded(v.parse(DOCUMENT, document)));
  const kind = kinds.find(({ name }) => name === read.kind);
  if (!kind) throw new Error("this document comes from a later version of the page");
  return checked(() => {
    const state = v.parse(kind.schema, read.state);
    for (const steps of [done, undone])
      steps.reduceRight((reached, step) => v.parse(kind.schema, apply(reached, step)), state);
    const stored = file && { name: file.name, type: file.type, bytes: fromBase64(file.base64).buffer };
    return [{ kind: kind.name, state, done, undone, changed }, stored];
  });
}
