// A preset such as React's for apps spends most of its start on loading official plugins, only to hand them over.
// While configuration code runs, `require` gives it stand-ins, which load the real package if anyone does more.
"use strict";
const Module = require("node:module");
const { isBuiltIn } = require("../addon.js");
const { nameStandIn } = require("./items.js");

const OFFICIAL_PACKAGE = /^@babel\/(?:plugin|preset)-[\w-]+$/;

/** @type {Map<string, object>} */
const byFile = new Map();

/**
 * @template T
 * @param {() => T} work
 */
function withStandIns(work) {
  const outer = Module.prototype.require;
  /** @type {any} */ (Module.prototype).require = function (/** @type {string} */ name) {
    if (!OFFICIAL_PACKAGE.test(name) || !isBuiltIn(name) || !this.filename) return outer.call(this, name);
    const file = Module.createRequire(this.filename).resolve(name);
    if (!byFile.has(file))
      byFile.set(
        file,
        exportsOf(name, () => outer.call(this, file)),
      );
    return byFile.get(file);
  };
  try {
    return work();
  } finally {
    Module.prototype.require = outer;
  }
}

/**
 * @param {string} name
 * @param {() => any} load
 */
function exportsOf(name, load) {
  const factory = nameStandIn((/** @type {unknown[]} */ ...args) => load().default(...args), name);
  return new Proxy(
    { __esModule: true, default: factory },
    { get: (own, key) => Reflect.get(key in own || typeof key === "symbol" ? own : load(), key) },
  );
}

module.exports = { withStandIns };
