// In Babel, visitors meet `constructor(private a) {}` as `constructor(a) { this.a = a; }`. A plugin has to see that
// assignment, or it would take the parameter for unused, so the host writes it before the walk enters the class.
"use strict";
const t = require("@babel/types");
const { forEachNode } = require("../traversal/node-types.js");

/** @import { PathTree } from "../traversal/path-tree.js" */

/** @param {any} node */
const isSuperCall = (node) => node?.callee?.type === "Super";

/** @param {any} body */
function countSuperCalls(body) {
  let count = 0;
  forEachNode(body, (node) => void (count += Number(isSuperCall(node))));
  return count;
}

/** @param {any} property */
function assignmentOf({ key, parameter }) {
  const { name, start, end, loc } = parameter.left ?? parameter;
  // The native transform of fields may have to keep this assignment ahead of them. Clones keep `extra`.
  const self = { ...t.thisExpression(), extra: { setsParameter: true } };
  const target = t.memberExpression(self, t.identifier(key?.name ?? name));
  return t.expressionStatement(t.assignmentExpression("=", target, { ...t.identifier(name), start, end, loc }));
}

/**
 * Tells whether it has changed anything.
 * @param {any} constructor
 * @param {boolean} isDerived
 * @param {PathTree} tree
 */
function lowerParameterProperties({ params, body }, isDerived, tree) {
  /** @type {any[]} */
  const statements = body.body;
  const properties = params.filter((/** @type {any} */ { type }) => type === "TSParameterProperty");
  const place = isDerived ? statements.findIndex(({ expression }) => isSuperCall(expression)) + 1 : 0;
  // TypeScript wants one `super()`, as a statement of the body. The native transform takes any other constructor.
  if (properties.length === 0 || (isDerived && (place === 0 || countSuperCalls(body) > 1))) return false;
  statements.splice(place, 0, ...properties.map(assignmentOf));
  for (const [key, statement] of statements.entries()) Object.assign(tree.knownPath(statement) ?? {}, { key });
  for (const property of properties) {
    const { parameter } = property;
    params[params.indexOf(property)] = parameter;
    if (property.decorators?.length) [parameter.decorators, property.decorators] = [property.decorators, null];
    const path = tree.knownPath(property);
    if (path) tree.setNode(path, parameter);
  }
  return true;
}

module.exports = { lowerParameterProperties };
