import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { fixture, SITE, shown, visit } from "./site";
import {
  copied,
  downloaded,
  drag,
  entry,
  inspect,
  marks,
  paste,
  play,
  press,
  reload,
  SMALL,
  stored,
  turnTo,
} from "./user";

function link(record: unknown): string {
  return `#v1.${deflateSync(JSON.stringify(record)).toString("base64url")}`;
}

visit("a copied link holds the whole puzzle", "#play", async (page) => {
  const puzzle = { rules: "mines", clues: ["1..", "..."], marks: ["?.?", ".??"], mines: 1 } as const;
  await play(page, puzzle);
  const address = await copied(page, "Copy link");
  await turnTo(page, "Shelf");
  await entry(page, "0 of 1").getByRole("button", { name: "Delete" }).click();
  await page.goto("about:blank");
  await page.goto(address);
  await shown(page, "#play-detail", "3×2 · 1 mine");
  assert.deepEqual(JSON.parse(await downloaded(page, "Download JSON")), puzzle);
});

visit(
  "a version 1 link opens, and opening it again keeps the moves",
  fixture("link-v1.txt"),
  async (page) => {
    assert.equal(await shown(page, "#play-title"), "Première ✓");
    await drag(page, [0, 0]);
    await page.goto(`${SITE}#open`);
    await paste(page, SITE + fixture("link-v1.txt"));
    await shown(page, "#play-view");
    assert.deepEqual(await marks(page), ["XX??", "XX??", "????"]);
  },
);

visit("a version 1 saved game is restored with its history", "#play", async (page) => {
  await page.evaluate((saved) => localStorage.setItem("ninefold.game", saved), fixture("game-v1.json"));
  await page.goto("about:blank");
  await page.goto(SITE);
  await shown(page, "#play-title", "Première ✓");
  await page.waitForFunction(() => localStorage.length === 0);
  await reload(page);
  assert.equal((await stored(page)).length, 1);
  assert.equal(await inspect(page, [1, 1]), "filled");
  await press(page, "Redo");
  assert.deepEqual(await marks(page), ["XX..", "XX..", "????"]);
  await press(page, "Undo");
  await press(page, "Undo");
  assert.deepEqual(await marks(page), ["????", "????", "????"]);
});

visit("a saved game that cannot be read is reported and left alone", "#play", async (page) => {
  const good = JSON.parse(fixture("game-v1.json"));
  const faults = [
    { version: 2 },
    { played: ["?"], done: [], undone: [] },
    { done: [[[9, 9, "X"]]] },
    { clues: [7] },
  ];
  for (const saved of ["{", "null", ...faults.map((fault) => JSON.stringify({ ...good, ...fault }))]) {
    await page.evaluate((text) => localStorage.setItem("ninefold.game", text), saved);
    await page.reload();
    await shown(page, "#notice", "The saved game cannot be restored");
    await shown(page, "#play-title", "A first Mosaic");
    assert.equal(await page.evaluate(() => localStorage.getItem("ninefold.game")), saved);
  }
});

visit("a broken link gets a message, and the game goes on", "#play", async (page) => {
  await play(page, SMALL);
  for (const [fragment, reason] of [
    [fixture("link-v1.txt").slice(0, -3), "cut short"],
    ["#v2.abc", "version 2"],
    ["#v1.%%%", "damaged"],
    ["#nonsense", "no puzzle"],
    [link(null), "no puzzle"],
    [link({ rules: "mosaic", clues: ["12", "3"] }), "at r2c2: row too short"],
    [link({ rules: "framed", clues: ["000", "000", "000"] }), "can be played"],
    [link({ ...SMALL, title: " ".repeat(2 ** 22) }), "damaged"],
  ] as const) {
    await page.goto(SITE + fragment);
    assert.match(await shown(page, "#notice", reason), /^This link cannot be opened/);
    await shown(page, "#play-detail", "4×3");
    await press(page, "Dismiss");
  }
});

const MARKUP = '<img src="missing.png"> & <b>bold</b>';

visit("text from a link or a file stays text", link({ ...SMALL, title: MARKUP }), async (page) => {
  assert.equal(await shown(page, "#play-title"), MARKUP);
  await page.goto(`${SITE}#open`);
  await paste(page, `2 2\n*.\n${MARKUP}\n0 0`);
  await shown(page, "#open-error", "<img src");
  assert.equal(await page.locator("#open-error b, #play-title b").count(), 0);
});
