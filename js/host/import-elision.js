// What plugins have done to imports before TypeScript removes those that are used only as types.
"use strict";

/** @import { Mirror } from "../tree/mirror.js" */
/** @import { File } from "./file.js" */

/** @type {(program: any) => any[]} */
const importsOf = ({ body }) => body.filter((/** @type {any} */ { type }) => type === "ImportDeclaration");

/**
 * No record tells whether a tree from another parser has been edited.
 * @param {any} program
 * @param {Mirror} mirror
 */
function mayHaveEditedImports(program, mirror) {
  /** @type {(node: any) => boolean} */
  const isEdited = (node) => mirror.isEdited(node) || node.specifiers?.some(isEdited);
  return mirror.isForeign || mirror.isEdited(program) || importsOf(program).some(isEdited);
}

/**
 * The names that new imports declare in place of the source's. In Babel, the old bindings still tell how they are used.
 * @param {File} file
 * @param {Mirror} mirror
 * @returns {string[]}
 */
function redeclaredImports({ path, scope }, mirror) {
  const specifiers = importsOf(path.node).flatMap((node) => node.specifiers ?? []);
  const added = specifiers.flatMap((node) => node?.local ?? []).filter((local) => mirror.numberOf(local) === 0);
  return added
    .filter((local) => (scope.getOwnBinding(local.name)?.identifier ?? local) !== local)
    .map(({ name }) => name);
}

module.exports = { importsOf, mayHaveEditedImports, redeclaredImports };
