// Shows the visitors the nodes that the native transforms have made.
"use strict";
const { Walk } = require("../traversal/walk.js");

/** @import { Filter } from "../traversal/walk.js" */
/** @import { Path } from "../traversal/path.js" */
/** @import { Changes } from "../tree/changes.js" */
/** @import { Run } from "./run.js" */

/** The nodes that visitors have yet to meet. */
class Unseen {
  /** @type {Changes[]} */
  #crossings = [];
  /** Nodes of the source that the walk has passed over. @type {Set<unknown> | undefined} */
  #postponed;
  /** Whether the nodes are still where the one crossing has left them. */
  #isInPlace = true;
  /**
   * Where the arrows start that visitors have met. Babel turns an arrow into a function in place, so it is met only once.
   * @type {Set<number> | undefined}
   */
  visitedArrows;

  get isEmpty() {
    return this.#crossings.length === 0 && this.#postponed === undefined;
  }

  /** @param {unknown} node */
  add(node) {
    (this.#postponed ??= new Set()).add(node);
    this.forgetPlaces();
  }

  /** @param {Changes} changes */
  addMade(changes) {
    if (this.#crossings.push(changes) > 1) this.forgetPlaces();
  }

  /** Call this when plugins may move nodes before these are shown. */
  forgetPlaces() {
    this.#isInPlace = false;
  }

  /** @param {any} node */
  has(node) {
    if (node.type === "FunctionExpression" && this.visitedArrows?.has(node.start)) return false;
    const crossings = this.#crossings;
    for (let at = 0; at < crossings.length; at++) if (crossings[at].isMade(node)) return true;
    return this.#postponed?.has(node) ?? false;
  }

  /** @param {unknown} node */
  mayHold(node) {
    return !this.#isInPlace || this.#crossings[0].mayLeadToWanted(node);
  }
}

/** Picks the unseen calls that JSX elements have become. */
class Elements {
  /**
   * @param {Unseen} unseen
   * @param {string} code
   */
  constructor(unseen, code) {
    this.unseen = unseen;
    this.code = code;
  }

  /** @type {Filter["has"]} */
  has(node, type) {
    return type.name === "CallExpression" && this.code[node.start] === "<" && this.unseen.has(node);
  }

  /** @type {Filter["mayHold"]} */
  mayHold(node) {
    return this.unseen.mayHold(node);
  }
}

/** Picks the unseen nodes outside those calls. */
class Surroundings {
  /** @param {Elements} elements */
  constructor(elements) {
    this.elements = elements;
  }

  /** @type {Filter["has"]} */
  has(node, type) {
    return !this.elements.has(node, type) && this.elements.unseen.has(node);
  }

  /** @type {Filter["mayHold"]} */
  mayHold(node, type) {
    return !this.elements.has(node, type) && this.elements.mayHold(node, type);
  }
}

/** Its state is the walk that does the showing. */
const ELEMENTS = {
  CallExpression: { exit: [(/** @type {Path} */ path, /** @type {Walk} */ walk) => void walk.visitFrom(path)] },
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
  unseen.visitedArrows = run.metFunctions.arrows;
  const elements = new Elements(unseen, code);
  const inside = new Walk(tree, visitor, run, undefined, unseen);
  new Walk(tree, ELEMENTS, inside, undefined, elements).visitBelow(program, program.node);
  new Walk(tree, visitor, run, undefined, new Surroundings(elements)).visitBelow(program, program.node);
}

module.exports = { Unseen, showUnseen };
