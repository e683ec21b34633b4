// Finds the session for a set of options. Resolving options costs far more than compiling a small file, so
// each distinct set is resolved once, and the usual call only compares its options with those that are known.
"use strict";

const addon = require("../addon.js");
const { Evaluator, withCause } = require("./evaluator.js");
const { isPerFile, isPlain, isRegExp } = require("./values.js");

/** @import { Options } from "../types.js" */
/**
 * @typedef {object} Session A native loader, and what it has had evaluated.
 * @property {import("../addon.js").Loader} loader
 * @property {import("./plans.js").Plan[]} plans By their numbers.
 * @property {import("./plans.js").Plan | undefined} nativePlan The last plan, if it had no plugin in Node.
 * @property {Evaluator} evaluator
 * @property {unknown[]} options As `recordValue` has them.
 * @property {string} cwd
 * @property {boolean} hasInputMap The map goes with each call, but having one changes the default of `sourceMaps`.
 */

const MAX_SESSIONS = 64;
/** What is deeper in the options than this is compared by identity. It may well have a cycle. */
const MAX_DEPTH = 12;

/**
 * The newest first.
 * @type {Session[]}
 */
const known = [];

/**
 * The session for these options, if they have been resolved before.
 * @param {Options} options
 */
function knownSession(options) {
  if (typeof options !== "object" || options === null) throw new TypeError("The options must be an object.");
  if (typeof (options.filename ?? "") !== "string") throw new TypeError('The option "filename" must be a string.');
  const cwd = process.cwd();
  const hasInputMap = Boolean(options.inputSourceMap);
  for (const session of known) {
    if (session.cwd !== cwd || session.hasInputMap !== hasInputMap) continue;
    // A config that compiles something as it loads must not enter the loader that is loading it.
    if (matchRecord(options, session.options, 0, 0) < 0 || session.evaluator.isBusy) continue;
    if (session.evaluator.isCurrent()) return session;
    known.splice(known.indexOf(session), 1);
    break;
  }
  return undefined;
}

/** @param {Options} options */
const sessionFor = (options) => knownSession(options) ?? newSession(options);

/**
 * @param {Options} options
 * @returns {Session}
 */
function newSession(options) {
  if (options.caller?.name === "metro") require("../metro-heap.js");
  const cwd = process.cwd();
  const evaluator = new Evaluator();
  const json = JSON.stringify(evaluator.values.encodeConfig(options, true));
  let loader;
  try {
    loader = new addon.Loader(json, cwd, process.versions.node, readVariable, (request) => evaluator.reply(request));
  } catch (error) {
    throw withCause(error);
  }
  const hasInputMap = Boolean(options.inputSourceMap);
  /** @type {Session} */
  const session = { loader, evaluator, plans: [], nativePlan: undefined, options: [], cwd, hasInputMap };
  addon.releaseWith(session, loader);
  recordValue(options, session.options, 0);
  if (known.unshift(session) > MAX_SESSIONS) known.pop();
  return session;
}

/**
 * A worker, or a test in Jest, has a `process.env` that Rust cannot see.
 * @param {string} name
 */
const readVariable = (name) => process.env[name] ?? "";

const ARRAY = Symbol("array");
const OBJECT = Symbol("object");
const REGEXP = Symbol("RegExp");
const END = Symbol("end");

/**
 * Appends the keys and leaves of a value to `flat`, for `matchRecord`.
 * @param {any} value
 * @param {unknown[]} flat
 * @param {number} depth
 * @param {boolean} [inParser] Whether `plugins` would be the parser's.
 */
function recordValue(value, flat, depth, inParser = false) {
  if (Array.isArray(value) && depth <= MAX_DEPTH) {
    flat.push(ARRAY, value.length);
    for (const item of value) recordValue(item, flat, depth + 1);
  } else if (isRegExp(value)) {
    flat.push(REGEXP, String(value));
  } else if (depth === 0 || (isPlain(value) && depth <= MAX_DEPTH)) {
    flat.push(OBJECT);
    for (const key in value) {
      if (depth === 0 && isPerFile(key)) continue;
      flat.push(key);
      const isList = !inParser && (key === "plugins" || key === "presets") && Array.isArray(value[key]);
      if (isList) recordItems(value[key], flat, depth + 1);
      else recordValue(value[key], flat, depth + 1, key === "parserOpts");
    }
    flat.push(END);
  } else {
    flat.push(value);
  }
}

/**
 * A plugin that runs in Node is handed the very object of its options, and may change it, so an equal one will not do.
 * @param {unknown[]} entries
 * @param {unknown[]} flat
 * @param {number} depth
 */
function recordItems(entries, flat, depth) {
  flat.push(ARRAY, entries.length);
  for (const entry of entries) {
    if (!Array.isArray(entry)) flat.push(entry);
    else if (isOfficial(entry[0])) recordValue(entry, flat, depth + 1);
    else flat.push(ARRAY, entry.length, ...entry);
  }
}

/** @param {unknown} target */
const isOfficial = (target) =>
  typeof target === "string"
    ? target.startsWith("@babel/") || addon.isBuiltIn(target) || require("./items.js").officialAt(target)
    : require("./items.js").officialName(target);

/**
 * Whether a value is as it was recorded from `at` on. Gives where its record ends, or -1.
 * @param {any} value
 * @param {unknown[]} flat
 * @param {number} at
 * @param {number} depth
 * @returns {number}
 */
function matchRecord(value, flat, at, depth) {
  const expected = flat[at++];
  if (expected === ARRAY) {
    if (!Array.isArray(value) || flat[at++] !== value.length) return -1;
    for (let index = 0; index < value.length && at >= 0; index++) at = matchRecord(value[index], flat, at, depth + 1);
    return at;
  }
  if (expected === REGEXP) return isRegExp(value) && flat[at] === String(value) ? at + 1 : -1;
  if (expected !== OBJECT) return expected === value ? at : -1;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return -1;
  // A regular expression has no keys, so it could only pass for an empty object.
  if (flat[at] === END && isRegExp(value)) return -1;
  for (const key in value) {
    if (depth === 0 && isPerFile(key)) continue;
    if (flat[at] !== key || (at = matchRecord(value[key], flat, at + 1, depth + 1)) < 0) return -1;
  }
  return flat[at] === END ? at + 1 : -1;
}

module.exports = { knownSession, newSession, sessionFor };
