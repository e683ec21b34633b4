// Scopes and bindings with all the methods of Babel's. The tree is crawled when a plugin first reads one, and a binding
// and the paths of its references are made when they are first read.
"use strict";
const { Scope: BabelScope } = require("@babel/traverse");
const types = require("@babel/types");
const { Crawl } = require("./crawl.js");

/** @import { Place, Region, Variable } from "./crawl.js" */
/** @import { Path } from "./path.js" */
/** @import { PathTree } from "./path-tree.js" */

/** @type {any} */
const BabelBinding = require(/** @type {string} */ ("@babel/traverse/lib/scope/binding.js")).default;

class Binding extends BabelBinding {
  /**
   * @param {Variable} variable
   * @param {Scope} scope
   */
  constructor({ identifier, kind, place, uses, writes }, scope) {
    const tree = scope.path._tree;
    super({ identifier, scope, path: tree.pathAt(place), kind });
    /** The references that have no paths yet. @type {Place[] | undefined} */
    this._uses = uses;
    this.references = uses.length;
    this.referenced = uses.length > 0;
    if (writes) for (const write of writes) this.reassign(tree.pathAt(write));
  }

  get referencePaths() {
    if (this._uses) this.referencePaths = this._uses.map((place) => this.path._tree.pathAt(place));
    return this._referencePaths;
  }

  set referencePaths(paths) {
    this._uses = undefined;
    /** @type {Path[] | undefined} */
    this._referencePaths = paths;
  }
}

/** @returns {Record<string, any>} */
const emptyTable = () => Object.create(null);

let nextUid = 0;

class Scope {
  /** @param {Path} path */
  constructor(path) {
    this.uid = nextUid++;
    this.path = path;
    this.block = path.node;
    this.inited = true;
    this.crawling = false;
    /** @type {Record<string, any> | undefined} */
    this._bindings = undefined;
    /** @type {Map<string, Path> | undefined} */
    this._labels = undefined;
    /** @type {Record<string, Record<string, any>> | undefined} */
    this._tables = undefined;
  }

  /** @returns {any} */
  get parent() {
    return this.path._outerScope();
  }

  get bindings() {
    return this.path._tree.scopes.bindingsOf(this);
  }

  set bindings(bindings) {
    this._bindings = bindings;
  }

  get labels() {
    const { _tree: tree } = this.path;
    const places = this._labels ? [] : (tree.scopes.regionOf(this).labels ?? []);
    return (this._labels ??= new Map(places.map((place) => [place.node.label.name, tree.pathAt(place)])));
  }

  /**
   * @param {string} name
   * @returns {Record<string, any>}
   */
  _table(name) {
    return ((this._tables ??= {})[name] ??= emptyTable());
  }

  crawl() {
    this.path._tree.scopes.recrawl(this);
  }
}

for (const name of ["globals", "references", "uids", "data"]) {
  Object.defineProperty(Scope.prototype, name, {
    /** @this {Scope} */
    get() {
      if (name === "globals" || name === "references") this.path._tree.scopes.update();
      return this._table(name);
    },
    /** @type {(this: Scope, table: Record<string, any>) => void} */
    set(table) {
      (this._tables ??= {})[name] = table;
    },
  });
}
Object.setPrototypeOf(Scope.prototype, BabelScope.prototype);

/** All the scopes of one tree. */
class Scopes {
  /** By the node that opens it. @type {Map<unknown, Scope>} */
  #scopes = new Map();
  /** @type {Map<unknown, Region>} */
  #regions = new Map();
  /** The scopes that have been inserted since the crawl. @type {Path[]} */
  #new = [];
  /** The identifiers whose declarations have gone since the tree was as the crawl will see it. */
  #undeclared = new Set();
  /** By identifier: the bindings that plugins may hold from before the transforms ran. @type {Map<unknown, Binding>} */
  #earlier = new Map();
  /** The program, while its crawl is still to come. @type {Path | undefined} */
  #uncrawled;
  /** Whether a plugin has had the whole program crawled again. */
  isRecrawled = false;

  /** @param {PathTree} tree */
  constructor(tree) {
    this.tree = tree;
  }

  /**
   * Has the program crawled when a scope is next read. Scopes and bindings that are still there stay the same objects.
   * @param {Path} program
   */
  outdate(program) {
    for (const scope of this.#scopes.values()) {
      for (const name in scope._bindings) {
        const binding = scope._bindings[name];
        if (binding) this.#earlier.set(binding.identifier, binding);
      }
    }
    this.#uncrawled = program;
    this.#new.length = 0;
    this.#undeclared.clear();
  }

  /** @param {Path} path */
  scopeOf(path) {
    let scope = this.#scopes.get(path.node);
    if (scope?.path === path) return scope;
    // As in Babel, a scope that has moved is a new one.
    if (scope) this.#regions.delete(path.node);
    this.#scopes.set(path.node, (scope = new Scope(path)));
    return scope;
  }

  /** @param {unknown} node */
  isKnown(node) {
    return this.#regions.has(node);
  }

  /** @param {Path} path It may open a scope that no crawl has seen. */
  noteNew(path) {
    if (types.isScope(path.node, path.parent)) this.#new.push(path);
  }

  /**
   * Takes away the bindings of a declaration that leaves no code.
   * @param {any} declaration
   */
  undeclare(declaration) {
    for (const identifier of Object.values(types.getOuterBindingIdentifiers(declaration))) {
      this.#undeclared.add(identifier);
      for (const { _bindings: bindings } of this.#uncrawled ? [] : this.#scopes.values()) {
        if (bindings?.[identifier.name]?.identifier === identifier) delete bindings[identifier.name];
      }
    }
  }

  /** Does the crawls that are due. */
  update() {
    if (this.#uncrawled) {
      const program = this.#uncrawled;
      this.#uncrawled = undefined;
      this.#regions.clear();
      const crawl = () => new Crawl(program);
      // Babel crawls before any plugin runs, and plugins count on that.
      this.#adopt(this.tree.keeper?.withoutEdits(crawl) ?? crawl(), program.scope);
    }
    this.tree.settle();
    while (this.#new.length > 0) {
      for (const path of this.#new.splice(0)) if (path.node) this.#crawlIfNew(path.scope);
    }
  }

  /** @param {Scope} scope */
  recrawl(scope) {
    if (scope.path.node?.type === "Program") {
      [this.#uncrawled, this.#new.length, this.isRecrawled] = [undefined, 0, true];
      this.#earlier.clear();
    } else {
      this.update();
    }
    if (scope._tables) delete scope._tables.data;
    if (scope.path.node) this.#adopt(new Crawl(scope.path), scope);
  }

  /**
   * @param {Scope} scope
   * @returns {Region}
   */
  regionOf(scope) {
    this.update();
    if (!this.#regions.has(scope.block) && scope.parent) this.regionOf(scope.parent);
    this.#crawlIfNew(scope);
    return /** @type {Region} */ (this.#regions.get(scope.block) ?? {});
  }

  /** @param {Scope} scope */
  bindingsOf(scope) {
    if (this.#uncrawled !== undefined || this.#new.length > 0) this.update();
    if (scope._bindings !== undefined) return scope._bindings;
    const region = this.regionOf(scope);
    if (scope._bindings !== undefined) return scope._bindings;
    const bindings = (scope._bindings = emptyTable());
    for (const [name, variable] of region.variables ?? []) {
      if (this.#undeclared.has(variable.identifier)) continue;
      bindings[name] = variable.binding ??= this.#bind(variable, variable.region === region ? scope : scope.parent);
    }
    return bindings;
  }

  /**
   * @param {Variable} variable
   * @param {Scope} scope
   */
  #bind(variable, scope) {
    const binding = new Binding(variable, scope);
    const earlier = this.#earlier.get(variable.identifier);
    return earlier ? Object.assign(earlier, binding) : binding;
  }

  /** @param {Scope} scope */
  #crawlIfNew(scope) {
    if (!this.#regions.has(scope.block) && scope.path.node === scope.block) this.#adopt(new Crawl(scope.path), scope);
  }

  /**
   * Puts what a crawl has found in place of what was known of that part of the tree.
   * @param {Crawl} crawl
   * @param {any} root
   */
  #adopt(crawl, root) {
    const { tree } = this;
    let program = root;
    while (program.parent) program = program.parent;
    const references = program._table("references");
    for (const [node, region] of crawl.regions) {
      this.#regions.set(node, region);
      const scope = this.#scopes.get(node);
      if (scope) scope._bindings = scope._labels = undefined;
      if (region.variables) for (const name of region.variables.keys()) references[name] = true;
    }
    const outer = root.parent;
    if (!outer) delete program._tables.globals;
    for (const [name, variable] of (outer && crawl.outside.variables) ?? []) {
      const scope = variable.kind === "var" ? (outer.getFunctionParent() ?? program) : outer.getBlockParent();
      references[name] = true;
      scope.bindings[name] ??= new Binding(variable, scope);
    }
    const globals = program._table("globals");
    for (const { name, identifier, place, isWrite } of crawl.free) {
      const binding = outer?.getBinding(name);
      if (binding) binding[isWrite ? "reassign" : "reference"](tree.pathAt(place));
      else if (identifier) globals[name] = identifier;
    }
  }
}

module.exports = { Scope, Scopes };
