// Compiles a file whose only plugin in JavaScript is babel-plugin-istanbul. No node of it ever reaches JavaScript.
"use strict";
const path = require("node:path");
const { isWide } = require("../addon.js");
const { inputMapOf } = require("../api/result.js");
const { handlersOf } = require("./plugin.js");
const { Program } = require("./program.js");

/** @import { Output } from "../addon.js" */
/** @import { Plan, PluginItem } from "../config/plans.js" */
/** @import { Options } from "../types.js" */
/** @import { Handlers } from "./plugin.js" */
/** @import { CoverageRequest } from "./program.js" */

/**
 * Calls the plugin's two handlers with as much of a state as they read. Gives nothing if the file needs the
 * host after all.
 * @param {Plan} plan
 * @param {string} code
 * @param {Options} given
 * @returns {Output | "excluded" | undefined}
 */
function compileWithoutHost(plan, code, given) {
  const { steps, options: common } = plan.description;
  if (given.filename === undefined || common.wrapPluginVisitorMethod) return undefined;
  const { plugin, options } = /** @type {PluginItem} */ (steps.find((step) => step.plugin)?.plugin);
  const filename = path.resolve(common.cwd, given.filename);
  const inputMap = inputMapOf(code, given.inputSourceMap ?? common.inputSourceMap, filename);

  /** @type {Output | undefined} */
  let output;
  /** @param {CoverageRequest} request */
  const count = (request) => {
    const compiled = plan.native.compileWithCoverage(code, isWide(code), request, [
      filename,
      given.filenameRelative,
      given.sourceFileName,
    ]);
    output = compiled?.[0];
    return compiled?.[1];
  };
  const program = new Program({ code, wantsJson: Boolean(options.onCover), count });
  const state = { opts: options, file: { opts: { filename }, inputMap: inputMap && { sourcemap: inputMap } } };
  const { enter, exit } = /** @type {Handlers} */ (handlersOf(plugin));
  enter.call(state, program);
  if (!program.isIncluded) return "excluded";
  if (output) exit.call(state, program);
  return output;
}

module.exports = { compileWithoutHost };
