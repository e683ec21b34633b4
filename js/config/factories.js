// Calls the functions that configs, presets and plugins are, once for each object of options and each cache key.
"use strict";
const { observeConfig } = require("./observer.js");
const { eventually } = require("./waiting.js");

/**
 * @typedef {object} Context What the `api` tells of a call.
 * @property {string} envName
 * @property {object | null} caller
 * @property {string | null} [babel8] The root of the project, if that is on Babel 8.
 * @property {boolean} [isUncached] Whether no cache will ask what the factory has read, so that it need not be observed.
 * @property {Record<string, string>} [targets]
 * @property {Record<string, boolean>} [assumptions]
 */
/**
 * @typedef {object} Call
 * @property {() => any} value What the factory has returned.
 * @property {string} dirname
 * @property {((context: Context) => boolean)[]} keys Whether what it has asked of the context still holds.
 * @property {(() => boolean)[]} watches The same for `api.cache`, whose keys may change at any time.
 * @property {boolean} isConfigured Whether it has said how long its result holds.
 * @property {boolean} isPending Whether the result is a promise that has not been handed out yet.
 * @property {string[]} dependencies
 */

/** @type {WeakMap<Function, WeakMap<object, Call[]>>} */
let calls = new WeakMap();
const NO_OPTIONS = {};

/**
 * @param {Function} factory
 * @param {object | undefined} options
 * @param {string} dirname
 * @param {Context} context
 * @returns {Call}
 */
function callOnce(factory, options, dirname, context) {
  const byOptions = calls.get(factory) ?? new WeakMap();
  /** @type {Call[]} */
  const known = byOptions.get(options ?? NO_OPTIONS) ?? [];
  const holds = (/** @type {Call} */ call) => call.isPending || call.watches.every((watch) => watch());
  const index = known.findIndex((call) => call.dirname === dirname && call.keys.every((key) => key(context)));
  if (index >= 0 && holds(known[index])) return known[index];

  /** @type {Call} */
  const call = {
    value: () => result,
    dirname,
    keys: [(other) => other.babel8 === context.babel8 && (other.isUncached || !context.isUncached)],
    watches: [],
    isConfigured: false,
    isPending: false,
    dependencies: [],
  };
  const api = apiFor(call, context);
  const run = () => factory(api, options ?? {}, dirname);
  const result = context.isUncached ? run() : observeConfig(run);
  if (typeof result?.then === "function") {
    const settled = eventually("The function", result);
    call.isPending = true;
    call.value = () => {
      const value = settled();
      call.isPending = false;
      return value;
    };
  }
  known[index < 0 ? known.length : index] = call;
  calls.set(factory, byOptions.set(options ?? NO_OPTIONS, known));
  return call;
}

/**
 * @param {Call} call
 * @param {Context} context
 */
function apiFor(call, context) {
  /** @type {<T>(ask: (context: Context) => T) => T} */
  const keyed = (ask) => {
    const answer = ask(context);
    call.isConfigured = true;
    call.keys.push((other) => ask(other) === answer);
    return answer;
  };
  /** @type {<T>(key: () => T) => T} */
  const using = (key) => {
    const answer = key();
    call.isConfigured = true;
    call.watches.push(() => key() === answer);
    return answer;
  };
  const forever = () => void (call.isConfigured = true);
  const never = () => void using(Symbol);
  /** @param {boolean | (() => unknown)} key */
  const cache = (key) => (typeof key === "function" ? using(key) : key ? forever() : never());

  /** @type {any} */
  const core = copyOfCore(context.babel8);
  return Object.assign(core, {
    assertVersion: assertVersion.bind(undefined, core.version),
    async: () => false,
    cache: Object.assign(cache, { forever, never, using, invalidate: using }),
    /** @param {string | string[] | ((name: string) => unknown)} [test] */
    env: (test) =>
      keyed(({ envName }) =>
        test === undefined ? envName : typeof test === "function" ? test(envName) : [test].flat().includes(envName),
      ),
    /** @param {(caller: object | undefined) => unknown} ask */
    caller: (ask) => keyed(({ caller }) => ask(caller ?? undefined)),
    targets: () => JSON.parse(keyed(({ targets }) => JSON.stringify(targets ?? {}))),
    /** @param {string} name */
    assumption: (name) => keyed(({ assumptions }) => assumptions?.[name]),
    /** @param {string} file */
    addExternalDependency: (file) => void call.dependencies.push(file),
  });
}

/** By `babel8`. @type {Map<unknown, { values: object, getters: PropertyDescriptorMap }>} */
const partsOfCore = new Map();

/**
 * Copying the getters of the API, and not their values, leaves Babel's packages unloaded. Metro has plugins made for each
 * file, so the rest is copied in the way that V8 does fastest.
 * @param {Context["babel8"]} babel8
 */
function copyOfCore(babel8) {
  let parts = partsOfCore.get(babel8);
  if (!parts) {
    const sources = [require("../index.js"), require("../api/packages.js").packagesFor(babel8)];
    const all = Object.entries(Object.assign({}, ...sources.map(Object.getOwnPropertyDescriptors)));
    const values = Object.fromEntries(all.filter(([, { get }]) => !get).map(([key, { value }]) => [key, value]));
    partsOfCore.set(babel8, (parts = { values, getters: Object.fromEntries(all.filter(([, { get }]) => get)) }));
  }
  return Object.defineProperties({ ...parts.values }, parts.getters);
}

/**
 * @param {string} version
 * @param {number | string} range
 */
function assertVersion(version, range) {
  if (typeof range === "number" ? range === parseInt(version) : require("semver/functions/satisfies")(version, range))
    return;
  const error = new Error(`It requires Babel "${range}", but this project has the API of Babel ${version}.`);
  throw Object.assign(error, { code: "BABEL_VERSION_UNSUPPORTED", version, range });
}

/** Has every factory called again, since a file that one has read has changed. */
function forgetCalls() {
  calls = new WeakMap();
}

module.exports = { callOnce, forgetCalls };
