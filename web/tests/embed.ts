// A puzzle on any page: the element, links, and the file that plays offline.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { GridRecord, Pos, Puzzle } from "ninefold/types";
import type { Page } from "playwright-core";
import { referee } from "../src/embed/referee";
import { Chance } from "./chance";
import { PROJECT, serve } from "./installed";
import { browse, command, SITE, shown, visit } from "./site";
import { copied, drag, inspect, locate, press, SMALL } from "./user";

const MARKUP = '</script></title><img src=x onerror="document.title=1">&amp;';

function host(content: string): string {
  return `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <script type="module" src="node_modules/ninefold/element.js"></script>${content}`;
}

function linkTo(record: GridRecord, ...flags: string[]): string {
  return command(["convert", "--to", "link", "--site", SITE, ...flags], JSON.stringify(record)).stdout.trim();
}

/** A wrong mark, its hint, undo, a reload, and then hints to the end. */
async function playSmall(page: Page): Promise<void> {
  await shown(page, ".player", "12 cells to go");
  const [canvas, field] = await Promise.all(
    ["canvas", ".field"].map((part) => page.locator(part).boundingBox()),
  );
  assert.deepEqual(canvas, field);
  await drag(page, [2, 0]);
  await page.keyboard.press("h");
  await press(page, "Show why");
  await shown(page, ".advice", "The mark at r3c1 is wrong");
  await page.keyboard.press("Escape");
  await page.reload();
  await shown(page, ".player", "11 cells to go");
  await inspect(page, [0, 0]);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Enter");
  await shown(page, ".player", "8 cells to go");
  while (await page.locator("[data-do=hint]").isEnabled()) await page.locator("[data-do=hint]").click();
  await shown(page, ".status", "Solved");
}

browse("the element plays a link, with hints, undo and saved progress", async (page) => {
  serve("", host(`<ninefold-puzzle puzzle="${linkTo(SMALL, "--title", MARKUP)}"></ninefold-puzzle>`));
  await page.addInitScript(() => addEventListener("solved", () => document.body.classList.add("solved")));
  await page.goto(SITE);
  assert.equal(await shown(page, ".player h2"), MARKUP);
  await playSmall(page);
  await shown(page, "body.solved");
  const give = (puzzle: unknown) =>
    page.locator("ninefold-puzzle").evaluate((host, puzzle) => void Object.assign(host, { puzzle }), puzzle);
  await give({ rules: "mosaic", clues: ["1z"] });
  await shown(page, ".fault", /cannot be played: .*`z`/);
  await give({ rules: "mines", clues: ["1.1"] });
  await shown(page, ".player", "1 cell to go");
});

browse(
  "the element takes touch, and no style from its host",
  async (page) => {
    const loud = `* { color: red !important; font: italic 30px serif !important; letter-spacing: 3px; direction: rtl;
      text-transform: uppercase; --card: red; --board-open: red } button, canvas, .field { display: none !important }`;
    const looks: Buffer[] = [];
    for (const style of ["", loud]) {
      serve("", host(`<style>${style}</style><ninefold-puzzle>${JSON.stringify(SMALL)}</ninefold-puzzle>`));
      await page.goto(SITE);
      await shown(page, ".spoken", "r1c1");
      looks.push(await page.locator("ninefold-puzzle").screenshot());
    }
    assert.ok(looks[0]?.equals(looks[1] as Buffer));
    const { x, y } = await locate(page, [0, 0]);
    await page.touchscreen.tap(x, y);
    await shown(page, ".player", "8 cells to go");
    assert.ok(await page.locator(".player").evaluate((player) => player.scrollWidth <= player.clientWidth));
  },
  { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true },
);

browse("an HTML file plays offline, and its title stays text", async (page) => {
  const file = join(PROJECT, "puzzle.html");
  command(["convert", "--title", MARKUP, "-o", file], JSON.stringify(SMALL));
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(file).href);
  assert.deepEqual([await page.title(), await shown(page, ".player h2")], [MARKUP, MARKUP]);
  await playSmall(page);
});

visit("the page opens the command's link, and the command reads the page's", "#play", async (page) => {
  const record: GridRecord = {
    id: "Café ♥",
    rules: "mines",
    clues: ["1..", "..2"],
    marks: ["?X?", "???"],
    mines: 2,
    level: "basic",
  };
  await page.goto(linkTo(record));
  await shown(page, "#play-title", "Café ♥");
  assert.deepEqual(JSON.parse(command(["convert", await copied(page, "Copy link")]).stdout), record);
});

test("an HTML file counts marks as the library does", async () => {
  const file = pathToFileURL(join(PROJECT, "node_modules/ninefold/core.js"));
  const { core }: typeof import("ninefold/core") = await import(file.href);
  const chance = new Chance(1);
  for (let round = 0; round < 500; round++) {
    const [rules, rows, cols] = [
      chance.pick(["mines", "mosaic"] as const),
      1 + chance.below(3),
      1 + chance.below(3),
    ];
    const grid = (cell: (row: number, col: number) => string) =>
      Array.from({ length: rows }, (_, row) =>
        Array.from({ length: cols }, (_, col) => cell(row, col)).join(""),
      );
    const clues = grid(() => chance.pick([..."...0123"]));
    const marks = grid((row, col) =>
      rules === "mines" && clues[row]?.[col] !== "." ? "?" : chance.pick([..."X.?"]),
    );
    const puzzle: Puzzle = { rules, clues, marks, mines: chance.pick([undefined, 1]) };
    const asked = { puzzle, clue: [chance.below(rows), chance.below(cols)] as Pos };
    assert.deepEqual(referee.ask("marking", puzzle), core.ask("marking", puzzle));
    assert.deepEqual(referee.ask("complete", asked), core.ask("complete", asked));
  }
});
