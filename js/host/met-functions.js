// Keeps visitors from working twice on one function: once as it was written, and again once it is lowered.
"use strict";

/** @import { Path } from "../traversal/path.js" */

/** Functions are known by where they start, which lowering does not change. */
class MetFunctions {
  /** Babel turns an arrow into a function in place, so no visitor meets it again. @type {Set<number>} */
  arrows = new Set();
  /**
   * By method: the plugins that have edited it. Babel lowers a class before it goes into it, so they have had their one
   * turn. A plugin that has passed over the method may be waiting for the function.
   * @type {Map<number, number[]>}
   */
  #editors = new Map();

  /**
   * Has a plugin visit a function of the source.
   * @param {number} plugin
   * @param {Path} path
   * @param {() => void} visit
   */
  watch(plugin, { node, _tree: tree }, visit) {
    if (typeof node.start !== "number") return visit();
    if (node.type === "ArrowFunctionExpression") this.arrows.add(node.start);
    if (!node.type.endsWith("Method") || !node.body) return visit();
    const { body } = node;
    const { version } = tree;
    const { length } = body.body;
    visit();
    if (tree.version === version && node.body === body && body.body.length === length) return;
    this.#editors.set(node.start, [...(this.#editors.get(node.start) ?? []), plugin]);
  }

  /**
   * Whether a plugin has edited the method that this function has been made from.
   * @param {number} plugin
   * @param {any} node
   */
  isEditedBy(plugin, node) {
    return node.type.startsWith("Function") && (this.#editors.get(node.start)?.includes(plugin) ?? false);
  }
}

module.exports = { MetFunctions };
