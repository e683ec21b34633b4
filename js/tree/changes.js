// What the native transforms have done to the objects, at one crossing.
"use strict";

/** @import { Mirror } from "./mirror.js" */
/** @import { Batch } from "./records.js" */

const [MADE, LEADS_TO_WANTED] = [1, 2];

class Changes {
  /** The older nodes that have changed. @type {{ node: any, formerChildren: any[] }[]} */
  changed = [];
  /** By the number of an object. @type {number[]} */
  #marks;
  #mirror;

  /**
   * @param {Mirror} mirror
   * @param {Batch} batch
   */
  constructor(mirror, { first, leading }) {
    this.#mirror = mirror;
    this.#marks = Array(mirror.records.objects.length).fill(0, 0, first).fill(MADE, first);
    for (let at = 0; at < leading.length; at++) this.#marks[leading[at]] |= LEADS_TO_WANTED;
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
   * Whether a node may have one below it that has been made, and is of a kind that the plugins visit.
   * @param {unknown} node
   */
  mayLeadToWanted(node) {
    const number = this.#mirror.numberOf(node);
    return number === 0 || number >= this.#marks.length || (this.#marks[number] & LEADS_TO_WANTED) !== 0;
  }
}

module.exports = { Changes };
