// In Babel, a plugin that visits calls also meets the calls that JSX becomes, as they share one traversal. For such a
// plugin each element is compiled as the traversal leaves it: natively, with placeholders for the code inside it.
"use strict";
const types = require("@babel/types");

/** @import { File } from "./file.js" */

const HOLE = "$hole";

/**
 * An element in which each expression is an identifier, numbered by its place in `holes`.
 * @param {any} element
 * @param {unknown[]} holes
 */
function skeletonOf(element, holes) {
  /** @param {any} expression */
  const hole = (expression) => types.identifier(HOLE + (holes.push(expression) - 1));
  /** @type {(node: any) => any} */
  const shallow = (node) => {
    if (!node || node.type === "JSXText" || node.type === "StringLiteral" || node.type === "JSXSpreadChild")
      return node;
    if (node.type === "JSXAttribute") return { ...node, value: shallow(node.value) };
    if (node.type === "JSXSpreadAttribute") return { ...node, argument: hole(node.argument) };
    if (node.type !== "JSXExpressionContainer") return types.jsxExpressionContainer(hole(node));
    return node.expression.type === "JSXEmptyExpression" ? node : types.jsxExpressionContainer(hole(node.expression));
  };
  const { type, loc, openingElement: opening, children } = element;
  const openingElement = opening && {
    ...opening,
    attributes: opening.attributes.map(shallow),
    typeParameters: null,
    typeArguments: null,
  };
  const { closingElement, openingFragment, closingFragment } = element;
  return {
    type,
    loc,
    openingElement,
    closingElement,
    openingFragment,
    closingFragment,
    children: children.map(shallow),
  };
}

/**
 * Adds what the compiled code has declared for itself to the file, once, and gives the file's name for each.
 * @param {File} file
 * @param {any[]} statements
 * @param {Map<string, string>} names
 */
function adopt(file, statements, names) {
  const isImport = (/** @type {any} */ node) => node.type === "ImportDeclaration";
  const split = statements.flatMap((node) =>
    isImport(node) ? node.specifiers.map((/** @type {any} */ one) => ({ ...node, specifiers: [one] })) : node,
  );
  for (const statement of split) {
    const [id] = Object.values(types.getOuterBindingIdentifiers(statement));
    if (names.has(id.name)) continue;
    const isHelper = statement.type === "FunctionDeclaration";
    names.set(id.name, isHelper ? file.addHelper(id.name.slice(1)).name : file.scope.generateUid(id.name));
    if (isHelper) continue;
    id.name = names.get(id.name) ?? id.name;
    const last =
      isImport(statement) && file.path.get("body").findLast((/** @type {any} */ path) => path.isImportDeclaration());
    const [added] = last ? last.insertAfter(statement) : file.path.unshiftContainer("body", statement);
    if (!file.scope.hasOwnBinding(id.name)) file.scope.registerDeclaration(added);
  }
}

/**
 * @param {File} file
 * @param {(program: any) => any} compile Gives the tree of what JSX alone makes of a program.
 */
function jsxInTraversal(file, compile) {
  /** @type {Map<string, string>} */
  const names = new Map();
  const pragmas = (file.ast.comments ?? []).filter((/** @type {any} */ { value }) => value.includes("@jsx"));
  /** @param {any} path */
  function exit(path) {
    // Whether `this` can be read there is for the native transform to tell, later.
    if (path.findParent((/** @type {any} */ outer) => outer.isClassMethod({ kind: "constructor" }))) return;
    /** @type {any[]} */
    const holes = [];
    const statement = {
      type: "ExpressionStatement",
      expression: skeletonOf(path.node, holes),
      leadingComments: pragmas,
    };
    const { body } = compile({ type: "Program", sourceType: file.path.node.sourceType, body: [statement] });
    const { expression, leadingComments } = body.pop();
    const isPure = leadingComments?.some((/** @type {any} */ { value }) => value === "#__PURE__");
    adopt(
      file,
      body.map((/** @type {any} */ node) => types.removePropertiesDeep(node)),
      names,
    );

    /** @type {(node: any) => any} */
    const filled = (node) => {
      if (Array.isArray(node)) return node.map(filled);
      if (node?.type === "Identifier" && node.name.startsWith(HOLE)) return holes[Number(node.name.slice(HOLE.length))];
      if (node?.type === "Identifier") node.name = names.get(node.name) ?? node.name;
      for (const key of types.VISITOR_KEYS[node?.type] ?? [])
        if (key !== "key" && key !== "property") node[key] = filled(node[key]);
      return node;
    };
    const call = Object.assign(filled(types.removePropertiesDeep(expression)), { loc: path.node.loc });
    path.replaceWith(isPure ? types.addComment(call, "leading", "#__PURE__") : call);
  }
  return { JSXElement: { exit }, JSXFragment: { exit } };
}

module.exports = { jsxInTraversal };
