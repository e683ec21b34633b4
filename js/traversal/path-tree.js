// The paths of one tree. Babel makes a path for every node before any plugin runs. Here a node gets its path when a
// visitor or a plugin first asks for it, and keeps that object for as long as it stays in its parent.
"use strict";
const { Children, typeOf } = require("./node-types.js");
const { NumberedPaths } = require("./numbered-paths.js");
const { Path, REMOVED, SHOULD_SKIP } = require("./path.js");
const { Scopes } = require("./scopes.js");

/** @import { Records } from "../tree/records.js" */
/** @import { Context } from "./context.js" */
/** @typedef {import("./place.js").Place<unknown>} Place */
/**
 * Whoever has a record of the tree. These are methods and not callbacks on purpose: V8 puts a closure that is assigned
 * to a property among its old objects, and from there it would keep the whole tree alive until a full collection.
 * @typedef {object} Keeper
 * @property {(node: unknown) => void} noteInserted Is told of each node that a method of a path puts into the tree.
 * @property {(node: any) => boolean} isEdited Whether a plugin has changed a field of a node.
 * @property {<T>(work: () => T) => T} withoutEdits Calls `work` while the tree is as it was before plugins edited it.
 */

class PathTree {
  /** By node. @type {NumberedPaths | Map<unknown, Path>} */
  #paths;
  /**
   * By node: the path that held it until a method replaced or removed it.
   * @type {Map<unknown, Path>}
   */
  #former = new Map();
  /** The paths that have been given new nodes, and that {@link PathTree.reconnectInserted} has yet to look at. @type {Path[]} */
  #inserted = [];
  /** The traversals that are under way, with one entry for each level that they are in. @type {Context[]} */
  contexts = [];
  /** Goes up whenever a path may have come to be in another scope. */
  version = 0;
  scopes = new Scopes(this);
  /** @type {Keeper | undefined} */
  keeper = undefined;

  /**
   * @param {unknown} hub
   * @param {Records} [records] Those that the nodes have been made from, if any.
   */
  constructor(hub, records) {
    this.#paths = records ? new NumberedPaths(records) : new Map();
    this.hub = hub;
  }

  /**
   * The path of `container[key]`.
   * @param {Path | null} parentPath
   * @param {any} parent
   * @param {any} container
   * @param {string | undefined} listKey
   * @param {string | number} key
   * @param {any} node
   */
  child(parentPath, parent, container, listKey, key, node = container[key]) {
    let path = this.#paths.get(node);
    if (path !== undefined && path.parent === parent && path.node === node) {
      path._moveTo(parentPath, parent, container, listKey, key);
    } else {
      path = new Path(this, parentPath, parent, container, listKey, key, node);
      if (node) this.#paths.set(node, path);
    }
    return path;
  }

  /**
   * {@link PathTree.child}, for a key and an index as {@link Children} gives them.
   * @param {Path} parentPath
   * @param {string} key
   * @param {number} index
   * @param {any} node
   */
  childAt(parentPath, key, index, node) {
    const parent = parentPath.node;
    if (index < 0) return this.child(parentPath, parent, parent, undefined, key, node);
    return this.child(parentPath, parent, parent[key], key, index, node);
  }

  /**
   * The path that a node has, if one has been made.
   * @param {unknown} node
   */
  knownPath(node) {
    const path = this.#paths.get(node);
    return path?.node === node ? path : undefined;
  }

  /** @param {unknown} node */
  formerPath(node) {
    return this.#former.get(node);
  }

  /**
   * Looks for a node at or below a path, and gives its path.
   * @param {Path} root
   * @param {unknown} target
   */
  find(root, target) {
    /** @type {[string, number, unknown][]} */
    const way = [];
    /** @type {Children} */
    const children = new Children(
      (node, key, index) => (node === target || children.some(node)) && way.push([key, index, node]) > 0,
    );
    if (!root.node || (root.node !== target && !children.some(root.node))) return undefined;
    return way.reduceRight((path, step) => this.childAt(path, ...step), root);
  }

  /**
   * The path that Babel would have made for a node when a search was at `place`. It may hold another node by now.
   * @param {Place} place
   */
  pathAt(place) {
    const former = this.#former.size > 0 ? this.#former.get(place.node) : undefined;
    const isReplaced =
      former && former.parent === place.up?.node && this.knownPath(place.node)?.parent !== former.parent;
    return isReplaced ? former : this.#pathHolding(place);
  }

  /**
   * @param {Place} place
   * @returns {Path}
   */
  #pathHolding(place) {
    const { node, up, key } = place;
    if (place.path !== undefined && (place.path.node === node || !up)) return place.path;
    const known = this.knownPath(node);
    if (known) return (place.path = known);
    const parentPath = this.#pathHolding(/** @type {Place} */ (up));
    const value = parentPath.node?.[key];
    const index = place.index < 0 || value?.[place.index] === node ? place.index : (value?.indexOf(node) ?? -1);
    if (place.index < 0 ? value === node : index >= 0) return (place.path = this.childAt(parentPath, key, index, node));
    // It has been wrapped in another node, or has left the tree. Then its path leads nowhere, as in Babel.
    const { node: parent } = /** @type {Place} */ (up);
    const [container, listKey, oldKey] = place.index < 0 ? [parent, undefined, key] : [value ?? [], key, place.index];
    const moved = this.find(this.#former.get(node) ?? parentPath, node);
    return (place.path = moved ?? new Path(this, parentPath, parent, container, listKey, oldKey, node));
  }

  /**
   * @param {unknown} node
   * @param {Path} path
   */
  register(node, path) {
    if (node) this.#paths.set(node, path);
  }

  /**
   * @param {unknown} node
   * @param {Path} path
   */
  release(node, path) {
    if (!node) return;
    if (this.#paths.get(node) === path) this.#paths.delete(node);
    this.#former.set(node, path);
    this.version++;
  }

  /**
   * Has a path hold the node that has taken the place of its own.
   * @param {Path} path
   * @param {any} node
   */
  setNode(path, node) {
    this.release(path.node, path);
    this.#paths.set(node, path);
    path.node = node;
    path.type = node.type;
  }

  /**
   * Marks a path whose node has been taken out of its container.
   * @param {Path} path
   */
  markRemoved(path) {
    this.release(path.node, path);
    path.node = null;
    path._traverseFlags |= REMOVED | SHOULD_SKIP;
  }

  /** @param {Path} path */
  noteInserted(path) {
    this.version++;
    this.#inserted.push(path);
    this.keeper?.noteInserted(path.node);
  }

  /**
   * Does for the nodes that have been inserted what Babel does as it walks over them: the paths below them get their new
   * parents, and new scopes are crawled. Our walk passes over most of those nodes.
   */
  reconnectInserted() {
    if (this.#inserted.length === 0) return;
    for (const path of this.#inserted.splice(0)) if (path.node) this.reconnect(path);
  }

  /**
   * Brings the paths below `root` up to date, as far down as they have been disturbed.
   * @param {Path} root
   */
  reconnect(root) {
    /** @type {[string, number, any][]} */
    const way = [];
    const currentPath = () => way.reduce((path, step) => this.childAt(path, ...step), root);
    const children = new Children((node, key, index, parent) => {
      const known = this.knownPath(node);
      way.push([key, index, node]);
      const isInPlace = known?.parent === parent;
      if (known) currentPath();
      else if (typeOf(node).mayBeScope && !this.scopes.isKnown(node)) this.scopes.noteNew(currentPath());
      if (!isInPlace) children.some(node);
      way.pop();
    });
    if (typeOf(root.node).mayBeScope) this.scopes.noteNew(root);
    children.some(root.node);
  }
}

module.exports = { PathTree };
