// Parses a source to Babel's objects.
"use strict";
const { planFor } = require("../config/plans.js");
const { sessionFor } = require("../config/sessions.js");
const { isWide } = require("../source-text.js");
const { parses } = require("../tree/parses.js");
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
  if (!plan.needsNode) return parse(code, options, plan);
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
 * @param {import("../host/job.js").Job} [job] It is there if the plan has plugins in Node.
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
  const workspace = Workspace.open(native, code, options, (job ?? plan.description).options.parserOpts?.sourceFilename);
  try {
    const { records } = workspace;
    const { root } = records.read(workspace.native, workspace.native.parseOnly(code, wide, Records.knownShapes));
    if (options.cloneInputAst === false) parses.set(root, { plan, code, objects: records.objects });
    return root;
  } finally {
    workspace.close();
  }
}

module.exports = { parseSync };
