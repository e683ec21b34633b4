// What `shinar/register` does for `require`.
"use strict";
const path = require("node:path");
const { addHook } = require("pirates");
const { formatOf } = require("./packages.js");

/** @import { Ledger } from "./ledger.js" */
/** @import { Compiler } from "./runnable.js" */

/** @type {any} */
const Module = require("node:module");

/** Node takes a source with this in it for an ES module. */
const MODULE_MARK = "\nexport {};";

/** @type {(() => void)[]} */
let removals = [];

/**
 * Takes the place of the last call.
 * @param {Compiler} compiler
 * @param {Ledger} [ledger] It is given if `import` is hooked too.
 */
function hookRequire(compiler, ledger) {
  unhookRequire();
  const matcher = (/** @type {string} */ file) => compiler.takes(file);
  const settings = { exts: compiler.extensions, ignoreNodeModules: false, matcher };
  removals = [addHook((code, file) => compile(compiler, ledger, code, file), settings), hookResolution(compiler)];
  process.setSourceMapsEnabled(true);
}

function unhookRequire() {
  for (const remove of removals.splice(0)) remove();
}

/**
 * @param {Compiler} compiler
 * @param {Ledger | undefined} ledger
 * @param {string} code
 * @param {string} file
 */
function compile(compiler, ledger, code, file) {
  // Node looks for the instance that `import` has made before it reads the source.
  if (ledger?.wayOf(file) === "import") return MODULE_MARK;
  // Without `registerHooks`, the imports of an ES module that is required would not be compiled.
  const format = ledger && Module.registerHooks && formatOf(file) === "module" ? "module" : "commonjs";
  const output = compiler.compile(code, file, format);
  if (output?.isModule) return output.code + MODULE_MARK;
  if (output) ledger?.note(file, "require");
  return output?.code ?? code;
}

/**
 * Gives a function that undoes it.
 * @param {Compiler} compiler
 */
function hookResolution(compiler) {
  const original = Module._resolveFilename;
  let isOn = true;
  Module._resolveFilename = function (/** @type {string} */ request, /** @type {any[]} */ ...rest) {
    try {
      return original.call(this, request, ...rest);
    } catch (error) {
      const parent = rest[0]?.filename;
      const isOwn = isOn && parent && compiler.takes(parent);
      const found = isOwn && compiler.complete(request, (name) => path.resolve(parent, "..", name));
      if (!found) throw error;
      return original.call(this, found, ...rest);
    }
  };
  // Another hook may have been put on top, so this one stays and does nothing.
  return () => void (isOn = false);
}

module.exports = { hookRequire, unhookRequire };
