// The tarball, installed outside the checkout as a user would install it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { network } from "./site";

export const PROJECT = mkdtempSync(join(tmpdir(), "ninefold-"));
export const TARBALL = resolve(
  "../js/dist",
  readdirSync("../js/dist").find((name) => name.endsWith(".tgz")) ?? "",
);
after(() => rmSync(PROJECT, { recursive: true, force: true }));

writeFileSync(join(PROJECT, "package.json"), '{ "type": "module" }');
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", TARBALL], { cwd: PROJECT });

/** A module, as Node finds it by its name from inside the project. */
export function imported<Module>(name: string): Promise<Module> {
  const file = join(PROJECT, `${name.replace("/", "-")}.js`);
  writeFileSync(file, `export * from "${name}";`);
  return import(pathToFileURL(file).href);
}

/** Makes a folder of the project the site, for the rest of the test, with this page as its index. */
export function serve(folder: string, page?: string): void {
  const path = (name: string) => join(PROJECT, folder, name);
  const names = readdirSync(path(""), { recursive: true, encoding: "utf8" });
  network.files = new Map(
    names.filter((name) => statSync(path(name)).isFile()).map((name) => [name, readFileSync(path(name))]),
  );
  if (page) network.files.set("index.html", Buffer.from(page));
}
