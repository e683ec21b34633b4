// The native binding, which `crates/node` defines, and what it has to be told of a source. The comments on its
// functions are in that crate.
"use strict";

/** @import { CoverageRequest } from "./coverage/program.js" */
/** @typedef {[code: string, isModule: boolean, mappings?: string, names?: string, source?: string, sourceRoot?: string]} Output */
/** @typedef {[filename?: string, filenameRelative?: string, sourceFileName?: string]} Names */
/** @typedef {(text: string) => string} Callback */
/** @typedef {{ readonly brand?: "Kinds" }} Kinds */
/**
 * @typedef {object} Loader Finds the plans of files, for one set of options.
 * @property {(filename?: string) => number | null} planNumber
 * @property {(number: number) => Plan} plan
 * @property {(code: string, isWide: boolean, filename?: string) => string | null} compileToCode
 * @property {(number: number, code: string, isWide: boolean, filename?: string, sourceFileName?: string) => Output | null} compileIfPlanIs
 * @property {(filename?: string) => string} partialConfig
 * @property {(filename: string) => string[]} filesRead
 * @property {(filename: string) => string[]} filesMissed
 */
/**
 * @typedef {object} Plan What to do with a file.
 * @property {(code: string, isWide: boolean, ...names: Names) => Output | null} compile
 * @property {(code: string, isWide: boolean, ...names: Names) => Promise<Output> | null} compileAsync
 * @property {(code: string, isWide: boolean, filename?: string) => string} parseToJson
 * @property {(code: string, isWide: boolean, request: CoverageRequest, names: Names) => [Output, json: string] | null} compileWithCoverage
 * @property {boolean} needsNode
 * @property {boolean} isNativeButForCoverage
 * @property {boolean} givesOnlyCode
 * @property {boolean} makesScripts
 * @property {boolean} hasForeignSyntax
 * @property {boolean} hasForeignPrinter
 * @property {() => string} describe
 * @property {() => string} outline
 * @property {(parserOpts: string, lazy: string[]) => Plan} nativePart
 * @property {(changes: string) => Plan} withGeneratorOptions
 */
/**
 * @typedef {object} Hosted A native tree that stays alive while plugins run.
 * @property {(plan: Plan, ...names: Names) => void} open
 * @property {string | null} moduleId
 * @property {() => [variable: string, helper: string][]} shownHelpers
 * @property {() => void} free
 * @property {(code: string, isWide: boolean, knownShapes: number) => number} parseOnly
 * @property {(code: string, isWide: boolean, wanted: Kinds | undefined, knownShapes: number) => number} parse
 * @property {(wanted: Kinds) => boolean} isWorthWalking
 * @property {(code: string, isWide: boolean) => void} startEmpty
 * @property {(wanted: Kinds, isNeeded: boolean, knownShapes: number) => number} writeChanges
 * @property {(target: Int32Array, at: number) => string} copyRecords
 * @property {(words: Uint32Array, length: number, tables: string) => boolean} apply
 * @property {(isRecounted: boolean, referenced: string[], redeclared: string[]) => number[]} elideImports
 * @property {(request: CoverageRequest) => string | null} count
 * @property {(phase: number) => void} run
 * @property {(plan: Plan) => Output} finish
 * @property {() => string} draft
 * @property {(code: string) => void} startTrace
 * @property {(plugin: number | undefined, name: string, milliseconds: number, code: string) => void} record
 * @property {() => string} takeSteps
 */

/**
 * @type {{
 *   Loader: new (options: string, cwd: string, nodeVersion: string, variable: Callback, evaluate: Callback) => Loader,
 *   Hosted: new () => Hosted,
 *   Kinds: new (babelTypes: string[]) => Kinds,
 *   schema: () => string,
 *   helpers: () => string[],
 *   plainMap: (json: string) => string | null,
 *   followMappings: (own: string, nameCount: number, input: string) => string,
 *   linkedMap: (code: string, filename: string | undefined) => string | null,
 *   releaseWith: (owner: object, owned: Loader | Plan) => void,
 *   serveCommand: () => void,
 *   wholeName: (name: string, isPreset: boolean) => string,
 *   isBuiltIn: (name: string) => boolean,
 * }}
 */
const addon = require("./platform.js").loadAddon();

const WIDE = /[^\0-\xff]/;

/**
 * Whether a source has characters past Latin-1. V8 knows without looking, if it has none.
 * @param {string} code
 */
function isWide(code) {
  if (typeof code !== "string") throw new TypeError(`The code must be a string, but is ${typeof code}.`);
  return WIDE.test(code);
}

module.exports = Object.assign(addon, { isWide });
