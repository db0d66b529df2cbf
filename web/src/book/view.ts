// The Shelf's form for printing its puzzles as a book or a sheet.

import { fromBase64 } from "ninefold/binding";
import type { Desk } from "../desk";
import { choice, counted, element, find, fromTemplate, input, mount, write } from "../dom";
import { download } from "../files";
import { Job } from "../job";
import { recall, remember } from "../memory";
import { dismiss, on } from "../notice";
import { prose, RULE_NAMES, summary, type Titled } from "../puzzles";
import type { Doc, State } from "../shelf/doc";
import html from "./view.html";

const HOW = "Puzzles are printed in rising difficulty. Their names appear only with the solutions.";

/** The form as it was left: its fields by name, and the boxes that were ticked or unticked, by `Offer.key`. */
interface Draft {
  fields: Record<string, string>;
  ticks: Record<string, boolean>;
}

interface Offer {
  key: string;
  titled: Titled;
  /** When it got its title. */
  named: number;
  /** A game of Mines seldom has one solution, so it starts unticked. */
  isGame: boolean;
}

export class BookForm {
  private readonly host: HTMLFormElement;
  private readonly job: Job;
  private offers: Offer[] = [];
  private readonly ticks: Draft["ticks"];
  /** Reading a batch is too slow to repeat at every change to the shelf. */
  private readonly found = new WeakMap<State, Titled[]>();

  constructor(
    private readonly desk: Desk,
    private readonly opener: HTMLElement,
    place: HTMLElement,
  ) {
    this.host = mount(html, place) as HTMLFormElement;
    this.job = new Job(desk.modules);
    const draft = recall<Draft>("book");
    this.ticks = draft?.ticks ?? {};
    for (const field of this.host.querySelectorAll<HTMLInputElement>("[name]"))
      field.value = draft?.fields[field.name] ?? field.value;
    on(opener, "click", () => this.toggle(Boolean(this.host.hidden)));
    on(element("#book-close"), "click", () => this.toggle(false));
    on(element("#book-all"), "click", () => this.tickAll(true));
    on(element("#book-none"), "click", () => this.tickAll(false));
    on(this.host, "input", () => this.keep());
    on(this.host, "submit", () => this.print());
  }

  /** Follows the shelf. */
  show(): void {
    if (this.host.hidden) return;
    this.offers = this.gather();
    element("#book-puzzles").replaceChildren(...this.offers.map((offer) => this.row(offer)));
    this.showTrim();
    this.say(this.offers.length > 0 ? HOW : "The shelf has no puzzle yet. Open, generate or make one first.");
  }

  private toggle(isOpen: boolean): void {
    this.host.hidden = !isOpen;
    this.opener.ariaExpanded = String(isOpen);
    this.show();
    (isOpen ? element("select", this.host) : this.opener).focus();
  }

  /**
   * The oldest first, which decides between puzzles of equal difficulty. A drawing and a game of it are one puzzle,
   * with the name that either was given last.
   */
  private gather(): Offer[] {
    const offers = new Map<string, Offer>();
    for (const doc of this.desk.shelf.all().toReversed()) {
      const { id, named = 0 } = doc.version;
      const found = this.found.get(doc.state) ?? this.puzzlesIn(doc);
      this.found.set(doc.state, found);
      found.forEach((titled, index) => {
        const { rules, clues, mines, marks } = titled.puzzle;
        const puzzle = JSON.stringify([rules, clues, mines, marks?.join().match(/[X.]/) && marks]);
        const twin = offers.get(puzzle);
        if (twin?.titled.title && (!titled.title || named <= twin.named)) return;
        const isGame = this.desk.kindOf(doc)?.tab === "mines";
        offers.set(puzzle, { key: `${id} ${index}`, titled, named, isGame });
      });
    }
    return [...offers.values()];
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

  private isTicked({ key, isGame }: Offer): boolean {
    return this.ticks[key] ?? !isGame;
  }

  private row(offer: Offer): HTMLElement {
    const [row, { key, titled }] = [element("label", fromTemplate("book-puzzle")), offer];
    const box = find("input", HTMLInputElement, row);
    box.checked = this.isTicked(offer);
    on(box, "input", () => (this.ticks[key] = box.checked));
    element("b", row).textContent = titled.title || RULE_NAMES[titled.puzzle.rules];
    element("span", row).textContent = summary(titled);
    return row;
  }

  private tickAll(isTicked: boolean): void {
    for (const { key } of this.offers) this.ticks[key] = isTicked;
    this.keep();
    this.show();
  }

  private keep(): void {
    const ticks = Object.fromEntries(this.offers.map((offer) => [offer.key, this.isTicked(offer)]));
    remember("book", { fields: Object.fromEntries(new FormData(this.host)), ticks });
    this.showTrim();
  }

  private showTrim(): void {
    element("#book-trim").hidden = choice(this.host, "paper") !== "";
  }

  private say(text: string, isWarning = false): void {
    write("#book-status", text);
    element("#book-status").classList.toggle("warning", isWarning);
  }

  private async print(): Promise<void> {
    const { host } = this;
    const chosen = this.offers.filter((offer) => this.isTicked(offer)).map(({ titled }) => titled);
    const [title, form] = [input(host, "title").value, choice<"book" | "sheet">(host, "form")];
    dismiss();
    const printed = await this.job.run(`Making the ${form}`, "book", {
      puzzles: chosen.map(({ title, puzzle }) => [title, puzzle]),
      request: {
        title,
        author: input(host, "author").value,
        paper: choice(host, "paper") || input(host, "trim").value,
        sheet: form === "sheet",
      },
    });
    if ("faults" in printed) {
      const named = printed.faults.map(([index, fault]) => {
        const titled = chosen[index] as Titled;
        return `“${titled.title || summary(titled)}”: ${fault.message}`;
      });
      return this.say(prose([...named, "Nothing was made; untick or mend what is named"]), true);
    }
    const bytes = fromBase64(printed.pdf);
    download(title || form, "pdf", "application/pdf", bytes);
    const made = `${counted(chosen.length, "puzzle")} on ${counted(printed.pages, "page")}`;
    this.say(prose([made, ...printed.notes.map((note) => note.text)]), printed.notes.length > 0);
  }
}
