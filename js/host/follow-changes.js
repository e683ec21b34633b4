// Brings the paths that plugins hold up to date with what the native transforms have done. A node that has moved keeps
// its path, and the path of a node that has been replaced holds the replacement, as in Babel.
"use strict";
const { isExpression } = require("@babel/types");
const { Children, typeOf } = require("../traversal/node-types.js");

/** @import { ChildVisitor } from "../traversal/node-types.js" */
/** @import { Path } from "../traversal/path.js" */
/** @import { Changes } from "../tree/changes.js" */
/** @import { Mirror } from "../tree/mirror.js" */
/** @import { File } from "./file.js" */

/**
 * @param {File} file
 * @param {Mirror} mirror
 * @param {Changes} changes
 * @param {boolean} [lowersArrows]
 */
function followChanges(file, mirror, changes, lowersArrows = false) {
  const { tree } = file;
  const { changed } = changes;
  tree.reconnectInserted();
  for (const { node, formerChildren } of changed) {
    /** @type {Map<number, unknown> | undefined} */
    let successors;
    for (const child of formerChildren) {
      const path = tree.knownPath(child);
      if ((!path && !child.leadingComments && !child.trailingComments) || !changes.isGone(child)) continue;
      // The native side gives a replacement the position of the node that it replaces.
      successors ??= childrenByStart(node, changes);
      const successor = successors.get(child.start);
      successors.delete(child.start);
      if (successor) mirror.comments.inherit(child, successor);
      if (path) handOver(path, successor, changes);
    }
  }
  if (lowersArrows) followArrows(tree, changes);
  changes.findMovedPaths(tree);
  const mover = new PathMover(file, changes);
  for (const { node } of changed) mover.moveBelow(node);
  tree.scopes.invalidate(file.path);
}

/**
 * Updates a path whose node has gone.
 * @param {Path} path
 * @param {unknown} successor The node that has taken its place, if any.
 * @param {Changes} changes
 */
function handOver(path, successor, changes) {
  const { node, _tree: tree } = path;
  if (!successor) {
    tree.markRemoved(path);
    // Babel takes these apart without removing their paths, so plugins go on reading them.
    if (node.type === "VariableDeclaration" || node.type === "VariableDeclarator") path.node = node;
    return;
  }
  tree.setNode(path, successor);
  // `export default class A {}` has become `var A = …`, which the path of the class holds too.
  const inner = node.type === "ExportDefaultDeclaration" && tree.knownPath(node.declaration);
  if (inner && inner.type === "ClassDeclaration" && changes.isGone(inner.node)) tree.setNode(inner, successor);
}

/**
 * @param {any} parent
 * @param {Changes} changes
 */
function childrenByStart(parent, changes) {
  /** @type {Map<number, unknown>} */
  const children = new Map();
  new Children((node) => {
    if (node.start !== undefined && changes.isMade(node) && !children.has(node.start)) children.set(node.start, node);
  }).some(parent);
  return children;
}

/**
 * Babel turns an arrow into a function in place. So its path holds that function even if its parent has gone, as a field does.
 * @param {File["tree"]} tree
 * @param {Changes} changes
 */
function followArrows(tree, changes) {
  /** By where their arrows start. @type {Map<number, Path>} */
  const paths = new Map();
  for (const node of changes.goneNodes()) {
    const path = node.type === "ArrowFunctionExpression" && node.start !== undefined && tree.knownPath(node);
    if (path) paths.set(node.start, path);
  }
  for (const node of paths.size > 0 ? changes.newObjects().reverse() : []) {
    const path = paths.get(node.start);
    if (!path || path.node.end !== node.end || !isExpression(node) || !changes.isMade(node)) continue;
    paths.delete(path.node.start);
    if (tree.knownPath(node)) continue;
    tree.setNode(path, node);
    changes.notePathOf(node);
  }
}

/** Tells the paths of older nodes where those are now. */
class PathMover {
  // The way down from a changed node, which is first. Only new nodes follow it.
  /** @type {any[]} */
  #nodes = [];
  /** @type {string[]} */
  #keys = [];
  /** @type {number[]} */
  #indexes = [];
  /** The paths of the first of those nodes. @type {Path[]} */
  #paths = [];

  /**
   * @param {File} file
   * @param {Changes} changes
   */
  constructor(file, changes) {
    this.file = file;
    this.changes = changes;
  }

  /** @param {any} root */
  moveBelow(root) {
    this.#enter(root, "", -1);
    const own = this.file.tree.knownPath(root);
    if (own) own.type = root.type;
  }

  /** @type {ChildVisitor<any>["child"]} */
  child(node, key, index, parent) {
    const path = this.file.tree.knownPath(node);
    if (path && index < 0) path._moveTo(this.#currentPath(), parent, parent, undefined, key);
    else if (path) path._moveTo(this.#currentPath(), parent, parent[key], key, index);
    if (this.changes.holdsMovedPath(node)) this.#enter(node, key, index);
  }

  /** @type {(node: any, key: string, index: number) => void} */
  #enter(node, key, index) {
    this.#nodes.push(node);
    this.#keys.push(key);
    this.#indexes.push(index);
    typeOf(node).someChild(node, this, node);
    if (this.#paths.length === this.#nodes.length) this.#paths.pop();
    this.#nodes.pop();
    this.#keys.pop();
    this.#indexes.pop();
  }

  #currentPath() {
    const { tree, path: program } = this.file;
    const nodes = this.#nodes;
    const paths = this.#paths;
    if (paths.length === 0) paths.push(/** @type {Path} */ (tree.knownPath(nodes[0]) ?? tree.find(program, nodes[0])));
    for (let at = paths.length; at < nodes.length; at++) {
      paths.push(tree.childAt(paths[at - 1], this.#keys[at], this.#indexes[at], nodes[at]));
    }
    return paths[paths.length - 1];
  }
}

module.exports = { followChanges };
