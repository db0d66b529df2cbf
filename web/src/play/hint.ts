// A hint on its way from where, through why, to the move.

import type { Hint, Move, Pos, Rows, Told } from "../engine/protocol";
import { at, placeName, prose } from "../puzzles";

export class Hinting {
  explained: boolean;
  readonly move: Move;
  readonly wrong: Pos[];
  /** The clues that a step uses, or that a wrong mark contradicts. */
  readonly clues: Pos[];
  /** The cells to look at. */
  readonly region: Pos[];
  private readonly restsOnAll: boolean;

  /** `marks` are as they stood when it was asked for. */
  constructor(
    private readonly told: Told<Hint>,
    private readonly marks: Rows,
  ) {
    const { answer } = told;
    const steps = "hint" in answer ? answer.steps : [];
    this.move = { filled: steps.flatMap((step) => step.filled), empty: steps.flatMap((step) => step.empty) };
    this.wrong = ("hint" in answer && answer.wrong_marks) || [];
    this.clues = answer.conflict?.clues ?? steps.flatMap((step) => step.clues);
    this.region = told.places;
    this.restsOnAll = steps.some((step) => step.total);
    this.explained = !this.hasMove;
  }

  get focus(): Pos | undefined {
    return this.wrong[0] ?? this.clues[0] ?? this.region[0];
  }

  /** A heading, a paragraph, and what the hint button does next. */
  get advice(): [string, string, string] {
    const { told, focus, wrong } = this;
    if (!focus || !this.hasMove) return [told.heading, prose(told.summary), "Close"];
    if (this.explained) return [told.heading, prose(told.summary), wrong.length > 0 ? "Remove it" : "Do it"];
    const where =
      wrong.length > 0 ? "A mark in the highlighted area is wrong." : `Look around ${placeName(focus)}.`;
    return ["Where to look", where, "Show why"];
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
