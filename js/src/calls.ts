// What the package's functions share: loading a module, and taking a caller's arguments.

import { Instance, type Limits, refusal } from "./binding.js";
import type { GridRecord, Rows } from "./types.js";

/** A file's content. */
export type Bytes = Uint8Array | ArrayBuffer;
/** A record; a text or a link that holds one; or the rows of a layout. */
export type Subject = GridRecord | string | Rows;

export async function load(address: URL): Promise<Instance> {
  return Instance.start(await WebAssembly.compile(await contentOf(address)));
}

async function contentOf(address: URL): Promise<BufferSource> {
  // An import of Node's module would have to be hidden from every bundler.
  const files = address.protocol === "file:" && globalThis.process?.getBuiltinModule?.("node:fs");
  if (files) return files.readFileSync(address);
  // Streaming would need the server to know the type of a .wasm file, and not every one does.
  const content = new Uint8Array(await (await fetch(address)).arrayBuffer());
  // Many a server answers with a page of its own for a file that it lacks.
  if (String.fromCharCode(...content.subarray(0, 4)) === "\0asm") return content;
  throw new Error(`ninefold needs its WebAssembly to be served at ${address}`);
}

/** A call's own options, under the library's names, and its limits. */
export function split<Options extends Limits>(
  options: Options | undefined,
): [Omit<Options, keyof Limits>, Limits] {
  if (typeof (options ?? {}) !== "object" || Array.isArray(options))
    throw refusal("invalid", "expected the options as an object");
  const named = Object.entries(options ?? {})
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      // JSON would turn it into null, which stands for no option.
      if (typeof value === "number" && !Number.isFinite(value) && !/^time/.test(key))
        throw refusal("invalid", `\`${key}\` is ${value}`);
      return [key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`), value];
    });
  const { time_limit = 60, memory_limit = 1024, on_note = warn, ...own } = Object.fromEntries(named);
  if (typeof time_limit !== "number" || !(time_limit >= 0))
    throw refusal("invalid", "`time_limit` is a number of seconds, or 0 for no limit");
  if (typeof memory_limit !== "number" || !(memory_limit > 0))
    throw refusal("invalid", "`memory_limit` is a number of MiB above 0");
  return [own, { time_limit, memory_limit, on_note }];
}

const warn: Limits["on_note"] = ({ text }) => console.warn(`ninefold: ${text}`);

export function recordOf(subject: Subject): GridRecord | string {
  return Array.isArray(subject) ? { solution: subject } : ((subject as GridRecord | string) ?? null);
}

export function bytesOf(source: Bytes | string): Uint8Array {
  if (typeof source === "string") return new TextEncoder().encode(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (typeof source?.byteLength === "number") return new Uint8Array(source);
  throw refusal("invalid", "expected a text, or a file's bytes");
}
