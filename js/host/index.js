// The plugin host. The tree crosses to JavaScript, the plugins share one traversal of it, and it crosses back for the
// official transforms and the printer.
"use strict";
const { isWide } = require("../compiler.js");
const { foreignTree } = require("../job.js");
const { decode } = require("./decode.js");
const { Encoder, MalformedTree } = require("./encode.js");
const { knowledgeOf } = require("./known-plugins.js");

/** @typedef {{ key: string, options: any, plugin: any }} Item */
/** @typedef {{ compiler: any, writer: () => any, code: string, ast?: any, plugins: Item[], options: any, spy?: Spy }} Job */

/**
 * How a trace takes part.
 * @typedef {object} Spy
 * @property {(key: string, action: (...values: any[]) => unknown) => (...values: any[]) => unknown} around Wraps each hook and visitor.
 * @property {(words: Uint32Array, tables: string) => void} take Gets the tree, which is then not compiled.
 */

/**
 * What the native plan does to a file.
 * @typedef {object} Facts
 * @property {boolean} stripsTypeScript
 * @property {boolean} keepsUnusedImports
 * @property {string[]} jsxPragmas
 * @property {boolean} compilesJsx
 * @property {boolean} makesCommonjs
 */

/** @type {{ encoder: Encoder, helpers: Set<string> } | undefined} */
let native;

/** @param {Job} job */
function transform(job) {
  const { compiler, code, options } = job;
  const plugins = job.plugins.filter(
    (item) => job.ast || knowledgeOf(item).needs?.(item.options)?.test(code) !== false,
  );
  const names = [options.filename, options.filenameRelative, options.sourceFileName];
  const { ast, isNative } = job.ast ? { ast: job.ast, isNative: false } : parse(job, plugins);
  if (!ast) return { parts: job.writer().transform(code, isWide(code), ...names), ast: null, metadata: {} };

  native ??= { encoder: new Encoder(JSON.parse(compiler.schema())), helpers: new Set(compiler.helpers()) };
  const { encoder, helpers } = native;
  /** @type {(program: unknown, extras: import("./traversal.js").Extras, onlyJsx: boolean) => string | [string]} */
  const compileTree = (program, { hoisted, helpers, unbound }, onlyJsx) => {
    const { words, strings } = encoder.encode(program, hoisted, !isNative);
    const tables = JSON.stringify([strings, helpers, unbound, onlyJsx]);
    if (!job.spy || onlyJsx)
      return (onlyJsx ? compiler : job.writer()).transformTree(code, isWide(code), words, tables, ...names);
    job.spy.take(words, tables);
    return "";
  };
  /** @param {unknown} program */
  const compileJsx = (program) =>
    treeOf(compiler, compileTree(program, { hoisted: new Set(), helpers: [], unbound: [] }, true), options).program;
  try {
    const { file, extras } = require("./traversal.js").traverse(job, plugins, ast, { helpers, compileJsx });
    const parts = compileTree(ast.program, extras, false);
    return { parts, ast: options.ast ? treeOf(compiler, parts, options) : null, metadata: file.metadata };
  } catch (error) {
    throw blamed(/** @type {any} */ (error), options.filename, plugins);
  }
}

/**
 * Gives no tree if no plugin could do anything with it.
 * @param {Job} job
 * @param {Item[]} plugins
 * @returns {{ ast: any, isNative: boolean }}
 */
function parse(job, plugins) {
  const { compiler, code, options } = job;
  const ast = foreignTree(job, code);
  if (ast) return { ast, isNative: false };
  const wanted = options.ast ? null : require("./traversal.js").wantedTypes(plugins);
  const encoded = wanted?.length === 0 ? null : compiler.parseTree(code, isWide(code), options.filename, wanted);
  return { ast: encoded && decode(encoded, code), isNative: true };
}

/**
 * The tree of the output.
 * @param {any} compiler
 * @param {string | [string]} parts
 * @param {any} options
 */
function treeOf(compiler, parts, options) {
  const code = typeof parts === "string" ? parts : parts[0];
  return decode(compiler.parseTree(code, isWide(code), options.filename, null), code);
}

/**
 * @param {Error & { code?: string, plugin?: string }} error
 * @param {string | undefined} filename
 * @param {Item[]} plugins
 */
function blamed(error, filename, plugins) {
  if (!(error instanceof Error) || error.code?.startsWith?.("BABEL_")) return error;
  const suspects = error instanceof MalformedTree ? plugins.map(({ key }) => key).join(" or ") : error.plugin;
  error.message = `${filename ?? "unknown file"}: ${suspects ? `[${suspects}] ` : ""}${error.message}`;
  error.code ??= "BABEL_TRANSFORM_ERROR";
  return error;
}

module.exports = { transform };
