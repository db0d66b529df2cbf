// One copy of a WebAssembly module, called directly. The other side is crates/ninefold-web/src/abi.rs.
// The package's functions and the page are both built on this file, which is no part of the package's interface.

import type {
  ErrorKind,
  Fault,
  GridRecord,
  Note,
  Order,
  PictureOrder,
  PictureReply,
  Pos,
  ReadOptions,
  Refusal,
  Reply,
  Reports,
  Request,
} from "./types.js";

/** Each of these unions is of objects with one key. */
export type Keys<Union> = Union extends unknown ? keyof Union : never;
export type Member<Union, Key extends PropertyKey> = Union extends Record<Key, infer Value> ? Value : never;

export type PictureQuestion = Keys<PictureOrder>;
/** One of the library's own requests, or any other order. */
export type Question = keyof Reports | Exclude<Keys<Order>, "ask"> | PictureQuestion;
/** A request takes a record, and its own options beside that. Its answer has words unless it is `terse`. */
export type Asked<Q extends Question> = Q extends keyof Reports
  ? Member<Request, Q> & { record: GridRecord | string; reading?: ReadOptions; terse?: boolean }
  : Member<Order | PictureOrder, Q>;
export type Answer<Q extends Question> = Q extends keyof Reports
  ? Reports[Q]
  : Member<Reply | PictureReply, Q>;

/** What any call takes beside its own options. */
export interface Limits {
  /** In seconds: 60 by default, and 0 for none. */
  time_limit?: number;
  /** In MiB: 1024 by default. */
  memory_limit?: number;
  /** Hears each remark on the input or the output. By default they go to `console.warn`. */
  on_note?: (note: Note) => void;
}

/** Why a call gave no answer. */
export class NinefoldError extends Error implements Fault {
  override readonly name = "NinefoldError";
  readonly kind: ErrorKind;
  /** The place in a text, from 1. */
  declare readonly line?: number;
  declare readonly column?: number;
  /** The place in a grid, from 0. */
  declare readonly cell?: Pos;
  /** The ways in which an ambiguous text can be read. */
  declare readonly readings?: Fault["readings"];

  constructor({ fault, place, cell }: Pick<Refusal, "fault"> & Partial<Refusal>) {
    super(fault.message);
    this.kind = fault.kind;
    if (place) [this.line, this.column] = place;
    if (cell) this.cell = cell;
    if (fault.readings) this.readings = fault.readings;
  }
}

export function refusal(kind: ErrorKind, message: string): NinefoldError {
  return new NinefoldError({ fault: { kind, message } });
}

const IS_REQUEST: Record<keyof Reports, true> = {
  solve: true,
  explain: true,
  hint: true,
  odds: true,
  guess: true,
  autoplay: true,
  review: true,
};

function orderOf(question: Question, asked: unknown): object {
  if (!(question in IS_REQUEST)) return { [question]: asked };
  const { record = null, reading = {}, terse, ...request } = asked as Asked<"solve">;
  return { ask: { request: { [question]: request }, record, options: reading, words: !terse } };
}

function lineOf(order: object): string {
  try {
    return `${JSON.stringify(order)}\n`;
  } catch (error) {
    throw error instanceof NinefoldError ? error : refusal("invalid", `expected plain data: ${error}`);
  }
}

const LINE_END = 10;

/** From floats: the width, and then each cell's chance, which is NaN where it has none. */
function oddsOf(bytes: Uint8Array): (number | null)[][] {
  const floats = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [cols, rows] = [floats.getFloat64(0, true), [] as (number | null)[][]];
  for (let at = 8; at < bytes.length; ) {
    const row = new Array<number | null>(cols);
    for (let col = 0; col < cols; col++, at += 8) {
      const chance = floats.getFloat64(at, true);
      row[col] = Number.isNaN(chance) ? null : chance;
    }
    rows.push(row);
  }
  return rows;
}

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  answer(mebibytes: number): number;
  length(): number;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export class Instance {
  /** Whatever was last left in the module's session, such as a game. A crash forgets it. */
  tenant: unknown;
  private exports: Exports | undefined;
  private deadline = Number.POSITIVE_INFINITY;
  private readonly host: WebAssembly.ModuleImports;

  constructor(
    private readonly module: WebAssembly.Module,
    progress: (share: number) => void = () => {},
  ) {
    this.host = { progress, is_late: () => performance.now() >= this.deadline };
  }

  /** Some browsers let a page's own thread instantiate a large module only in this way. */
  static async start(module: WebAssembly.Module): Promise<Instance> {
    const instance = new Instance(module);
    const { exports } = await WebAssembly.instantiate(module, { host: instance.host });
    instance.exports = exports as unknown as Exports;
    return instance;
  }

  /** With no limit of time by default. */
  ask<Q extends Question>(question: Q, asked: Asked<Q>, file?: Uint8Array, limits: Limits = {}): Answer<Q> {
    const order = encoder.encode(lineOf(orderOf(question, asked)));
    const bytes = this.exchange(order, file ?? new Uint8Array(), limits);
    const end = question === "odds" ? bytes.indexOf(LINE_END) : -1;
    const [reply, notes]: [{ Ok: object } | { Err: Refusal }, Note[]] = JSON.parse(
      decoder.decode(end < 0 ? bytes : bytes.subarray(0, end)),
    );
    if ("Err" in reply) throw new NinefoldError(reply.Err);
    const answer = Object.values(reply.Ok)[0];
    if (end >= 0) answer.answer.odds = oddsOf(bytes.subarray(end + 1));
    for (const note of notes) limits.on_note?.(note);
    return answer;
  }

  /** The reply, which stands only until the next call. */
  private exchange(
    order: Uint8Array,
    file: Uint8Array,
    { time_limit, memory_limit = 0 }: Limits,
  ): Uint8Array {
    this.exports ??= new WebAssembly.Instance(this.module, { host: this.host }).exports as unknown as Exports;
    const { memory, reserve, answer, length } = this.exports;
    this.deadline = performance.now() + 1000 * (time_limit || Number.POSITIVE_INFINITY);
    try {
      // A call may grow the memory, so each view is made after it. Addresses arrive signed.
      const start = reserve(order.length + file.length) >>> 0;
      new Uint8Array(memory.buffer).set(order, start);
      new Uint8Array(memory.buffer).set(file, start + order.length);
      const address = answer(Math.min(Math.ceil(memory_limit), 4095)) >>> 0;
      return new Uint8Array(memory.buffer, address, length() >>> 0);
    } catch (error) {
      // A trap leaves the module's memory in any state, so the next call starts afresh.
      this.exports = this.tenant = undefined;
      throw memory.buffer.byteLength > 2 ** 30
        ? refusal("out-of-memory", "the answer needs more memory than WebAssembly has")
        : refusal("internal", `ninefold stopped, for lack of memory or by a fault of its own: ${error}`);
    }
  }
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}
