// Where a file, a pasted text or a link goes. Each starts a document of its own.

import type { Desk } from "./desk";
import type { Asked } from "./engine/protocol";
import { stored } from "./files";
import { Job } from "./job";
import { fragmentOf, recordIn, titledFrom } from "./link";
import type { Importer } from "./make/import";
import { isForBrowser } from "./make/source";
import { complain, messageOf } from "./notice";
import { openFile } from "./open/kind";
import { puzzleDoc } from "./play/kind";
import type { Titled } from "./puzzles";
import { puzzleInSvg } from "./share";
import type { StoredFile } from "./shelf/store";
import { isPacked, unpack } from "./shelf/transfer";

/** No link, and no sheet that the page writes, is longer. */
const LONGEST_OWN = 2 ** 25;

const UNASKED: Asked<"open"> = { name: "", rules: null, symbols: [], index: 0 };

export class Inbox {
  private readonly job: Job;

  constructor(
    private readonly desk: Desk,
    private readonly importer: Importer,
  ) {
    this.job = new Job(desk.module);
  }

  async receive(given: File): Promise<void> {
    const { desk, importer } = this;
    const file = await stored(given);
    const start = new Uint8Array(file.bytes.slice(0, 1024));
    const head = new TextDecoder().decode(start);
    const text = () => new TextDecoder().decode(file.bytes);
    if (isPacked(head)) return desk.open(desk.shelf.add(...unpack(text(), desk.kinds)));
    if (given.size <= LONGEST_OWN && /^\s*(https?:|<)/.test(head)) {
      const fragment = fragmentOf(text());
      if (fragment) return this.follow(fragment, desk.place === "make");
      const titled = puzzleInSvg(text());
      if (titled) return this.openPuzzle(titled, desk.place === "make");
    }
    if (isForBrowser(file)) return importer.picture(file);
    if (this.isPicture(start))
      return desk.place !== "make" && (await this.isScreenshot(file))
        ? openFile(desk, file)
        : importer.picture(file);
    if (desk.place !== "make" || !(await importer.text(file))) openFile(desk, file);
  }

  /** Opens the puzzle in one of the page's links. */
  async follow(fragment: string, inMake = false): Promise<void> {
    try {
      await this.openPuzzle(titledFrom(await recordIn(fragment)), inMake);
    } catch (error) {
      complain(`This link cannot be opened: ${messageOf(error)}.`);
    }
  }

  private async openPuzzle(titled: Titled, inMake: boolean): Promise<void> {
    if (inMake && titled.puzzle.rules === "mosaic") await this.importer.puzzle(titled);
    else this.desk.open(puzzleDoc(this.desk, titled));
  }

  private async isScreenshot({ bytes }: StoredFile): Promise<boolean> {
    const { opened } = await this.job.run("Reading the picture", "open", UNASKED, new Uint8Array(bytes));
    return opened.kind !== "picture";
  }

  private isPicture(start: Uint8Array): boolean {
    try {
      return this.desk.library.ask("glance", UNASKED, start)?.opened.kind === "picture";
    } catch {
      return false;
    }
  }
}
