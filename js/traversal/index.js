// Babel's `traverse`, with our walk and our crawl.
//
// The methods of paths and scopes are those of @babel/traverse. They come back to that package for three things: to
// make a path, to find the paths beside one, and to walk. Those three are rerouted here for our own paths, so anyone
// else who uses the package in this process sees no change.
"use strict";
const { attachment } = require("../attachment.js");
const { babelTraverse } = require("./package.js");
const { Path } = require("./path.js");
const { PathTree } = require("./path-tree.js");
const { Scope } = require("./scopes.js");
const { Walk } = require("./walk.js");

/** @type {any} */
const { NodePath, Hub, default: plainTraverse } = babelTraverse;
const { cache } = plainTraverse;
/** @type {any} */
const walker = require(/** @type {string} */ ("@babel/traverse/lib/traverse-node.js"));

/**
 * By root: its tree, and the caches of Babel's at that time. `traverse.cache.clear()` replaces those.
 * @type {ReturnType<typeof attachment<{ tree: PathTree, paths: unknown, scopes: unknown }>>}
 */
const treesByRoot = attachment();

/** @param {unknown} root */
function treeOf(root) {
  const known = treesByRoot.get(root);
  return known && known.paths === cache.path && known.scopes === cache.scope ? known.tree : undefined;
}

/**
 * Starts the paths of a `File`, or of any other node that is a root.
 * @param {any} root
 * @param {unknown} hub
 * @param {import("../tree/records.js").Records} [records]
 */
function startPaths(root, hub, records) {
  const tree = new PathTree(hub, records);
  treesByRoot.set(root, { tree, paths: cache.path, scopes: cache.scope });
  tree.scopes.invalidate(tree.child(null, root, root, undefined, "program"));
  return tree;
}

/**
 * As in Babel, a root keeps the paths and scopes of earlier traversals, unless one of those is still under way.
 * @param {any} root
 * @param {unknown} hub
 */
function resumePaths(root, hub) {
  const tree = treeOf(root);
  if (!tree || tree.keeper || tree.contexts.length > 0 || !tree.knownPath(root.program)) return startPaths(root, hub);
  tree.hub = hub;
  tree.scopes.isRecrawled = false;
  return tree;
}

/** @param {object} root */
const forgetPaths = (root) => treesByRoot.set(root, undefined);

const { get: makePath } = NodePath;
NodePath.get = function (/** @type {any} */ place) {
  const { parentPath, parent, container, listKey, key } = place;
  const tree = parentPath instanceof Path ? parentPath._tree : parentPath ? undefined : treeOf(parent);
  return tree && parent ? tree.child(parentPath ?? null, parent, container, listKey, key) : makePath.call(this, place);
};

/** What Babel's methods take for the cache of the paths beside one. */
class Siblings {
  /** @param {Path} path */
  constructor(path) {
    this.path = path;
  }

  /** @param {unknown} node */
  set(node) {
    this.path._tree.register(node, this.path);
    return this;
  }

  /** @param {unknown} node */
  delete(node) {
    this.path._tree.release(node, this.path);
  }

  [Symbol.iterator]() {
    const { container, _tree: tree } = this.path;
    const siblings = new Map();
    for (const node of container) {
      const sibling = tree.knownPath(node);
      if (sibling) siblings.set(node, sibling);
    }
    return siblings.entries();
  }
}

const { getCachedPaths } = cache;
cache.getCachedPaths = (/** @type {unknown} */ path) =>
  path instanceof Path ? new Siblings(path) : getCachedPaths(path);

const { traverseNode } = walker;
/** @type {(node: any, visitor: any, scope: unknown, state: unknown, path: unknown, skipKeys: any, visitsSelf: boolean) => boolean} */
walker.traverseNode = (node, visitor, scope, state, path, skipKeys, visitsSelf) => {
  const near = path ?? (scope instanceof Scope ? scope.path : undefined);
  const tree = near instanceof Path ? near._tree : near || scope ? undefined : treeOf(node);
  if (!tree) return traverseNode(node, visitor, scope, state, path, skipKeys, visitsSelf);
  const walk = new Walk(tree, visitor, state);
  const given = /** @type {Path | undefined} */ (path);
  if (given && visitsSelf) return walk.visitFrom(given);
  const own =
    given?.node === node
      ? given
      : (tree.knownPath(node) ?? given ?? (near && tree.find(/** @type {Path} */ (near), node)));
  return walk.visitBelow(/** @type {Path | undefined} */ (own) ?? null, node, skipKeys);
};

/** @type {(root: any, visitor?: any, scope?: unknown, ...rest: unknown[]) => void} */
function traverseAny(root, visitor, scope, ...rest) {
  if (root?.type === "File" && root.program && !scope && !treeOf(root)) {
    const tree = startPaths(root, new Hub());
    // There is no record of this tree as it is now, so its scopes cannot wait.
    if (!visitor?.noScope) tree.scopes.update();
  }
  plainTraverse(root, visitor, scope, ...rest);
}

/** @type {typeof babelTraverse.default} */
const traverse = Object.assign(traverseAny, plainTraverse);

module.exports = { startPaths, resumePaths, traverse, forgetPaths };
