// Runs a user's `nodeTransforms` on the parsed tree, and has the result compiled natively.
"use strict";

const { BindingsText } = require("./options.js");
const { restructure } = require("./structure.js");
const { NeedsVue, ORIGIN, TYPE, flatten, seal } = require("./tree.js");

/** @import { Options } from "./options.js" */
/** @import { IsCode, Node } from "./tree.js" */
/** @typedef {{ components: string[], directives: string[], imports: [clause: string, path: string][] }} Linked */
/** @typedef {[components: string[], directives: string[], helpers: string[]]} Assets */

/** The parts of Vue's context that belong to its generator. */
const GENERATOR = new Set([
  ...["helper", "removeHelper", "hoist", "hoists", "cache", "cached", "constantCache", "temps", "filters"],
  ...[
    "identifiers",
    "addIdentifiers",
    "removeIdentifiers",
    "scopes",
    "inVOnce",
    "transformHoist",
    "directiveTransforms",
  ],
]);
const URL_ATTRIBUTES = ["src", "poster", "href", "xlink:href"];

/** @param {string} name */
const pascalCase = (name) => name.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());

/**
 * @param {any} assets The option `transformAssetUrls`.
 * @returns {IsCode}
 */
function codeAttributes(assets) {
  const own = assets?.tags ?? assets;
  const names = new Set([
    ...URL_ATTRIBUTES,
    ...Object.values(own ?? {})
      .filter(Array.isArray)
      .flat(),
  ]);
  const start = assets?.includeAbsolute ? /^(?!\/\/|[a-z]+:|#?$)/i : /^[.~@#]./;
  return ({ name, value }) =>
    name === "style" || (Boolean(assets) && (name === "srcset" || (names.has(name) && start.test(value.content))));
}

/** A set or a map that Vue fills while it walks. Here it is only known when the transforms leave the root. */
class Registry {
  isFilled = false;

  /**
   * @param {string} name
   * @param {any} entries
   */
  constructor(name, entries) {
    this.entries = entries;
    this.view = new Proxy(entries, {
      get: (_, key) => {
        if (!this.isFilled) throw new NeedsVue(`uses context.${name} before it has left the root`);
        return typeof entries[key] === "function" ? entries[key].bind(entries) : entries[key];
      },
    });
  }
}

/** One run of the transforms over one template. */
class Run {
  #components = new Registry("components", new Set());
  #directives = new Registry("directives", new Set());
  #helpers = new Registry("helpers", new Map());
  #transforms;
  #isCode;
  /** How many siblings before the current node, or that node itself, have been removed while it was visited. */
  #removed = 0;
  /** @type {unknown[]} */
  errors = [];

  /**
   * @param {Node} root
   * @param {Options} options
   * @param {unknown} assets
   */
  constructor(root, options, assets) {
    this.#transforms = options.nodeTransforms;
    this.#isCode = codeAttributes(assets);
    /** @type {Options} */
    this.state = { root, currentNode: root, parent: null, grandParent: null, childIndex: 0, imports: [] };
    this.state.onError = (/** @type {unknown} */ error) => this.errors.push(error);
    this.state.onWarn = options.onWarn;
    /** @type {Options} */
    this.fixed = { ...this.#methods(), ...settingsOf(options) };
    this.context = new Proxy(this.state, {
      get: (state, /** @type {string} */ key) => {
        if (GENERATOR.has(key)) throw new NeedsVue(`uses context.${key}`);
        const value = state[key] ?? this.fixed[key];
        return value instanceof BindingsText ? (this.fixed[key] = value.toMetadata()) : (value ?? state[key]);
      },
      set: (state, /** @type {string} */ key, value) => {
        if (GENERATOR.has(key) || key in this.fixed) throw new NeedsVue(`sets context.${key}`);
        return Reflect.set(state, key, value);
      },
    });
  }

  #methods() {
    const { state } = this;
    return {
      components: this.#components.view,
      directives: this.#directives.view,
      helpers: this.#helpers.view,
      helperString: (/** @type {symbol} */ helper) => {
        if (!this.#helpers.entries.has(helper)) throw new NeedsVue("uses context.helperString");
        return `_${helper.description}`;
      },
      replaceNode: (/** @type {Node} */ node) => {
        state.parent.children[this.#indexOf(state.currentNode)] = state.currentNode = node;
      },
      removeNode: (node = state.currentNode) => {
        const index = this.#indexOf(node);
        state.parent.children.splice(index, 1);
        if (index <= state.childIndex) this.#removed++;
        if (index < state.childIndex) state.childIndex--;
        if (node === state.currentNode) state.currentNode = null;
      },
    };
  }

  /** @param {Node} node */
  #indexOf(node) {
    const index = this.state.parent?.children.indexOf(node) ?? -1;
    if (index < 0) throw new NeedsVue("removes or replaces a node that is not a child of context.parent");
    return index;
  }

  /**
   * Calls the transforms for a node and all below it. Gives what they want called when the node is left, in order.
   * @param {Node} node
   * @returns {Function[]}
   */
  enter(node) {
    const { state } = this;
    const exits = [];
    const origin = /** @type {any} */ (node)[ORIGIN];
    if (origin) seal({ type: TYPE.ELEMENT, props: [origin.directive] }, this.#isCode);
    if (origin?.isTemplate) seal(origin.element, this.#isCode);
    seal((state.currentNode = node), this.#isCode);
    for (const transform of this.#transforms) {
      const exit = transform(state.currentNode, this.context);
      if (!state.currentNode) return [];
      if (exit) exits.push(...[exit].flat());
    }
    const current = state.currentNode;
    if (current.type === TYPE.IF) for (const branch of current.branches) this.#visit(branch);
    else if (current.children) this.#visitChildren(current);
    state.currentNode = current;
    return exits.reverse();
  }

  /** @param {Node} node */
  #visit(node) {
    for (const exit of this.enter(node)) exit();
  }

  /** @param {Node} parent */
  #visitChildren(parent) {
    const { state } = this;
    const [outer, removed] = [
      { parent: state.parent, grandParent: state.grandParent, childIndex: state.childIndex },
      this.#removed,
    ];
    for (let index = 0; index < parent.children.length; index += 1 - this.#removed) {
      restructure(parent.children, index);
      [state.parent, state.grandParent, state.childIndex, this.#removed] = [parent, outer.parent, index, 0];
      this.#visit(parent.children[index]);
    }
    Object.assign(state, outer);
    this.#removed = removed;
  }

  tree() {
    return flatten(this.state.root, this.#isCode);
  }

  /** @param {string} tag */
  #keyOf(tag) {
    return pascalCase(tag) === this.fixed.selfName ? `${tag}__self` : tag;
  }

  /** @param {Assets} assets */
  fill([components, directives, helpers]) {
    for (const tag of components) this.#components.entries.add(this.#keyOf(tag));
    for (const name of directives) this.#directives.entries.add(name);
    for (const name of helpers) this.#helpers.entries.set(Symbol(name), 1);
    this.#components.isFilled = this.#directives.isFilled = this.#helpers.isFilled = true;
  }

  /**
   * What the transforms have taken out of the registries, and the imports that they have added.
   * @param {Assets} assets
   * @returns {Linked}
   */
  linked([allComponents, allDirectives]) {
    const components = allComponents.filter((tag) => !this.#components.entries.has(this.#keyOf(tag)));
    const directives = allDirectives.filter((name) => !this.#directives.entries.has(name));
    const kept = allComponents.length - components.length + allDirectives.length - directives.length;
    if (this.#components.entries.size + this.#directives.entries.size > kept)
      throw new NeedsVue("adds to context.components or context.directives");
    const imports = this.state.imports.map((/** @type {Node} */ { exp, path }) => [exp.content ?? exp, path]);
    return { components, directives, imports };
  }
}

/**
 * The options as Vue's context has them.
 * @param {Options} options
 */
function settingsOf(options) {
  const { filename = "", ssr = false, bindingMetadata = {}, scopeId = null, slotted = true } = options;
  const stem = /([^/\\]+)\.\w+$/.exec(filename.split("?")[0])?.[1];
  return {
    filename,
    selfName: stem ? pascalCase(stem) : null,
    prefixIdentifiers: Boolean(options.prefixIdentifiers || options.mode === "module" || ssr),
    hoistStatic: Boolean(options.hoistStatic && !ssr),
    cacheHandlers: Boolean(options.cacheHandlers && !ssr),
    inline: Boolean(options.inline),
    isTS: Boolean(options.isTS),
    hmr: Boolean(options.hmr),
    ssr,
    inSSR: ssr,
    bindingMetadata,
    scopeId,
    slotted,
    nodeTransforms: options.nodeTransforms,
    expressionPlugins: options.expressionPlugins ?? [],
    isCustomElement: options.isCustomElement ?? (() => false),
    isBuiltInComponent: (/** @type {string} */ tag) => /^(Transition(Group)?|transition(-group)?)$/.test(tag),
  };
}

/**
 * Throws if a transform needs Vue's own compiler, or fails.
 * @template {{ assets?: Assets, errors: unknown[], warnings: unknown[] }} Output
 * @param {Node} root
 * @param {Options} options of `@vue/compiler-dom`
 * @param {unknown} assetUrls
 * @param {(tree: object[], linked?: Linked) => Output} compile
 * @returns {Output}
 */
function compileTransformed(root, options, assetUrls, compile) {
  NeedsVue.last = undefined;
  const run = new Run(root, options, assetUrls);
  const exits = run.enter(root);
  const tree = run.tree();
  let output = compile(tree);
  // A transform that imports components does so as it leaves the root, when it can see which ones the template uses.
  const assets = /** @type {Assets} */ (output.assets);
  run.fill(assets);
  const children = [...root.children];
  for (const exit of exits) exit();
  const isChanged =
    root.children.length !== children.length || children.some((child, index) => child !== root.children[index]);
  if (isChanged) throw new NeedsVue("changes the root as it leaves it");
  const linked = run.linked(assets);
  if (Object.values(linked).some((list) => list.length > 0)) output = compile(tree, linked);
  if (NeedsVue.last) throw NeedsVue.last;
  output.errors.push(...run.errors);
  for (const warning of output.warnings.splice(0)) run.state.onWarn(warning);
  return output;
}

module.exports = { compileTransformed };
