// What the walks need to know of each type of node.
"use strict";
const { FLIPPED_ALIAS_KEYS, VISITOR_KEYS } = require("@babel/types");

/**
 * @template Extra
 * @typedef {{ child(node: any, key: string, index: number, extra: Extra): boolean }} ChildVisitor
 */

class NodeType {
  /** The visitor that `handlers` has last been looked up in. @type {object | undefined} */
  visitor = undefined;
  /** @type {{ enter?: Function[], exit?: Function[] } | undefined} */
  handlers = undefined;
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
    /**
     * Calls `visitor.child` for each child until that gives `true`, and tells whether it did. `index` is -1 outside lists.
     * @type {<Extra>(node: any, visitor: ChildVisitor<Extra>, extra: Extra) => boolean}
     */
    this.someChild = compileChildLoop(this.keys);
  }

  /** @param {string} alias */
  is(alias) {
    return /** @type {string[]} */ (FLIPPED_ALIAS_KEYS[alias]).includes(this.name);
  }
}

/**
 * A loop over the keys would read every field of every type at one place in the code, which V8 cannot make fast.
 * @param {string[]} keys
 * @returns {any}
 */
function compileChildLoop(keys) {
  const steps = keys.map((name) => {
    const key = JSON.stringify(name);
    return `if ((value = node[${key}])) {
      if (!Array.isArray(value)) {
        if (visitor.child(value, ${key}, -1, extra)) return true;
      } else {
        for (let index = 0; index < value.length; index++) {
          const item = value[index];
          if (item && visitor.child(item, ${key}, index, extra)) return true;
        }
      }
    }`;
  });
  return new Function("node", "visitor", "extra", `let value; ${steps.join("\n")} return false;`);
}

/** @type {Map<string, NodeType>} */
const known = new Map();

/** @param {{ type: string }} node */
function typeOf({ type }) {
  let found = known.get(type);
  if (found === undefined) known.set(type, (found = new NodeType(type)));
  return found;
}

/** Has the definitions of @babel/types read again. */
const forgetTypes = () => known.clear();

/**
 * Calls `visit` with a node and each node below it. It goes no further down from a node for which that gives `false`.
 * @param {any} root
 * @param {(node: any) => boolean | void} visit
 */
function forEachNode(root, visit) {
  /** @type {ChildVisitor<void>} */
  const visitor = { child: (node) => visit(node) !== false && typeOf(node).someChild(node, visitor, undefined) };
  visitor.child(root, "", -1);
}

module.exports = { NodeType, forEachNode, forgetTypes, typeOf };
