// How fast each tool compiles.
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const corpus = require("./corpus.js");
const { time, race, printHead, printCosts } = require("./measure.js");
const { COMPILERS, PARSERS } = require("./tools.js");

/** @import { File } from "./corpus.js" */
/** @import { Contestants } from "./measure.js" */
/** @import { Settings } from "./run.js" */
/** @typedef {{ contestants: Contestants, size: string, format: (ms: number) => string }} Race */
/** @typedef {(settings: Settings) => Race} Row */

/** @param {File[]} files */
function throughput(files) {
  const megabytes = files.reduce((sum, { code }) => sum + Buffer.byteLength(code), 0) / 1e6;
  return { size: `${megabytes.toFixed(1)} MB`, format: (/** @type {number} */ ms) => `${((megabytes / ms) * 1000).toFixed(1)} MB/s` };
}

/**
 * One thread, in this process. The first pass warms up, and drops for all a file that a peer refuses.
 * @param {() => File[]} read
 * @param {import("./tools.js").Job} job
 * @returns {Row}
 */
const inProcess = (read, job, makers = COMPILERS) => (settings) => {
  const calls = settings.tools.map((tool) => ({ tool, call: makers[tool]?.(job) }));
  const accepts = (/** @type {File} */ file) =>
    calls.toReversed().every(({ tool, call }) => {
      try {
        call?.(file);
        return true;
      } catch (error) {
        if (tool === "shinar") throw error;
        console.error(`Left out, as ${tool} refuses it: ${path.relative(corpus.PACKAGES, file.filename)}`);
        return false;
      }
    });
  const files = read().filter(accepts);
  const entries = calls.flatMap(({ tool, call }) => (call ? [[tool, () => time(() => files.forEach((file) => call(file)))]] : []));
  const perCall = { size: "a call", format: (/** @type {number} */ ms) => `${((ms * 1000) / files.length).toFixed(1)} µs` };
  return { contestants: Object.fromEntries(entries), ...(read === corpus.tiny ? perCall : throughput(files)) };
};

const typed = () => [...corpus.rxjs(), ...corpus.effect()];
const milliseconds = (/** @type {number} */ ms) => `${ms.toFixed(1)} ms`;

/**
 * The parsers alone, in a Rust program that times itself.
 * @type {Row}
 */
function nativeParsers({ profile }) {
  const cwd = path.join(__dirname, "parser");
  execFileSync("cargo", ["build", "--quiet", "--profile", profile === "debug" ? "dev" : profile], { cwd, stdio: "inherit" });
  const files = typed();
  const input = files.map(({ filename }) => filename).join("\n");
  const parse = (/** @type {string} */ tool) => () => Number(execFileSync(path.join(cwd, "target", profile, "parser"), [tool], { input }));
  return { contestants: { shinar: parse("shinar"), oxc: parse("oxc") }, ...throughput(files) };
}

/**
 * Whole commands, on all cores: TypeScript from one folder into a new one.
 * @type {Row}
 */
function commandLine({ profile }) {
  const files = corpus.effect();
  const source = path.join(corpus.PACKAGES, "effect/src");
  /** @type {(command: string, args: (out: string) => string[]) => () => number} */
  const timed = (command, args) => () => {
    const out = fs.mkdtempSync(path.join(os.tmpdir(), "shinar-bench-"));
    const ms = time(() => execFileSync(command, args(out), { cwd: __dirname, stdio: "pipe" }));
    fs.rmSync(out, { recursive: true });
    return ms;
  };
  const likeBabel = (/** @type {string} */ out) => [source, "-d", out, "-x", ".ts", "--config-file", "./typescript.babel.json"];
  const esbuild = path.join(corpus.PACKAGES, `@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
  const contestants = {
    shinar: timed(path.join(__dirname, "../target", profile, "shinar"), likeBabel),
    esbuild: timed(esbuild, (out) => [...files.map(({ filename }) => filename), `--outdir=${out}`, "--log-level=error"]),
    babel: timed(process.execPath, (out) => [path.join(corpus.PACKAGES, "@babel/cli/bin/babel.js"), ...likeBabel(out)]),
  };
  return { contestants, size: throughput(files).size, format: milliseconds };
}

/**
 * In a new process: loading the package and compiling one small file.
 * @type {Row}
 */
function firstCall() {
  const script = (/** @type {string} */ tool) => `
    const { COMPILERS } = require("./tools.js");
    const [file] = require("./corpus.js").tiny();
    const start = performance.now();
    COMPILERS.${tool}({ language: "ts" })(file);
    console.log(String(performance.now() - start));`;
  const run = (/** @type {string} */ tool) => () => Number(execFileSync(process.execPath, ["-e", script(tool)], { cwd: __dirname }));
  return { contestants: Object.fromEntries(Object.keys(COMPILERS).map((tool) => [tool, run(tool)])), size: "once", format: milliseconds };
}

const STYLED = { plugins: ["babel-plugin-styled-components"] };
const REACT_APP = { presets: [["babel-preset-react-app", { runtime: "automatic" }]] };
// That preset refuses to load without it.
process.env.NODE_ENV ??= "production";

/** @type {[name: string, title: string, row: Row][]} */
const ROWS = [
  ["ts", "TypeScript", inProcess(typed, { language: "ts" })],
  ["ts-maps", "TypeScript, source maps", inProcess(typed, { language: "ts", maps: true })],
  ["tsx", "TSX", inProcess(corpus.spectrum, { language: "tsx" })],
  ["tsx-maps", "TSX, source maps", inProcess(corpus.spectrum, { language: "tsx", maps: true })],
  ["chrome54", "TypeScript to Chrome 54", inProcess(typed, { language: "ts", target: "chrome54" })],
  ["es5", "JavaScript to ES5 and CommonJS", inProcess(corpus.three, { language: "js", target: "es5" })],
  ["es5-ts", "TypeScript to ES5 and CommonJS", inProcess(typed, { language: "ts", target: "es5" })],
  ["styled", "TSX to ES5, styled-components plugin", inProcess(corpus.spectrum, { language: "tsx", target: "es5", thirdParty: STYLED })],
  ["styled-used", "The same, in files that use it", inProcess(corpus.styled, { language: "tsx", target: "es5", thirdParty: STYLED })],
  ["react-app", "TSX, babel-preset-react-app", inProcess(corpus.spectrum, { language: "tsx", thirdParty: REACT_APP })],
  ["large", "typescript.js to Chrome 54", inProcess(corpus.typescript, { language: "js", target: "chrome54", isScript: true })],
  ["tiny", "200 bytes of TypeScript", inProcess(corpus.tiny, { language: "ts" })],
  ["load", "Loading, and the first call", firstCall],
  ["parse", "Parsing only, in Rust", nativeParsers],
  ["ast", "Parsing to JavaScript objects", inProcess(typed, { language: "ts" }, PARSERS)],
  ["cli", "The command line", commandLine],
];

/** @param {Settings} settings */
function measureSpeed(settings) {
  const rows = ROWS.filter(([name]) => settings.wants(name));
  if (rows.length > 0) printHead("Compiling", settings.tools);
  for (const [, title, row] of rows) {
    const { contestants, size, format } = row(settings);
    const chosen = Object.fromEntries(Object.entries(contestants).filter(([tool]) => settings.tools.includes(tool)));
    printCosts(`${title} (${size})`, settings.tools, race(chosen, settings.rounds), format);
  }
}

module.exports = { measureSpeed, SPEED_ROWS: ROWS.map(([name]) => name) };
