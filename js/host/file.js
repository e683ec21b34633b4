// What plugins see of a file: Babel's `file`, its `hub`, and each plugin's state.
"use strict";
const { NodePath } = require("@babel/traverse");
const types = require("@babel/types");

class File {
  /**
   * @param {any} opts
   * @param {string} code
   * @param {any} ast
   * @param {Set<string>} availableHelpers
   */
  constructor(opts, code, ast, availableHelpers) {
    this.opts = opts;
    this.code = code;
    this.ast = ast;
    const map = opts.inputSourceMap;
    this.inputMap = map && typeof map === "object" ? { sourcemap: map, toObject: () => map } : null;
    /** @type {Record<string, unknown>} */
    this.metadata = {};
    this.availableHelpers = availableHelpers;
    /** By helper: its variable. The native side declares them. @type {Map<string, string>} */
    this.helpers = new Map();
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
    /** @type {any} */
    this.path = NodePath.get({
      hub: this.hub,
      parentPath: null,
      parent: ast,
      container: ast,
      key: "program",
    }).setContext();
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
    return this.availableHelpers.has(name);
  }

  /** @param {string} name */
  addHelper(name) {
    if (!this.availableHelper(name)) throw new ReferenceError(`shinar has no helper named "${name}".`);
    const variable = this.helpers.get(name) ?? this.scope.generateUid(name);
    this.helpers.set(name, variable);
    return types.identifier(variable);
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
   * @param {string} key
   * @param {object | undefined} opts
   */
  constructor(file, key, opts) {
    this.file = file;
    this.key = key;
    this.opts = opts ?? {};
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
