// How good the ES5 output is: its size, and how fast it runs.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const zlib = require("node:zlib");
const corpus = require("./corpus.js");
const { milliseconds, time } = require("./measure.js");
const { COMPILERS, load } = require("./tools.js");

/** @import { Row, Settings } from "./measure.js" */

const PROGRAMS = path.join(__dirname, "programs");

/** @param {Settings} settings */
const toEs5 = ({ tools }) => tools.filter((tool) => ["shinar", "swc", "babel"].includes(tool));

/**
 * Each file, with its own helpers, is a function, as a bundler makes it.
 * @param {string[]} modules
 */
function bundleSize(modules) {
  const bundle = `load([${modules.map((code) => `function (module, exports, require) {\n${code}\n}`).join(",")}]);`;
  const options = {
    minify: true,
    target: "es5",
    supported: { bigint: true },
    legalComments: "none",
    logLevel: "error",
  };
  return zlib.gzipSync(load("esbuild").transformSync(bundle, options).code, { level: 9 }).length;
}

/**
 * @param {"js" | "ts" | "tsx"} language
 * @returns {Row[2]}
 */
const size = (language) => (settings) => {
  const [{ name, files }] = corpus.packages(settings.corpus, language);
  const contestant = (/** @type {string} */ tool) => {
    const compile = COMPILERS[tool]({ language, target: "es5" });
    const bytes = bundleSize(files.map((file) => compile?.(file)));
    return [tool, () => bytes];
  };
  return {
    contestants: Object.fromEntries(toEs5(settings).map(contestant)),
    size: name,
    format: (bytes) => `${(bytes / 1000).toFixed(0)} kB`,
  };
};

/**
 * Each file of programs/ declares a `main`, whose result has to be the same compiled and not.
 * @param {string} name
 * @returns {Row[2]}
 */
const runTime = (name) => (settings) => {
  const mainOf = (/** @type {string} */ code) => new Function(`${code}\nreturn main;`)();
  const filename = path.join(PROGRAMS, name);
  const code = fs.readFileSync(filename, "utf8");
  const expected = mainOf(code)();
  const contestant = (/** @type {string} */ tool) => {
    const main = mainOf(COMPILERS[tool]({ language: "js", target: "es5", isScript: true })?.({ filename, code }));
    assert.equal(main(), expected, `${tool} miscompiles ${name}`);
    return [tool, () => time(main)];
  };
  return { contestants: Object.fromEntries(toEs5(settings).map(contestant)), size: name, format: milliseconds };
};

/** @type {Row[]} */
module.exports = [
  .../** @type {const} */ (["js", "ts", "tsx"]).map(
    (language) => /** @type {Row} */ (["size", "ES5 output, minified and gzipped", size(language)]),
  ),
  ...fs.readdirSync(PROGRAMS).map((name) => /** @type {Row} */ (["run", "Running ES5 output", runTime(name)])),
];
