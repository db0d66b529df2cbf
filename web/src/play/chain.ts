// A case argument, followed one line at a time.

import type { Completion, StepLine } from "ninefold/types";
import { addButton, element } from "../dom";

export class Chain {
  /** The line that the grid shows. */
  at = 0;

  constructor(readonly lines: readonly StepLine[]) {}

  get line(): StepLine | undefined {
    return this.lines[this.at];
  }

  get isAtEnd(): boolean {
    return this.at + 1 >= this.lines.length;
  }

  /** What the lines so far have supposed or shown, without the suppositions that are over. */
  get marks(): Completion {
    let standing: StepLine[] = [];
    for (const line of this.lines.slice(0, this.at + 1))
      standing = [...standing.filter(({ depth }) => depth <= line.depth), line];
    return { filled: standing.flatMap((line) => line.filled), empty: standing.flatMap((line) => line.empty) };
  }
}

/** Lists the lines up to the one shown. Each is a button whose value is its place in the chain. */
export function listLines(list: HTMLElement, chain: Chain | undefined): void {
  const lines = chain?.lines.slice(0, chain.at + 1) ?? [];
  // Lines that stay are left alone, so that they keep the focus and are not read out again.
  const kept = lines.findIndex((line, n) => list.children[n]?.textContent !== line.text);
  const before = list.children.length;
  while (list.children.length > (kept < 0 ? lines.length : kept)) list.lastElementChild?.remove();
  for (const { text, depth } of lines.slice(list.children.length)) {
    const item = list.appendChild(document.createElement("li"));
    item.style.marginLeft = `${Math.max(0, depth - 1)}em`;
    addButton(item, text).value = String(list.children.length - 1);
  }
  list.hidden = lines.length === 0;
  if (lines.length > 0 && lines.length !== before)
    element("li:last-child", list).scrollIntoView({ block: "nearest" });
}
