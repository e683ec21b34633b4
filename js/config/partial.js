// The resolved configuration of a file, for the tools that look at it or cache by it.
"use strict";
const path = require("node:path");
const { withCause } = require("./evaluator.js");
const { ConfigItem } = require("./items.js");
const { planFor } = require("./plans.js");
const { sessionFor } = require("./sessions.js");
const { isPerFile } = require("./values.js");

/** @import { Item, Options, PartialConfig } from "../types.js" */

/** The options of a call that stay as they are. */
const OF_CALL = ["caller", "code", "ast", "cloneInputAst"];

/**
 * The same items each time, so that a call with these options finds its session again.
 * @type {WeakMap<object, Map<string, ConfigItem>>}
 */
const knownItems = new WeakMap();

/**
 * Gives `null` for a file that the configuration ignores, unless `showIgnoredFiles` is on.
 * @param {Options} [options]
 * @returns {PartialConfig | null}
 */
function loadPartialConfigSync(options = {}) {
  const { evaluator, found } = find(options);
  if (!found.merged && !options.showIgnoredFiles) return null;
  const { options: merged, plugins, presets } = found.merged ?? { options: {}, plugins: [], presets: [] };
  const items = knownItems.get(evaluator) ?? new Map();
  knownItems.set(evaluator, items);
  /** @param {import("./answers.js").Item} item */
  const itemOf = (item) => {
    const key = JSON.stringify(item);
    if (!items.has(key)) items.set(key, evaluator.answers.configItem(item));
    return items.get(key);
  };
  const ofCall = Object.entries(options).filter(
    ([key, value]) => value !== undefined && (isPerFile(key) || OF_CALL.includes(key)),
  );
  return {
    options: {
      assumptions: {},
      cloneInputAst: true,
      ...evaluator.values.decode(merged),
      ...Object.fromEntries(ofCall),
      filename: options.filename && path.resolve(options.cwd ?? "", options.filename),
      rootMode: "root",
      babelrc: false,
      configFile: false,
      browserslistConfigFile: false,
      passPerPreset: merged.passPerPreset ?? false,
      plugins: plugins.map(itemOf),
      presets: presets.map(itemOf),
    },
    config: found.config ?? undefined,
    babelrc: found.babelrc ?? undefined,
    babelignore: found.babelignore ?? undefined,
    files: new Set(found.files),
    fileHandling: found.merged ? "transpile" : "ignored",
    hasFilesystemConfig: () => Boolean(found.config ?? found.babelrc),
  };
}

/** @param {Options} options */
function find(options) {
  try {
    const { loader, evaluator } = sessionFor(options);
    return { evaluator, found: JSON.parse(loader.partialConfig(options.filename)) };
  } catch (error) {
    throw withCause(error);
  }
}

/**
 * The options once all presets have been called, and replaced by their plugins.
 * @param {Options} [options]
 * @returns {Options | null}
 */
function loadOptionsSync(options = {}) {
  const partial = loadPartialConfigSync({ ...options, showIgnoredFiles: false })?.options;
  const plan = partial && planFor(sessionFor(options), options.filename);
  if (!plan) return null;
  const { assumptions, parserOpts, generatorOpts } = plan.description.options;
  const mergedByKey = Object.entries({ assumptions, parserOpts, generatorOpts }).filter(([, value]) => value);
  return {
    ...plan.description.options,
    ...partial,
    ...Object.fromEntries(mergedByKey.map(([key, value]) => [key, { ...value }])),
    ...require("./resolved.js").resolvedPlugins(plan),
  };
}

/**
 * @param {Item} entry
 * @param {{ dirname?: string, type?: "plugin" | "preset" }} [where]
 * @returns {ConfigItem}
 */
function createConfigItemSync(entry, { dirname = ".", type } = {}) {
  if (entry instanceof ConfigItem) return entry;
  const [target, options, name] = Array.isArray(entry) ? entry : [entry];
  if (typeof target !== "string") {
    const value = /** @type {any} */ (target)?.__esModule ? /** @type {any} */ (target).default : target;
    return new ConfigItem({ value, options, dirname: path.resolve(dirname), name, file: undefined });
  }
  if (!type) throw new TypeError('An item that is given by name needs the "type" "plugin" or "preset".');
  const key = /** @type {const} */ (`${type}s`);
  const config = /** @type {PartialConfig} */ (
    loadPartialConfigSync({ cwd: dirname, configFile: false, browserslistConfigFile: false, [key]: [target] })
  );
  return new ConfigItem({ .../** @type {ConfigItem} */ (config.options[key][0]), options, name });
}

/**
 * The file of a plugin or preset.
 * @param {"plugin" | "preset"} type
 * @param {string} name
 * @param {string} [dirname]
 */
function resolveItem(type, name, dirname = process.cwd()) {
  const whole = require("../addon.js").wholeName(name, type === "preset");
  const file = require("./modules.js").resolve(whole, path.resolve(dirname));
  if (file !== undefined) return file;
  throw Object.assign(new Error(`Cannot find module '${whole}' from ${dirname}.`), { code: "MODULE_NOT_FOUND" });
}

module.exports = { createConfigItemSync, loadOptionsSync, loadPartialConfigSync, resolveItem };
