// Serves the command: evaluates what is code in a configuration, and compiles the files that have plugins in Node.
// `crates/shinar/src/bin/shinar/node/process.rs` describes the messages.
"use strict";
const path = require("node:path");
const { Evaluator, messageOf } = require("./config/evaluator.js");
const { whenReady } = require("./config/waiting.js");
const { transformSync } = require("./index.js");

/** @typedef {{ value?: unknown, error?: string, texts?: string[] }} Reply */

const MARK = "\x1eshinar";
const LINE_FEED = 10;
const evaluator = new Evaluator();
/** A plugin may replace it. */
const write = process.stdout.write.bind(process.stdout);

// A plugin may pass these on to a thread of its own, which would refuse the option that the command has given.
process.execArgv.length = 0;
// The command and this process both resolve the options, and one build must not have two configurations.
Evaluator.callsConfigsOnce = true;
require("./addon.js").serveCommand();
require("./config/observer.js").stopObservingConfigs();
require("./api/result.js").leaveInputMapsUnfollowed();

/** @param {object} options */
const given = (options) => Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));

/**
 * @param {string} source
 * @param {object} options
 * @returns {Reply}
 */
function compile(source, options) {
  const result = transformSync(source, given(options));
  if (!result) throw new Error("The configuration has changed, and now ignores the file.");
  const { code, map, sourceType } = result;
  return {
    value: [sourceType === "module", map && [map.sources[0], map.sourceRoot]],
    texts: [code ?? "", ...(map ? [map.mappings, map.names.join()] : [])],
  };
}

/** The files to watch. Plugins and macros may load more modules as they run, and those count too. */
function filesLoaded() {
  const { isProjectFile, treeOf } = require("./toolchain/modules.js");
  const roots = [...require("./config/modules.js").filesTried(), ...Object.keys(require.cache).filter(isProjectFile)];
  const modules = roots.map(treeOf).flatMap(({ files, manifests }) => [...files, ...manifests]);
  return [...new Set([...modules, ...evaluator.dependencies.map((file) => path.resolve(file))])];
}

/**
 * @param {any} request
 * @param {string} text
 * @returns {Reply}
 */
function answer(request, text) {
  switch (request.ask) {
    case "compile":
      return compile(text, request.options);
    case "trace":
      return require("./host/trace.js").trace({ ...request, code: text, options: given(request.options) });
    case "syntax":
      return { value: require("./host/trace.js").parserOptionsOf(given(request.options)) };
    case "vue":
      return { value: require("./vue/command.js").answer(request) };
    case "files":
      return { value: filesLoaded() };
    case "finish":
      // Node now ends as it would in Babel: when no timer is left, and with `process.exitCode`.
      process.stdin.unref();
      return {};
    case "plugin": {
      const value = /** @type {{ isCoverage: boolean }} */ (evaluator.answers.answer(request));
      // The command now lists its files, and this process would wait for the first of them.
      if (!value.isCoverage) setImmediate(() => require("./host/index.js"));
      return { value };
    }
    default:
      return { value: evaluator.answers.answer(request) };
  }
}

/**
 * @param {any} request
 * @param {string} text
 */
async function serve(request, text) {
  /** @type {Reply} */
  const reply = await whenReady(() => answer(request, text)).catch((error) => ({ error: messageOf(error) }));
  const { texts = [], ...head } = reply;
  const line = JSON.stringify({ ...head, sizes: texts.map((part) => Buffer.byteLength(part)) });
  // The reply has to be out before the next file, whose plugin may end the process.
  await new Promise((resolve) => write(`${MARK}${line}\n${texts.join("")}`, resolve));
}

/**
 * Gives a function that takes the bytes of the input as they come.
 * @param {(request: any, text: string) => void} onMessage
 */
function messageReader(onMessage) {
  /** @type {Buffer[]} */
  let chunks = [];
  /** How many bytes the text of the first message is known to lack. A large one is not joined again for each chunk. */
  let lacking = 0;
  return (/** @type {Buffer} */ chunk) => {
    chunks.push(chunk);
    lacking -= chunk.length;
    if (lacking > 0) return;
    let rest = chunks.length === 1 ? chunk : Buffer.concat(chunks);
    for (let start = rest.indexOf(LINE_FEED) + 1; start > 0; start = rest.indexOf(LINE_FEED) + 1) {
      const request = JSON.parse(rest.toString("utf8", 0, start));
      const end = start + (request.size ?? 0);
      lacking = end - rest.length;
      if (lacking > 0) break;
      onMessage(request, rest.toString("utf8", start, end));
      rest = rest.subarray(end);
    }
    chunks = rest.length > 0 ? [rest] : [];
  };
}

let served = Promise.resolve();
const read = messageReader((request, text) => (served = served.then(() => serve(request, text))));
// The input ends without "finish" if the command has failed or was killed, and no timer may outlive it.
process.stdin.on("data", read).on("end", () => process.exit());
