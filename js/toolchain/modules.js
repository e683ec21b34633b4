// The files that a config or plugin is made of. They are remembered as they were first seen, which is how they run.
"use strict";
const fs = require("node:fs");
const { createRequire, isBuiltin } = require("node:module");
const path = require("node:path");
const { Evaluator } = require("../config/evaluator.js");
const { PACKAGE } = require("../config/items.js");
const { isEsModule, outdate } = require("../config/modules.js");
const { isInPackage } = require("./packages.js");

const OWN = path.join(__dirname, "..", path.sep);
const SCRIPT = /\.[cm]?[jt]s$/;
/** Finds what a module asks for, and perhaps more. Node does not tell of imports, or of a `require` that is yet to run. */
const REQUEST = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\n]+)["'`]/g;

/**
 * @typedef {object} Tree
 * @property {string[]} files A module, and those of the project that it loads.
 * @property {string[]} pinned Those of `files` that Node cannot load again: ES modules, and all that they import.
 * @property {string[]} manifests The `package.json` of each package that it loads.
 */

/** @type {Map<string, { stamp: string, text: string }>} */
const seen = new Map();
/** @type {Map<string, Tree>} */
const trees = new Map();
/** @type {WeakMap<object, Map<string, string>>} */
const held = new WeakMap();
let hasReloaded = false;

/** @param {string} file */
const isProjectFile = (file) => !file.startsWith(OWN) && !isInPackage(file);

/** @param {string} file */
function stampOf(file) {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() ? `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}` : "";
}

/**
 * The bytes of a file, as Latin-1. A missing file is empty.
 * @param {string} file
 */
function textOf(file) {
  let entry = seen.get(file);
  if (!entry) {
    const stamp = stampOf(file);
    seen.set(file, (entry = { stamp, text: stamp && fs.readFileSync(file, "latin1") }));
  }
  return entry.text;
}

/**
 * @param {string} root
 * @returns {Tree}
 */
function treeOf(root) {
  const known = trees.get(root);
  if (known) return known;
  const [reached, files, manifests] = [new Set([root]), new Set([root]), new Set()];
  /** @type {Set<string>} */
  const pinned = new Set();
  for (const file of reached) {
    if (file.startsWith(OWN)) continue;
    const folder = PACKAGE.exec(file)?.[0];
    if (folder) manifests.add(path.join(folder, "package.json"));
    else files.add(file);
    const children = require.cache[file]?.children.flatMap(({ filename }) => filename ?? []) ?? [];
    // The root itself can be imported again, under another URL.
    if (file !== root && isEsModule(file)) pinned.add(file);
    for (const other of [...(!folder && SCRIPT.test(file) ? requestedBy(file) : []), ...children]) {
      reached.add(other);
      if (other !== root && (pinned.has(file) || isEsModule(file))) pinned.add(other);
    }
  }
  const tree = { files: [...files], pinned: [...pinned].filter((file) => files.has(file)), manifests: [...manifests] };
  for (const file of [...files, ...manifests]) textOf(file);
  trees.set(root, tree);
  return tree;
}

/** @param {string} file */
function requestedBy(file) {
  const { resolve } = createRequire(file);
  return Array.from(Buffer.from(textOf(file), "latin1").toString().matchAll(REQUEST)).flatMap(([, request]) => {
    try {
      return isBuiltin(request) ? [] : resolve(request);
    } catch {
      // It is optional, or was only text.
      return [];
    }
  });
}

/** Has the modules that have changed loaded again when they are next needed. Tells whether there were any. */
function forgetEdited() {
  const edited = new Set([...seen].filter(([file, { stamp }]) => stampOf(file) !== stamp).map(([file]) => file));
  if (edited.size === 0) return false;
  for (const file of edited) seen.delete(file);
  for (const [root, { files, manifests }] of trees) {
    if (![...files, ...manifests].some((file) => edited.has(file))) continue;
    for (const file of files) if (!isInPackage(file) || file === root) delete require.cache[file];
    outdate(root);
    trees.delete(root);
  }
  require("../config/factories.js").forgetCalls();
  Evaluator.generation++;
  return (hasReloaded = true);
}

/**
 * Fails if one of `files` has been edited since `holder` was first seen with it, since the old code would run.
 * @param {object} holder What keeps the code of those files alive.
 * @param {string[]} files
 */
function assertUnedited(holder, files) {
  const texts = held.get(holder) ?? new Map();
  held.set(holder, texts);
  for (const file of files) {
    if (!texts.has(file)) texts.set(file, textOf(file));
    if (texts.get(file) !== textOf(file))
      throw new Error(`${file}: The file has changed, but Node cannot load it again. Restart to have it take effect.`);
  }
}

/** A package that has been installed anew is not loaded again, so the code that runs may not be that on the disk. */
const mayRunOldCode = () => hasReloaded;

module.exports = { assertUnedited, forgetEdited, isProjectFile, mayRunOldCode, textOf, treeOf };
