// What the configuration does to a file, for the integrations that have to know before they compile it.
"use strict";
const { sessionFor } = require("../compiler.js");
const { withCause } = require("../config/evaluator.js");

/** @import { Session } from "../compiler.js" */
/** @import { Options } from "../types.js" */
/**
 * @typedef {object} Outline One object for all the files that share a plan.
 * @property {boolean} needsNode Whether any of its plugins is JavaScript.
 * @property {string} fingerprint
 * @property {string[]} sources The files of its configs, presets and plugins.
 * @property {Options} options Those that are plain values, merged.
 * @property {{ name: string, options: any }[]} steps Its plugins and official presets.
 * @property {string[]} transforms
 */

/** @type {WeakMap<Session, Outline[]>} */
const outlines = new WeakMap();

/**
 * @param {Options} options
 * @returns {{ session: Session, plan: Outline | null }} No plan if the configuration ignores the file.
 */
function findPlan(options) {
  try {
    const session = sessionFor(options);
    const { compiler } = session;
    const number = compiler.planNumber(options.filename);
    if (number === null) return { session, plan: null };
    const known = outlines.get(session) ?? [];
    outlines.set(session, known);
    return {
      session,
      plan: (known[number] ??= { ...JSON.parse(compiler.outline(number)), needsNode: compiler.needsNode(number) }),
    };
  } catch (error) {
    throw withCause(error);
  }
}

/** @param {Outline} plan */
const convertsModules = (plan) => plan.transforms.some((name) => name.startsWith("transform-modules-"));

/** @param {string} file */
const isTypeScript = (file) => /\.[cm]?tsx?$/.test(file);

const EXTENSIONS = [".js", ".jsx", ".es6", ".es", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"];

module.exports = { EXTENSIONS, convertsModules, findPlan, isTypeScript };
