// The Shelf's form for printing its puzzles as a book or a sheet.

import type { Desk } from "../desk";
import { choice, counted, element, find, fromTemplate, input, mount, write } from "../dom";
import { download } from "../files";
import { Job } from "../job";
import { dismiss, on } from "../notice";
import { prose, RULE_NAMES, summary, type Titled } from "../puzzles";
import type { Doc, State } from "../shelf/doc";
import html from "./view.html";

const HOW = "Puzzles are printed in rising difficulty. Their names appear only with the solutions.";

export class BookForm {
  private readonly host: HTMLElement;
  private readonly job: Job;
  /** By the puzzle's JSON, so that a drawing and a game of it are one. */
  private offered = new Map<string, Titled>();
  private readonly leftOut = new Set<string>();
  /** Reading a batch is too slow to repeat at every change to the shelf. */
  private readonly found = new WeakMap<State, Titled[]>();

  constructor(
    private readonly desk: Desk,
    private readonly opener: HTMLElement,
    place: HTMLElement,
  ) {
    this.host = mount(html, place);
    this.job = new Job(desk.module);
    on(opener, "click", () => this.toggle(Boolean(this.host.hidden)));
    on(element("#book-close"), "click", () => this.toggle(false));
    on(element("#book-all"), "click", () => this.leaveOut([]));
    on(element("#book-none"), "click", () => this.leaveOut([...this.offered.keys()]));
    on(element("[name=paper]", this.host), "change", () => {
      element("#book-trim").hidden = choice(this.host, "paper") !== "";
    });
    on(this.host, "submit", () => this.print());
  }

  /** Follows the shelf. */
  show(): void {
    if (this.host.hidden) return;
    this.offered = new Map();
    for (const titled of this.puzzles()) {
      const { rules, clues, mines, marks } = titled.puzzle;
      const key = JSON.stringify([rules, clues, mines, marks?.join().match(/[X.]/) && marks]);
      if (!this.offered.get(key)?.title) this.offered.set(key, titled);
    }
    element("#book-puzzles").replaceChildren(
      ...[...this.offered].map(([key, titled]) => this.row(key, titled)),
    );
    this.say(this.offered.size > 0 ? HOW : "The shelf has no puzzle yet. Open, generate or make one first.");
  }

  private toggle(isOpen: boolean): void {
    this.host.hidden = !isOpen;
    this.opener.ariaExpanded = String(isOpen);
    this.show();
    (isOpen ? element("select", this.host) : this.opener).focus();
  }

  /** The oldest first, which decides between puzzles of equal difficulty. */
  private puzzles(): Titled[] {
    return this.desk.shelf
      .all()
      .toReversed()
      .flatMap((doc) => {
        const found = this.found.get(doc.state) ?? this.puzzlesIn(doc);
        this.found.set(doc.state, found);
        return found;
      });
  }

  private puzzlesIn(doc: Doc): Titled[] {
    const [kind, { library }] = [this.desk.kindOf(doc), this.desk];
    try {
      return [kind?.batch?.(doc.state, library) ?? kind?.puzzle(doc.state, library) ?? []].flat();
    } catch {
      // The shelf itself lists it as unreadable.
      return [];
    }
  }

  private row(key: string, titled: Titled): HTMLElement {
    const row = element("label", fromTemplate("book-puzzle"));
    const box = find("input", HTMLInputElement, row);
    box.checked = !this.leftOut.has(key);
    box.addEventListener("change", () => this.leftOut[box.checked ? "delete" : "add"](key));
    element("b", row).textContent = titled.title || RULE_NAMES[titled.puzzle.rules];
    element("span", row).textContent = summary(titled);
    return row;
  }

  private leaveOut(keys: string[]): void {
    this.leftOut.clear();
    for (const key of keys) this.leftOut.add(key);
    this.show();
  }

  private say(text: string, isWarning = false): void {
    write("#book-status", text);
    element("#book-status").classList.toggle("warning", isWarning);
  }

  private async print(): Promise<void> {
    const { host } = this;
    const chosen = [...this.offered].filter(([key]) => !this.leftOut.has(key)).map(([, titled]) => titled);
    const [title, form] = [input(host, "title").value, choice<"book" | "sheet">(host, "form")];
    dismiss();
    const printed = await this.job.run(`Making the ${form}`, "book", {
      puzzles: chosen.map(({ title, puzzle }) => ({ name: title, puzzle })),
      title,
      author: input(host, "author").value,
      paper: choice(host, "paper") || input(host, "trim").value,
      sheet: form === "sheet",
    });
    if ("faults" in printed) {
      const named = printed.faults.map(({ index, fault }) => {
        const titled = chosen[index] as Titled;
        return `“${titled.title || summary(titled)}”: ${fault.message}`;
      });
      return this.say(prose([...named, "Nothing was made; untick or mend what is named"]), true);
    }
    const bytes = Uint8Array.from(atob(printed.pdf), (byte) => byte.charCodeAt(0));
    download(title || form, "pdf", "application/pdf", bytes);
    const made = `${counted(chosen.length, "puzzle")} on ${counted(printed.pages, "page")}`;
    this.say(prose([made, ...printed.notes.map((note) => note.text)]), printed.notes.length > 0);
  }
}
