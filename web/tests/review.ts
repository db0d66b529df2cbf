// Reviews, replays and playing them back.

import assert from "node:assert/strict";
import type { Review } from "ninefold/types";
import { BOARD, open, record, SAFE } from "./minefield";
import { command, shown, visit } from "./site";
import { downloaded, drag, drop, inspect, paste, press } from "./user";

function reviewOf(game: unknown): Review {
  return JSON.parse(command(["review"], JSON.stringify(game)).stdout);
}

visit(
  "a lost game is reviewed in the command's words, with its flags, and a chord as one click",
  "#open",
  async (page) => {
    await open(page);
    await drag(page, [2, 3], [2, 3], "right");
    for (const cell of [
      [1, 3],
      [2, 0],
      [0, 0],
    ] as const)
      await drag(page, cell);
    const game = await record(page);
    const review = reviewOf(game);
    await shown(page, "#mines-words", review.text);
    assert.deepEqual(
      await page.locator("#mines-points li").allInnerTexts(),
      review.points.map(({ text }) => text),
    );
    await shown(page, "#mines-figures", "5: 3 left, 1 right, 1 chord");
    const times = game.actions?.map(({ time }) => time ?? assert.fail("an action has no time")) ?? [];
    assert.ok(times[0] === 0 && Number(times[2]) < Number(times[4]));
    assert.deepEqual(
      [await inspect(page, [0, 0]), await inspect(page, [3, 4])],
      ["the mine that was opened", "mine"],
    );

    const fatal = review.moves.at(-1) ?? assert.fail();
    assert.equal(await page.locator("#mines-risks").isVisible(), false);
    await page.getByText("Guesses and mistakes").click();
    await page.locator("#mines-risks").getByRole("button", { name: fatal.text }).click();
    await shown(page, "#mines-words", fatal.text);
    assert.deepEqual(
      [await inspect(page, [3, 0]), await inspect(page, [2, 3])],
      ["covered, the best guess", "flag"],
    );
    await page.keyboard.press("[");
    await shown(page, "#mines-advice h2", "Click 4 of 5");
    assert.equal(await inspect(page, [2, 0]), "covered, safe");
    await press(page, "Undo");
    await shown(page, "#mines-hint");
  },
);

visit("losing a sealed 50/50 is bad luck", "#open", async (page) => {
  await paste(
    page,
    JSON.stringify({ solution: ["X......X..", ".........."], start: [0, 3], clicks: [[0, 0]] }),
  );
  await press(page, "Open in Mines");
  await shown(page, "#mines-advice", /bad luck.*50\/50/s);
});

/** Given up after a long think and a needless guess at r4c1. */
const REPLAY = {
  solution: BOARD.solution,
  actions: [BOARD.start, SAFE[0], [3, 0], SAFE[1], SAFE[2]].map((at, index) => ({
    do: "open",
    at,
    time: [0, 1, 61, 62, 63][index],
  })),
};

visit(
  "a dropped replay plays back in time, with its timeline and the shortest way",
  "#play",
  async (page) => {
    await page.clock.install();
    await drop(page, "Tuesday.bin", command(["convert", "--to", "rawvf"], JSON.stringify(REPLAY)).stdout);
    await shown(page, "#mines-title", "Tuesday");
    await shown(page, "#mines-figures", "63.00 s");
    const marks = () =>
      page.locator("#mines-marks button").evaluateAll((all) => all.map((mark) => mark.ariaLabel));
    assert.deepEqual(await marks(), ["Pause at click 3", "Mistake at click 3"]);
    assert.match(await downloaded(page, "Download RAWVF"), /^RawVF_Version/);

    await press(page, "Play back");
    await page.clock.fastForward(2000);
    await shown(page, "#mines-advice h2", "Click 2 of 5");
    await press(page, "Pause");
    assert.deepEqual([await inspect(page, [2, 2]), await inspect(page, [2, 0])], ["3", "covered"]);
    await press(page, "Mistake at click 3");
    await shown(page, "#mines-clock", "061");
    await press(page, "Play back");
    await page.clock.fastForward(3000);
    await shown(page, "#mines-words", reviewOf(REPLAY).text);

    const { shortest } = reviewOf(REPLAY);
    await press(page, "Shortest way");
    await page.clock.fastForward(60_000);
    await shown(page, "#mines-words", `clears the board in ${shortest.length} clicks`);
    assert.equal(await page.locator("#mines-view").getAttribute("data-status"), "won");
    for (let n = 0; n < 2; n++) await page.keyboard.press("Escape");
    await shown(page, "#mines-hint");
  },
);

visit("a review offers a drill, on a board that stops at the pattern", "#play", async (page) => {
  await drop(page, "game.json", JSON.stringify(REPLAY));
  const drill = page.getByRole("button", { name: /^Drill/ }).first();
  const [, pattern] = (await drill.innerText()).split(" ");
  assert.ok(reviewOf(REPLAY).spent.some((spent) => spent.pattern === pattern));
  await drill.click();
  await shown(page, "#mines-title", `Drill: ${pattern}`);
  await drag(page, [8, 8]);
  await shown(page, "#mines-hint:enabled");
  const hinted = JSON.parse(command(["explain", "--next"], JSON.stringify(await record(page))).stdout);
  assert.notEqual(hinted.steps[0].rule, "one-clue");
});
