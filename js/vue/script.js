// `compileScript`. The native side leaves a gap for an inline template, which `compileTemplate` fills, so that such a
// template has every option that one compiled apart has.
"use strict";

const { isWide } = require("../addon.js");
const { shield } = require("../api/surrogates.js");
const { generateCodeFrame } = require("./frame.js");
const { addon, sourceMapOf } = require("./native.js");
const { BindingsText } = require("./options.js");
const { Block } = require("./parse.js");
const { warnOnce } = require("./project.js");
const { compileTemplate } = require("./template.js");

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

/** @param {unknown} setting */
const isOn = (setting) => (setting ? true : undefined);

/** @param {Block | null} block */
const rangeOf = (block) => (block ? [block.loc.start.offset, block.loc.end.offset, block.lang || null] : undefined);

/** The script block with its compiled content. The rest, which a production build does not read, is made when it is read. */
class CompiledScript {
  /** @type {PropertyDescriptor & ThisType<CompiledScript>} */
  static #lazyBindings = {
    enumerable: true,
    configurable: true,
    get() {
      return (this.#made.bindings ??= this.#bindings?.toMetadata());
    },
    set(bindings) {
      this.#made.bindings = bindings;
    },
  };

  #bindings;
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
   * @param {BindingsText | undefined} bindings
   */
  constructor(descriptor, block, plugins, imports, bindings) {
    this.#bindings = bindings;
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
    Object.defineProperty(this, "bindings", CompiledScript.#lazyBindings);
    /** @type {string[] | undefined} */
    this.deps = undefined;
    /** @type {SourceMap | undefined} */
    this.map = undefined;
  }

  get imports() {
    if (!this.setup) return undefined;
    return (this.#made.imports ??= Object.fromEntries(
      JSON.parse(this.#imports).map(
        (/** @type {any[]} */ [local, imported, source, isType, isFromSetup, isUsedInTemplate]) => [
          local,
          { isType, imported, local, source, isFromSetup, isUsedInTemplate },
        ],
      ),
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
    if (!block || !this.#bindings) return undefined;
    const plugins = [...(this.#plugins ?? [])];
    if (block.lang?.endsWith("x")) plugins.push("jsx");
    if (block.lang?.startsWith("ts")) plugins.push("typescript");
    if (block.lang?.startsWith("ts") && !pluginNames(plugins)?.includes("decorators"))
      plugins.push("decorators-legacy");
    const parserOpts = { plugins, allowUndeclaredExports: true };
    const file = require("../index.js").parseSync(block.content, { configFile: false, babelrc: false, parserOpts });
    return /** @type {any} */ (file).program.body;
  }
}

/**
 * @param {Descriptor} given
 * @param {ScriptOptions} [options]
 */
function compileScript(given, options = {}) {
  const descriptor = Block.current(given);
  const { source, filename, template, script, scriptSetup, cssVars } = descriptor;
  const { templateOptions, customElement, babelParserPlugins, inlineTemplate, propsDestructure } = options;
  if (options.fs) throw new Error("The option fs is not supported: imported types are read from the disk.");
  const sourceMap = options.sourceMap !== false;
  const settings = JSON.stringify({
    filename,
    script: rangeOf(script),
    setup: rangeOf(scriptSetup),
    template: template ? (template.src ? "src" : template.lang || "html") : undefined,
    cssVars,
    id: options.id ?? undefined,
    isProd: isOn(options.isProd),
    inlineTemplate: isOn(inlineTemplate),
    sourceMap,
    ssr: isOn(templateOptions?.ssr),
    runtimeModuleName: templateOptions?.compilerOptions?.runtimeModuleName,
    genDefaultAs: options.genDefaultAs || undefined,
    noHoisting: isOn(options.hoistStatic === false),
    propsDestructure: propsDestructure === false ? "plain" : propsDestructure === "error" ? "refused" : undefined,
    customElement: isOn(typeof customElement === "function" ? customElement(filename) : customElement),
    globalTypeFiles: options.globalTypeFiles ?? undefined,
    plugins: pluginNames(babelParserPlugins),
  });
  const shielded = isWide(source) && !source.isWellFormed() ? shield(source) : undefined;
  const parts = addon.vueCompileScript(shielded?.text ?? source, ...Block.settingsOf(descriptor), settings);
  if (parts.length === 1) throw faultIn(descriptor, .../** @type {[string, number, number]} */ (JSON.parse(parts[0])));

  const [facts, head, tail, declared, imports, mappings] = parts;
  const [isPlainScript, deps, lacksUnref] = JSON.parse(facts);
  const bindings = isPlainScript === null ? undefined : new BindingsText(declared, isPlainScript);
  const block = /** @type {Block} */ (scriptSetup ?? script);
  const result = new CompiledScript(descriptor, block, babelParserPlugins, imports, bindings);
  if (!bindings) return Object.assign(result, { map: block.map });
  result.content = shielded ? shielded.restore(head) : head;
  result.deps = deps;
  result.map = sourceMap ? sourceMapOf(filename, source, mappings) : undefined;
  if (tail) addRender(result, descriptor, options, { bindings, tail, lacksUnref });
  return result;
}

/**
 * @param {CompiledScript} result
 * @param {Descriptor} descriptor
 * @param {ScriptOptions} options
 * @param {{ bindings: BindingsText, tail: string, lacksUnref: boolean }} script `tail` is the code after the render function.
 */
function addRender(result, descriptor, { id = "", isProd, templateOptions }, { bindings, tail, lacksUnref }) {
  const template = /** @type {Block} */ (descriptor.template);
  const isTS = result.lang?.startsWith("ts") ?? false;
  const compilerOptions = Object.assign({}, templateOptions?.compilerOptions, {
    inline: true,
    isTS,
    bindingMetadata: bindings,
    sourceMap: Boolean(result.map),
  });
  const defaults = {
    filename: descriptor.filename,
    ast: template.ast,
    source: template.content,
    inMap: result.map && template.lang ? template.map : undefined,
  };
  const fixed = {
    id,
    scoped: descriptor.styles.some((style) => style.scoped),
    isProd,
    ssrCssVars: descriptor.cssVars,
    compilerOptions,
  };
  const render = compileTemplate(Object.assign(defaults, templateOptions, fixed));
  /** @type {any} */
  const error = render.errors[0];
  if (error) {
    const { start, end } = error.loc ?? template.loc;
    throw Object.assign(faultIn(descriptor, error.message ?? error, start.offset, end.offset), { code: error.code });
  }
  for (const tip of render.tips) warnOnce(`${descriptor.filename}: ${tip}`);
  let preamble = render.preamble ?? "";
  if (lacksUnref && !preamble.includes("unref as _unref")) {
    preamble = `import { unref as _unref } from ${JSON.stringify(compilerOptions.runtimeModuleName ?? "vue")}\n${preamble}`;
  }
  if (preamble && !preamble.endsWith("\n")) preamble += "\n";
  result.content = preamble + result.content + render.code + tail;
  if (result.map) {
    result.map.mappings =
      ";".repeat(preamble.split("\n").length - 1) + result.map.mappings + (render.map?.mappings ?? "");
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
const rewriteDefault = (code, name, plugins) =>
  addon.vueRewriteDefault(code, isWide(code), name, pluginNames(plugins) ?? []);

/**
 * Has the types of a changed file read again.
 * @param {string} filename
 */
const invalidateTypeCache = (filename) => addon.vueForgetFile(filename);

module.exports = { compileScript, invalidateTypeCache, rewriteDefault };
