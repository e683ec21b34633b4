// Tells on whose behalf a function is being called, for `observer.js`.
"use strict";
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { fileURLToPath } = require("node:url");
const { PACKAGE } = require("./items.js");

/** @typedef {{ file: string, line: number }} Caller */

const OWN = path.join(__dirname, "..", path.sep);
/** These only pass calls on. */
const RELAYS = [
  __filename,
  path.join(__dirname, "observer.js"),
  path.join(OWN, "with-require.js"),
  "node:child_process",
];
/** These use the clock or a random value for a warning or for a private key, which never reaches the output. */
const HARMLESS = [
  "browserslist",
  "brace-expansion",
  "@vue/compiler-sfc",
  "babel-plugin-transform-react-remove-prop-types",
];
const DATE_OF_NOW = /\bDate\(\s*\)|\bnew\s+Date\b(?!\()/;
/** A frame may give the line where its statement starts, so this many more are searched. */
const STATEMENT_LINES = 30;

/** By file: the numbers of the lines that match {@link DATE_OF_NOW}. @type {Map<string, number[]>} */
const datedLines = new Map();

/**
 * The frames of the stack, from the innermost on.
 * @returns {Caller[]}
 */
function callers() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, {
    stackTraceLimit: 50,
    prepareStackTrace: (/** @type {Error} */ _, /** @type {unknown} */ calls) => calls,
  });
  const calls = /** @type {NodeJS.CallSite[] | string} */ (new Error().stack);
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  // It is text while another stack is being formatted, as by Jest's source maps. That code has no say in the output.
  if (!Array.isArray(calls)) return [];
  return calls
    .map((call) => ({ file: call.getFileName() ?? "", line: call.getLineNumber() ?? 0 }))
    .map(({ file, line }) => ({ file: file.startsWith("file:") ? fileURLToPath(file) : file, line }))
    .filter(({ file }) => file && !RELAYS.includes(file));
}

/** @param {string} file */
const packageOf = (file) => (file.startsWith(OWN) ? undefined : PACKAGE.exec(file)?.[1]);

/**
 * Whether a call was made for a config, a preset or a plugin. It follows the stack outwards through the frames of
 * packages. If it comes to Node's own code first, a package is loading, or the call is from the tool around shinar.
 * @param {Caller[]} stack
 */
function isForConfiguration(stack) {
  const files = stack.map(({ file }) => file);
  if (files.length === 0 || files[0].startsWith(OWN) || HARMLESS.includes(packageOf(files[0]) ?? "")) return false;
  const at = files.findIndex((file) => !packageOf(file));
  if (at < 0 || !files[at].startsWith("node:")) return at >= 0;
  if (at === 0 || !files[at].startsWith("node:internal/modules/")) return false;
  // What a package does as it loads counts unless another package has asked for it. Libraries make random keys then.
  const loading = packageOf(files[at - 1]);
  const asker = files.slice(at).find((file) => !file.startsWith("node:") && packageOf(file) !== loading);
  return !asker || !packageOf(asker);
}

/**
 * Whether the code at a frame may be asking for the current date. Most code that names `Date` only uses `instanceof`.
 * @param {Caller} caller
 */
function mayMakeDateOfNow({ file, line }) {
  if (!datedLines.has(file)) {
    try {
      const lines = readFileSync(file, "latin1").split("\n");
      datedLines.set(
        file,
        lines.flatMap((text, index) => (DATE_OF_NOW.test(text) ? [index + 1] : [])),
      );
    } catch {
      // The code has been evaluated from a string.
      return true;
    }
  }
  return datedLines.get(file)?.some((dated) => dated >= line && dated <= line + STATEMENT_LINES);
}

module.exports = { DATE_OF_NOW, OWN, callers, isForConfiguration, mayMakeDateOfNow };
