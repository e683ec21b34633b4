// The kinds of node that the native tree has. `crates/ast/src/node.rs` declares them.
"use strict";
const addon = require("../addon.js");

/**
 * @typedef {object} Kind
 * @property {number} number
 * @property {string} name Ours, which is Babel's type for all but a few.
 * @property {string} op The field in which Babel keeps its operator, or nothing.
 * @property {[name: string, type: "Node" | "List" | "Name"][]} fields
 * @property {[name: string, bit: number][]} flags Babel's boolean fields.
 * @property {string[]} typeFields The fields that hold nothing but types.
 * @property {boolean} isTypeSyntax Whether it is syntax of TypeScript or Flow.
 * @property {boolean} isTypeOnly Whether nothing in it runs.
 * @property {boolean} isCast Whether it only gives a type to its `expression`.
 */

/** @type {{ kinds: Omit<Kind, "number">[], ops: string[], flags: Record<string, number> }} */
const schema = JSON.parse(addon.schema());

/** These stand for nothing that Babel has. */
const INTERNAL = ["Missing", "Splice", "Verbatim", "IdentifierName", "JSXReference", "JSXString"];

/** @type {Map<string, Kind>} */
const KINDS = new Map(schema.kinds.map((kind, number) => [kind.name, { ...kind, number }]));
for (const name of INTERNAL) KINDS.delete(name);

const OPERATORS = new Map(schema.ops.map((text, number) => [text, number]));
const FLAGS = schema.flags;

/**
 * The fields that go without a trace when types are stripped. Other modifiers, such as `declare`, decide whether the
 * whole node goes, so they stay for the native transform to read.
 * @param {Kind} kind
 */
function erasableFields(kind) {
  if (kind.isTypeSyntax) return [];
  const isInert = (/** @type {string} */ flag) =>
    flag === "readonly" ||
    flag === "override" ||
    (flag === "optional" && !kind.name.startsWith("Optional")) ||
    (flag === "definite" && kind.name === "VariableDeclarator");
  const modifiers = kind.flags.map(([name]) => name).filter(isInert);
  return [...kind.typeFields, ...modifiers, ...(modifiers.includes("override") ? ["accessibility"] : [])];
}

module.exports = { FLAGS, KINDS, OPERATORS, erasableFields };
