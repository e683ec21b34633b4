// Brings the paths that plugins hold up to date with what the native transforms have done. A node that has moved keeps
// its path, and the path of a node that has been replaced holds the replacement, as in Babel.
"use strict";
const { typeOf } = require("../traversal/node-types.js");

/** @import { ChildVisitor } from "../traversal/node-types.js" */
/** @import { Path } from "../traversal/path.js" */
/** @import { Changes, Mirror } from "../tree/mirror.js" */
/** @import { File } from "./file.js" */

/**
 * @param {File} file
 * @param {Mirror} mirror
 * @param {Changes} changes
 */
function followChanges(file, mirror, { made, changed }) {
  const { tree } = file;
  tree.settle();
  for (const { node, formerChildren } of changed) {
    /** @type {Map<number, unknown> | undefined} */
    let successors;
    for (const child of formerChildren) {
      const path = tree.known(child);
      if ((!path && !child.leadingComments && !child.trailingComments) || mirror.numberOf(child) !== 0) continue;
      // The native side gives a replacement the position of the node that it replaces.
      successors ??= childrenByStart(node, made);
      const successor = successors.get(child.start);
      successors.delete(child.start);
      if (successor) mirror.comments.inherit(child, successor);
      if (path && successor) tree.hold(path, successor);
      else if (path) tree.markRemoved(path);
    }
  }
  for (const { node } of changed) movePaths(file, node, made);
  tree.scopes.outdate(file.path);
}

/**
 * @param {any} parent
 * @param {Set<unknown>} made
 */
function childrenByStart(parent, made) {
  /** @type {Map<number, unknown>} */
  const children = new Map();
  /** @param {any} node */
  const child = (node) => {
    if (node.loc && made.has(node) && !children.has(node.start)) children.set(node.start, node);
    return false;
  };
  typeOf(parent).someChild(parent, { child }, undefined);
  return children;
}

/**
 * Tells the paths of the older nodes below `root` where those are now. Only new nodes lie between.
 * @param {File} file
 * @param {any} root
 * @param {Set<unknown>} made
 */
function movePaths({ tree, path: program }, root, made) {
  /** @type {[string, number, any][]} */
  const way = [];
  /** @type {ChildVisitor<any>} */
  const visitor = {
    child(node, key, index, parent) {
      const path = tree.known(node);
      if (path) {
        const rootPath = /** @type {Path} */ (tree.known(root) ?? tree.find(program, root));
        const parentPath = way.reduce((outer, step) => tree.childAt(outer, ...step), rootPath);
        if (index < 0) path._moveTo(parentPath, parent, parent, undefined, key);
        else path._moveTo(parentPath, parent, parent[key], key, index);
      }
      if (made.has(node)) {
        way.push([key, index, node]);
        typeOf(node).someChild(node, visitor, node);
        way.pop();
      }
      return false;
    },
  };
  typeOf(root).someChild(root, visitor, root);
  const own = tree.known(root);
  if (own) own.type = root.type;
}

module.exports = { followChanges };
