// The one copy of the core, which the package's modules share.

import type { Instance } from "./binding.js";
import { load } from "./calls.js";

export const core: Instance = await load(new URL("./ninefold.wasm", import.meta.url));
