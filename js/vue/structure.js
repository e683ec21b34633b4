// In Vue, a transform never sees `v-if` and `v-for` on the element that it is called for. It is first called for a node
// that stands for the whole condition or loop, with the element inside. This file makes those nodes.
"use strict";

const { ORIGIN, TEMPLATE, TYPE, forbid } = require("./tree.js");

/** @import { Node } from "./tree.js" */

/** A branch of a `v-if`, or a `v-for`. */
class Container {
  /**
   * @param {number} type
   * @param {Node} element
   * @param {Node} directive
   * @param {Node[]} comments Those before a branch.
   */
  constructor(type, element, directive, comments = []) {
    element.props.splice(element.props.indexOf(directive), 1);
    const isTemplate = element.tagType === TEMPLATE && !structuralDirective(element, ["for"]);
    this.type = type;
    this.loc = element.loc;
    this.children = isTemplate ? element.children : [element];
    this.isTemplateIf = type === TYPE.BRANCH && element.tagType === TEMPLATE;
    this[ORIGIN] = { element, directive, comments, isTemplate };
  }
}
forbid(
  Container.prototype,
  ["codegenNode", "condition", "userKey", "source", "parseResult", "valueAlias", "keyAlias", "objectIndexAlias"],
  "node",
);

/**
 * The `v-if` and `v-for` of a slot's `<template>` stay where they are.
 * @param {Node | undefined} node
 * @param {string[]} names
 * @returns {Node | undefined}
 */
function structuralDirective(node, names) {
  if (node?.type !== TYPE.ELEMENT) return undefined;
  let found;
  for (const prop of node.props) {
    if (prop.type !== TYPE.DIRECTIVE) continue;
    if (prop.name === "slot" && node.tagType === TEMPLATE) return undefined;
    if (names.includes(prop.name)) found ??= prop;
  }
  return found;
}

/** @param {Node | undefined} node */
const isBlank = (node) =>
  node?.type === TYPE.COMMENT || (node?.type === TYPE.TEXT && !/[^ \t\r\n\f]/.test(node.content));

/**
 * Replaces the sibling at `index` if it has `v-if`, together with the branches that follow it, or if it has `v-for`.
 * @param {Node[]} siblings
 * @param {number} index
 */
function restructure(siblings, index) {
  const first = siblings[index];
  const condition = structuralDirective(first, ["if"]);
  if (!condition) {
    const loop = structuralDirective(first, ["for"]);
    if (loop) siblings[index] = new Container(TYPE.FOR, first, loop);
    return;
  }
  const branches = [new Container(TYPE.BRANCH, first, condition)];
  for (;;) {
    let next = index + 1;
    while (isBlank(siblings[next])) next++;
    const [element, directive] = [siblings[next], structuralDirective(siblings[next], ["else-if", "else"])];
    if (!directive) break;
    const comments = siblings.splice(index + 1, next - index).filter((node) => node.type === TYPE.COMMENT);
    branches.push(new Container(TYPE.BRANCH, element, directive, comments));
  }
  siblings[index] = { type: TYPE.IF, loc: first.loc, branches };
}

module.exports = { restructure };
