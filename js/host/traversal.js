// Runs plugins as Babel does: every `pre`, one traversal with all the visitors, and every `post`.
"use strict";
const { default: walk, visitors } = require("@babel/traverse");
const types = require("@babel/types");
const { File, PluginPass } = require("./file.js");
const { typeImports } = require("./type-imports.js");

/** @import { Item, Job } from "./index.js" */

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
      const isForAll = plugin.pre || plugin.post || keys.some((key) => key === "Program" || !(key in types.VISITOR_KEYS));
      wantedByPlugin.set(plugin, isForAll ? null : keys);
    }
    return wantedByPlugin.get(plugin);
  });
  return lists.includes(null) ? null : lists.flatMap((list) => list ?? []);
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
      if (error instanceof Error) Object.defineProperty(error, "plugin", { value: /** @type {any} */ (error).plugin ?? key, configurable: true });
      throw error;
    }
  };

/**
 * Gives the file, the statements that a `post` has moved to the top, and the names whose declarations have gone.
 * @param {Job} job
 * @param {Item[]} plugins
 * @param {any} ast
 * @param {Set<string>} helpers
 */
function traverse({ compiler, code, options }, plugins, ast, helpers) {
  const file = new File(options, code, ast, helpers);
  const declared = Object.keys(file.scope.bindings);
  const passes = plugins.map(({ key, options }) => new PluginPass(file, key, options));
  /** @param {"pre" | "post"} hook */
  const callAll = (hook) => plugins.forEach(({ key, plugin }, index) => plugin[hook] && inPlugin(key, plugin[hook]).call(passes[index], file));

  /** @type {Set<string>} */
  const typeNames = new Set();
  const facts = compiler.typeScriptFacts(options.filename);
  const all = [...plugins.map(({ plugin }) => plugin.visitor ?? {}), ...(facts ? [typeImports(facts, typeNames)] : [])];
  /** @type {any} */
  const wrap = (/** @type {string} */ key, /** @type {string} */ phase, /** @type {any} */ visit) =>
    inPlugin(key, options.wrapPluginVisitorMethod?.(key, phase, visit) ?? visit);
  callAll("pre");
  walk(ast, visitors.merge(all, passes, wrap), file.scope);
  const before = [...ast.program.body];
  callAll("post");

  const first = before.find((statement) => statement.type === "ImportDeclaration");
  const above = ast.program.body.slice(0, Math.max(0, ast.program.body.indexOf(first)));
  const hoisted = new Set(above.some((/** @type {unknown} */ statement, /** @type {number} */ index) => statement !== before[index]) ? above : []);
  return { file, hoisted, unbound: declared.filter((name) => !typeNames.has(name) && !file.scope.hasOwnBinding(name)) };
}

module.exports = { traverse, wantedTypes };
