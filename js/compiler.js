// Finds the native compiler for a set of options. Resolving options costs far more than compiling a small file, so
// each distinct set is resolved once, and the usual call only compares its options with those that are known.
"use strict";

/** @import { Options } from "./types.js" */
/** @typedef {[code: string, isModule: boolean, mappings: string, names: string, source: string, sourceRoot: string | null]} PartsWithMap */
/**
 * @typedef {object} Compiler
 * @property {(code: string, isWide: boolean, filename?: string, filenameRelative?: string, sourceFileName?: string) =>
 *   string | [code: string, isModule: boolean] | PartsWithMap | null} transform
 * @property {(code: string, isWide: boolean, filename?: string) => string | null} parse
 */

/** @type {{ Compiler: new (options: string, cwd: string, nodeVersion: string, variable: (name: string) => string) => Compiler }} */
const addon = require(`${__dirname}/shinar.node`);

const MAX_COMPILERS = 64;
/** Deeper options than this have a cycle. */
const MAX_DEPTH = 64;

/**
 * The newest first.
 * @type {{ options: unknown[], cwd: string, compiler: Compiler }[]}
 */
const known = [];

/**
 * @param {Options} options
 * @returns {Compiler}
 */
function compilerFor(options) {
  if (typeof options !== "object" || options === null) throw new TypeError("The options must be an object.");
  const cwd = process.cwd();
  for (const entry of known) {
    if (entry.cwd === cwd && match(options, entry.options, 0, 0) >= 0) return entry.compiler;
  }
  /** @type {unknown[]} */
  const recorded = [];
  const compiler = new addon.Compiler(JSON.stringify(record(options, recorded, 0)), cwd, process.versions.node, variable);
  if (known.unshift({ options: recorded, cwd, compiler }) > MAX_COMPILERS) known.pop();
  return compiler;
}

/**
 * A worker, or a test in Jest, has a `process.env` that Rust cannot see.
 * @param {string} name
 */
const variable = (name) => process.env[name] ?? "";

/**
 * These go with each call, and are no part of a configuration.
 * @param {string} key
 */
const isPerFile = (key) => key === "filename" || key === "filenameRelative" || key === "sourceFileName";

const ARRAY = Symbol("array");
const OBJECT = Symbol("object");
const REGEXP = Symbol("RegExp");
const END = Symbol("end");

/**
 * Gives a value as JSON can hold it, and appends its keys and leaves to `flat`, for `match`.
 * @param {any} value
 * @param {unknown[]} flat
 * @param {number} depth
 * @returns {unknown}
 */
function record(value, flat, depth) {
  if (depth > MAX_DEPTH) throw new TypeError("The options contain themselves.");
  if (Array.isArray(value)) {
    flat.push(ARRAY, value.length);
    return Array.from(value, (item) => record(item, flat, depth + 1));
  }
  if (typeof value !== "object" || value === null) {
    flat.push(value);
    return typeof value === "function" ? { $function: value.name } : value;
  }
  if (isRegExp(value)) {
    flat.push(REGEXP, String(value));
    return { $regexp: value.source, flags: value.flags };
  }
  flat.push(OBJECT);
  const entries = [];
  for (const key in value) {
    if (depth === 0 && isPerFile(key)) continue;
    flat.push(key);
    entries.push([key, record(value[key], flat, depth + 1)]);
  }
  flat.push(END);
  return Object.fromEntries(entries);
}

/**
 * Whether a value is as it was recorded from `at` on. Gives where its record ends, or -1.
 * @param {any} value
 * @param {unknown[]} flat
 * @param {number} at
 * @param {number} depth
 * @returns {number}
 */
function match(value, flat, at, depth) {
  const expected = flat[at++];
  if (expected === ARRAY) {
    if (!Array.isArray(value) || flat[at++] !== value.length) return -1;
    for (let index = 0; index < value.length && at >= 0; index++) at = match(value[index], flat, at, depth + 1);
    return at;
  }
  if (expected === REGEXP) return isRegExp(value) && flat[at] === String(value) ? at + 1 : -1;
  if (expected !== OBJECT) return expected === value ? at : -1;
  if (typeof value !== "object" || value === null || Array.isArray(value) || isRegExp(value)) return -1;
  for (const key in value) {
    if (depth === 0 && isPerFile(key)) continue;
    if (flat[at] !== key || (at = match(value[key], flat, at + 1, depth + 1)) < 0) return -1;
  }
  return flat[at] === END ? at + 1 : -1;
}

/**
 * `instanceof` would miss those of another realm, as in Jest.
 * @param {any} value
 */
const isRegExp = (value) => typeof value?.exec === "function";

const WIDE = /[^\0-\xff]/;

/**
 * Whether a source has characters past Latin-1. V8 knows without looking, if it has none.
 * @param {string} code
 */
function isWide(code) {
  if (typeof code !== "string") throw new TypeError(`The code must be a string, but is ${typeof code}.`);
  return WIDE.test(code);
}

module.exports = { compilerFor, isWide };
