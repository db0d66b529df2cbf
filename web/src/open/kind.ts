// Whatever is pasted, dropped or typed into a grid, as a document.

import type { Instance } from "ninefold/binding";
import * as v from "valibot";
import type { Desk } from "../desk";
import { counted } from "../dom";
import { RULE_NAMES, summary, type Titled } from "../puzzles";
import { COUNT, type Kind, POS, RULES, SIZE } from "../shelf/kind";
import type { StoredFile } from "../shelf/store";
import { tried } from "../tried";
import { unanswered } from "./findings";
import { type Input, inputOf, isShownInFile, readText, shownSource } from "./input";

/** A text area with more characters than this would make the page sluggish. */
export const LONGEST_SHOWN = 200_000;

const POINT = v.tuple([v.number(), v.number()]);

const SOURCE = {
  text: v.string(),
  name: v.string(),
  rules: v.nullable(RULES),
  symbols: v.string(),
  reading: v.optional(COUNT),
  whole: v.optional(v.boolean()),
  corners: v.optional(v.tuple([POINT, POINT, POINT, POINT])),
  fatal: v.optional(POS),
};

const SHOT = v.object({
  size: SIZE,
  area: v.tuple([v.number(), v.number(), v.number(), v.number()]),
  crossings: v.optional(v.array(POINT)),
  lost: v.optional(v.object({ solution: v.optional(v.array(v.string())), fatal: v.optional(POS) })),
  doubtful: v.optional(v.array(POS)),
});

export const INPUT: Kind<Input> = {
  name: "input",
  tab: "open",
  schema: v.object({
    title: v.string(),
    source: v.object(SOURCE),
    inFile: v.boolean(),
    index: COUNT,
    edits: v.record(v.string(), v.object({ ...SOURCE, count: COUNT, shot: v.optional(SHOT) })),
  }),
  card(input, library) {
    if (isShownInFile(input)) return { name: "File", detail: "A file", thumbnail: input.source.name };
    const [titled, { text }] = [puzzleOf(input, library), shownSource(input)];
    if (!titled)
      return { name: "Text", detail: counted(text.trimEnd().split("\n").length, "line"), thumbnail: text };
    const name = titled.title || RULE_NAMES[titled.puzzle.rules];
    return { name, detail: summary(titled), thumbnail: unanswered(titled.puzzle) };
  },
  puzzle: puzzleOf,
  batch(input, library) {
    const read = (index: number) => readText({ ...input, index }, library)?.opened;
    const first = input.inFile ? undefined : read(0);
    const count = input.edits[0]?.count ?? (first && "count" in first ? first.count : 0);
    if (count < 2) return undefined;
    const all = Array.from({ length: count }, (_, index) => read(index));
    return all.flatMap((opened) =>
      opened?.kind === "puzzle" ? { puzzle: opened.puzzle, title: opened.title } : [],
    );
  },
  record: (input, library) => puzzleOf(input, library)?.puzzle,
};

/** A puzzle's own name comes before that of its file, but not before one that it was given here. */
export function titleOf({ title, source }: Input, own: string): string {
  return title === source.name ? own || title.replace(/\.\w+$/, "") : title || own;
}

function puzzleOf(input: Input, library: Instance): Titled | undefined {
  const opened = isShownInFile(input) ? undefined : tried(() => readText(input, library))?.opened;
  if (opened?.kind !== "puzzle") return undefined;
  return { puzzle: opened.puzzle, title: titleOf(input, opened.title) };
}

export function openFile(desk: Desk, file: StoredFile): void {
  const text = file.bytes.byteLength <= LONGEST_SHOWN ? new TextDecoder().decode(file.bytes) : "\0";
  // A text area has only one kind of line end.
  if (!/[\0\ufffd]/.test(text))
    desk.start(INPUT, inputOf({ text: text.replace(/\r\n?/g, "\n"), name: file.name }));
  else desk.start(INPUT, { ...inputOf({ name: file.name }), inFile: true }, file);
}
