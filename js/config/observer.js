// Notices what configs and plugins read of the world outside them, since a cache's key has to cover it.
"use strict";
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const path = require("node:path");
const { fileURLToPath } = require("node:url");
const { OWN, callers, isForConfiguration, mayMakeDateOfNow } = require("./callers.js");

const { readFileSync, readdirSync, statSync } = fs;
/** No other process has this text, so a key that covers it is of no use to them. */
const PROCESS = `${process.pid} ${performance.timeOrigin}`;

/**
 * A reading is written `kind:subject`, as in `variable:HOME`. These give what it comes to now.
 * @type {Record<string, (subject: string) => unknown>}
 */
const KINDS = {
  variable: (name) => process.env[name],
  variables: () => Object.keys(process.env).sort(),
  text: (file) => readFileSync(file, "latin1"),
  entries: (folder) => readdirSync(folder),
  isFile: (file) => statSync(file).isFile(),
  // No one can tell what a server, a command or the clock would say now, so no other process may rely on it.
  unrepeatable: () => PROCESS,
};
/** By the functions of `fs`, without the `Sync` that some end in. */
const KIND_BY_FUNCTION = { readFile: "text", readdir: "entries", exists: "isFile", stat: "isFile", access: "isFile" };
/** @type {() => [owner: object, names: string[]][]} */
const unrepeatables = () => [
  [globalThis, ["fetch"]],
  [Date, ["now"]],
  [Math, ["random"]],
  [require("node:crypto"), ["randomBytes", "randomFillSync", "randomInt", "randomUUID"]],
  [Object.getPrototypeOf(require("node:crypto").webcrypto), ["getRandomValues", "randomUUID"]],
  [require("node:child_process"), ["execSync", "execFileSync", "spawnSync", "execFile", "spawn"]],
];
/** Packages go by their versions, and shinar by its build. */
const OF_PACKAGE = /[\\/]node_modules(?:[\\/]|$)/;

/** @typedef {(reading: string) => void} Listener */

/** @type {Listener[]} */
let listeners = [];
/** @type {(() => void)[]} */
let undos = [];
let isOn = true;

/** For a process that has no cache. Plugins load faster when no one listens. */
const stopObservingConfigs = () => void (isOn = false);

/** @param {string} reading */
function answerTo(reading) {
  const [colon, paused] = [reading.indexOf(":"), listeners];
  listeners = [];
  try {
    return JSON.stringify([reading, KINDS[reading.slice(0, colon)](reading.slice(colon + 1))]);
  } catch {
    return reading;
  } finally {
    listeners = paused;
  }
}

/**
 * Tells `listener` of each reading, until the function that it gives is called.
 * @param {Listener} listener
 */
function observe(listener) {
  if (listeners.push(listener) === 1) intercept();
  return () => {
    listeners.splice(listeners.indexOf(listener), 1);
    if (listeners.length > 0) return;
    for (const undo of undos) undo();
    syncBuiltinESMExports();
  };
}

/** @param {string} reading */
function reportReading(reading) {
  for (const listener of listeners) listener(reading);
}

/** A module that keeps one of the replacements, as in `const { env } = process`, is heard whenever someone listens. */
function intercept() {
  /** @type {(name: string | symbol) => void} */
  const reportVariable = (name) => void (typeof name === "string" && reportReading(`variable:${name}`));
  const env = new Proxy(process.env, {
    get(real, name) {
      reportVariable(name);
      return Reflect.get(real, name);
    },
    has(real, name) {
      reportVariable(name);
      return Reflect.has(real, name);
    },
    ownKeys(real) {
      reportReading("variables:");
      return Reflect.ownKeys(real);
    },
    set: (real, name, value) => Reflect.set(real, name, value),
  });
  undos = [replace(process, "env", env)];
  for (const [stem, kind] of Object.entries(KIND_BY_FUNCTION)) {
    /** @param {unknown[]} args */
    const reportFile = ([given]) => {
      const file = pathOf(given);
      if (file && !OF_PACKAGE.test(file) && !file.startsWith(OWN)) reportReading(`${kind}:${file}`);
    };
    for (const name of [stem, `${stem}Sync`]) listenTo(fs, name, reportFile);
    listenTo(fs.promises, stem, reportFile);
  }
  const reportUnrepeatable = () => isForConfiguration(callers()) && reportReading("unrepeatable:");
  for (const [owner, names] of unrepeatables()) for (const name of names) listenTo(owner, name, reportUnrepeatable);
  listenToDate(() => {
    const stack = callers();
    if (isForConfiguration(stack) && mayMakeDateOfNow(stack[0])) reportReading("unrepeatable:");
  });
  syncBuiltinESMExports();
}

/**
 * `new Date()` is heard by a getter that gives the real class, because a stand-in for it would leak into the application.
 * @param {() => unknown} hear
 */
function listenToDate(hear) {
  const original = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(globalThis, "Date"));
  let real = Date;
  /** @type {PropertyDescriptor} */
  const accessor = { get: () => (hear(), real), set: (value) => void (real = value) };
  Object.defineProperty(globalThis, "Date", accessor);
  undos.push(() =>
    Object.defineProperty(globalThis, "Date", "value" in original ? { ...original, value: real } : original),
  );
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(args: unknown[]) => unknown} hear Is told of each call of that function.
 */
function listenTo(owner, name, hear) {
  // A test may have put a mock in the place of `fs`.
  if (typeof owner?.[name] !== "function") return;
  const heard = new Proxy(owner[name], {
    apply(real, self, args) {
      if (listeners.length > 0) hear(args);
      return Reflect.apply(real, self, args);
    },
  });
  undos.push(replace(owner, name, heard));
}

/** @param {unknown} file */
function pathOf(file) {
  if (file instanceof URL) return fileURLToPath(file);
  return typeof file === "string" && path.resolve(file);
}

/**
 * Gives a function that undoes it, unless someone else has replaced the property since.
 * @param {any} owner
 * @param {string} key
 * @param {unknown} value
 */
function replace(owner, key, value) {
  const original = owner[key];
  owner[key] = value;
  return () => void (owner[key] === value && (owner[key] = original));
}

/**
 * What configs, and the factories of presets and plugins, have read in this process, with the answers that they got.
 * A module is loaded only once, so it is not known which of the plans depend on what.
 * @type {Set<string>}
 */
const configReadings = new Set();

/**
 * Runs code of the configuration. If that gives a promise, it is observed until the promise settles.
 * @template T
 * @param {() => T} work
 * @returns {T}
 */
function observeConfig(work) {
  if (!isOn) return work();
  const stop = observe((reading) => configReadings.add(answerTo(reading)));
  /** @type {T | undefined} */
  let result;
  try {
    return (result = work());
  } finally {
    if (result instanceof Promise) result.then(stop, stop);
    else stop();
  }
}

module.exports = { PROCESS, answerTo, configReadings, observe, observeConfig, stopObservingConfigs };
