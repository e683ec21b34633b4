// React Native's preset has a plugin that parses Flow files with Flow's own parser, because Babel's lacks newer syntax.
// shinar's parser is many times as fast, and knows most of that syntax. So the plugin is left only with the files that
// have something else, such as a `match` that takes an object apart, or a syntax error.
"use strict";
const { isCoverage } = require("../coverage/plugin.js");

/** @import { Description, PluginItem } from "../config/plans.js" */
/** @import { Job } from "./job.js" */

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
 * @param {PluginItem[]} plugins
 */
function likeFlowParser(parserOpts, plugins) {
  // The two parsers write a `match` in different ways, and coverage would count other branches.
  const values = plugins.some(({ plugin }) => isCoverage(plugin)) ? [] : ["flowValues"];
  return { ...parserOpts, attachComment: false, plugins: [...parserOpts.plugins, "jsx", "flowParser", ...values] };
}

/**
 * The job with which to try again, if the native parser has refused a file while it stood in. Otherwise it throws.
 * @template {Job} T
 * @param {T} job
 * @param {any} error
 * @returns {T}
 */
function leaveToFlowParser(job, error) {
  if (!job.fallback || error?.code !== "BABEL_PARSE_ERROR") throw error;
  return { ...job, ...job.fallback, fallback: undefined };
}

module.exports = { isFlowParser, leaveToFlowParser, likeFlowParser, mayStandIn };
