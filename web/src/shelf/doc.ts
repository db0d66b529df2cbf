// Something that a person types, draws or plays, with its undo history.

import { apply, diff, type Patch } from "./patch";

const STEPS_KEPT = 1000;
/** Edits of one run are one step, unless this many milliseconds part them. */
const PAUSE = 1500;

export const WAYS = ["undo", "redo"] as const;

export type Way = (typeof WAYS)[number];

/** Plain JSON that is never changed in place. Each kind of document adds its own keys. */
export interface State {
  /** Empty until the document is named. */
  title: string;
}

/** What a document holds, wherever it is kept. */
export interface Contents<S extends State = State> {
  kind: string;
  state: S;
  /** What undo and redo would apply to `state`, the next one last. */
  done: Patch[];
  undone: Patch[];
  changed?: number;
}

/** A document at one moment, as it is stored. */
export interface Version<S extends State = State> extends Contents<S> {
  /** Of this version alone. */
  key: string;
  /** Of the document, through all its versions. */
  id: string;
  changed: number;
  /** When its title last changed. */
  named?: number | undefined;
  /** When it went to the bin, if it is there. */
  deleted?: number | undefined;
  /** The key of the file that the document was started from, if it needs one. */
  file?: string;
}

export function newKey(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).reduce((key, part) => key + part.toString(36), "");
}

export class Doc<S extends State = State> {
  /** Whether this window made the newest version. */
  isOwn = false;
  private pending: S | undefined;
  private run: string | undefined;

  /** `changed` is given the version that was replaced, unless the change is only a preview. */
  constructor(
    public version: Version<S>,
    private readonly changed: (replaced?: Version) => void,
  ) {}

  get state(): S {
    return this.pending ?? this.version.state;
  }

  /** Makes one step of the history, with any preview. Edits that name the same `run`, as typing does, join up. */
  edit(change: Partial<S> = {}, run?: string): void {
    const { state: old, done, changed } = this.version;
    const state = { ...this.state, ...change };
    if (!diff(state, old)) {
      this.rollBack();
      return;
    }
    const last = run !== undefined && run === this.run && Date.now() - changed < PAUSE && done.at(-1);
    const step = diff(state, last ? apply(old, last) : old);
    const steps = [...(last ? done.slice(0, -1) : done), ...(step ? [step] : [])];
    this.advance({ state, done: steps.slice(-STEPS_KEPT), undone: [], deleted: undefined }, step && run);
  }

  /** Shows a change, such as a stroke under way, that `edit` will keep or `rollBack` will drop. */
  preview(change: Partial<S>): void {
    this.pending = { ...this.state, ...change };
    this.changed();
  }

  rollBack(): void {
    if (!this.pending) return;
    this.pending = undefined;
    this.changed();
  }

  /** Saves what undo should leave alone, such as a clock. No edit may touch the same keys. */
  amend(change: Partial<S>): void {
    const state = { ...this.version.state, ...change };
    if (diff(state, this.version.state)) this.advance({ state });
  }

  /** Into the bin or out of it. An edit, an undo or a redo takes it out too. */
  moveTo(place: "bin" | "shelf"): void {
    this.advance({ changed: this.version.changed, deleted: place === "bin" ? Date.now() : undefined });
  }

  can(way: Way): boolean {
    return this.version[way === "undo" ? "done" : "undone"].length > 0;
  }

  travel(way: Way): void {
    this.edit();
    const [from, to] = way === "undo" ? (["done", "undone"] as const) : (["undone", "done"] as const);
    const { version } = this;
    const step = version[from].at(-1);
    if (!step) return;
    const state = apply(version.state, step) as S;
    const back = diff(state, version.state) ?? { in: {} };
    this.advance({
      state,
      [from]: version[from].slice(0, -1),
      [to]: [...version[to], back],
      deleted: undefined,
    });
  }

  /** Takes up what another window made of the document. */
  follow(version: Version<S>): void {
    if (version.key !== this.version.key) {
      this.pending = this.run = undefined;
      this.isOwn = false;
    }
    this.version = version;
  }

  private advance(change: Partial<Version<S>>, run?: string): void {
    const [replaced, changed] = [this.version, Date.now()];
    const named = change.state && change.state.title !== replaced.state.title ? changed : replaced.named;
    this.version = { ...replaced, changed, named, ...change, key: newKey() };
    this.isOwn = true;
    this.pending = undefined;
    this.run = run;
    this.changed(replaced);
  }
}
