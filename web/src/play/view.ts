// The Play tab.

import type { Asked } from "ninefold/binding";
import type { Puzzle, PuzzleRequest, Rules } from "ninefold/types";
import type { Desk, View } from "../desk";
import { choice, difficultyIn, element, input, mount, sizeIn } from "../dom";
import { Job } from "../job";
import type { Importer } from "../make/import";
import { complain, dismiss, on } from "../notice";
import { gradeOf, outcomeOf, prose, randomSeed, type Titled } from "../puzzles";
import { addSharing } from "../share";
import { PlayArea } from "./area";
import type { Played } from "./game";
import type { Hint } from "./hint";
import { PLAYED, play, puzzleDoc, unplayed } from "./kind";
import html from "./view.html";

const HEART = [
  "...........",
  "..XX...XX..",
  ".XXXX.XXXX.",
  ".X.XXXXXXX.",
  ".XXXXXXXXX.",
  "..XXXXXXX..",
  "...XXXXX...",
  "....XXX....",
  ".....X.....",
  "...........",
];
const EXAMPLE: Asked<"generate"> = { request: { picture: HEART, level: "basic" }, seed: "1" };

export class PlayView extends PlayArea implements View<Played> {
  readonly kind = PLAYED;
  private readonly hintJob: Job;
  private readonly refreshSharing: () => void;

  constructor(
    private readonly desk: Desk,
    importer: Importer,
  ) {
    super(mount(html), desk.library);
    this.hintJob = new Job(desk.modules);
    const titled = () => this.game && PLAYED.puzzle(this.game.doc.state, desk.library);
    this.refreshSharing = addSharing(element("#play-share"), desk, titled);
    const [form, generating] = [element("#play-new"), new Job(desk.modules)];
    on(form, "input", () =>
      element("[name=level]", form).toggleAttribute("disabled", difficultyIn(form) !== undefined),
    );
    on(form, "submit", async () => {
      const seed = input(form, "seed").value || randomSeed();
      const { rows, cols } = sizeIn(form);
      const grade = gradeOf(choice(form, "level"), difficultyIn(form));
      const request: PuzzleRequest = { size: [rows, cols], rules: choice<Rules>(form, "rules"), ...grade };
      dismiss();
      const made = await generating.run("Making a puzzle", "generate", { request, seed });
      const { puzzle, level, difficulty } = outcomeOf(made);
      desk.open(puzzleDoc(desk, { puzzle, title: "", level, difficulty, seed }), true);
      if (made.summary.length > 0) complain(prose(made.summary));
    });
    on(element("#play-example"), "click", () => play(desk, this.example()));
    on(element("#play-edit"), "click", () => {
      const puzzle = titled();
      return puzzle && importer.puzzle(puzzle);
    });
  }

  blank(): Played {
    return unplayed(this.example(), this.desk.library);
  }

  key(event: KeyboardEvent): boolean {
    const key = event.key.toLowerCase();
    // In a menu, a letter chooses an option.
    if (key === "h" && !(event.target instanceof HTMLSelectElement)) this.button("hint").click();
    else if (key === "escape") this.closeHint();
    else return false;
    return true;
  }

  protected findHint(record: Puzzle): Promise<Hint> {
    return this.hintJob.run("Looking for a step", "hint", { record });
  }

  protected fail(error: unknown): void {
    complain(error);
  }

  protected override closeHint(): void {
    this.hintJob.cancel();
    super.closeHint();
  }

  protected override showHint(): void {
    super.showHint();
    scrollTo(0, 0);
  }

  protected override render(): void {
    super.render();
    element("#play-edit").hidden = this.game?.doc.state.puzzle.rules !== "mosaic";
    this.refreshSharing();
  }

  private example(): Titled {
    const { puzzle, level } = outcomeOf(this.desk.library.ask("generate", EXAMPLE));
    return { puzzle, title: "A first Mosaic", level };
  }
}
