import assert from "node:assert/strict";
import { command, shown, visit } from "./site";
import { downloaded, drag, fill, inspect, locate, marks, play, press, SMALL } from "./user";

visit("a seed gives the same puzzle as the command", "#play", async (page) => {
  for (const [rules, level, seed] of [
    ["mosaic", "basic", "7"],
    ["mosaic", "expert", "18446744073709551615"],
    ["mines", "advanced", "9007199254740993"],
  ] as const) {
    await fill(page, { Game: rules, Level: level, Width: "13", Height: "9", Seed: seed });
    await press(page, "Generate");
    await shown(page, "#play-detail", `seed ${seed}`);
    const args = [
      "generate",
      "puzzle",
      "--rules",
      rules,
      "--level",
      level,
      "--size",
      "13x9",
      "--seed",
      seed,
      "--to",
      "json",
    ];
    assert.deepEqual(
      JSON.parse(await downloaded(page, "Download JSON")).clues,
      JSON.parse(command(args).stdout).clues,
    );
  }
});

visit("dragging paints, a stroke is undone whole, and history survives a reload", "#play", async (page) => {
  await play(page, SMALL);
  await drag(page, [1, 1], [1, 1], "right");
  await drag(page, [1, 0], [1, 3]);
  assert.deepEqual(await marks(page), ["????", "X.XX", "????"]);
  await press(page, "Undo");
  await page.reload();
  await shown(page, "#play-status", "broken");
  assert.equal(await inspect(page, [1, 0]), "undecided");
  assert.equal(await inspect(page, [1, 1]), "empty");
  await press(page, "Redo");
  assert.deepEqual(await marks(page), ["????", "X.XX", "????"]);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  assert.deepEqual(await marks(page), ["????", "????", "????"]);
});

visit("a tap completes a decided clue, which fades, and a broken one stands out", "#play", async (page) => {
  await play(page, SMALL);
  await drag(page, [0, 0]);
  await drag(page, [0, 3]);
  assert.deepEqual(await marks(page), ["XX..", "XX..", "????"]);
  assert.equal(await inspect(page, [0, 0]), "filled, clue 4, finished");
  await drag(page, [1, 3]);
  assert.equal(await inspect(page, [0, 3]), "empty, clue 0, broken");
  await shown(page, "#play-status", "1 broken clue");
});

visit("the keyboard alone solves a puzzle", "#play", async (page) => {
  await play(page, SMALL);
  await inspect(page, [0, 0]);
  for (const key of [
    "Space",
    "Shift+ArrowRight",
    "Shift+ArrowDown",
    "Shift+ArrowLeft",
    "ArrowDown",
    "x",
    "Delete",
    "Enter",
  ]) {
    await page.keyboard.press(key);
  }
  assert.deepEqual(await marks(page), ["XX??", "XX??", "..??"]);
  await inspect(page, [2, 3]);
  await page.keyboard.press("Space");
  await shown(page, "#play-status", "Solved");
});

visit("a hint shows where, then why, then moves, and starts with a wrong mark", "#play", async (page) => {
  await play(page, SMALL);
  await drag(page, [1, 3]);
  await press(page, "Hint");
  await press(page, "Show why");
  await shown(page, "#play-advice", /The mark at r2c4 is wrong.*the 0 at r1c4/);
  await press(page, "Remove it");
  await press(page, "Hint");
  await shown(page, "#play-advice", /Where to look.*r1c[14]/);
  await press(page, "Show why");
  const { steps } = JSON.parse(command(["explain", "--next", "--to", "json"], JSON.stringify(SMALL)).stdout);
  assert.equal(await shown(page, "#play-advice p"), steps[0].text);
  assert.deepEqual(await marks(page), ["????", "????", "????"]);
  assert.match(await inspect(page, steps[0].clues[0]), /used by the hint, to be (filled|empty)/);
  await press(page, "Do it");
  assert.equal((await marks(page)).join("").replaceAll("?", "").length, 4);
});

visit("hints alone finish a paper Minesweeper", "#play", async (page) => {
  await fill(page, { Game: "mines", Level: "advanced", Width: "5", Height: "4", Seed: "3" });
  await press(page, "Generate");
  await shown(page, "#play-title", "Minesweeper");
  for (let step = 0; step < 20 && !(await shown(page, "#play-status")).includes("Solved"); step++) {
    for (const button of ["Hint", "Show why", "Do it"]) await press(page, button);
  }
  await shown(page, "#play-advice", "Well done");
});

visit("a 100×100 grid zooms about the pointer, and pans", "#play", async (page) => {
  await fill(page, { Width: "100", Height: "100", Seed: "1" });
  await press(page, "Generate");
  await shown(page, "#play-detail", "100×100");
  assert.ok((await locate(page, [0, 0])).side >= 20);
  await press(page, "Fit the grid");
  const before = await locate(page, [50, 50]);
  await page.mouse.move(before.x, before.y);
  await page.keyboard.down("Control");
  for (let turn = 0; turn < 6; turn++) await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  const zoomed = await locate(page, [50, 50]);
  assert.ok(zoomed.side > 3 * before.side && Math.abs(zoomed.y - before.y) < zoomed.side / 2);
  await drag(page, [50, 50], [54, 50], "middle");
  assert.ok(Math.abs((await locate(page, [50, 50])).y - zoomed.y - 4 * zoomed.side) < 2);
  await drag(page, [50, 50], [50, 50], "right");
  assert.equal((await marks(page))[50]?.[50], ".");
  await press(page, "Fit the grid");
  assert.equal((await locate(page, [0, 0])).side, before.side);
});

visit("Back returns to the game that was left", "#play", async (page) => {
  await play(page, SMALL);
  await drag(page, [0, 0]);
  await press(page, "Generate");
  await shown(page, "#play-detail", "12×12");
  await page.goBack();
  await shown(page, "#play-detail", "4×3");
  assert.deepEqual(await marks(page), ["XX??", "XX??", "????"]);
});

visit("a request that cannot be met says why", "#play", async (page) => {
  await fill(page, { Level: "expert", Width: "2", Height: "2" });
  await press(page, "Generate");
  await shown(page, "#notice.problem", "expert");
});

visit("a marked clue loses its own mark at a click, and is completed with Shift", "#play", async (page) => {
  await play(page, { rules: "mosaic", clues: ["1..", "..."] });
  await drag(page, [0, 0]);
  await drag(page, [0, 0]);
  assert.deepEqual(await marks(page), ["???", "???"]);
  await drag(page, [0, 0]);
  await page.keyboard.down("Shift");
  await drag(page, [0, 0]);
  assert.deepEqual(await marks(page), ["X.?", "..?"]);
});

visit("Shift and an arrow carry a mark across a clue", "#play", async (page) => {
  await play(page, { rules: "mines", clues: [".2..", "...."] });
  await inspect(page, [0, 0]);
  for (const key of ["Space", ...Array(3).fill("Shift+ArrowRight")]) await page.keyboard.press(key);
  assert.deepEqual(await marks(page), ["X?XX", "????"]);
});

visit(
  "a hint answers H and Escape anywhere, and stays while it is followed by hand",
  "#play",
  async (page) => {
    await play(page, { rules: "mosaic", clues: ["4...", "...."] });
    await page.getByRole("link", { name: "Shelf" }).focus();
    await page.keyboard.press("h");
    await shown(page, "#play-advice", "Where to look");
    await page.keyboard.press("Escape");
    await shown(page, "#play-advice", "How to play");
    await press(page, "Hint");
    await press(page, "Show why");
    await drag(page, [1, 0], [1, 1]);
    await shown(page, "#play-hint", "Do it");
    await drag(page, [0, 1], [0, 0]);
    await page.locator("#play-close").waitFor({ state: "hidden" });
  },
);

visit("a hint leaves Generate running", "#play", async (page) => {
  await press(page, "Generate");
  await shown(page, "#play-detail", "12×12");
  const worker = page.workers()[0] ?? assert.fail();
  await worker.evaluate(
    "post = postMessage; held = []; postMessage = (report) => held.push(report); undefined",
  );
  await fill(page, { Width: "7" });
  await press(page, "Generate");
  await press(page, "Hint");
  await shown(page, "#play-advice", "Where to look");
  await worker.evaluate("postMessage = post; held.forEach((report) => postMessage(report))");
  await shown(page, "#play-detail", "7×12");
});
