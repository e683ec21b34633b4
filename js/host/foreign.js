// Parses and prints with Babel's own packages, or with those of a plugin, where shinar's cannot do what is asked.
"use strict";
const { isFlowParser } = require("./flow-parser.js");

/** @import { Output } from "../addon.js" */
/** @import { Job } from "./job.js" */

const OLD_LINK = /\n?\/\/[#@] sourceMappingURL=.*$/;

/**
 * The tree of a source that is not for the native parser: a plugin parses it, or it needs Babel's parser.
 * @param {Job} job
 */
function parseElsewhere(job) {
  const { plugins, code } = job;
  const { parserOpts, filename } = job.options;
  /** @type {(text: string, options: object) => any} */
  const parseWithBabel = (text, options) => babelPackage("@babel/parser", job).parse(text, options);
  try {
    for (const item of plugins) {
      if (job.fallback && isFlowParser(item)) continue;
      const ast = item.plugin.parserOverride?.(code, parserOpts, parseWithBabel);
      if (ast) return ast;
    }
    return job.hasForeignSyntax ? parseWithBabel(code, parserOpts) : undefined;
  } catch (thrown) {
    const error = /** @type {any} */ (thrown);
    if (!error?.loc) throw error;
    const start = { line: error.loc.line, column: error.loc.column + 1 };
    const frame = require("@babel/code-frame").codeFrameColumns(code, { start });
    error.message = `${filename ?? "unknown"}: ${error.message}\n\n${frame}`;
    throw Object.assign(error, { code: "BABEL_PARSE_ERROR" });
  }
}

/**
 * @param {string} name
 * @param {Job} job
 */
const babelPackage = (name, { description }) =>
  description.isBabel8 ? require("../babel-8/api.js").neededPackage(name, description.options.root) : require(name);

/**
 * @param {Job} job
 * @param {any} ast The finished tree.
 * @returns {Output}
 */
function printElsewhere(job, ast) {
  const { plugins, code: source } = job;
  const { generatorOpts } = job.options;
  /** @type {(...given: unknown[]) => any} */
  const printWithBabel = (...given) => babelPackage("@babel/generator", job).default(...given);
  let printed;
  for (const { plugin } of plugins) printed ??= plugin.generatorOverride?.(ast, generatorOpts, source, printWithBabel);
  printed ??= printWithBabel(ast, generatorOpts, source);
  if (typeof printed.code !== "string")
    throw new TypeError("A generatorOverride must return { code, map }, and not wait.");
  const { sourceMaps, sourceFileName, sourceRoot } = generatorOpts;
  const map = sourceMaps ? printed.map : undefined;
  let code = printed.code.replace(OLD_LINK, "");
  if (map && (sourceMaps === "inline" || sourceMaps === "both"))
    code = require("../api/input-map.js").withInline(code, map);
  const isModule = ast.program.sourceType === "module";
  if (!map || sourceMaps === "inline") return [code, isModule];
  return [code, isModule, map.mappings, map.names.join(), sourceFileName, sourceRoot];
}

module.exports = { parseElsewhere, printElsewhere };
