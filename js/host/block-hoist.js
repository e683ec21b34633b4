// `_blockHoist`: a statement with a higher number goes further up in its block. One without has the number 1.
"use strict";
const { forEachNode } = require("../traversal/node-types.js");
const { HOIST_OF_REQUIRES } = require("../tree/encoder.js");

/** @import { File } from "./file.js" */

/** @type {(node: any, type: string) => unknown} */
function statementsOf(node, type) {
  if (type === "SwitchCase") return node.consequent;
  return (type === "BlockStatement" || type === "Program" || type === "TSModuleBlock") && node.body;
}

/**
 * Sorts the statements of every block, and tells whether any has moved.
 * @param {File} file
 * @param {Set<unknown>} header The statements that the conversion of modules has put at the top.
 */
function hoistBlocks({ ast, tree }, header) {
  /** @param {any} statement */
  const rank = (statement) => {
    const hoist = statement?._blockHoist ?? (header.has(statement) ? HOIST_OF_REQUIRES : 1);
    return hoist === true ? 2 : hoist;
  };
  let hasMoved = false;
  forEachNode(ast.program, (node) => {
    const list = statementsOf(node, node.type);
    if (!Array.isArray(list) || list.every((item, index) => index === 0 || rank(list[index - 1]) >= rank(item))) return;
    hasMoved = true;
    list.sort((one, other) => rank(other) - rank(one));
    list.forEach((statement, key) => Object.assign(tree.knownPath(statement) ?? {}, { key }));
  });
  return hasMoved;
}

module.exports = { hoistBlocks };
