import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { cellsOf, type Drawing } from "../src/make/drawing";
import { command, shown, visit } from "./site";
import { drop, fill, paste, press, reload, SMALL, saved, turnTo } from "./user";

const UMBRELLA = "../examples/drawings/umbrella.png";

async function pdfFrom(page: Page): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the PDF")]);
  return readFileSync(await download.path());
}

function pagesOf(pdf: Buffer): string[] {
  return spawnSync("pdftotext", ["-", "-"], { input: pdf, encoding: "utf8" }).stdout.split("\f").slice(0, -1);
}

visit("Make shows the ways to sample side by side, and says what plain loses", "#make", async (page) => {
  await drop(page, "umbrella.png", readFileSync(UMBRELLA));
  await shown(page, "#make-sampling");
  await fill(page, { Width: "15" });
  await shown(page, "#make-choice-note", "At 15×15, thin lines");
  assert.equal(await page.locator("#make-choices canvas").count(), 5);
  await page.getByRole("radio", { name: "Strokes" }).check();
  await shown(page, "#make-choice-note", "unbroken");
  await reload(page);
  await shown(page, "#make-choices label:has(:checked)", "Strokes");
  const args = [
    "--picture",
    UMBRELLA,
    "--size",
    "15",
    "--sample",
    "strokes",
    "--exact",
    "--level",
    "advanced",
  ];
  const { solution } = JSON.parse(command(["generate", "puzzle", ...args, "--seed", "1"]).stdout);
  assert.deepEqual(cellsOf((await saved<Drawing>(page, "make")) ?? assert.fail()), solution);
  await page.getByRole("radio", { name: "Outline" }).check();
  await shown(page, "#make-sampling [name=threshold]:disabled");
});

visit("the shelf's puzzles make the command's book, or a sheet", "#open", async (page) => {
  const records = [
    { id: "<b>Steps</b>", rules: "mines", clues: ["...", "121"] },
    { id: "Corner", ...SMALL },
    { id: "Toss-up", rules: "mines", clues: ["1.", ".."] },
  ].map((record) => JSON.stringify(record));
  await paste(page, records.join("\n"));
  await turnTo(page, "Shelf");
  await press(page, "Make a book");
  await press(page, "Download the PDF");
  await shown(page, "#book-status", "“Toss-up”: multiple solutions");
  await page.getByRole("checkbox", { name: "Toss-up" }).uncheck();
  await fill(page, { "Book title": "Sunday", Paper: "a5" });
  const args = ["book", "--title", "Sunday", "--paper", "a5"];
  const own = spawnSync(process.env.NINEFOLD ?? "ninefold", args, { input: records.slice(0, 2).join("\n") });
  assert.ok((await pdfFrom(page)).equals(own.stdout));

  await fill(page, { Form: "sheet", Paper: "", "Trim size": "8x10in" });
  const [front, back, ...more] = pagesOf(await pdfFrom(page));
  assert.deepEqual([/Find the mines/.test(front ?? ""), /Steps/.test(front ?? ""), more], [true, false, []]);
  assert.match(back ?? "", /Answer key.*2\. <b>Steps<\/b>/s);
  await fill(page, { "Trim size": "huge" });
  await press(page, "Download the PDF");
  await shown(page, "#notice.problem", "170x240mm");
});
