// Metro calls `parseSync`, and hands the tree straight to `transformFromAstSync`. Parsing the source again is much cheaper
// than sending such a tree to the native side, so a root remembers what it has been parsed from.
"use strict";
const { attachment } = require("../attachment.js");

/** @typedef {{ plan: unknown, code: string, objects: any[] }} Parse `objects` are by their numbers. */

/** By root. @type {ReturnType<typeof attachment<Parse>>} */
const parses = attachment();

/**
 * The objects of a tree, if it is the native parser's for this source and this plan. They are given out only once.
 * @param {object} root
 * @param {unknown} plan
 * @param {string} code
 */
function takeObjects(root, plan, code) {
  const parse = parses.get(root);
  if (!parse) return undefined;
  parses.set(root, undefined);
  return parse.plan === plan && parse.code === code ? parse.objects : undefined;
}

module.exports = { parses, takeObjects };
