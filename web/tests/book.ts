import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { cellsOf, type Drawing } from "../src/make/drawing";
import { command, fixture, shown, visit } from "./site";
import { downloaded, drop, entry, fill, paste, press, reload, SMALL, saved, turnTo } from "./user";

const UMBRELLA = "../examples/drawings/umbrella.png";

async function pdfFrom(page: Page): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the PDF")]);
  return readFileSync(await download.path());
}

function pagesOf(pdf: Buffer): string[] {
  return spawnSync("pdftotext", ["-", "-"], { input: pdf, encoding: "utf8" }).stdout.split("\f").slice(0, -1);
}

visit("Make starts on auto, and shows the ways to sample side by side", "#make", async (page) => {
  await drop(page, "umbrella.png", readFileSync(UMBRELLA));
  await shown(page, "#make-choices label:has(:checked)", "Auto");
  await fill(page, { Width: "15" });
  await shown(page, "#make-detail", "15×15");
  await shown(page, "#make-choice-note", "Chose strokes");
  assert.equal(await page.locator("#make-choices canvas").count(), 7);
  await page.getByRole("radio", { name: "Strokes" }).check();
  await shown(page, "#make-choice-note", /^Thin lines stay unbroken/);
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
  await shown(page, "[name=threshold]:disabled");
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

visit("a book is arranged by dragging and by keys, and takes the maker's words", "#open", async (page) => {
  const records = [
    { id: "Ant", rules: "mines", clues: ["...", "121"] },
    { id: "Bee", ...SMALL },
    { id: "Cat", rules: "mosaic", clues: ["4.", ".."] },
  ].map((record) => JSON.stringify(record));
  await paste(page, records.join("\n"));
  await turnTo(page, "Shelf");
  await press(page, "Make a book");
  const order = () => page.locator("#book-puzzles :has(> :checked):has(canvas) b").allTextContents();
  const row = (name: string) => page.locator("#book-puzzles b", { hasText: name });
  await row("Ant").dragTo(row("Cat"));
  assert.deepEqual(await order(), ["Bee", "Cat", "Ant"]);
  await page.getByRole("button", { name: "Move Cat" }).press("ArrowDown");
  await page.keyboard.press("Home");
  await shown(page, "#book-status", "Cat is now 1 of 3");
  await page.getByRole("button", { name: "Move Ant" }).press("ArrowUp");
  await reload(page);
  await press(page, "Make a book");
  assert.deepEqual(await order(), ["Cat", "Ant", "Bee"]);

  await fill(page, { "Book title": "猫" });
  await press(page, "Download the PDF");
  await shown(page, "#notice.problem", "choose a font");
  await fill(page, { "Book title": "", "Copyright notice": "© Me" });
  const english = await downloaded(page, "Download the English wording");
  const file = (text: string) => ({ name: "file", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.getByLabel("Your own wording").setInputFiles(file(english.replace(": Solutions", ": Lösungen")));
  const pages = pagesOf(await pdfFrom(page));
  assert.match(pages[1] ?? "", /© Me/);
  assert.match(pages.at(-1) ?? "", /Lösungen.*1\. Cat.*2\. Ant.*3\. Bee/s);
  await page.getByLabel("Font for other letters").setInputFiles(file("no font"));
  await press(page, "Download the PDF");
  await shown(page, "#notice.problem", "TrueType");
});

visit(
  "the form outlasts a reload, takes the newest name, and leaves games unticked",
  "#shelf",
  async (page) => {
    for (const kind of ["mines", "drawing"]) await drop(page, "old.json", fixture(`${kind}-v2.json`));
    await press(page, "Play it");
    await turnTo(page, "Shelf");
    await entry(page, "to go").getByLabel("Name", { exact: true }).fill("Slope");
    await press(page, "Make a book");
    await fill(page, { "Book title": "Sunday", Paper: "", "Trim size": "8x10in" });
    const box = (name: string) => page.getByRole("checkbox", { name });
    assert.deepEqual([await box("Minesweeper").isChecked(), await box("Ramp").count()], [false, 0]);
    await box("Slope").uncheck();
    await reload(page);
    await press(page, "Make a book");
    const values = [page.getByLabel("Book title"), page.getByLabel("Trim size").filter({ visible: true })];
    assert.deepEqual(await Promise.all(values.map((field) => field.inputValue())), ["Sunday", "8x10in"]);
    assert.equal(await box("Slope").isChecked(), false);
  },
);

visit("Print warns of cells too small to read", "#open", async (page) => {
  await page.evaluate("window.print = () => document.body.classList.add('printed'); undefined");
  await paste(page, JSON.stringify({ rules: "mosaic", clues: Array(100).fill("0".repeat(100)) }));
  await press(page, "Print");
  await shown(page, "#notice.problem", /\d mm wide/);
  assert.equal(await page.locator(".printed").count(), 0);
  await press(page, "Print anyway");
  await shown(page, ".printed");
});
