// Lowers a bundler's finished chunks. Dependencies, the bundler's own code and the minifier all bring syntax that the
// targets may lack, and none of them is compiled with the project's configuration.
"use strict";
const { startTransform } = require("../api/transform.js");

/** @import { Outline } from "./plans.js" */
/** @import { Options } from "../types.js" */

/** The options of preset-env that choose its transforms. The others make promises about the project's own code. */
const OF_TARGETS = [
  "targets",
  "bugfixes",
  "browserslistEnv",
  "configPath",
  "ignoreBrowserslistConfig",
  "forceAllTransforms",
];
const HELPER_MARK = "\x1e";
const MAP_LINK = /\n?\/\/# sourceMappingURL=\S+\s*$/;

/** @param {Outline} plan */
const presetEnvOf = (plan) => plan.steps.find(({ name }) => name === "@babel/preset-env");

/**
 * Options for the oldest targets among some plans, or else for those that are given.
 * @param {Outline[]} plans
 * @param {Options["targets"]} given
 * @returns {Options | undefined}
 */
function loweringFor(plans, given) {
  const [oldest] = plans
    .filter(presetEnvOf)
    .sort((a, b) => b.transforms.length - a.transforms.length || (a.fingerprint < b.fingerprint ? -1 : 1));
  if (!oldest && !given) return undefined;
  const { targets = given, browserslistEnv, browserslistConfigFile, cwd, root } = oldest?.options ?? {};
  const written = (oldest && presetEnvOf(oldest)?.options) ?? {};
  const kept = Object.fromEntries(Object.entries(written).filter(([key]) => OF_TARGETS.includes(key)));
  const excluded = (written.exclude ?? []).filter(
    (/** @type {unknown} */ name) => typeof name === "string" && /\b(transform|proposal)-/.test(name),
  );
  const env = { ...kept, modules: false, exclude: ["transform-typeof-symbol", ...excluded] };
  return {
    targets,
    browserslistEnv,
    browserslistConfigFile,
    cwd,
    root,
    configFile: false,
    babelrc: false,
    presets: [["@babel/preset-env", env]],
  };
}

/**
 * At the top level of a script, helpers would be globals that other scripts can replace. So a chunk that gets any is
 * put in a function.
 * @param {string} code
 * @param {{ exports: string[] }} chunk
 * @param {{ format?: string, name?: string, extend?: boolean }} output
 * @param {Options} options
 */
async function lowerChunk(code, chunk, { format, name, extend }, options) {
  if (format === "es" || format === "cjs" || code.startsWith("#!")) return startTransform(code, options);
  const result = await startTransform(code, { ...options, auxiliaryCommentBefore: HELPER_MARK });
  const mark = `/*${HELPER_MARK}*/`;
  if (!result?.code?.includes(mark)) return result;
  const isVariable = format === "iife" && name && !name.includes(".") && !extend && chunk.exports.length > 0;
  const [head, tail] = isVariable ? [`var ${name} = `, `return ${name};`] : ["", ""];
  // Spaces keep the columns of the source map right.
  const body = result.code.replaceAll(mark, " ".repeat(mark.length));
  const map = result.map && { ...result.map, mappings: `;${result.map.mappings}` };
  return { ...result, code: `${head}(function () {\n${body}\n${tail}}).call(this);`, map };
}

/**
 * Lowers a chunk that has its place in the bundle already, and its source map with it.
 * @param {any} chunk
 * @param {Record<string, any>} bundle
 * @param {Options} options
 */
async function lowerInPlace(chunk, bundle, options) {
  const link = MAP_LINK.exec(chunk.code)?.[0] ?? "";
  const isInline = link.includes("=data:");
  const asset = bundle[chunk.sourcemapFileName ?? `${chunk.fileName}.map`];
  const old = asset && JSON.parse(Buffer.from(asset.source).toString());
  const result = await startTransform(chunk.code, {
    ...options,
    sourceMaps: isInline ? "inline" : Boolean(old),
    inputSourceMap: old ?? isInline,
  });
  chunk.code = result?.code?.replace(isInline ? "" : MAP_LINK, "") + (isInline ? "" : link);
  if (asset) asset.source = JSON.stringify({ ...old, ...result?.map, file: old.file });
}

module.exports = { lowerChunk, lowerInPlace, loweringFor };
