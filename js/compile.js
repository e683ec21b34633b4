// Compiles and parses: natively where that is all there is to do, and else through the plugin host.
"use strict";
const { isWide, sessionFor } = require("./compiler.js");
const { withCause } = require("./config/evaluator.js");

/** @import { Parts, PartsWithMap } from "./addon.js" */
/** @import { Session } from "./compiler.js" */
/** @import { AstFile, Options, Result, SourceMap } from "./types.js" */

/** @type {typeof import("./host/decode.js") | undefined} */
let decoder;

/**
 * Compiles a source. Gives `null` if the configuration ignores the file.
 * @param {string} code
 * @param {Options} [options]
 * @returns {Result | null}
 */
function transformSync(code, options = {}) {
  try {
    const session = sessionFor(options);
    if (options.ast) return throughHost(session, session.compiler.planNumber(options.filename), code, options);
    return compile(session, code, options);
  } catch (error) {
    throw withCause(error);
  }
}

/**
 * @param {Session} session
 * @param {string} code
 * @param {Options} options
 * @param {ReturnType<typeof shieldOf>} [shield]
 * @returns {Result | null}
 */
function compile(session, code, options, shield) {
  const output = session.compiler.transform(
    shield?.text ?? code,
    isWide(code),
    options.filename,
    options.filenameRelative,
    options.sourceFileName,
  );
  if (output === false) return compile(session, code, options, shieldOf(code));
  if (output === null || typeof output === "number") return throughHost(session, output, code, options);
  return resultOf(session, output, code, options, shield);
}

/**
 * The same, on another thread unless a plugin has to run in this one.
 * @param {string} code
 * @param {Options} [options]
 * @returns {Promise<Result | null> | Result | null}
 */
function startTransform(code, options = {}) {
  try {
    const session = sessionFor(options);
    const wide = isWide(code);
    if (options.ast || (wide && shieldOf(code))) return transformSync(code, options);
    const output = session.compiler.transformAsync(
      code,
      wide,
      options.filename,
      options.filenameRelative,
      options.sourceFileName,
    );
    if (output === null || typeof output === "number") return throughHost(session, output, code, options);
    const given = { ...options };
    return output.then((parts) => resultOf(session, parts, code, given));
  } catch (error) {
    throw withCause(error);
  }
}

/**
 * Compiles a tree in the shape of Babel's.
 * @param {any} ast A `File` or a `Program`.
 * @param {string} [code] The source that it was parsed from.
 * @param {Options} [options]
 * @returns {Result | null}
 */
function transformFromAstSync(ast, code, options = {}) {
  if (ast?.type !== "File" && ast?.type !== "Program")
    throw new TypeError("The root of the tree must be a File or a Program.");
  const file = ast.type === "File" ? ast : { type: "File", program: ast, comments: [] };
  try {
    const session = sessionFor(options);
    const tree = options.cloneInputAst === false ? file : clone(file, new Map());
    return throughHost(session, session.compiler.planNumber(options.filename), code ?? "", options, tree);
  } catch (error) {
    throw withCause(error);
  }
}

/**
 * Unlike `structuredClone`, it keeps symbols and functions, which plugins leave on nodes.
 * @param {any} value
 * @param {Map<object, object>} copies A comment belongs to two nodes.
 * @returns {any}
 */
function clone(value, copies) {
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  /** @type {any} */
  const copy = Array.isArray(value) ? [] : {};
  copies.set(value, copy);
  for (const key of Object.keys(value)) copy[key] = clone(value[key], copies);
  return copy;
}

/**
 * Parses a source with the syntax that the configuration allows. Gives `null` if it ignores the file.
 * @param {string} code
 * @param {Options} [options]
 * @returns {AstFile | null}
 */
function parseSync(code, options = {}) {
  try {
    const session = sessionFor(options);
    const wide = isWide(code);
    const shield = wide ? shieldOf(code) : undefined;
    const plan = session.compiler.planNumber(options.filename);
    if (plan === null) return null;
    let { compiler } = session;
    let { filename } = options;
    if (compiler.needsNode(plan)) {
      const { foreignTree, prepare } = require("./job.js");
      const job = prepare(session, plan, code, options);
      const ast = foreignTree(job, code);
      if (ast) return ast;
      [compiler, filename] = [job.compiler, job.options.filename];
    }
    if (shield) return JSON.parse(shield.restore(compiler.parse(shield.text, wide, filename) ?? "null"));
    const tree = compiler.parseTree(code, wide, filename, null);
    return tree && (decoder ??= require("./host/decode.js")).decode(tree, code);
  } catch (error) {
    throw withCause(error);
  }
}

/**
 * @param {Session} session
 * @param {number | null} plan `null` if the file is ignored.
 * @param {string} code
 * @param {Options} options
 * @param {AstFile} [ast]
 */
function throughHost(session, plan, code, options, ast) {
  if (plan === null) return null;
  const job = require("./job.js").prepare(session, plan, code, options);
  const input = inputMap(code, job.options.inputSourceMap, job.options.filename);
  if (input) job.options.inputSourceMap = input;
  const shield = isWide(code) ? shieldOf(code) : undefined;
  const output = require("./host/index.js").transform({ ...job, code: shield?.text ?? code, ast });
  return { ...resultOf(session, output.parts, code, job.options, shield), ast: output.ast, metadata: output.metadata };
}

/** @param {string} code */
function shieldOf(code) {
  return code.isWellFormed() ? undefined : require("./surrogates.js").shield(code);
}

/**
 * @param {Session} session
 * @param {Parts} output
 * @param {string} code
 * @param {Options} options
 * @param {ReturnType<typeof shieldOf>} [shield]
 * @returns {Result}
 */
function resultOf(session, output, code, options, shield) {
  const parts = typeof output === "string" ? /** @type {const} */ ([output, true]) : output;
  const { dependencies } = session.evaluator;
  /** @type {Result} */
  const result = {
    code: options.code === false ? null : (shield?.restore(parts[0]) ?? parts[0]),
    map: parts.length === 2 ? null : sourceMap(parts, code),
    ast: null,
    sourceType: parts[1] ? "module" : "script",
    metadata: {},
    externalDependencies: dependencies.length === 0 ? new Set() : new Set(dependencies),
    options,
  };
  if (typeof output !== "string") followInputMap(session, result, code, options);
  return result;
}

/**
 * @param {Session} session
 * @param {Result} result
 * @param {string} code
 * @param {Options} options
 */
function followInputMap(session, result, code, { inputSourceMap, filename, cwd }) {
  if (!inputSourceMap && !mayLinkMap(code)) return;
  const plan = session.compiler.planNumber(filename);
  const option = inputSourceMap ?? (plan !== null && require("./job.js").planOf(session, plan).options.inputSourceMap);
  const input = inputMap(code, option, filename && require("node:path").resolve(cwd ?? "", filename));
  if (input) require("./input-map.js").follow(result, input);
}

/**
 * A link ends a source, but for a short line such as `//# debugId=…`, so only the last lines are searched.
 * @param {string} code
 */
const mayLinkMap = (code) => code.includes("sourceMappingURL=", code.lastIndexOf("\n", code.trimEnd().length - 80));

/**
 * @param {string} code
 * @param {boolean | object | undefined} option
 * @param {string | undefined} filename
 */
function inputMap(code, option, filename) {
  if (option && option !== true) return option;
  return option !== false && mayLinkMap(code) && require("./input-map.js").linkedMap(code, filename);
}

/**
 * @param {PartsWithMap} parts
 * @param {string} code
 * @returns {SourceMap}
 */
function sourceMap([, , mappings, names, source, sourceRoot], code) {
  return {
    version: 3,
    file: undefined,
    names: names === "" ? [] : names.split(","),
    sourceRoot,
    sources: [source],
    sourcesContent: [code],
    mappings,
  };
}

module.exports = { parseSync, startTransform, transformFromAstSync, transformSync };
