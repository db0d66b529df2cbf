// shrink.js FROM TO: makes a WebAssembly module smaller. FROM must still have the names of its functions.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const tools = createRequire(new URL("../web/", import.meta.url));
const { default: binaryen } = await import(pathToFileURL(tools.resolve("binaryen")).href);

/** A panic in WebAssembly prints nothing and traps, so the work of wording it can go. */
const PANICS = /4core9panicking|4core\w+_fail|5alloc\w+(handle_error|handle_alloc_error|capacity_overflow)/;

const [from, to] = process.argv.slice(2);
const module = binaryen.readBinary(readFileSync(from));
for (let index = 0; index < module.getNumFunctions(); index++) {
  const found = module.getFunctionByIndex(index);
  if (PANICS.test(binaryen.Function.getName(found))) binaryen.Function.setBody(found, module.unreachable());
}
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
module.optimize();
if (!module.validate()) throw new Error("the module is no longer valid");
writeFileSync(to, module.emitBinary());
