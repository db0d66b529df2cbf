// The readings of an ambiguous input, side by side to pick from.

import type { Fault, GridRecord } from "ninefold/types";
import { addButton, element } from "../dom";
import { layoutFace } from "../make/kind";
import { on } from "../notice";
import { capitalised } from "../puzzles";
import { thumbnailOf } from "../shelf/thumbnail";
import { unanswered } from "./findings";

/** Of a reading with many grids, only the first few are drawn. */
const MOST_DRAWN = 3;

/** `pick` is given a reading's number, from 1. */
export function offerReadings({ readings = [] }: Fault, pick: (reading: number) => void): void {
  const host = element("#open-readings");
  host.replaceChildren();
  host.hidden = readings.length === 0;
  readings.forEach(({ text, records }, index) => {
    const [button, grids] = [addButton(host, capitalised(text)), document.createElement("span")];
    grids.append(...records.slice(0, MOST_DRAWN).map(drawn));
    button.prepend(grids);
    on(button, "click", () => pick(index + 1));
  });
}

/** Clues look the same under any rules that have yet to be chosen. */
function drawn({ rules = "mosaic", clues, marks, solution = [] }: GridRecord): HTMLElement {
  return thumbnailOf(clues ? unanswered({ rules, clues, marks }) : layoutFace(solution));
}
