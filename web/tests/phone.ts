import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { shown, visit } from "./site";
import { locate, marks, play, press, SMALL, turnTo } from "./user";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** Puts fingers down one by one, moves them together, and lifts them. */
async function touch(
  page: Page,
  from: { x: number; y: number }[],
  to: { x: number; y: number }[],
): Promise<void> {
  const screen = await page.context().newCDPSession(page);
  const send = (type: "touchStart" | "touchMove" | "touchEnd", points: typeof from) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(({ x, y }, id) => ({ x, y, id })),
    });
  for (let down = 1; down <= from.length; down++) await send("touchStart", from.slice(0, down));
  await send("touchMove", to);
  await send("touchEnd", []);
}

visit(
  "on a phone, a finger paints and a pinch zooms without marking",
  "#play",
  async (page) => {
    await play(page, SMALL);
    await touch(page, [await locate(page, [1, 0])], [await locate(page, [1, 1])]);
    const corner = await locate(page, [0, 3]);
    await page.touchscreen.tap(corner.x, corner.y);
    assert.deepEqual(await marks(page), ["??..", "XX..", "????"]);
    const [a, b] = [await locate(page, [0, 1]), await locate(page, [2, 1])];
    await touch(
      page,
      [a, b],
      [
        { ...a, y: a.y - 20 },
        { ...b, y: b.y + 20 },
      ],
    );
    assert.ok((await locate(page, [0, 0])).side > 1.2 * a.side);
    assert.deepEqual(await marks(page), ["??..", "XX..", "????"]);
  },
  PHONE,
);

visit(
  "on a phone, every tab fits the screen and every control has a name",
  "#open",
  async (page) => {
    for (const [tab, example, ready] of [
      ["Open", "Minesweeper game", "#open-show"],
      ["Play", "Try an example", "#play-board"],
      ["Make", "Try an example", "#make-sampling"],
    ] as const) {
      await turnTo(page, tab);
      await press(page, example);
      await shown(page, ready);
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        PHONE.viewport.width,
        tab,
      );
      const outline = await page.locator("body").ariaSnapshot();
      assert.match(outline, /- spinbutton "Width"/);
      assert.doesNotMatch(
        outline,
        /- (button|link|textbox|spinbutton|combobox|radio|checkbox|slider|application)(?! ")/,
      );
    }
  },
  PHONE,
);

visit(
  "the theme follows the system until it is switched",
  "#play",
  async (page) => {
    const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
    assert.equal(await scheme(), "dark");
    await press(page, "Dark theme");
    await page.reload();
    await shown(page, ".view");
    assert.equal(await scheme(), "light");
  },
  { colorScheme: "dark" },
);
