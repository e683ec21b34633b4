// Compares syntax trees. `@babel/parser` is the judge.
"use strict";
const assert = require("node:assert/strict");
const { inspect } = require("node:util");
const babelParser = require("@babel/parser");

/** The options with which shinar reads a sample, and leaves it as it is. */
const optionsFor = ({ sourceType = "module", plugins = [] }, parserOpts = {}) => ({
  configFile: false,
  babelrc: false,
  browserslistConfigFile: false,
  sourceType,
  parserOpts: { plugins, ...parserOpts },
});

/** The tree that Babel makes of `code`, with the syntax of a sample. */
const babelTree = (code, { sourceType = "module", plugins = [] } = {}, parserOpts = {}) =>
  babelParser.parse(code, { sourceType, plugins, ...parserOpts });

/** Babel leaves some empty fields out and writes others, and plugins treat them alike. */
const isEmpty = (value) => value == null || value === false || (Array.isArray(value) && value.length === 0);

/** What Babel's parser notes in `extra` for its own use. */
const NOTES = [
  "parenStart",
  "trailingComma",
  "trailingCommaLoc",
  "shorthand",
  "topLevelAwait",
  "parenthesizedArgument",
];
const ATTACHED_COMMENTS = ["leadingComments", "innerComments", "trailingComments"];
const LAYOUT = ["start", "end", "loc", "range", "extra", "comments", "tokens", "shorthand", ...ATTACHED_COMMENTS];

/** The first place where two values differ, or `undefined`. */
function findDifference(actual, expected, ignored) {
  if (Object.is(actual, expected) || (isEmpty(actual) && isEmpty(expected))) return undefined;
  if ([actual, expected].some((value) => !isEmpty(value) && typeof value !== "object"))
    return `: ${inspect(actual, { depth: 0 })}, but expected ${inspect(expected, { depth: 0 })}`;
  if (Array.isArray(actual) && Array.isArray(expected) && actual.length !== expected.length)
    return `: ${actual.length} items, but expected ${expected.length}`;
  for (const key in { ...expected, ...actual }) {
    const difference = !ignored.has(key) && findDifference(actual?.[key], expected?.[key], ignored);
    if (difference) return `.${key}${difference}`;
  }
}

const comparing = (ignored) => (actual, expected, context) => {
  const difference = findDifference(actual, expected, ignored);
  if (difference) assert.fail(`The trees differ at file${difference}\n${context.slice(0, 2000)}`);
};

/** Checks every field, with positions, spelling and comments. The third argument is shown if it fails. */
const assertSameTree = comparing(new Set(NOTES));
/** Checks that two trees are the same program, however it is laid out. */
const assertSameProgram = comparing(new Set(LAYOUT));

module.exports = { assertSameProgram, assertSameTree, babelTree, optionsFor };
