// A traversal that behaves as Babel's does, but makes paths only for the nodes that the visitor wants.
//
// It looks ahead through plain nodes for the next one that is wanted, and then goes down to that one with paths. No
// visitor can have run in a subtree that it has looked through, so nothing there needs a path or a queue.
"use strict";
const { isReferenced, react } = require("@babel/types");
const { keepAsSample } = require("../hidden-classes.js");
const { Context, EMPTY, Elsewhere } = require("./context.js");
const { typeOf } = require("./node-types.js");
const { SHOULD_SKIP, SHOULD_STOP } = require("./path.js");

/** @import { NodeType } from "./node-types.js" */
/** @import { Path } from "./path.js" */
/** @import { PathTree } from "./path-tree.js" */
/**
 * @typedef {object} Guide Keeps a walk away from parts of the tree.
 * @property {(node: any, type: NodeType) => boolean} prepare Is called before the children of a node are visited, and
 *   tells whether they are to be.
 */
/**
 * @typedef {object} Filter Picks the only nodes to visit, apart from whatever is requeued.
 * @property {(node: any, type: NodeType) => boolean} has
 * @property {(node: any, type: NodeType) => boolean} mayHold Whether there may be such a node below this one.
 */

/**
 * Whether an identifier is sure to be no reference, as the key of a property or the tag of an HTML element is.
 * @param {any} node
 * @param {any} parent
 */
function isPlainName(node, parent) {
  const isTag = parent.type === "JSXOpeningElement" && node.type === "JSXIdentifier";
  return isTag ? react.isCompatTag(node.name) : !isReferenced(node, parent);
}

let walkCount = 0;

class Walk {
  #number = ++walkCount;
  /**
   * Those of the types that it has met. `isForReferences` says that they do nothing for an identifier that is no reference.
   * @type {{ enter?: Function[], exit?: Function[], isForReferences?: boolean }[]}
   */
  #handlers = [];
  /** The nodes between here and the next wanted one, which is first. @type {unknown[]} */
  #trail = [];
  /** The paths that have been visited in the contexts that are still open. @type {Path[]} */
  #visited = [];
  /** Stands for all the contexts that the walk has left, so that paths do not keep those alive. */
  closedContext = new Context(this, null, undefined);
  /** Whether a visitor has kept the walk from some part of the tree. */
  isCutShort = false;
  /** Has {@link Walk.visitFrom} visit its path alone. */
  staysAtRoot = false;

  /**
   * @param {PathTree} tree
   * @param {any} visitor It must be exploded.
   * @param {unknown} state
   * @param {Guide} [guide]
   * @param {Filter} [filter]
   */
  constructor(tree, visitor, state, guide, filter) {
    this.tree = tree;
    this.visitor = visitor;
    this.state = state;
    this.guide = guide;
    this.filter = filter;
    this.wantsAll = Boolean(visitor.enter || visitor.exit || visitor.shouldSkip);
    /** @type {string[] | undefined} */
    this.denylist = visitor.denylist ?? visitor.blacklist;
    keepAsSample(this);
  }

  /**
   * Visits all that is below a node, and tells whether a visitor has stopped the walk.
   * @param {Path | null} path
   * @param {any} node
   * @param {Record<string, boolean> | null} [skipKeys]
   */
  visitBelow(path, node, skipKeys) {
    return this.#closingContexts(() => this.#visitChildren(path, node, typeOf(node), skipKeys));
  }

  /**
   * The same, with the node of `path` itself.
   * @param {Path} path
   */
  visitFrom(path) {
    return this.#closingContexts(() => {
      const context = this.#openContext(path.parentPath, undefined);
      return this.#visitChild(path, context) || this.#finishField(context, [path.node]);
    });
  }

  /**
   * Calls `work`, which visits some parts of the tree, and then visits what has meanwhile been inserted outside its way.
   * @param {() => void} work
   */
  visitParts(work) {
    this.#closingContexts(() => {
      const context = new Elsewhere(this, null, undefined);
      context.queue = EMPTY;
      this.tree.contexts.push(context);
      work();
      const inserted = context.priorityQueue;
      context.priorityQueue = EMPTY;
      return inserted !== EMPTY && this.#visitQueue(inserted, context, new Set());
    });
  }

  /**
   * Plugins throw to leave a traversal early, so the contexts must go however it ends.
   * @param {() => boolean} work
   */
  #closingContexts(work) {
    const { contexts } = this.tree;
    const depth = contexts.length;
    try {
      return work();
    } finally {
      while (contexts.length > depth) /** @type {Context} */ (contexts.pop()).queue = null;
    }
  }

  /** @param {NodeType} type */
  #handlersOf(type) {
    if (type.walk !== this.#number) this.#lookUp(type);
    return type.slot < 0 ? undefined : this.#handlers[type.slot];
  }

  /** @param {NodeType} type */
  #lookUp(type) {
    const handlers = this.visitor[type.name];
    const slot = handlers ? this.#handlers.indexOf(handlers) : -1;
    type.slot = handlers && slot < 0 ? this.#handlers.push(handlers) - 1 : slot;
    type.walk = this.#number;
  }

  /**
   * @param {unknown} node
   * @param {NodeType} type
   */
  wants(node, type) {
    return (
      (this.#handlersOf(type) !== undefined || this.wantsAll) &&
      (this.filter === undefined || this.filter.has(node, type))
    );
  }

  /**
   * Whether there is a wanted node below this one. If so, the way there is left on the trail.
   * @param {any} node
   * @param {NodeType} type
   */
  #lookBelow(node, { keys }) {
    for (let index = 0; index < keys.length; index++) {
      const value = node[keys[index]];
      if (!value) continue;
      if (!Array.isArray(value)) {
        if (this.#lookThrough(value, node)) return true;
      } else {
        for (let at = 0; at < value.length; at++) if (value[at] && this.#lookThrough(value[at], node)) return true;
      }
    }
    return false;
  }

  /**
   * @param {any} node
   * @param {any} parent
   */
  #lookThrough(node, parent) {
    const type = typeOf(node);
    if (this.denylist !== undefined && this.denylist.includes(type.name)) return false;
    const isFound =
      (this.wants(node, type) && !(this.#handlersOf(type)?.isForReferences && isPlainName(node, parent))) ||
      ((this.guide === undefined || this.guide.prepare(node, type)) &&
        type.mayHaveChildren(node) &&
        (this.filter === undefined || this.filter.mayHold(node, type)) &&
        this.#lookBelow(node, type));
    if (isFound) this.#trail.push(node);
    return isFound;
  }

  /**
   * @param {unknown} node
   * @param {unknown} parent The node that the walk is in.
   */
  #leadsToWanted(node, parent) {
    const trail = this.#trail;
    if (trail.length === 0 ? !this.#lookThrough(node, parent) : trail[trail.length - 1] !== node) return false;
    trail.pop();
    return true;
  }

  /**
   * @param {Path | null} parentPath
   * @param {Record<string, boolean> | null | undefined} skipKeys
   */
  #openContext(parentPath, skipKeys) {
    const context = new Context(this, parentPath, skipKeys);
    this.tree.contexts.push(context);
    return context;
  }

  /**
   * @param {Path | null} path
   * @param {any} node
   * @param {NodeType} type
   * @param {Record<string, boolean> | null | undefined} skipKeys
   */
  #visitChildren(path, node, type, skipKeys) {
    // The trail must not lead into a field that is skipped.
    if (skipKeys) this.#trail.length = 0;
    else if (this.#trail.length === 0 && !this.#lookBelow(node, type)) return false;
    const context = this.#openContext(path, skipKeys);
    const visited = this.#visited;
    const outerCount = visited.length;
    const { keys } = type;
    let isStopped = false;
    for (let index = 0; index < keys.length && !isStopped; index++) {
      const value = node[keys[index]];
      if (value) isStopped = this.#visitField(context, node, keys[index], value);
    }
    this.tree.contexts.pop();
    context.queue = null;
    while (visited.length > outerCount) {
      const child = /** @type {Path} */ (visited.pop());
      if (child._context === context) child._context = this.closedContext;
    }
    return isStopped;
  }

  /**
   * Tells whether a visitor has stopped the walk.
   * @param {Context} context
   * @param {any} parent
   * @param {string} key
   * @param {any} value
   */
  #visitField(context, parent, key, value) {
    if (context.skipKeys?.[key]) {
      this.isCutShort = true;
      return false;
    }
    if (!Array.isArray(value)) {
      if (!this.#leadsToWanted(value, parent)) return false;
      const path = this.tree.child(context.parentPath, parent, parent, undefined, key, value);
      return this.#visitChild(path, context) || this.#finishField(context, undefined);
    }
    let first = 0;
    while (first < value.length && !(value[first] && this.#leadsToWanted(value[first], parent))) first++;
    return first < value.length && this.#visitList(context, parent, key, value, first);
  }

  /**
   * Visits the items that a list has now, from the first that leads to a wanted node on, wherever they move in it.
   * @param {Context} context
   * @param {any} parent
   * @param {string} key
   * @param {any[]} original
   * @param {number} first
   */
  #visitList(context, parent, key, original, first) {
    const { tree } = this;
    const { parentPath } = context;
    const items = original.slice();
    for (let at = first, index = first; at < items.length; at++, index++) {
      let item = items[at];
      // A visitor may have given the parent another list, or the path another node.
      const holder =
        parentPath?.node && parentPath.node !== parent && tree.formerPath(parent) === parentPath
          ? parentPath.node
          : parent;
      const list = at === first && holder === parent ? original : holder[key];
      if (!item || !Array.isArray(list)) continue;
      if (list[index] !== item) {
        if (!list.includes(item) && tree.formerPath(item)?.parent === holder) item = tree.formerPath(item)?.node;
        const found = item ? list.indexOf(item) : -1;
        index = found < 0 ? index - 1 : found;
        if (found < 0) continue;
      }
      if (at > first && !this.#leadsToWanted(item, holder)) continue;
      if (this.#visitChild(tree.child(parentPath, holder, list, key, index, item), context)) return true;
    }
    return this.#finishField(context, items);
  }

  /**
   * @param {Path} path
   * @param {Context} context
   */
  #visitChild(path, context) {
    context.queue ??= EMPTY;
    context.cursor = path;
    this.#visited.push(path);
    return this.#visitAndRequeued(path, context, false);
  }

  /**
   * Visits the paths that were inserted while the walk was in a field.
   * @param {Context} context
   * @param {unknown[] | undefined} visited The nodes that the field had.
   */
  #finishField(context, visited) {
    const { queue } = context;
    context.isPastLastChild = true;
    const isStopped =
      queue !== EMPTY && queue !== null && this.#visitQueue(queue, context, new Set(visited ?? [context.cursor?.node]));
    context.isPastLastChild = false;
    context.queue = null;
    return isStopped;
  }

  /**
   * @param {Path[]} queue It may grow meanwhile.
   * @param {Context} context
   * @param {Set<unknown>} visited
   */
  #visitQueue(queue, context, visited) {
    const [filter, outerQueue, outerPath] = [this.filter, context.queue, context.queued];
    [this.filter, context.queue] = [undefined, queue];
    let isStopped = false;
    for (let at = 0; at < queue.length && !isStopped; at++) {
      const path = /** @type {Path & { resync(): void }} */ (queue[at]);
      this.tree.reconnectInserted();
      path.resync();
      if (path.key === null || !path.node || visited.has(path.node)) continue;
      visited.add(path.node);
      context.queued = path;
      isStopped = this.#visitAndRequeued(path, context, true);
    }
    [this.filter, context.queue, context.queued] = [filter, outerQueue, outerPath];
    return isStopped;
  }

  /**
   * @param {Path} path
   * @param {Context} context
   * @param {boolean} isRequeued Then a call of `skip` since it was queued holds.
   * @returns {boolean}
   */
  #visitAndRequeued(path, context, isRequeued) {
    const outer = path._context;
    if (!isRequeued || outer !== context) path.setContext(context);
    let isStopped = this.#visit(path, context);
    if (this.#trail.length > 0) this.#trail.length = 0;
    const requeued = context.priorityQueue;
    if (requeued !== EMPTY) {
      context.priorityQueue = EMPTY;
      isStopped ||= this.#visitQueue(requeued, context, new Set());
    }
    // A traversal inside a visitor may pass over a path that an outer one is at.
    if (outer !== context) path.setContext(outer?.queue ? outer : undefined);
    return isStopped;
  }

  /**
   * @param {Path} path
   * @param {Context} context
   */
  #visit(path, context) {
    const { node } = path;
    let type = typeOf(node);
    if (this.denylist?.includes(type.name)) return false;
    const isWanted = this.wants(node, type);
    const isInterrupted =
      (path._traverseFlags & SHOULD_SKIP) !== 0 ||
      (isWanted && (this.wantsAll ? this.#enterAny(path) : this.#call(path, this.#handlersOf(type)?.enter)));
    if (isInterrupted) {
      this.isCutShort ||= path.node !== null && (path.node === node || path._traverseFlags > 0);
      return (path._traverseFlags & SHOULD_STOP) !== 0;
    }
    path._context = context;
    if (node.type !== type.name) type = typeOf(node);
    const isEntered = this.guide === undefined || this.guide.prepare(node, type);
    if (
      isEntered &&
      type.mayHaveChildren(node) &&
      !this.staysAtRoot &&
      this.#visitChildren(path, node, type, path.skipKeys)
    ) {
      path._traverseFlags |= SHOULD_STOP;
      this.isCutShort = true;
    }
    path._context = context;
    if (isWanted && isEntered && !this.#call(path, this.visitor.exit) && path.node) {
      this.#call(path, this.#handlersOf(path.node.type === type.name ? type : typeOf(path.node))?.exit);
    }
    return (path._traverseFlags & SHOULD_STOP) !== 0;
  }

  /**
   * Enters a node for a visitor that has handlers for all types. Those may give the node another type.
   * @param {Path} path
   */
  #enterAny(path) {
    const { visitor } = this;
    if (visitor.shouldSkip?.(path) || this.#call(path, visitor.enter)) return true;
    return Boolean(path.node) && this.#call(path, this.#handlersOf(typeOf(path.node))?.enter);
  }

  /**
   * Tells whether a handler has replaced, removed or skipped the node, in which case the rest are not called.
   * @param {Path} path
   * @param {Function[] | undefined} handlers
   */
  #call(path, handlers) {
    if (handlers === undefined) return false;
    const { node } = path;
    if (!node) return true;
    for (let index = 0; index < handlers.length; index++) {
      const result = handlers[index]?.call(this.state, path, this.state);
      if (result) {
        const what = typeof result.then === "function" ? "is asynchronous" : "has returned a value";
        throw new Error(`A visitor ${what}, which a traversal does not allow: ${handlers[index]}`);
      }
      if (path.node !== node || path._traverseFlags > 0) return true;
    }
    return false;
  }
}

module.exports = { Walk };
