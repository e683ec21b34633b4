// What the native transforms have done to the objects, at one crossing.
"use strict";
const { numberAmong } = require("./locations.js");

/** @import { Mirror } from "./mirror.js" */
/** @import { Batch } from "./records.js" */

const [MADE, LEADS_TO_WANTED, LEADS_TO_PATH] = [1, 2, 4];

class Changes {
  /** The older nodes that have changed. @type {{ node: any, formerChildren: any[] }[]} */
  changed = [];
  /** By the number of an object. @type {number[]} */
  #marks;
  #mirror;
  #batch;
  /** @type {Set<unknown> | undefined} */
  #forgotten;

  /**
   * @param {Mirror} mirror
   * @param {Batch} batch
   */
  constructor(mirror, batch) {
    const { first, wanted } = batch;
    this.#mirror = mirror;
    this.#batch = batch;
    this.#marks = Array(mirror.records.objects.length).fill(0, 0, first).fill(MADE, first);
    for (let at = 0; at < wanted.length; at++) this.#markAncestors(wanted[at], LEADS_TO_WANTED);
  }

  /** The nodes that have left the tree. */
  goneNodes() {
    const [{ forgotten }, { objects }] = [this.#batch, this.#mirror.records];
    const nodes = [];
    for (let at = 0; at < forgotten.length; at++) nodes.push(objects[forgotten[at]]);
    return nodes;
  }

  /** All that has crossed, with each node after those below it. */
  newObjects() {
    return this.#mirror.records.objects.slice(this.#batch.first);
  }

  /** @param {unknown} node A new node that has been given the path of an older one. */
  notePathOf(node) {
    this.#markAncestors(this.#mirror.numberOf(node), LEADS_TO_PATH);
  }

  /**
   * Finds the older nodes that have a path and are now inside a new node. Call it before the next crossing.
   * @param {{ knownPath(node: unknown): unknown }} tree
   */
  findMovedPaths(tree) {
    const { first, parents } = this.#batch;
    const { objects } = this.#mirror.records;
    for (let number = 1; number < first; number++) {
      if (parents[number] >= first && tree.knownPath(objects[number])) this.#markAncestors(number, LEADS_TO_PATH);
    }
  }

  /**
   * @param {number} number
   * @param {number} mark
   */
  #markAncestors(number, mark) {
    const [marks, { parents }] = [this.#marks, this.#batch];
    for (let outer = parents[number]; (marks[outer] & mark) === 0; outer = parents[outer]) marks[outer] |= mark;
  }

  /** @param {number} number That of an older node which has been given another type, and so counts as made. */
  noteRetyped(number) {
    this.#marks[number] |= MADE;
  }

  /** @param {unknown} node */
  isMade(node) {
    const number = this.#mirror.numberOf(node);
    return number < this.#marks.length && (this.#marks[number] & MADE) !== 0;
  }

  /**
   * Whether an older node has left the tree. Call it before the next crossing.
   * @param {any} node
   */
  isGone(node) {
    if (this.#mirror.numberOf(node) !== 0) return false;
    const { objects, isDeferring } = this.#mirror.records;
    if (!("start" in node) || numberAmong(objects, node, isDeferring) !== 0) return true;
    // It may have no number only because a plugin has replaced its `loc`.
    this.#forgotten ??= new Set(this.goneNodes());
    return this.#forgotten.has(node);
  }

  /**
   * Whether a node has been made, and {@link Changes.findMovedPaths} has found one below it.
   * @param {unknown} node
   */
  holdsMovedPath(node) {
    const marks = this.#marks[this.#mirror.numberOf(node)];
    return (marks & MADE) !== 0 && (marks & LEADS_TO_PATH) !== 0;
  }

  /**
   * Whether a node may have one below it that has been made, and is of a kind that the plugins visit.
   * @param {unknown} node
   */
  mayLeadToWanted(node) {
    const number = this.#mirror.numberOf(node);
    return number === 0 || number >= this.#marks.length || (this.#marks[number] & LEADS_TO_WANTED) !== 0;
  }
}

module.exports = { Changes };
