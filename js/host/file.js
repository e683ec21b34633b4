// What plugins see of a file: Babel's `file`, its `hub`, and each plugin's state.
"use strict";
const types = require("@babel/types");
const addon = require("../addon.js");
const { plant } = require("../traversal/index.js");

/** @import { PluginItem } from "../config/plans.js" */

const HELPERS = new Set(addon.helpers());

class File {
  /** By helper: the variable that plugins have for it. @type {Map<string, string>} */
  #helpers = new Map();
  /** @type {[variable: string, helper: string][]} */
  #requested = [];

  /**
   * @param {any} opts
   * @param {string} code
   * @param {any} ast
   */
  constructor(opts, code, ast) {
    this.opts = opts;
    this.code = code;
    this.ast = ast;
    const map = opts.inputSourceMap;
    this.inputMap = map && typeof map === "object" ? { sourcemap: map, toObject: () => map } : null;
    /** @type {Record<string, unknown>} */
    this.metadata = {};
    /** For plugins that declare helpers of their own. @type {Record<string, unknown>} */
    this.declarations = {};
    this._map = new Map();
    /** @type {any} */
    this.hub = {
      file: this,
      getCode: () => code,
      getScope: () => this.scope,
      addHelper: this.addHelper.bind(this),
      buildError: this.buildCodeFrameError.bind(this),
    };
    this.tree = plant(ast, this.hub);
    this.path = this.tree.child(null, ast, ast, undefined, "program");
    this.scope = this.path.scope;
  }

  get shebang() {
    return this.path.node.interpreter?.value ?? "";
  }

  set shebang(value) {
    this.path.node.interpreter = value ? types.interpreterDirective(value) : null;
  }

  /** @param {unknown} key */
  get(key) {
    return this._map.get(key);
  }

  /** @param {unknown} key */
  has(key) {
    return this._map.has(key);
  }

  /**
   * @param {unknown} key
   * @param {unknown} value
   */
  set(key, value) {
    this._map.set(key, value);
  }

  /** @param {string} name */
  availableHelper(name) {
    return HELPERS.has(name);
  }

  /** @param {string} name */
  addHelper(name) {
    if (!this.availableHelper(name)) throw new ReferenceError(`shinar has no helper named "${name}".`);
    let variable = this.#helpers.get(name);
    if (variable === undefined) {
      this.#helpers.set(name, (variable = /** @type {string} */ (this.scope.generateUid(name))));
      this.#requested.push([variable, name]);
    }
    return types.identifier(variable);
  }

  /** The helpers that the native side has yet to declare. */
  takeRequestedHelpers() {
    return this.#requested.splice(0);
  }

  /**
   * @param {any} node
   * @param {string} message
   * @param {ErrorConstructor} Class
   */
  buildCodeFrameError(node, message, Class = SyntaxError) {
    let loc = node?.loc;
    if (node && !loc) types.traverseFast(node, (inner) => void (loc ??= inner.loc));
    if (!loc) return new Class(message);
    const { codeFrameColumns } = require("@babel/code-frame");
    /** @param {{ line: number, column: number }} position */
    const counted = ({ line, column }) => ({ line, column: column + 1 });
    const range = { start: counted(loc.start), end: loc.end?.line === loc.start.line ? counted(loc.end) : undefined };
    return new Class(`${message}\n${codeFrameColumns(this.code, range)}`);
  }
}

/** A plugin's `this`, which is new for each file. */
class PluginPass {
  /**
   * @param {File} file
   * @param {PluginItem} item
   * @param {boolean} isAsync
   */
  constructor(file, { key, options }, isAsync) {
    this.file = file;
    this.key = key;
    this.opts = options ?? {};
    this.isAsync = isAsync;
    this.cwd = file.opts.cwd;
    this.filename = file.opts.filename;
    this._map = new Map();
  }

  /** @param {unknown} key */
  get(key) {
    return this._map.get(key);
  }

  /**
   * @param {unknown} key
   * @param {unknown} value
   */
  set(key, value) {
    this._map.set(key, value);
  }

  /** @param {string} name */
  availableHelper(name) {
    return this.file.availableHelper(name);
  }

  /** @param {string} name */
  addHelper(name) {
    return this.file.addHelper(name);
  }

  /** @type {File["buildCodeFrameError"]} */
  buildCodeFrameError(...parts) {
    return this.file.buildCodeFrameError(...parts);
  }
}

module.exports = { File, PluginPass };
