// What the `api` of a plugin, a preset or a config has otherwise in a project on Babel 8.
"use strict";
const { createRequire } = require("node:module");
const path = require("node:path");
const { resolve } = require("../config/modules.js");

const VERSION = "8.1.0";
/** The project may have Babel 8's packages only as dependencies of these. */
const OWNERS = ["@babel/core", "@babel/traverse", "@babel/preset-env", "@babel/preset-typescript"];

/** @type {Map<string, any>} */
const loaded = new Map();

/**
 * The project's own copy of a package of Babel 8, if it has one and Node can require it.
 * @param {string} name
 * @param {string} root
 */
function packageOf(name, root) {
  const key = `${name} ${root}`;
  if (!loaded.has(key)) {
    const owners = OWNERS.flatMap((owner) => resolve(`${owner}/package.json`, root) ?? []);
    const manifest = [root, ...owners.map(path.dirname)]
      .map((folder) => resolve(`${name}/package.json`, folder))
      .find((file) => file && require(file).version.startsWith("8."));
    loaded.set(key, manifest && process.features.require_module ? createRequire(manifest)(name) : undefined);
  }
  return loaded.get(key);
}

/**
 * Without the project's packages, those of Babel 7 serve. They have been taught Babel 8's nodes.
 * @param {string} root
 */
function apiOf(root) {
  const own = () => (require("./definitions.js"), require("../index.js"));
  return {
    version: VERSION,
    get types() {
      return packageOf("@babel/types", root) ?? own().types;
    },
    get template() {
      return packageOf("@babel/template", root)?.default ?? own().template;
    },
    get traverse() {
      return own().traverse;
    },
  };
}

module.exports = { VERSION, apiOf, packageOf };
