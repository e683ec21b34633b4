// Compiles a source or a tree: natively where that is all there is to do, and otherwise through the plugin host.
"use strict";
const { isWide } = require("../addon.js");
const { withCause } = require("../config/evaluator.js");
const { planFor } = require("../config/plans.js");
const { knownSession, newSession, sessionFor } = require("../config/sessions.js");
const { inputMapOf, plainResult, resultOf } = require("./result.js");

/** @import { Output } from "../addon.js" */
/** @import { Plan } from "../config/plans.js" */
/** @import { AstFile, Options, Result } from "../types.js" */

/** @type {typeof import("../host/index.js") | undefined} */
let loadedHost;
/** The host and Babel's packages take a while to load, so they wait until a file needs them. */
const host = () => (loadedHost ??= require("../host/index.js"));

/** @param {Options} options */
const freshPlan = (options) => options.plugins && require("../config/fresh-plugins.js").planWithFreshPlugins(options);

/** @param {Options} options */
function planOf(options) {
  const known = knownSession(options);
  return (!known && freshPlan(options)) || planFor(known ?? newSession(options), options.filename);
}

/**
 * Compiles a source. Gives `null` if the configuration ignores the file.
 * @param {string} code
 * @param {Options} [options]
 * @returns {Result | null}
 */
function transformSync(code, options = {}) {
  const known = knownSession(options);
  const fresh = known ? undefined : freshPlan(options);
  if (fresh) return host().finishNow(throughHost(fresh, code, options));
  const session = known ?? newSession(options);
  const result = session.nativePlan && !options.ast && compileLikeLast(session.nativePlan, code, options);
  if (result) return result;
  const plan = planFor(session, options.filename);
  if (!plan) return null;
  session.nativePlan = plan.needsNode ? undefined : plan;
  const covered = compileWithCoverage(plan, code, options);
  if (covered) return covered;
  return plan.needsNode || options.ast
    ? host().finishNow(throughHost(plan, code, options))
    : compile(plan, code, options);
}

/**
 * The same, on another thread unless a plugin has to run in this one.
 * @param {string} code
 * @param {Options} [options]
 * @returns {Promise<Result> | Result | null}
 */
function startTransform(code, options = {}) {
  const plan = planFor(sessionFor(options), options.filename);
  return plan && startWithPlan(plan, code, options);
}

/**
 * The same, for a caller that has just found the plan. Finding it again would check the config files again.
 * @param {Plan} plan
 * @param {string} code
 * @param {Options} options
 * @returns {Promise<Result> | Result}
 */
function startWithPlan(plan, code, options) {
  const covered = compileWithCoverage(plan, code, options);
  if (covered) return covered;
  if (plan.needsNode || options.ast) return host().finishLater(throughHost(plan, code, options, undefined, true));
  const given = { ...options };
  const { filename, filenameRelative, sourceFileName } = given;
  const started = plan.native.compileAsync(code, isWide(code), filename, filenameRelative, sourceFileName);
  return started?.then((output) => resultOf(plan, output, code, given)) ?? compile(plan, code, options);
}

/**
 * Compiles a tree in the shape of Babel's.
 * @param {any} ast A `File` or a `Program`.
 * @param {string} [code] The source that it was parsed from.
 * @param {Options} [options]
 * @returns {Result | null}
 */
function transformFromAstSync(ast, code = "", options = {}) {
  const [plan, file] = [planOf(options), fileOf(ast, options)];
  return plan && host().finishNow(throughHost(plan, code ?? "", options, file));
}

/**
 * The same, but plugins may be asynchronous.
 * @param {any} ast
 * @param {string} [code]
 * @param {Options} [options]
 */
function startTransformFromAst(ast, code = "", options = {}) {
  const [plan, file] = [planFor(sessionFor(options), options.filename), fileOf(ast, options)];
  return plan && host().finishLater(throughHost(plan, code ?? "", options, file, true));
}

/**
 * Most files have a plan like that of the last one, and then one crossing of the binding both finds it and compiles.
 * Gives `null` for any other file.
 * @param {Plan} last
 * @param {string} code
 * @param {Options} options
 */
function compileLikeLast(last, code, options) {
  const { session } = last;
  const { filename, filenameRelative, sourceFileName } = options;
  if (filenameRelative !== undefined) return null;
  try {
    if (last.givesOnlyCode) {
      const plain = session.loader.compileToCode(code, isWide(code), filename);
      return plain === null ? null : plainResult(last, plain, options);
    }
    const output = session.loader.compileIfPlanIs(
      session.plans.lastIndexOf(last),
      code,
      isWide(code),
      filename,
      sourceFileName,
    );
    return output && resultOf(last, output, code, options);
  } catch (error) {
    throw withCause(error);
  }
}

/**
 * @param {Plan} plan
 * @param {string} code
 * @param {Options} options
 */
function compile(plan, code, options) {
  const { filename, filenameRelative, sourceFileName } = options;
  const output = plan.native.compile(code, isWide(code), filename, filenameRelative, sourceFileName);
  if (output) return resultOf(plan, output, code, options);
  const shield = require("./surrogates.js").shield(code);
  const shielded = /** @type {Output} */ (
    plan.native.compile(shield.text, true, filename, filenameRelative, sourceFileName)
  );
  shielded[0] = shield.restore(shielded[0]);
  return resultOf(plan, shielded, code, options);
}

/**
 * Spares a file the host if its only plugin in JavaScript is babel-plugin-istanbul. Gives nothing if it cannot.
 * @param {Plan} plan
 * @param {string} code
 * @param {Options} options
 */
function compileWithCoverage(plan, code, options) {
  if (!plan.isNativeButForCoverage || options.ast) return undefined;
  const output = require("../coverage/without-host.js").compileWithoutHost(plan, code, options);
  if (output === "excluded") return compile(plan, code, options);
  return output && resultOf(plan, output, code, options);
}

/**
 * @param {Plan} plan
 * @param {string} code
 * @param {Options} options
 * @param {AstFile} [ast]
 * @param {boolean} [isAsync]
 * @returns {Generator<unknown, Result, unknown>}
 */
function* throughHost(plan, code, options, ast, isAsync = false) {
  const shield = isWide(code) && !code.isWellFormed() ? require("./surrogates.js").shield(code) : undefined;
  const job = host().prepare(plan, shield?.text ?? code, options);
  const inputMap = inputMapOf(code, job.options.inputSourceMap, job.options.filename);
  if (inputMap) job.options.inputSourceMap = inputMap;
  const { output, ast: tree, metadata } = yield* host().transform(Object.assign(job, { ast, isAsync }));
  if (shield) output[0] = shield.restore(output[0]);
  const result = resultOf(plan, output, code, job.options);
  result.ast = tree;
  result.metadata = metadata;
  return result;
}

/**
 * @param {any} ast
 * @param {Options} options
 * @returns {AstFile}
 */
function fileOf(ast, options) {
  if (ast?.type !== "File" && ast?.type !== "Program") {
    throw new TypeError("The root of the tree must be a File or a Program.");
  }
  const file = ast.type === "File" ? ast : { type: "File", program: ast, comments: [] };
  return options.cloneInputAst === false ? file : require("./clone.js").clone(file);
}

module.exports = { startTransform, startTransformFromAst, startWithPlan, transformFromAstSync, transformSync };
