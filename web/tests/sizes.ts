import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { BUILT } from "./site";

const skip = process.env.BUILD === "--quick";

function kibibytes(files: Buffer[]): number {
  return files.reduce((sum, file) => sum + gzipSync(file).length / 1024, 0);
}

test("the package's core is at most 600 KiB gzipped", { skip }, () => {
  const size = kibibytes([readFileSync("../js/dist/package/ninefold.wasm")]);
  assert.ok(size <= 600, `it is ${size}`);
});

test("a first visit loads under 800 KiB gzipped", { skip }, () => {
  const size = kibibytes(
    [...BUILT].flatMap(([name, file]) => (/^(pictures-|LICENSE|THIRD)/.test(name) ? [] : [file])),
  );
  assert.ok(size < 800, `it is ${size}`);
});
