// Compiles a file for `--trace` and the explorer, with a record of its steps.
//
// Plugins share one traversal, so there is no moment between two of them. What each one does to the source is found by
// running the traversal again with those after it muted. The times and the output are from the run with all of them.
"use strict";
const vm = require("node:vm");
const { messageOf } = require("../config/evaluator.js");
const { planFor } = require("../config/plans.js");
const { sessionFor } = require("../config/sessions.js");
const { finishNow, prepare, transform } = require("./index.js");
const { Run } = require("./run.js");

/** Ends a run once it has the code that is wanted of it. */
const ENOUGH = new Error("The trace has all that it needs of this run.");

/** @param {any} options */
function planOf(options) {
  const plan = planFor(sessionFor(options), options.filename);
  if (!plan) throw new Error("The configuration has changed, and now ignores the file.");
  return plan;
}

/**
 * The options of the parser, with the syntax that the plugins switch on.
 * @param {any} options
 */
function parserOptionsOf(options) {
  return { ...prepare(planOf(options), "", options).options.parserOpts, sourceFileName: undefined };
}

/**
 * See `crates/shinar/src/bin/shinar/trace/plugins.rs`.
 * @param {{ code: string, options: any, wantsSteps: boolean, timeout: number | null }} request
 */
function trace({ code, options, wantsSteps, timeout }) {
  const plan = planOf(options);
  const job = prepare(plan, code, options);
  /** @param {typeof Run} Run */
  const compile = (Run) => {
    const work = () => finishNow(transform({ ...prepare(plan, code, options), Run, isTraced: wantsSteps }));
    return vm.runInNewContext("work()", { work }, { timeout: timeout ?? undefined });
  };
  /** @type {Log} */
  const log = { steps: "", state: undefined, node: undefined };
  const parserOptions = parserOptionsOf(options);
  try {
    const drafts = wantsSteps ? job.plugins.map((_, count) => draftAfter(count, compile)) : undefined;
    const [text, isModule, mappings = "", ...map] = compile(watchedRun(log, drafts)).output;
    const outcome = { Ok: { isModule, map: map.length > 0 ? map : null } };
    return { value: { parserOptions, outcome }, texts: [log.steps, text, mappings] };
  } catch (error) {
    return { value: { parserOptions, outcome: { Err: faultOf(error, log, options.filename) } }, texts: [log.steps] };
  }
}

/**
 * The code as the first `count` plugins leave it for the transforms, if it can be printed.
 * @param {number} count
 * @param {(run: typeof Run) => unknown} compile
 */
function draftAfter(count, compile) {
  /** @type {string | undefined} */
  let draft;
  class MutedRun extends Run {
    /** @param {ConstructorParameters<typeof Run>} given */
    constructor(...given) {
      super(...given);
      this.stages.beforeTransforms = () => {
        draft = this.stages.mirror.native.draft();
        throw ENOUGH;
      };
    }

    /** @type {Run["pass"]} */
    *pass(pass) {
      // With every plugin muted, the walk would change nothing but parameter properties.
      if (count > 0 || !pass.isLast || this.request.code.includes("constructor")) return yield* super.pass(pass);
      this.elideImports();
    }

    /** @type {Run["call"]} */
    call(index, ...rest) {
      return index < count ? super.call(index, ...rest) : undefined;
    }

    /** @param {unknown} error */
    explain(error) {
      return error;
    }
  }
  try {
    compile(MutedRun);
  } catch {
    // A fault may come from syntax that only a later plugin compiles. The real run tells.
  }
  return draft;
}

/**
 * @typedef {object} Log
 * @property {string} steps As JSON.
 * @property {{ key: string } | undefined} state That of the plugin whose call has not returned.
 * @property {any} node The node that this call is about.
 */

/**
 * A run that keeps a log.
 * @param {Log} log
 * @param {(string | undefined)[] | undefined} drafts By plugin: the code before it. Without them, no steps are recorded.
 */
function watchedRun(log, drafts) {
  return class extends Run {
    /** By plugin: the milliseconds that it has taken since its last step. @type {Map<number, number>} */
    #times = new Map();

    /** @param {ConstructorParameters<typeof Run>} given */
    constructor(...given) {
      super(...given);
      if (!drafts) return;
      this.stages.mirror.native.startTrace(this.request.code);
      this.stages.beforeTransforms = () => this.#record();
    }

    /** @type {Run["call"]} */
    call(index, action, state, first, second) {
      const { state: outerState, node: outerNode } = log;
      const start = drafts ? performance.now() : 0;
      log.state = state;
      log.node = /** @type {any} */ (first)?.node;
      const result = super.call(index, action, state, first, second);
      if (drafts) this.#times.set(index, (this.#times.get(index) ?? 0) + performance.now() - start);
      log.state = outerState;
      log.node = outerNode;
      return result;
    }

    close() {
      log.steps = this.stages.mirror.native.takeSteps();
      super.close();
    }

    /** Records what the plugins have done since the transforms last ran. */
    #record() {
      const { native } = this.stages.mirror;
      const { plugins } = this.request;
      const [earlier, called] = [drafts?.splice(0) ?? [], [...this.#times.keys()].sort((one, other) => one - other)];
      if (earlier.length > 0) {
        if (earlier[0] !== undefined) native.record(undefined, "", 0, earlier[0]);
        [...earlier.slice(1), native.draft()].forEach((draft, index) => {
          if (draft !== undefined) native.record(index, plugins[index].key, this.#times.get(index) ?? 0, draft);
        });
      } else if (called.length > 0 && this.stages.hasUnlowered) {
        const time = [...this.#times.values()].reduce((sum, one) => sum + one);
        native.record(called[0], called.map((index) => plugins[index].key).join(", "), time, native.draft());
      }
      this.#times.clear();
    }
  };
}

/** @param {any} error */
const isTimeout = (error) => error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";

/**
 * The page marks the place, so the message needs neither the file nor its lines.
 * @param {any} error
 * @param {Log} log
 * @param {string} filename
 */
function faultOf(error, { state, node }, filename) {
  const whole = isTimeout(error)
    ? `${state?.key ?? "A plugin"} took too long, and was stopped.`
    : messageOf(error).replace(`${filename}: `, "");
  return {
    message: whole.replace(/( \(\d+:\d+\))?\n+[ >] +\d+ \|[^]*/, ""),
    at: error?.loc?.index ?? node?.loc?.start.index,
  };
}

module.exports = { parserOptionsOf, trace };
