// `compileStyle` and `compileStyleAsync`.
"use strict";

const { isWide } = require("../addon.js");
const { addon, sourceMapOf } = require("./native.js");
const { handOver } = require("./project.js");

/** @import { SourceMap } from "./native.js" */
/** @import { Sheet } from "./sass.js" */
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
 * @property {(name: string) => any} [preprocessCustomRequire]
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

/** The options of Sass that only Dart Sass has. */
const DART_OPTIONS = ["importer", "importers", "functions"];

/** @param {string | undefined} lang */
const isSass = (lang) => lang === "scss" || lang === "sass";

/**
 * Names what only Vue's own compiler can do here, if there is something, as a cause for `handOver`.
 * @param {StyleOptions} options
 */
function causeForVue({ preprocessLang: lang, postcssPlugins, postcssOptions, modules, modulesOptions }) {
  if (lang && !isSass(lang) && !["css", "postcss", "pcss"].includes(lang)) return `a style is written in ${lang}`;
  if (postcssPlugins?.length) return "of the option postcssPlugins";
  if (modules && Object.values(modulesOptions ?? {}).some(Boolean)) return "of the option modulesOptions";
  const key = postcssOptions && ["parser", "syntax", "stringifier"].find((key) => Reflect.get(postcssOptions, key));
  return key && `of the option postcssOptions.${key}`;
}

/**
 * What the compilers of a style need to know. `sass` is the project's own, if the style is Sass and there is one.
 * @param {StyleOptions} options
 */
function jobOf(options) {
  const { filename = "anonymous.vue", preprocessLang: lang = "css", preprocessOptions } = options;
  const added = (isSass(lang) && preprocessOptions?.additionalData) || "";
  const inMap = options.inMap ?? options.map;
  return {
    filename,
    lang,
    inMap,
    /** @type {string} */
    source: typeof added === "function" ? added(options.source, filename) : added + options.source,
    // Plain CSS keeps its lines, so a map that comes with it still holds.
    sourceMap: inMap ? isSass(lang) : Boolean(options.postcssOptions?.map),
    options: preprocessOptions,
    sass: isSass(lang) && require("./sass.js").findSass(filename, options.preprocessCustomRequire),
  };
}

/**
 * @param {StyleOptions} options
 * @param {ReturnType<typeof jobOf>} job
 * @param {Sheet} [sheet] What the project's own Sass has made of the source.
 * @returns {StyleResult}
 */
function compileNatively({ id, scoped, isProd, modules, source: given }, job, sheet) {
  const { filename, lang, source, inMap, sourceMap, options } = job;
  const refused = isSass(lang) && !sheet && DART_OPTIONS.find((key) => options?.[key]);
  if (refused)
    return failure(new Error(`The option preprocessOptions.${refused} needs the package \`sass\`. Install it.`));
  // The lines of `additionalData` are not in the file.
  const addedLines = () => Math.max(source.split("\n").length - given.split("\n").length, 0);
  const settings = JSON.stringify({
    filename,
    id: id ?? "",
    scoped: Boolean(scoped),
    isProd: Boolean(isProd),
    modules: Boolean(modules),
    lang,
    loadPaths: options?.loadPaths ?? options?.includePaths,
    sourceMap,
    origin: sourceMap && inMap ? ";".repeat(addedLines()) + inMap.mappings : undefined,
    sheet,
  });
  const [facts, code, mappings] = addon.vueCompileStyle(source, isWide(source), settings);
  if (code === undefined) {
    const [reason, line, column] = JSON.parse(facts);
    const error = new SyntaxError(`${filename}${line ? `:${line}:${column}` : ""}: ${reason}`);
    return failure(Object.assign(error, { reason, file: filename }, line && { line, column }));
  }
  /** @type {[[string, string][], string[], [name: string, text: string][]]} */
  const [names, dependencies, partials] = JSON.parse(facts);
  let map = inMap;
  if (sourceMap) {
    map = sourceMapOf(inMap?.sources[0] ?? filename, inMap?.sourcesContent?.[0] ?? source, mappings);
    map.sources.push(...partials.map(([name]) => name));
    map.sourcesContent.push(...partials.map(([, text]) => text));
  }
  return {
    code,
    map,
    errors: [],
    dependencies: new Set(dependencies),
    modules: modules ? Object.fromEntries(names) : undefined,
  };
}

/** @param {any} error */
const failure = (error) => ({ code: "", errors: [error], dependencies: new Set() });

/**
 * @param {StyleOptions} options
 * @returns {StyleResult}
 */
function compileStyle(options) {
  const cause = causeForVue(options);
  if (cause) return handOver(cause, options.filename).sfc.compileStyle(options);
  const job = jobOf(options);
  try {
    return compileNatively(
      options,
      job,
      job.sass ? require("./sass.js").compileSass(job.sass, job.source, job) : undefined,
    );
  } catch (error) {
    return failure(error);
  }
}

/**
 * @param {StyleOptions} options
 * @returns {Promise<StyleResult>}
 */
async function compileStyleAsync(options) {
  const cause = causeForVue(options);
  if (cause) return handOver(cause, options.filename).sfc.compileStyleAsync(options);
  const job = jobOf(options);
  try {
    return compileNatively(
      options,
      job,
      job.sass ? await require("./sass.js").compileSassAsync(job.sass, job.source, job) : undefined,
    );
  } catch (error) {
    return failure(error);
  }
}

module.exports = { compileStyle, compileStyleAsync };
