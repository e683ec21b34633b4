// Whole processes: the command line, loading the package, and memory.
"use strict";
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const corpus = require("./corpus.js");
const { milliseconds, time, timeAsync } = require("./measure.js");
const { COMPILERS } = require("./tools.js");

/** @import { File } from "./corpus.js" */
/** @import { Race, Row, Settings } from "./measure.js" */

const PACKAGES = path.join(__dirname, "node_modules");

/**
 * A folder of sources, which goes when this process does.
 * @param {File[]} files
 */
function project(files) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "shinar-bench-"));
  process.on("exit", () => fs.rmSync(root, { recursive: true, force: true }));
  const names = files.map(({ filename, code }, index) => {
    const name = path.join("src", String(index >> 5), `${index}${path.extname(filename)}`);
    fs.mkdirSync(path.join(root, path.dirname(name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), code);
    return name;
  });
  return { root, names };
}

/**
 * How each tool compiles TypeScript and TSX from `src` to `dist`.
 * @param {Settings} settings
 * @param {string[]} names of the sources
 * @returns {Record<string, string[]>}
 */
function commands({ profile }, names) {
  const likeBabel = [
    "src",
    "-d",
    "dist",
    "-x",
    ".ts,.tsx",
    "--config-file",
    path.join(__dirname, "typescript.babel.json"),
  ];
  const esbuild = path.join(PACKAGES, `@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
  return {
    shinar: [path.join(__dirname, "../target", profile, "shinar"), ...likeBabel],
    esbuild: [esbuild, ...names, "--outdir=dist", "--jsx=automatic", "--log-level=error"],
    swc: [
      process.execPath,
      path.join(PACKAGES, "@swc/cli/bin/swc.js"),
      "src",
      "-d",
      "dist",
      "-C",
      "jsc.target=esnext",
      "-C",
      "jsc.transform.react.runtime=automatic",
    ],
    babel: [process.execPath, path.join(PACKAGES, "@babel/cli/bin/babel.js"), ...likeBabel],
  };
}

/**
 * @param {Settings} settings
 * @param {File[]} files
 * @returns {Race}
 */
function commandLine(settings, files) {
  const { root, names } = project(files);
  const timed =
    (/** @type {string[]} */ [command, ...rest]) =>
    () => {
      fs.rmSync(path.join(root, "dist"), { recursive: true, force: true });
      return time(() => execFileSync(command, rest, { cwd: root, stdio: "pipe" }));
    };
  const contestants = Object.fromEntries(
    Object.entries(commands(settings, names)).map(([tool, words]) => [tool, timed(words)]),
  );
  return { contestants, size: `${files.length} ${files.length === 1 ? "file" : "files"}`, format: milliseconds };
}

/**
 * From saving one source of many until its output has changed.
 * @param {Settings} settings
 * @param {File[]} files
 * @returns {Promise<Race>}
 */
async function watching(settings, files) {
  /** @type {Race["contestants"]} */
  const contestants = {};
  for (const tool of settings.tools.filter((tool) => tool === "shinar" || tool === "esbuild")) {
    const { root, names } = project(files);
    const [command, ...rest] = commands(settings, names)[tool];
    const child = spawn(command, [...rest, "--watch"], { cwd: root, stdio: ["pipe", "ignore", "ignore"] });
    await once(child, "spawn");
    process.on("exit", () => child.kill());
    const output = path.join(root, names[0].replace("src", "dist").replace(/tsx?$/, "js"));
    let edits = 0;
    const edit = async () => {
      const mark = `edit${edits++};`;
      fs.appendFileSync(path.join(root, names[0]), `\n${mark}\n`);
      while (!fs.existsSync(output) || !fs.readFileSync(output, "utf8").includes(mark))
        await new Promise((resolve) => setTimeout(resolve, 1));
    };
    await edit();
    contestants[tool] = () => timeAsync(edit);
  }
  return { contestants, size: `${files.length} files`, format: milliseconds };
}

/**
 * Has each tool's new process print a figure.
 * @param {(tool: string) => string} script
 * @param {string[]} tools
 */
const inNewProcess = (script, tools = Object.keys(COMPILERS)) =>
  Object.fromEntries(
    tools.map((tool) => [tool, () => Number(execFileSync(process.execPath, ["-e", script(tool)], { cwd: __dirname }))]),
  );

/** @param {string} tool */
const firstCall = (tool) => `
  const { COMPILERS } = require("./tools.js");
  const [file] = require("./corpus.js").tiny();
  const start = performance.now();
  COMPILERS.${tool}({ language: "ts" })(file);
  console.log(String(performance.now() - start));`;

/** Linux alone has this figure. `maxRSS` would be that of this process, which the new one inherits. */
const PRINT_PEAK = String.raw`console.log(String(/VmHWM:\s*(\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1] / 1024));`;

/** @param {number} size */
const megabytes = (size) => `${size.toFixed(0)} MB`;

/** @param {string} tool */
const peakMemory = (tool) => `
  require("./tools.js").COMPILERS.${tool}({ language: "js", target: "chrome54", isScript: true })(require("./corpus.js").typescript()[0]);
  ${PRINT_PEAK}`;

/** @param {string} tool */
const peakMemoryWithPlugin = (tool) => `
  const { compiler, everyReference } = require("./plugins.js");
  compiler("${tool}", everyReference)(require("./corpus.js").typescript()[0]);
  ${PRINT_PEAK}`;

/**
 * The parsers alone, in a Rust program that times itself.
 * @param {Settings} settings
 * @returns {Race}
 */
function nativeParsers(settings) {
  const { profile } = settings;
  const cwd = path.join(__dirname, "parser");
  execFileSync("cargo", ["build", "--quiet", "--profile", profile === "debug" ? "dev" : profile], {
    cwd,
    stdio: "inherit",
  });
  const input = corpus
    .files(settings.corpus, "ts")
    .map(({ filename }) => filename)
    .join("\n");
  const parse = (/** @type {string} */ tool) => () =>
    Number(execFileSync(path.join(cwd, "target", profile, "parser"), [tool], { input }));
  return { contestants: { shinar: parse("shinar"), oxc: parse("oxc") }, format: milliseconds };
}

/** @param {Settings} settings */
const typed = (settings) => [...corpus.files(settings.corpus, "ts"), ...corpus.files(settings.corpus, "tsx")];

/** @type {Row[]} */
module.exports = [
  ["cli", "The command line", (settings) => commandLine(settings, typed(settings))],
  ["cli-tiny", "The command line", (settings) => commandLine(settings, corpus.tiny().slice(0, 1))],
  ["watch", "A rebuild in watch mode", (settings) => watching(settings, typed(settings))],
  ["load", "Loading, and the first call", () => ({ contestants: inNewProcess(firstCall), format: milliseconds })],
  // esbuild works in another process, which this would not count.
  [
    "memory",
    "Peak memory on typescript.js",
    () => ({ contestants: inNewProcess(peakMemory, ["shinar", "oxc", "swc"]), format: megabytes }),
  ],
  [
    "plugin-memory",
    "Peak memory on typescript.js, with the visitor of every referenced identifier",
    () => ({ contestants: inNewProcess(peakMemoryWithPlugin, ["shinar", "babel"]), format: megabytes }),
  ],
  ["parse", "Parsing only, in Rust", nativeParsers],
];
