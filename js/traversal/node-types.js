// What the walks need to know of each type of node.
"use strict";
const { FLIPPED_ALIAS_KEYS, VISITOR_KEYS } = require("@babel/types");

/**
 * @template Extra
 * @typedef {{ child(node: any, key: string, index: number, extra: Extra): boolean | void }} ChildVisitor `index` is -1
 *   outside lists.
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
  }

  /**
   * A third of all nodes are identifiers, and few of those have a child.
   * @param {any} node
   */
  mayHaveChildren(node) {
    return this.name === "Identifier" ? Boolean(node.typeAnnotation || node.decorators) : this.keys.length > 0;
  }

  /**
   * Gives a visitor each child of a node until it answers `true`, and tells whether it did.
   * @template Extra
   * @param {any} node
   * @param {ChildVisitor<Extra>} visitor
   * @param {Extra} extra
   */
  someChild(node, visitor, extra) {
    const { keys } = this;
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at];
      const value = node[key];
      if (Array.isArray(value)) {
        for (let index = 0; index < value.length; index++) {
          if (value[index] && visitor.child(value[index], key, index, extra)) return true;
        }
      } else if (value && visitor.child(value, key, -1, extra)) {
        return true;
      }
    }
    return false;
  }

  /** @param {string} alias */
  is(alias) {
    return /** @type {string[]} */ (FLIPPED_ALIAS_KEYS[alias]).includes(this.name);
  }
}

/** Calls a function for the children of nodes, for the walks that are too rare to be worth a class of their own. */
class Children {
  /** @param {ChildVisitor<any>["child"]} child Its last argument is the parent. */
  constructor(child) {
    this.child = child;
  }

  /**
   * Goes on until the function gives `true`, and tells whether it did.
   * @param {any} parent
   * @returns {boolean}
   */
  some(parent) {
    return typeOf(parent).someChild(parent, this, parent);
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
