// The native binding, which `crates/node` defines.
"use strict";

/** @typedef {[code: string, isModule: boolean, mappings: string, names: string, source: string, sourceRoot?: string]} PartsWithMap */
/** @typedef {string | [code: string, isModule: boolean] | PartsWithMap} Parts */
/** @typedef {[code: string, isWide: boolean, filename?: string, filenameRelative?: string, sourceFileName?: string]} Source */
/**
 * @typedef {object} Compiler
 * @property {(...source: Source) => Parts | number | false | null} transform
 * @property {(...source: Source) => Promise<Parts> | number | null} transformAsync
 * @property {(code: string, isWide: boolean, filename?: string) => string | null} parse
 * @property {(code: string, isWide: boolean, filename: string | undefined, wanted: null) => { words: Uint32Array, table: string } | null} parseTree
 * @property {(filename?: string) => number | null} planNumber
 * @property {(plan: number) => boolean} needsNode
 * @property {(plan: number) => string} describe
 * @property {(plan: number) => string} outline
 * @property {(filename: string) => string[]} filesRead
 * @property {(filename: string) => string[]} filesMissed
 * @property {(plan: number, parserOpts: string, lazy: string[]) => Compiler} nativePart
 * @property {(changes: string) => Compiler} withGeneratorOptions
 * @property {() => boolean} hasForeignSyntax
 * @property {(filename?: string) => string} partialConfig
 */
/** @typedef {(text: string) => string} Callback */

/**
 * @type {{
 *   Compiler: new (options: string, cwd: string, nodeVersion: string, variable: Callback, evaluate: Callback) => Compiler,
 *   followMap: (own: string, input: string) => string | null,
 *   linkedMap: (code: string, filename: string | undefined) => string | null,
 *   releaseWith: (owner: object, compiler: Compiler) => void,
 *   isBuiltIn: (name: string) => boolean,
 * }}
 */
const addon = require("./platform.js").loadAddon();

module.exports = addon;
