// `node --import shinar/register`: compiles what `import` loads too.
import { register as addHooks } from "node:module";
import registerRequire from "./register.js";

/** @import { RegisterOptions } from "./declarations/register.js" */

/** @param {RegisterOptions} data They are copied to the thread that Node runs its hooks on. */
const tellHooks = (data) => addHooks("./toolchain/import-hooks.mjs", { parentURL: import.meta.url, data });

/** @param {RegisterOptions} [options] */
export default function register(options = {}) {
  try {
    structuredClone(options);
  } catch (cause) {
    throw new TypeError(
      "The options for `import` go to another thread, so they cannot hold functions. Put those in babel.config.js.",
      { cause },
    );
  }
  registerRequire(options);
  tellHooks(options);
}

export function revert() {
  registerRequire.revert();
  tellHooks({ extensions: [] });
}

register.revert = revert;
tellHooks({});
