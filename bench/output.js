// How good the ES5 output is: its size, and how fast it runs.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const zlib = require("node:zlib");
const corpus = require("./corpus.js");
const { time, race, printHead, printCosts } = require("./measure.js");
const { COMPILERS, load } = require("./tools.js");

/** @import { Settings } from "./run.js" */

const TO_ES5 = ["shinar", "swc", "babel"];
/** @type {[name: string, read: () => import("./corpus.js").File[], language: "js" | "ts" | "tsx"][]} */
const PACKAGES = [
  ["rxjs", corpus.rxjs, "ts"],
  ["effect", corpus.effect, "ts"],
  ["@react-spectrum/s2", corpus.spectrum, "tsx"],
  ["three", corpus.three, "js"],
];

/**
 * Each file, with its own helpers, is a function, as a bundler makes it.
 * @param {string[]} modules
 */
function bundleSize(modules) {
  const bundle = `load([${modules.map((code) => `function (module, exports, require) {\n${code}\n}`).join(",")}]);`;
  const options = { minify: true, target: "es5", supported: { bigint: true }, legalComments: "none", logLevel: "error" };
  return zlib.gzipSync(load("esbuild").transformSync(bundle, options).code, { level: 9 }).length;
}

/** @param {Settings} settings */
function measureSize(settings) {
  const tools = settings.tools.filter((tool) => TO_ES5.includes(tool));
  printHead("ES5 output, minified and gzipped", tools);
  for (const [name, read, language] of PACKAGES) {
    const files = read();
    const size = (/** @type {string} */ tool) => {
      const compile = COMPILERS[tool]({ language, target: "es5" });
      return bundleSize(files.map((file) => compile?.(file)));
    };
    printCosts(name, tools, Object.fromEntries(tools.map((tool) => [tool, size(tool)])), (bytes) => `${(bytes / 1000).toFixed(1)} kB`);
  }
}

/**
 * Each file of programs/ declares a `main`, whose result has to be the same compiled and not.
 * @param {Settings} settings
 */
function measureRunTime(settings) {
  const tools = settings.tools.filter((tool) => TO_ES5.includes(tool));
  printHead("Running the ES5 output", tools);
  const folder = path.join(__dirname, "programs");
  const mainOf = (/** @type {string} */ code) => new Function(`${code}\nreturn main;`)();
  for (const name of fs.readdirSync(folder)) {
    const filename = path.join(folder, name);
    const code = fs.readFileSync(filename, "utf8");
    const expected = mainOf(code)();
    const contestant = (/** @type {string} */ tool) => {
      const main = mainOf(COMPILERS[tool]({ language: "js", target: "es5", isScript: true })?.({ filename, code }));
      assert.equal(main(), expected, `${tool} miscompiles ${name}`);
      return [tool, () => time(main)];
    };
    printCosts(path.parse(name).name, tools, race(Object.fromEntries(tools.map(contestant)), settings.rounds), (ms) => `${ms.toFixed(1)} ms`);
  }
}

module.exports = { measureSize, measureRunTime };
