// Shows the visitors the nodes that the native transforms have made.
"use strict";
const { Walk } = require("../traversal/walk.js");
const { SourceLocation } = require("../tree/records.js");

/** @import { Path } from "../traversal/path.js" */
/** @import { Changes } from "../tree/mirror.js" */
/** @import { Run } from "./run.js" */

/** The nodes that visitors have yet to meet. */
class Unseen {
  /** @type {Set<any>} */
  nodes = new Set();
  /** By the number of an older node: 1 if one of `nodes` may be below it. @type {number[] | undefined} */
  #disturbed;
  /** @type {unknown[]} */
  #objects = [];

  /** @param {unknown} node */
  add(node) {
    this.nodes.add(node);
    this.#disturbed = undefined;
  }

  /**
   * @param {Changes} changes
   * @param {unknown[]} objects By their numbers.
   */
  addMade({ made, disturbed }, objects) {
    if (this.nodes.size > 0) for (const node of made) this.add(node);
    else [this.nodes, this.#disturbed, this.#objects] = [made, disturbed, objects];
  }

  /** Call this when plugins may move nodes before these are shown. */
  forgetPlaces() {
    this.#disturbed = undefined;
  }

  /** @param {any} node */
  mayHold(node) {
    const disturbed = this.#disturbed;
    if (disturbed === undefined) return true;
    const number = SourceLocation.numberOf(node.loc);
    return number >= disturbed.length || disturbed[number] === 1 || this.#objects[number] !== node;
  }
}

/** Picks either the unseen calls that JSX elements have become, or all other unseen nodes, or both. */
class Selection {
  /**
   * @param {Unseen} unseen
   * @param {string} code
   * @param {boolean | undefined} wantsElements
   */
  constructor(unseen, code, wantsElements) {
    this.unseen = unseen;
    this.code = code;
    this.wantsElements = wantsElements;
  }

  /** @param {any} node */
  has(node) {
    const { wantsElements } = this;
    return (wantsElements === undefined || wantsElements === this.#isInPlaceOfTag(node)) && this.unseen.nodes.has(node);
  }

  /** @param {any} node */
  mayHold(node) {
    const isShown = this.wantsElements === false && this.#isInPlaceOfTag(node) && this.unseen.nodes.has(node);
    return !isShown && this.unseen.mayHold(node);
  }

  /** @param {any} node */
  #isInPlaceOfTag({ type, start }) {
    return type === "CallExpression" && start !== undefined && this.code[start] === "<";
  }
}

/** Its state is the walk that does the showing. */
const ELEMENTS = {
  CallExpression: { exit: [(/** @type {Path} */ path, /** @type {Walk} */ walk) => void walk.from(path)] },
};

/**
 * Babel lowers JSX from the inside out, and visits each call when it is made. So plugins meet the innermost first, and
 * then again as a part of each one around it. The other nodes follow.
 * @param {Run} run
 * @param {unknown} visitor
 * @param {Unseen} unseen
 */
function showUnseen(run, visitor, unseen) {
  const { tree, path: program, code } = run.file;
  const inside = new Walk(tree, visitor, run, undefined, new Selection(unseen, code, undefined));
  new Walk(tree, ELEMENTS, inside, undefined, new Selection(unseen, code, true)).below(program, program.node);
  new Walk(tree, visitor, run, undefined, new Selection(unseen, code, false)).below(program, program.node);
}

module.exports = { Unseen, showUnseen };
