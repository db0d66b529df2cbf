// The Shelf tab.

import { BookForm } from "../book/view";
import type { Desk } from "../desk";
import { element, find, fromTemplate, mount, write } from "../dom";
import { chooseFiles, download, type Receiver } from "../files";
import { on, tell } from "../notice";
import { themeChanges } from "../theme";
import type { Doc } from "./doc";
import type { Card } from "./kind";
import { thumbnailOf } from "./thumbnail";
import { pack } from "./transfer";
import html from "./view.html";

const UNREADABLE: Card = {
  name: "Unreadable",
  detail: "Damaged, or from a later version of the page",
  thumbnail: "",
};

interface Entry {
  item: HTMLElement;
  /** The version that `item` shows. */
  key?: string;
  name: string;
}

export class ShelfView {
  readonly host = mount(html);
  private readonly search = find("#shelf-search", HTMLInputElement);
  private readonly entries = new Map<Doc, Entry>();
  private readonly book: BookForm;

  constructor(
    private readonly desk: Desk,
    receive: Receiver,
  ) {
    this.book = new BookForm(desk, element("#shelf-print"), element("#shelf-book"));
    on(this.search, "input", () => this.show());
    // Otherwise a browser that is short of room may clear the shelf. Firefox asks, and here its question makes sense.
    const persist = () => navigator.storage?.persist?.().catch(() => {});
    element('nav [href="#shelf"]').addEventListener("click", persist, { once: true });
    on(element("#shelf-choose"), "click", () => chooseFiles(receive));
    themeChanges.addEventListener("change", () => {
      for (const entry of this.entries.values()) entry.key = undefined;
      if (!this.host.hidden) this.show();
    });
  }

  show(): void {
    const [list, docs] = [element("#shelf-list"), this.desk.shelf.all()];
    for (const [doc, { item }] of this.entries) {
      if (this.desk.shelf.has(doc)) continue;
      item.remove();
      this.entries.delete(doc);
    }
    const wanted = this.search.value.trim().toLowerCase();
    const items = docs.map((doc) => {
      const { item, name } = this.entryOf(doc);
      item.hidden = !`${name} ${element("p", item).textContent}`.toLowerCase().includes(wanted);
      return item;
    });
    // An entry that moved as it was renamed would take the next click, and the focus, away from its neighbours.
    const settled = items.every((item) => item.isConnected) && this.host.dataset.arranged !== undefined;
    if (!settled) list.append(...items);
    this.host.dataset.arranged = "";
    this.book.show();
    this.search.hidden = docs.length === 0;
    element("#shelf-empty").hidden = items.some((item) => !item.hidden);
    write(
      "#shelf-empty p",
      docs.length > 0 ? "Nothing matches." : "Nothing yet. Open, play or make a puzzle.",
    );
  }

  leave(): void {
    delete this.host.dataset.arranged;
  }

  private entryOf(doc: Doc): Entry {
    const entry = this.entries.get(doc) ?? { item: this.itemFor(doc), name: "" };
    this.entries.set(doc, entry);
    const { item } = entry;
    const atRisk = this.desk.shelf.isAtRisk(doc);
    item.classList.toggle("at-risk", atRisk);
    element("time", item).textContent = atRisk ? "Not saved" : ago(doc.version.changed);
    if (entry.key === doc.version.key) return entry;
    const [{ name, detail }, thumbnail] = this.cardOf(doc);
    Object.assign(entry, { key: doc.version.key, name: doc.state.title || name });
    item.ariaLabel = entry.name;
    const field = find("input", HTMLInputElement, item);
    field.placeholder = name;
    if (field !== document.activeElement) field.value = doc.state.title;
    element("p", item).textContent = detail;
    const resume = element(".thumbnail", item);
    const tab = this.desk.kindOf(doc)?.tab;
    resume.dataset.tab = tab ? element(`nav [href="#${tab}"]`).textContent : "?";
    resume.ariaLabel = `Resume ${entry.name}`;
    resume.replaceChildren(thumbnail);
    return entry;
  }

  private cardOf(doc: Doc): [Card, HTMLElement] {
    const drawn = (card: Card): [Card, HTMLElement] => {
      if (typeof card.thumbnail !== "string") return [card, thumbnailOf(card.thumbnail)];
      return [
        card,
        Object.assign(document.createElement("code"), { textContent: card.thumbnail.slice(0, 400) }),
      ];
    };
    try {
      return drawn(this.desk.kindOf(doc)?.card(doc.state, this.desk.library) ?? UNREADABLE);
    } catch {
      return drawn(UNREADABLE);
    }
  }

  private itemFor(doc: Doc): HTMLElement {
    const { desk } = this;
    const item = element("li", fromTemplate("entry"));
    const field = find("input", HTMLInputElement, item);
    const name = () => this.entries.get(doc)?.name ?? "";
    const offer = (action: string, act: () => unknown) =>
      on(element(`[data-do=${action}]`, item), "click", act);
    offer("resume", () => desk.open(doc));
    offer("rename", () => {
      field.focus();
      field.select();
    });
    offer("download", async () => {
      const text = pack(doc.version, this.recordOf(doc), await desk.shelf.file(doc));
      download(name(), "ninefold.json", "application/json", text);
    });
    offer("delete", async () => {
      const deleted = `“${name()}” is deleted.`;
      tell(deleted, { label: "Undo", act: await desk.shelf.remove(doc) });
    });
    on(field, "input", () => doc.edit({ title: field.value.trim() }, "title"));
    field.addEventListener("keydown", ({ key }) => (key === "Enter" || key === "Escape") && field.blur());
    return item;
  }

  /** Even a document that cannot be read can be taken away. */
  private recordOf(doc: Doc): object | undefined {
    try {
      return this.desk.kindOf(doc)?.record(doc.state, this.desk.library);
    } catch {
      return undefined;
    }
  }
}

function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return "Just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)} h ago` : new Date(time).toLocaleDateString();
}
