// What the API has otherwise in a project on Babel 8.
"use strict";
const { createRequire } = require("node:module");
const path = require("node:path");
const { resolve } = require("../config/modules.js");

/** A project mostly has Babel's basic packages only as dependencies of these. */
const OWNERS = ["core", "preset-env", "preset-typescript", "preset-react", "preset-flow"].map((it) => `@babel/${it}`);

/** @type {Map<string, any>} */
const loaded = new Map();

/**
 * The `package.json` of version 8 of a package. The one in reach of the root may be shinar's, which is of version 7.
 * @param {string} name
 * @param {string} root
 */
function findManifest(name, root) {
  /** @type {(other: string, folder: string) => string[]} */
  const find = (other, folder) => {
    const file = resolve(`${other}/package.json`, folder);
    return file && require(file).version.startsWith("8.") ? [file] : [];
  };
  const reached = new Set([name, ...OWNERS].flatMap((other) => find(other, root)));
  for (const file of reached) {
    const manifest = require(file);
    if (manifest.name === name) return file;
    const others = Object.keys(manifest.dependencies ?? {}).filter((other) => other.startsWith("@babel/"));
    for (const next of others.flatMap((other) => find(other, path.dirname(file)))) reached.add(next);
  }
  return undefined;
}

/**
 * The project's own copy of a package of Babel 8, if it has one and Node can require it.
 * @param {string} name
 * @param {string} root
 */
function packageOf(name, root) {
  const key = `${name} ${root}`;
  if (!loaded.has(key)) {
    const manifest = process.features.require_module && findManifest(name, root);
    loaded.set(key, manifest ? createRequire(manifest)(name) : undefined);
  }
  return loaded.get(key);
}

/**
 * The same for a package that nothing can stand in for.
 * @param {string} name
 * @param {string} root
 */
function neededPackage(name, root) {
  const found = packageOf(name, root);
  if (found) return found;
  throw new Error(`This needs version 8 of ${name}, and a Node that runs it. Run \`npm install -D ${name}@8\`.`);
}

/**
 * @param {string} root
 * @param {any} babel7 Its packages serve where the project has none of version 8, once they know Babel 8's nodes.
 */
function apiOf(root, babel7) {
  const taught = () => (require("./definitions.js"), babel7);
  return {
    version: "8.1.0",
    get tokTypes() {
      return (packageOf("@babel/parser", root) ?? babel7).tokTypes;
    },
    get types() {
      return packageOf("@babel/types", root) ?? taught().types;
    },
    get template() {
      return packageOf("@babel/template", root)?.default ?? taught().template;
    },
    get traverse() {
      return taught().traverse;
    },
    generate: (/** @type {unknown[]} */ ...given) => neededPackage("@babel/generator", root).default(...given),
  };
}

module.exports = { apiOf, neededPackage };
