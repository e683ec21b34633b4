// Where a search of plain nodes has met a node. `PathTree.pathAt` makes its path later, if anyone needs that.
"use strict";

/** @import { Path } from "./path.js" */

/** @template Region What the search tells parts of the tree apart by, such as their scopes. */
class Place {
  /** @type {Path | undefined} */
  path = undefined;

  /**
   * @param {any} node
   * @param {Place<Region> | undefined} up
   * @param {string} key
   * @param {number} index It is -1 outside lists.
   * @param {Region} region
   */
  constructor(node, up, key, index, region) {
    this.node = node;
    this.up = up;
    this.key = key;
    this.index = index;
    this.region = region;
  }

  /**
   * The place at which a search starts.
   * @template Region
   * @param {Path} path
   * @param {Region} region
   */
  static of(path, region) {
    const place = new Place(path.node, undefined, "", -1, region);
    place.path = path;
    return place;
  }
}

module.exports = { Place };
