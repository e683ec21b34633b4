// A path with all the methods of Babel's, which costs less to make: it finds its scope and its contexts when asked.
"use strict";
const { NodePath } = require("./package.js").babelTraverse;
const { isMethod, isScope, matchesPattern } = require("@babel/types");
const { Context } = require("./context.js");
const { typeOf } = require("./node-types.js");

/** @import { PathTree } from "./path-tree.js" */

/** The bits of `_traverseFlags`, which Babel's methods read and write. */
const [REMOVED, SHOULD_STOP, SHOULD_SKIP] = [1, 2, 4];

class Path {
  /**
   * @param {PathTree} tree
   * @param {Path | null} parentPath
   * @param {any} parent
   * @param {any} container
   * @param {string | undefined} listKey
   * @param {string | number} key
   * @param {any} node
   */
  constructor(tree, parentPath, parent, container, listKey, key, node) {
    this.node = node;
    /** @type {string | undefined} */
    this.type = node?.type;
    this.parent = parent;
    this.parentPath = parentPath;
    this.container = container;
    this.listKey = listKey;
    /** @type {any} */
    this.key = key;
    /** @type {Context | null} */
    this._context = null;
    this._traverseFlags = 0;
    /** A bit for each plugin whose visitor has been called with it. */
    this._visitedBy = 0;
    this._tree = tree;
    /** @type {any} */
    this._scope = undefined;
    /** `_scope` holds while this is the tree's `version`. */
    this._scopeVersion = -1;
  }

  get hub() {
    return this._tree.hub;
  }

  set hub(value) {
    override(this, "hub", value);
  }

  /** The paths that a walk has left share one context. One that is asked for its context gets its own again. */
  get context() {
    const context = this._context;
    const isShared = context !== null && context === context.walk?.closedContext;
    return isShared ? (this._context = new Context(context.walk, this.parentPath, undefined)) : context;
  }

  set context(context) {
    this._context = context;
  }

  get state() {
    return this._context === null ? null : this._context.state;
  }

  set state(value) {
    override(this, "state", value);
  }

  get opts() {
    return this._context?.opts;
  }

  set opts(value) {
    override(this, "opts", value);
  }

  /** @returns {any} */
  get scope() {
    const tree = this._tree;
    if (this._scopeVersion !== tree.version) {
      const { node } = this;
      const opensScope = node && typeOf(node).mayBeScope && isScope(node, this.parent);
      this._scope = opensScope ? tree.scopes.scopeOf(this) : this._outerScope();
      this._scopeVersion = tree.version;
    }
    return this._scope;
  }

  set scope(scope) {
    this._scope = scope;
    this._scopeVersion = this._tree.version;
  }

  /** The scope around this path. Keys, decorators and the value of a `switch` are outside the scope of their parent. */
  _outerScope() {
    const { parentPath, parent, key } = this;
    const isOutside = key === "discriminant" || ((key === "key" || this.listKey === "decorators") && isMethod(parent));
    return (isOutside ? parentPath?.parentPath : parentPath)?.scope;
  }

  /**
   * Babel's methods call this for each node that they have put into the tree.
   * @param {unknown} outer
   */
  getScope(outer) {
    this._tree.noteInserted(this);
    return isScope(this.node, this.parent) ? this._tree.scopes.scopeOf(this) : outer;
  }

  /**
   * Plugins call this more than any other method, so it goes straight to the tree.
   * @param {string} key
   * @param {Context | boolean | null} [context]
   * @returns {any}
   */
  get(key, context = true) {
    const { node, _tree: tree } = this;
    const value = node[key];
    if (value === undefined && key.includes("."))
      return NodePath.prototype.get.call(this, key, /** @type {any} */ (context));
    const own = context === true ? this._context : context || null;
    if (!Array.isArray(value)) return tree.child(this, node, node, undefined, key, value).setContext(own);
    return value.map((item, index) => tree.child(this, node, value, key, index, item).setContext(own));
  }

  /**
   * Plugins try many patterns on each callee, and the last name rules out nearly all of them.
   * @param {string} pattern
   * @param {boolean} [allowPartial]
   */
  matchesPattern(pattern, allowPartial) {
    const { node } = this;
    if (node?.type !== "MemberExpression" && node?.type !== "MetaProperty") return false;
    const { name } = node.property;
    if (!allowPartial && typeof pattern === "string" && name !== undefined && !pattern.endsWith(name)) return false;
    return matchesPattern(node, pattern, allowPartial);
  }

  /** The traversals that will visit this path again if it is requeued. */
  get contexts() {
    return this._tree.contexts.filter((context) => context.hasReached(this));
  }

  /** @param {Context | null | undefined} context */
  setContext(context) {
    if (this.skipKeys !== null) this.skipKeys = {};
    this._traverseFlags &= REMOVED;
    if (context) this._context = context;
    return this;
  }

  /**
   * @param {Path | null} parentPath
   * @param {any} parent
   * @param {any} container
   * @param {string | undefined} listKey
   * @param {string | number} key
   */
  _moveTo(parentPath, parent, container, listKey, key) {
    if (parentPath !== null && parentPath !== this.parentPath) {
      this.parentPath = parentPath;
      this._tree.version++;
    }
    this.parent = parent;
    this.container = container;
    this.listKey = listKey;
    this.key = key;
    this.type = this.node.type;
  }
}

Object.setPrototypeOf(Path.prototype, NodePath.prototype);
// Few paths ever get their own.
/** @type {Record<string, boolean> | null} */
Path.prototype.skipKeys = null;
/** @type {Record<string, unknown> | null} */
Path.prototype.data = null;

/**
 * Gives a path its own value in place of one that it derives.
 * @param {Path} path
 * @param {"hub" | "state" | "opts"} key
 * @param {unknown} value
 */
function override(path, key, value) {
  if (value !== path[key])
    Object.defineProperty(path, key, { value, writable: true, enumerable: true, configurable: true });
}

module.exports = { Path, REMOVED, SHOULD_SKIP, SHOULD_STOP };
