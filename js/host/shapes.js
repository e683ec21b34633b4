// Where the native tree is not Babel's: the way back from crates/bridge/src/nodes.rs.
"use strict";

/** @param {any} node */
const inner = (node) => ({ isInner: true, inner: node });
/** @param {any} node */
const withBooleanOp = (node) => ({ type: node.type, op: String(Boolean(node.value)) });
/** @param {any} node */
const withAttributes = (node) =>
  node.assertions?.length
    ? { ...node, attributes: node.assertions, isAlternate: true }
    : node.phase
      ? { ...node, op: node.phase }
      : node;
/** @param {unknown} modifier */
const mappedModifier = (modifier) =>
  modifier ? { type: "TSMappedModifier", op: modifier === true ? "" : modifier } : null;

/**
 * By Babel's type: the node as the native schema has it. `op` stands for the field of its operator.
 * @type {Map<string, (node: any, parent: any) => any>}
 */
const OWN_SHAPES = new Map(
  Object.entries({
    BooleanLiteral: withBooleanOp,
    BooleanLiteralTypeAnnotation: withBooleanOp,
    /** @type {(node: any, parent: any) => any} */
    StringLiteral: (node, parent) => (parent?.type === "JSXAttribute" ? { ...node, type: "JSXString" } : node),
    /** @param {any} node */
    NumericLiteral: (node) =>
      node.value < 0 || Object.is(node.value, -0)
        ? { type: "UnaryExpression", operator: "-", argument: { type: node.type, value: -node.value } }
        : node,
    /** @param {any} node */
    CallExpression: (node) =>
      node.callee?.type === "Import"
        ? { type: "ImportExpression", source: node.arguments[0], options: node.arguments[1] }
        : node,
    /** @param {any} node */
    ParenthesizedExpression: (node) => inner(node.expression),
    /** @param {any} node */
    ObjectMethod: (node) => (node.kind ? node : { ...node, kind: "method" }),
    Noop: () => inner(null),
    ImportDeclaration: withAttributes,
    ExportNamedDeclaration: withAttributes,
    ExportAllDeclaration: withAttributes,
    /** @param {any} node */
    TSModuleDeclaration: (node) => ({ ...node, op: node.kind ?? (node.global ? "global" : "namespace") }),
    /** @param {any} node */
    TSMappedType: (node) => ({
      ...node,
      readonly: mappedModifier(node.readonly),
      optional: mappedModifier(node.optional),
    }),
    /** @param {any} node */
    TSTemplateLiteralType: (node) => ({
      type: "TSLiteralType",
      literal: { ...node, type: "TemplateLiteral", expressions: node.types },
    }),
    /** @param {any} node */
    Variance: (node) => ({ type: node.type, op: node.kind === "plus" ? "+" : "-" }),
    /** @param {any} node */
    DeclareModule: (node) => ({ ...node, op: node.kind === "ES" ? "module" : "script" }),
    /** @param {any} node */
    ObjectTypeAnnotation: (node) => ({
      ...node,
      members: [node.callProperties, node.indexers, node.internalSlots, node.properties].flatMap(
        (members) => members ?? [],
      ),
    }),
  }),
);

/** @param {string} text */
const quoted = (text) => JSON.stringify(String(text));
/**
 * @param {string} text
 * @param {RegExp} special
 */
const withEntities = (text, special) => String(text).replace(special, (character) => `&#${character.codePointAt(0)};`);

/**
 * A literal as JavaScript. It keeps its spelling unless a plugin has changed its value.
 * @param {any} node
 * @returns {string}
 */
function rawOf(node) {
  const { type, value, extra } = node;
  if (typeof extra?.raw === "string" && extra.rawValue === value && value !== undefined && isSpelledAlike(node))
    return extra.raw;
  switch (type) {
    case "StringLiteral":
    case "StringLiteralTypeAnnotation":
      return quoted(value);
    case "DirectiveLiteral":
      return value.includes('"') ? `'${value}'` : `"${value}"`;
    case "JSXString":
      return `"${withEntities(value, /["&\n\r\p{Surrogate}]/gu)}"`;
    case "JSXText":
      return withEntities(value, /[&<>{}\p{Surrogate}]/gu);
    case "TemplateElement":
      return value.raw;
    case "RegExpLiteral":
      return `/${node.pattern}/${node.flags ?? ""}`;
    case "InterpreterDirective":
      return `#!${value}`;
    case "BigIntLiteral":
    case "BigIntLiteralTypeAnnotation":
      return `${value}n`;
    default:
      return value === Infinity ? "1e999" : String(value);
  }
}

/**
 * A plugin may move a string between an attribute, which has entities, and code, which has escapes.
 * @param {any} node
 */
function isSpelledAlike({ type, extra, value }) {
  const isPlain = () => extra.raw.slice(1, -1) === value && !/[\\\n\r]/.test(value);
  return type === "JSXString"
    ? !extra.raw.includes("\\") || extra.raw.slice(1, -1) === value
    : type !== "StringLiteral" || isPlain();
}

module.exports = { OWN_SHAPES, rawOf };
