// Lets shinar answer the `require` calls of other modules for a while.
"use strict";
const Module = require("node:module");

/**
 * @template T
 * @param {(name: string, caller: NodeJS.Module, load: () => any) => unknown} answer It gives nothing for a call that
 *   is to go its usual way. `load` gives the real module, and may be called later.
 * @param {() => T} work
 */
function withRequire(answer, work) {
  const outer = Module.prototype.require;
  /** @type {any} */ (Module.prototype).require = function (/** @type {string} */ name) {
    /** @type {unknown} */
    let exports;
    const load = () => (exports ??= outer.call(this, name));
    return answer(name, this, load) ?? load();
  };
  try {
    return work();
  } finally {
    Module.prototype.require = outer;
  }
}

module.exports = { withRequire };
