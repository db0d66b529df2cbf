import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { Pos } from "../src/engine/protocol";
import { command, shown, visit } from "./site";
import { downloaded, drag, entry, fill, inspect, locate, paste, press, reload, resume, turnTo } from "./user";

/** Its start opens the top right. Then r3c1, r3c3 and r3c5 are safe, and r4c1 is the best guess. */
const BOARD = { solution: ["X....", ".....", ".X.X.", ".X..X"], start: [0, 4] };

async function open(page: Page, clicks?: Pos[]): Promise<void> {
  await turnTo(page, "Open");
  await paste(page, JSON.stringify({ ...BOARD, clicks }));
  await press(page, "Open in Mines");
  await shown(page, "#mines-view");
}

async function record(page: Page): Promise<{ solution: string[]; start: Pos; clicks: Pos[] }> {
  return JSON.parse(await downloaded(page, "Download JSON"));
}

const SAFE: Pos[] = [
  [2, 2],
  [2, 4],
  [2, 0],
];

visit("the first click deals the board that the command deals", "#mines", async (page) => {
  for (const [deal, name] of [
    ["fair", "no guessing"],
    ["safe", "classic"],
  ] as const) {
    await fill(page, { Board: deal, Seed: "7" });
    await press(page, "Expert");
    await shown(page, "#mines-detail", `30×16 · 99 mines · ${name}`);
    await drag(page, [2, 3]);
    const flags = ["--preset", "expert", "--deal", deal, "--seed", "7", "--start", "3,4"];
    const { solution, start } = JSON.parse(command(["generate", "board", ...flags]).stdout);
    assert.deepEqual(await record(page), { rules: "mines", mines: 99, solution, start, clicks: [] });
  }
  await fill(page, { Width: "3", Height: "3", Mines: "9" });
  await press(page, "Start");
  await shown(page, "#notice", "has room for 8 mines, not 9");
});

visit("the mouse opens, flags and chords, and a game outlasts a reload", "#open", async (page) => {
  await page.clock.install();
  await open(page);
  await drag(page, [2, 3], [2, 3], "right");
  await shown(page, "#mines-counter", "004");
  await drag(page, [2, 3]);
  assert.equal(await inspect(page, [2, 3]), "flag");
  await drag(page, [1, 3]);
  assert.deepEqual([await inspect(page, [2, 2]), await inspect(page, [2, 4])], ["3", "2"]);
  await page.clock.fastForward(65_000);
  await shown(page, "#mines-clock", /^(0[6-9]|[1-9]\d)\d$/);
  await drag(page, [2, 0]);
  await turnTo(page, "Shelf");
  await reload(page);
  await resume(page, "4 to flag");
  await shown(page, "#mines-clock", /^(0[6-9]|[1-9]\d)\d$/);
  await press(page, "Undo");
  assert.deepEqual([await inspect(page, [2, 0]), await inspect(page, [2, 2])], ["covered", "3"]);
});

visit("the keyboard and the coach alone win a board that needs no guess", "#mines", async (page) => {
  await fill(page, { Width: "6", Height: "5", Mines: "6", Seed: "1" });
  await press(page, "Start");
  await inspect(page, [2, 2]);
  await page.keyboard.press("Space");
  while ((await page.locator("#mines-view").getAttribute("data-status")) === "playing") {
    await page.keyboard.press("h");
    await shown(page, "#mines-advice h2", "A safe cell");
    await page.keyboard.press("Enter");
  }
  await shown(page, "#mines-advice p", "won with no guess");
  await shown(page, "#mines-counter", "000");
  await turnTo(page, "Shelf");
  await entry(page, "Won").waitFor();
});

visit("the coach trusts no flag, and gives the odds and the best guess", "#open", async (page) => {
  await open(page);
  await drag(page, [2, 4], [2, 4], "right");
  await press(page, "Hint");
  await shown(page, "#mines-advice p", "The mark at r3c5 is wrong");
  await press(page, "Lift it");
  for (const cell of SAFE) await drag(page, cell);
  // If this flag were believed, the mine at r1c1 would pass for safe.
  await drag(page, [1, 0], [1, 0], "right");
  await press(page, "Hint");
  await shown(page, "#mines-advice h2", "A guess is forced");
  await press(page, "Odds");
  await press(page, "Best guess");
  await shown(page, "#mines-advice p", "as safe as r2c1, but its number settles the rest");
  while ((await inspect(page, [0, 0])) === "covered");
  assert.equal(await inspect(page, [0, 0]), "covered, 67%");
  await press(page, "Open it");
  assert.equal(await inspect(page, [3, 0]), "2");
});

visit("a lost game is reviewed click by click, in the command's words", "#open", async (page) => {
  await open(page, SAFE);
  await drag(page, [0, 0]);
  const review = JSON.parse(command(["review"], JSON.stringify(await record(page))).stdout);
  await shown(page, "#mines-advice p", review.text);
  assert.deepEqual(
    [await inspect(page, [0, 0]), await inspect(page, [3, 4])],
    ["the mine that was opened", "mine"],
  );
  await press(page, "4 · forced guess");
  await shown(page, "#mines-advice p", review.moves[3].text);
  assert.equal(await inspect(page, [3, 0]), "covered, the best guess");
  await page.keyboard.press("[");
  await shown(page, "#mines-advice h2", "Click 3 of 4");
  assert.equal(await inspect(page, [2, 0]), "covered, safe");
  await press(page, "Undo");
  await shown(page, "#mines-hint");
});

visit("Open gives a position's best guess, and refuses clicks after the end", "#open", async (page) => {
  await paste(page, "5x4x5\nH1000\nH2211\n2H3H2\nHHHHH\n");
  await shown(page, "#open-verdict", "The best guess: r4c1");
  assert.equal(await inspect(page, [3, 0]), "33%, best guess");
  await paste(page, JSON.stringify({ ...BOARD, clicks: [[0, 0], ...SAFE] }));
  await shown(page, "#open-error", "click 2: r3c3 comes after the game's end");
});

visit(
  "on a phone, a tap opens, a hold flags, and the Flag tool swaps them",
  "#open",
  async (page) => {
    const screen = await page.context().newCDPSession(page);
    const tap = async (cell: Pos) => {
      const { x, y } = await locate(page, cell);
      await page.touchscreen.tap(x, y);
    };
    await open(page);
    const { x, y } = await locate(page, [2, 3]);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await shown(page, "#mines-counter", "004");
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await tap([1, 3]);
    await page.getByRole("radio", { name: "Flag" }).check();
    await tap([2, 1]);
    await shown(page, "#mines-counter", "003");
    assert.deepEqual([await inspect(page, [2, 2]), await inspect(page, [2, 3])], ["3", "flag"]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
);
