// The built site on loopback, a browser, and the command to compare it with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { after, test } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

const FOLDER = "/some/folder/";
/** The .wasm file is left without its type, as many servers leave it. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".json": "application/json",
};

/** The files of web/dist by name. */
export const BUILT = new Map(readdirSync("dist").map((name) => [name, readFileSync(`dist/${name}`)]));
/** While `down`, the server hangs up on every request. */
export const network = { down: false, files: BUILT };
const server = createServer((request, response) => {
  if (network.down) return void response.destroy();
  if (request.url === "/favicon.ico") return void response.end();
  const name = request.url?.replace(FOLDER, "") || "index.html";
  const file = network.files.get(name);
  response.writeHead(file ? 200 : 404, {
    "content-type": TYPES[extname(name)] ?? "application/octet-stream",
  });
  response.end(file);
});
await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));

export const SITE = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;

/**
 * Each new window would load the address bar's pop-ups as pages, which takes longer than most tests. This list replaces
 * Playwright's own, so the second line repeats what matters of that.
 */
const UNWANTED = [
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess",
  "AimEnabled,PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch",
];

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  chromiumSandbox: process.getuid?.() !== 0,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    `--disable-features=${UNWANTED}`,
  ],
});

after(async () => {
  await browser.close();
  server.close();
  server.closeAllConnections();
});

/** Where a test's pages may ask for files. */
export const hosts = [SITE, "blob:", "data:", "file:"];

/** A test on a blank page. It also fails on any script error, or a request that leaves the site. */
export function browse(
  name: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  test(name, { timeout: 300_000 }, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({
      viewport: { width: 1280, height: 860 },
      permissions,
      serviceWorkers: "block",
      ...options,
    });
    context.setDefaultTimeout(20_000);
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(String(fault.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) => hosts.some((host) => request.url().startsWith(host)) || faults.push(request.url()),
    );
    try {
      await body(await context.newPage());
      assert.deepEqual(faults, []);
    } finally {
      Object.assign(network, { down: false, files: BUILT });
      await context.close();
    }
  });
}

/** The same on a fresh visit to the page, at `fragment`. */
export function visit(
  name: string,
  fragment: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  const arrive = async (page: Page) => {
    await page.goto(SITE + fragment);
    await shown(page, ".view");
    await body(page);
  };
  browse(name, arrive, options);
}

export function command(args: string[], input = ""): { stdout: string; stderr: string } {
  const { stdout, stderr, error } = spawnSync(process.env.NINEFOLD ?? "ninefold", args, {
    input,
    encoding: "utf8",
  });
  assert.ifError(error);
  return { stdout, stderr };
}

/** Waits for a visible match of `selector` that holds `text`, and gives all its text. */
export function shown(page: Page, selector: string, text: string | RegExp = ""): Promise<string> {
  return page.locator(selector).filter({ visible: true, hasText: text }).first().innerText();
}

export function fixture(name: string): string {
  return readFileSync(`tests/fixtures/${name}`, "utf8").trim();
}
