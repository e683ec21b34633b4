// Serves the command, which sends a request on each line: evaluates what is code in a configuration, and compiles the
// files that have plugins in Node. See `crates/shinar/src/bin/shinar/node.rs`.
"use strict";
const path = require("node:path");
const { createInterface } = require("node:readline");
const { Evaluator, messageOf } = require("./config/evaluator.js");
const { whenReady } = require("./config/waiting.js");
const { transformSync } = require("./index.js");

const MARK = "\x1eshinar";
const evaluator = new Evaluator();
/** A plugin may replace it. */
const write = process.stdout.write.bind(process.stdout);

/** @param {object} options */
const given = (options) => Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));

/** @param {{ code: string, options: object }} request */
function compile({ code, options }) {
  const result = transformSync(code, given(options));
  if (!result) throw new Error("The configuration has changed, and now ignores the file.");
  const { map } = result;
  return [
    result.code?.toWellFormed(),
    result.sourceType === "module",
    map && [map.mappings, map.names.join(), map.sources[0], map.sourceRoot],
  ];
}

/** The files to watch. Plugins and macros may load more modules as they run, and those count too. */
function filesLoaded() {
  const { isProjectFile, treeOf } = require("./toolchain/modules.js");
  const roots = [...require("./config/modules.js").filesTried(), ...Object.keys(require.cache).filter(isProjectFile)];
  const modules = roots.map(treeOf).flatMap(({ files, manifests }) => [...files, ...manifests]);
  return [...new Set([...modules, ...evaluator.dependencies.map((file) => path.resolve(file))])];
}

/** @param {any} request */
function answer(request) {
  if (request.ask === "files") return filesLoaded();
  if (request.ask === "trace") return require("./host/trace.js").trace({ ...request, options: given(request.options) });
  return request.ask === "compile" ? compile(request) : evaluator.answer(request);
}

createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const request = JSON.parse(line);
    const reply = await whenReady(() => answer(request)).then(
      (value) => ({ value }),
      (error) => ({ error: messageOf(error) }),
    );
    write(`${MARK}${JSON.stringify(reply)}\n`);
  })
  // A plugin may have left a timer running.
  .on("close", () => process.exit());
