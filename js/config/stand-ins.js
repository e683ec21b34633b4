// A preset such as React's for apps spends most of its start on loading official plugins, only to hand them over.
// While configuration code runs, `require` gives it stand-ins, which load the real package if anyone does more.
// A plugin that requires @babel/traverse gets it as shinar does, without the packages that it seldom needs.
"use strict";
const { createRequire } = require("node:module");
const { isBuiltIn } = require("../addon.js");
const { loadTraverse } = require("../traversal/lean-load.js");
const { withRequire } = require("../with-require.js");
const { nameStandIn, originalOf } = require("./items.js");

const OFFICIAL_PACKAGE = /^@babel\/(?:plugin|preset)-[\w-]+$/;

/** @type {Map<string, object>} */
const byFile = new Map();

/**
 * @template T
 * @param {() => T} work
 */
function withStandIns(work) {
  return withRequire((request, { filename }, load) => {
    if (request === "@babel/traverse") return loadTraverse(load);
    const name = originalOf(request) ?? request;
    if (!OFFICIAL_PACKAGE.test(name) || !isBuiltIn(name) || !filename) return undefined;
    const file = createRequire(filename).resolve(request);
    if (!byFile.has(file)) byFile.set(file, exportsOf(name, load));
    return byFile.get(file);
  }, work);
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
