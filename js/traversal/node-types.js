// What the walks need to know of each type of node.
"use strict";
const { FLIPPED_ALIAS_KEYS, VISITOR_KEYS } = require("@babel/types");

/**
 * @template Extra
 * @typedef {{ field(value: any, key: string, extra: Extra): boolean }} FieldVisitor `value` is a node or a list.
 */

class NodeType {
  /** The number of the walk that has last looked for its handlers. */
  walk = 0;
  /** Where that walk keeps them, or -1. A type must not hold them itself, since they would keep a whole tree alive. */
  slot = -1;
  /** Its part in the crawl of scopes, which `crawl.js` fills in. @type {Function | null | undefined} */
  crawlRule = undefined;
  /** Its part in the removal of types, which the host fills in. @type {Function | null | undefined} */
  eraseRule = undefined;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    /** @type {string[]} */
    this.keys = VISITOR_KEYS[name] ?? [];
    this.mayBeScope = this.is("Scopable") || this.is("Pattern");
    /** Whether it may declare a variable of the scope around it, or hold a node that does. */
    this.mayDeclare =
      (this.is("Statement") && name !== "ExpressionStatement" && name !== "ReturnStatement") ||
      this.is("ModuleSpecifier") ||
      ["VariableDeclarator", "SwitchCase", "CatchClause"].includes(name);
    this.someField = compileFieldLoop(this);
  }

  /** @param {string} alias */
  is(alias) {
    return /** @type {string[]} */ (FLIPPED_ALIAS_KEYS[alias]).includes(this.name);
  }
}

/**
 * Makes a function that calls `visitor.field` for each field with children until that gives `true`, and tells whether it
 * did. A loop over the keys would read every field of every type at one place in the code, which V8 cannot make fast.
 * @param {NodeType} type
 * @returns {<Extra>(node: any, visitor: FieldVisitor<Extra>, extra: Extra) => boolean}
 */
function compileFieldLoop({ name, keys }) {
  const steps = keys
    .map((key) => JSON.stringify(key))
    .map((key) => `if ((value = node[${key}]) && visitor.field(value, ${key}, extra)) return true;`);
  // Functions with the same text would share what V8 learns about them.
  const label = keys.length > 0 ? JSON.stringify(name) : "";
  const body = `${label}; let value; ${steps.join("\n")} return false;`;
  return /** @type {any} */ (new Function("node", "visitor", "extra", body));
}

/** Calls a function for the children of nodes, for the walks that are too rare to be worth a class of their own. */
class Children {
  /** @param {(node: any, key: string, index: number, parent: any) => boolean | void} visit `index` is -1 outside lists. */
  constructor(visit) {
    this.visit = visit;
  }

  /**
   * Goes on until the function gives `true`, and tells whether it did.
   * @param {any} parent
   * @returns {boolean}
   */
  some(parent) {
    return typeOf(parent).someField(parent, this, parent);
  }

  /** @type {FieldVisitor<unknown>["field"]} */
  field(value, key, parent) {
    if (!Array.isArray(value)) return this.visit(value, key, -1, parent) === true;
    for (let index = 0; index < value.length; index++) {
      if (value[index] && this.visit(value[index], key, index, parent)) return true;
    }
    return false;
  }
}

/** @type {Map<string, NodeType>} */
const known = new Map();

/**
 * The types that were last found, by a hash of their names. It is several times as fast as the map.
 * @type {NodeType[]}
 */
const recent = new Array(1024).fill(new NodeType("Program"));
known.set("Program", recent[0]);

/** @param {{ type: string }} node */
function typeOf({ type }) {
  const slot = typeof type === "string" ? (type.length * 67 + type.charCodeAt(0) * 11 + type.charCodeAt(3)) & 1023 : 0;
  return recent[slot].name === type ? recent[slot] : (recent[slot] = lookUp(type));
}

/** @param {string} name */
function lookUp(name) {
  let found = known.get(name);
  if (found === undefined) known.set(name, (found = new NodeType(name)));
  return found;
}

/** Has the definitions of @babel/types read again. */
function forgetTypes() {
  known.clear();
  recent.fill(lookUp("Program"));
}

/**
 * Calls `visit` with a node and each node below it. It goes no further down from a node for which that gives `false`.
 * @param {any} root
 * @param {(node: any) => boolean | void} visit
 */
function forEachNode(root, visit) {
  /** @type {Children} */
  const children = new Children((node) => visit(node) !== false && children.some(node));
  if (visit(root) !== false) children.some(root);
}

module.exports = { Children, NodeType, forEachNode, forgetTypes, typeOf };
