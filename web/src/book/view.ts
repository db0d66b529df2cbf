// The Shelf's form for printing its puzzles as a book or a sheet.

import { fromBase64, NinefoldError } from "ninefold/binding";
import type { Puzzle } from "ninefold/types";
import type { Face } from "../board/tile";
import type { Desk } from "../desk";
import { choice, counted, element, find, fromTemplate, input, mount, write } from "../dom";
import { download } from "../files";
import { Job } from "../job";
import { recall, remember } from "../memory";
import { dismiss, on, onClicks } from "../notice";
import { unanswered } from "../open/findings";
import { prose, RULE_NAMES, summary, type Titled } from "../puzzles";
import type { Doc, State } from "../shelf/doc";
import { thumbnailOf } from "../shelf/thumbnail";
import { tried } from "../tried";
import { arrangeable } from "./arranging";
import html from "./view.html";

const HOW = "Drag a puzzle to its place, or press ↑ and ↓ on it. Names appear only with the solutions.";

/** The form as it was left: its fields by name, and the ticks and the order of its rows, by `Offer.key`. */
interface Draft {
  fields: Record<string, string>;
  ticks: Record<string, boolean>;
  order?: string[];
}

interface Offer {
  key: string;
  titled: Titled;
  /** When it got its title. */
  named: number;
  /** A game of Mines seldom has one solution, so it starts unticked. */
  isGame: boolean;
  /** What it hides, if it was made here. */
  picture: Face | undefined;
}

export class BookForm {
  private readonly host: HTMLFormElement;
  private readonly job: Job;
  private offers: Offer[] = [];
  private readonly ticks: Draft["ticks"];
  private order: string[];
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
    this.order = draft?.order ?? [];
    for (const field of this.host.querySelectorAll<HTMLInputElement>("[name]"))
      field.value = draft?.fields[field.name] ?? field.value;
    on(opener, "click", () => this.toggle(Boolean(this.host.hidden)));
    onClicks("book", {
      close: () => this.toggle(false),
      all: () => this.tickAll(true),
      none: () => this.tickAll(false),
      english: async () =>
        download("wording", "txt", "text/plain", await this.job.run("Loading", "wording", null)),
    });
    arrangeable(element("#book-puzzles"), (row) => this.arrange(row));
    on(this.host, "input", () => this.keep());
    on(this.host, "submit", () => this.print());
  }

  /** Follows the shelf. */
  show(): void {
    if (this.host.hidden) return;
    // Those that are new since the last arrangement come last.
    const places = new Map(this.order.map((key, place) => [key, place]));
    const place = ({ key }: Offer) => places.get(key) ?? places.size;
    this.offers = this.gather().sort((one, other) => place(one) - place(other));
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
        const kind = this.desk.kindOf(doc);
        const own = kind?.tab === "make" ? kind.card(doc.state, this.desk.library).thumbnail : undefined;
        const picture = typeof own === "object" ? own : twin?.picture;
        const keepsName = twin?.titled.title && (!titled.title || named <= twin.named);
        const offer = keepsName
          ? twin
          : { key: `${id} ${index}`, titled, named, isGame: kind?.tab === "mines" };
        offers.set(puzzle, { ...offer, picture });
      });
    }
    return [...offers.values()];
  }

  /** None of a document that cannot be read, which the shelf itself lists as that. */
  private puzzlesIn(doc: Doc): Titled[] {
    const [kind, { library }] = [this.desk.kindOf(doc), this.desk];
    return [tried(() => kind?.batch?.(doc.state, library) ?? kind?.puzzle(doc.state, library)) ?? []].flat();
  }

  private isTicked({ key, isGame }: Offer): boolean {
    return this.ticks[key] ?? !isGame;
  }

  private row(offer: Offer): HTMLElement {
    const [row, { key, titled, picture }] = [element("div", fromTemplate("book-puzzle")), offer];
    const box = find("input", HTMLInputElement, row);
    const name = titled.title || RULE_NAMES[titled.puzzle.rules];
    box.checked = this.isTicked(offer);
    on(box, "input", () => (this.ticks[key] = box.checked));
    row.dataset.key = key;
    element("button", row).ariaLabel = `Move ${name}`;
    element("i", row)
      .appendChild(thumbnailOf(picture ?? unanswered(titled.puzzle)))
      .removeAttribute("style");
    element("b", row).textContent = name;
    element("small", row).textContent = summary(titled);
    return row;
  }

  /** Follows the move of a row. */
  private arrange(moved: HTMLElement): void {
    const rows = [...element("#book-puzzles").children] as HTMLElement[];
    const offers = new Map(this.offers.map((offer) => [offer.key, offer]));
    this.offers = rows.flatMap((row) => offers.get(row.dataset.key ?? "") ?? []);
    this.order = this.offers.map((offer) => offer.key);
    find("[name=order]", HTMLSelectElement, this.host).value = "given";
    this.keep();
    this.say(`${element("b", moved).textContent} is now ${rows.indexOf(moved) + 1} of ${rows.length}.`);
  }

  private tickAll(isTicked: boolean): void {
    for (const { key } of this.offers) this.ticks[key] = isTicked;
    this.keep();
    this.show();
  }

  private keep(): void {
    const ticks = Object.fromEntries(this.offers.map((offer) => [offer.key, this.isTicked(offer)]));
    remember("book", { fields: Object.fromEntries(new FormData(this.host)), ticks, order: this.order });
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
    const [wording, font] = await Promise.all(
      ["#book-wording", "#book-font"].map((id) => find(id, HTMLInputElement).files?.[0]?.arrayBuffer()),
    );
    const request = {
      title,
      author: input(host, "author").value,
      notice: find("textarea", HTMLTextAreaElement, host).value,
      order: choice<"given" | "difficulty">(host, "order"),
      wording: wording && textOf(wording),
      paper: choice(host, "paper") || input(host, "trim").value,
      sheet: form === "sheet",
    };
    const puzzles = chosen.map(({ title, puzzle }): [string, Puzzle] => [title, puzzle]);
    const printed = await this.job
      .run(`Making the ${form}`, "book", { puzzles, request }, font && new Uint8Array(font))
      .catch((error) => {
        if (!(error instanceof NinefoldError && error.kind === "missing-characters")) throw error;
        find("details", HTMLDetailsElement, host).open = true;
        throw new Error(`${error.message}; choose a font that has them`);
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

function textOf(file: ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(file);
  } catch {
    throw new Error("the wording is not UTF-8 text; save it in that encoding");
  }
}
