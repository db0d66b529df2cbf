// What a user does, by the names and places that a user sees.

import { readFile } from "node:fs/promises";
import type { Pos, Puzzle } from "ninefold/types";
import type { Locator, Page } from "playwright-core";
import type { Played } from "../src/play/game";
import type { Version } from "../src/shelf/doc";
import { SITE, shown } from "./site";

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function turnTo(page: Page, tab: string): Promise<void> {
  await page.getByRole("link", { name: tab, exact: true }).click();
  await page.getByRole("region", { name: tab }).waitFor();
}

export async function fill(page: Page, values: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(values)) {
    const select = page.getByRole("combobox", { name });
    if (await select.count()) await select.selectOption(value);
    else
      await page.getByLabel(name).and(page.locator("input, textarea")).filter({ visible: true }).fill(value);
  }
}

export function paste(page: Page, text: string): Promise<void> {
  return page.getByLabel("Paste a puzzle").fill(text);
}

export function drop(page: Page, name: string, content: Buffer | string, type = ""): Promise<void> {
  return page.evaluate(
    ({ name, base64, type }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type }),
      );
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { name, base64: Buffer.from(content).toString("base64"), type },
  );
}

export async function play(page: Page, puzzle: Puzzle): Promise<void> {
  await turnTo(page, "Open");
  await paste(page, JSON.stringify(puzzle));
  await press(page, "Play it");
  await shown(page, "#play-view");
}

export async function downloaded(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await download.path(), "utf8");
}

export async function copied(page: Page, button: string): Promise<string> {
  await press(page, button);
  await shown(page, "#notice", "copied");
  await press(page, "Dismiss");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** What a screen reader is told about the cell under the cursor, once the page has been painted. */
export async function spoken(page: Page): Promise<string> {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return (await page.locator(":is(.view:not([hidden]), .player) .spoken").textContent()) ?? "";
}

/** The centre and side of a cell on screen, worked out from the cursor's. */
export async function locate(page: Page, [row, col]: Pos): Promise<{ x: number; y: number; side: number }> {
  const [, atRow, atCol] = /^r(\d+)c(\d+)/.exec(await spoken(page)) ?? [];
  const box = await page.locator(":is(.view:not([hidden]), .player) .cursor").boundingBox();
  if (!box) throw new Error("the grid is not on screen");
  const side = box.width;
  return {
    x: box.x + (col + 1.5 - Number(atCol)) * side,
    y: box.y + (row + 1.5 - Number(atRow)) * side,
    side,
  };
}

export async function drag(
  page: Page,
  from: Pos,
  to = from,
  button: "left" | "right" | "middle" = "left",
): Promise<void> {
  const [start, end] = [await locate(page, from), await locate(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down({ button });
  await page.mouse.move(end.x, end.y);
  await page.mouse.up({ button });
}

/** Walks the cursor to a cell with the arrow keys, and tells what is said of it. */
export async function inspect(page: Page, [row, col]: Pos): Promise<string> {
  await page.getByRole("application").focus();
  const [, atRow, atCol] = /^r(\d+)c(\d+)/.exec(await spoken(page)) ?? [];
  for (const [steps, back, on] of [
    [row + 1 - Number(atRow), "Up", "Down"],
    [col + 1 - Number(atCol), "Left", "Right"],
  ] as const) {
    for (let n = 0; n < Math.abs(steps); n++) await page.keyboard.press(`Arrow${steps < 0 ? back : on}`);
  }
  return (await spoken(page)).replace(/^.*?: /, "");
}

/** Every document in the browser's storage. */
export function stored(page: Page): Promise<Version[]> {
  return page.evaluate(async () => {
    const outcome = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await outcome(indexedDB.open("ninefold"));
    const versions = await outcome(database.transaction("versions").objectStore("versions").getAll());
    database.close();
    return versions;
  });
}

/** The stored state of the document that a tab has. */
export async function saved<S>(page: Page, tab: string): Promise<S | undefined> {
  const id = await page.evaluate((tab) => history.state[tab], tab);
  return (await stored(page)).find((version) => version.id === id)?.state as S | undefined;
}

/** The player's marks, as they are stored. */
export async function marks(page: Page): Promise<readonly string[]> {
  return (await saved<Played>(page, "play"))?.played ?? [];
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await shown(page, ".view");
}

export async function secondWindow(page: Page, fragment: string): Promise<Page> {
  const other = await page.context().newPage();
  await other.goto(SITE + fragment);
  await shown(other, ".view");
  return other;
}

/** The shelf's entry that shows `text`, in its name or below it. */
export function entry(page: Page, text: string): Locator {
  return page.locator(`.entry[aria-label*="${text}"], .entry:has(p:has-text("${text}"))`);
}

export async function resume(page: Page, text: string): Promise<void> {
  await turnTo(page, "Shelf");
  await entry(page, text).getByRole("button", { name: "Resume" }).click();
}

/** Ctrl+V outside any field. */
export function pasteOnPage(page: Page, text: string): Promise<void> {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Its only solution is XX.. / XX.. / ...X */
export const SMALL: Puzzle = { rules: "mosaic", clues: ["4..0", "..3.", "2221"] };
