// A puzzle being played, as a document.

import type { Instance } from "ninefold/binding";
import type { Puzzle } from "ninefold/types";
import * as v from "valibot";
import type { Desk } from "../desk";
import { RULE_NAMES, summary, type Titled } from "../puzzles";
import type { Doc } from "../shelf/doc";
import { GRADED, type Kind, ROWS } from "../shelf/kind";
import { same } from "../shelf/patch";
import { givenMarks, isPlayable, markingOf, type Played, positionOf, UNPLAYABLE } from "./game";
import { faceOf, statusOf } from "./look";

export const PLAYED: Kind<Played> = {
  name: "puzzle",
  tab: "play",
  schema: v.object({ title: v.string(), ...GRADED, played: ROWS }),
  card(state, library) {
    const marking = markingOf(state, library);
    return {
      name: RULE_NAMES[state.puzzle.rules],
      detail: `${statusOf(state, marking)} · ${summary(state)}`,
      thumbnail: faceOf(state, marking),
    };
  },
  puzzle: ({ puzzle, title, level, difficulty, seed }) => ({ puzzle, title, level, difficulty, seed }),
  record: positionOf,
};

/** Throws if the puzzle cannot be played. */
export function unplayed(titled: Titled, library: Instance): Played {
  if (!isPlayable(titled.puzzle)) throw new Error(UNPLAYABLE);
  // The library reads more spellings than it writes, and the page knows only the one it writes.
  const puzzle: Puzzle = JSON.parse(library.ask("write", { records: [titled.puzzle], format: "json" }).text);
  return { ...titled, puzzle, played: givenMarks(puzzle) };
}

/** The unfinished game of this puzzle, or else a new one. */
export function puzzleDoc({ shelf, library }: Desk, titled: Titled): Doc<Played> {
  const state = unplayed(titled, library);
  const begun = shelf
    .of(PLAYED)
    .find(
      (doc) =>
        doc.can("undo") && same(doc.state.puzzle, state.puzzle) && !markingOf(doc.state, library).solved,
    );
  return begun ?? shelf.add({ kind: PLAYED.name, state, done: [], undone: [] });
}

/** Opens it in Play. */
export function play(desk: Desk, titled: Titled | undefined): void {
  if (titled) desk.open(puzzleDoc(desk, titled));
}
