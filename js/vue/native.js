// What crates/node/src/vue_sfc.rs offers, and the source map that goes around its mappings.
"use strict";

/**
 * @type {{
 *   vueParseSfc: (source: string, isWide: boolean, keepsEmpty: boolean, expressions: boolean, delimiters?: string[]) => string,
 *   vueBlockMappings: (source: string, isWide: boolean, start: number, end: number) => string,
 *   vueCompileScript: (source: string, isWide: boolean, settings: string) => string[],
 *   vueCompileStyle: (source: string, isWide: boolean, settings: string) => string[],
 *   vueRewriteDefault: (source: string, isWide: boolean, name: string, plugins: string[]) => string,
 *   vueForgetFile: (path: string) => void,
 * }}
 */
const addon = require(`${__dirname}/../shinar.node`);

/** @typedef {ReturnType<typeof sourceMapOf>} SourceMap */

/**
 * @param {string} filename
 * @param {string} source
 * @param {string} mappings
 */
function sourceMapOf(filename, source, mappings) {
  const file = filename.replaceAll("\\", "/");
  return { version: 3, file, sources: [file], sourcesContent: [source], names: /** @type {string[]} */ ([]), mappings };
}

module.exports = { addon, sourceMapOf };
