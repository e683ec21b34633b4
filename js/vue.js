// `shinar/vue`: the API of `@vue/compiler-sfc`, and `parse` (as `parseTemplate`) and `compile` of `@vue/compiler-dom`.
"use strict";

const { borrow, parseCache } = require("./vue/borrowed.js");
const { generateCodeFrame } = require("./vue/frame.js");
const file = require("./vue/parse.js");
const { findVue, loadedCompilers, otherVue } = require("./vue/project.js");
const script = require("./vue/script.js");
const style = require("./vue/style.js");
const template = require("./vue/template.js");

/** The version of Vue whose output shinar matches. */
const MATCHED_VERSION = "3.5.49";

/** @type {typeof file.parse} */
const parse = (source, options) => (otherVue(options?.filename)?.sfc ?? file).parse(source, options);

/** @type {typeof script.compileScript} */
const compileScript = (descriptor, options) =>
  (otherVue(descriptor.filename)?.sfc ?? script).compileScript(descriptor, options);

/** @type {typeof template.compileTemplate} */
const compileTemplate = (options) => (otherVue(options.filename)?.sfc ?? template).compileTemplate(options);

/** @type {typeof style.compileStyle} */
const compileStyle = (options) => (otherVue(options.filename)?.sfc ?? style).compileStyle(options);

/** @type {typeof style.compileStyleAsync} */
const compileStyleAsync = (options) => (otherVue(options.filename)?.sfc ?? style).compileStyleAsync(options);

/** @type {typeof template.compile} */
const compile = (source, options) => (otherVue(options?.filename)?.dom ?? template).compile(source, options);

/** @type {typeof template.parseTemplate} */
const parseTemplate = (source, options) =>
  (otherVue(options?.filename)?.dom.parse ?? template.parseTemplate)(source, options);

/**
 * Has the types of a changed file read again.
 * @param {string} filename
 */
function invalidateTypeCache(filename) {
  for (const compiler of [script, ...loadedCompilers]) compiler.invalidateTypeCache?.(filename);
}

/**
 * shinar finds imported types without TypeScript. Only Vue's own compiler needs to know where that is.
 * @param {unknown[]} loaders
 */
function registerTS(...loaders) {
  const vue = findVue();
  if (vue && !vue.isNative) vue.sfc.registerTS?.(...loaders);
}

/** Bundlers choose how to call the compiler by it, so it is that of the compiler which does the work. */
const version = findVue()?.isNative === false ? findVue()?.version : MATCHED_VERSION;

const { rewriteDefault } = script;
const shouldTransformRef = () => false;

const MagicString = borrow("MagicString");
const babelParse = borrow("babelParse");
const errorMessages = borrow("errorMessages", {});
const extractIdentifiers = borrow("extractIdentifiers");
const extractRuntimeEmits = borrow("extractRuntimeEmits");
const extractRuntimeProps = borrow("extractRuntimeProps");
const inferRuntimeType = borrow("inferRuntimeType");
const isInDestructureAssignment = borrow("isInDestructureAssignment");
const isStaticProperty = borrow("isStaticProperty");
const resolveTypeElements = borrow("resolveTypeElements");
const rewriteDefaultAST = borrow("rewriteDefaultAST");
const walk = borrow("walk");
const walkIdentifiers = borrow("walkIdentifiers");

module.exports = {
  MagicString,
  babelParse,
  compile,
  compileScript,
  compileStyle,
  compileStyleAsync,
  compileTemplate,
  errorMessages,
  extractIdentifiers,
  extractRuntimeEmits,
  extractRuntimeProps,
  generateCodeFrame,
  inferRuntimeType,
  invalidateTypeCache,
  isInDestructureAssignment,
  isStaticProperty,
  parse,
  parseCache,
  parseTemplate,
  registerTS,
  resolveTypeElements,
  rewriteDefault,
  rewriteDefaultAST,
  shouldTransformRef,
  version,
  walk,
  walkIdentifiers,
};
