// Shows the visitors the nodes that the native transforms have made.
//
// Babel lowers JSX from the inside out, and visits each call when it is made. So plugins meet the innermost first, and
// then again as a part of each one around it. The other nodes follow, and the `require` calls at the top come last.
"use strict";
const { typeOf } = require("../traversal/node-types.js");
const { Place } = require("../traversal/place.js");
const { Walk } = require("../traversal/walk.js");

/** @import { ChildVisitor, NodeType } from "../traversal/node-types.js" */
/** @import { Path } from "../traversal/path.js" */
/** @import { Filter } from "../traversal/walk.js" */
/** @import { Run } from "./run.js" */
/** @import { Unseen } from "./unseen.js" */
/** @typedef {Place<"in an element" | "elsewhere">} Spot */

/** Finds the unseen calls that JSX elements have become. As a filter, it picks the unseen nodes outside those calls. */
class Elements {
  /** The innermost first. @type {Spot[]} */
  places = [];
  /** Whether the walk wants a node that is in none of them. */
  hasOthers = false;

  /**
   * @param {Run["file"]} file
   * @param {Unseen} unseen
   * @param {Walk} walk
   */
  constructor({ code, path }, unseen, walk) {
    this.code = code;
    this.unseen = unseen;
    this.walk = walk;
    typeOf(path.node).someChild(path.node, this, Place.of(path, /** @type {Spot["region"]} */ ("elsewhere")));
  }

  /** @type {ChildVisitor<Spot>["child"]} */
  child(node, key, index, up) {
    const type = typeOf(node);
    const isElement = this.#isElement(node, type);
    const region = isElement ? "in an element" : up.region;
    if (region === "elsewhere") this.hasOthers ||= this.walk.wants(node, type);
    const mayHoldMore = type.mayHaveChildren(node) && this.unseen.mayHold(node);
    if (!isElement && !mayHoldMore) return;
    const place = new Place(node, up, key, index, region);
    if (mayHoldMore) type.someChild(node, this, place);
    if (isElement) this.places.push(place);
  }

  /** @type {(node: any, type: NodeType) => boolean} */
  #isElement(node, type) {
    return type.name === "CallExpression" && this.code[node.start] === "<" && this.unseen.has(node);
  }

  /** @type {(node: any, type: NodeType) => boolean} */
  #isVisitedApart(node, type) {
    return this.#isElement(node, type) || (this.unseen.last.size > 0 && this.unseen.last.has(node));
  }

  /** @type {Filter["has"]} */
  has(node, type) {
    return !this.#isVisitedApart(node, type) && this.unseen.has(node);
  }

  /** @type {Filter["mayHold"]} */
  mayHold(node, type) {
    return !this.#isVisitedApart(node, type) && this.unseen.mayHold(node);
  }
}

/**
 * Whether no visitor has removed or replaced any node around this one.
 * @param {Path} path
 */
function isInTree(path) {
  let inner = path;
  while (inner.parentPath?.node === inner.parent) inner = /** @type {Path} */ (inner.parentPath);
  return inner.parentPath === null;
}

/**
 * @param {Run} run
 * @param {unknown} visitor
 * @param {Unseen} unseen
 */
function showUnseen(run, visitor, unseen) {
  const { tree, path: program } = run.file;
  unseen.visitedArrows = run.metFunctions.arrows;
  const inside = new Walk(tree, visitor, run, undefined, unseen);
  const elements = new Elements(run.file, unseen, inside);
  inside.visitParts(() => {
    for (const place of elements.places) {
      tree.reconnectInserted();
      const path = tree.pathAt(place);
      if (path.node === place.node && isInTree(path)) inside.visitFrom(path);
    }
    if (!elements.hasOthers) return;
    new Walk(tree, visitor, run, undefined, elements).visitBelow(program, program.node);
    for (const statement of unseen.last) {
      const index = program.node.body.indexOf(statement);
      if (index >= 0) inside.visitFrom(tree.childAt(program, "body", index, statement));
    }
  });
}

module.exports = { showUnseen };
