// Mouse buttons that overlap, as players press them.

import assert from "node:assert/strict";
import type { Pos } from "ninefold/types";
import type { Page } from "playwright-core";
import { open } from "./minefield";
import { visit } from "./site";
import { drag, inspect, locate, paste, press } from "./user";

/** Each step is a cell to move to, or a button that goes down (`+left`) or up (`-left`). */
async function mouse(
  page: Page,
  ...steps: (Pos | `${"+" | "-"}${"left" | "right" | "middle"}`)[]
): Promise<void> {
  for (const step of steps) {
    if (typeof step === "string")
      await page.mouse[step[0] === "+" ? "down" : "up"]({ button: step.slice(1) as "left" });
    else await locate(page, step).then(({ x, y }) => page.mouse.move(x, y));
  }
}

const ORDERS = [
  ["+left", "+right", "-left", "-right"],
  ["+left", "+right", "-right", "-left"],
  ["+right", "+left", "-left", "-right"],
  ["+right", "+left", "-right", "-left"],
] as const;
const MINE: Pos = [2, 3];
const NUMBER: Pos = [1, 3];
const BESIDE: Pos = [2, 2];

visit("both buttons open nothing over a covered cell, in any order", "#open", async (page) => {
  await open(page);
  for (const order of ORDERS) {
    await mouse(page, MINE, ...order);
    // The right button alone has planted a flag by the time that the left joins it.
    assert.equal(await inspect(page, MINE), order[0] === "+left" ? "covered" : "flag", String(order));
    if (order[0] === "+right") await press(page, "Undo");
  }
  await mouse(page, NUMBER, "+left", "+right", "-right", MINE, "-left");
  assert.equal(await inspect(page, MINE), "covered");
});

visit("both buttons, the middle one and the 1.5-click all chord", "#open", async (page) => {
  // What is selected is what the middle button pastes on Linux.
  await paste(page, "1 1");
  await page.keyboard.press("Control+A");
  await open(page);
  await drag(page, MINE, MINE, "right");
  const ways = [
    ...ORDERS,
    ["+middle", "-middle"],
    [BESIDE, "+left", "+right", NUMBER, "-left", "-right"],
  ] as const;
  for (const way of ways) {
    await mouse(page, NUMBER, ...way);
    assert.equal(await inspect(page, BESIDE), "3", String(way));
    await press(page, "Undo");
    assert.deepEqual([await inspect(page, BESIDE), await inspect(page, MINE)], ["covered", "flag"]);
  }
  await press(page, "Undo");
  // With the right button still down, the left chords again and again.
  await mouse(page, MINE, "+right", [1, 2], "+left", "-left", NUMBER, "+left", "-left", "-right");
  assert.deepEqual([await inspect(page, MINE), await inspect(page, BESIDE)], ["flag", "3"]);
});
