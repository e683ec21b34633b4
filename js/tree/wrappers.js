// The native tree has no casts or parentheses. So if a plugin replaces the `a` in `f(a as T)`, no node of that tree has
// changed, and yet the call has to be sent. This finds such holders.
"use strict";
const { Children } = require("../traversal/node-types.js");

/** @import { Mirror } from "./mirror.js" */

class Wrappers {
  /**
   * Each one that the encoder has passed through: what it was then, and the number of the node that held it.
   * @type {Map<any, { type: string, expression: unknown, holder: number }>}
   */
  #sent = new Map();

  /** @param {Mirror} mirror */
  constructor(mirror) {
    this.mirror = mirror;
  }

  /**
   * @param {any} wrapper
   * @param {number} holder
   */
  noteSent(wrapper, holder) {
    this.#sent.set(wrapper, { type: wrapper.type, expression: wrapper.expression, holder });
  }

  /** The numbers of the nodes that hold an edited cast or parenthesis. */
  holdersOfEdited() {
    const { mirror } = this;
    const { objects } = mirror.records;
    const holders = [];
    for (const [wrapper, { type, expression, holder }] of this.#sent) {
      const isEdited = wrapper.type !== type || wrapper.expression !== expression;
      if (isEdited && holder !== 0 && mirror.numberOf(objects[holder]) === holder) holders.push(holder);
    }
    const changed = mirror.records.findChangedWrappers().map((number) => objects[number]);
    const edited = new Set(changed.filter((wrapper) => !this.#sent.has(wrapper)));
    if (edited.size === 0) return holders;
    // Children come before their parents, so one pass also finds the casts around those.
    const children = new Children((child) => edited.has(child));
    for (const node of objects) {
      if (!node?.type || !children.some(node)) continue;
      const number = mirror.numberOf(node);
      if (number === 0) edited.add(node);
      else holders.push(number);
    }
    return holders;
  }
}

module.exports = { Wrappers };
