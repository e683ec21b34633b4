// Finds the variables of a tree and their uses, by the rules of Babel's scopes. It reads plain nodes and makes no paths:
// it only notes where things are, so that `scopes.js` can make the few objects that a plugin asks for.
"use strict";
const types = require("@babel/types");
const { keepAsSample } = require("../hidden-classes.js");
const { typeOf } = require("./node-types.js");
const { Place } = require("./place.js");

/** @import { ChildVisitor, NodeType } from "./node-types.js" */
/** @import { Path } from "./path.js" */
/** @typedef {Place<Region>} Site Where the crawl has met a node. */

const { isFunction, isMethod, isReferenced, isScope, react } = types;
const NOT_LOCAL = Symbol.for("should not be considered a local binding");

/** What becomes a `Scope`. */
class Region {
  /** @type {Map<string, Variable> | undefined} */
  variables = undefined;
  /** @type {Site[] | undefined} */
  labels = undefined;

  /**
   * @param {Site | undefined} place
   * @param {Region | undefined} outer
   * @param {{ isFunctionParent: boolean, isBlockParent: boolean, isPattern?: boolean }} traits
   */
  constructor(place, outer, { isFunctionParent, isBlockParent, isPattern = false }) {
    this.place = place;
    this.outer = outer;
    this.isPattern = isPattern;
    /** Where `var` declares. @type {Region} */
    this.function = isFunctionParent || !outer ? this : outer.function;
    /** Where `let` declares. @type {Region} */
    this.block = isBlockParent || !outer ? this : outer.block;
  }
}

/** What becomes a `Binding`. */
class Variable {
  /** @type {Site[]} */
  uses = [];
  /** @type {Site[] | undefined} */
  writes = undefined;

  /**
   * @param {any} identifier
   * @param {string} kind
   * @param {Site} place Its declaration.
   * @param {boolean} isCounted Whether its crawl has looked for uses.
   */
  constructor(identifier, kind, place, isCounted) {
    /** @type {string} */
    this.name = identifier.name;
    this.identifier = identifier;
    this.kind = kind;
    this.place = place;
    this.isCounted = isCounted;
  }
}

/** @typedef {{ name: string, identifier: any, place: Site, isWrite: boolean }} FreeUse */

class Crawl {
  /** Stands for all the scopes around the crawled node. */
  outside = new Region(undefined, undefined, { isFunctionParent: true, isBlockParent: true });
  /** By the node that opens it. @type {Map<unknown, Region>} */
  regions = new Map();
  /** The uses of variables that the crawled node does not declare. @type {FreeUse[]} */
  free = [];
  /** @type {Site[]} */
  exports = [];
  /** @type {Site[]} */
  references = [];
  /** @type {Site[]} */
  assignments = [];
  /** The other ways to write: `++`, `delete` and the head of a loop. @type {Site[]} */
  updates = [];
  /** The enums and namespaces. Each may share its name with another declaration, which then comes first. @type {Site[]} */
  merging = [];

  /**
   * @param {Path} root
   * @param {boolean} [isShallow] Whether to find only the declarations of that scope. Expressions are then passed over.
   */
  constructor(root, isShallow = false) {
    /** The nodes that a shallow crawl has read. @type {unknown[] | undefined} */
    this.read = isShallow ? [] : undefined;
    keepAsSample(this);
    this.#visit(Place.of(root, this.outside), typeOf(root.node), root.parent);
    for (const place of this.merging) {
      const region = place.region.block;
      const kind = region.place?.node.type === "Program" ? "var" : "let";
      if (!region.variables?.has(place.node.id.name)) this.declare(region, kind, place.node.id, place);
    }
    if (isShallow) return;

    for (const place of this.exports) {
      const { declaration } = place.node;
      const names = declaration.id ? [declaration.id.name] : Object.keys(types.getBindingIdentifiers(declaration));
      for (const name of names) this.#resolve(name, place.region)?.uses.push(place);
    }
    for (const place of this.assignments) this.#write(place, true);
    for (const place of this.references) {
      const { name } = place.node;
      const variable = this.#resolve(name, place.region);
      if (variable) variable.uses.push(place);
      else this.free.push({ name, identifier: place.node, place, isWrite: false });
    }
    for (const place of this.updates) this.#write(place, false);
  }

  /** @type {ChildVisitor<Site>["child"]} */
  child(node, key, index, up) {
    const type = typeOf(node);
    if (this.read !== undefined && !type.mayDeclare) return;
    const isName =
      type.name === "Identifier" &&
      (key === "property" || (key === "key" && up.node.type === "ObjectProperty")) &&
      !up.node.computed;
    if (isName || (type.keys.length === 0 && type.name !== "JSXIdentifier") || type.name === "TSTypeAnnotation") {
      return;
    }
    const isOutside = key === "discriminant" || ((key === "key" || key === "decorators") && isMethod(up.node));
    this.#visit(new Place(node, up, key, index, (isOutside && up.region.outer) || up.region), type, up.node);
  }

  /**
   * @param {Site} place
   * @param {NodeType} type
   * @param {any} parent
   */
  #visit(place, type, parent) {
    const { node } = place;
    if (type.mayBeScope && (!place.up || isScope(node, parent))) {
      this.regions.set(node, (place.region = new Region(place, place.region, traitsOf(type))));
    }
    if (type.crawlRule === undefined) type.crawlRule = ruleOf(type);
    if (type.crawlRule !== null) type.crawlRule(this, place, node, parent);
    this.read?.push(node);
    const isInner = this.read !== undefined && place.up !== undefined && place.region.function.place === place;
    if (!isInner) type.someChild(node, this, place);
  }

  /**
   * Declares the variables that a node binds.
   * @param {Region} region
   * @param {string} kind
   * @param {any} node
   * @param {Site} place
   */
  declare(region, kind, node, place) {
    if (!node) return;
    if (node.type !== "Identifier") {
      for (const identifier of identifiersOf(node, this.read)) this.declare(region, kind, identifier, place);
      return;
    }
    this.read?.push(node);
    const earlier = (region.variables ??= new Map()).get(node.name);
    if (!earlier) region.variables.set(node.name, new Variable(node, kind, place, !this.read));
    else if (earlier.identifier !== node) (earlier.writes ??= []).push(place);
  }

  /**
   * @param {string} name
   * @param {Region} from
   */
  #resolve(name, from) {
    let isFromPattern = false;
    for (let region = from; region.outer !== undefined; region = region.outer) {
      const variable = region.variables?.get(name);
      // The default of a parameter does not see the variables of the body.
      if (variable && !(isFromPattern && isOfBody(variable))) return variable;
      if (name === "arguments" && !variable && hasOwnArguments(region.place?.node)) break;
      isFromPattern = region.isPattern;
    }
    return undefined;
  }

  /**
   * @param {Site} place
   * @param {boolean} makesGlobals
   */
  #write(place, makesGlobals) {
    for (const identifier of targetsOf(place.node)) {
      const { name } = identifier;
      const variable = this.#resolve(name, place.region);
      if (variable) (variable.writes ??= []).push(place);
      else this.free.push({ name, identifier: makesGlobals ? identifier : undefined, place, isWrite: true });
    }
  }
}

/**
 * The identifiers that a pattern or a declaration binds. Those nearer the top come first, as in Babel.
 * @param {any} root
 * @param {unknown[]} [read] Gets the nodes that have been looked at.
 */
function identifiersOf(root, read) {
  const found = [];
  const nodes = [root];
  for (const node of nodes) {
    const type = node?.type;
    if (node) read?.push(node);
    if (type === "Identifier") found.push(node);
    else if (type === "ObjectProperty") nodes.push(node.value);
    else if (type === "ObjectPattern") for (const property of node.properties) nodes.push(property);
    else if (type === "ArrayPattern") for (const element of node.elements) nodes.push(element);
    else if (type === "AssignmentPattern") nodes.push(node.left);
    else if (type === "RestElement") nodes.push(node.argument);
    else if (node) found.push(...Object.values(types.getOuterBindingIdentifiers(node, true)).flat());
  }
  return found;
}

/**
 * The identifiers that an assignment, an update or the head of a loop writes.
 * @param {any} node
 * @returns {any[]}
 */
function targetsOf(node) {
  const target = node.left ?? node.argument;
  if (target.type === "MemberExpression") return [];
  return target.type === "Identifier" ? [target] : Object.values(types.getAssignmentIdentifiers(node));
}

/** @param {Variable} variable */
const isOfBody = ({ kind, place }) => kind !== "param" && kind !== "local" && place.node.type !== "CatchClause";

/** @param {any} node */
const hasOwnArguments = (node) => isFunction(node) && node.type !== "ArrowFunctionExpression";

/** @type {Map<NodeType, ConstructorParameters<typeof Region>[2]>} */
const traits = new Map();

/** @param {NodeType} type */
function traitsOf(type) {
  let found = traits.get(type);
  if (!found) {
    const isFunctionParent = type.is("FunctionParent") || type.name === "Program";
    found = { isFunctionParent, isBlockParent: type.is("BlockParent"), isPattern: type.is("Pattern") };
    traits.set(type, found);
  }
  return found;
}

/** @typedef {(crawl: Crawl, place: Site, node: any, parent: any) => void} Rule */

/** @param {Site} place The place of a node that opens a scope. */
const blockAround = ({ region }) => /** @type {Region} */ (region.outer).block;

/** @type {Rule} */
function noteReference(crawl, place, node, parent) {
  const isOfAlias =
    parent.type === "TSImportEqualsDeclaration" || (parent.type === "TSQualifiedName" && place.key === "right");
  const grandparent = place.up?.up?.node ?? place.up?.path?.parent;
  if (!isOfAlias && isReferenced(node, parent, grandparent)) crawl.references.push(place);
}

/** @type {Rule} */
function declareFunction(crawl, place, node) {
  const { region } = place;
  if (node.type === "FunctionDeclaration") crawl.declare(blockAround(place), "hoisted", node.id, place);
  node.params?.forEach((/** @type {any} */ written, /** @type {number} */ index) => {
    const param = written.type === "TSParameterProperty" ? written.parameter : written;
    crawl.declare(region, "param", param, new Place(param, place, "params", index, region));
  });
  if (node.type === "FunctionExpression") declareOwnName(crawl, place, node, undefined);
}

/** @type {Rule} */
function declareOwnName(crawl, place, { id }) {
  if (!id?.[NOT_LOCAL]) crawl.declare(place.region, "local", id, place);
}

/** @param {any} node */
const isMerging = (node) =>
  (node?.type === "TSEnumDeclaration" || node?.type === "TSModuleDeclaration") &&
  !node.declare &&
  Boolean(node.id.name);

/** @type {Rule} */
function noteMerging(crawl, place, node, parent) {
  if (isMerging(node) && parent.type !== "TSModuleDeclaration") crawl.merging.push(place);
}

/** @type {Rule} */
function noteExport(crawl, place, { declaration }) {
  const isNamed = (types.isFunctionDeclaration(declaration) || types.isClassDeclaration(declaration)) && declaration.id;
  if (isNamed || types.isVariableDeclaration(declaration) || isMerging(declaration)) crawl.exports.push(place);
}

/** @type {Rule} */
function noteLoopHead(crawl, place, { left }) {
  if (left?.type !== "VariableDeclaration") crawl.updates.push(place);
}

/** @param {unknown} importKind */
const isTypeKind = (importKind) => importKind === "type" || importKind === "typeof";

/** @type {Rule} */
function declareImport(crawl, place, node, parent) {
  const kind = isTypeKind(node.importKind) || isTypeKind(parent.importKind) ? "unknown" : "module";
  crawl.declare(place.region.block, kind, node.local, place);
}

/** @type {Record<string, Rule | null>} */
const RULES = {
  Identifier: noteReference,
  JSXIdentifier(crawl, place, node, parent) {
    if (parent.type === "JSXMemberExpression" || !react.isCompatTag(node.name)) {
      noteReference(crawl, place, node, parent);
    }
  },
  VariableDeclaration: null,
  VariableDeclarator(crawl, place, node, { kind }) {
    const region = kind === "var" ? place.region.function : place.region.block;
    crawl.declare(region, kind === "var" || kind === "let" ? kind : "const", node.id, place);
  },
  ClassDeclaration(crawl, place, { id, declare }) {
    if (!declare) crawl.declare(blockAround(place), "let", id, place);
  },
  ClassExpression: declareOwnName,
  CatchClause: (crawl, place, node) => crawl.declare(place.region, "let", node.param, place),
  ImportDeclaration: null,
  ImportSpecifier: declareImport,
  ImportDefaultSpecifier: declareImport,
  ImportNamespaceSpecifier: declareImport,
  ExportAllDeclaration: null,
  ExportNamedDeclaration: noteExport,
  ExportDefaultDeclaration: noteExport,
  TSEnumDeclaration: noteMerging,
  TSModuleDeclaration: noteMerging,
  LabeledStatement: (_, place) => void (place.region.block.labels ??= []).push(place),
  AssignmentExpression: (crawl, place) => void crawl.assignments.push(place),
  UpdateExpression: (crawl, place) => void crawl.updates.push(place),
  UnaryExpression: (crawl, place, node) => void (node.operator === "delete" && crawl.updates.push(place)),
  ForInStatement: noteLoopHead,
  ForOfStatement: noteLoopHead,
};

/**
 * @param {NodeType} type
 * @returns {Rule | null}
 */
function ruleOf(type) {
  if (Object.hasOwn(RULES, type.name)) return RULES[type.name];
  if (type.is("Function")) return declareFunction;
  return type.is("Declaration")
    ? (crawl, place, node) => crawl.declare(place.region.function, "unknown", node, place)
    : null;
}

module.exports = { Crawl, Region, Variable, identifiersOf, isMerging, isTypeKind };
