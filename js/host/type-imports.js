// Babel's TypeScript plugin picks the imports to remove when the traversal enters the program: after the plugins have
// entered it, and before they see or change anything else. So that much of it takes part in their traversal.
"use strict";

/** @param {any} use */
function isInType(use) {
  const { parent, parentPath } = use;
  if (parent.type === "ExportSpecifier") return parent.exportKind === "type" || parentPath.parent.exportKind === "type";
  if (parent.type === "TSQualifiedName")
    return (
      use.findParent((/** @type {any} */ outer) => !outer.isTSQualifiedName()).type !== "TSImportEqualsDeclaration"
    );
  return (
    parent.type === "TSTypeReference" ||
    parent.type === "TSExpressionWithTypeArguments" ||
    parent.type === "TSTypeQuery"
  );
}

/**
 * @param {any} program
 * @param {string[]} pragmas
 * @param {string} name
 */
function isUsedByJsx(program, pragmas, name) {
  /** @type {any[]} */
  const comments = program.parent.comments ?? [];
  const inComments = comments.flatMap(({ value }) =>
    [...value.matchAll(/@jsx(?:Frag)?\s+(\S+)/g)].map((match) => match[1]),
  );
  if (![...pragmas, ...inComments].some((pragma) => pragma.split(".")[0] === name)) return false;
  let hasJsx = false;
  require("@babel/types").traverseFast(
    program.node,
    ({ type }) => void (hasJsx ||= type === "JSXElement" || type === "JSXFragment"),
  );
  return hasJsx;
}

/**
 * @param {import("./index.js").Facts} facts
 * @param {Set<string>} removed Gets the names that go.
 */
const typeImports = ({ keepsUnusedImports, jsxPragmas }, removed) => ({
  /** @param {any} program */
  Program(program) {
    /** @param {any} specifier */
    const isUnused = ({ node: { local, importKind } }) =>
      importKind === "type" ||
      (!keepsUnusedImports &&
        !isUsedByJsx(program, jsxPragmas, local.name) &&
        // One that a plugin has just added may have no binding yet.
        local.loc &&
        program.scope.getBinding(local.name)?.referencePaths.every(isInType));
    /** @param {any} path */
    const remove = (path) => {
      for (const name of Object.keys(path.getBindingIdentifiers())) removed.add(name);
      path.remove();
    };
    for (const statement of program.get("body")) {
      if (statement.isVariableDeclaration({ declare: true })) remove(statement);
      if (!statement.isImportDeclaration()) continue;
      const specifiers = statement.get("specifiers");
      const unused = specifiers.filter(isUnused);
      const isEmptied = unused.length > 0 && unused.length === specifiers.length && !keepsUnusedImports;
      if (statement.node.importKind === "type" || isEmptied) remove(statement);
      else unused.forEach(remove);
    }
  },
  /** @param {any} specifier */
  ExportSpecifier(specifier) {
    const { name } = specifier.node.local;
    if (!specifier.parent.source && removed.has(name) && !specifier.scope.hasBinding(name)) specifier.remove();
  },
});

module.exports = { typeImports };
