// shrink.js FROM TO [--lightly]: makes a WebAssembly module smaller. FROM must still have the names of its functions.
// With --lightly it is not optimised, which takes half a minute and saves 3%.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const tools = createRequire(new URL("../web/", import.meta.url));
const { default: binaryen } = await import(pathToFileURL(tools.resolve("binaryen")).href);

/** A panic in WebAssembly prints nothing and traps, so the work of wording it can go. */
const PANICS = /4core9panicking|4core\w+_fail|5alloc\w+(handle_error|handle_alloc_error|capacity_overflow)/;

/** Blanks the file, line and column that each panic would name: a path's address and length, and two numbers. */
function withoutLocations(file) {
  const parsed = binaryen.readBinary(file);
  const { offset, data } = parsed.getDataSegmentInfo(parsed.getDataSegment(".rodata"));
  const constants = file.subarray(file.indexOf(Buffer.from(data))).subarray(0, data.byteLength);
  const places = [];
  for (let at = 0; at + 16 <= constants.length; at += 4) {
    const path = constants.readUInt32LE(at) - offset;
    const end = path + constants.readUInt32LE(at + 4);
    if (path >= 0 && end - path < 500 && constants.toString("latin1", end - 3, end + 1) === ".rs\0")
      places.push([at, at + 16], [path, end]);
  }
  for (const [start, end] of places) constants.fill(0, start, end);
  parsed.dispose();
  return file;
}

const [from, to, lightly] = process.argv.slice(2);
const module = binaryen.readBinary(withoutLocations(readFileSync(from)));
for (let index = 0; index < module.getNumFunctions(); index++) {
  const found = module.getFunctionByIndex(index);
  if (PANICS.test(binaryen.Function.getName(found))) binaryen.Function.setBody(found, module.unreachable());
}
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
// The first kilobyte is the far end of the stack.
binaryen.setLowMemoryUnused(true);
if (!lightly) module.optimize();
// Copies of one generic function then lie within gzip's reach of each other, which saves 5%.
module.runPasses(["remove-unused-module-elements", "reorder-functions-by-name"]);
const shrunk = module.emitBinary();
if (!WebAssembly.validate(shrunk)) throw new Error("the module is no longer valid");
writeFileSync(to, shrunk);
