// The Shelf tab.

import { themeChanges } from "../board/palette";
import { BookForm } from "../book/view";
import type { Desk } from "../desk";
import { counted, created, element, find, fromTemplate, mount, write } from "../dom";
import { chooseFiles, download, type Receiver } from "../files";
import { dismiss, on, onClicks, tell } from "../notice";
import { tried } from "../tried";
import type { Doc } from "./doc";
import type { Card } from "./kind";
import { DAY, DAYS_IN_BIN } from "./shelf";
import { thumbnailOf } from "./thumbnail";
import { pack } from "./transfer";
import html from "./view.html";

const UNREADABLE: Card = {
  name: "Unreadable",
  detail: "Damaged, or from a later version of the page",
  thumbnail: "",
};

const WORDS = {
  shelf: "Whatever you type, draw or play is saved here as it changes, in this browser only.",
  bin: `What you delete is kept here for ${DAYS_IN_BIN} days.`,
  persistent: "This browser keeps the Shelf until you clear the site's data.",
  evictable:
    "This browser has not promised to keep the Shelf. Safari deletes it after seven days without a visit, and others when short of room.",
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
  private showsBin = false;

  constructor(
    private readonly desk: Desk,
    receive: Receiver,
  ) {
    this.book = new BookForm(desk, element("#shelf-print"), element("#shelf-book"));
    on(this.search, "input", () => this.show());
    onClicks("shelf", {
      choose: () => chooseFiles(receive),
      restore: () => chooseFiles(receive),
      backup: async () => {
        const lines = await Promise.all(desk.shelf.all().map((doc) => this.packed(doc)));
        download(
          `shelf ${new Date().toLocaleDateString("sv")}`,
          "ninefold.jsonl",
          "application/jsonl",
          lines,
        );
      },
      bin: () => {
        this.showsBin = !this.showsBin;
        this.show();
      },
      clear: () => this.destroy(desk.shelf.inBin(), "everything in the bin"),
    });
    themeChanges.addEventListener("change", () => {
      for (const entry of this.entries.values()) entry.key = undefined;
      if (!this.host.hidden) this.show();
    });
  }

  show(): void {
    const [list, { shelf }] = [element("#shelf-list"), this.desk];
    const binned = shelf.inBin();
    this.showsBin &&= binned.length > 0;
    const docs = this.showsBin ? binned : shelf.all();
    const listed = new Set(docs);
    this.showHead(binned.length);
    for (const [doc, { item }] of this.entries) {
      if (listed.has(doc)) continue;
      // The keyboard stays in the list.
      const neighbour = item.nextElementSibling ?? item.previousElementSibling;
      if (neighbour && item.contains(document.activeElement)) element(".thumbnail", neighbour).focus();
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
    this.showsBin = false;
  }

  private showHead(binned: number): void {
    const [{ showsBin }, { shelf }] = [this, this.desk];
    const isEmpty = shelf.all().length === 0;
    this.host.classList.toggle("bin", showsBin);
    write("#shelf-heading", showsBin ? "The bin" : "Your shelf");
    write("#shelf-purpose", showsBin ? WORDS.bin : WORDS.shelf);
    write("#shelf-bin", `Bin (${binned})`);
    Object.assign(element("#shelf-bin"), { hidden: binned === 0, ariaPressed: String(showsBin) });
    write("#shelf-keeping p", shelf.isPersistent ? WORDS.persistent : WORDS.evictable);
    element("#shelf-keeping").classList.toggle("warning", !shelf.isPersistent && !isEmpty);
    element("#shelf-backup").hidden = isEmpty;
    element("#shelf-keeping").hidden = showsBin;
    element("#shelf-binned").hidden = !showsBin;
  }

  private entryOf(doc: Doc): Entry {
    const entry = this.entries.get(doc) ?? { item: this.itemFor(doc), name: "" };
    this.entries.set(doc, entry);
    const { item } = entry;
    const [atRisk, { changed, deleted }] = [this.desk.shelf.isAtRisk(doc), doc.version];
    item.classList.toggle("at-risk", atRisk);
    element("time", item).textContent = atRisk ? "Not saved" : deleted ? daysLeft(deleted) : ago(changed);
    if (entry.key === doc.version.key) return entry;
    const [{ name, detail }, thumbnail] = this.cardOf(doc);
    Object.assign(entry, { key: doc.version.key, name: doc.state.title || name });
    item.ariaLabel = entry.name;
    const field = find("input", HTMLInputElement, item);
    Object.assign(field, { placeholder: name, readOnly: Boolean(deleted) });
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
    const { desk } = this;
    return (
      tried(() => drawn(desk.kindOf(doc)?.card(doc.state, desk.library) ?? UNREADABLE)) ?? drawn(UNREADABLE)
    );
  }

  private itemFor(doc: Doc): HTMLElement {
    const { desk } = this;
    const item = element("li", fromTemplate("entry"));
    const field = find("input", HTMLInputElement, item);
    const name = () => this.entries.get(doc)?.name ?? "";
    // The second click of a double click would land on the entry that has slid into this one's place.
    const offer = (action: string, act: () => unknown) =>
      on(element(`[data-do=${action}]`, item), "click", (event) => (event as MouseEvent).detail < 2 && act());
    offer("resume", () => desk.open(doc));
    offer("rename", () => {
      field.focus();
      field.select();
    });
    offer("download", async () =>
      download(name(), "ninefold.json", "application/json", await this.packed(doc)),
    );
    offer("delete", () => {
      tell(`“${name()}” is in the bin.`, { label: "Undo", act: () => doc.moveTo("shelf") });
      desk.discard(doc);
    });
    offer("restore", () => {
      tell(`“${name()}” is back on the Shelf.`);
      doc.moveTo("shelf");
    });
    offer("destroy", () => this.destroy([doc], `“${name()}”`));
    let oldTitle = "";
    on(field, "focus", () => (oldTitle = doc.state.title));
    on(field, "input", () => doc.edit({ title: field.value.trim() }, "title"));
    field.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" || key === "Escape") field.blur();
      if (key === "Escape") doc.edit({ title: oldTitle }, "title");
    });
    return item;
  }

  private destroy(docs: Doc[], what: string): void {
    if (!confirm(`Delete ${what} for good? This cannot be undone.`)) return;
    dismiss();
    for (const doc of docs) this.desk.shelf.destroy(doc);
  }

  /** Even a document that cannot be read can be taken away. */
  private async packed(doc: Doc): Promise<string> {
    const record = tried(() => this.desk.kindOf(doc)?.record(doc.state, this.desk.library));
    return pack(doc.version, record, await this.desk.shelf.file(doc));
  }
}

function drawn(card: Card): [Card, HTMLElement] {
  const { thumbnail } = card;
  return [
    card,
    typeof thumbnail === "string" ? created("code", thumbnail.slice(0, 400)) : thumbnailOf(thumbnail),
  ];
}

function daysLeft(deleted: number): string {
  return `${counted(Math.max(1, Math.ceil(DAYS_IN_BIN - (Date.now() - deleted) / DAY)), "day")} left`;
}

function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return "Just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)} h ago` : new Date(time).toLocaleDateString();
}
