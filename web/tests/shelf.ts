import assert from "node:assert/strict";
import { command, fixture, SITE, shown, visit } from "./site";
import {
  downloaded,
  drag,
  drop,
  entry,
  fill,
  marks,
  play,
  press,
  reload,
  resume,
  SMALL,
  turnTo,
} from "./user";

const BEGUN = ["XX??", "XX??", "????"];

visit("a link, Generate and the example each leave a game on the shelf", "#play", async (page) => {
  await play(page, { ...SMALL, mines: 5 });
  await drag(page, [0, 0]);
  await page.goto(SITE + fixture("link-v1.txt"));
  await shown(page, "#play-title", "Première");
  await fill(page, { Seed: "5" });
  await press(page, "Generate");
  await shown(page, "#play-detail", "seed 5");
  await press(page, "Try an example");
  await reload(page);
  await shown(page, "#play-title", "A first Mosaic");
  await resume(page, "4 of 5");
  assert.deepEqual(await marks(page), BEGUN);
  await turnTo(page, "Shelf");
  assert.equal(await page.locator(".entry canvas").count(), 5);
});

visit("a document is renamed, downloaded, deleted and brought back whole", "#play", async (page) => {
  await play(page, SMALL);
  await drag(page, [0, 0]);
  await turnTo(page, "Shelf");
  await entry(page, "to go").getByRole("button", { name: "Rename" }).click();
  await page.keyboard.insertText("<b>Mine</b>");
  await page.keyboard.press("Enter");
  await reload(page);
  await page.getByLabel("Search the shelf").fill("mine");
  const file = await downloaded(page, "Download");
  assert.equal(JSON.parse(command(["solve"], file).stdout).verdict, "unique");

  await press(page, "Delete");
  await shown(page, "#shelf-empty", "Nothing matches");
  await press(page, "Undo");
  await press(page, "Delete");
  await shown(page, "#shelf-empty", "Nothing matches");
  await turnTo(page, "Play");
  await shown(page, "#play-title", "A first Mosaic");

  for (const [faulty, reason] of [
    [file.slice(0, -9), "cut short"],
    [file.replace('"ninefold":2', '"ninefold":3'), "version 3"],
    [file.replace('"done":[', '"done":[{"to":7},'), "damaged"],
  ] as const) {
    await drop(page, "mine.ninefold.json", faulty);
    await shown(page, "#notice.problem", reason);
    await press(page, "Dismiss");
  }
  await drop(page, "mine.ninefold.json", file);
  await shown(page, "#play-title", "<b>Mine</b>");
  assert.deepEqual(await marks(page), BEGUN);
  await press(page, "Undo");
  await press(page, "Undo");
  assert.deepEqual(await marks(page), ["????", "????", "????"]);
});
