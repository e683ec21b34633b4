// Where the native tree is not Babel's: the way back from `crates/bridge/src/nodes.rs`.
"use strict";

/** @param {any} node */
const withBooleanOp = (node) => ({ type: node.type, op: String(Boolean(node.value)) });

/** @param {any} node */
function withAttributes(node) {
  if (node.assertions?.length) return { ...node, attributes: node.assertions, hasAssertKeyword: true };
  return node.phase ? { ...node, op: node.phase } : node;
}

/** @param {unknown} modifier */
const mappedModifier = (modifier) =>
  modifier ? { type: "TSMappedModifier", op: modifier === true ? "" : modifier } : null;

/** @type {Record<string, (node: any) => any>} */
const BY_TYPE = {
  BooleanLiteral: withBooleanOp,
  BooleanLiteralTypeAnnotation: withBooleanOp,
  NumericLiteral: (node) =>
    node.value < 0 || Object.is(node.value, -0)
      ? { type: "UnaryExpression", operator: "-", argument: { type: node.type, value: -node.value } }
      : node,
  CallExpression: (node) =>
    node.callee?.type === "Import"
      ? { type: "ImportExpression", source: node.arguments[0], options: node.arguments[1] }
      : node,
  ObjectProperty: (node) => (node.computed && node.shorthand ? { ...node, shorthand: false } : node),
  ObjectMethod: (node) => (node.kind ? node : { ...node, kind: "method" }),
  ClassMethod: (node) => (node.kind ? node : { ...node, kind: "method" }),
  ImportDeclaration: withAttributes,
  ExportNamedDeclaration: withAttributes,
  ExportAllDeclaration: withAttributes,
  TSModuleDeclaration: (node) => ({ ...node, op: node.kind ?? (node.global ? "global" : "namespace") }),
  TSMappedType: (node) => ({
    ...node,
    readonly: mappedModifier(node.readonly),
    optional: mappedModifier(node.optional),
  }),
  TSTemplateLiteralType: (node) => ({
    type: "TSLiteralType",
    literal: { ...node, type: "TemplateLiteral", expressions: node.types },
  }),
  Variance: (node) => ({ type: node.type, op: node.kind === "plus" ? "+" : "-" }),
  DeclareModule: (node) => ({ ...node, op: node.kind === "ES" ? "module" : "script" }),
  ObjectTypeAnnotation: (node) => ({
    ...node,
    members: [node.callProperties, node.indexers, node.internalSlots, node.properties].flatMap((list) => list ?? []),
  }),
};

/** By Babel's type: gives the node as the native schema has it. `op` stands for the field of its operator. */
const NATIVE_SHAPES = new Map(Object.entries(BY_TYPE));

/**
 * A literal as JavaScript. It keeps its spelling unless a plugin has changed its value.
 * @param {any} node
 * @returns {string | undefined} Nothing for a value that the literal cannot have.
 */
function rawOf(node) {
  const { type, value, extra } = node;
  if (type === "RegExpLiteral") return node.pattern === undefined ? undefined : `/${node.pattern}/${node.flags ?? ""}`;
  if (value === undefined || value === null) return undefined;
  if (typeof extra?.raw === "string" && extra.rawValue === value && (type !== "StringLiteral" || isPlain(node))) {
    return extra.raw;
  }
  switch (type) {
    case "StringLiteral":
    case "StringLiteralTypeAnnotation":
      return JSON.stringify(String(value));
    case "DirectiveLiteral":
      return String(value).includes('"') ? `'${value}'` : `"${value}"`;
    case "JSXText":
      return String(value).replace(/[&<>{}\p{Surrogate}]/gu, (character) => `&#${character.codePointAt(0)};`);
    case "TemplateElement":
      return value.raw;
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
 * Whether a string has neither escapes nor entities. Its spelling may be that of a JSX attribute, which is not code.
 * @param {any} literal
 */
const isPlain = ({ extra, value }) =>
  /^["']/.test(extra.raw) && extra.raw.slice(1, -1) === value && !/[\\\n\r]/.test(value);

module.exports = { NATIVE_SHAPES, rawOf };
