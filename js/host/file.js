// What plugins see of a file: Babel's `file`, its `hub`, and each plugin's state.
"use strict";
const types = require("@babel/types");
const { startPaths, resumePaths } = require("../traversal/index.js");
const { Helpers } = require("./helpers.js");

/** @import { PluginItem } from "../config/plans.js" */

class File {
  helpers = new Helpers(this);
  /** The name that `moduleIds` gives the file. @type {string | null} */
  moduleName = null;

  /**
   * @param {any} opts
   * @param {string} code
   * @param {any} ast
   * @param {import("../tree/mirror.js").Mirror} [mirror] If the tree is foreign to it, it may have been traversed before.
   */
  constructor(opts, code, ast, mirror) {
    this.opts = opts;
    this.code = code;
    this.ast = ast;
    const map = opts.inputSourceMap;
    this.inputMap = map && typeof map === "object" ? { sourcemap: map, toObject: () => map } : null;
    /** @type {Record<string, unknown>} */
    this.metadata = {};
    /** For plugins that declare helpers of their own. @type {Record<string, any>} */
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
    this.tree = mirror?.isForeign ? resumePaths(ast, this.hub) : startPaths(ast, this.hub, mirror?.records);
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

  /**
   * @param {string} name
   * @param {string} [range]
   */
  availableHelper(name, range) {
    return Helpers.isAvailable(name, range);
  }

  /** @param {string} name */
  addHelper(name) {
    return this.helpers.use(name);
  }

  getModuleName() {
    return this.moduleName;
  }

  /** The helpers that the native side has yet to declare. */
  takeRequestedHelpers() {
    return this.helpers.takeRequested();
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

/** The `File` of the API, which tools make to traverse a tree of their own with a hub and scopes. */
class LoneFile extends File {
  /**
   * @param {any} opts
   * @param {{ code: string, ast: any, inputMap?: any }} source
   */
  constructor(opts, { code, ast, inputMap }) {
    super(opts, code, ast);
    this.inputMap = inputMap;
    this.helpers.hasNativeSide = false;
    this.tree.scopes.update();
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

  /** @type {File["availableHelper"]} */
  availableHelper(name, range) {
    return this.file.availableHelper(name, range);
  }

  /** @param {string} name */
  addHelper(name) {
    return this.file.addHelper(name);
  }

  getModuleName() {
    return this.file.getModuleName();
  }

  /** @type {File["buildCodeFrameError"]} */
  buildCodeFrameError(...parts) {
    return this.file.buildCodeFrameError(...parts);
  }
}

module.exports = { File, LoneFile, PluginPass };
