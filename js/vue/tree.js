// The tree that a user's `nodeTransforms` work on, and its way back to the native compiler.
//
// Vue rewrites the expressions of a node, and makes code for it, while the transforms run. shinar does both later. So
// what Vue would have rewritten by then is sealed, and a transform that looks inside it is left to Vue's compiler.
"use strict";

/** @typedef {Record<string, any>} Node */

/** Vue's `NodeTypes`. */
const TYPE = /** @type {const} */ ({
  ROOT: 0,
  ELEMENT: 1,
  TEXT: 2,
  COMMENT: 3,
  EXPRESSION: 4,
  INTERPOLATION: 5,
  ATTRIBUTE: 6,
  DIRECTIVE: 7,
  IF: 9,
  BRANCH: 10,
  FOR: 11,
});
/** Vue's `ElementTypes.TEMPLATE`. */
const TEMPLATE = 3;

/** The element and the directive that a branch or a loop was made of. */
const ORIGIN = Symbol("origin");

/** Its message says what a transform did, and completes "because one of the nodeTransforms". */
class NeedsVue extends Error {
  /**
   * The last one, in case a transform has caught it.
   * @type {NeedsVue | undefined}
   */
  static last;

  /** @param {string} deed */
  constructor(deed) {
    super(deed);
    NeedsVue.last = this;
  }
}

/**
 * Makes any use of these properties fail.
 * @param {object} target
 * @param {string[]} keys
 * @param {string} owner
 */
function forbid(target, keys, owner) {
  for (const key of keys) {
    const refuse = () => {
      throw new NeedsVue(`uses ${owner}.${key}`);
    };
    Object.defineProperty(target, key, { get: refuse, set: refuse });
  }
}

/** Vue's `SourceLocation`, of which only the offsets are known until more is asked for. */
class Location {
  #text;

  /**
   * @param {string} text
   * @param {[number, number]} range
   */
  constructor(text, range) {
    this.#text = text;
    this.range = range;
  }

  /** @param {number} offset */
  #position(offset) {
    const lines = this.#text.slice(0, offset).split("\n");
    return { offset, line: lines.length, column: lines[lines.length - 1].length + 1 };
  }

  get start() {
    return this.#position(this.range[0]);
  }

  get end() {
    return this.#position(this.range[1]);
  }

  get source() {
    return this.#text.slice(...this.range);
  }
}

class Element {
  /**
   * @param {Node} outline
   * @param {string} source
   */
  constructor({ ns, tag, tagType, isSelfClosing, props = [], children = [], loc }, source) {
    this.type = TYPE.ELEMENT;
    this.ns = ns;
    this.tag = tag;
    this.tagType = tagType;
    this.isSelfClosing = isSelfClosing;
    this.props = props.map((/** @type {Node} */ prop) => complete(prop, source));
    this.children = children.map((/** @type {Node} */ child) => complete(child, source));
    this.loc = new Location(source, loc);
  }
}
forbid(Element.prototype, ["codegenNode", "ssrCodegenNode"], "node");

class Expression {
  /**
   * @param {Node} outline
   * @param {string} source
   */
  constructor({ content, isStatic, constType, loc }, source) {
    this.type = TYPE.EXPRESSION;
    this.content = content;
    this.isStatic = isStatic;
    this.constType = constType;
    this.loc = new Location(source, loc);
  }
}
forbid(Expression.prototype, ["ast"], "expression");

/** An expression, or the value of an attribute, that Vue would have turned into code. It can be moved and dropped. */
class Sealed {
  #inside;

  /**
   * @param {Node | undefined} inside
   * @param {Node} owner
   */
  constructor(inside, owner) {
    this.#inside = inside;
    this.loc = (inside ?? owner).loc;
  }

  /**
   * @param {Node | undefined} value
   * @param {Node} owner
   */
  static of(value, owner) {
    if (value && value.type !== TYPE.EXPRESSION && value.type !== TYPE.TEXT) throw new NeedsVue("makes an expression");
    return new Sealed(value, owner);
  }

  /** @param {unknown} sealed */
  static open(sealed) {
    // Vue takes an expression that is added this late for finished code.
    if (!(sealed instanceof Sealed)) throw new NeedsVue("makes an expression, a style or the URL of an asset");
    return sealed.#inside;
  }
}
forbid(Sealed.prototype, ["type", "content", "children", "isStatic", "constType", "ast", "identifiers"], "expression");

/**
 * Gives a node of the native outline the rest of Vue's shape.
 * @param {Node} node
 * @param {string} source
 * @returns {Node}
 */
function complete(node, source) {
  if (node.type === TYPE.ELEMENT) return new Element(node, source);
  if (node.type === TYPE.EXPRESSION) return new Expression(node, source);
  const part = (/** @type {Node | undefined} */ outline) => outline && complete(outline, source);
  node.loc = new Location(source, node.loc);
  if (node.type === TYPE.ROOT) {
    node.source = source;
    node.children = node.children?.map(part) ?? [];
  } else if (node.type === TYPE.INTERPOLATION) {
    node.content = part(node.content);
  } else if (node.type === TYPE.ATTRIBUTE) {
    node.nameLoc = new Location(source, node.nameLoc);
    node.value = part(node.value);
  } else if (node.type === TYPE.DIRECTIVE) {
    node.arg = part(node.arg);
    node.exp = part(node.exp);
    node.modifiers = node.modifiers?.map(part) ?? [];
    const loop = node.forParseResult;
    if (loop) for (const key of ["source", "value", "key", "index"]) loop[key] = part(loop[key]);
  }
  return node;
}

/**
 * Says whether Vue turns the value of an attribute into code, as it does a style or the URL of an asset.
 * @typedef {(attribute: Node) => boolean} IsCode
 */

/**
 * @param {Node} node
 * @param {IsCode} isCode
 */
function seal(node, isCode) {
  const sealed = (/** @type {Node | undefined} */ value, owner = node) =>
    value instanceof Sealed ? value : Sealed.of(value, owner);
  if (node.type === TYPE.INTERPOLATION) node.content = sealed(node.content);
  if (node.type !== TYPE.ELEMENT) return;
  for (const prop of node.props) {
    if (prop.type === TYPE.ATTRIBUTE) {
      if (prop.value && (prop.value instanceof Sealed || isCode(prop))) prop.value = sealed(prop.value);
      continue;
    }
    // Vue has given `:a` the value `a`.
    if (prop.exp || prop.name === "bind") prop.exp = sealed(prop.exp, prop);
    if (prop.arg && !(prop.arg instanceof Sealed) && !prop.arg.isStatic) prop.arg = sealed(prop.arg);
  }
}

/** @param {Node} node */
const rangeOf = ({ loc }) => loc?.range ?? [loc?.start?.offset ?? 0, loc?.end?.offset ?? 0];

/** @param {Node | undefined} text */
const textOf = (text) => text && [text.content, rangeOf(text)];

/** @param {Node | undefined} expression */
const expressionOf = (expression) =>
  expression && [expression.content, rangeOf(expression), Boolean(expression.isStatic)];

/**
 * @param {Node} prop
 * @param {IsCode} isCode
 */
function propOf(prop, isCode) {
  const { name, value, arg, exp, modifiers, forParseResult: loop } = prop;
  if (prop.type === TYPE.ATTRIBUTE) {
    const text = value && (value instanceof Sealed || isCode(prop)) ? Sealed.open(value) : value;
    return { attribute: [name, textOf(text), rangeOf(prop)] };
  }
  const directive = {
    name,
    argument: expressionOf(arg && (arg instanceof Sealed || !arg.isStatic) ? Sealed.open(arg) : arg),
    modifiers: modifiers.map((/** @type {Node} */ modifier) => modifier.content),
    expression: expressionOf(exp && Sealed.open(exp)),
    iteration: loop && [expressionOf(loop.source), [loop.value, loop.key, loop.index].map(expressionOf)],
    range: rangeOf(prop),
  };
  return { directive };
}

/**
 * The nodes as `crates/node/src/vue/tree.rs` reads them. Branches and loops become elements with directives again.
 * @param {Node} root
 * @param {IsCode} isCode
 */
function flatten(root, isCode) {
  /** @type {object[]} */
  const list = [];

  /**
   * Gives the number of siblings that the nodes have become.
   * @param {Node[]} nodes
   * @returns {number}
   */
  const addAll = (nodes) => nodes.reduce((count, node) => count + add(node, []), 0);

  /**
   * @param {Node} node
   * @param {Node[]} directives Those of the branch and the loop around it.
   * @returns {number}
   */
  function add(node, directives) {
    switch (node.type) {
      case TYPE.TEXT:
        list.push({ text: textOf(node) });
        return 1;
      case TYPE.COMMENT:
        list.push({ comment: textOf(node) });
        return 1;
      case TYPE.INTERPOLATION:
        list.push({ interpolation: [expressionOf(Sealed.open(node.content)), rangeOf(node)] });
        return 1;
      case TYPE.ELEMENT:
        return addElement(node, directives, node.children);
      case TYPE.IF:
        return addAll(node.branches);
    }
    const origin = /** @type {any} */ (node)[ORIGIN];
    if (!origin) throw new NeedsVue(`makes a node of the type ${node.type}`);
    const all = [...directives, origin.directive];
    const count = addAll(origin.comments);
    if (origin.isTemplate) return count + addElement(origin.element, all, node.children);
    const [only, ...more] = node.children;
    if (more.length > 0 || (only?.type !== TYPE.ELEMENT && only?.type !== TYPE.FOR))
      throw new NeedsVue("takes an element away from its v-if or v-for");
    return count + add(only, all);
  }

  /**
   * @param {Node} node
   * @param {Node[]} directives
   * @param {Node[]} children
   */
  function addElement(node, directives, children) {
    const props = [...directives, ...node.props].map((prop) => propOf(prop, isCode));
    const element = {
      tag: node.tag,
      kind: node.tagType ?? 0,
      ns: node.ns ?? 0,
      props,
      children: 0,
      range: rangeOf(node),
    };
    list.push({ element });
    element.children = addAll(children);
    return 1;
  }

  addAll(root.children);
  return list;
}

module.exports = { NeedsVue, ORIGIN, TEMPLATE, TYPE, complete, flatten, forbid, seal };
