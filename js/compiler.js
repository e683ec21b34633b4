// Finds the native compiler for a set of options. Resolving options costs far more than compiling a small file, so
// each distinct set is resolved once, and the usual call only compares its options with those of the call before.
"use strict";

/** @import { Options } from "./types.js" */
/** @typedef {[code: string, isModule: boolean, mappings: string, names: string, source: string, sourceRoot: string | null]} PartsWithMap */
/**
 * @typedef {object} Compiler
 * @property {(code: string, isWide: boolean, filename?: string, filenameRelative?: string, sourceFileName?: string) =>
 *   [code: string, isModule: boolean] | PartsWithMap | null} transform
 * @property {(code: string, isWide: boolean, filename?: string) => string | null} parse
 */

/** @type {{ Compiler: new (options: string, cwd: string, variables: string[], nodeVersion: string) => Compiler }} */
const addon = require(`${__dirname}/shinar.node`);

/** In the order of `Environment::VARIABLES`. */
const VARIABLES = ["BABEL_ENV", "NODE_ENV", "BROWSERSLIST", "BROWSERSLIST_ENV", "BROWSERSLIST_CONFIG"];
const MAX_COMPILERS = 64;
/** Deeper options than this have a cycle. */
const MAX_DEPTH = 64;

/** @type {Map<string, Compiler>} */
const compilers = new Map();
/** @type {{ options: unknown[], cwd: string, variables: string[], compiler: Compiler } | undefined} */
let last;

/**
 * @param {Options} options
 * @returns {Compiler}
 */
function compilerFor(options) {
  if (typeof options !== "object" || options === null) throw new TypeError("The options must be an object.");
  const cwd = process.cwd();
  if (last?.cwd === cwd && match(options, last.options, 0, 0) >= 0 && areCurrent(last.variables)) return last.compiler;

  /** @type {unknown[]} */
  const recorded = [];
  const json = JSON.stringify(record(options, recorded, 0));
  const variables = VARIABLES.map((name) => process.env[name] ?? "");
  const key = [json, cwd, ...variables].join("\0");
  const compiler = compilers.get(key) ?? new addon.Compiler(json, cwd, variables, process.versions.node);
  if (compilers.size >= MAX_COMPILERS) compilers.clear();
  compilers.set(key, compiler);
  last = { options: recorded, cwd, variables, compiler };
  return compiler;
}

/** @param {string[]} variables */
function areCurrent(variables) {
  const { env } = process;
  return VARIABLES.every((name, index) => (env[name] ?? "") === variables[index]);
}

/**
 * These go with each call, and are no part of a configuration.
 * @param {string} key
 */
const isPerFile = (key) => key === "filename" || key === "filenameRelative" || key === "sourceFileName";

const ARRAY = Symbol("array");
const OBJECT = Symbol("object");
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
  if (!isPlain(value)) {
    flat.push(value);
    if (typeof value === "function") return { $function: value.name };
    return typeof value === "object" && value !== null ? { $regexp: value.source, flags: value.flags } : value;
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
 * Whether a value is as it was recorded from `at` on. Gives where its record ends, or -1. It allocates nothing.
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
  if (expected !== OBJECT) return expected === value ? at : -1;
  if (!isPlain(value) || Array.isArray(value)) return -1;
  for (const key in value) {
    if (depth === 0 && isPerFile(key)) continue;
    if (flat[at] !== key || (at = match(value[key], flat, at + 1, depth + 1)) < 0) return -1;
  }
  return flat[at] === END ? at + 1 : -1;
}

/**
 * An object that is no RegExp. `instanceof` would miss those of another realm, as in Jest.
 * @param {any} value
 */
const isPlain = (value) => typeof value === "object" && value !== null && typeof value.exec !== "function";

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
