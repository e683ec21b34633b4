// Loads istanbul's modules with some of their dependencies replaced. Whoever requires them still gets them unchanged.
"use strict";
const Module = require("node:module");

/**
 * Gives the exports of a module that is loaded anew.
 * @param {string} file
 * @param {Record<string, unknown>} replacements By the name that the module requires.
 */
function loadCopy(file, replacements) {
  const [copy, requireThere] = [/** @type {any} */ (new Module(file)), Module.createRequire(file)];
  copy.require = (/** @type {string} */ name) => replacements[name] ?? requireThere(name);
  copy.load(file);
  return copy.exports;
}

/**
 * The package test-exclude, which chooses the files. Left to itself it compiles each pattern anew for each file, which
 * takes several times as long as compiling the file. It also loads `glob`, for methods that the plugin never calls.
 * @param {string} file
 */
function quickTestExclude(file) {
  const { Minimatch } = Module.createRequire(file)("minimatch");
  const compiled = new Map();
  /** @type {(path: string, pattern: string, options: object) => boolean} The options are always the same. */
  const minimatch = (path, pattern, options) => {
    if (!compiled.has(pattern)) compiled.set(pattern, new Minimatch(pattern, options));
    return compiled.get(pattern).match(path);
  };
  // Version 6 calls the module, and version 7 its export.
  return loadCopy(file, { minimatch: Object.assign(minimatch, { minimatch }), glob: () => {} });
}

module.exports = { loadCopy, quickTestExclude };
