// What babel-plugin-istanbul gets for the program's path. Its instrumenter asks the native side first, and
// istanbul-lib-instrument if that declines.
"use strict";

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
 * @typedef {object} Native
 * @property {string} code
 * @property {boolean} wantsJson
 * @property {(request: CoverageRequest) => string | null | undefined} count Gives no string if it declines.
 */
/** @typedef {{ enter(path: unknown): void, exit(path: unknown): unknown }} RealVisitor */

class Program {
  /** Whether the plugin has chosen the file. */
  isIncluded = false;
  /** The coverage, once the native counters are in. @type {string | undefined} */
  #json;
  /** @type {RealVisitor | undefined} */
  #real;
  /** The plugin has the scopes crawled again for the sake of the counters. The host does that itself, if anyone asks. */
  scope = { crawl: () => this.#real && this.path.scope.crawl() };

  /**
   * @param {Native | undefined} native
   * @param {any} [path] The real one. Without it, only the native side is asked.
   */
  constructor(native, path) {
    this.native = native;
    this.path = path;
  }

  /**
   * @param {string} filename
   * @param {Record<string, any>} options
   * @param {() => RealVisitor} makeReal
   */
  instrument(filename, options, makeReal) {
    const { native, path } = this;
    const request = native && requestFor(native, filename, options);
    this.isIncluded = true;
    this.#json = (request && native.count(request)) ?? undefined;
    if (this.#json === undefined && path) (this.#real = makeReal()).enter(path);
  }

  finish() {
    return this.#real ? this.#real.exit(this.path) : { fileCoverage: this.#json && JSON.parse(this.#json) };
  }
}

/**
 * Gives nothing if the native counters may differ from istanbul's.
 * @param {Native} native
 * @param {string} path
 * @param {Record<string, any>} options
 * @returns {CoverageRequest | undefined}
 */
function requestFor({ code, wantsJson }, path, { inputSourceMap, ...options }) {
  const { coverageVariable, coverageGlobalScope, coverageGlobalScopeFunc, ignoreClassMethods, ...unknown } = options;
  const isUsual =
    Object.keys(unknown).length === 0 &&
    typeof coverageGlobalScopeFunc === "boolean" &&
    Array.isArray(ignoreClassMethods) &&
    [path, coverageVariable, coverageGlobalScope, ...ignoreClassMethods].every((text) => typeof text === "string");
  // Istanbul has rules of its own for a file that is instrumented already.
  if (!isUsual || code.includes("_coverageSchema")) return undefined;
  const map = inputSourceMap ? JSON.stringify(inputSourceMap) : undefined;
  return /** @type {CoverageRequest} */ ({ ...options, path, inputSourceMap: map, wantsJson });
}

/**
 * What the plugin gets for istanbul-lib-instrument.
 * @param {() => any} loadReal
 */
const instrumenterBefore = (loadReal) => ({
  /** @type {(getTypes: () => unknown, filename: string, options: Record<string, any>) => object} */
  programVisitor: (getTypes, filename, options) => ({
    /** @param {Program} program */
    enter: (program) =>
      program.instrument(filename, options, () => loadReal().programVisitor(getTypes(), filename, options)),
    /** @param {Program} program */
    exit: (program) => program.finish(),
  }),
});

module.exports = { Program, instrumenterBefore };
