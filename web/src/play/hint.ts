// A hint on its way from where, through why, to the move.

import type { Completion, Hinted, Pos, Rows, Told } from "ninefold/types";
import { at, placeName, prose } from "../puzzles";
import { Chain } from "./chain";
import type { Game } from "./game";

export type Hint = Pick<Told<Hinted>, "answer" | "heading" | "summary" | "places">;

export class Hinting {
  explained: boolean;
  readonly move: Completion;
  readonly wrong: Pos[];
  /** The clues that a step uses, or that a wrong mark contradicts. */
  readonly clues: Pos[];
  /** The cells to look at. */
  readonly region: Pos[];
  private readonly restsOnAll: boolean;
  private readonly argument: Chain | undefined;

  /** `marks` are as they stood when it was asked for. */
  constructor(
    private readonly told: Hint,
    private readonly marks: Rows,
  ) {
    const { answer } = told;
    const steps = "hint" in answer ? answer.steps : [];
    this.move = { filled: steps.flatMap((step) => step.filled), empty: steps.flatMap((step) => step.empty) };
    this.wrong = ("hint" in answer && answer.wrong_marks) || [];
    this.clues =
      ("conflict" in answer ? answer.conflict?.clues : undefined) ?? steps.flatMap((step) => step.clues);
    this.region = told.places;
    this.restsOnAll = steps.some((step) => step.total);
    this.argument = steps[0]?.lines && new Chain(steps[0].lines);
    this.explained = !this.hasMove;
  }

  /** The case argument that is being followed, once it is explained. */
  get chain(): Chain | undefined {
    return this.explained ? this.argument : undefined;
  }

  get focus(): Pos | undefined {
    const line = this.chain?.line;
    return (
      line?.clues[0] ?? line?.filled[0] ?? line?.empty[0] ?? this.wrong[0] ?? this.clues[0] ?? this.region[0]
    );
  }

  /** A heading, a paragraph, and what the hint button does next. */
  get advice(): [string, string, string] {
    const { told, focus, wrong, chain } = this;
    if (!focus || !this.hasMove) return [told.heading, prose(told.summary), "Close"];
    if (chain)
      return [
        `${told.heading}: line ${chain.at + 1} of ${chain.lines.length}`,
        "",
        chain.isAtEnd ? "Do it" : "Next line",
      ];
    if (this.explained) return [told.heading, prose(told.summary), wrong.length > 0 ? "Remove it" : "Do it"];
    const where =
      wrong.length > 0 ? "A mark in the highlighted area is wrong." : `Look around ${placeName(focus)}.`;
    return ["Where to look", where, "Show why"];
  }

  /** Does what the hint button says. False once that was the move itself. */
  advance(game: Game): boolean {
    const { chain } = this;
    if (!this.explained) this.explained = true;
    else if (chain && !chain.isAtEnd) chain.at++;
    else {
      if (this.wrong.length > 0) game.takeBack(this.wrong);
      else game.make(this.move);
      return false;
    }
    return true;
  }

  /** It can be followed by hand: it stands until its move is made, or a mark that it rests on is changed. */
  stands(now: Rows): boolean {
    const { marks, move } = this;
    if (!this.hasMove) return marks.join() === now.join();
    const kept = (pos: Pos) => at(marks, pos) === "?" || at(marks, pos) === at(now, pos);
    if (this.wrong.length > 0) return this.wrong.every(kept);
    if (move.filled.every((pos) => at(now, pos) === "X") && move.empty.every((pos) => at(now, pos) === "."))
      return false;
    if (!this.restsOnAll) return this.region.every(kept);
    return marks.every((line, row) => line === now[row] || [...line].every((_, col) => kept([row, col])));
  }

  private get hasMove(): boolean {
    return this.wrong.length + this.move.filled.length + this.move.empty.length > 0;
  }
}
