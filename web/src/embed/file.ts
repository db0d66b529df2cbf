// The script of the file that `-o x.html` writes. The command builds without WebAssembly, so the file has none, and
// the library's explanation is written into it.

import type { GridRecord, Puzzle, Step } from "ninefold/types";
import { element } from "../dom";
import { placeName, titledOf } from "../puzzles";
import type { Found } from "./hint";
import { Player } from "./player";
import { marked, referee } from "./referee";

/** A mark that goes against the explanation, or else its first step that is not made yet. */
function hint(position: Puzzle, steps: Step[]): Found {
  const [wrong] = steps.flatMap(({ filled, empty }) => [
    ...marked(position, filled, "."),
    ...marked(position, empty, "X"),
  ]);
  if (wrong)
    return {
      hint: "wrong-marks",
      text: `The mark at ${placeName(wrong)} is wrong.`,
      steps: [],
      wrong_marks: [wrong],
    };
  const step = steps.find(({ filled, empty }) => marked(position, [...filled, ...empty], "?").length > 0);
  if (step) return { hint: "step", text: step.text, steps: [step] };
  return {
    hint: "guess",
    text: "This puzzle has several solutions, and you have all that they share.",
    steps: [],
  };
}

const { record, steps }: { record: GridRecord; steps: Step[] } = JSON.parse(element("#puzzle").textContent);
new Player(element("main > div"), { referee, hint: (position) => hint(position, steps) }).play(
  titledOf(record),
);
