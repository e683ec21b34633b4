// Writes the nodes that plugins have made or changed, in the form that `crates/bridge/src/edits.rs` reads.
"use strict";
const { NODE_FIELDS, VISITOR_KEYS, isExpression } = require("@babel/types");
const { keepAsSample } = require("../hidden-classes.js");
const { NATIVE_SHAPES, rawOf } = require("./native-shapes.js");
const { FLAGS, KINDS, OPERATORS, erasableFields } = require("./schema.js");

/** @import { Mirror } from "./mirror.js" */
/** @import { Kind } from "./schema.js" */
/**
 * @typedef {object} Fault Something that the native tree cannot hold. It matters only if the node is still in use.
 * @property {number} number
 * @property {any} node
 * @property {string} message
 */
/** @typedef {{ name: string, type: string, isErasable: boolean, isRequired: boolean }} Field */
/** @typedef {{ kind: Kind, fields: Field[], flags: [string, number][], untypedFlags: [string, number][] }} Layout */

/** The casts of Flow that only its own parsers make. */
const OTHER_CASTS = ["AsExpression", "AsConstExpression"];
/** The `require` calls of a compiled module have this `_blockHoist`. */
const HOIST_OF_REQUIRES = 3;

/** @type {Map<string, Layout>} */
const layouts = new Map();

/**
 * Gives nothing for a type that the native tree lacks.
 * @param {string} type
 */
function layoutOf(type) {
  const known = layouts.get(type);
  if (known) return known;
  const kind = KINDS.get(type);
  if (!kind) return undefined;
  const erasable = erasableFields(kind);
  const fields = kind.fields.map(([name, fieldType]) => {
    const declared = NODE_FIELDS[type]?.[name];
    const isOfTypes = kind.isTypeSyntax || kind.typeFields.includes(name);
    const isRequired = fieldType === "Node" && Boolean(declared) && !declared.optional && !isOfTypes;
    return { name, type: fieldType, isErasable: erasable.includes(name), isRequired };
  });
  const untypedFlags = kind.flags.filter(([name]) => !erasable.includes(name));
  const layout = { kind, fields, flags: kind.flags, untypedFlags };
  layouts.set(type, layout);
  return layout;
}

/** One file is encoded at a time, so they share this. */
let buffer = new Uint32Array(1 << 12);

class Encoder {
  length = 2;
  /** @type {string[]} */
  strings = [];
  /** The numbers of the nodes that have been written. @type {number[]} */
  written = [];
  /** Those of them that have comments. @type {any[]} */
  commented = [];
  /** @type {Fault[]} */
  faults = [];
  hasMetTypes = false;
  hasMetBlockHoist = false;
  /** @type {Map<string, number>} */
  #indexes = new Map();
  /** The number of the node that is being written. */
  #number = 0;
  /** @type {number[] | undefined} */
  #lineStarts;

  /** @param {Mirror} mirror */
  constructor(mirror) {
    this.mirror = mirror;
    keepAsSample(this);
  }

  get words() {
    return buffer;
  }

  /**
   * Writes the changed nodes, and all the new ones that they lead to.
   * @param {any} program
   * @param {number[]} changed
   */
  writeProgram(program, changed) {
    const { objects } = this.mirror.records;
    // The native tree has only the name of a declaration that is to go.
    this.written = changed.filter((number) => !(this.mirror.isUntyped && KINDS.get(objects[number].type)?.isTypeOnly));
    const root = this.#numberOfChild(program);
    // The list grows as new nodes turn up.
    for (const number of this.written) this.#writeNode((this.#number = number), objects[number]);
    buffer.set([objects.length, root]);
  }

  /** @param {number} word */
  #push(word) {
    if (this.length === buffer.length) {
      const full = buffer;
      (buffer = new Uint32Array(2 * full.length)).set(full);
    }
    buffer[this.length++] = word;
  }

  /** @param {string} text */
  #writeString(text) {
    let index = this.#indexes.get(text);
    if (index === undefined) this.#indexes.set(text, (index = this.strings.push(text.toWellFormed()) - 1));
    this.#push(index);
  }

  /** @param {string} message */
  #noteFault(message) {
    this.faults.push({ number: this.#number, node: this.mirror.records.objects[this.#number], message });
  }

  /**
   * The number of a node that another one holds.
   * @param {any} node
   */
  #numberOfChild(node) {
    const { mirror } = this;
    while (node && (node.type === "ParenthesizedExpression" || (mirror.isUntyped && isCast(node)))) {
      this.hasMetTypes ||= node.type !== "ParenthesizedExpression";
      mirror.wrappers.noteSent(node, this.#number);
      node = node.expression;
    }
    if (!node || node.type === "Noop") return 0;
    let number = mirror.numberOf(node);
    if (number === 0) this.written.push((number = mirror.giveNumber(node)));
    return number;
  }

  /**
   * @param {number} number
   * @param {any} given
   */
  #writeNode(number, given) {
    const { isUntyped } = this.mirror;
    let node = NATIVE_SHAPES.get(given.type)?.(given) ?? given;
    let layout = layoutOf(node.type);
    if (!layout) layout = /** @type {Layout} */ (layoutOf((node = this.#standIn(given)).type));
    const { kind } = layout;
    const op = this.mirror.isShownAsScript && kind.name === "Program" ? "module" : (node.op ?? node[kind.op]);
    const opNumber = op ? OPERATORS.get(op) : 0;
    if (opNumber === undefined || (!op && (kind.op === "operator" || kind.name === "VariableDeclaration"))) {
      this.#noteFault(`A ${given.type} has ${describe(op)} for its ${kind.op}.`);
    }
    this.#push(number);
    this.#push(kind.number | ((opNumber ?? 0) << 8));
    this.#push(this.#flagsOf(node, isUntyped ? layout.untypedFlags : layout.flags));
    this.#writePosition(given);
    if (given.leadingComments?.length || given.trailingComments?.length || given.innerComments?.length) {
      this.commented.push(given);
    }

    const isStub = isUntyped && kind.isTypeOnly;
    for (const { name, type, isErasable, isRequired } of layout.fields) {
      const value = node[name];
      if (type === "Name") {
        this.#writeText(name === "raw" ? rawOf(node) : value, node, name);
      } else if (isStub ? name !== "id" && name !== "key" : isUntyped && isErasable) {
        this.hasMetTypes ||= Boolean(value);
        this.#push(0);
      } else if (type === "List") {
        this.#writeList(name === "params" && Array.isArray(value) ? this.#parametersOf(value) : value, node, name);
      } else if (value ? !isNode(value) : isRequired) {
        this.#noteFault(`A ${given.type} has ${describe(value)} for its ${name}.`);
        this.#push(0);
      } else {
        this.#push(this.#numberOfChild(value));
      }
    }
  }

  /**
   * Leaves out the `this` that only has a type. Babel's `insertBefore` puts a sequence among the parameters.
   * @param {any[]} params
   */
  #parametersOf(params) {
    const all = params.flatMap((param) => (param?.type === "SequenceExpression" ? param.expressions : [param]));
    if (!this.mirror.isUntyped || all[0]?.name !== "this") return all;
    this.hasMetTypes = true;
    return all.slice(1);
  }

  /**
   * Something that the native tree can hold in the place of a node of a type that it lacks.
   * @param {any} node
   */
  #standIn(node) {
    // Flow gains syntax every year, and whatever it declares is dropped all the same.
    if (this.mirror.isUntyped && node.type.startsWith("Declare")) return { type: "DeclareVariable" };
    this.#noteFault(`No plugin has compiled this ${node.type}, and shinar does not know such a node.`);
    // Until then, an array keeps the variables in it in use.
    const children = (VISITOR_KEYS[node.type] ?? []).flatMap((key) => node[key]);
    return { type: "ArrayExpression", elements: children.filter(isNode) };
  }

  /**
   * @param {any} node
   * @param {[string, number][]} names
   */
  #flagsOf(node, names) {
    let flags = 0;
    for (const [name, bit] of names) if (node[name]) flags |= bit;
    if (node.extra?.parenthesized) flags |= FLAGS.PARENTHESIZED;
    if (node.extra?.setsParameter) flags |= FLAGS.SETS_PARAMETER;
    if (node.accessibility && (!this.mirror.isUntyped || node.type === "TSParameterProperty")) {
      flags |= FLAGS[node.accessibility.toUpperCase()];
    }
    this.hasMetBlockHoist ||= node._blockHoist !== undefined;
    if (node.hasAssertKeyword) flags |= FLAGS.ASSERT_KEYWORD;
    if (node._blockHoist > HOIST_OF_REQUIRES) flags |= FLAGS.ABOVE_IMPORTS;
    return flags;
  }

  /** @param {any} node */
  #writePosition({ loc }) {
    const isHere = this.mirror.isOwnLocation(loc);
    this.#push(isHere ? this.#indexOf(loc.start) : 0);
    this.#push(isHere ? this.#indexOf(loc.end) : 0);
  }

  /**
   * The parsers of Flow give only lines and columns.
   * @param {{ line: number, column: number, index?: number }} position
   */
  #indexOf({ line, column, index }) {
    if (index !== undefined) return index;
    const ends = this.#lineStarts ? [] : this.mirror.code.matchAll(/\r\n?|[\n\u2028\u2029]/g);
    this.#lineStarts ??= [0, ...Array.from(ends, (end) => end.index + end[0].length)];
    return this.#lineStarts[line - 1] + column;
  }

  /**
   * @param {unknown} text
   * @param {any} node
   * @param {string} name
   */
  #writeText(text, node, name) {
    if (typeof text === "string") return this.#writeString(text);
    this.#noteFault(
      `A ${node.type} has ${name === "raw" ? `${describe(node.value)} for its value` : `${describe(text)} for its ${name}`}.`,
    );
    this.#writeString('""');
  }

  /**
   * @param {any} items
   * @param {any} node
   * @param {string} name
   */
  #writeList(items, node, name) {
    const count = this.length;
    this.#push(0);
    if (items === null || items === undefined) return;
    if (!Array.isArray(items)) return this.#noteFault(`A ${node.type} has ${describe(items)} for its ${name}.`);
    const holdsStatements = name === "consequent" || (name === "body" && node.type !== "ClassBody");
    for (let item of items) {
      // Babel's generator prints an expression there as it is, and some plugins count on that.
      if (holdsStatements && isExpression(item)) item = { type: "ExpressionStatement", expression: item };
      const isWrong = item && !isNode(item);
      if (isWrong) this.#noteFault(`A ${node.type} has ${describe(item)} among its ${name}.`);
      const number = isWrong ? 0 : this.#numberOfChild(item);
      // Only an array has holes. Elsewhere, Babel's generator passes over them.
      if (number !== 0 || name === "elements") this.#push(number);
    }
    buffer[count] = this.length - count - 1;
  }
}

/** @param {any} value */
const isNode = (value) => typeof value?.type === "string";

/** @param {any} node */
const isCast = ({ type }) => layoutOf(type)?.kind.isCast ?? OTHER_CASTS.includes(type);

/** @param {any} value */
const describe = (value) => (isNode(value) ? `a ${value.type}` : require("node:util").inspect(value, { depth: 0 }));

module.exports = { Encoder, HOIST_OF_REQUIRES };
