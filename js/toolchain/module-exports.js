// Lists what an ES module exports, and which of that it only hands on from other modules.
"use strict";

/**
 * @typedef {object} Reexport
 * @property {string} request
 * @property {string | undefined} name It is missing for `export *`.
 * @property {string | undefined} imported Its name in the other module.
 * @property {string} clause What stands between `export` and `from` in a statement that does the same.
 */

/** @param {any} node An identifier or a string. */
const nameOf = (node) => node.name ?? node.value;

/**
 * @param {string} code Plain JavaScript.
 * @returns {{ names: string[], reexports: Reexport[] }} `names` lacks those that come from `export *`.
 */
function exportsOf(code) {
  const { parseSync, types } = require("../index.js");
  const { body } = /** @type {any} */ (parseSync(code, { configFile: false, babelrc: false })).program;
  /** By variable: the module that it is imported from, and its name there. @type {Map<string, [string, string]>} */
  const imports = new Map();
  for (const { type, source, specifiers } of body) {
    for (const specifier of type === "ImportDeclaration" ? specifiers : []) {
      if (specifier.type === "ImportNamespaceSpecifier") continue;
      imports.set(specifier.local.name, [source.value, specifier.imported ? nameOf(specifier.imported) : "default"]);
    }
  }
  /** @type {string[]} */
  const names = [];
  /** @type {Reexport[]} */
  const reexports = [];
  for (const { type, source, specifiers, declaration } of body) {
    if (type === "ExportAllDeclaration")
      reexports.push({ request: source.value, name: undefined, imported: undefined, clause: "*" });
    if (type === "ExportDefaultDeclaration") names.push("default");
    if (type !== "ExportNamedDeclaration") continue;
    if (declaration) names.push(...Object.keys(types.getOuterBindingIdentifiers(declaration)));
    for (const { local, exported } of specifiers) {
      const name = nameOf(exported);
      const origin = local && (source ? [source.value, nameOf(local)] : imports.get(local.name));
      names.push(name);
      if (!origin) continue;
      reexports.push({
        request: origin[0],
        name,
        imported: origin[1],
        clause: `{ ${JSON.stringify(origin[1])} as ${JSON.stringify(name)} }`,
      });
    }
  }
  return { names, reexports };
}

module.exports = { exportsOf };
