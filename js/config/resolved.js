// The plugins of a plan as Babel lists them in `loadOptions` and `file.opts`: flat, in running order, and with no preset.
// Tools and plugins read these lists, and pass them back in as options.
"use strict";
const { BABEL_ITEM, ConfigItem, officialName, origins, standIn } = require("./items.js");

/** @import { Plan, Step } from "./plans.js" */

/** @type {WeakMap<Plan, Plugin[][]>} */
const passesByPlan = new WeakMap();

/** One that stands for a native transform has a key and options, and no hooks. */
class Plugin {
  /** @type {object | undefined} */
  #descriptor;

  /**
   * @param {string} key
   * @param {object} options
   * @param {any} hooks
   * @param {ConfigItem} origin
   */
  constructor(key, options, hooks, origin) {
    this.key = key;
    this.manipulateOptions = hooks.manipulateOptions;
    this.post = hooks.post;
    this.pre = hooks.pre;
    this.visitor = hooks.visitor ?? {};
    this.parserOverride = hooks.parserOverride;
    this.generatorOverride = hooks.generatorOverride;
    this.options = options;
    /** @type {string[]} */
    this.externalDependencies = [];
    origins.set(this, origin);
  }

  // A plugin may hand the list to a real @babel/core that is installed beside shinar. These two make it an item there.

  get [BABEL_ITEM]() {
    return true;
  }

  get _descriptor() {
    const origin = /** @type {ConfigItem} */ (origins.get(this));
    const { key, options } = this;
    const { dirname, name } = origin;
    return (this.#descriptor ??= { value: valueInBabel(key, origin), options, dirname, alias: key, name: name + key });
  }
}

/**
 * A transform of an official preset has a package among that preset's dependencies, unless Babel has no need of it.
 * @param {string} key
 * @param {ConfigItem} origin
 */
function valueInBabel(key, { value, dirname }) {
  const { load, resolve } = require("./modules.js");
  const name = officialName(value);
  if (!name?.includes("preset-")) return value;
  const preset = resolve(name, dirname);
  const file = resolve(
    key.startsWith("babel-") ? key : `@babel/plugin-${key}`,
    require("node:path").dirname(preset ?? dirname),
  );
  return preset && !file ? {} : file ? load(file) : standIn(`@babel/plugin-${key}`);
}

/**
 * @param {Step} step
 * @param {number} index
 */
function pluginsOf({ item, plugin, transforms }, index) {
  const options = plugin?.options ?? item.options ?? {};
  const value = plugin ? { ...plugin.plugin, name: plugin.key } : (item.code ?? standIn(item.name));
  // Two presets may bring the same plugin, which one list may hold only under two names.
  const place = { dirname: item.dirname, name: `step ${index}`, file: item.file ?? undefined };
  const origin = new ConfigItem({ value, options, ...place });
  if (plugin) return [new Plugin(plugin.key, options, plugin.plugin, origin)];
  const keys = transforms.length > 0 ? transforms : [item.name.replace(/^@babel\/(?:plugin-)?/, "")];
  const own = item.name === "@babel/preset-env" ? { loose: options.loose, spec: options.spec } : options;
  return keys.map((key) => new Plugin(key, own, {}, origin));
}

/**
 * The options that say which plugins run. Each pass after the first is a preset.
 * @param {Plan} plan
 */
function resolvedPlugins(plan) {
  let passes = passesByPlan.get(plan);
  if (!passes) {
    const { steps } = plan.description;
    passes = Array.from({ length: (steps.at(-1)?.pass ?? 0) + 1 }, (_, pass) =>
      steps.flatMap((step, index) => (step.pass === pass ? pluginsOf(step, index) : [])),
    );
    passesByPlan.set(plan, passes);
  }
  const presets = passes.slice(1).map((plugins) => ({ plugins }));
  return { passPerPreset: presets.length > 0, plugins: [...passes[0]], presets };
}

module.exports = { resolvedPlugins };
