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

/** As in Babel, nodes that start or end at one place share its position. This many are remembered. */
const RECENT = 128;
const NO_POSITIONS = Array.from({ length: RECENT }, () => undefined);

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

/** The locations of one file. */
class Locations {
  /** @type {(Position | undefined)[]} */
  #recent = NO_POSITIONS.slice();

  /** @param {string} [filename] */
  constructor(filename) {
    this.filename = filename;
  }

  /**
   * @param {Int32Array} words
   * @param {number} at Where the words of the `loc` start.
   * @param {unknown[]} values
   * @param {number} number That of its node.
   */
  make(words, at, values, number) {
    const start = this.#position(words, at);
    const end = this.#position(words, at + 3);
    return new SourceLocation(start, end, this.filename, values[words[at + 6]], number);
  }

  /**
   * @param {Int32Array} words
   * @param {number} at
   */
  #position(words, at) {
    const index = words[at + 2];
    const last = this.#recent[index & (RECENT - 1)];
    if (last !== undefined && last.index === index) return last;
    return (this.#recent[index & (RECENT - 1)] = new PositionAt(words, at));
  }
}

/** The locations of the deferred nodes in one batch of records. Those nodes keep it alive, so it holds none of them. */
class DeferredLocations {
  /** By the number of a node: its `loc`, once that has been read. @type {Map<number, SourceLocation>} */
  #made = new Map();

  /**
   * @param {Locations} locations
   * @param {Int32Array} words
   * @param {unknown[]} values
   * @param {number} first The number of the batch's first object.
   * @param {number} limit It has no more objects than this.
   */
  constructor(locations, words, values, first, limit) {
    this.first = first;
    /** By object: where the words of its `loc` start. */
    this.places = new Int32Array(limit);
    /** @param {number} number */
    this.locate = (number) => {
      if (!this.#made.has(number))
        this.#made.set(number, locations.make(words, this.places[number - first], values, number));
      return this.#made.get(number);
    };
  }

  /**
   * Gives what the node is to keep under {@link LOCATE}.
   * @param {number} number
   * @param {number} at Where the words of its `loc` start.
   */
  add(number, at) {
    this.places[number - this.first] = at;
    return this.locate;
  }
}

module.exports = { DEFERRED_LOC, DeferredLocations, LOCATE, Locations, NUMBER, SourceLocation };
