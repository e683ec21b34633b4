// `compileStyle` and `compileStyleAsync`.
"use strict";

const { isWide } = require("../source-text.js");
const { addon, sourceMapOf } = require("./native.js");

/** @import { SourceMap } from "./native.js" */
/**
 * @typedef {object} StyleOptions
 * @property {string} source
 * @property {string} [filename]
 * @property {string} [id]
 * @property {boolean} [scoped]
 * @property {boolean} [isProd]
 * @property {SourceMap} [inMap]
 * @property {SourceMap} [map]
 * @property {string} [preprocessLang]
 * @property {Record<string, any>} [preprocessOptions]
 * @property {{ map?: unknown }} [postcssOptions]
 * @property {unknown[]} [postcssPlugins]
 * @property {boolean} [modules]
 * @property {Record<string, unknown>} [modulesOptions]
 */
/**
 * @typedef {object} StyleResult
 * @property {string} code
 * @property {SourceMap} [map]
 * @property {Error[]} errors
 * @property {Set<string>} dependencies
 * @property {Record<string, string>} [modules]
 */

/**
 * The first option that would change the result, and that shinar does not have.
 * @param {StyleOptions} options
 */
function unsupported({ postcssPlugins, postcssOptions, preprocessOptions, modules, modulesOptions }) {
  if (postcssPlugins?.length) return "postcssPlugins";
  /** @type {[string, Record<string, unknown> | undefined, string[]][]} */
  const groups = [
    ["postcssOptions", postcssOptions, ["parser", "syntax", "stringifier"]],
    ["preprocessOptions", preprocessOptions, ["importer", "importers", "functions"]],
    ["modulesOptions", modules ? modulesOptions : undefined, Object.keys(modulesOptions ?? {})],
  ];
  for (const [group, values, keys] of groups) {
    const key = values && keys.find((key) => values[key]);
    if (key) return `${group}.${key}`;
  }
}

/**
 * @param {StyleOptions} options
 * @returns {StyleResult}
 */
function compileStyle(options) {
  const { filename = "anonymous.vue", id, scoped, isProd, modules, preprocessLang: lang, preprocessOptions } = options;
  const refused = unsupported(options);
  if (refused) return failure(new Error(`The option ${refused} is not supported.`));
  const added = (lang && preprocessOptions?.additionalData) || "";
  const source = typeof added === "function" ? added(options.source, filename) : added + options.source;
  const inMap = options.inMap ?? options.map;
  const loadPaths = preprocessOptions?.loadPaths ?? preprocessOptions?.includePaths;
  const sourceMap = !inMap && Boolean(options.postcssOptions?.map);
  const settings = JSON.stringify({
    filename,
    id: id ?? "",
    scoped: Boolean(scoped),
    isProd: Boolean(isProd),
    modules: Boolean(modules),
    lang,
    loadPaths: loadPaths ?? [],
    sourceMap,
  });
  const [facts, code, mappings] = addon.vueCompileStyle(source, isWide(source), settings);
  if (code === undefined) {
    const [reason, line, column] = JSON.parse(facts);
    const error = new SyntaxError(`${filename}${line ? `:${line}:${column}` : ""}: ${reason}`);
    return failure(Object.assign(error, { reason, file: filename }, line && { line, column }));
  }
  const [names, dependencies] = JSON.parse(facts);
  // Plain CSS keeps its lines, so a map that comes with it still holds.
  const map = mappings ? sourceMapOf(filename, source, mappings) : /^s[ac]ss$/.test(lang ?? "") ? undefined : inMap;
  return {
    code,
    map,
    errors: [],
    dependencies: new Set(dependencies),
    modules: modules ? Object.fromEntries(names) : undefined,
  };
}

/** @param {Error} error */
const failure = (error) => ({ code: "", errors: [error], dependencies: new Set() });

/** @param {StyleOptions} options */
const compileStyleAsync = async (options) => compileStyle(options);

module.exports = { compileStyle, compileStyleAsync };
