// Runs the plugins of a file for `--trace` and the explorer, and hands their trees to the command, which does the rest.
//
// Plugins share one traversal, so there is no moment between two of them. What each one does is found by running the
// traversal again with those after it muted. The times and the final tree are from the run with all of them.
"use strict";
const vm = require("node:vm");
const { sessionFor } = require("../compiler.js");
const { messageOf } = require("../config/evaluator.js");
const { planOf, prepare } = require("../job.js");
const { transform } = require("./index.js");
const { NATIVE_KEYS } = require("./traversal.js");

/** @import { Spy } from "./index.js" */
/** @typedef {{ words: string, tables: string }} Tree */

/**
 * See `crates/shinar/src/bin/shinar/trace/plugins.rs`.
 * @param {{ code: string, options: any, wantsSteps: boolean, timeout: number | null }} request
 */
function trace({ code, options, wantsSteps, timeout }) {
  const session = sessionFor(options);
  const number = session.compiler.planNumber(options.filename);
  if (number === null) throw new Error("The configuration has changed, and now ignores the file.");
  const { options: fileOptions, plugins } = prepare(session, number, code, options);
  const native = {
    parserOptions: { ...fileOptions.parserOpts, sourceFileName: undefined },
    lazy: [...planOf(session, number).lazy],
  };

  /** @type {(around: Spy["around"]) => Tree | null} Gives no tree if no plugin has a use for one. */
  const run = (around) => {
    let tree = null;
    /** @type {Spy["take"]} */
    const take = (words, tables) =>
      void (tree = { words: Buffer.from(words.buffer, 0, words.byteLength).toString("base64"), tables });
    const work = () => transform({ ...prepare(session, number, code, options), code, spy: { around, take } });
    vm.runInNewContext("work()", { work }, { timeout: timeout ?? undefined });
    return tree;
  };
  /** @param {string[]} keys */
  const runOnly = (keys) => {
    try {
      return run((key, action) => (keys.includes(key) ? action : () => {}));
    } catch {
      // The tree may hold syntax that only a later plugin compiles.
      return null;
    }
  };

  const clock = new Clock();
  try {
    const tree = run((key, action) => clock.timed(key, action));
    if (!tree || !wantsSteps) return { ...native, tree };
    const keys = [...new Set([...Object.values(NATIVE_KEYS), ...plugins.map(({ key }) => key)])].filter((key) =>
      clock.times.has(key),
    );
    const stages = keys.map((key, index) => ({
      key,
      plugin: plugins.some((item) => item.key === key) ? plugins.findIndex((item) => item.key === key) : null,
      ms: clock.times.get(key),
      tree: index === keys.length - 1 ? tree : runOnly(keys.slice(0, index + 1)),
    }));
    return { ...native, tree, start: runOnly([]), stages };
  } catch (error) {
    return { ...native, fault: faultOf(error, clock, options.filename) };
  }
}

class Clock {
  /** Milliseconds, by the key of each plugin that has been called. @type {Map<string, number>} */
  times = new Map();
  /** The call that has not returned. @type {{ key: string, at: number | undefined } | undefined} */
  open;

  /** @type {Spy["around"]} */
  timed(key, action) {
    const clock = this;
    return /** @this {unknown} */ function (...values) {
      const [outer, start] = [clock.open, performance.now()];
      clock.open = { key, at: values[0]?.node?.loc?.start.index };
      const result = action.apply(this, values);
      clock.times.set(key, (clock.times.get(key) ?? 0) + performance.now() - start);
      clock.open = outer;
      return result;
    };
  }
}

/**
 * The page marks the place, so the message needs neither the file nor its lines.
 * @param {any} error
 * @param {Clock} clock
 * @param {string} filename
 */
function faultOf(error, { open }, filename) {
  const isLate = error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
  const whole = isLate
    ? `${open?.key ?? "A plugin"} took too long, and was stopped.`
    : messageOf(error).replace(`${filename}: `, "");
  return { message: whole.replace(/( \(\d+:\d+\))?\n+[ >] +\d+ \|[^]*/, ""), at: error?.loc?.index ?? open?.at };
}

module.exports = { trace };
