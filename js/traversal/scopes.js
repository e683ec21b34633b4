// Scopes with all the methods of Babel's. A scope finds its own declarations when a plugin first reads its bindings. The
// whole program is crawled only when a plugin asks about uses or globals.
"use strict";
const { Scope: BabelScope } = require("./package.js").babelTraverse;
const types = require("@babel/types");
const { bindingFor } = require("./binding.js");
const { Crawl, Variable, identifiersOf, isMerging } = require("./crawl.js");

/** @import { Binding } from "./binding.js" */
/** @import { Region } from "./crawl.js" */
/** @import { Path } from "./path.js" */
/** @import { PathTree } from "./path-tree.js" */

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
    /** By name: a binding, or the variable of one that no plugin has asked for. @type {Record<string, any> | undefined} */
    this._bindings = undefined;
    /** Whether `_bindings` may still have such variables. */
    this._hasVariables = false;
    /** `_bindings` hold while this is the `generation` of the tree's scopes. */
    this._generation = -1;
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
    const { scopes } = this.path._tree;
    const bindings = scopes.tableOf(this);
    if (this._hasVariables) for (const name in bindings) scopes.bindingIn(bindings, name, this);
    this._hasVariables = false;
    return bindings;
  }

  set bindings(bindings) {
    this._bindings = bindings;
    this._generation = this.path._tree.scopes.generation;
  }

  /** @param {string} name */
  getOwnBinding(name) {
    const { scopes } = this.path._tree;
    return scopes.bindingIn(scopes.tableOf(this), name, this);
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

  /**
   * The field of a parameter property keeps its name, and so does the export of an enum or a namespace.
   * @param {string} oldName
   * @param {string} [newName]
   */
  rename(oldName, newName) {
    const path = /** @type {any} */ (BabelScope.prototype.getBinding.call(this, oldName)?.path);
    if (path?.parent.type === "TSParameterProperty") path.parent.key ??= types.identifier(oldName);
    if (path?.parent.type === "ExportNamedDeclaration" && isMerging(path.node)) {
      const specifier = types.exportSpecifier(types.identifier(oldName), types.identifier(oldName));
      path.parentPath.insertAfter(types.exportNamedDeclaration(null, [specifier]));
      path.parentPath.replaceWith(path.node);
    }
    BabelScope.prototype.rename.call(this, oldName, newName);
  }
}

for (const name of ["globals", "references", "uids", "data"]) {
  Object.defineProperty(Scope.prototype, name, {
    /** @this {Scope} */
    get() {
      if (name === "globals") this.path._tree.scopes.update();
      if (name === "references") this.path._tree.scopes.listNames();
      return this._table(name);
    },
    /** @type {(this: Scope, table: Record<string, any>) => void} */
    set(table) {
      if (name === "references") this.path._tree.scopes.listNames();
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
  /** The scopes that have listed their bindings in this generation. @type {Scope[]} */
  #listed = [];
  /** The scopes that have been inserted since the crawl. @type {Path[]} */
  #new = [];
  /** The identifiers whose declarations have gone since the tree was as the crawl will see it. */
  #undeclared = new Set();
  /** The declarations that have gone, and whose identifiers are yet to be listed there. @type {unknown[]} */
  #gone = [];
  /** The identifiers of the enums and namespaces that the walk has come to. */
  #reached = new Set();
  /** By the identifier of each other one: where its binding is to be listed. @type {Map<unknown, [Variable, Scope]>} */
  #awaited = new Map();
  /** By identifier: the bindings that plugins may hold from before the transforms ran. @type {Map<unknown, Binding>} */
  #earlier = new Map();
  /** What crawls have found, and is not in the `references` of its program yet. @type {[Scope, Crawl][]} */
  #unlisted = [];
  /** The program, while its crawl is still to come. @type {Path | undefined} */
  #uncrawled;
  /** The named exports that the conversion of modules has taken out of the tree. @type {any[]} */
  formerExports = [];
  /** The imports that plugins have called `binding.reference` for, so that TypeScript keeps them. @type {Set<string>} */
  referencedImports = new Set();
  /** Whether a plugin has had the whole program crawled again. */
  isRecrawled = false;
  /** Goes up whenever the transforms have changed the tree. */
  generation = 0;

  /** @param {PathTree} tree */
  constructor(tree) {
    this.tree = tree;
  }

  /**
   * Has the program crawled when a scope is next read. Scopes and bindings that are still there stay the same objects.
   * @param {Path} program
   */
  invalidate(program) {
    for (const scope of this.#listed.splice(0)) {
      for (const name in scope._bindings) {
        const binding = scope._bindings[name];
        if (binding && !(binding instanceof Variable)) this.#earlier.set(binding.identifier, binding);
      }
    }
    this.#uncrawled = program;
    this.generation++;
    this.#new.length = 0;
    this.#undeclared.clear();
    this.#gone.length = 0;
    this.#awaited.clear();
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
    if (this.#uncrawled && this.#listed.length === 0) return void this.#gone.push(declaration);
    for (const identifier of identifiersOf(declaration)) {
      this.#undeclared.add(identifier);
      for (const { _bindings: bindings } of this.#listed) {
        if (bindings && bindings[identifier.name]?.identifier === identifier) delete bindings[identifier.name];
      }
    }
  }

  /**
   * Gives an enum or a namespace its binding. In Babel it has none until the walk has come to it and lowered it.
   * @param {any} declaration
   */
  declare({ id }) {
    this.#reached.add(id);
    const [variable, scope] = this.#awaited.get(id) ?? [];
    if (variable && scope?._bindings) scope._bindings[id.name] ??= bindingFor(variable, scope);
  }

  /** Does the crawls that are due. */
  update() {
    if (this.#uncrawled) {
      const program = this.#uncrawled;
      this.#uncrawled = undefined;
      this.#regions.clear();
      const crawl = () => new Crawl(program);
      // Babel crawls before any plugin runs, and plugins count on that.
      this.#applyCrawl(this.tree.keeper?.withoutEdits(crawl) ?? crawl(), program.scope, false);
      this.#countFormerExports(program);
    }
    this.tree.reconnectInserted();
    while (this.#new.length > 0) {
      for (const path of this.#new.splice(0)) if (path.node) this.#crawlIfNew(path.scope);
    }
  }

  /**
   * `const a = exports.a = 1` has no reference to `a`. In Babel the export still counts as one, so plugins keep it.
   * @param {Path} program
   */
  #countFormerExports(program) {
    const variables = this.#regions.get(program.node)?.variables;
    for (const { declaration, specifiers = [] } of this.formerExports) {
      const locals = declaration ? identifiersOf(declaration) : specifiers.map((/** @type {any} */ it) => it.local);
      for (const variable of locals.map((/** @type {any} */ { name }) => variables?.get(name))) {
        if (variable?.place.node.type === "VariableDeclarator") variable.uses.push(variable.place.up);
      }
    }
  }

  /** Lists the name of every variable in the program's `references`. Few plugins read those. */
  listNames() {
    this.update();
    if (this.#unlisted.length === 0) return;
    for (const [program, { regions }] of this.#unlisted.splice(0)) {
      const references = program._table("references");
      for (const { variables } of regions.values()) for (const name of variables?.keys() ?? []) references[name] = true;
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
    if (scope.path.node) this.#applyCrawl(new Crawl(scope.path), scope, true);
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

  /**
   * @param {Record<string, any>} table That of the scope.
   * @param {string} name
   * @param {Scope} scope
   */
  bindingIn(table, name, scope) {
    const entry = table[name];
    if (!(entry instanceof Variable)) return entry;
    return (table[name] = bindingFor(entry, scope, this.#earlier.get(entry.identifier)));
  }

  /**
   * Gives the `_bindings` of a scope, which it fills first if they are out of date.
   * @param {Scope} scope
   * @returns {Record<string, any>}
   */
  tableOf(scope) {
    if (this.#new.length > 0) this.update();
    const isGone = scope.path.node !== scope.block;
    if (scope._bindings !== undefined && (scope._generation === this.generation || isGone)) return scope._bindings;
    const region = (isGone ? undefined : this.#declarationsOf(scope)) ?? this.regionOf(scope);
    if (scope._bindings !== undefined && scope._generation === this.generation) return scope._bindings;
    while (this.#gone.length > 0)
      for (const identifier of identifiersOf(this.#gone.pop())) this.#undeclared.add(identifier);
    const bindings = (scope.bindings = emptyTable());
    scope._hasVariables = true;
    this.#listed.push(scope);
    for (const [name, variable] of region.variables ?? []) {
      const { identifier } = variable;
      if (isMerging(variable.place.node) && !this.#reached.has(identifier))
        this.#awaited.set(identifier, [variable, scope]);
      else if (!this.#undeclared.has(identifier)) bindings[name] = variable;
    }
    // The scope of a class lists the binding that its name has outside.
    const name = scope.block.type === "ClassDeclaration" && scope.block.id;
    const outer = name && scope.parent?.getBinding(name.name);
    if (outer && outer.identifier === name) bindings[name.name] = outer;
    return bindings;
  }

  /**
   * What the crawl of the whole program knows of a variable that the crawl of its scope has found.
   * @param {any} identifier Its declaration.
   * @param {Scope} scope
   */
  findCounted(identifier, scope) {
    const { variables } = this.regionOf(scope);
    const same = variables?.get(identifier.name);
    return same?.identifier === identifier
      ? same
      : [...(variables?.values() ?? [])].find((other) => other.identifier === identifier);
  }

  /**
   * The variables of one scope, if there has been no crawl and they can be told without one.
   * @param {Scope} scope
   */
  #declarationsOf(scope) {
    const { keeper } = this.tree;
    if (!this.#uncrawled || !keeper) return undefined;
    this.tree.reconnectInserted();
    if (this.#new.length > 0) return undefined;
    const crawl = new Crawl(scope.path, true);
    return crawl.read?.some((node) => keeper.isEdited(node)) ? undefined : crawl.regions.get(scope.block);
  }

  /** @param {Scope} scope */
  #crawlIfNew(scope) {
    if (!this.#regions.has(scope.block) && scope.path.node === scope.block)
      this.#applyCrawl(new Crawl(scope.path), scope, false);
  }

  /**
   * Puts what a crawl has found in place of what was known of that part of the tree.
   * @param {Crawl} crawl
   * @param {any} root
   * @param {boolean} isAfresh Whether the bindings that have been listed go too.
   */
  #applyCrawl(crawl, root, isAfresh) {
    const { tree } = this;
    let program = root;
    while (program.parent) program = program.parent;
    const outer = root.parent;
    // As in Babel, a crawl of the whole program forgets the names that earlier ones have found.
    if (!outer) this.#unlisted.length = 0;
    this.#unlisted.push([program, crawl]);
    for (const [node, region] of crawl.regions) {
      this.#regions.set(node, region);
      const scope = this.#scopes.get(node);
      if (scope) scope._labels = undefined;
      if (scope && isAfresh) scope._bindings = undefined;
    }
    if (!outer) program.globals = emptyTable();
    for (const [name, variable] of (outer && crawl.outside.variables) ?? []) {
      const scope = variable.kind === "var" ? (outer.getFunctionParent() ?? program) : outer.getBlockParent();
      program._table("references")[name] = true;
      scope.bindings[name] ??= bindingFor(variable, scope);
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
