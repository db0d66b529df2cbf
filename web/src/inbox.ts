// Where a file, a pasted text or a link goes. Each starts a document of its own.

import type { Asked } from "ninefold/binding";
import type { Desk } from "./desk";
import { counted } from "./dom";
import { stored } from "./files";
import { Job } from "./job";
import { fragmentOf, puzzleInLink } from "./link";
import type { Importer } from "./make/import";
import { isForBrowser } from "./make/source";
import { fitsMines, recorded, SWEEP } from "./mines/kind";
import { complain, messageOf, tell } from "./notice";
import { openFile } from "./open/kind";
import { play } from "./play/kind";
import { prose, type Titled } from "./puzzles";
import { puzzleInSvg } from "./share";
import type { Doc } from "./shelf/doc";
import type { StoredFile } from "./shelf/store";
import { documentsIn, isPacked, unpack } from "./shelf/transfer";
import { tried } from "./tried";

/** No link, replay or sheet that the page writes is longer. */
const LONGEST_OWN = 2 ** 25;

const UNASKED: Asked<"open"> = { options: {}, index: 0 };

export class Inbox {
  private readonly job: Job;

  constructor(
    private readonly desk: Desk,
    private readonly importer: Importer,
  ) {
    this.job = new Job(desk.modules);
  }

  async receive(given: File): Promise<void> {
    const { desk, importer } = this;
    const start = new Uint8Array(await given.slice(0, 1024).arrayBuffer());
    const head = new TextDecoder().decode(start);
    // No limit on a file's size may keep a backup from being restored.
    if (isPacked(head)) return this.restore(new Uint8Array(await given.arrayBuffer()));
    const file = await stored(given);
    const text = () => new TextDecoder().decode(file.bytes);
    if (given.size <= LONGEST_OWN && /^\s*(https?:|<)/.test(head)) {
      const fragment = fragmentOf(text());
      if (fragment) return this.follow(fragment, desk.place === "make");
      const titled = puzzleInSvg(text());
      if (titled) return this.openPuzzle(titled, desk.place === "make");
    }
    if (isForBrowser(file)) return importer.picture(file);
    const isPicture = tried(() => desk.library.ask("glance", UNASKED, start))?.opened === null;
    if (isPicture) return this.openPicture(file);
    if (this.openReplay(file)) return;
    if (desk.place !== "make" || !(await importer.text(file))) openFile(desk, file);
  }

  /** Opens the puzzle in one of the page's links. */
  async follow(fragment: string, inMake = false): Promise<void> {
    try {
      await this.openPuzzle(puzzleInLink(fragment, this.desk.library), inMake);
    } catch (error) {
      complain(prose(["This link cannot be opened", messageOf(error)]));
    }
  }

  /** One document is opened, and several are shown on the shelf. A damaged one keeps no other from returning. */
  private async restore(bytes: Uint8Array): Promise<void> {
    const { desk } = this;
    const [docs, faults]: [Doc[], unknown[]] = [[], []];
    for (const text of documentsIn(bytes)) {
      try {
        docs.push(await desk.shelf.restore(...unpack(text, desk.kinds)));
      } catch (error) {
        faults.push(error);
      }
    }
    if (!docs[0]) throw faults[0];
    if (docs.length + faults.length === 1) return desk.open(docs[0]);
    desk.turnTo("shelf");
    const restored = `The Shelf has ${counted(docs.length, "document")} from this backup.`;
    if (faults.length === 0) tell(restored);
    else complain(`${restored} ${faults.length} more could not be read: ${messageOf(faults[0])}.`);
  }

  private async openPuzzle(titled: Titled, inMake: boolean): Promise<void> {
    if (inMake && titled.puzzle.rules === "mosaic") await this.importer.puzzle(titled);
    else play(this.desk, titled);
  }

  /** Tells whether the file was one. That of a board too large for Mines is left to Open. */
  private openReplay({ name, bytes }: StoredFile): boolean {
    const { desk } = this;
    const record =
      bytes.byteLength <= LONGEST_OWN && desk.library.ask("replay", { name }, new Uint8Array(bytes));
    if (!record || !fitsMines(record)) return false;
    desk.start(SWEEP, { ...recorded(record, desk.library), title: name.replace(/\.\w+$/, "") });
    return true;
  }

  /** One with no grid is a drawing for Make, unless it is a photograph that was given to Open. */
  private async openPicture(file: StoredFile): Promise<void> {
    const { desk, importer } = this;
    if (desk.place === "make") return importer.picture(file);
    const isInOpen = desk.place === "open";
    if (isInOpen && file.type === "image/jpeg") return openFile(desk, file);
    const { opened } = await this.job.run(
      "Reading the picture",
      "screenshot",
      UNASKED,
      new Uint8Array(file.bytes),
    );
    if (opened) return openFile(desk, file);
    await importer.picture(file);
    if (isInOpen)
      tell("No grid was found in the picture.", {
        label: "Mark its corners",
        act: () => openFile(desk, file),
      });
  }
}
