// Gives what the binding has made the shape of Babel's result.
"use strict";

/** @import { Output } from "../addon.js" */
/** @import { Plan } from "../config/plans.js" */
/** @import { Options, Result, SourceMap } from "../types.js" */

let followsInputMaps = true;

/** For the command's worker. The command leads each map back through the input's map itself. */
const leaveInputMapsUnfollowed = () => void (followsInputMaps = false);

/**
 * The result for a module without a map.
 * @param {Plan} plan
 * @param {string} code
 * @param {Options} options
 * @returns {Result}
 */
function plainResult({ session, makesScripts }, code, options) {
  const { dependencies } = session.evaluator;
  return {
    code: options.code === false ? null : code,
    map: null,
    ast: null,
    sourceType: makesScripts ? "script" : "module",
    metadata: {},
    externalDependencies: dependencies.length === 0 ? new Set() : new Set(dependencies),
    options,
  };
}

/**
 * @param {Plan} plan
 * @param {Output} output
 * @param {string} source
 * @param {Options} options
 */
function resultOf(plan, output, source, options) {
  const result = plainResult(plan, output[0], options);
  if (!output[1]) result.sourceType = "script";
  if (output.length > 2) result.map = sourceMap(output, source);
  if (followsInputMaps && !plan.givesOnlyCode && (options.inputSourceMap || mayLinkMap(source))) {
    const { filename, cwd, inputSourceMap = plan.description.options.inputSourceMap } = options;
    const input = inputMapOf(source, inputSourceMap, filename && require("node:path").resolve(cwd ?? "", filename));
    if (input) require("./input-map.js").followInputMap(result, input);
  }
  return result;
}

/**
 * A link ends a source, but for a short line such as `//# debugId=…`, so only the last lines are searched.
 * @param {string} code
 */
const mayLinkMap = (code) => code.includes("sourceMappingURL=", code.lastIndexOf("\n", code.trimEnd().length - 80));

/**
 * The map that a source has come with, if any.
 * @param {string} code
 * @param {boolean | object | undefined} option `inputSourceMap`
 * @param {string | undefined} filename
 */
function inputMapOf(code, option, filename) {
  if (option && option !== true) return option;
  return option !== false && mayLinkMap(code) && require("./input-map.js").linkedMap(code, filename);
}

/**
 * @param {Output} output
 * @param {string} code
 * @returns {SourceMap}
 */
function sourceMap([, , mappings = "", names = "", source = "", sourceRoot], code) {
  return {
    version: 3,
    file: undefined,
    names: names === "" ? [] : names.split(","),
    sourceRoot,
    sources: [source],
    sourcesContent: [code],
    mappings,
  };
}

module.exports = { inputMapOf, leaveInputMapsUnfollowed, plainResult, resultOf };
