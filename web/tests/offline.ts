// No network, and a new release.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { BUILT, network, SITE, shown, visit } from "./site";
import { downloaded, press, reload, secondWindow, turnTo } from "./user";

const RELEASE = /^main-(\d+)/m.exec([...BUILT.keys()].join("\n"))?.[1] ?? assert.fail();
const NEXT = "1234567";

/** The next release, as web/build would name it. Each file of code adds a mark to `globalThis.next` or the style. */
const NEXT_BUILD = new Map(
  [...BUILT].map(([name, file]) => {
    const text = file.toString().replaceAll(RELEASE, NEXT);
    const mark = name.endsWith(".js")
      ? ";globalThis.next=true"
      : name.endsWith(".css")
        ? ":root{--next:1}"
        : "";
    return [name.replace(RELEASE, NEXT), /\.(js|css|html)$/.test(name) ? Buffer.from(text + mark) : file];
  }),
);

/** Has a worker answer, and tells for each part of the page whether it is of the next release. */
async function partsAreNext(page: Page): Promise<boolean[]> {
  await turnTo(page, "Open");
  await press(page, "Mosaic");
  await shown(page, "#open-verdict", "One solution");
  const own = await page.evaluate(
    (next) => [
      document.head.innerHTML.includes(next),
      "next" in globalThis,
      getComputedStyle(document.body).getPropertyValue("--next") !== "",
      performance.getEntriesByType("resource").some(({ name }) => name.endsWith(`${next}.wasm`)),
    ],
    NEXT,
  );
  return [...own, await (page.workers()[0] ?? assert.fail()).evaluate(() => "next" in globalThis)];
}

const [OLD, NEW] = [Array(5).fill(false), Array(5).fill(true)];

visit(
  "after one visit the page works offline, and it can be installed",
  "#play",
  async (page) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const browser = await page.context().newCDPSession(page);
    const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
    // A test's window is a private one, which is no fault of the page.
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
    network.down = true;
    await page.goto("about:blank");
    await page.goto(`${SITE}index.html?from=home#open`);
    await press(page, "Mosaic");
    await shown(page, "#open-verdict", "One solution");
    assert.match(await downloaded(page, "Download SVG"), /^<svg/);
    await turnTo(page, "Make");
    await press(page, "Try an example");
    await shown(page, "#make-sampling");
  },
  { serviceWorkers: "allow" },
);

visit("pictures are fetched only for use, even by the browser's own Print", "#play", async (page) => {
  const fetched = () =>
    page.evaluate(() =>
      performance.getEntriesByType("resource").some(({ name }) => name.includes("/pictures-")),
    );
  await press(page, "Hint");
  await shown(page, "#play-advice", "Where to look");
  assert.equal(await fetched(), false);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.deepEqual([await page.locator("#printout > svg").count(), await fetched()], [1, true]);
});

visit(
  "a page runs one release through an update, online and offline",
  "#play",
  async (page) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const update = () =>
      page.evaluate(async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = (registration as unknown as ServiceWorkerRegistration).installing;
        while (worker && !["activated", "redundant"].includes(worker.state))
          await new Promise((changed) => worker.addEventListener("statechange", changed));
      });
    // An upload that is half done, in either order, leaves the old copy in use.
    const halves = [
      [...NEXT_BUILD].filter(([name]) => !name.endsWith(".wasm")),
      [...NEXT_BUILD, ...BUILT].filter(([name, file]) => name !== "offline.js" || file.includes(NEXT)),
    ];
    for (const half of halves) {
      network.files = new Map(half);
      await update();
      await reload(page);
      assert.deepEqual(await partsAreNext(page), OLD);
    }
    const idle = await secondWindow(page, "#play");
    network.files = NEXT_BUILD;
    await update();
    await shown(page, "#notice", "A new version");
    // This window starts its first worker only now, when its own release is gone from the server and the copy.
    assert.deepEqual(await partsAreNext(idle), OLD);
    assert.match(await downloaded(idle, "Download SVG"), /^<svg/);
    network.down = true;
    await Promise.all([page.waitForEvent("load"), press(page, "Reload")]);
    assert.deepEqual(await partsAreNext(page), NEW);
  },
  { serviceWorkers: "allow" },
);

visit("with no service worker too, an open page keeps to its release", "#play", async (page) => {
  network.files = NEXT_BUILD;
  assert.deepEqual(await partsAreNext(page), OLD);
  await reload(page);
  assert.deepEqual(await partsAreNext(page), NEW);
});
