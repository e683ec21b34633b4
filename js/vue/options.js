// Vue's template options, in the form that the binding takes, and the way to Vue's own compiler for those it cannot.
"use strict";

const { isWide } = require("../source-text.js");

/** @typedef {Record<string, any>} Options */

/** Like Vue, this picks the development or the production build once, as it loads. */
const IS_PRODUCTION_BUILD = process.env.NODE_ENV === "production";

const ALIASED = "props-aliased=";

/** What a script declares, as text that nobody has had to make an object of. */
class BindingsText {
  /**
   * @param {string} text `name\ttype\t` for each, and for an aliased prop `name\ttype=prop\t`.
   * @param {boolean} isPlainScript
   */
  constructor(text, isPlainScript) {
    this.text = text;
    this.isPlainScript = isPlainScript;
  }

  /** @param {Options | BindingsText | undefined} metadata Vue's `bindingMetadata` */
  static of(metadata) {
    if (metadata instanceof BindingsText) return metadata;
    let text = "";
    for (const name in metadata) {
      const type = metadata[name];
      if (type === "props-aliased") text += `${name}\t${type}=${metadata.__propsAliases?.[name] ?? name}\t`;
      else if (typeof type === "string") text += `${name}\t${type}\t`;
    }
    return new BindingsText(text, metadata?.__isScriptSetup === false);
  }

  toMetadata() {
    /** @type {Options} */
    const metadata = {};
    const fields = this.text.split("\t");
    for (let index = 1; index < fields.length; index += 2) {
      const name = fields[index - 1];
      const isAliased = fields[index].startsWith(ALIASED);
      metadata[name] = isAliased ? "props-aliased" : fields[index];
      if (isAliased) (metadata.__propsAliases ??= {})[name] = fields[index].slice(ALIASED.length);
    }
    return this.isPlainScript ? Object.defineProperty(metadata, "__isScriptSetup", { value: false }) : metadata;
  }
}

/**
 * The arguments of the binding after the source. The bits are those of `Flag` in `crates/node/src/vue/settings.rs`.
 * @param {string} source
 * @param {Options} options of `@vue/compiler-dom`
 * @param {{ isFile?: boolean, assets?: unknown, cssVars?: string[], id?: string, isProd?: boolean }} component
 * @returns {[flags: number, texts: string, isCustomElement?: (tag: string) => boolean]}
 */
function nativeOptions(source, options, { isFile, assets, cssVars, id, isProd }) {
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
    bindingMetadata,
    bindings.isPlainScript,
    isProd,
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
  const texts = `${options.filename ?? ""}\0${options.scopeId ?? ""}\0${rare ? JSON.stringify(rare) : ""}\0${bindings.text}`;
  return [flags, texts, isCustomElement ? (tag) => Boolean(isCustomElement(tag)) : undefined];
}

/**
 * `@vitejs/plugin-vue` adds a transform that only listens for the warnings of the root.
 * @param {Function} transform
 */
function onlyCollectsWarnings(transform) {
  return /^\(node, context\) => \{\s*if \(node [!=]== context\.root\)[^]*context\.onWarn = /.test(String(transform));
}

/**
 * Whether the options hold functions that work on the insides of Vue's own compiler.
 * @param {Options} options
 */
function needsVue(options) {
  const { nodeTransforms, directiveTransforms } = options;
  if (nodeTransforms && !nodeTransforms.every(onlyCollectsWarnings)) return true;
  if (directiveTransforms && Object.keys(directiveTransforms).length > 0) return true;
  const { getNamespace, isVoidTag, isPreTag, isIgnoreNewlineTag, isNativeTag, isBuiltInComponent, compatConfig } =
    options;
  return (
    options.parseMode === "sfc" ||
    Boolean(
      getNamespace || isVoidTag || isPreTag || isIgnoreNewlineTag || isNativeTag || isBuiltInComponent || compatConfig,
    )
  );
}

/**
 * One of the compilers that the project's own `vue` comes with.
 * @param {"sfc" | "dom"} name
 * @param {string} [filename]
 */
function projectCompiler(name, filename = ".") {
  const path = require("node:path");
  let vue;
  try {
    vue = require.resolve("vue", { paths: [path.dirname(path.resolve(filename)), process.cwd()] });
  } catch (cause) {
    throw new Error("Custom template transforms and template languages need the package `vue`. Install it.", { cause });
  }
  return require(require.resolve(`@vue/compiler-${name}`, { paths: [vue] }));
}

module.exports = { BindingsText, nativeOptions, needsVue, projectCompiler };
