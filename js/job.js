// Prepares a file for the plugins that run in Node: the options that they see, and the compiler for the rest of the plan.
"use strict";
const path = require("node:path");
const { isPerFile } = require("./config/values.js");

/** @import { Session } from "./compiler.js" */
/** @import { Compiler } from "./addon.js" */
/** @import { Options } from "./types.js" */
/**
 * @typedef {object} Plan
 * @property {any} options
 * @property {{ sourceType: string, plugins: unknown[] }} parser
 * @property {{ key: string, options: any, plugin: any }[]} plugins
 * @property {string[]} transforms
 * @property {((module: string) => unknown) | null} isLazy The option `lazy` of CommonJS, if it is a function.
 * @property {Set<string>} lazy The modules that it has said yes to.
 * @property {Map<string, Compiler>} compilers By their `parserOpts`.
 */

const DIALECTS = ["typescript", "flow", "jsx"];
/** Finds the modules that a source imports names from, and perhaps more. */
const FROM = /\bfrom(?:\s|\/\*[^*]*\*\/)*(["'])(.*?)\1/g;

/** @type {WeakMap<Session, Plan[]>} */
const plans = new WeakMap();

/**
 * @param {Session} session
 * @param {number} number
 * @returns {Plan}
 */
function planOf(session, number) {
  const known = plans.get(session) ?? [];
  plans.set(session, known);
  return (known[number] ??= {
    ...session.evaluator.values.decode(JSON.parse(session.compiler.describe(number))),
    lazy: new Set(),
    compilers: new Map(),
  });
}

/** @param {any} entry Of the parser's plugins. */
const nameOf = (entry) => (Array.isArray(entry) ? entry[0] : entry);

/**
 * @param {Session} session
 * @param {number} number Of the file's plan.
 * @param {string} code
 * @param {Options} given
 */
function prepare(session, number, code, given) {
  const plan = planOf(session, number);
  const options = fileOptions(plan, given);
  const { parserOpts } = options;
  const native = [...parserOpts.plugins];
  const generatorOpts = { ...options.generatorOpts };
  for (const { plugin } of plan.plugins) plugin.manipulateOptions?.(options, parserOpts);
  // The TypeScript preset runs after the plugins, and has the last word on these.
  if (native.some((entry) => nameOf(entry) === "typescript")) {
    const isDialect = (/** @type {unknown} */ entry) => DIALECTS.includes(nameOf(entry));
    parserOpts.plugins = [
      ...native.filter(isDialect),
      ...parserOpts.plugins.filter((/** @type {unknown} */ entry) => !isDialect(entry)),
    ];
  }
  for (const [, , module] of plan.isLazy ? code.matchAll(FROM) : []) {
    if (plan.lazy.has(module) || !plan.isLazy?.(module)) continue;
    plan.lazy.add(module);
    plan.compilers.clear();
  }
  const key = JSON.stringify({ ...parserOpts, sourceFileName: undefined });
  const compiler = plan.compilers.get(key) ?? session.compiler.nativePart(number, key, [...plan.lazy]);
  if (!plan.compilers.has(key)) require("./addon.js").releaseWith(session, compiler);
  plan.compilers.set(key, compiler);
  return {
    compiler,
    writer: () => writerFor(compiler, generatorOpts, options.generatorOpts),
    plugins: plan.plugins,
    options,
  };
}

/**
 * The compiler for the output, once the plugins have had their say on `generatorOpts`.
 * @param {Compiler} compiler
 * @param {Record<string, unknown>} given
 * @param {Record<string, unknown>} now
 */
function writerFor(compiler, given, now) {
  const changes = Object.entries(now).filter(([key, value]) => value !== given[key]);
  if (changes.length === 0) return compiler;
  try {
    // JSON would pass over a function.
    return compiler.withGeneratorOptions(
      JSON.stringify(Object.fromEntries(changes), (_, value) => typeof value === "function" || value),
    );
  } catch (cause) {
    throw new Error(`A plugin has changed generatorOpts: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/**
 * Babel's `file.opts`.
 * @param {Plan} plan
 * @param {Options} given
 */
function fileOptions({ options, parser, plugins, transforms }, given) {
  const filename = given.filename === undefined ? undefined : path.resolve(options.cwd, given.filename);
  const own = Object.entries(given).filter(([key, value]) => isPerFile(key) && value !== undefined);
  const sourceFileName =
    given.sourceFileName ?? options.sourceFileName ?? path.basename(given.filenameRelative ?? filename ?? "unknown");
  const native = parser.plugins.map(nameOf);
  const written = options.parserOpts?.plugins?.filter(
    (/** @type {unknown} */ entry) => !native.includes(nameOf(entry)) && !DIALECTS.includes(nameOf(entry)),
  );
  return {
    assumptions: {},
    ...options,
    ...Object.fromEntries(own),
    filename,
    sourceFileName,
    sourceType: parser.sourceType,
    caller: given.caller,
    ast: given.ast ?? false,
    code: given.code ?? true,
    parserOpts: {
      ...options.parserOpts,
      sourceType: parser.sourceType,
      sourceFileName: filename,
      plugins: [...parser.plugins, ...(written ?? [])],
    },
    generatorOpts: {
      filename,
      sourceFileName,
      sourceMaps: options.sourceMaps ?? false,
      comments: options.comments ?? true,
      ...options.generatorOpts,
    },
    plugins: [
      ...plugins.map(({ key, options }) => ({ key, options })),
      ...transforms.map((key) => ({ key, options: {} })),
    ],
    presets: [],
  };
}

/**
 * The tree of a source that is not for the native parser: a plugin parses it, or has switched on syntax that only
 * Babel's parser reads.
 * @param {ReturnType<typeof prepare>} job
 * @param {string} code
 */
function foreignTree({ compiler, plugins, options: { parserOpts } }, code) {
  /** @type {(text: string, settings: object) => any} */
  const parseInNode = (text, settings) => require("@babel/parser").parse(text, settings);
  for (const { plugin } of plugins) {
    const ast = plugin.parserOverride?.(code, parserOpts, parseInNode);
    if (ast) return ast;
  }
  return compiler.hasForeignSyntax() ? parseInNode(code, parserOpts) : undefined;
}

module.exports = { foreignTree, planOf, prepare };
