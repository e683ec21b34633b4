// Reads a source from the disk. A byte that is not UTF-8 is let through only in a comment, where it changes nothing.
"use strict";
const { isUtf8 } = require("node:buffer");

/** @import { AstFile } from "./types.js" */

/**
 * @param {string} file
 * @param {Buffer} bytes
 * @param {(text: string) => AstFile | null} parse It is only called if there are such bytes.
 */
function textOf(file, bytes, parse) {
  const text = bytes.toString();
  if (isUtf8(bytes)) return text;
  // Each becomes U+FFFD, so those that the file really has are changed to tell them apart.
  const marked = Buffer.from(bytes.toString("latin1").replaceAll("\xEF\xBF\xBD", "\xEF\xBF\xBC"), "latin1").toString();
  const stray = bytes.includes(0) ? marked.indexOf("\uFFFD") : firstOutsideComments(marked, () => parse(text));
  if (stray === undefined) return text;
  const lines = text.slice(0, stray).split(/\r\n|[\n\r\u2028\u2029]/);
  const place = `${file}:${lines.length}:${lines[lines.length - 1].length + 1}`;
  throw new Error(`${place}: This byte is not UTF-8. Save the file as UTF-8.`);
}

/**
 * @param {string} marked
 * @param {() => AstFile | null} parse
 * @returns {number | undefined}
 */
function firstOutsideComments(marked, parse) {
  /** @type {AstFile | null} */
  let ast;
  try {
    ast = parse();
  } catch (error) {
    const { pos } = /** @type {{ pos: number }} */ (error);
    if (marked[pos] === "\uFFFD") return pos;
    throw error;
  }
  if (!ast) return undefined;
  let from = 0;
  for (const { start, end } of [...(ast.comments ?? []), { start: marked.length, end: 0 }]) {
    const index = marked.slice(from, start ?? 0).indexOf("\uFFFD");
    if (index >= 0) return from + index;
    from = end ?? 0;
  }
  return undefined;
}

module.exports = { textOf };
