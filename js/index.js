// The API of @babel/core.
"use strict";
const { compilerFor, isWide } = require("./compiler.js");

/** @import { Options, Result, SourceMap, AstFile } from "./types.js" */

/**
 * Compiles a source. Gives `null` if the configuration ignores the file.
 * @param {string} code
 * @param {Options} [options]
 * @returns {Result | null}
 */
function transformSync(code, options = {}) {
  const compiler = compilerFor(options);
  const wide = isWide(code);
  const shield = wide ? shieldOf(code) : undefined;
  const text = shield?.text ?? code;
  const output = compiler.transform(text, wide, options.filename, options.filenameRelative, options.sourceFileName);
  if (output === null) return null;
  const parts = typeof output === "string" ? /** @type {const} */ ([output, true]) : output;
  return {
    code: options.code === false ? null : (shield?.restore(parts[0]) ?? parts[0]),
    map: parts.length === 2 ? null : sourceMap(parts, code),
    ast: null,
    sourceType: parts[1] ? "module" : "script",
    metadata: {},
    externalDependencies: new Set(),
    options,
  };
}

/**
 * Compiles the file at a path.
 * @param {string} filename
 * @param {Options} [options]
 * @returns {Result | null}
 */
function transformFileSync(filename, options = {}) {
  const file = require("node:path").resolve(options.cwd ?? "", filename);
  const bytes = require("node:fs").readFileSync(file);
  if (!require("node:buffer").isUtf8(bytes)) throw new Error(`${file}: The file is not UTF-8 text. Save it as UTF-8.`);
  return transformSync(bytes.toString(), { ...options, filename });
}

/**
 * Parses a source with the syntax that the configuration allows. Gives `null` if it ignores the file.
 * @param {string} code
 * @param {Options} [options]
 * @returns {AstFile | null}
 */
function parseSync(code, options = {}) {
  const compiler = compilerFor(options);
  const wide = isWide(code);
  const shield = wide ? shieldOf(code) : undefined;
  const json = compiler.parse(shield?.text ?? code, wide, options.filename);
  return json === null ? null : JSON.parse(shield?.restore(json) ?? json);
}

/** @param {string} code */
function shieldOf(code) {
  return code.isWellFormed() ? undefined : require("./surrogates.js").shield(code);
}

/**
 * @param {import("./compiler.js").PartsWithMap} parts
 * @param {string} code
 * @returns {SourceMap}
 */
function sourceMap([, , mappings, names, source, sourceRoot], code) {
  return {
    version: 3,
    file: undefined,
    names: names === "" ? [] : names.split(","),
    sourceRoot: sourceRoot ?? undefined,
    sources: [source],
    sourcesContent: [code],
    mappings,
  };
}

module.exports = { transformSync, transformFileSync, parseSync };
