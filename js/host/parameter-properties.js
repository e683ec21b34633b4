// In Babel, visitors meet `constructor(private a)` with a plain parameter. The native transform needs the property to
// write its assignment, so the properties are taken off for the walk, and put back on whatever plugins have left.
"use strict";
const t = require("@babel/types");
const { forEachNode } = require("../traversal/node-types.js");

/** @import { PathTree } from "../traversal/path-tree.js" */
/** @typedef {{ index: number, property: any, name: string }} Taken `name` is that of the field. */

/** @param {any} parameter */
const nameOf = (parameter) => (parameter.left ?? parameter).name;

/** @param {any} constructor A clone has the `loc` of its original. */
const identityOf = (constructor) => constructor.loc ?? constructor;

/** @type {(field: string, variable: string) => unknown} */
function assignment(field, variable) {
  const target = t.memberExpression(t.thisExpression(), t.identifier(field));
  return t.expressionStatement(t.assignmentExpression("=", target, t.identifier(variable)));
}

class ParameterProperties {
  /**
   * By constructor: its properties, how many parameters it had, and its first statement.
   * @type {Map<unknown, { taken: Taken[], count: number, first?: unknown }>}
   */
  #byConstructor = new Map();

  /**
   * @param {any} constructor
   * @param {boolean} hasFixedPlace Whether the assignments have to follow `super()`, or to keep their order with fields.
   * @param {PathTree} tree
   */
  unwrap(constructor, hasFixedPlace, tree) {
    const { params } = constructor;
    /** @type {Taken[]} */
    const taken = [];
    for (const [index, property] of params.entries()) {
      if (property.type !== "TSParameterProperty") continue;
      const { parameter } = property;
      taken.push({ index, property, name: nameOf(parameter) });
      params[index] = parameter;
      if (property.decorators?.length) [parameter.decorators, property.decorators] = [property.decorators, null];
      const path = tree.knownPath(property);
      if (path) tree.setNode(path, parameter);
    }
    if (taken.length === 0) return;
    const first = hasFixedPlace ? undefined : constructor.body.body[0];
    this.#byConstructor.set(identityOf(constructor), { taken, count: params.length, first });
  }

  /**
   * Tells whether there were any.
   * @param {any} program
   */
  restore(program) {
    if (this.#byConstructor.size === 0) return false;
    /** @type {Set<unknown>} */
    const used = new Set();
    forEachNode(program, (node) => {
      const {
        taken = [],
        count = 0,
        first,
      } = (node.kind === "constructor" && this.#byConstructor.get(identityOf(node))) || {};
      // In Babel the assignments are there before the visitors come, so what a visitor puts first runs before them.
      let start = first ? node.body.body.indexOf(first) : -1;
      for (const entry of taken) {
        const at = placeOf(entry, node.params, count);
        if (at < 0 || node.params[at].type === "TSParameterProperty") continue;
        if (start > 0 && nameOf(node.params[at])) {
          node.body.body.splice(start++, 0, assignment(entry.name, nameOf(node.params[at])));
          continue;
        }
        const property = used.has(entry.property) ? { ...entry.property } : entry.property;
        used.add(property);
        [property.parameter, node.params[at]] = [node.params[at], property];
        if (nameOf(property.parameter) !== entry.name) property.key ??= { type: "Identifier", name: entry.name };
      }
    });
    this.#byConstructor.clear();
    return true;
  }
}

/**
 * Where a parameter is now, or -1. A plugin may have moved it, cloned it or put another in its place.
 * @param {Taken} taken
 * @param {any[]} params
 * @param {number} formerCount
 */
function placeOf({ index, property: { parameter } }, params, formerCount) {
  if (params.includes(parameter)) return params.indexOf(parameter);
  const namesake = params.findIndex((other) => nameOf(other) === nameOf(parameter));
  return namesake < 0 && params.length === formerCount ? index : namesake;
}

module.exports = { ParameterProperties };
