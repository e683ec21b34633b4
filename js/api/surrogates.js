// A JavaScript string may hold half of a surrogate pair, which UTF-8 cannot. Each such half crosses the binding as a
// private-use character that the source lacks. Both are one UTF-16 unit, so no position moves.
"use strict";

const LONE = /\p{Surrogate}/gu;
/** A private-use character, as itself or as an escape. */
const PRIVATE = /[\uE000-\uF8FF]|\\u([EF][\dA-F]{3})|\\u\{0*([EF][\dA-F]{3})\}/gi;
const [FIRST, LAST] = [0xe000, 0xf8ff];

/** @param {(string | undefined)[]} match of `PRIVATE` */
function unitOf([text = "", short, long]) {
  const digits = short ?? long;
  return digits === undefined ? text.charCodeAt(0) : parseInt(digits, 16);
}

/**
 * Gives the source with stand-ins, and the way back for what is made from it.
 * @param {string} code
 */
function shield(code) {
  const taken = new Set(Array.from(code.matchAll(PRIVATE), unitOf));
  /** @type {Map<string, number>} */
  const standIns = new Map();
  let next = FIRST;
  for (const half of new Set(code.match(LONE))) {
    while (taken.has(next)) next++;
    if (next > LAST)
      throw new RangeError("The source has too many distinct lone surrogates and private-use characters.");
    standIns.set(half, next++);
  }
  const halves = new Map(Array.from(standIns, ([half, unit]) => [unit, half]));
  return {
    text: code.replace(LONE, (half) => String.fromCharCode(standIns.get(half) ?? 0)),
    /** @param {string} output */
    restore: (output) =>
      output.replace(PRIVATE, (text, short, long) => {
        const half = halves.get(unitOf([text, short, long]));
        if (half === undefined) return text;
        return text.length === 1 ? half : `\\u${half.charCodeAt(0).toString(16)}`;
      }),
  };
}

module.exports = { shield };
