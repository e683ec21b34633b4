// Writes Babel's objects in the binary form that crates/bridge/src/decode.rs reads. The native schema drives it.
"use strict";
const { SourceLocation } = require("./decode.js");
const { OWN_SHAPES, rawOf } = require("./shapes.js");

/** @typedef {{ name: string, type: string, op: string, fields: [string, string][], flags: [string, number][] }} KindInfo */
/** @typedef {{ kinds: KindInfo[], ops: string[], flags: Record<string, number> }} Schema */

const [BEFORE, INSIDE, AFTER] = [0, 1, 2];

/** A tree that the native side cannot take. */
class MalformedTree extends Error {}

class Encoder {
  /** @param {Schema} schema */
  constructor(schema) {
    this.flags = schema.flags;
    this.ops = new Map(schema.ops.map((text, number) => [text, number]));
    /** By our name, which is Babel's type for all but a few. */
    this.kinds = new Map(schema.kinds.map((info, number) => [info.name, { ...info, number }]));
    this.words = new Uint32Array(1 << 16);
    this.length = 0;
    /** @type {Map<string, number>} */
    this.strings = new Map();
    /** @type {Set<unknown>} */
    this.written = new Set();
    /** @type {Set<unknown>} */
    this.hoisted = new Set();
    this.trustsPositions = false;
  }

  /**
   * @param {any} program
   * @param {Set<unknown>} hoisted Statements that are to stay above the module's `require`s.
   * @param {boolean} trustsPositions Whether every `loc` is one of this file, whoever made it.
   */
  encode(program, hoisted, trustsPositions) {
    Object.assign(this, { length: 0, strings: new Map(), written: new Set(), hoisted, trustsPositions });
    this.node(program, undefined, undefined);
    return { words: this.words.subarray(0, this.length), strings: [...this.strings.keys()] };
  }

  /** @param {number} word */
  push(word) {
    if (this.length === this.words.length) {
      const old = this.words;
      (this.words = new Uint32Array(old.length * 2)).set(old);
    }
    this.words[this.length++] = word;
  }

  /** @param {string} text */
  string(text) {
    let number = this.strings.get(text);
    if (number === undefined) this.strings.set(text, (number = this.strings.size));
    this.push(number);
  }

  /**
   * @param {any} given
   * @param {any} parent
   * @param {any} next The node after it in its list.
   * @returns {void}
   */
  node(given, parent, next) {
    if (given === null || given === undefined) return this.push(0);
    const node = OWN_SHAPES.get(given.type)?.(given, parent) ?? given;
    if (node !== given && node.isInner) return this.node(node.inner, parent, next);
    const kind = this.kinds.get(node.type);
    if (!kind || kind.number < 3)
      throw new MalformedTree(`There is ${describe(given)} in a ${parent?.type}, where a node belongs.`);
    const op = node.op ?? node[kind.op];
    const opNumber = op ? this.ops.get(op) : 0;
    if (opNumber === undefined) throw new MalformedTree(`A ${given.type} has ${describe(op)} for its ${kind.op}.`);
    this.push(kind.number | (opNumber << 8));
    this.push(this.flagsOf(node, kind));
    const { loc } = given;
    const isHere = loc instanceof SourceLocation || (this.trustsPositions && loc?.start?.index !== undefined);
    this.push(isHere ? loc.start.index : 0);
    this.push(isHere ? loc.end.index : 0);
    if (given.leadingComments || given.trailingComments || given.innerComments) this.comments(given, next);
    else this.push(0);

    for (const [name, type] of kind.fields) {
      const value = node[name];
      if (type === "Node") this.node(value, node, undefined);
      else if (type === "List") this.list(value, node, name);
      else if (name === "raw") this.string(rawOf(node));
      else if (typeof value === "string") this.string(value);
      else throw new MalformedTree(`A ${given.type} has ${describe(value)} for its ${name}.`);
    }
  }

  /**
   * @param {any} items
   * @param {any} parent
   * @param {string} name
   */
  list(items, parent, name) {
    if (items === null || items === undefined) return this.push(0);
    if (!Array.isArray(items)) throw new MalformedTree(`A ${parent.type} has ${describe(items)} for its ${name}.`);
    // Only an array has holes. Elsewhere, Babel's generator passes over them.
    const present = name === "elements" || items.every(Boolean) ? items : items.filter(Boolean);
    this.push(present.length);
    for (let index = 0; index < present.length; index++) this.node(present[index], parent, present[index + 1]);
  }

  /**
   * @param {any} node
   * @param {KindInfo} kind
   */
  flagsOf(node, kind) {
    let flags = 0;
    for (const [name, bit] of kind.flags) if (node[name]) flags |= bit;
    if (node.extra?.parenthesized) flags |= this.flags.PARENTHESIZED;
    if (node.accessibility) flags |= this.flags[node.accessibility.toUpperCase()];
    if (node.isAlternate || (this.hoisted.size > 0 && this.hoisted.has(node))) flags |= this.flags.ALTERNATE;
    return flags;
  }

  /**
   * Two neighbours share the comments between them. Each is written once: after the first only if it ends that one's line.
   * @param {any} node
   * @param {any} next
   */
  comments(node, next) {
    const count = this.length;
    this.push(0);
    for (const [side, comments] of [
      [BEFORE, node.leadingComments],
      [INSIDE, node.innerComments],
      [AFTER, node.trailingComments],
    ]) {
      for (const comment of comments ?? []) {
        const key = identityOf(comment);
        const isOwnLine = side === AFTER && comment.loc?.start.line !== node.loc?.end.line;
        const isNexts =
          isOwnLine && next?.leadingComments?.some((/** @type {any} */ other) => identityOf(other) === key);
        if (isNexts || comment.ignore || this.written.has(key)) continue;
        this.written.add(key);
        this.words[count]++;
        this.push(side);
        this.string(textOf(comment, node));
      }
    }
  }
}

/**
 * The native parser gives each neighbour an object of its own for one comment.
 * @param {any} comment
 */
const identityOf = (comment) => (comment.loc instanceof SourceLocation ? comment.loc.start.index : comment);

/**
 * With a line break after it, if the comment stood on a line of its own.
 * @param {any} comment
 * @param {any} node
 */
function textOf(comment, node) {
  const value = String(comment.value).toWellFormed();
  if (comment.type !== "CommentBlock" && !/[\n\r\u2028\u2029]/.test(value)) return `//${value}\n`;
  const isOwnLine = comment.loc && node.loc ? comment.loc.end.line < node.loc.start.line : value.includes("\n");
  return `/*${value.replaceAll("*/", "* /")}*/${isOwnLine ? "\n" : ""}`;
}

/** @param {any} value */
const describe = (value) =>
  typeof value?.type === "string" ? `a ${value.type}` : require("node:util").inspect(value, { depth: 0 });

module.exports = { Encoder, MalformedTree };
