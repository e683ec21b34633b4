// Metro calls `parseSync`, and hands the tree straight to `transformFromAstSync`. Sending such a tree to the native side
// would cost more than parsing it did, so the workspace of the last parse stays open in case its tree comes back.
//
// The records hold only while no one can have edited the tree. So until it comes back, the fields of its root are
// accessors, and the first use of one closes the workspace.
"use strict";

/** @import { Job } from "../host/job.js" */
/** @import { Workspace } from "./workspace.js" */
/** @typedef {{ job: Job, workspace: Workspace, root: any, commented: any[] }} Parse */

const NAMES = ["filename", "filenameRelative", "sourceFileName"];
const WATCHED_KEYS = ["program", "comments", "tokens"];

/** With the values that the accessors stand for. @type {Parse & { values: [string, unknown][] } | undefined} */
let last;

/** Makes the root of the last parse a plain object again, and gives that parse. */
function stopWatching() {
  if (!last) return undefined;
  const parse = last;
  last = undefined;
  for (const [key, value] of parse.values) {
    // The caller may have deleted the field, or frozen the root.
    if (key in parse.root) Reflect.defineProperty(parse.root, key, { value, writable: true });
  }
  return parse;
}

/** @param {Parse} parse */
function keepParse(parse) {
  stopWatching()?.workspace.close();
  const { root } = parse;
  /** @type {[string, unknown][]} */
  const values = WATCHED_KEYS.filter((key) => key in root).map((key) => [key, root[key]]);
  const noteUse = () => last?.root === root && stopWatching()?.workspace.close();
  for (const [key, value] of values) {
    Object.defineProperty(root, key, {
      get() {
        noteUse();
        return value;
      },
      set(other) {
        noteUse();
        Object.defineProperty(root, key, { value: other });
      },
    });
  }
  last = { ...parse, values };
}

/**
 * The parse that made a tree, if it was for the same job and no one has looked into the tree since. The caller then has to
 * close its workspace.
 * @param {unknown} root
 * @param {Job} job
 */
function takeParse(root, { native, code, options }) {
  const parse = last?.root === root ? stopWatching() : undefined;
  if (!parse) return undefined;
  const { job, workspace } = parse;
  const isSameJob =
    job.native === native && job.code === code && NAMES.every((name) => job.options[name] === options[name]);
  return isSameJob ? parse : void workspace.close();
}

module.exports = { keepParse, takeParse };
