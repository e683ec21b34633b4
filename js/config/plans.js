// The plan of a file: all that the configuration says is to be done with it.
"use strict";
const addon = require("../addon.js");
const { withCause } = require("./evaluator.js");

/** @import { Session } from "./sessions.js" */
/** @typedef {{ key: string, options: any, plugin: any }} PluginItem */
/**
 * @typedef {object} Step A plugin, or an official preset.
 * @property {import("./evaluator.js").Item} item Its entry in the config.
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
 * @property {boolean} elidesImports
 * @property {boolean} isBabel8
 */

/** One object serves all the files that share a plan. */
class Plan {
  /** @type {Description | undefined} */
  #description;

  /**
   * @param {Session} session
   * @param {number} number
   */
  constructor(session, number) {
    this.session = session;
    this.native = session.loader.plan(number);
    addon.releaseWith(this, this.native);
    /** Whether any of its plugins is JavaScript. */
    this.needsNode = this.native.needsNode;
    this.isNativeButForCoverage = this.native.isNativeButForCoverage;
    this.givesOnlyCode = this.native.givesOnlyCode;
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
    return number === null ? null : (session.plans[number] ??= new Plan(session, number));
  } catch (error) {
    throw withCause(error);
  }
}

module.exports = { Plan, planFor };
