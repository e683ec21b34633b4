// Runs plugins as Babel does: every `pre`, one traversal with all the visitors, and every `post`.
"use strict";
const { default: walk, visitors } = require("@babel/traverse");
const types = require("@babel/types");
const { File, PluginPass } = require("./file.js");
const { jsxInTraversal } = require("./jsx.js");
const { knowledgeOf } = require("./known-plugins.js");
const { typeImports } = require("./type-imports.js");

/** @import { Facts, Item, Job } from "./index.js" */
/**
 * What goes back with a tree.
 * @typedef {object} Extras
 * @property {Set<unknown>} hoisted The statements that a `post` has moved above the imports.
 * @property {[variable: string, helper: string][]} helpers
 * @property {string[]} unbound The names whose declarations may have gone.
 */

/** What the native transforms that join the traversal go by. */
const NATIVE_KEYS = { types: "transform-typescript", jsx: "transform-react-jsx" };

/** @type {WeakMap<object, string[] | null>} */
const wantedByPlugin = new WeakMap();

/**
 * The types of node that the plugins visit, or `null` if one of them runs for every file.
 * @param {Item[]} plugins
 */
function wantedTypes(plugins) {
  const lists = plugins.map(({ plugin }) => {
    if (!wantedByPlugin.has(plugin)) {
      const keys = Object.keys(visitors.explode(plugin.visitor ?? {})).filter((key) => !key.startsWith("_"));
      const isForAll =
        plugin.pre || plugin.post || keys.some((key) => key === "Program" || !(key in types.VISITOR_KEYS));
      wantedByPlugin.set(plugin, isForAll ? null : keys);
    }
    return wantedByPlugin.get(plugin);
  });
  return lists.includes(null)
    ? null
    : lists.flatMap((list) => list ?? []).concat(plugins.some(seesCompiledJsx) ? ["JSXElement", "JSXFragment"] : []);
}

/**
 * @template {unknown[]} Values
 * @param {string} key
 * @param {(...values: Values) => unknown} action
 */
const inPlugin = (key, action) =>
  /** @type {(this: unknown, ...values: Values) => unknown} */
  function (...values) {
    try {
      return action.apply(this, values);
    } catch (error) {
      if (error instanceof Error)
        Object.defineProperty(error, "plugin", { value: /** @type {any} */ (error).plugin ?? key, configurable: true });
      throw error;
    }
  };

/**
 * A plugin that visits calls and no JSX may count on meeting JSX as calls.
 * @param {Item} item
 */
function seesCompiledJsx(item) {
  const keys = Object.keys(visitors.explode(item.plugin.visitor ?? {}));
  return (
    knowledgeOf(item).seesCompiledJsx?.(item.options) ??
    (keys.includes("CallExpression") && !keys.some((key) => key.startsWith("JSX")))
  );
}

/**
 * @param {Job} job
 * @param {Item[]} items
 * @param {any} ast
 * @param {{ helpers: Set<string>, compileJsx: (program: unknown) => any }} native
 * @returns {{ file: File, extras: Extras }}
 */
function traverse({ compiler, code, options, spy }, items, ast, { helpers, compileJsx }) {
  /** @type {Facts} */
  const facts = compiler.facts(options.filename);
  const plugins = items.map((item) => ({
    ...item,
    plugin: knowledgeOf(item).twin?.(item.options, facts) ?? item.plugin,
  }));
  const file = new File(options, code, ast, helpers);
  const declared = Object.keys(file.scope.bindings);
  const passes = plugins.map(({ key, options }) => new PluginPass(file, key, options));
  /** @type {any} */
  const wrap = (/** @type {string} */ key, /** @type {string} */ _phase, /** @type {any} */ visit) =>
    inPlugin(key, spy?.around(key, visit) ?? visit);
  /** @param {"pre" | "post"} hook */
  const callAll = (hook) =>
    plugins.forEach(
      ({ key, plugin }, index) => plugin[hook] && wrap(key, hook, plugin[hook]).call(passes[index], file),
    );

  /** @type {Set<string>} */
  const typeNames = new Set();
  const all = plugins.map(({ plugin }) => plugin.visitor ?? {});
  /** @type {(key: string, visitor: object) => void} */
  const join = (key, visitor) => {
    passes.push(new PluginPass(file, key, undefined));
    all.push(visitor);
  };
  if (facts.stripsTypeScript) join(NATIVE_KEYS.types, typeImports(facts, typeNames));
  if (facts.compilesJsx && plugins.some(seesCompiledJsx)) join(NATIVE_KEYS.jsx, jsxInTraversal(file, compileJsx));
  callAll("pre");
  walk(ast, visitors.merge(all, passes, wrap), file.scope);
  const before = [...ast.program.body];
  callAll("post");

  const first = before.find((statement) => statement.type === "ImportDeclaration");
  const above = ast.program.body.slice(0, Math.max(0, ast.program.body.indexOf(first)));
  const hoisted = new Set(
    above.some((/** @type {unknown} */ statement, /** @type {number} */ index) => statement !== before[index])
      ? above
      : [],
  );
  const unbound = declared.filter((name) => !typeNames.has(name) && !file.scope.hasOwnBinding(name));
  return {
    file,
    extras: { hoisted, helpers: [...file.helpers].map(([helper, variable]) => [variable, helper]), unbound },
  };
}

module.exports = { NATIVE_KEYS, traverse, wantedTypes };
