// Makes Babel's objects from the records of `crates/bridge/src/records`. It keeps the records, since they tell
// later which objects a plugin has changed.
"use strict";
const { DeferredLocations, makeLocation, numberAmong } = require("./locations.js");
const { compileShape } = require("./shapes.js");

/** @import { Hosted } from "../addon.js" */
/** @import { Layout, Shape } from "./shapes.js" */
/**
 * @typedef {object} Batch What has crossed at one time.
 * @property {any} root
 * @property {number} first The number of its first object.
 * @property {Int32Array} changed Pairs of numbers: that of an older object, and that of one which has its new state.
 * @property {Int32Array} forgotten The numbers of the objects whose nodes have left the native tree.
 * @property {Int32Array} wanted The numbers of the new nodes of a wanted kind.
 * @property {Int32Array} parents By number: that of the parent, or 0.
 * @property {any[]} commented
 */

const NO_WORDS = new Int32Array(0);
const HEADER_WORDS = 7;
/** In place of an offset: the object mirrors a node, but no record has its state. */
const UNRECORDED = -1;

/**
 * By number. Those are the same for every file of a thread.
 * @type {Shape[]}
 */
const shapes = [];

class Records {
  words = new Int32Array(1 << 14);
  /** By object: where its record is, or {@link UNRECORDED}. It is negated if the object mirrors no native node. */
  offsets = new Int32Array(1 << 11);
  /** @type {any[]} */
  objects = [null];
  /** @type {unknown[]} */
  values = [undefined];
  /** The numbers of the casts and parentheses that mirror no native node, innermost first. @type {number[]} */
  #wrappers = [];
  #length = 0;
  #source = "";
  /** @type {string | undefined} */
  #filename;
  /** Whether nodes get their `loc` only when it is read. See `locations.js`. */
  isDeferring = false;

  /** How many shapes the native side need not tell of again. */
  static get knownShapes() {
    return shapes.length;
  }

  /**
   * Starts on another file.
   * @param {string} source
   * @param {string} [filename] For each `loc`.
   */
  reset(source, filename) {
    this.objects = [null];
    this.values = [undefined];
    this.#wrappers = [];
    this.#length = 0;
    this.#source = source;
    this.#filename = filename;
    this.isDeferring = false;
  }

  /**
   * Reads what the native side has written last.
   * @param {Hosted} native
   * @param {number} wordCount
   * @returns {Batch}
   */
  read(native, wordCount) {
    const base = this.#length;
    const words = (this.words = withRoom(this.words, base + wordCount));
    /** @type {[unknown[], string[]]} */
    const [newValues, newShapes] = JSON.parse(native.copyRecords(words, base));
    for (const text of newShapes) shapes.push(compileShape(text));
    const values = (this.values = this.values.concat(newValues));
    const [recordsEnd, slicesEnd] = [base + words[base + 1], base + words[base + 2]];
    for (let at = recordsEnd; at < slicesEnd; at += 3) {
      values[words[at]] = this.#source.slice(words[at + 1], words[at + 2]);
    }

    const { objects } = this;
    const [first, commented] = [objects.length, /** @type {any[]} */ ([])];
    const deferred = this.isDeferring
      ? new DeferredLocations(words, values, this.#filename, first, wordCount)
      : undefined;
    for (let at = base + HEADER_WORDS; at < recordsEnd;) {
      const head = words[at];
      if (head < 0) {
        at -= head;
        continue;
      }
      const { layout, constants } = shapes[head >> 1];
      let object;
      if (deferred && layout.canDefer) {
        const locate = deferred.add(objects.length, at + layout.locationOffset);
        object = layout.makeDeferred(words, at, objects, values, constants, locate, this);
      } else {
        object = layout.make(words, at, objects, values, constants, this.#locationOf(layout, at), this);
      }
      if (layout.isCommented) commented.push(object);
      if (layout.isWrapper && !(head & 1)) this.#wrappers.push(objects.length);
      this.add(object, head & 1 ? at : -at);
      at += layout.size;
    }
    this.#length = recordsEnd;
    /** @param {number} index */
    const section = (index) => {
      const [start, end] = [words[base + index - 1], words[base + index]];
      return start === end ? NO_WORDS : words.subarray(base + start, base + end);
    };
    const root = objects[words[base]];
    const [changed, forgotten, wanted, parents] = [section(3), section(4), section(5), section(6)];
    return { root, first, changed, forgotten, wanted, parents, commented };
  }

  /**
   * Gives an object the next number.
   * @param {unknown} object
   * @param {number} offset
   */
  add(object, offset) {
    const number = this.objects.push(object) - 1;
    if (number === this.offsets.length) this.offsets = withRoom(this.offsets, number + 1);
    this.offsets[number] = offset;
    return number;
  }

  /**
   * The number of an object that has been made here and still mirrors a native node, or 0.
   * @param {any} node
   */
  numberOf(node) {
    const number = numberAmong(this.objects, node, this.isDeferring);
    const offset = this.offsets[number];
    return offset > 0 || offset === UNRECORDED ? number : 0;
  }

  /**
   * The `loc` of the object that is to be made next.
   * @param {Layout} layout
   * @param {number} record
   */
  #locationOf({ locationOffset }, record) {
    return locationOffset === 0 ? undefined : this.locate(this.words, record + locationOffset);
  }

  /**
   * @param {Int32Array} words
   * @param {number} at
   */
  locate(words, at) {
    return makeLocation(words, at, this.values, this.#filename, this.objects.length);
  }

  /**
   * The numbers of the objects that no longer agree with their records.
   * @param {boolean} isUntyped Whether types make no difference.
   */
  findChanged(isUntyped) {
    const changed = [];
    for (let number = 1; number < this.objects.length; number++) {
      if (this.isChanged(number, isUntyped)) changed.push(number);
    }
    return changed;
  }

  /**
   * @param {number} number
   * @param {boolean} isUntyped
   */
  isChanged(number, isUntyped) {
    const at = this.offsets[number];
    return at > 0 && !this.#isSame(number, at, isUntyped);
  }

  /** The same as {@link Records.findChanged}, for the casts and parentheses that the native tree lacks. */
  findChangedWrappers() {
    return this.#wrappers.filter((number) => !this.#isSame(number, -this.offsets[number], true));
  }

  /**
   * @param {number} number
   * @param {number} at
   * @param {boolean} isUntyped
   */
  #isSame(number, at, isUntyped) {
    const { words, objects } = this;
    const { layout, constants } = shapes[words[at] >> 1];
    return layout.isSame(objects[number], words, at, objects, this.values, constants, isUntyped);
  }

  /**
   * Another object, in the state that the record of this one has.
   * @param {number} number
   */
  remake(number) {
    const at = Math.abs(this.offsets[number]);
    const { layout, constants } = shapes[this.words[at] >> 1];
    return layout.make(this.words, at, this.objects, this.values, constants, this.#locationOf(layout, at), this);
  }
}

/**
 * @param {Int32Array<ArrayBuffer>} array
 * @param {number} length
 */
function withRoom(array, length) {
  if (length <= array.length) return array;
  // Pages that are never written cost nothing, and the spare room saves a large file a second copy.
  const larger = new Int32Array(Math.max(length + (length >> 2), 2 * array.length));
  larger.set(array);
  return larger;
}

module.exports = { Records, UNRECORDED };
