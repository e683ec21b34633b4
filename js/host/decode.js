// Makes Babel's objects from the binary form of a tree. crates/bridge/src/words.rs describes it.
"use strict";

/** @typedef {{ line: number, column: number, index: number }} Position */
/** @typedef {{ size: number, Make: new (stack: unknown[], at: number) => object }} Shape */

const [VALUE, INTEGER, ARRAY, OBJECT, LOCATION, SLICE, KEEP] = [0, 1, 2, 3, 4, 5, 6];
const FILENAME = 3;
/** As in Babel, nodes that start or end at one place share its position. This many are remembered. */
const RECENT = 128;

/** Its class tells a position in the file that is being compiled from one in some other text. */
class SourceLocation {
  /**
   * @param {Position} start
   * @param {Position} end
   * @param {unknown} filename
   * @param {unknown} identifierName
   */
  constructor(start, end, filename, identifierName) {
    this.start = start;
    this.end = end;
    this.filename = filename;
    this.identifierName = identifierName;
  }
}

/**
 * A constructor of plain objects. What an object literal makes while a large tree is alive, V8 puts among its old
 * objects from then on, where it costs several times as much.
 * @param {string[]} parameters
 * @param {string} body
 * @returns {any}
 */
const plainConstructor = (parameters, body) =>
  Object.assign(new Function(...parameters, body), { prototype: Object.prototype });

/** @type {new (words: Uint32Array, at: number) => Position} */
const PositionAt = plainConstructor(
  ["words", "at"],
  "this.line = words[at] | 0; this.column = words[at + 1] | 0; this.index = words[at + 2] | 0;",
);

/** @type {Map<string, Shape>} */
const known = new Map();

/**
 * A constructor for each shape gives V8 one hidden class for it. Its text is the schema's, never the user's.
 * @param {string} text
 */
function shapeOf(text) {
  let shape = known.get(text);
  if (!shape) {
    let size = 0;
    const statements = (text ? text.split(",") : []).map((key) => {
      if (key.includes("=")) return `this.${key};`;
      const value = `stack[at + ${size++}]`;
      return key === "loc"
        ? `const loc = ${value}; this.start = loc.start.index; this.end = loc.end.index; this.loc = loc;`
        : `this.${key} = ${value};`;
    });
    known.set(text, (shape = { size, Make: plainConstructor(["stack", "at"], statements.join("")) }));
  }
  return shape;
}

/**
 * @param {Uint32Array} words
 * @param {number} at
 * @param {(Position | undefined)[]} recent
 */
function positionAt(words, at, recent) {
  const index = words[at + 2];
  const last = recent[index & (RECENT - 1)];
  return last !== undefined && last.index === index ? last : (recent[index & (RECENT - 1)] = new PositionAt(words, at));
}

/**
 * @param {{ words: Uint32Array, table: string }} tree
 * @param {string} source
 * @returns {any}
 */
function decode({ words, table }, source) {
  /** @type {[unknown[], string[]]} */
  const [values, texts] = JSON.parse(table);
  const shapes = texts.map(shapeOf);
  const filename = values[FILENAME] ?? undefined;
  const recent = new Array(RECENT).fill(undefined);
  /** @type {unknown[][]} */
  const [stack, kept] = [[null], [null]];
  let top = 0;
  for (let at = 0; at < words.length;) {
    const word = words[at++];
    const number = word >>> 3;
    switch (word & 7) {
      case OBJECT: {
        const { size, Make } = shapes[number];
        top -= size;
        stack[top] = new Make(stack, top);
        top++;
        break;
      }
      case LOCATION:
        stack[top++] = new SourceLocation(
          positionAt(words, at, recent),
          positionAt(words, at + 3, recent),
          filename,
          number === 0 ? undefined : values[number],
        );
        at += 6;
        break;
      case VALUE:
        stack[top++] = values[number];
        break;
      case ARRAY:
        top -= number;
        stack[top] = stack.slice(top, top + number);
        top++;
        break;
      case SLICE:
        stack[top++] = source.slice(words[at], words[at++] + number);
        break;
      case INTEGER:
        stack[top++] = number;
        break;
      case KEEP:
        kept[number] = stack[top - 1];
        break;
      default:
        stack[top++] = kept[number];
    }
  }
  return stack[0];
}

module.exports = { decode, SourceLocation };
