// The way back from `crates/bridge/src/babel_8.rs`. A node of either version is taken, since a plugin on Babel 8 may
// build nodes with a library that is on Babel 7.
"use strict";
const { FLIPPED_ALIAS_KEYS } = require("@babel/types");
const { NATIVE_SHAPES } = require("../tree/native-shapes.js");
const { HERITAGES, RENAMED } = require("./definitions.js");

/** @typedef {(node: any) => any} Reshape */

/** @type {Reshape} */
const heritage = (node) => ({ ...node, type: "TSExpressionWithTypeArguments", typeParameters: node.typeArguments });

/**
 * `namespace a.b {}` is `b` inside `a`.
 * @type {Reshape}
 */
function nested(node) {
  if (node.id?.type !== "TSQualifiedName") return node;
  return nested({ ...node, id: node.id.left, body: { type: node.type, id: node.id.right, body: node.body } });
}

/** @type {Record<string, Reshape>} */
const AS_IN_BABEL_7 = {
  ...Object.fromEntries(HERITAGES.map((type) => [type, heritage])),
  ExportNamedDeclaration: (node) =>
    node.declaration?.type === "TSImportEqualsDeclaration" ? { ...node.declaration, isExport: true } : node,
  TSEnumDeclaration: (node) => ({ ...node, members: node.body?.members ?? node.members }),
  TSModuleDeclaration: nested,
  TSTypeParameter: (node) => ({ ...node, name: node.name?.name ?? node.name }),
  TSMappedType: (node) =>
    node.key
      ? { ...node, typeParameter: { type: "TSTypeParameter", name: node.key.name, constraint: node.constraint } }
      : node,
};

for (const [type, renamed] of Object.entries(RENAMED)) {
  AS_IN_BABEL_7[type] = (node) => {
    const copy = { ...node };
    for (const [old, key] of Object.entries(renamed)) copy[old] = node[key] ?? node[old];
    return copy;
  };
}

const ofBabel7 = new Map(NATIVE_SHAPES);
const typesOfTypes = new Set(/** @type {string[]} */ (FLIPPED_ALIAS_KEYS.TSType));
for (const type of new Set([...Object.keys(AS_IN_BABEL_7), ...typesOfTypes])) {
  NATIVE_SHAPES.set(type, (given) => {
    if (given.extra?.parenthesized && typesOfTypes.has(type)) {
      return { type: "TSParenthesizedType", typeAnnotation: { ...given, extra: undefined } };
    }
    const node = AS_IN_BABEL_7[type]?.(given) ?? given;
    return ofBabel7.get(node.type)?.(node) ?? node;
  });
}
