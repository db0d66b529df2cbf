import assert from "node:assert/strict";
import type { Pos } from "ninefold/types";
import { BOARD, open, record, SAFE } from "./minefield";
import { command, shown, visit } from "./site";
import { drag, entry, fill, inspect, locate, paste, press, reload, resume, stored, turnTo } from "./user";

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
    const dealt = await record(page);
    assert.deepEqual([dealt.solution, dealt.actions], [solution, [{ do: "open", at: start, time: 0 }]]);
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
  await shown(page, "#mines-words", "won with no guess");
  await shown(page, "#mines-counter", "000");
  await turnTo(page, "Shelf");
  await entry(page, "Won").waitFor();
});

visit("the coach trusts no flag, and gives the odds and the best guess", "#open", async (page) => {
  await open(page);
  await drag(page, [2, 4], [2, 4], "right");
  await press(page, "Hint");
  await shown(page, "#mines-words", "The mark at r3c5 is wrong");
  await press(page, "Lift it");
  for (const cell of SAFE) await drag(page, cell);
  // If this flag were believed, the mine at r1c1 would pass for safe.
  await drag(page, [1, 0], [1, 0], "right");
  await press(page, "Hint");
  await shown(page, "#mines-advice h2", "A guess is forced");
  await press(page, "Odds");
  await press(page, "Best guess");
  await shown(page, "#mines-words", "as safe as r2c1, but its number settles the rest");
  while ((await inspect(page, [0, 0])) === "covered");
  assert.equal(await inspect(page, [0, 0]), "covered, 67%");
  await press(page, "Open it");
  assert.equal(await inspect(page, [3, 0]), "2");
});

visit("Open gives a position's best guess, and refuses clicks after the end", "#open", async (page) => {
  await paste(page, "5x4x5\nH1000\nH2211\n2H3H2\nHHHHH\n");
  await shown(page, "#open-verdict", "The best guess: r4c1");
  assert.equal(await inspect(page, [3, 0]), "33%, best guess");
  await paste(page, JSON.stringify({ ...BOARD, clicks: [[0, 0], ...SAFE] }));
  await shown(page, "#open-error", "r3c3 comes after the game's end");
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

visit(
  "the Flag tool starts a game, the Board menu deals the next, and one click is not kept",
  "#mines",
  async (page) => {
    await page.getByRole("radio", { name: "Flag" }).check();
    for (const [deal, name] of [
      ["safe", "classic"],
      ["opening", "opening start"],
    ] as const) {
      await drag(page, [4, 4]);
      await shown(page, "#mines-hint:enabled");
      await fill(page, { Board: deal });
      await press(page, "Another game");
      await shown(page, "#mines-detail", name);
    }
    await fill(page, { Board: "fair" });
    await shown(page, "#mines-detail", "no guessing");
    assert.deepEqual(await stored(page), []);
  },
);

visit("the clock runs on after an undo, and a win does not hide an undone loss", "#mines", async (page) => {
  await page.clock.install();
  const seconds = async () => Number(await shown(page, "#mines-clock"));
  await drag(page, [4, 4]);
  await page.clock.fastForward(500_000);
  await press(page, "Undo");
  await drag(page, [4, 4]);
  assert.ok((await seconds()) < 500);

  await turnTo(page, "Open");
  await paste(page, JSON.stringify({ solution: ["..X.", "....", "...."], start: [2, 0] }));
  await press(page, "Open in Mines");
  await drag(page, [0, 2]);
  await shown(page, "#mines-advice h2", "Lost");
  await page.clock.fastForward(500_000);
  await press(page, "Undo");
  await page.clock.fastForward(100_000);
  await shown(page, "#mines-clock", /^[1-4]\d\d$/);
  await drag(page, [0, 3]);
  await shown(page, "#mines-advice h2", "Won after an undo");
  assert.doesNotMatch(await shown(page, "#mines-advice"), /no guess/);
});

visit("a hint draws the mines that single numbers prove as one step", "#open", async (page) => {
  await paste(page, JSON.stringify({ ...BOARD, clicks: SAFE.slice(0, 2) }));
  await press(page, "Open in Mines");
  await press(page, "Hint");
  await shown(page, "#mines-offer");
  const { steps } = JSON.parse(
    command(["explain", "--next", "--safe"], JSON.stringify(await record(page))).stdout,
  );
  assert.ok(steps[0].filled.length > 0);
  await shown(page, "#mines-words", steps[0].text);
  for (const mine of steps[0].filled) assert.equal(await inspect(page, mine), "covered, must be a mine");
});

visit("a difficulty deals the command's board, and one out of reach says so", "#mines", async (page) => {
  await fill(page, { Difficulty: "4", Seed: "7" });
  await press(page, "Intermediate");
  await drag(page, [8, 8]);
  await shown(page, "#mines-hint:enabled");
  const flags = "generate board --preset intermediate --difficulty 4 --seed 7 --start 9,9".split(" ");
  assert.deepEqual((await record(page)).solution, JSON.parse(command(flags).stdout).solution);
  await fill(page, { Difficulty: "10", Width: "4", Height: "4", Mines: "2" });
  await press(page, "Start");
  await drag(page, [0, 0]);
  await shown(page, "#notice.problem", "difficulty");
});

visit(
  "one-number moves are played on request, and lean on no flag that is not proved",
  "#open",
  async (page) => {
    await open(page);
    await drag(page, [1, 0], [1, 0], "right");
    await page.getByLabel("Play one-number moves").check();
    await shown(page, "#mines-detail", "assisted");
    // Believed, that flag would have the mine at r1c1 opened.
    assert.equal(await inspect(page, [0, 0]), "covered");
    await drag(page, [2, 3], [2, 3], "right");
    assert.deepEqual([await inspect(page, [2, 2]), await inspect(page, [2, 4])], ["3", "2"]);
    // A flag that one number proves comes straight back, and still guards its cell.
    for (const button of ["right", "left"] as const) await drag(page, [2, 3], [2, 3], button);
    assert.equal(await inspect(page, [2, 3]), "flag");
    await press(page, "Undo");
    assert.equal(await inspect(page, [2, 2]), "covered");
  },
);

visit("a click that changes nothing counts, and is no step of undo", "#open", async (page) => {
  await open(page);
  for (const cell of [
    [1, 3],
    [2, 2],
  ] as const)
    await drag(page, cell);
  assert.deepEqual(
    (await record(page)).actions?.map((action) => action.do),
    ["open", "chord", "open"],
  );
  await press(page, "Undo");
  assert.equal((await record(page)).actions?.length, 1);
});
