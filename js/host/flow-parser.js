// React Native's preset has a plugin that parses Flow files with Flow's own parser, because Babel's lacks newer syntax.
// shinar's parser is many times as fast, and knows the newer syntax of types. So the plugin is left only with the files
// that have something else, such as a `component` or a `match`, or a syntax error.
"use strict";

/** @import { Description, PluginItem } from "../config/plans.js" */

const PACKAGES = ["flow-parser", "babel-plugin-syntax-hermes-parser"];
/** Without this at the top, the plugin's options decide whether `f<T>(x)` is a call. */
const PRAGMA = /^\s*(?:\/\*(?:(?!\*\/|@noflow)[^])*?|\/\/\s*)(?<![\w@])@flow(?!\w)/;

/** @param {PluginItem | null} item */
const isFlowParser = (item) => item !== null && PACKAGES.includes(item.key);

/**
 * Whether the native parser is to try a file first. It can only drop the newer types, so the plan has to strip types.
 * @param {Description} description
 * @param {string} code
 */
const mayStandIn = ({ steps }, code) =>
  steps.some((step) => isFlowParser(step.plugin)) && steps.some((step) => step.stripsTypes) && PRAGMA.test(code);

/**
 * The options with which the native parser makes the tree that Flow's does. That one puts no comments on its nodes.
 * @param {{ plugins: unknown[] }} parserOpts
 */
const likeFlowParser = (parserOpts) => ({
  ...parserOpts,
  attachComment: false,
  plugins: [...parserOpts.plugins, "jsx", "flowParser"],
});

module.exports = { isFlowParser, likeFlowParser, mayStandIn };
