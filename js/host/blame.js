// Says in each error which file, which plugin and which place it is about.
"use strict";

/** @import { PluginItem } from "../config/plans.js" */
/** @import { Path } from "../traversal/path.js" */
/** @import { Fault } from "../tree/encoder.js" */
/** @import { File } from "./file.js" */

/** How the native side words the faults that only a plugin can cause. */
const MISPLACED = /A plugin has put (?:a node of type|a) (\w+)/;

class Blame {
  /** The plugin whose code is running, or -1. It stays as it is when that code throws. */
  current = -1;
  /** By node: the plugin that has put it into the tree with a method of a path. @type {Map<any, number>} */
  #insertedBy = new Map();
  /** @type {number[]} */
  #suspects = [];

  /**
   * @param {File} file
   * @param {PluginItem[]} plugins
   */
  constructor(file, plugins) {
    this.file = file;
    this.plugins = plugins;
  }

  /** @param {unknown} node */
  noteInserted(node) {
    this.#insertedBy.set(node, this.current);
  }

  /**
   * Throws the first of these faults that is in the program.
   * @param {Fault[]} faults
   */
  refuse(faults) {
    const { file } = this;
    for (const { node, message } of faults) {
      const path = file.tree.find(file.path, node);
      if (!path) continue;
      const paths = ancestry(path);
      const loc = paths.map((outer) => outer.node.loc).find((candidate) => candidate?.start);
      this.#suspects = this.#suspectsOf(paths);
      const error = file.buildCodeFrameError(
        { loc },
        loc ? `${message} (${loc.start.line}:${loc.start.column})` : message,
      );
      throw Object.assign(error, loc && { loc: loc.start, pos: loc.start.index });
    }
  }

  /**
   * Babel does not wait for a visitor that is asynchronous. If one fails, Node reports that as an unhandled rejection.
   * @param {PromiseLike<unknown>} promise
   * @param {number} plugin
   */
  watch(promise, plugin) {
    promise.then(undefined, (error) => {
      throw this.#named(error, [plugin]);
    });
  }

  /** @param {any} error */
  explain(error) {
    if (this.current >= 0) return this.#named(error, [this.current]);
    if (error?.code !== "BABEL_TRANSFORM_ERROR") return this.#named(error, this.#suspects);
    const type = MISPLACED.exec(error.message)?.[1];
    if (!type) return error;
    const inserted = [...this.#insertedBy].filter(([node]) => node?.type === type).map(([, plugin]) => plugin);
    error.message = error.message.slice(this.#prefix().length);
    return this.#named(error, inserted.length > 0 ? inserted : this.plugins.map((_, index) => index));
  }

  /**
   * Assignments to fields cannot be watched, so without a method to go by, it may be any plugin that has been near.
   * @param {Path[]} paths
   */
  #suspectsOf(paths) {
    const inserter = paths.map(({ node }) => this.#insertedBy.get(node)).find((plugin) => plugin !== undefined);
    if (inserter !== undefined) return [inserter];
    const visitors = paths.reduce((bits, path) => bits | path._visitedBy, 0);
    return this.plugins.map((_, index) => index).filter((index) => visitors === 0 || visitors & (1 << index));
  }

  #prefix() {
    return `${this.file.opts.filename ?? "unknown file"}: `;
  }

  /**
   * @param {any} thrown
   * @param {number[]} plugins
   */
  #named(thrown, plugins) {
    const isError = typeof thrown?.stack === "string" && Object.isExtensible(thrown);
    const text = () =>
      typeof thrown === "string" ? thrown : (thrown?.message ?? require("node:util").inspect(thrown));
    const error = isError ? thrown : new Error(text(), { cause: thrown });
    const names = [...new Set(plugins)].filter((index) => index >= 0).map((index) => this.plugins[index].key);
    const [before, head] = [error.message, `${this.#prefix()}${names.length > 0 ? `[${names.join(" or ")}] ` : ""}`];
    Object.defineProperty(error, "message", { value: head + before, writable: true, configurable: true });
    // Node prints the stack of an error that nobody catches, and that has the message as it was at first.
    if (!error.stack.includes(head)) error.stack = error.stack.replace(before, () => error.message);
    error.code ??= "BABEL_TRANSFORM_ERROR";
    return error;
  }
}

/** @param {Path} path */
function ancestry(path) {
  const paths = [];
  for (let /** @type {Path | null} */ outer = path; outer; outer = outer.parentPath) paths.push(outer);
  return paths;
}

module.exports = { Blame };
