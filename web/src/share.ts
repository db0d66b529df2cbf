// The ways that a puzzle leaves the page: as a link, as a file and on paper.

import type { Instance } from "ninefold/binding";
import type { Desk } from "./desk";
import { element, stamp } from "./dom";
import type { Modules } from "./engine/modules";
import { copy, download } from "./files";
import { linkTo, titledFrom } from "./link";
import { complain, messageOf, on, tell } from "./notice";
import { prose, type Titled } from "./puzzles";

const SVG = "image/svg+xml";

/** Gives a function that shows the buttons that suit the puzzle as it then is. */
export function addSharing(
  host: HTMLElement,
  { library, modules }: Desk,
  current: () => Titled | undefined,
): () => void {
  stamp(host, "share");
  const button = (name: string) => element(`[data-do=${name}]`, host);
  const offer = (name: string, action: (titled: Titled) => unknown) =>
    on(button(name), "click", () => {
      const titled = current();
      return titled && action(titled);
    });
  const file = (format: "json" | "tatham", extension: string, type: string) =>
    offer(format, ({ puzzle, title }) => {
      const { text, notes } = library.ask("write", {
        records: [{ ...puzzle, id: title || undefined }],
        format,
      });
      download(title, extension, type, text);
      if (notes.length > 0) tell(prose(notes.map((note) => note.text)));
    });
  offer("link", (titled) => copy(linkTo(titled, library), "Link"));
  offer("print", async (titled) => {
    const warning = printWarning(titled, await modules.pictures());
    if (warning) complain(warning, { label: "Print anyway", act: () => print() });
    else print();
  });
  offer("svg", async (titled) =>
    download(titled.title, "svg", SVG, reopenable(titled, await modules.pictures())),
  );
  file("json", "json", "application/json");
  file("tatham", "txt", "text/plain");
  return () => {
    const rules = current()?.puzzle.rules;
    button("tatham").hidden = rules !== "mosaic";
    button("link").hidden = rules === "framed";
  };
}

function printWarning({ puzzle }: Titled, pictures: Instance): string | undefined {
  const note = pictures.ask("legibility", puzzle);
  return note ? prose([note.text, "Download the SVG to print it larger"]) : undefined;
}

function sheetOf({ puzzle, title }: Titled, pictures: Instance): Document {
  return new DOMParser().parseFromString(
    pictures.ask("draw", { record: puzzle, format: "svg", options: { title } }),
    SVG,
  );
}

/** The sheet, with the puzzle in its metadata. */
function reopenable(titled: Titled, pictures: Instance): string {
  const sheet = sheetOf(titled, pictures);
  const metadata = sheet.createElementNS(sheet.documentElement.namespaceURI, "metadata");
  metadata.id = "ninefold";
  metadata.textContent = JSON.stringify({
    ...titled.puzzle,
    title: titled.title,
    level: titled.level,
    difficulty: titled.difficulty,
  });
  sheet.documentElement.append(metadata);
  return new XMLSerializer().serializeToString(sheet);
}

/** The puzzle in an SVG that this page wrote. */
export function puzzleInSvg(svg: string): Titled | undefined {
  if (!svg.includes('<metadata id="ninefold">')) return undefined;
  const record = new DOMParser().parseFromString(svg, SVG).querySelector("metadata#ninefold")?.textContent;
  return record ? titledFrom(JSON.parse(record)) : undefined;
}

/** However printing is started, paper gets `current` and nothing else. */
export function printOnly(current: () => Titled | string | undefined, modules: Modules): void {
  const prepare = () => {
    const printout = element("#printout");
    try {
      const shown = current() ?? "There is no puzzle here to print. Open, generate or make one first.";
      printout.replaceChildren(
        typeof shown === "string" ? shown : sheetOf(shown, modules.picturesNow()).documentElement,
      );
      // The browser's own Print cannot be held up, so there the warning can only come beside it.
      const warning = typeof shown !== "string" && printWarning(shown, modules.picturesNow());
      if (warning) complain(warning);
    } catch (error) {
      printout.textContent = `This puzzle cannot be printed: ${messageOf(error)}.`;
    }
  };
  addEventListener("beforeprint", prepare);
  // Some browsers send no `beforeprint` for their own menu.
  matchMedia("print").addEventListener("change", ({ matches }) => matches && prepare());
}
