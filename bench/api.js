// Calls of each tool's Node API, in this process.
"use strict";
const path = require("node:path");
const corpus = require("./corpus.js");
const { time, timeAsync } = require("./measure.js");
const { COMPILERS, PARSERS, load } = require("./tools.js");

/** @import { Corpus, File, Kind } from "./corpus.js" */
/** @import { Row } from "./measure.js" */
/** @import { Call, Job } from "./tools.js" */

/**
 * This pass also warms up. It leaves out for all a file that a peer refuses.
 * @param {File[]} files
 * @param {[tool: string, call: Call][]} calls with shinar's first
 */
async function accepted(files, calls) {
  const kept = [];
  for (const file of files) {
    let current = "";
    try {
      for (const [tool, call] of calls.toReversed()) await ((current = tool), call(file));
      kept.push(file);
    } catch (error) {
      if (current === "shinar") throw error;
      console.error(`Left out, as ${current} refuses it: ${path.basename(file.filename)}`);
    }
  }
  return kept;
}

/**
 * @param {Kind | ((corpus: Corpus) => File[])} sources
 * @param {Job} job
 * @returns {Row[2]}
 */
const inProcess =
  (sources, job, makers = COMPILERS) =>
  async (settings) => {
    const calls = settings.tools.flatMap((tool) => {
      const call = makers[tool]?.(job);
      return call ? [/** @type {[string, Call]} */ ([tool, call])] : [];
    });
    const files = await accepted(
      typeof sources === "string" ? corpus.files(settings.corpus, sources) : sources(settings.corpus),
      calls,
    );
    /** @param {Call} call */
    const timed = (call) =>
      job.isAsync
        ? timeAsync(() => Promise.all(files.map((file) => call(file))))
        : time(() => files.forEach((file) => call(file)));
    const perCall = {
      size: "a call",
      format: (/** @type {number} */ ms) => `${((ms * 1000) / files.length).toFixed(1)} µs`,
    };
    const contestants = Object.fromEntries(calls.map(([tool, call]) => [tool, () => timed(call)]));
    return { contestants, ...(sources === corpus.tiny ? perCall : corpus.throughput(files)) };
  };

/**
 * Real classes, with a decorator put on each public method.
 * @param {Corpus} name
 */
const decorated = (name) =>
  corpus
    .files(name, "tsx")
    .map((file) => ({ ...file, code: file.code.replace(/^( +)(?=public (?!constructor)\w+\(.*\{$)/gm, "$1@logged ") }))
    .filter(({ code }) => code.includes("@logged"));

/**
 * JavaScript that has been made from TypeScript, each file with its map.
 * @param {Corpus} name
 */
const compiledBefore = (name) =>
  corpus.files(name, "ts").map(({ filename, code }) => {
    const output = load("oxc-transform").transformSync(filename, code, { sourcemap: true });
    return { filename: filename.replace(/ts$/, "js"), code: output.code, map: output.map };
  });

/**
 * Packages that have rows of their own. They are full of private members and async functions, so little can be copied.
 * @type {[row: string, corpus: Corpus, name: string][]}
 */
const MOST_CHANGED = [
  ["chrome54-openai", "unseen", "openai"],
  ["chrome54-query", "tuned", "@tanstack/query-core"],
  ["chrome54-trpc", "reported", "@trpc/server"],
];

/**
 * @param {[row: string, corpus: Corpus, name: string]} entry
 * @returns {Row}
 */
function toChrome54([row, source, name]) {
  const files = () => corpus.packages(source, "ts").find((it) => it.name.startsWith(`${name}@`))?.files ?? [];
  return [row, `${name} to Chrome 54`, inProcess(files, { language: "ts", target: "chrome54" })];
}

const REACT_APP = { presets: [["babel-preset-react-app", { runtime: "automatic" }]] };
// That preset refuses to load without it.
process.env.NODE_ENV ??= "production";

/** @type {Row[]} */
module.exports = [
  ["ts", "TypeScript", inProcess("ts", { language: "ts" })],
  ["ts-maps", "TypeScript, source maps", inProcess("ts", { language: "ts", maps: true })],
  ["tsx", "TSX", inProcess("tsx", { language: "tsx" })],
  ["tsx-maps", "TSX, source maps", inProcess("tsx", { language: "tsx", maps: true })],
  ["chrome54", "TypeScript to Chrome 54", inProcess("ts", { language: "ts", target: "chrome54" })],
  ...MOST_CHANGED.map(toChrome54),
  ["es5", "JavaScript to ES5 and CommonJS", inProcess("js", { language: "js", target: "es5" })],
  ["es5-ts", "TypeScript to ES5 and CommonJS", inProcess("ts", { language: "ts", target: "es5" })],
  ["react-app", "TSX, babel-preset-react-app", inProcess("styled", { language: "tsx", thirdParty: REACT_APP })],
  ["ast", "Parsing to JavaScript objects", inProcess("ts", { language: "ts" }, PARSERS)],
  ["tiny", "200 bytes of TypeScript", inProcess(corpus.tiny, { language: "ts" })],
  [
    "large",
    "typescript.js to Chrome 54",
    inProcess(corpus.typescript, { language: "js", target: "chrome54", isScript: true }),
  ],
  ["flow", "Flow", inProcess("flow", { language: "flow" })],
  ["decorators", "Legacy decorators", inProcess(decorated, { language: "tsx", hasDecorators: true })],
  ["polyfills", "ES5, polyfills by usage", inProcess("js", { language: "js", target: "es5", addsPolyfills: true })],
  ["commonjs", "Modules to CommonJS", inProcess("js", { language: "js", modules: "commonjs" })],
  ["amd", "Modules to AMD", inProcess("js", { language: "js", modules: "amd" })],
  ["umd", "Modules to UMD", inProcess("js", { language: "js", modules: "umd" })],
  ["systemjs", "Modules to SystemJS", inProcess("js", { language: "js", modules: "systemjs" })],
  ["compact", "TypeScript, compact", inProcess("ts", { language: "ts", isCompact: true })],
  [
    "input-maps",
    "Chrome 54, input source maps",
    inProcess(compiledBefore, { language: "js", target: "chrome54", maps: true, hasInputMap: true }),
  ],
  ["async", "TypeScript, all calls at once", inProcess("ts", { language: "ts", isAsync: true })],
];
