// What babel-plugin-istanbul gets for istanbul-lib-instrument. It asks the native side first, and the real one after that.
"use strict";
const { isCoverage } = require("./plugin.js");

/**
 * @typedef {object} CoverageRequest See `crates/node/src/coverage.rs`.
 * @property {string} path
 * @property {string} coverageVariable
 * @property {string} coverageGlobalScope
 * @property {boolean} coverageGlobalScopeFunc
 * @property {string[]} ignoreClassMethods
 * @property {string | undefined} inputSourceMap
 * @property {boolean} wantsJson
 */
/**
 * @typedef {object} Program What the instrumenter reads of the program's path.
 * @property {{ file: { code: string, opts: any, tree?: { keeper?: any } } }} hub The keeper puts in the counters.
 * @property {boolean} [isIncluded] Only `without-host.js` has it, where there are no nodes for the real instrumenter.
 */

/** @param {() => any} loadReal */
const instrumenterBefore = (loadReal) => ({
  /**
   * @param {() => unknown} getTypes
   * @param {string} path
   * @param {Record<string, any>} options
   */
  programVisitor(getTypes, path, options) {
    /** @type {string | null} */
    let json = null;
    /** @type {any} */
    let real;
    return {
      /** @param {Program} program */
      enter(program) {
        const { file } = program.hub;
        const request = requestFor(file, path, options);
        json = (request && file.tree?.keeper?.count(request)) ?? null;
        if (program.isIncluded === false) return void (program.isIncluded = true);
        if (json !== null) return;
        real = loadReal().programVisitor(getTypes(), path, options);
        real.enter(program);
      },
      /** @param {Program} program */
      exit: (program) => (real ? real.exit(program) : { fileCoverage: json && JSON.parse(json) }),
    };
  },
});

/**
 * Gives nothing if the native counters may differ from istanbul's.
 * @param {Program["hub"]["file"]} file
 * @param {string} path
 * @param {Record<string, any>} options
 * @returns {CoverageRequest | undefined}
 */
function requestFor(file, path, options) {
  const { coverageVariable, coverageGlobalScope, coverageGlobalScopeFunc, ignoreClassMethods, ...rest } = options;
  const { inputSourceMap, ...unknown } = rest;
  const texts = [path, coverageVariable, coverageGlobalScope];
  const isUsual =
    Object.keys(unknown).length === 0 &&
    typeof coverageGlobalScopeFunc === "boolean" &&
    Array.isArray(ignoreClassMethods) &&
    [...texts, ...ignoreClassMethods].every((text) => typeof text === "string");
  const plugins = file.opts.plugins.filter(isCoverage);
  // Istanbul has rules of its own for a file that is instrumented twice.
  if (!isUsual || plugins.length !== 1 || file.code.includes("_coverageSchema")) return undefined;
  return {
    path,
    coverageVariable,
    coverageGlobalScope,
    coverageGlobalScopeFunc,
    ignoreClassMethods,
    inputSourceMap: inputSourceMap ? JSON.stringify(inputSourceMap) : undefined,
    wantsJson: Boolean(plugins[0].options.onCover),
  };
}

module.exports = { instrumenterBefore };
