// The API of @babel/core.
"use strict";
const { startTransform, startTransformFromAst, transformFromAstSync, transformSync } = require("./api/transform.js");

/** @import { Options, Result } from "./types.js" */
/** @typedef {typeof import("./config/partial.js")} Partial */

const DEFAULT_EXTENSIONS = Object.freeze([".js", ".jsx", ".es6", ".es", ".mjs", ".cjs"]);

/**
 * @param {string} file
 * @param {Buffer} bytes
 * @param {Options} options
 */
function textOf(file, bytes, options) {
  return require("./source-file.js").textOf(file, bytes, (text) => parseSync(text, { ...options, filename: file }));
}

/**
 * Compiles the file at a path.
 * @param {string} filename
 * @param {Options} [options]
 * @returns {Result | null}
 */
function transformFileSync(filename, options = {}) {
  const file = require("node:path").resolve(options.cwd ?? "", filename);
  return transformSync(textOf(file, require("node:fs").readFileSync(file), options), { ...options, filename });
}

/**
 * @param {string} filename
 * @param {Options} [options]
 * @returns {Promise<Result | null>}
 */
async function transformFileAsync(filename, options = {}) {
  const file = require("node:path").resolve(options.cwd ?? "", filename);
  const bytes = await require("node:fs/promises").readFile(file);
  return transformAsync(await promising(textOf)(file, bytes, options), { ...options, filename });
}

/** @type {typeof import("./api/parse.js").parseSync} */
const parseSync = (code, options) => require("./api/parse.js").parseSync(code, options);
/** @type {Partial["loadPartialConfigSync"]} */
const loadPartialConfigSync = (options) => require("./config/partial.js").loadPartialConfigSync(options);
/** @type {Partial["loadOptionsSync"]} */
const loadOptionsSync = (options) => require("./config/partial.js").loadOptionsSync(options);
/** @type {Partial["createConfigItemSync"]} */
const createConfigItemSync = (entry, where) => require("./config/partial.js").createConfigItemSync(entry, where);

/**
 * The form of a function that can wait for configs and plugins that are asynchronous.
 * @template {unknown[]} Arguments
 * @template T
 * @param {(...args: Arguments) => T} attempt
 * @returns {(...args: Arguments) => Promise<Awaited<T>>}
 */
function promising(attempt) {
  return (...args) => require("./config/waiting.js").whenReady(() => attempt(...args));
}

const transformAsync = promising(startTransform);
const transformFromAstAsync = promising(startTransformFromAst);
const parseAsync = promising(parseSync);
const loadPartialConfigAsync = promising(loadPartialConfigSync);
const loadOptionsAsync = promising(loadOptionsSync);
const createConfigItemAsync = promising(createConfigItemSync);

/**
 * The form that is asynchronous if it is given a callback.
 * @param {Function} sync
 * @param {Function} asyncForm
 * @param {number} [first] Where the callback can be at the earliest.
 * @returns {any}
 */
function withOptionalCallback(sync, asyncForm, first = 0) {
  return (/** @type {any[]} */ ...args) => {
    if (args.length <= first || typeof args.at(-1) !== "function") return sync(...args);
    const callback = args.pop();
    // What the callback throws is no rejection.
    asyncForm(...args).then(
      (/** @type {unknown} */ result) => process.nextTick(callback, null, result),
      (/** @type {unknown} */ error) => process.nextTick(callback, error),
    );
  };
}

const transform = withOptionalCallback(transformSync, transformAsync);
const transformFile = withOptionalCallback(transformFileSync, transformFileAsync);
const transformFromAst = withOptionalCallback(transformFromAstSync, transformFromAstAsync);
const parse = withOptionalCallback(parseSync, parseAsync);
const loadPartialConfig = withOptionalCallback(loadPartialConfigSync, loadPartialConfigAsync);
const loadOptions = withOptionalCallback(loadOptionsSync, loadOptionsAsync);
const createConfigItem = withOptionalCallback(createConfigItemSync, createConfigItemAsync, 1);

/** @type {(name: string, dirname?: string) => string} */
const resolvePlugin = (name, dirname) => require("./config/partial.js").resolveItem("plugin", name, dirname);
/** @type {(name: string, dirname?: string) => string} */
const resolvePreset = (name, dirname) => require("./config/partial.js").resolveItem("preset", name, dirname);
/** @type {typeof import("./api/external-helpers.js").buildExternalHelpers} */
const buildExternalHelpers = (names, format) =>
  require("./api/external-helpers.js").buildExternalHelpers(names, format);

/** @param {string} [fallback] */
const getEnv = (fallback) => require("./config/env-name.js").getEnv(fallback);

/** Babel 6's way to `loadOptions`, which @babel/register still takes. */
class OptionManager {
  /** @param {Options} options */
  init(options) {
    return loadOptionsSync(options);
  }
}

/**
 * What a plugin for Babel 5 calls.
 * @param {string} name
 * @returns {never}
 */
function Plugin(name) {
  throw new Error(`The plugin "${name}" was written for Babel 5, and cannot run.`);
}

const packagesHere = () => require("./api/packages.js").packagesHere();

/** @type {Record<string, any>} */
const loaded = {};

module.exports = {
  DEFAULT_EXTENSIONS,
  transform,
  transformSync,
  transformAsync,
  transformFile,
  transformFileSync,
  transformFileAsync,
  transformFromAst,
  transformFromAstSync,
  transformFromAstAsync,
  parse,
  parseSync,
  parseAsync,
  loadPartialConfig,
  loadPartialConfigSync,
  loadPartialConfigAsync,
  loadOptions,
  loadOptionsSync,
  loadOptionsAsync,
  createConfigItem,
  createConfigItemSync,
  createConfigItemAsync,
  resolvePlugin,
  resolvePreset,
  buildExternalHelpers,
  getEnv,
  OptionManager,
  Plugin,
  get version() {
    return packagesHere().version;
  },
  get File() {
    return (loaded.File ??= /** @type {any} */ (require("./host/file.js").LoneFile));
  },
  get tokTypes() {
    return packagesHere().tokTypes;
  },
  get types() {
    return packagesHere().types;
  },
  get template() {
    return packagesHere().template;
  },
  get traverse() {
    return packagesHere().traverse;
  },
};
void (/** @satisfies {typeof import("./types.js")} */ (module.exports));
