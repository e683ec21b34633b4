// The plugin host. `run.js` has the order in which plugins and native transforms take turns on a file.
"use strict";
const { isWide } = require("../source-text.js");
const { Mirror } = require("../tree/mirror.js");
const { Records } = require("../tree/records.js");
const { Workspace } = require("../tree/workspace.js");
const { parseElsewhere, planForPrinting, prepare } = require("./job.js");
const { passesOf } = require("./passes.js");
const { Run } = require("./run.js");

/** @import { Output } from "../addon.js" */
/** @import { Job } from "./job.js" */
/** @typedef {Job & { ast?: any, isAsync?: boolean, isTraced?: boolean, Run?: typeof Run }} Request `ast` is a tree to take for the source. */

/**
 * Compiles a file. It yields the promise of each `pre` or `post` that gives one, and is then to be resumed.
 * @param {Request} request
 * @returns {Generator<unknown, { output: Output, ast: any, metadata: Record<string, unknown> }, unknown>}
 */
function* transform(request) {
  const { code, options, description } = request;
  const passes = passesOf(description);
  const foreign = request.ast ?? parseElsewhere(request);
  const workspace = Workspace.open(request.native, code, options, options.parserOpts.sourceFilename);
  const { native } = workspace;
  const isUntyped = description.steps.some((step) => step.stripsTypes);
  const mirror = new Mirror(workspace, { code, isUntyped, isForeign: Boolean(foreign) });
  /** @type {Run | undefined} */
  let run;
  try {
    let ast = foreign;
    if (foreign) {
      native.startEmpty(code, isWide(code));
    } else {
      const isForSomeKinds = passes.length === 1 && !passes[0].runsForEveryFile && !options.ast && !request.isTraced;
      const wordCount = native.parse(
        code,
        isWide(code),
        isForSomeKinds ? passes[0].kinds : undefined,
        Records.knownShapes,
      );
      if (wordCount === 0) return { output: native.finish(planForPrinting(request)), ast: null, metadata: {} };
      ast = mirror.readFile(wordCount);
    }
    run = new (request.Run ?? Run)(request, mirror, ast);
    for (const pass of passes) yield* run.pass(pass);
    return { output: run.finish(), ast: options.ast ? ast : null, metadata: run.file.metadata };
  } catch (error) {
    throw run ? run.explain(error) : error;
  } finally {
    run?.close();
    workspace.close();
  }
}

/**
 * Takes {@link transform}, or what wraps it, to its end without waiting.
 * @template T
 * @param {Generator<unknown, T, unknown>} steps
 * @returns {T}
 */
function finishNow(steps) {
  let step = steps.next();
  while (!step.done) {
    step = steps.throw(new Error("Its `pre` or `post` is asynchronous, so it needs a call such as transformAsync."));
  }
  return step.value;
}

/**
 * The same, waiting for each promise.
 * @template T
 * @param {Generator<unknown, T, unknown>} steps
 * @returns {Promise<T>}
 */
async function finishLater(steps) {
  let step = steps.next();
  while (!step.done) {
    step = await Promise.resolve(step.value).then(
      () => steps.next(),
      (error) => steps.throw(error),
    );
  }
  return step.value;
}

module.exports = { finishLater, finishNow, prepare, transform };
