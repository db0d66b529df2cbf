import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { command, shown, visit } from "./site";
import { copied, drag, drop, inspect, paste, press, reload } from "./user";

const GAME = readFileSync("../examples/screenshot.png");

visit("a dropped screenshot gets the command's answer, and a drawing goes to Make", "#play", async (page) => {
  await drop(page, "game.png", GAME, "image/png");
  await shown(page, "#open-detail", "read a Minesweeper of 5 rows and 7 columns");
  assert.equal(await copied(page, "Copy answer"), command(["odds", "../examples/game.mine"]).stdout);
  await drop(page, "cat.png", readFileSync("../examples/cat.png"), "image/png");
  await shown(page, "#make-view");
});

visit("a doubtful cell is marked, and corrected with a tap and a key", "#open", async (page) => {
  await drop(page, "smudged.png", readFileSync("tests/fixtures/smudged.png"), "image/png");
  await shown(page, "#open-detail", /rests on.* r4c3/);
  assert.match(await inspect(page, [3, 2]), /doubtful/);
  await drag(page, [3, 2]);
  await press(page, "1");
  await reload(page);
  await shown(page, "#open-backdrop");
  assert.equal(await inspect(page, [3, 2]), "empty, clue 1");
});

visit("the page's own grid is read back", "#open", async (page) => {
  const clues = ["4..0..1.", "..3..2..", "2.2..3.4", ".1...5..", "...3..6.", "0..4.3..", ".1..2..3"];
  await paste(page, JSON.stringify({ rules: "mosaic", clues }));
  await press(page, "Play it");
  await shown(page, "#play-view");
  await page.screenshot({ path: "node_modules/.cache/page.png" });
  const read = command(["convert", "--rules", "mosaic", "node_modules/.cache/page.png"]);
  assert.deepEqual(JSON.parse(read.stdout).clues, clues);
});
