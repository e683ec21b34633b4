// One script with all helpers, for code that has been compiled to take them from there.
"use strict";
const generate = require("@babel/generator").default;
const types = require("@babel/types");
const helpers = require(/** @type {string} */ ("@babel/helpers"));

/** @typedef {"global" | "module" | "umd" | "var"} Format */

/** @type {Record<Format, (declarations: string, names: string[]) => string>} */
const FORMATS = {
  module: (declarations, names) =>
    `${declarations}\nexport { ${names.map((name) => `_${name} as ${name}`).join(", ")} };`,
  var: (declarations, names) => `var babelHelpers = {};\n${filling(declarations, names)}(babelHelpers);\nbabelHelpers;`,
  global: (declarations, names) =>
    `${filling(declarations, names)}((typeof global === "undefined" ? self : global).babelHelpers = {});`,
  umd: (declarations, names) => `(function (root, fill) {
  if (typeof define === "function" && define.amd) define(["exports"], fill);
  else fill(typeof exports === "object" ? exports : (root.babelHelpers = {}));
})(this, ${filling(declarations, names)});`,
};

/**
 * A function that puts the helpers on the object that it is given.
 * @param {string} declarations
 * @param {string[]} names
 */
function filling(declarations, names) {
  const assignments = names.map((name) => `babelHelpers.${name} = _${name};\n`);
  return `(function (babelHelpers) {\n${declarations}\n${assignments.join("")}})`;
}

/**
 * @param {string[] | null} [wanted] With none, it has all helpers.
 * @param {Format} [format]
 * @returns {string}
 */
function buildExternalHelpers(wanted, format = "global") {
  if (!Object.hasOwn(FORMATS, format))
    throw new Error(`The format of helpers must be one of ${Object.keys(FORMATS).join(", ")}, but is "${format}".`);
  /** @type {string[]} */
  const names = helpers.list.filter((/** @type {string} */ name) => !wanted || wanted.includes(name));
  const needed = new Set(names);
  /** @param {string} name */
  const variableOf = (name) => (needed.add(name), types.identifier(`_${name}`));
  const statements = [];
  // The set grows by the helpers that these use.
  for (const name of needed) statements.push(...helpers.get(name, variableOf, `_${name}`).nodes);
  return FORMATS[format](generate(types.program(statements)).code, names);
}

module.exports = { buildExternalHelpers };
