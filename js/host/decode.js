// Makes Babel's objects from the binary form of a tree. crates/bridge/src/words.rs describes it.
"use strict";

/** @typedef {{ line: number, column: number, index: number }} Position */
/** @typedef {{ size: number, make: (stack: unknown[], at: number) => object }} Shape */

const [VALUE, INTEGER, ARRAY, OBJECT] = [0, 1, 2, 3];
const FILENAME = 3;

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

/** @type {Map<string, Shape>} */
const known = new Map();

/**
 * An object literal for each list of keys gives V8 one hidden class for it. The keys are the schema's, never the user's.
 * @param {string} list
 */
function shapeOf(list) {
  let shape = known.get(list);
  if (!shape) {
    const keys = list ? list.split(",") : [];
    const make = new Function("stack", "at", `return { ${keys.map((key, index) => `${key}: stack[at + ${index}]`)} };`);
    known.set(list, (shape = { size: keys.length, make: /** @type {Shape["make"]} */ (make) }));
  }
  return shape;
}

/**
 * @param {Uint32Array} words
 * @param {string} table
 * @returns {any}
 */
function decode(words, table) {
  /** @type {[unknown[], string[]]} */
  const [values, lists] = JSON.parse(table);
  const shapes = lists.map(shapeOf);
  const filename = values[FILENAME] ?? undefined;
  /** @type {unknown[]} */
  const stack = [null];
  let top = 0;
  for (let at = 0; at < words.length; ) {
    const word = words[at++];
    const number = word >>> 3;
    switch (word & 7) {
      case VALUE:
        stack[top++] = values[number];
        break;
      case INTEGER:
        stack[top++] = number;
        break;
      case ARRAY:
        top -= number;
        stack[top] = number === 0 ? [] : stack.slice(top, top + number);
        top++;
        break;
      case OBJECT: {
        const shape = shapes[number];
        top -= shape.size;
        stack[top] = shape.make(stack, top);
        top++;
        break;
      }
      default: {
        const start = { line: words[at], column: words[at + 1], index: words[at + 2] };
        const end = { line: words[at + 3], column: words[at + 4], index: words[at + 5] };
        at += 6;
        stack[top++] = start.index;
        stack[top++] = end.index;
        stack[top++] = new SourceLocation(start, end, filename, number === 0 ? undefined : values[number]);
      }
    }
  }
  return stack[0];
}

module.exports = { decode, SourceLocation };
