// What the configuration does to a file, for the integrations that have to know before they compile it.
"use strict";
const { planFor } = require("../config/plans.js");
const { sessionFor } = require("../config/sessions.js");

/** @import { Plan } from "../config/plans.js" */
/** @import { Session } from "../config/sessions.js" */
/** @import { Options } from "../types.js" */
/**
 * @typedef {object} Outline One object for all the files that share a plan.
 * @property {Plan} whole The plan itself.
 * @property {boolean} needsNode Whether any of its plugins is JavaScript.
 * @property {string} fingerprint
 * @property {string[]} sources The files of its configs, presets and plugins.
 * @property {Options} options Those that are plain values, merged.
 * @property {{ name: string, options: any }[]} steps Its plugins and official presets.
 * @property {string[]} transforms
 */

/** @type {WeakMap<Plan, Outline>} */
const outlines = new WeakMap();

/**
 * @param {Options} options
 * @returns {{ session: Session, plan: Outline | null }} No plan if the configuration ignores the file.
 */
function findPlan(options) {
  const session = sessionFor(options);
  const plan = planFor(session, options.filename);
  if (plan && !outlines.has(plan))
    outlines.set(plan, { ...JSON.parse(plan.native.outline()), whole: plan, needsNode: plan.needsNode });
  return { session, plan: (plan && outlines.get(plan)) ?? null };
}

/** @param {Outline} plan */
const convertsModules = (plan) => plan.transforms.some((name) => name.startsWith("transform-modules-"));

/** @param {string} file */
const isTypeScript = (file) => /\.[cm]?tsx?$/.test(file);

const EXTENSIONS = [".js", ".jsx", ".es6", ".es", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"];

module.exports = { EXTENSIONS, convertsModules, findPlan, isTypeScript };
