// Vue's template options, in the form that the binding takes.
"use strict";

const { isWide } = require("../addon.js");

/** @typedef {Record<string, any>} Options */

/** Like Vue, this picks the development or the production build once, as it loads. */
const IS_PRODUCTION_BUILD = process.env.NODE_ENV === "production";

/** What a script declares, as JSON that nobody has had to make an object of. */
class BindingsText {
  /**
   * @param {string} text
   * @param {boolean} isPlainScript
   */
  constructor(text, isPlainScript) {
    this.text = text;
    this.isPlainScript = isPlainScript;
  }

  /** @param {Options | BindingsText | undefined} metadata Vue's `bindingMetadata` */
  static of(metadata) {
    if (metadata instanceof BindingsText) return metadata;
    return new BindingsText(metadata ? JSON.stringify(metadata) : "", metadata?.__isScriptSetup === false);
  }

  /** @returns {Options} */
  toMetadata() {
    const metadata = JSON.parse(this.text);
    return this.isPlainScript ? Object.defineProperty(metadata, "__isScriptSetup", { value: false }) : metadata;
  }
}

/**
 * The arguments of the binding after the source. The bits are those of `Flag` in `crates/node/src/vue/settings.rs`.
 * @param {string} source
 * @param {Options} options of `@vue/compiler-dom`
 * @param {{ isFile?: boolean, assets?: unknown, cssVars?: string[], id?: string, isProd?: boolean, isOutline?: boolean, tree?: object[], linked?: object }} component
 * @returns {[flags: number, texts: string, isCustomElement?: (tag: string) => boolean]}
 */
function nativeOptions(source, options, { isFile, assets, cssVars, id, isProd, isOutline, tree, linked }) {
  const { bindingMetadata, isCustomElement, mode, ssr } = options;
  const bindings = BindingsText.of(bindingMetadata);
  const bits = [
    isWide(source),
    isFile,
    mode === "module",
    options.prefixIdentifiers || mode === "module" || ssr,
    options.hoistStatic,
    options.cacheHandlers,
    options.inline,
    options.isTS,
    ssr,
    IS_PRODUCTION_BUILD,
    options.slotted === false,
    options.comments ?? !IS_PRODUCTION_BUILD,
    options.whitespace === "preserve",
    options.sourceMap,
    assets,
    bindings.isPlainScript,
    isProd,
    isOutline,
  ];
  let flags = 0;
  for (let bit = 0; bit < bits.length; bit++) if (bits[bit]) flags |= 1 << bit;

  /** @type {Options | undefined} */
  let rare;
  const { delimiters, ns, runtimeModuleName, runtimeGlobalName, ssrRuntimeModuleName } = options;
  if (delimiters || ns || runtimeModuleName || runtimeGlobalName || ssrRuntimeModuleName) {
    rare = { delimiters, ns: ns || 0, runtimeModuleName, runtimeGlobalName, ssrRuntimeModuleName };
  }
  if (assets && typeof assets === "object")
    (rare ??= {}).assets = Object.values(assets).some(Array.isArray) ? { tags: assets } : assets;
  if (ssr && cssVars?.length) rare = { ...rare, cssVars, id };
  if (tree) rare = { ...rare, tree, linked };
  const texts = `${options.filename ?? ""}\0${options.scopeId ?? ""}\0${rare ? JSON.stringify(rare) : ""}\0${bindings.text}`;
  return [flags, texts, isCustomElement ? (tag) => Boolean(isCustomElement(tag)) : undefined];
}

/**
 * `@vitejs/plugin-vue` adds a transform that only listens for warnings. It is not worth a tree if there are none.
 * @param {Function} transform
 */
function onlyCollectsWarnings(transform) {
  return /^\(node, context\) => \{\s*if \(node [!=]== context\.root\)[^]*context\.onWarn = /.test(String(transform));
}

/** @param {Options} options */
const hasTransforms = ({ nodeTransforms }) => Boolean(nodeTransforms) && !nodeTransforms.every(onlyCollectsWarnings);

/** Options that replace a part of Vue's own compiler. */
const REPLACEMENTS = [
  "getNamespace",
  "isVoidTag",
  "isPreTag",
  "isIgnoreNewlineTag",
  "isNativeTag",
  "isBuiltInComponent",
  "compatConfig",
];

/**
 * Names an option that only Vue's own compiler can follow, if there is one, as a cause for `handOver`.
 * @param {Options} options
 */
function optionForVue(options) {
  if (options.directiveTransforms && Object.keys(options.directiveTransforms).length > 0)
    return "of the option directiveTransforms";
  if (options.parseMode === "sfc") return "of the option parseMode";
  for (const key in options) if (REPLACEMENTS.includes(key) && options[key]) return `of the option ${key}`;
}

module.exports = { BindingsText, hasTransforms, nativeOptions, optionForVue };
