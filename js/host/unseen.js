// The nodes that visitors have yet to meet, most of which the native transforms have made.
"use strict";

/** @import { Changes } from "../tree/changes.js" */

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

  /** The statements that the conversion of modules has put at the top. Babel visits them after the uses of imports. */
  last = new Set();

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

module.exports = { Unseen };
