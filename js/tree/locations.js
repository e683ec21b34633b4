// Makes the `loc` of each object from the words of its record.
//
// A `loc` with its two positions takes twice the memory of its node, and plugins read few of them. So the nodes of a large
// file are *deferred*: their `loc` is a getter. Defining one costs more than the objects that it saves, as long as those
// die young, and so the nodes of other files get a plain property.
"use strict";

/** @typedef {{ line: number, column: number, index: number }} Position */

/** Under this key, a node has its number if its `loc` cannot tell it. */
const NUMBER = Symbol("number");
/** Under this key, a deferred node has the function that gives its `loc`. Deep copies do not look into a function. */
const LOCATE = Symbol("locate");

/** The `loc` of a deferred node. It is an own property, so `{ ...node }` has its value. */
const DEFERRED_LOC = {
  enumerable: true,
  configurable: true,
  /** @this {any} */
  get() {
    return this[LOCATE](this[NUMBER]);
  },
  /** @param {unknown} value */
  set(value) {
    Object.defineProperty(this, "loc", { value, writable: true });
  },
};

/** A node's `loc`. It also knows the number of that node, where no plugin can see or copy it. */
class SourceLocation {
  #number;

  /**
   * @param {Position} start
   * @param {Position} end
   * @param {string | undefined} filename
   * @param {unknown} identifierName
   * @param {number} number
   */
  constructor(start, end, filename, identifierName, number) {
    this.start = start;
    this.end = end;
    this.filename = filename;
    this.identifierName = identifierName;
    this.#number = number;
  }

  /**
   * Gives 0 for a `loc` that another parser has made.
   * @param {unknown} loc
   */
  static numberOf(loc) {
    return typeof loc === "object" && loc !== null && #number in loc ? loc.#number : 0;
  }
}

/**
 * The place of a node in a list of objects by their numbers, or 0. A copy of a node has the number of its original.
 * @param {unknown[]} objects
 * @param {any} node
 * @param {boolean} mayBeDeferred
 * @returns {number}
 */
function numberAmong(objects, node, mayBeDeferred) {
  let number = (mayBeDeferred && node[NUMBER]) || SourceLocation.numberOf(node.loc);
  return objects[number] === node || objects[(number = node[NUMBER] ?? 0)] === node ? number : 0;
}

/** @type {new (words: Int32Array, at: number) => Position} */
const PositionAt = /** @type {any} */ (
  /** @type {(this: Position, words: Int32Array, at: number) => void} */
  function (words, at) {
    this.line = words[at];
    this.column = words[at + 1];
    this.index = words[at + 2];
  }
);
PositionAt.prototype = Object.prototype;

/**
 * @param {Int32Array} words
 * @param {number} at Where the words of the `loc` start.
 * @param {unknown[]} values
 * @param {string | undefined} filename
 * @param {number} number That of its node.
 */
function makeLocation(words, at, values, filename, number) {
  return new SourceLocation(
    new PositionAt(words, at),
    new PositionAt(words, at + 3),
    filename,
    values[words[at + 6]],
    number,
  );
}

/** The locations of the deferred nodes in one batch of records. Those nodes keep it alive, so it holds none of them. */
class DeferredLocations {
  #first;
  /** By object of the batch: where the words of its `loc` start. */
  #places;
  #locate;

  /**
   * @param {Int32Array} words
   * @param {unknown[]} values
   * @param {string | undefined} filename
   * @param {number} first The number of the batch's first object.
   * @param {number} limit The batch has no more objects than this.
   */
  constructor(words, values, filename, first, limit) {
    /** @type {Map<number, SourceLocation>} */
    const made = new Map();
    this.#first = first;
    this.#places = new Int32Array(limit);
    this.#locate = (/** @type {number} */ number) => {
      if (!made.has(number))
        made.set(number, makeLocation(words, this.#places[number - first], values, filename, number));
      return made.get(number);
    };
  }

  /**
   * Gives what the node is to keep under {@link LOCATE}.
   * @param {number} number
   * @param {number} at Where the words of its `loc` start.
   */
  add(number, at) {
    this.#places[number - this.#first] = at;
    return this.#locate;
  }
}

module.exports = { DEFERRED_LOC, DeferredLocations, LOCATE, NUMBER, SourceLocation, makeLocation, numberAmong };
