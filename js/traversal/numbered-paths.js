// The paths of a tree from the native parser, by node. Its nodes know their numbers, so a list can hold their paths. That
// is faster than a map, and takes a fifth of the memory.
"use strict";
const { numberAmong } = require("../tree/locations.js");

/** @import { Records } from "../tree/records.js" */
/** @import { Path } from "./path.js" */

class NumberedPaths {
  #objects;
  #isDeferring;
  /** @type {(Path | undefined)[]} */
  #byNumber;
  /** For the nodes that have no place in that list. @type {Map<unknown, Path>} */
  #others = new Map();

  /** @param {Records} records */
  constructor({ objects, isDeferring }) {
    this.#objects = objects;
    this.#isDeferring = isDeferring;
    // A small tree gets room for the nodes that the transforms will make.
    this.#byNumber = Array(isDeferring ? objects.length : 2 * objects.length);
  }

  /** @param {unknown} node */
  get(node) {
    const place = this.#placeOf(node);
    return place === 0 ? this.#others.get(node) : this.#byNumber[place];
  }

  /**
   * @param {unknown} node
   * @param {Path} path
   */
  set(node, path) {
    const place = this.#placeOf(node);
    if (place === 0) this.#others.set(node, path);
    else this.#byNumber[place] = path;
  }

  /** @param {unknown} node */
  delete(node) {
    const place = this.#placeOf(node);
    if (place === 0) this.#others.delete(node);
    else this.#byNumber[place] = undefined;
  }

  /**
   * Gives 0 for what belongs in the map. That may be any value, as in `path.get("name")`.
   * @param {unknown} node
   */
  #placeOf(node) {
    if (typeof node !== "object" || node === null || this.#byNumber.length === 0) return 0;
    const number = numberAmong(this.#objects, node, this.#isDeferring);
    if (number === 0 && !this.#isDeferring && "start" in node) this.#giveUpList();
    return number < this.#byNumber.length ? number : 0;
  }

  /** A parsed node loses its number when a plugin replaces its `loc`. Only the map can then find its path. */
  #giveUpList() {
    this.#byNumber.forEach((path, number) => path && this.#others.set(this.#objects[number], path));
    this.#byNumber = [];
  }
}

module.exports = { NumberedPaths };
