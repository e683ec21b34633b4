// The plan of a file: all that the configuration says is to be done with it.
"use strict";
const addon = require("../addon.js");
const { withCause } = require("./evaluator.js");

/** @import { Session } from "./sessions.js" */
/**
 * @typedef {object} PluginItem
 * @property {string} key
 * @property {any} options
 * @property {any} plugin
 * @property {{ name: string, dirname: string, context: import("./factories.js").Context }} place Where it is listed.
 */
/**
 * @typedef {object} Step A plugin, or an official preset.
 * @property {import("./answers.js").Item} item Its entry in the config.
 * @property {string[]} transforms The native ones that it has switched on.
 * @property {number} pass The traversal that it takes part in.
 * @property {PluginItem | null} plugin It is there if the step runs in Node.
 * @property {number | null} phase The last phase of the native pipeline in which it has work.
 * @property {boolean} stripsTypes
 * @property {boolean} convertsModules
 */
/**
 * @typedef {object} Description What the plugin host needs to know.
 * @property {any} options Those that are plain values, merged.
 * @property {{ sourceType: string, plugins: unknown[] }} parser
 * @property {Step[]} steps In running order.
 * @property {string[]} transforms
 * @property {((module: string) => unknown) | null} isLazy The option `lazy` of CommonJS, if it is a function.
 * @property {((name: string) => string | null | undefined) | null} getModuleId
 * @property {boolean} keepsEmptyFields Whether a class field without a value is more than a type.
 * @property {boolean} setsParametersFirst Whether parameter properties get their values before the fields do.
 * @property {boolean} elidesImports
 * @property {boolean} makesScripts Whether a module counts as a script once it is converted.
 * @property {boolean} isBabel8
 */

/** One object serves all the files that share a plan. */
class Plan {
  /** @type {Description | undefined} */
  #description;

  /**
   * @param {Session} session
   * @param {import("../addon.js").Plan} native
   * @param {Plan} [base] The plan that this one is a variant of, and that owns `native`.
   */
  constructor(session, native, base) {
    this.session = session;
    this.native = native;
    /** @type {Plan} */
    this.base = base ?? this;
    if (!base) addon.releaseWith(this, native);
    /** Whether any of its plugins is JavaScript. @type {boolean} */
    this.needsNode = (base ?? native).needsNode;
    /** @type {boolean} */
    this.isNativeButForCoverage = (base ?? native).isNativeButForCoverage;
    /** @type {boolean} */
    this.givesOnlyCode = (base ?? native).givesOnlyCode;
    /** @type {boolean} */
    this.makesScripts = (base ?? native).makesScripts;
  }

  /**
   * This plan with other plugins in Node.
   * @param {Step[]} steps
   * @param {import("./evaluator.js").Evaluator} evaluator The one that has made those plugins.
   */
  withSteps(steps, evaluator) {
    const variant = new Plan({ ...this.session, evaluator }, this.native, this);
    variant.#description = { ...this.description, steps };
    return variant;
  }

  /** @returns {Description} */
  get description() {
    return (this.#description ??= this.session.evaluator.values.decode(JSON.parse(this.native.describe())));
  }
}

/**
 * Gives `null` for a file that the configuration ignores.
 * @param {Session} session
 * @param {string | undefined} filename
 * @returns {Plan | null}
 */
function planFor(session, filename) {
  try {
    const number = session.loader.planNumber(filename);
    return number === null ? null : (session.plans[number] ??= new Plan(session, session.loader.plan(number)));
  } catch (error) {
    throw withCause(error);
  }
}

module.exports = { Plan, planFor };
