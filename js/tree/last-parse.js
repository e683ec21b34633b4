// Metro calls `parseSync`, and hands the tree straight to `transformFromAstSync`. Sending such a tree to the native side
// would cost more than parsing it did, so the workspace of the last parse stays open in case its tree comes back.
"use strict";

/** @import { Job } from "../host/job.js" */
/** @import { Workspace } from "./workspace.js" */
/** @typedef {{ job: Job, workspace: Workspace, root: unknown, commented: any[] }} Parse */

const NAMES = ["filename", "filenameRelative", "sourceFileName"];

/** @type {Parse | undefined} */
let last;

/** @param {Parse} parse */
function keepParse(parse) {
  last?.workspace.close();
  last = parse;
}

/**
 * The parse that made a tree, if it was for the same job and no one has edited the tree since. The caller then has to
 * close its workspace.
 * @param {unknown} root
 * @param {Job} job
 */
function takeParse(root, { native, code, options }) {
  if (!last || last.root !== root) return undefined;
  const parse = last;
  const { job, workspace } = parse;
  last = undefined;
  const isSameJob =
    job.native === native && job.code === code && NAMES.every((name) => job.options[name] === options[name]);
  return isSameJob && workspace.records.isAsRecorded() ? parse : void workspace.close();
}

module.exports = { keepParse, takeParse };
