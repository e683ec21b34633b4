// Presets in the form of `@rolldown/plugin-babel`: `{ preset, rolldown }`, where `rolldown` says when the preset is on.
"use strict";

/** @import { Options } from "../types.js" */
/** @import { PluginOptions, RolldownPreset } from "../declarations/vite.js" */
/** @typedef {Pick<PluginOptions, "presets" | "overrides">} Blocks */
/** @typedef {{ id: string, code: string, moduleType: string, config: unknown, environment: unknown }} Module */

/**
 * @param {any} entry
 * @returns {entry is RolldownPreset}
 */
const isWrapped = (entry) => typeof entry === "object" && entry !== null && "rolldown" in entry;

/** @param {Blocks} options */
const conditionsOf = (options) =>
  [options, ...(options.overrides ?? [])]
    .flatMap((block) => block.presets?.filter(isWrapped) ?? [])
    .map((it) => it.rolldown);

/**
 * The packages that the output of the presets imports, which Vite cannot find in the sources.
 * @param {Blocks} options
 */
const importsOf = (options) => conditionsOf(options).flatMap(({ optimizeDeps }) => optimizeDeps?.include ?? []);

/**
 * @param {any} filter Patterns, or an object with `include` and `exclude`.
 * @param {string} text
 * @param {(pattern: string) => boolean} matchesString
 */
function passes(filter, text, matchesString) {
  const { include, exclude } =
    filter?.include || filter?.exclude || filter?.constructor === Object ? filter : { include: filter, exclude: [] };
  /** @param {string | RegExp} pattern */
  const matches = (pattern) => (typeof pattern === "string" ? matchesString(pattern) : text.search(pattern) >= 0);
  const wanted = [include ?? []].flat();
  return ![exclude ?? []].flat().some(matches) && (wanted.length === 0 || wanted.some(matches));
}

/**
 * @param {RolldownPreset["rolldown"]} conditions
 * @param {Module} module
 */
function holdFor(
  { filter = {}, configResolvedHook, applyToEnvironmentHook },
  { id, code, moduleType, config, environment },
) {
  /** @param {string} glob */
  const matchesId = (glob) => require("@rollup/pluginutils").createFilter(glob, null, { resolve: false })(id);
  return (
    passes(filter.id, id, matchesId) &&
    passes(filter.moduleType, moduleType, (type) => type === moduleType) &&
    passes(filter.code, code, (part) => code.includes(part)) &&
    (!config || !configResolvedHook || configResolvedHook(config)) &&
    (!environment || !applyToEnvironmentHook || applyToEnvironmentHook(environment))
  );
}

/**
 * Babel's options, with the presets that are on for a module.
 * @param {Blocks} options
 * @param {Module} module
 * @returns {Options}
 */
function optionsFor(options, module) {
  /** @type {(block: any) => Options} */
  const unwrap = (block) => ({
    ...block,
    presets: block.presets?.flatMap((/** @type {unknown} */ entry) =>
      isWrapped(entry) ? (holdFor(entry.rolldown, module) ? [entry.preset] : []) : [entry],
    ),
  });
  return { ...unwrap(options), overrides: options.overrides?.map(unwrap) };
}

module.exports = { importsOf, optionsFor };
