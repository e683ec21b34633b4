// The option `wrapPluginVisitorMethod`, with which tools time or log the visitors of plugins.
"use strict";
const { explode } = require("./passes.js");

/** @import { Description, PluginItem } from "../config/plans.js" */
/** @typedef {(key: string, phase: string, handler: (path: unknown) => unknown) => Function} Wrap */

/**
 * @param {Description} description
 * @param {Wrap} wrap
 * @returns {Description}
 */
function wrapVisitors(description, wrap) {
  /** @param {PluginItem} item */
  const wrapItem = (item) => ({
    ...item,
    plugin: { ...item.plugin, visitor: wrapAll(explode(item.plugin), item.key, wrap) },
  });
  return {
    ...description,
    steps: description.steps.map((step) => ({ ...step, plugin: step.plugin && wrapItem(step.plugin) })),
  };
}

/**
 * @param {Record<string, any>} visitor An exploded one, or its part for one type.
 * @param {string} key
 * @param {Wrap} wrap
 * @returns {Record<string, any>}
 */
function wrapAll(visitor, key, wrap) {
  const entries = Object.entries(visitor).map(([name, value]) => {
    if (name === "enter" || name === "exit")
      return [name, value.map((/** @type {Function} */ it) => wrapOne(it, key, name, wrap))];
    return [name, typeof value === "object" && !Array.isArray(value) ? wrapAll(value, key, wrap) : value];
  });
  return Object.fromEntries(entries);
}

/**
 * As in Babel, a handler is wrapped anew for each file, with that file's state bound to it.
 * @param {Function} handler
 * @param {string} key
 * @param {string} phase
 * @param {Wrap} wrap
 */
function wrapOne(handler, key, phase, wrap) {
  const byState = new WeakMap();
  return (/** @type {unknown} */ path, /** @type {object} */ state) => {
    if (!byState.has(state))
      byState.set(
        state,
        wrap(key, phase, (at) => handler.call(state, at, state)),
      );
    return byState.get(state).call(state, path, state);
  };
}

module.exports = { wrapVisitors };
