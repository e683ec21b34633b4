// The template half of `shinar/vue`.
"use strict";

const { generateCodeFrame } = require("./frame.js");
const { addon, location } = require("./native.js");
const { BindingsText, hasTransforms, nativeOptions, optionForVue } = require("./options.js");
const { handOver, warnOnce } = require("./project.js");

/** @import { Place } from "./native.js" */
/** @import { Options } from "./options.js" */
/** @typedef {Parameters<typeof nativeOptions>[2]} Component */
/** @typedef {[code: number | null, message: string, start: Place, end: Place]} Fault */

/**
 * A warning is as an error that has no code.
 * @param {Fault[]} faults
 * @param {string} source
 */
function toErrors(faults, source) {
  return faults.map(([code, message, start, end]) =>
    Object.assign(new SyntaxError(message), code === null ? {} : { code }, { loc: location(source, start, end) }),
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
  const cause = optionForVue(options);
  if (cause) return handOver(cause, options.filename).dom.parse(source, options);
  const [root, faults] = JSON.parse(addon.parseTemplate(source, ...nativeOptions(source, options, {})));
  report(toErrors(faults, source), options);
  return root;
}

/**
 * @param {string} source
 * @param {Options} options
 * @param {Component} component
 * @returns {{ code: string, preamble: string, errors: any[], warnings: any[], map: any, assets?: any }}
 */
function generate(source, options, component) {
  const parts = addon.compileTemplate(source, ...nativeOptions(source, options, component));
  if (typeof parts === "string") return { code: parts, preamble: "", errors: [], warnings: [], map: undefined };
  const [code, preamble, json, mappings, assets] = parts;
  const sources = [options.filename ?? "template.vue.html"];
  const map =
    mappings === undefined ? undefined : { version: 3, sources, sourcesContent: [source], names: [], mappings };
  if (json === "[]") return { code, preamble, errors: [], warnings: [], map, assets: assets && JSON.parse(assets) };
  const faults = toErrors(JSON.parse(json), source);
  const [errors, warnings] = [faults.filter((fault) => "code" in fault), faults.filter((fault) => !("code" in fault))];
  return { code, preamble, errors, warnings, map, assets: assets && JSON.parse(assets) };
}

/**
 * Gives the output, or else the reason why only Vue's compiler can make it.
 * @param {string} source
 * @param {Options} options
 * @param {Component} component
 */
function compileNatively(source, options, component) {
  if (!hasTransforms(options)) {
    const output = generate(source, options, component);
    // The one transform that `hasTransforms` does not count has to run if there are warnings for it.
    if (output.warnings.length === 0 || !options.nodeTransforms?.length) return output;
  }
  const [{ compileTransformed }, { NeedsVue, complete }] = [require("./transforms.js"), require("./tree.js")];
  const settings = nativeOptions(source, options, { isFile: component.isFile, isOutline: true });
  const [outline, faults] = JSON.parse(addon.parseTemplate(source, ...settings));
  if (faults.length > 0) return generate(source, options, component);
  /** @type {unknown[]} */
  const warnings = [];
  const onWarn = (/** @type {unknown} */ warning) => warnings.push(warning);
  try {
    const output = compileTransformed(
      complete(outline, source),
      { ...options, onWarn },
      component.assets,
      (tree, linked) => generate(source, options, { ...component, tree, linked }),
    );
    return { ...output, warnings };
  } catch (error) {
    // If the fault is the transform's own, it comes up again there.
    const deed = NeedsVue.last?.message ?? `fails on shinar's tree (${/** @type {Error} */ (error)?.message})`;
    return `one of the nodeTransforms ${deed}`;
  }
}

/**
 * @param {string | Options} source
 * @param {Options} [options]
 */
function compile(source, options = {}) {
  if (typeof source !== "string")
    return handOver("compile() is given a tree", options.filename).dom.compile(source, options);
  const output = optionForVue(options) ?? compileNatively(source, options, {});
  if (typeof output === "string") return handOver(output, options.filename).dom.compile(source, options);
  const { code, preamble, errors, warnings, map } = output;
  report(errors, options);
  for (const warning of warnings) {
    if (options.onWarn) options.onWarn(warning);
    else warnOnce(warning.message);
  }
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
 * @param {string} cause
 */
function compileWithVue(options, cause) {
  const [{ sfc, dom }, parseOptions] = [handOver(cause, options.filename), TemplateAst.optionsOf(options.ast)];
  let { ast } = options;
  if (parseOptions) {
    const blocks = dom.parse(ast.source, { parseMode: "sfc", prefixIdentifiers: true, ...parseOptions, onError() {} });
    ast = {
      ...blocks,
      children: blocks.children.find((/** @type {Options} */ node) => node.tag === "template").children,
    };
  } else if (ast instanceof TemplateAst) {
    ast = dom.createRoot(ast.children, ast.source);
  }
  const { bindingMetadata: given } = options.compilerOptions ?? {};
  const bindingMetadata = given instanceof BindingsText ? given.toMetadata() : given;
  return sfc.compileTemplate({ ...options, ast, compilerOptions: { ...options.compilerOptions, bindingMetadata } });
}

/** What `compileTemplate` gives. Its tree is only made if it is read. */
class CompiledTemplate {
  #ast;

  /**
   * @param {ReturnType<typeof generate>} output
   * @param {string} source
   * @param {string[]} tips
   * @param {() => Options} ast
   */
  constructor({ code, preamble, errors, map }, source, tips, ast) {
    this.code = code;
    this.preamble = preamble;
    this.source = source;
    this.errors = errors;
    this.tips = tips;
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
  const { preprocessLang: lang } = options;
  if (lang && lang !== "html") return compileWithVue(options, `a template is written in ${lang}`);
  if (options.compiler) return compileWithVue(options, "of the option compiler");
  if (ast && !parseOptions)
    return compileWithVue(options, "the option ast is a tree that shinar did not make, or that was changed");
  const cause = optionForVue(compilerOptions);
  if (cause) return compileWithVue(options, cause);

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
    nodeTransforms: compilerOptions.nodeTransforms,
    expressionPlugins: compilerOptions.expressionPlugins,
    hmr: !options.isProd,
  };
  const component = {
    isFile: Boolean(ast),
    assets: transformAssetUrls,
    cssVars: options.ssrCssVars,
    id: shortId,
    isProd: options.isProd,
  };
  const source = ast ? ast.source : options.source;
  const output = compileNatively(source, settings, component);
  if (typeof output === "string") return compileWithVue(options, output);
  for (const error of output.errors) compilerOptions.onError?.(error);
  for (const warning of output.warnings) compilerOptions.onWarn?.(warning);
  if (inMap && !ast) require("../api/input-map.js").followInputMap(/** @type {any} */ (output), inMap);
  return new CompiledTemplate(
    output,
    options.source,
    output.warnings.map(({ message, loc }) =>
      loc ? `${message}\n${generateCodeFrame(source, loc.start.offset, loc.end.offset)}` : message,
    ),
    () => ast ?? parseTemplate(options.source, { ...settings, onError() {} }),
  );
}

module.exports = { compile, compileTemplate, parseTemplate, templateAst };
