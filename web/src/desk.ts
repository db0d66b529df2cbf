// Which document each tab has, and what is on screen. Views only show a document and edit it; saving, undo,
// other windows and the browser's history are dealt with here and on the shelf.

import type { Instance } from "ninefold/binding";
import { element, forgetReflections, isTyping } from "./dom";
import type { Modules } from "./engine/modules";
import { attempt, complain, dismiss, messageOf, tell } from "./notice";
import type { Titled } from "./puzzles";
import { type Doc, type State, WAYS } from "./shelf/doc";
import { type Kind, TABS, type Tab } from "./shelf/kind";
import type { Shelf } from "./shelf/shelf";
import type { StoredFile } from "./shelf/store";

const PLACES = [...TABS, "shelf"] as const;

export type Place = (typeof PLACES)[number];

interface Screen {
  /** A `.view`. The desk works its `data-do=undo` and `redo` buttons, and fills each `data-slot=ID` with #ID. */
  readonly host: HTMLElement;
  leave?(): void;
}

export interface View<S extends State = State> extends Screen {
  readonly kind: Kind<S>;
  /** What the tab starts with. One view of each tab has it. */
  blank?(): S;
  /** Called on entering, and after each change from any source. `fresh` if it last showed another document. */
  show(doc: Doc<S>, fresh: boolean): void;
  /** A key pressed anywhere but in a text field. Tells whether it was used. */
  key?(event: KeyboardEvent): boolean;
  /** What to print, where the kind's `puzzle` does not say. */
  printed?(): Titled | string | undefined;
}

/** The id of each tab's document. The browser keeps it through a reload, and for its Back button. */
type Ids = Partial<Record<Tab, string>>;

export function placeOf(fragment: string): Place | undefined {
  return PLACES.find((place) => fragment === `#${place}`);
}

export class Desk {
  place: Place = "play";
  private readonly views = new Map<string, View>();
  private readonly docs = new Map<Tab, Doc>();
  private readonly lastShown = new Map<View, { doc: Doc; state: State; deleted: number | undefined }>();
  private lastDoc: Doc | undefined;
  private screen: Screen | undefined;
  private shelfView: (Screen & { show(): void }) | undefined;

  constructor(
    readonly modules: Modules,
    readonly library: Instance,
    readonly shelf: Shelf,
  ) {}

  add<S extends State>(view: View<S>): void {
    this.views.set(view.kind.name, view);
    for (const way of WAYS) {
      for (const button of view.host.querySelectorAll(`[data-do=${way}]`))
        button.addEventListener("click", () => this.doc()?.travel(way));
    }
  }

  /** Once every view is added. */
  begin(shelfView: Screen & { show(): void }): void {
    this.shelfView = shelfView;
    this.shelf.addEventListener("change", () => this.render());
    addEventListener("keydown", (event) => this.onKey(event));
    for (const place of PLACES) {
      element(`nav [href="#${place}"]`).addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        dismiss();
        this.turnTo(place);
      });
    }
  }

  get kinds(): Kind[] {
    return [...this.views.values()].map((view) => view.kind);
  }

  kindOf(doc: Doc): Kind | undefined {
    return this.views.get(doc.version.kind)?.kind;
  }

  /** Puts a new document on the shelf, and opens it. */
  start<S extends State>(kind: Kind<S>, state: S, file?: StoredFile): Doc<S> {
    const doc = this.shelf.add({ kind: kind.name, state, done: [], undone: [] }, file);
    this.open(doc);
    return doc;
  }

  /** The same for a document that is not worth a place on the shelf until it is changed. */
  startDraft<S extends State>(kind: Kind<S>, state: S): void {
    this.open(this.shelf.draft(kind, state));
  }

  /** With `quietly`, as for the result of long work, someone who has turned to another tab stays there. */
  open(doc: Doc, quietly = false): void {
    const kind = this.kindOf(doc);
    if (!kind) throw new Error("this document comes from a later version of the page");
    this.docs.set(kind.tab, doc);
    if (quietly && this.place !== kind.tab) this.render();
    else this.turnTo(kind.tab);
  }

  /** Moves a document to the bin. Another window that shows it goes on doing so. */
  discard(doc: Doc): void {
    for (const [tab, held] of this.docs) if (held === doc) this.docs.delete(tab);
    doc.moveTo("bin");
  }

  turnTo(place: Place): void {
    this.place = place;
    this.render(true);
    scrollTo(0, 0);
  }

  /** Returns to where the browser's history says. */
  resume(place: Place): void {
    const ids: Ids = history.state ?? {};
    for (const [tab, id] of Object.entries(ids) as [Tab, string][]) {
      if (this.docs.get(tab)?.version.id === id) continue;
      const docs = [...this.shelf.all(), ...this.shelf.inBin()];
      const doc = docs.find(({ version }) => version.id === id && this.views.has(version.kind));
      this.docs.set(tab, doc ?? this.blank(tab));
    }
    this.place = place;
    this.render();
  }

  /** From the shelf, that is the document that was last on screen. */
  printed(): Titled | string | undefined {
    const doc = this.doc() ?? this.lastDoc;
    const view = doc && this.views.get(doc.version.kind);
    return view?.printed ? view.printed() : doc && view?.kind.puzzle(doc.state, this.library);
  }

  private doc(): Doc | undefined {
    if (this.place === "shelf") return undefined;
    const tab = this.place;
    const doc =
      this.docs.get(tab) ?? this.shelf.all().find((doc) => this.kindOf(doc)?.tab === tab) ?? this.blank(tab);
    this.docs.set(tab, doc);
    return doc;
  }

  private blank(tab: Tab): Doc {
    const view = [...this.views.values()].find(({ kind, blank }) => kind.tab === tab && blank);
    if (!view?.blank) throw new Error(`the ${tab} tab has no blank document`);
    return this.shelf.draft(view.kind, view.blank());
  }

  private render(isStep = false): void {
    const doc = this.doc();
    const view = doc && this.views.get(doc.version.kind);
    const entered = this.enter(view ?? this.shelfView);
    this.record(isStep);
    if (doc && view) this.show(view, doc, entered);
    else this.shelfView?.show();
  }

  private show(view: View, doc: Doc, entered: boolean): void {
    const last = this.lastShown.get(view);
    this.lastDoc = doc;
    const { deleted } = doc.version;
    this.lastShown.set(view, { doc, state: doc.state, deleted });
    if (deleted && (entered || last?.doc !== doc || !last.deleted))
      tell("This document is in the bin. Any change restores it.", {
        label: "Restore",
        act: () => doc.moveTo("shelf"),
      });
    for (const way of WAYS)
      for (const button of view.host.querySelectorAll(`[data-do=${way}]`))
        button.toggleAttribute("disabled", !doc.can(way));
    if (last?.doc !== doc) forgetReflections();
    try {
      if (entered || last?.doc !== doc || last.state !== doc.state) view.show(doc, last?.doc !== doc);
    } catch (error) {
      complain(`This document cannot be shown: ${messageOf(error)}. It stays on the shelf.`);
      this.docs.set(view.kind.tab, this.blank(view.kind.tab));
      if (this.shelf.has(doc)) this.render();
    }
  }

  /** Tells whether the screen is another than before. */
  private enter(screen: Screen | undefined): boolean {
    if (screen === this.screen) return false;
    this.screen?.host.toggleAttribute("hidden", true);
    const left = this.screen;
    this.screen = screen;
    for (const place of PLACES)
      element(`nav [href="#${place}"]`).setAttribute("aria-current", place === this.place ? "page" : "false");
    for (const slot of screen?.host.querySelectorAll<HTMLElement>("[data-slot]") ?? [])
      slot.append(element(`#${slot.dataset.slot}`));
    screen?.host.toggleAttribute("hidden", false);
    left?.leave?.();
    return true;
  }

  private record(isStep: boolean): void {
    const ids: Ids = Object.fromEntries([...this.docs].map(([tab, { version }]) => [tab, version.id]));
    const fragment = `#${this.place}`;
    if (location.hash === fragment && JSON.stringify(history.state) === JSON.stringify(ids)) return;
    // A link's own address is never returned to: that would open it again.
    history[isStep && placeOf(location.hash) ? "pushState" : "replaceState"](ids, "", fragment);
  }

  private onKey(event: KeyboardEvent): void {
    const doc = this.doc();
    if (!doc || event.defaultPrevented || event.altKey) return;
    const key = event.key?.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      // What is typed into a form that starts something new belongs to no document yet.
      const isOwnField = isTyping(event) && (event.target as Element).closest(".starter");
      if ((key !== "z" && key !== "y") || isOwnField) return;
      event.preventDefault();
      doc.travel(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (!isTyping(event) || key === "escape") {
      void attempt(() => this.views.get(doc.version.kind)?.key?.(event) && event.preventDefault());
    }
  }
}
