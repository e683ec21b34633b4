// The state of a walk while it is among the children of one node.
"use strict";

/** @import { Path } from "./path.js" */
/** @import { Walk } from "./walk.js" */

/** Most queues never get an entry, so they start as this one. @type {Path[]} */
const EMPTY = /** @type {any} */ (Object.freeze([]));

/** Babel's methods call this `path.context`, and put paths in its queues. */
class Context {
  /** The paths to visit once the current field is done. It is `null` between fields. @type {Path[] | null} */
  queue = null;
  /** The paths to visit right after the current one. @type {Path[]} */
  priorityQueue = EMPTY;
  /** The child that the walk has come to. @type {Path | undefined} */
  cursor = undefined;
  /** The path from a queue that is being visited. @type {Path | undefined} */
  queued = undefined;
  isPastLastChild = false;

  /**
   * @param {Walk} walk
   * @param {Path | null} parentPath
   * @param {Record<string, boolean> | null | undefined} skipKeys
   */
  constructor(walk, parentPath, skipKeys) {
    this.walk = walk;
    this.parentPath = parentPath;
    this.skipKeys = skipKeys;
  }

  get opts() {
    return this.walk.visitor;
  }

  get state() {
    return this.walk.state;
  }

  get scope() {
    return this.parentPath?.scope;
  }

  /**
   * Plugins make paths with this for nodes that are not in the tree yet.
   * @param {any} parent
   * @param {any} container
   * @param {string | number} key
   * @param {string} [listKey]
   */
  create(parent, container, key, listKey) {
    return this.walk.tree.child(this.parentPath, parent, container, listKey, key);
  }

  /**
   * @param {Path} path
   * @param {boolean} [isLast]
   */
  maybeQueue(path, isLast) {
    if (this.queue === null) return;
    if (isLast) (this.queue === EMPTY ? (this.queue = []) : this.queue).push(path);
    else (this.priorityQueue === EMPTY ? (this.priorityQueue = []) : this.priorityQueue).push(path);
  }

  /**
   * Whether the walk is at this path, or has passed it in the list that it is in.
   * @param {Path} path
   */
  hasReached(path) {
    const { cursor } = this;
    if (path === cursor || path === this.queued) return true;
    // It has been inserted from another traversal, and waits for its turn.
    if (path._context?.walk !== this.walk && this.queue?.includes(path)) return false;
    const isSibling = cursor && path.listKey && path.listKey === cursor.listKey && path.parent === cursor.parent;
    return Boolean(isSibling) && (this.isPastLastChild || path.key < cursor?.key);
  }
}

/** Is open around a walk of only some parts of the tree, and queues what visitors insert in the other parts. */
class Elsewhere extends Context {
  /** @type {Context["maybeQueue"]} */
  maybeQueue(path) {
    super.maybeQueue(path, false);
  }

  /** @type {Context["hasReached"]} */
  hasReached(path) {
    /** @param {Context} other */
    const isInCharge = (other) => other !== this && other.state === this.state && other.hasReached(path);
    // The walk is yet to go down into a path from the queue.
    const isAhead = this.queued && /** @type {any} */ (path).isDescendant(this.queued);
    return !isAhead && !this.walk.tree.contexts.some(isInCharge);
  }
}

module.exports = { Context, EMPTY, Elsewhere };
