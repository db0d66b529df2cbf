// A list whose rows are moved by dragging or by keys.

import { element } from "../dom";

/** A press that moves fewer pixels is a click. */
const SLOP = 6;

/** `moved` is given the row, after each change to its place. */
export function arrangeable(list: HTMLElement, moved: (row: HTMLElement) => void): void {
  const rows = () => [...list.children] as HTMLElement[];
  const rowOf = (target: unknown) => rows().find((row) => target instanceof Node && row.contains(target));
  /** The others go round it, since a row that left the list would lose its focus and its touch. */
  const move = (row: HTMLElement, to: number) => {
    const [all, from] = [rows(), rows().indexOf(row)];
    if (to === from || !all[to]) return;
    if (to < from) row.after(...all.slice(to, from));
    else row.before(...all.slice(from + 1, to + 1));
    row.scrollIntoView({ block: "nearest" });
    moved(row);
  };

  list.addEventListener("keydown", (event) => {
    const row = rowOf(event.target);
    if (!row) return;
    const at = rows().indexOf(row);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: list.children.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    move(row, to);
  });

  list.addEventListener("pointerdown", (down) => {
    const row = rowOf(down.target);
    // A finger anywhere but on the handle scrolls the page.
    const isHeld =
      row && (down.pointerType === "mouse" || element("button", row).contains(down.target as Node));
    if (!isHeld || down.button !== 0) return;
    const drag = new AbortController();
    const { signal } = drag;
    const follow = ({ x, y }: PointerEvent) => {
      if (Math.hypot(x - down.x, y - down.y) < SLOP && !row.classList.contains("dragged")) return;
      row.classList.add("dragged");
      move(row, rows().indexOf(rowOf(document.elementFromPoint(x, y)) ?? row));
    };
    const drop = () => {
      // The click that ends a drag must not tick the row.
      if (row.classList.contains("dragged"))
        addEventListener("click", (click) => click.preventDefault(), { signal });
      removeEventListener("pointermove", follow);
      row.classList.remove("dragged");
      setTimeout(() => drag.abort());
    };
    addEventListener("pointermove", follow);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, drop, { signal });
  });
}
