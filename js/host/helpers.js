// The helpers of a file. A plugin's `helperGenerator` has the first say on each. Otherwise it is shinar's own, or else
// that of @babel/helpers.
"use strict";
const types = require("@babel/types");
const addon = require("../addon.js");

/** @import { File } from "./file.js" */

const NATIVE = new Set(addon.helpers());
const babelHelpers = () => require(/** @type {string} */ ("@babel/helpers"));

class Helpers {
  /** Whether the file has a native tree that can declare helpers. */
  hasNativeSide = true;
  /** @type {[variable: string, helper: string][]} */
  #requested = [];
  /** By helper: the variable that it is declared as. @type {Map<string, string>} */
  #variables = new Map();

  /** @param {File} file */
  constructor(file) {
    this.file = file;
  }

  /**
   * @param {string} name
   * @param {string} [range] The versions of `@babel/runtime`, all of which must have it.
   */
  static isAvailable(name, range) {
    if (NATIVE.has(name) && typeof range !== "string") return true;
    const { list, isInternal, minVersion } = babelHelpers();
    if (!list.includes(name) || isInternal(name)) return false;
    const oldest = typeof range === "string" && require("semver/ranges/min-version")(range);
    return !oldest || oldest.compare(minVersion(name)) >= 0;
  }

  /**
   * An expression for a helper.
   * @param {string} name
   * @returns {any}
   */
  use(name) {
    const { file } = this;
    if (file.declarations[name]) return types.cloneNode(file.declarations[name]);
    const known = this.#variables.get(name);
    return known ? types.identifier(known) : file.get("helperGenerator")?.(name) || this.#declare(name);
  }

  /** The helpers that the native side has yet to declare. */
  takeRequested() {
    return this.#requested.splice(0);
  }

  /** @param {string} name */
  #declare(name) {
    const { scope, path } = /** @type {any} */ (this.file);
    const isNative = this.hasNativeSide && NATIVE.has(name);
    if (!isNative && !babelHelpers().list.includes(name))
      throw new ReferenceError(`There is no helper named "${name}".`);
    const variable = /** @type {string} */ (scope.generateUid(name));
    this.#variables.set(name, variable);
    if (isNative) {
      this.#requested.push([variable, name]);
    } else {
      const { nodes, globals } = babelHelpers().get(
        name,
        this.use.bind(this),
        variable,
        Object.keys(scope.getAllBindings()),
      );
      for (const global of globals) if (scope.hasOwnBinding(global)) scope.rename(global);
      for (const added of path.unshiftContainer("body", nodes)) {
        if (added.isVariableDeclaration()) scope.registerDeclaration(added);
      }
    }
    return types.identifier(variable);
  }

  /**
   * Offers `helperGenerator` the helpers that the native transforms have declared, and removes those that it replaces.
   * @param {[variable: string, helper: string][]} declared
   */
  replaceNative(declared) {
    const { file } = this;
    const names = new Map(declared);
    const offered = new Set(names.keys());
    for (const own of this.#variables.values()) offered.delete(own);
    /** The declarations that nothing is known to need, by their variables. @type {Map<string, any>} */
    const unneeded = new Map();
    const needed = new Set();
    for (const statement of offered.size > 0 ? /** @type {any} */ (file.path).get("body") : []) {
      const variable = statement.isFunctionDeclaration() && statement.node.id.name;
      if (offered.has(variable)) unneeded.set(variable, statement);
      else needed.add(statement);
    }
    /** @param {any} path */
    function replace(path) {
      const variable = path.node.name;
      if (!unneeded.has(variable) || !path.isReferencedIdentifier()) return;
      const replacement = file.get("helperGenerator")(names.get(variable));
      if (replacement) return void path.replaceWith(replacement)[0].skip();
      needed.add(unneeded.get(variable));
      unneeded.delete(variable);
    }
    for (const statement of needed) statement.traverse({ Identifier: replace });
    for (const declaration of unneeded.values()) declaration.remove();
  }
}

module.exports = { Helpers };
