// Teaches the walk, the paths and @babel/types 7 the nodes and fields that are new in Babel 8. It only adds, so trees of
// both versions can be in one process. A process that meets no project on Babel 8 never loads it.
"use strict";
const { forgetTypes, typeOf } = require("../traversal/node-types.js");
const { KINDS } = require("../tree/schema.js");

/** @type {any} */
const types = require("@babel/types");
/** @type {any} */
const pathMethods = require("../traversal/package.js").babelTraverse.NodePath.prototype;

const TYPE_ARGUMENTS = { typeParameters: "typeArguments" };
const SUPER_TYPE_ARGUMENTS = { superTypeParameters: "superTypeArguments" };
const SIGNATURE = { parameters: "params", typeAnnotation: "returnType" };

/**
 * By type: the fields that Babel 8 has renamed.
 * @type {Record<string, Record<string, string>>}
 */
const RENAMED = {
  ClassDeclaration: SUPER_TYPE_ARGUMENTS,
  ClassExpression: SUPER_TYPE_ARGUMENTS,
  TaggedTemplateExpression: TYPE_ARGUMENTS,
  TSInstantiationExpression: TYPE_ARGUMENTS,
  TSTypeReference: TYPE_ARGUMENTS,
  TSTypeQuery: TYPE_ARGUMENTS,
  TSImportType: { argument: "source", ...TYPE_ARGUMENTS },
  TSCallSignatureDeclaration: SIGNATURE,
  TSConstructSignatureDeclaration: SIGNATURE,
  TSMethodSignature: SIGNATURE,
  TSFunctionType: SIGNATURE,
  TSConstructorType: SIGNATURE,
};

/** These were both `TSExpressionWithTypeArguments`. */
const HERITAGES = ["TSClassImplements", "TSInterfaceHeritage"];

/**
 * @param {string} type
 * @param {string} key
 * @param {string} next The key that it is visited before.
 */
function addField(type, key, next) {
  const keys = types.VISITOR_KEYS[type];
  // Some types share one array.
  types.VISITOR_KEYS[type] = keys.toSpliced(keys.indexOf(next), 0, key);
  types.NODE_FIELDS[type][key] = { optional: true, default: null };
}

/** @param {string} type */
function addHeritage(type) {
  types.TYPES.push(type);
  types.VISITOR_KEYS[type] = types.BUILDER_KEYS[type] = ["expression", "typeArguments"];
  types.NODE_FIELDS[type] = { expression: { default: null }, typeArguments: { optional: true, default: null } };
  types.ALIAS_KEYS[type] = ["TypeScript", "TSType"];
  for (const alias of types.ALIAS_KEYS[type]) types.FLIPPED_ALIAS_KEYS[alias].push(type);
  Object.assign(types, {
    [`is${type}`]: (/** @type {unknown} */ node, /** @type {unknown} */ shape) => types.is(type, node, shape),
    [`ts${type.slice(2)}`]: (/** @type {unknown} */ expression, typeArguments = null) => ({
      type,
      expression,
      typeArguments,
    }),
  });
  pathMethods[`is${type}`] = function (/** @type {unknown} */ shape) {
    return types.is(type, this.node, shape);
  };
}

for (const [type, renamed] of Object.entries(RENAMED)) {
  const typeFields = KINDS.get(type)?.typeFields;
  for (const [old, key] of Object.entries(renamed)) {
    addField(type, key, old);
    if (typeFields?.includes(old)) typeFields.push(key);
  }
}
addField("TSEnumDeclaration", "body", "members");
addField("TSMappedType", "key", "typeParameter");
addField("TSMappedType", "constraint", "typeParameter");
HERITAGES.forEach(addHeritage);
forgetTypes();

// In Babel 7 the name of a type parameter is a string, so no walk but ours may take it for a child.
const { TSTypeParameter } = types.VISITOR_KEYS;
types.VISITOR_KEYS.TSTypeParameter = ["name", ...TSTypeParameter];
typeOf({ type: "TSTypeParameter" });
Object.assign(types.VISITOR_KEYS, { TSTypeParameter });

module.exports = { HERITAGES, RENAMED };
