// The buttons that take a puzzle out of the page.

import { element, find, stamp } from "./dom";
import type { Instance } from "./engine/instance";
import { copy, download } from "./files";
import { linkTo } from "./link";
import { on } from "./notice";
import type { Titled } from "./puzzles";

const DOWNLOADS = [
  { format: "svg", extension: "svg", type: "image/svg+xml" },
  { format: "json", extension: "json", type: "application/json" },
  { format: "tatham", extension: "txt", type: "text/plain" },
] as const;

export function addSharing(host: HTMLElement, library: Instance, current: () => Titled | undefined): void {
  stamp(host, "share");
  const offer = (name: string, action: (titled: Titled) => unknown) =>
    on(element(`[data-do=${name}]`, host), "click", () => {
      const titled = current();
      return titled && action(titled);
    });
  offer("link", async (titled) => copy(await linkTo(titled), "Link"));
  offer("print", ({ puzzle, title }) => printSvg(library.ask("export", { puzzle, title, format: "svg" })));
  for (const { format, extension, type } of DOWNLOADS) {
    offer(format, ({ puzzle, title }) => {
      const stem = (title.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "puzzle").slice(0, 60).toLowerCase();
      download(`${stem}.${extension}`, type, library.ask("export", { puzzle, title, format }));
    });
  }
}

async function printSvg(svg: string): Promise<void> {
  const printout = find("#printout", HTMLImageElement);
  URL.revokeObjectURL(printout.src);
  printout.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await printout.decode();
  // Otherwise the browser's own Print would later show this puzzle in place of the page.
  addEventListener("pointerdown", () => printout.removeAttribute("src"), { once: true });
  print();
}
