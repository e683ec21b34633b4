// What the binding has to be told of a source before it can take the text.
"use strict";

const WIDE = /[^\0-\xff]/;

/**
 * Whether a source has characters past Latin-1. V8 knows without looking, if it has none.
 * @param {string} code
 */
function isWide(code) {
  if (typeof code !== "string") throw new TypeError(`The code must be a string, but is ${typeof code}.`);
  return WIDE.test(code);
}

module.exports = { isWide };
