// `shinar/jest`: in place of babel-jest.
"use strict";
const { createRequire } = require("node:module");
const path = require("node:path");
const { startTransform, transformSync } = require("./api/transform.js");
const { whenReady } = require("./config/waiting.js");
const { inputsOf } = require("./toolchain/inputs.js");
const { forgetEdited, textOf, treeOf } = require("./toolchain/modules.js");
const { Readings } = require("./toolchain/readings.js");

/** @import { JestOptions, Transformer, TransformerOptions } from "./declarations/jest.js" */
/** @import { Options, Result } from "./types.js" */

const FEATURES = /** @type {const} */ ([
  "supportsDynamicImport",
  "supportsExportNamespaceFrom",
  "supportsStaticESM",
  "supportsTopLevelAwait",
]);

/**
 * The entry of the plugin for coverage, by the folder that it covers.
 * @type {Map<string, [string, object, string]>}
 */
const coverage = new Map();

/**
 * Jest calls it for each test file.
 * @param {TransformerOptions} [given]
 * @returns {Transformer}
 */
function createTransformer({ excludeJestPreset, ...given } = {}) {
  forgetEdited();
  const presets = [...(given.presets ?? [])];
  if (!excludeJestPreset) presets.push(["babel-preset-jest", undefined, "shinar/jest"]);

  /**
   * @param {string} filename
   * @param {JestOptions} jest
   * @returns {Options}
   */
  const optionsOf = (filename, jest) => {
    // Presets know Jest by this name.
    const caller = { name: "babel-jest", ...Object.fromEntries(FEATURES.map((key) => [key, false])), ...given.caller };
    for (const key of FEATURES) if (jest[key] !== undefined) Object.assign(caller, { [key]: jest[key] });
    // A debugger reads the map inside the code, and Jest the one beside it.
    return {
      cwd: jest.config.cwd,
      root: jest.config.rootDir,
      ...given,
      caller,
      compact: false,
      presets,
      sourceMaps: "both",
      filename,
    };
  };

  /**
   * @param {string} filename
   * @param {JestOptions} jest
   * @returns {Options}
   */
  const withCoverage = (filename, jest) => {
    const options = optionsOf(filename, jest);
    if (!jest.instrument) return options;
    return {
      ...options,
      auxiliaryCommentBefore: " istanbul ignore next ",
      plugins: [...(options.plugins ?? []), istanbul(jest)],
    };
  };

  /**
   * By file, for those with plugins in Node. Jest asks for the key of a file before it has the file compiled.
   * @type {Map<string, Readings>}
   */
  const readingsByFile = new Map();

  /** @type {(source: string, filename: string, jest: JestOptions) => string} */
  const getCacheKey = (source, filename, jest) => {
    // A module of the project may wrap this one, and give it options.
    const inputs = inputsOf(
      optionsOf(filename, jest),
      jest.config.transform?.map(([, module]) => module).filter(path.isAbsolute),
    );
    const instrumenter = jest.instrument && treeOf(istanbul(jest)[0]).manifests.slice(0, 1).map(textOf);
    const key = inputs.key([filename, jest.configString, instrumenter], source);
    if (!inputs.plan?.needsNode || !jest.config.cacheDirectory) return key;
    const readings = new Readings(path.join(jest.config.cacheDirectory, "shinar"), key);
    readingsByFile.set(filename, readings);
    return readings.key;
  };

  /**
   * @template T
   * @param {(source: string, options: Options) => T} transform
   * @param {string} source
   * @param {string} filename
   * @param {JestOptions} jest
   */
  const compile = (transform, source, filename, jest) => {
    const options = withCoverage(filename, jest);
    const readings = readingsByFile.get(filename);
    if (!readings) return transform(source, options);
    const result = readings.record(() => transform(source, options));
    readings.save();
    return result;
  };

  return {
    canInstrument: true,
    getCacheKey: (source, filename, ...rest) => getCacheKey(source, filename, optionsFrom(rest)),
    getCacheKeyAsync: (source, filename, jest) => whenReady(() => getCacheKey(source, filename, jest)),
    process: (source, filename, ...rest) =>
      outputOf(compile(transformSync, source, filename, optionsFrom(rest)), filename),
    processAsync: async (source, filename, jest) =>
      outputOf(await whenReady(() => compile(startTransform, source, filename, jest)), filename),
  };
}

/** A file of the package of Jest that calls transformers. */
const fileOfJest = () => Object.keys(require.cache).find((file) => /[\\/]@jest[\\/]transform[\\/]/.test(file));

let isVersionChecked = false;

/**
 * Before version 27, Jest gives its config apart from the other options: as text for a key, and as an object to compile.
 * @param {any[]} given
 * @returns {JestOptions}
 */
function optionsFrom([first, more]) {
  if (first?.config) return first;
  if (!isVersionChecked) {
    const file = fileOfJest();
    const { version = "" } = file ? createRequire(file)("@jest/transform/package.json") : {};
    if (!(parseInt(version) >= 26)) {
      throw new Error(
        `shinar/jest needs Jest 26 or later, but this is ${version || "an older one"}. Upgrade Jest, or use babel-jest.`,
      );
    }
    isVersionChecked = true;
  }
  return typeof first === "string" ? { ...more, configString: first } : { ...more, config: first };
}

/**
 * The plugin that Jest has installed for itself, which the project may not be able to reach.
 * @param {JestOptions} jest
 */
function istanbul({ config: { cwd, rootDir } }) {
  let entry = coverage.get(cwd);
  if (!entry) {
    const owner = fileOfJest() ?? path.resolve(rootDir ?? "", "package.json");
    // Jest has chosen the files already, so the plugin must not leave out any by its extension or its place.
    const options = { cwd, exclude: [], extension: [], excludeNodeModules: false, relativePath: false };
    entry = [createRequire(owner).resolve("babel-plugin-istanbul"), options, "shinar/jest"];
    coverage.set(cwd, entry);
  }
  return entry;
}

/**
 * @param {Result | null} result
 * @param {string} filename
 */
function outputOf(result, filename) {
  if (!result)
    throw new Error(`The Babel configuration ignores ${filename}. Add it to Jest's "transformIgnorePatterns" too.`);
  return { code: result.code ?? "", map: result.map };
}

const { canInstrument, getCacheKey, getCacheKeyAsync, process, processAsync } = createTransformer();
module.exports = { canInstrument, createTransformer, getCacheKey, getCacheKeyAsync, process, processAsync };
// Wrappers reach babel-jest through this.
module.exports.default = module.exports;
