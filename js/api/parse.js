// Parses a source to Babel's objects.
"use strict";
const { isWide } = require("../addon.js");
const { planFor } = require("../config/plans.js");
const { sessionFor } = require("../config/sessions.js");
const { keepParse } = require("../tree/last-parse.js");
const { Records } = require("../tree/records.js");
const { Workspace } = require("../tree/workspace.js");

/** @import { AstFile, Options } from "../types.js" */

/**
 * Parses a source with the syntax that the configuration allows. Gives `null` if it ignores the file.
 * @param {string} code
 * @param {Options} [options]
 * @returns {AstFile | null}
 */
function parseSync(code, options = {}) {
  const plan = planFor(sessionFor(options), options.filename);
  if (!plan) return null;
  if (plan.description.isBabel8) require("../babel-8/definitions.js");
  if (!plan.needsNode && options.cloneInputAst !== false) return parse(code, options, plan);
  const job = require("../host/job.js").prepare(plan, code, options);
  try {
    return parse(code, options, plan, job);
  } catch (error) {
    return parse(code, options, plan, require("../host/flow-parser.js").leaveToFlowParser(job, error));
  }
}

/**
 * @param {string} code
 * @param {Options} options
 * @param {import("../config/plans.js").Plan} plan
 * @param {import("../host/job.js").Job} [job] It is there if the plan has plugins in Node, or the tree may come back.
 * @returns {AstFile}
 */
function parse(code, options, plan, job) {
  const wide = isWide(code);
  const foreign = job && require("../host/foreign.js").parseElsewhere(job);
  if (foreign) return foreign;
  const { native } = job ?? plan;
  if (wide && !code.isWellFormed()) {
    const shield = require("./surrogates.js").shield(code);
    return JSON.parse(shield.restore(native.parseToJson(shield.text, wide, options.filename)));
  }
  const sourceFilename = (job ?? plan.description).options.parserOpts?.sourceFilename;
  const workspace = Workspace.open(native, code, job?.options ?? options, sourceFilename);
  const mayComeBack = job && options.cloneInputAst === false;
  try {
    const wordCount = mayComeBack
      ? workspace.native.parse(code, wide, undefined, Records.knownShapes)
      : workspace.native.parseOnly(code, wide, Records.knownShapes);
    const { root, commented } = workspace.records.read(workspace.native, wordCount);
    if (mayComeBack) keepParse({ job, workspace, root, commented });
    else workspace.close();
    return root;
  } catch (error) {
    workspace.close();
    throw error;
  }
}

module.exports = { parseSync };
