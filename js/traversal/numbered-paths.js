// The paths of a large tree, by node. Most of its nodes know their number, so a list can hold their paths in a fifth of
// the memory that a map takes.
"use strict";
const { LOCATE, NUMBER } = require("../tree/locations.js");

/** @import { Path } from "./path.js" */

class NumberedPaths {
  /** @type {(Path | undefined)[]} */
  #byNumber;
  /** For new nodes, and for copies that have the number of their original. @type {Map<unknown, Path>} */
  #others = new Map();

  /** @param {number} count How many nodes have numbers. */
  constructor(count) {
    this.#byNumber = new Array(count).fill(undefined);
  }

  /** @param {any} node */
  get(node) {
    const path = this.#byNumber[node?.[NUMBER] ?? 0];
    return path !== undefined && path.node === node ? path : this.#others.get(node);
  }

  /**
   * @param {any} node
   * @param {Path} path
   */
  set(node, path) {
    const number = node[NUMBER];
    const hasRoom = number < this.#byNumber.length && (this.#byNumber[number]?.node ?? node) === node;
    if (!hasRoom) return void this.#others.set(node, path);
    this.#byNumber[number] = path;
    this.#others.delete(node);
  }

  /** @param {any} node */
  delete(node) {
    if (this.#byNumber[node[NUMBER] ?? 0]?.node === node) this.#byNumber[node[NUMBER]] = undefined;
    this.#others.delete(node);
  }
}

/**
 * An empty table for the paths below a root. The root of a parsed tree has the highest number.
 * @param {any} root
 * @returns {NumberedPaths | Map<unknown, Path>}
 */
const pathTableFor = (root) => (root[LOCATE] ? new NumberedPaths(root[NUMBER]) : new Map());

module.exports = { pathTableFor };
