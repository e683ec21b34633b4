// What crates/node/src/vue offers, and the places and source maps that go around its numbers.
"use strict";

/** @typedef {[flags: number, texts: string]} Settings See `nativeOptions`. */
/** @typedef {[source: string, ...Settings, isCustomElement?: (tag: string) => boolean]} TemplateInput */
/**
 * @type {{
 *   compileTemplate: (...input: TemplateInput) => string | [code: string, preamble: string, faults: string, mappings?: string, assets?: string],
 *   parseTemplate: (...input: TemplateInput) => string,
 *   vueParseSfc: (...input: [source: string, ...Settings, keepsEmpty: boolean]) => string,
 *   vueTemplateUses: (...input: [source: string, ...Settings, names: string[]]) => boolean,
 *   vueBlockMappings: (source: string, isWide: boolean, start: number, end: number) => string,
 *   vueCompileScript: (...input: [source: string, ...Settings, scriptSettings: string]) => string[],
 *   vueCompileStyle: (source: string, isWide: boolean, settings: string) => string[],
 *   vueLocateSass: (url: string, importer: string) => string | null,
 *   vueRewriteDefault: (source: string, isWide: boolean, name: string, plugins: string[]) => string,
 *   vueForgetFile: (path: string) => void,
 * }}
 */
const addon = /** @type {any} */ (require("../addon.js"));

/** @typedef {[offset: number, line: number, column: number]} Place */
/** @typedef {ReturnType<typeof sourceMapOf>} SourceMap */

/** @param {Place} place */
const position = (place) => ({ offset: place[0], line: place[1], column: place[2] });

/**
 * @param {string} source
 * @param {Place} start
 * @param {Place} end
 */
const location = (source, start, end) => ({
  start: position(start),
  end: position(end),
  source: source.slice(start[0], end[0]),
});

/**
 * @param {string} filename
 * @param {string} source
 * @param {string} mappings
 */
function sourceMapOf(filename, source, mappings) {
  const file = filename.replaceAll("\\", "/");
  return { version: 3, file, sources: [file], sourcesContent: [source], names: /** @type {string[]} */ ([]), mappings };
}

module.exports = { addon, location, sourceMapOf };
