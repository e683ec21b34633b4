// Asks the project's own browserslist, for `crates/config/src/queries.rs`.
"use strict";
const path = require("node:path");
const { resolve } = require("./modules.js");

/** A strict package manager shows browserslist only to the packages that depend on it. These are ways to it. */
const WAYS = [[], ["@babel/core", "@babel/helper-compilation-targets"], ["@babel/preset-env", "core-js-compat"]].concat(
  ["autoprefixer", "webpack"].map((owner) => [owner]),
);

/** @param {string} root */
function findBrowserslist(root) {
  /** @type {(from: string | undefined, name: string) => string | undefined} */
  const step = (from, name) => from && resolve(`${name}/package.json`, path.dirname(from));
  const start = path.join(root, "package.json");
  for (const way of WAYS) {
    const manifest = [...way, "browserslist"].reduce(step, start);
    if (manifest) return path.dirname(manifest);
  }
  for (let folder = root; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    const manifest = step(path.join(folder, "node_modules/.pnpm/package.json"), "browserslist");
    if (manifest) return path.dirname(manifest);
  }
  return undefined;
}

/**
 * Gives `null` if the project has no browserslist.
 * @param {{ queries: string[], env: string, dirname: string, root: string }} request
 * @returns {string[] | null}
 */
function browsersOf({ queries, env, dirname, root }) {
  const folder = findBrowserslist(root);
  if (!folder) return null;
  return require(folder)(queries, { env, path: dirname, mobileToDesktop: true });
}

module.exports = { browsersOf };
