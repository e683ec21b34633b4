// The template half of `shinar/vue`.
"use strict";

const { addon, location } = require("./native.js");
const { BindingsText, nativeOptions, needsVue, projectCompiler } = require("./options.js");

/** @import { Place } from "./native.js" */
/** @import { Options } from "./options.js" */
/** @typedef {[code: number, message: string, start: Place, end: Place]} Fault */

/** Lines shown on each side of an error. */
const CONTEXT_LINES = 2;

/**
 * @param {Fault[]} faults
 * @param {string} source
 */
function toErrors(faults, source) {
  return faults.map(([code, message, start, end]) =>
    Object.assign(new SyntaxError(message), { code, loc: location(source, start, end) }),
  );
}

/**
 * @param {SyntaxError[]} errors
 * @param {Options} options
 */
function report(errors, { onError }) {
  for (const error of errors) {
    if (!onError) throw error;
    onError(error);
  }
}

/** The root of the template in a `.vue` file. Its nodes are only made if they are read. */
class TemplateAst {
  type = 0;
  /** @type {{ root: Options, json: string } | undefined} */
  #built;
  #options;

  /**
   * @param {string} source
   * @param {Options} options
   */
  constructor(source, options) {
    this.source = source;
    this.#options = options;
  }

  get #root() {
    if (!this.#built) {
      const [root] = JSON.parse(
        addon.parseTemplate(this.source, ...nativeOptions(this.source, this.#options, { isFile: true })),
      );
      this.#built = { root, json: JSON.stringify(root) };
    }
    return this.#built.root;
  }

  get children() {
    return this.#root.children;
  }

  set children(children) {
    this.#root.children = children;
  }

  get loc() {
    return this.#root.loc;
  }

  toJSON() {
    return this.#root;
  }

  /**
   * The options that give this tree again from its source, unless it is not ours or someone has changed it.
   * @param {unknown} ast
   */
  static optionsOf(ast) {
    if (!(ast instanceof TemplateAst) || (ast.#built && JSON.stringify(ast.#built.root) !== ast.#built.json)) return;
    return ast.#options;
  }
}

/**
 * @param {string} source of the whole file
 * @param {Options} [options]
 */
const templateAst = (source, options = {}) => new TemplateAst(source, options);

/**
 * @param {string} source
 * @param {Options} [options]
 */
function parseTemplate(source, options = {}) {
  if (needsVue(options)) return projectCompiler("dom", options.filename).parse(source, options);
  const [root, faults] = JSON.parse(addon.parseTemplate(source, ...nativeOptions(source, options, {})));
  report(toErrors(faults, source), options);
  return root;
}

/**
 * @param {string} source
 * @param {Options} options
 * @param {Parameters<typeof nativeOptions>[2]} component
 */
function compileNatively(source, options, component) {
  const parts = addon.compileTemplate(source, ...nativeOptions(source, options, component));
  if (typeof parts === "string") return { code: parts, preamble: "", errors: [], map: undefined };
  const [code, preamble, faults, mappings] = parts;
  const sources = [options.filename ?? "template.vue.html"];
  const map =
    mappings === undefined ? undefined : { version: 3, sources, sourcesContent: [source], names: [], mappings };
  return { code, preamble, errors: faults === "[]" ? [] : toErrors(JSON.parse(faults), source), map };
}

/**
 * @param {string | Options} source
 * @param {Options} [options]
 */
function compile(source, options = {}) {
  if (typeof source !== "string" || needsVue(options))
    return projectCompiler("dom", options.filename).compile(source, options);
  const { code, preamble, errors, map } = compileNatively(source, options, {});
  report(errors, options);
  return {
    code,
    preamble,
    map,
    get ast() {
      return parseTemplate(source, { ...options, onError() {} });
    },
  };
}

/**
 * Hands a template to the project's own Vue, with a tree that it can work on.
 * @param {Options} options
 */
function compileWithVue(options) {
  const { filename } = options;
  const [sfc, parseOptions] = [projectCompiler("sfc", filename), TemplateAst.optionsOf(options.ast)];
  let { ast } = options;
  if (parseOptions) {
    const blocks = projectCompiler("dom", filename).parse(ast.source, {
      parseMode: "sfc",
      prefixIdentifiers: true,
      ...parseOptions,
      onError() {},
    });
    ast = {
      ...blocks,
      children: blocks.children.find((/** @type {Options} */ node) => node.tag === "template").children,
    };
  } else if (ast instanceof TemplateAst) {
    ast = projectCompiler("dom", filename).createRoot(ast.children, ast.source);
  }
  const { bindingMetadata: given } = options.compilerOptions ?? {};
  const bindingMetadata = given instanceof BindingsText ? given.toMetadata() : given;
  return sfc.compileTemplate({ ...options, ast, compilerOptions: { ...options.compilerOptions, bindingMetadata } });
}

/** What `compileTemplate` gives. Its tree is only made if it is read. */
class CompiledTemplate {
  #ast;

  /**
   * @param {ReturnType<typeof compileNatively>} output
   * @param {string} source
   * @param {() => Options} ast
   */
  constructor({ code, preamble, errors, map }, source, ast) {
    this.code = code;
    this.preamble = preamble;
    this.source = source;
    this.errors = errors;
    /** @type {string[]} */
    this.tips = [];
    this.map = map;
    this.#ast = ast;
  }

  get ast() {
    return this.#ast();
  }
}

/** @param {Options} options */
function compileTemplate(options) {
  const { ast, inMap, id = "", compilerOptions = {}, transformAssetUrls = true } = options;
  const parseOptions = TemplateAst.optionsOf(ast);
  const isOtherLanguage = options.preprocessLang && options.preprocessLang !== "html";
  if (isOtherLanguage || options.compiler || (ast && !parseOptions) || needsVue(compilerOptions))
    return compileWithVue(options);

  const shortId = id.replace(/^data-v-/, "");
  const {
    mode = "module",
    prefixIdentifiers = true,
    hoistStatic = true,
    cacheHandlers = true,
    sourceMap = true,
  } = compilerOptions;
  const {
    scopeId = options.scoped ? `data-v-${shortId}` : undefined,
    slotted = options.slotted,
    ssr = options.ssr,
    filename = options.filename,
  } = compilerOptions;
  const { inline, isTS, bindingMetadata, ns, runtimeModuleName, runtimeGlobalName, ssrRuntimeModuleName } =
    compilerOptions;
  // A tree is as it was parsed, whatever the compiler's options say.
  const { comments, whitespace, delimiters, isCustomElement } = parseOptions ?? compilerOptions;
  // Spreading the options would cost as much as compiling a small template.
  const settings = {
    mode,
    prefixIdentifiers,
    hoistStatic,
    cacheHandlers,
    sourceMap,
    scopeId,
    slotted,
    ssr,
    filename,
    inline,
    isTS,
    bindingMetadata,
    ns,
    runtimeModuleName,
    runtimeGlobalName,
    ssrRuntimeModuleName,
    comments,
    whitespace,
    delimiters,
    isCustomElement,
  };
  const component = {
    isFile: Boolean(ast),
    assets: transformAssetUrls,
    cssVars: options.ssrCssVars,
    id: shortId,
    isProd: options.isProd,
  };
  const output = compileNatively(ast ? ast.source : options.source, settings, component);
  if (inMap && !ast) require("../api/input-map.js").follow(/** @type {any} */ (output), inMap);
  return new CompiledTemplate(
    output,
    options.source,
    () => ast ?? parseTemplate(options.source, { ...settings, onError() {} }),
  );
}

/**
 * The lines around a range of `source`, with the range underlined.
 * @param {string} source
 */
function generateCodeFrame(source, start = 0, end = source.length) {
  if (start > end) return "";
  let offset = 0;
  const lines = source
    .split("\n")
    .map((text) => ({ text: text.replace(/\r$/, ""), from: (offset += text.length + 1) - text.length - 1 }));
  const first = Math.max(
    0,
    lines.findLastIndex(({ from }) => from <= start),
  );
  const last = Math.max(
    first,
    lines.findLastIndex(({ from }) => from < end),
  );
  const frame = [];
  for (
    let index = Math.max(0, first - CONTEXT_LINES);
    index <= Math.max(first + CONTEXT_LINES, last) && index < lines.length;
    index++
  ) {
    const { text, from } = lines[index];
    frame.push(`${String(index + 1).padEnd(3)}|  ${text}`);
    if (index < first || index > last) continue;
    const column = Math.min(Math.max(0, start - from), text.length);
    frame.push(`   |  ${" ".repeat(column)}${"^".repeat(Math.max(1, Math.min(end - from, text.length) - column))}`);
  }
  return frame.join("\n");
}

module.exports = { compile, compileTemplate, generateCodeFrame, parseTemplate, templateAst };
