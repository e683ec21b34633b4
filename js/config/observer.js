// Notices what configs and plugins read of the environment and the disk, since a cache's key has to cover it.
"use strict";
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const path = require("node:path");
const { fileURLToPath } = require("node:url");

const { readFileSync, readdirSync, statSync } = fs;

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
};
const KIND_BY_FUNCTION = { readFileSync: "text", readdirSync: "entries", existsSync: "isFile", statSync: "isFile" };
/** Packages go by their versions, and shinar by its build. */
const OF_PACKAGE = /[\\/]node_modules(?:[\\/]|$)/;
const OWN = path.join(__dirname, "..", path.sep);

/** @typedef {(reading: string) => void} Listener */

/** @type {Listener[]} */
let listeners = [];
/** @type {(() => void)[]} */
let undos = [];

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
  for (const [name, kind] of Object.entries(KIND_BY_FUNCTION)) {
    // A test may have put a mock in the place of `fs`.
    if (!(name in fs)) continue;
    const heard = new Proxy(Reflect.get(fs, name), {
      apply(real, self, args) {
        const file = listeners.length > 0 && pathOf(args[0]);
        if (file && !OF_PACKAGE.test(file) && !file.startsWith(OWN)) reportReading(`${kind}:${file}`);
        return Reflect.apply(real, self, args);
      },
    });
    undos.push(replace(fs, name, heard));
  }
  syncBuiltinESMExports();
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

module.exports = { answerTo, configReadings, observe, observeConfig };
