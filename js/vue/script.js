// `compileScript`. The native side leaves a gap for an inline template, which `compileTemplate` fills, so that such a
// template has every option that one compiled apart has.
"use strict";

const { isWide } = require("../compiler.js");
const { shield } = require("../surrogates.js");
const { addon, sourceMapOf } = require("./native.js");
const { Block } = require("./parse.js");
const { compileTemplate, generateCodeFrame } = require("./template.js");

/** @import { SourceMap } from "./native.js" */
/** @import { Descriptor } from "./parse.js" */
/** @typedef {(string | [string, object])[]} Plugins */
/**
 * @typedef {object} ScriptOptions
 * @property {string} [id]
 * @property {boolean} [isProd]
 * @property {boolean} [sourceMap]
 * @property {boolean} [inlineTemplate]
 * @property {Record<string, any>} [templateOptions]
 * @property {string} [genDefaultAs]
 * @property {boolean} [hoistStatic]
 * @property {boolean | "error"} [propsDestructure]
 * @property {boolean | ((filename: string) => boolean)} [customElement]
 * @property {string[]} [globalTypeFiles]
 * @property {Plugins} [babelParserPlugins]
 * @property {unknown} [fs]
 */

/** @param {Plugins} [plugins] */
const pluginNames = (plugins) => plugins?.map((plugin) => (typeof plugin === "string" ? plugin : plugin[0]));

/** @param {Block | null} block */
const rangeOf = (block) => (block ? [block.loc.start.offset, block.loc.end.offset, block.lang || null] : undefined);

/** The script block with its compiled content. The rest, which only hot reload reads, is made when it is read. */
class CompiledScript {
  #descriptor;
  #plugins;
  #imports;
  /** @type {Record<string, any>} */
  #made = {};

  /**
   * @param {Descriptor} descriptor
   * @param {Block} block
   * @param {Plugins | undefined} plugins
   * @param {string} imports
   */
  constructor(descriptor, block, plugins, imports) {
    this.#descriptor = descriptor;
    this.#plugins = plugins;
    this.#imports = imports;
    this.type = block.type;
    this.content = block.content;
    this.loc = block.loc;
    this.attrs = block.attrs;
    this.lang = block.lang;
    this.src = block.src;
    this.setup = block.setup;
    /** @type {Record<string, any> | undefined} */
    this.bindings = undefined;
    /** @type {string[] | undefined} */
    this.deps = undefined;
    /** @type {SourceMap | undefined} */
    this.map = undefined;
  }

  get imports() {
    if (!this.setup) return undefined;
    return (this.#made.imports ??= Object.fromEntries(
      JSON.parse(this.#imports).map((/** @type {any[]} */ [local, imported, source, isType, isFromSetup, isUsedInTemplate]) => [
        local,
        { isType, imported, local, source, isFromSetup, isUsedInTemplate },
      ]),
    ));
  }

  get scriptAst() {
    return (this.#made.script ??= this.#statements(this.#descriptor.script));
  }

  get scriptSetupAst() {
    return (this.#made.setup ??= this.#statements(this.#descriptor.scriptSetup));
  }

  /** @param {Block | null} block */
  #statements(block) {
    if (!block || !this.bindings) return undefined;
    const plugins = [...(this.#plugins ?? [])];
    if (block.lang?.endsWith("x")) plugins.push("jsx");
    if (block.lang?.startsWith("ts")) plugins.push("typescript");
    if (block.lang?.startsWith("ts") && !pluginNames(plugins)?.includes("decorators")) plugins.push("decorators-legacy");
    const parserOpts = { plugins, allowUndeclaredExports: true };
    const file = require("../index.js").parseSync(block.content, { configFile: false, babelrc: false, parserOpts });
    return /** @type {any} */ (file).program.body;
  }
}

/**
 * @param {Descriptor} descriptor
 * @param {ScriptOptions} [options]
 */
function compileScript(descriptor, options = {}) {
  const { source, filename, template, script, scriptSetup, cssVars } = descriptor;
  const { templateOptions, customElement, babelParserPlugins, inlineTemplate } = options;
  if (options.fs) throw new Error("The option fs is not supported: imported types are read from the disk.");
  const usage = scriptSetup ? Block.usage(descriptor) : undefined;
  const sourceMap = options.sourceMap !== false;
  const settings = JSON.stringify({
    filename,
    script: rangeOf(script),
    setup: rangeOf(scriptSetup),
    template: template ? (template.src ? "src" : (template.lang || "html")) : undefined,
    identifiers: inlineTemplate ? undefined : usage?.identifiers,
    models: usage?.models,
    cssVars,
    id: options.id,
    isProd: options.isProd,
    inlineTemplate,
    sourceMap,
    ssr: templateOptions?.ssr,
    runtimeModuleName: templateOptions?.compilerOptions?.runtimeModuleName,
    genDefaultAs: options.genDefaultAs || undefined,
    hoistStatic: options.hoistStatic,
    propsDestructure: options.propsDestructure,
    customElement: typeof customElement === "function" ? customElement(filename) : customElement,
    globalTypeFiles: options.globalTypeFiles,
    plugins: pluginNames(babelParserPlugins),
  });
  const wide = isWide(source);
  const shielded = wide && !source.isWellFormed() ? shield(source) : undefined;
  const parts = addon.vueCompileScript(shielded?.text ?? source, wide, settings);
  if (parts.length === 1) throw faultIn(descriptor, .../** @type {[string, number, number]} */ (JSON.parse(parts[0])));

  const [facts, head, tail, imports] = parts;
  const [bindings, deps, lacksUnref] = JSON.parse(facts);
  const block = /** @type {Block} */ (scriptSetup ?? script);
  const result = new CompiledScript(descriptor, block, babelParserPlugins, imports);
  if (!bindings) return Object.assign(result, { map: block.map });
  result.content = shielded ? shielded.restore(head) : head;
  result.bindings = bindingMetadata(bindings);
  result.deps = deps;
  result.map = sourceMap ? sourceMapOf(filename, source, parts[4]) : undefined;
  if (tail) addRender(result, descriptor, options, tail, lacksUnref);
  return result;
}

/** @param {[types: string[], aliases: Record<string, string>, isPlain: boolean]} facts */
function bindingMetadata([types, aliases, isPlain]) {
  /** @type {Record<string, any>} */
  const bindings = {};
  for (let index = 0; index < types.length; index += 2) bindings[types[index]] = types[index + 1];
  if (Object.keys(aliases).length > 0) bindings.__propsAliases = aliases;
  return isPlain ? Object.defineProperty(bindings, "__isScriptSetup", { value: false }) : bindings;
}

/**
 * @param {CompiledScript} result
 * @param {Descriptor} descriptor
 * @param {ScriptOptions} options
 * @param {string} tail The code after the render function.
 * @param {boolean} lacksUnref
 */
function addRender(result, descriptor, { id = "", isProd, templateOptions }, tail, lacksUnref) {
  const template = /** @type {Block} */ (descriptor.template);
  const compilerOptions = {
    ...templateOptions?.compilerOptions,
    inline: true,
    isTS: result.lang?.startsWith("ts") ?? false,
    bindingMetadata: result.bindings,
    sourceMap: Boolean(result.map),
  };
  const render = compileTemplate({
    filename: descriptor.filename,
    ast: template.ast,
    source: template.content,
    inMap: result.map && template.lang ? template.map : undefined,
    ...templateOptions,
    id,
    scoped: descriptor.styles.some((style) => style.scoped),
    isProd,
    ssrCssVars: descriptor.cssVars,
    compilerOptions,
  });
  /** @type {any} */
  const error = render.errors[0];
  if (error) {
    const { start, end } = error.loc ?? template.loc;
    throw Object.assign(faultIn(descriptor, error.message ?? error, start.offset, end.offset), { code: error.code });
  }
  let preamble = render.preamble ?? "";
  if (lacksUnref && !preamble.includes("unref as _unref")) {
    preamble = `import { unref as _unref } from ${JSON.stringify(compilerOptions.runtimeModuleName ?? "vue")}\n${preamble}`;
  }
  if (preamble && !preamble.endsWith("\n")) preamble += "\n";
  result.content = preamble + result.content + render.code + tail;
  if (result.map) {
    result.map.mappings = ";".repeat(preamble.split("\n").length - 1) + result.map.mappings + (render.map?.mappings ?? "");
    result.map.names = render.map?.names ?? [];
  }
}

/**
 * @param {Descriptor} descriptor
 * @param {string} message
 * @param {number} start
 * @param {number} end
 */
function faultIn({ source, filename }, message, start, end) {
  const lines = source.slice(0, start).split("\n");
  const loc = { file: filename, line: lines.length, column: lines[lines.length - 1].length + 1 };
  const frame = generateCodeFrame(source, start, end);
  return Object.assign(new SyntaxError(`${message}\n\n${filename}:${loc.line}:${loc.column}\n${frame}`), { loc });
}

/**
 * Makes the default export of a module a constant called `name`.
 * @param {string} code
 * @param {string} name
 * @param {Plugins} [plugins]
 */
const rewriteDefault = (code, name, plugins) => addon.vueRewriteDefault(code, isWide(code), name, pluginNames(plugins) ?? []);

/**
 * Has the types of a changed file read again.
 * @param {string} filename
 */
const invalidateTypeCache = (filename) => addon.vueForgetFile(filename);

module.exports = { compileScript, invalidateTypeCache, rewriteDefault };
