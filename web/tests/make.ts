import assert from "node:assert/strict";
import { command, shown, visit } from "./site";
import { downloaded, drag, drop, fill, inspect, press } from "./user";

visit("the example becomes the command's puzzle, to download and play", "#make", async (page) => {
  await press(page, "Try an example");
  await shown(page, "#make-sampling");
  await fill(page, { Title: "<i>Cat</i>", Level: "advanced" });
  await press(page, "Make the puzzle");
  const seed = /seed (\d+)/.exec(await shown(page, "#make-detail", "seed"))?.[1] ?? "";
  const args = [
    "generate",
    "puzzle",
    "--rules",
    "mosaic",
    "--picture",
    "../examples/cat.png",
    "--level",
    "advanced",
    "--seed",
    seed,
  ];
  const { clues, solution } = JSON.parse(command([...args, "--to", "json"]).stdout);
  assert.deepEqual(JSON.parse(await downloaded(page, "Download JSON")).clues, clues);
  const solved = JSON.parse(
    command(["solve", "--to", "json"], await downloaded(page, "Download Tatham ID")).stdout,
  );
  assert.deepEqual([solved.verdict, solved.solution], ["unique", solution]);
  assert.ok((await downloaded(page, "Download SVG")).includes(">&lt;i&gt;Cat&lt;/i&gt;</text>"));

  await press(page, "Play it");
  assert.equal(await shown(page, "#play-title"), "<i>Cat</i>");
});

visit("a drawing that cannot be a puzzle has its changed pixels marked", "#make", async (page) => {
  await press(page, "Make the puzzle");
  await shown(page, "#notice", "Draw something");
  // Two columns wide, no clue can tell a row from its mirror image.
  await fill(page, { Width: "2", Height: "3" });
  await drag(page, [0, 0], [0, 1]);
  await drag(page, [2, 0]);
  await press(page, "Make the puzzle");
  const [, row, col] =
    /boxed at r(\d)c(\d)/.exec(await shown(page, "#make-result", /Ready.*1 pixel changed/)) ?? [];
  assert.match(await inspect(page, [Number(row) - 1, Number(col) - 1]), /changed/);
  await drag(page, [1, 1]);
  await page.locator("#make-play").waitFor({ state: "hidden" });
});

visit("the preview follows size, threshold and inversion", "#open", async (page) => {
  await drop(page, "ramp.pgm", `P2 4 2 255\n${"0 60 200 255\n".repeat(2)}`);
  await shown(page, "#make-sampling");
  await shown(page, "#make-view .spoken", "filled");
  assert.equal(await inspect(page, [0, 1]), "filled");
  await fill(page, { Threshold: "30" });
  await shown(page, "#make-view .spoken", "empty");
  await page.getByLabel("Invert").check();
  await shown(page, "#make-view .spoken", "filled");
  await fill(page, { Width: "8" });
  await shown(page, "#make-view .spoken", "r1c1: empty");
  assert.equal(await inspect(page, [3, 7]), "filled");
});

visit("the browser reads what the library cannot, and a bad picture is refused", "#make", async (page) => {
  const square =
    '<svg xmlns="http://www.w3.org/2000/svg" width="6" height="4"><rect width="2" height="2"/></svg>';
  await drop(page, "square.svg", square, "image/svg+xml");
  await shown(page, "#make-view .spoken", "filled");
  assert.equal(await inspect(page, [3, 5]), "empty");
  await drop(page, "huge.pbm", "P4 20000 20000\n");
  await shown(page, "#notice.problem", "limit of 10^8");
  await drop(page, "short.pbm", "P1 3 3\n1 0");
  await shown(page, "#notice.problem", "PBM");
});
