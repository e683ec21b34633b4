// Prepares a file for the plugins that run in Node: the options that they see, and the plan for the native part.
"use strict";
const path = require("node:path");
const addon = require("../addon.js");
const { getEnv } = require("../config/env-name.js");
const { resolvedPlugins } = require("../config/resolved.js");
const { likeFlowParser, mayStandIn } = require("./flow-parser.js");

/** @import { Plan as NativePlan } from "../addon.js" */
/** @import { Description, Plan, PluginItem } from "../config/plans.js" */
/** @import { Options } from "../types.js" */
/**
 * @typedef {object} Job
 * @property {Description} description
 * @property {PluginItem[]} plugins Those that run in Node, in their order.
 * @property {string} code
 * @property {any} options Babel's `file.opts`.
 * @property {NativePlan} native It reads the syntax that the plugins have switched on.
 * @property {boolean} hasForeignSyntax Whether some of that syntax needs Babel's parser.
 * @property {boolean} hasForeignPrinter Whether `native` has an option that needs Babel's generator.
 * @property {NativePart} [fallback] It is there while `native` stands in for Flow's parser. See `flow-parser.js`.
 * @property {Record<string, unknown>} generatorOpts As they were before any plugin could change them.
 */
/**
 * @typedef {object} Natives The native parts of a plan, which its variants share.
 * @property {Set<string>} lazy The modules that the function `lazy` of CommonJS has said yes to.
 * @property {Map<string, NativePart>} natives By their `parserOpts`.
 */
/**
 * @typedef {object} Shared What the files of one plan have in common.
 * @property {Description} description
 * @property {PluginItem[]} plugins
 * @property {boolean} changesOptions Whether any plugin has `manipulateOptions`.
 */
/** @typedef {Pick<Job, "native" | "hasForeignSyntax" | "hasForeignPrinter">} NativePart */

const DIALECTS = ["typescript", "flow", "jsx"];
/** Finds the modules that a source imports names from, and perhaps more. */
const FROM = /\bfrom(?:\s|\/\*[^*]*\*\/)*(["'])(.*?)\1/g;

/** @type {WeakMap<Plan, Shared>} */
const sharedByPlan = new WeakMap();
/** @type {WeakMap<Plan, Natives>} */
const nativesByPlan = new WeakMap();
/** @type {WeakMap<Plan, any>} */
const optionsByPlan = new WeakMap();

/** By the changes to `generatorOpts`, as JSON. @type {WeakMap<NativePlan, Map<string, NativePlan>>} */
const printers = new WeakMap();

/** @param {any} entry Of the parser's plugins. */
const nameOf = (entry) => (Array.isArray(entry) ? entry[0] : entry);

/** @param {unknown} entry */
const isDialect = (entry) => DIALECTS.includes(nameOf(entry));

/**
 * @param {Plan} plan
 * @param {string} code
 * @param {Options} given
 * @returns {Job}
 */
function prepare(plan, code, given) {
  let shared = sharedByPlan.get(plan);
  if (!shared) {
    const wrap = plan.description.options.wrapPluginVisitorMethod;
    const description = wrap ? require("./wrap-visitors.js").wrapVisitors(plan.description, wrap) : plan.description;
    const plugins = description.steps.flatMap((step) => step.plugin ?? []);
    const changesOptions = plugins.some(({ plugin }) => plugin.manipulateOptions);
    sharedByPlan.set(plan, (shared = { description, plugins, changesOptions }));
    if (!nativesByPlan.has(plan.base)) nativesByPlan.set(plan.base, { lazy: new Set(), natives: new Map() });
  }
  const { description, plugins, changesOptions } = shared;
  const { lazy, natives } = /** @type {Natives} */ (nativesByPlan.get(plan.base));
  const options = fileOptions(plan, given);
  const { parserOpts } = options;
  const generatorOpts = { ...options.generatorOpts };
  for (const { plugin } of plugins) plugin.manipulateOptions?.(options, parserOpts);
  // The TypeScript preset runs after the plugins, and has the last word on these.
  const own = description.parser.plugins;
  if (own.some((entry) => nameOf(entry) === "typescript")) {
    const others = parserOpts.plugins.filter((/** @type {unknown} */ entry) => !isDialect(entry));
    parserOpts.plugins = [...own.filter(isDialect), ...others];
  }
  for (const [, , module] of description.isLazy ? code.matchAll(FROM) : []) {
    if (lazy.has(module) || !description.isLazy?.(module)) continue;
    lazy.add(module);
    natives.clear();
  }
  const key = changesOptions ? textOf(parserOpts) : "";
  const ownPart = nativePartOf(plan, key, parserOpts);
  const flowPart =
    mayStandIn(description, code) && nativePartOf(plan, `flow${key}`, likeFlowParser(parserOpts, plugins));
  const fallback = flowPart && !flowPart.hasForeignSyntax ? ownPart : undefined;
  const { native, hasForeignSyntax, hasForeignPrinter } = (fallback && flowPart) || ownPart;
  return { description, plugins, code, options, native, hasForeignSyntax, hasForeignPrinter, fallback, generatorOpts };
}

/**
 * @param {Plan} plan
 * @param {string} key It stands for `parserOpts`.
 * @param {object} parserOpts
 */
function nativePartOf(plan, key, parserOpts) {
  const { lazy, natives } = /** @type {Natives} */ (nativesByPlan.get(plan.base));
  let part = natives.get(key);
  if (!part) {
    const native = plan.native.nativePart(textOf(parserOpts), [...lazy]);
    addon.releaseWith(plan.base, native);
    part = { native, hasForeignSyntax: native.hasForeignSyntax, hasForeignPrinter: native.hasForeignPrinter };
    natives.set(key, part);
  }
  return part;
}

/** @param {object} parserOpts */
const textOf = (parserOpts) => JSON.stringify({ ...parserOpts, sourceFileName: undefined });

/**
 * Babel's `file.opts`.
 * @param {Plan} plan
 * @param {Options} given
 */
function fileOptions(plan, given) {
  const common = commonOptions(plan);
  const filename = given.filename === undefined ? undefined : path.resolve(common.cwd, given.filename);
  const sourceFileName =
    given.sourceFileName ?? common.sourceFileName ?? path.basename(given.filenameRelative ?? filename ?? "unknown");
  // Plugins change these as they please, so each file has its own.
  const own = { ...common };
  own.filename = filename;
  own.sourceFileName = sourceFileName;
  if (given.filenameRelative !== undefined) own.filenameRelative = given.filenameRelative;
  if (given.inputSourceMap !== undefined) own.inputSourceMap = given.inputSourceMap;
  own.caller = given.caller;
  own.envName = given.envName ?? getEnv();
  own.ast = given.ast ?? false;
  own.code = given.code ?? true;
  own.plugins = [...common.plugins];
  own.parserOpts = { ...common.parserOpts };
  own.parserOpts.sourceFileName = filename;
  own.parserOpts.plugins = [...common.parserOpts.plugins];
  own.generatorOpts = { filename, sourceFileName, ...common.generatorOpts };
  return own;
}

/**
 * The part of `file.opts` that is the same for all files of a plan.
 * @param {Plan} plan
 */
function commonOptions(plan) {
  if (optionsByPlan.has(plan)) return optionsByPlan.get(plan);
  const { options, parser } = plan.description;
  const native = parser.plugins.map(nameOf);
  const written = options.parserOpts?.plugins?.filter(
    (/** @type {unknown} */ entry) => !native.includes(nameOf(entry)) && !isDialect(entry),
  );
  const common = {
    assumptions: {},
    sourceFileName: undefined,
    ...options,
    ...resolvedPlugins(plan),
    ...{ babelrc: false, configFile: false, browserslistConfigFile: false, rootMode: "root" },
    ...{
      filename: undefined,
      caller: undefined,
      envName: undefined,
      ast: false,
      code: true,
      sourceType: parser.sourceType,
    },
    parserOpts: {
      ...options.parserOpts,
      sourceType: parser.sourceType,
      sourceFileName: undefined,
      plugins: [...parser.plugins, ...(written ?? [])],
    },
    generatorOpts: {
      sourceMaps: options.sourceMaps ?? Boolean(options.inputSourceMap),
      sourceRoot: options.sourceRoot,
      comments: options.comments ?? true,
      shouldPrintComment: options.shouldPrintComment,
      auxiliaryCommentBefore: options.auxiliaryCommentBefore,
      auxiliaryCommentAfter: options.auxiliaryCommentAfter,
      retainLines: options.retainLines,
      compact: options.compact,
      minified: options.minified,
      ...options.generatorOpts,
    },
  };
  optionsByPlan.set(plan, common);
  return common;
}

/**
 * The plan to print with, once the plugins have had their say on `generatorOpts`.
 * @param {Job} job
 */
function planForPrinting({ native, generatorOpts, options }) {
  /** @type {[string, unknown][]} */
  const changes = [];
  const now = options.generatorOpts;
  for (const key in now) if (now[key] !== generatorOpts[key]) changes.push([key, now[key]]);
  if (changes.length === 0) return native;
  try {
    // JSON would pass over a function.
    const json = JSON.stringify(Object.fromEntries(changes), (_, value) =>
      typeof value === "function" ? { $function: value.name } : value,
    );
    const changed = printers.get(native) ?? new Map();
    if (!changed.has(json)) printers.set(native, changed.set(json, native.withGeneratorOptions(json)));
    return changed.get(json);
  } catch (cause) {
    throw new Error(`A plugin has changed generatorOpts: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

module.exports = { planForPrinting, prepare };
