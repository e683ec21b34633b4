// Loads @babel/traverse without the packages that only a few of its methods use. Those would take longer to load than
// it does, so it gets stand-ins that load them on first use.
"use strict";
const { withRequire } = require("../with-require.js");

const RARELY_USED = ["@babel/code-frame", "@babel/generator", "@babel/parser", "@babel/template"];

/**
 * @template T
 * @param {() => T} requireIt
 */
function loadTraverse(requireIt) {
  return withRequire(
    (name, _, load) => (RARELY_USED.includes(name) ? new Proxy({}, { get: (_, key) => load()[key] }) : undefined),
    requireIt,
  );
}

module.exports = { loadTraverse };
