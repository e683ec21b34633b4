// Some callers make new plugins, or new options for them, for every call: Metro does for each module, and the plugin of
// Reanimated for each worklet. The rest of their options stays the same, so that is resolved once, with an empty plugin
// in the place of each of theirs. Each call then only has its own plugins made, and put in those places.
"use strict";
const { Evaluator } = require("./evaluator.js");
const { isConfigItem, officialName, origins } = require("./items.js");
const { planFor } = require("./plans.js");
const { sessionFor } = require("./sessions.js");
const { isPlain } = require("./values.js");

/** @import { Plan, PluginItem, Step } from "./plans.js" */
/** @import { Options } from "../types.js" */
/** @typedef {[code: object, options: object | undefined]} Entry */

/** This many sets of plugins are remembered for one plan, for callers who do keep theirs. */
const MAX_KEPT = 4;

/** By place in the list. @type {object[]} */
const placeholders = [];
/** The newest first. @type {WeakMap<Plan, { entries: (Entry | undefined)[], plan: Plan }[]>} */
const keptByPlan = new WeakMap();
/** Most processes have only one or two sets of options, so that many are resolved in the usual way first. */
let usualResolutionsLeft = 2;

/**
 * The plan of a call whose options are new only in their plugins. It gives nothing if they have to be resolved as a whole.
 * @param {Options} options
 * @returns {Plan | undefined}
 */
function planWithFreshPlugins(options) {
  const { plugins, configFile, babelrc } = options;
  // Another list might have one of these plugins too, and then the two entries are merged.
  const hasOneList =
    configFile === false && babelrc === false && !options.extends && !options.env && !options.overrides;
  if (!hasOneList || !Array.isArray(plugins)) return undefined;
  const entries = plugins.map(entryOf);
  const codes = entries.flatMap((entry) => (entry ? [entry[0]] : []));
  if (codes.length === 0 || new Set(codes).size < codes.length || usualResolutionsLeft-- > 0) return undefined;
  try {
    const list = plugins.map((entry, index) => (entries[index] ? (placeholders[index] ??= {}) : entry));
    const shared = planFor(sessionFor({ ...options, plugins: list }), options.filename);
    return shared ? keptPlan(shared, entries) : undefined;
  } catch {
    // Resolving the options as a whole reports the fault in the usual words.
    return undefined;
  }
}

/**
 * The parts of an entry, if it is a plugin that runs in Node and is given as code.
 * @param {any} entry
 * @returns {Entry | undefined}
 */
function entryOf(entry) {
  const [code, options, ...rest] = Array.isArray(entry) ? entry : [entry];
  const isCode = typeof code === "function" ? !officialName(code) : isPlain(code) && !("default" in code);
  const isItem = isConfigItem(code) || origins.has(code);
  return isCode && !isItem && rest.length === 0 && (options === undefined || isPlain(options))
    ? [code, options]
    : undefined;
}

/**
 * @param {Plan} shared
 * @param {(Entry | undefined)[]} entries
 */
function keptPlan(shared, entries) {
  const kept = keptByPlan.get(shared) ?? [];
  /** @type {(other: Entry | undefined, index: number) => boolean} */
  const isSame = (other, index) => other?.[0] === entries[index]?.[0] && other?.[1] === entries[index]?.[1];
  const known = kept.find((other) => other.entries.every(isSame) && other.plan.session.evaluator.isCurrent());
  if (known) return known.plan;
  const evaluator = new Evaluator();
  evaluator.dependencies.push(...shared.session.evaluator.dependencies);
  /** @param {Step} step */
  const fill = (step) => {
    const entry = entries[placeholders.indexOf(step.plugin?.plugin)];
    return entry
      ? { ...step, plugin: evaluator.answers.inPlaceOf(/** @type {PluginItem} */ (step.plugin), ...entry) }
      : step;
  };
  const plan = shared.withSteps(shared.description.steps.map(fill), evaluator);
  keptByPlan.set(shared, [{ entries, plan }, ...kept.slice(0, MAX_KEPT - 1)]);
  return plan;
}

module.exports = { planWithFreshPlugins };
