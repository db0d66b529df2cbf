import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { command, shown, visit } from "./site";
import { copied, drag, drop, fill, inspect, paste, press, reload, spoken, turnTo } from "./user";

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
  await shown(page, "#open-detail", /leaves out r4c3/);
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

visit("over a Mosaic's screenshot, nothing gives the solution away", "#play", async (page) => {
  /** The share of the grid that has the colour of a filled cell. */
  const filled = async () => {
    await spoken(page);
    return page.locator("#open-board canvas").evaluate((canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
      const all = new Uint32Array(pixels?.buffer ?? []);
      return all.filter((pixel) => pixel === 0xff3c3927).length / all.length;
    });
  };
  await spoken(page);
  const picture = await page.locator("#play-board .field").screenshot();
  await turnTo(page, "Open");
  await drop(page, "mosaic.png", picture, "image/png");
  await shown(page, "#open-verdict", /One solution|Which rules/);
  await fill(page, { Rules: "mosaic" });
  await shown(page, "#open-verdict", "One solution");
  assert.ok((await filled()) < 0.001);
  await page.getByLabel("Picture", { exact: true }).uncheck();
  assert.ok((await filled()) > 0.1);
});

visit("a picture cut on a grid line says so, until it is called whole", "#open", async (page) => {
  // The top left of the game's grid, whose cells are 32 pixels wide.
  const cropped = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]), 0, 60, 176, 148);
      const canvas = new OffscreenCanvas(image.width, image.height);
      canvas.getContext("2d")?.drawImage(image, 0, 0);
      return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
    },
    [...GAME],
  );
  await drop(page, "cut.png", Buffer.from(cropped), "image/png");
  await shown(page, "#open-detail", /^The board may go on past the picture \(bottom, right\)/);
  await press(page, "It is the whole board");
  await shown(page, "#open-legend .question");
  assert.doesNotMatch(await shown(page, "#open-detail"), /may go on/);
});

/** The picture on a table of 600 pixels, turned about its middle, as a JPEG. */
async function turned(page: Page, file: Buffer, degrees: number): Promise<Buffer> {
  const bytes = await page.evaluate(
    async ({ bytes, degrees }) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(600, 600);
      const pen = canvas.getContext("2d");
      pen?.fillRect(0, 0, 600, 600);
      pen?.setTransform(new DOMMatrix().translate(300, 300).rotate(degrees).scale(1.5));
      pen?.drawImage(image, -image.width / 2, -image.height / 2);
      return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer())];
    },
    { bytes: [...file], degrees },
  );
  return Buffer.from(bytes);
}

visit(
  "the camera's photograph is read, if need be within corners that are dragged",
  "#open",
  async (page) => {
    const take = async (degrees: number) => {
      const buffer = await turned(page, GAME, degrees);
      const opened = page.waitForEvent("filechooser");
      await page.locator("#open-camera").dispatchEvent("click");
      const chooser = await opened;
      assert.equal(await chooser.element().getAttribute("capture"), "environment");
      await chooser.setFiles({ name: "photo.jpg", mimeType: "image/jpeg", buffer });
    };
    await page.locator("#open-text").click();
    await take(100);
    await shown(page, "#open-detail", "read a Minesweeper of 5 rows and 7 columns");
    await take(45);
    await shown(page, "#open-verdict", "Where is the grid?");
    const box = await page.locator("#open-corners canvas").boundingBox();
    assert.ok(box);
    const corners = {
      "Top left": [-112, -48],
      "Top right": [112, -48],
      "Bottom right": [112, 112],
      "Bottom left": [-112, 112],
    } as const;
    for (const [name, [x, y]] of Object.entries(corners)) {
      const share = (along: number) => 0.5 + (1.5 * Math.SQRT1_2 * along) / 600;
      await page.getByLabel(`${name} corner`).hover();
      await page.mouse.down();
      await page.mouse.move(box.x + box.width * share(x - y), box.y + box.height * share(x + y));
      await page.mouse.up();
    }
    await press(page, "Read this grid");
    await shown(page, "#open-detail", "read a Minesweeper of 5 rows and 7 columns");
    await reload(page);
    await shown(page, "#open-backdrop");
    assert.match(await inspect(page, [2, 5]), /safe/);
  },
);

visit("a lost game is reviewed, and a tap names a click that it does not mark", "#open", async (page) => {
  const lost = readFileSync("../examples/lost.png");
  await drop(page, "lost.png", lost, "image/png");
  await shown(page, "#open-verdict", "Lost by a mistake");
  assert.equal(await copied(page, "Copy answer"), command(["review", "../examples/lost.png"]).stdout);
  // A mine that did not go off is copied over the one that did.
  const unmarked = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height);
      canvas.getContext("2d")?.drawImage(image, 0, 0);
      canvas.getContext("2d")?.drawImage(image, 208, 80, 32, 32, 176, 112, 32, 32);
      return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
    },
    [...lost],
  );
  await drop(page, "unmarked.png", Buffer.from(unmarked), "image/png");
  await shown(page, "#open-verdict", "Which click lost the game?");
  await drag(page, [0, 0]);
  await shown(page, "#open-detail", "no mine at r1c1");
  await drag(page, [3, 0]);
  await shown(page, "#open-detail", "r4c1 was certainly a mine");
});
