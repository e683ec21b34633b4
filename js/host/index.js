// The plugin host. `run.js` has the order in which plugins and native transforms take turns on a file.
"use strict";
const { isWide } = require("../addon.js");
const { takeParse } = require("../tree/last-parse.js");
const { Mirror } = require("../tree/mirror.js");
const { Records } = require("../tree/records.js");
const { Workspace } = require("../tree/workspace.js");
const { hoistBlocks } = require("./block-hoist.js");
const { leaveToFlowParser } = require("./flow-parser.js");
const { parseElsewhere, printElsewhere } = require("./foreign.js");
const { planForPrinting, prepare } = require("./job.js");
const { passesOf } = require("./passes.js");
const { Run } = require("./run.js");

/** @import { Output } from "../addon.js" */
/** @import { Job } from "./job.js" */
/**
 * @typedef {object} Extras
 * @property {any} [ast] A tree to take for the source.
 * @property {boolean} [isAsync]
 * @property {boolean} [isTraced]
 * @property {typeof Run} [Run]
 */
/** @typedef {Job & Extras} Request */

/** The objects of a longer source outlive V8's young generation, so it pays to make fewer of them. */
const MAX_LOCATED_LENGTH = 1 << 18;

/**
 * Compiles a file. It yields the promise of each `pre` or `post` that gives one, and is then to be resumed.
 * @param {Request} request
 * @returns {Generator<unknown, { output: Output, ast: any, metadata: Record<string, unknown> }, unknown>}
 */
function* transform(request) {
  const { code, options, description } = request;
  if (description.isBabel8) require("../babel-8/native-shapes.js");
  // The native side stays out of a file that has no work for it, if it could not hold the syntax or is to print nothing.
  const isTreeToTree = Boolean(request.ast) && !options.code;
  const isAllForeign = (request.hasForeignSyntax || isTreeToTree) && description.steps.every(isNoNativeWork);
  const passes = isAllForeign ? passesOf(description).map((pass) => ({ ...pass, phase: -1 })) : passesOf(description);
  const parsed = isAllForeign ? undefined : takeParse(request.ast, request);
  const foreign = parsed ? undefined : (request.ast ?? parseElsewhere(request));
  const workspace =
    parsed?.workspace ?? Workspace.open(request.native, code, options, options.parserOpts.sourceFilename);
  const { native } = workspace;
  const isUntyped = description.steps.some((step) => step.stripsTypes);
  const mirror = new Mirror(workspace, { code, isUntyped, isForeign: Boolean(foreign) });
  /** @type {Run | undefined} */
  let run;
  try {
    if (description.getModuleId && native.moduleId !== null)
      native.moduleId = description.getModuleId(native.moduleId) || native.moduleId;
    const needsTree = options.ast || request.isTraced || !nativePrinter(request);
    let ast = parsed ? mirror.adoptFile(parsed) : foreign;
    if (foreign) {
      native.startEmpty(code, isWide(code));
    } else if (!parsed) {
      const isForSomeKinds = passes.length === 1 && !passes[0].runsForEveryFile && !needsTree;
      const wanted = isForSomeKinds ? passes[0].kinds : undefined;
      const wordCount = native.parse(code, isWide(code), wanted, Records.knownShapes);
      if (wordCount === 0) return { output: native.finish(planForPrinting(request)), ast: null, metadata: {} };
      // A tree that goes to the caller has plain properties.
      workspace.records.isDeferring = code.length > MAX_LOCATED_LENGTH && !options.ast;
      ast = mirror.adoptFile(workspace.records.read(native, wordCount));
    }
    run = new (request.Run ?? Run)(request, mirror, ast);
    if (options.moduleIds || options.moduleId) run.file.moduleName = native.moduleId;
    run.stages.isPrintedNatively = !needsTree;
    run.file.helpers.hasNativeSide = !isAllForeign;
    for (const pass of passes) yield* run.pass(pass);
    const printer = isAllForeign ? undefined : nativePrinter(request);
    const output = printer ? run.finish(printer) : finishElsewhere(run, isAllForeign);
    return { output, ast: options.ast ? ast : null, metadata: run.file.metadata };
  } catch (error) {
    if (run || parsed) throw run?.explain(error) ?? error;
    return yield* transform(leaveToFlowParser(request, error));
  } finally {
    run?.close();
    workspace.close();
  }
}

/** @param {import("../config/plans.js").Step} step */
const isNoNativeWork = ({ plugin, transforms, item }) =>
  plugin ? transforms.length === 0 : item.name.includes("-syntax-");

/**
 * The plan to print with, unless a plugin or Babel's generator has to print.
 * @param {Job} job
 */
function nativePrinter(job) {
  const plan = planForPrinting(job);
  const isForeign = plan === job.native ? job.hasForeignPrinter : plan.hasForeignPrinter;
  return isForeign || job.plugins.some(({ plugin }) => plugin.generatorOverride) ? undefined : plan;
}

/**
 * @param {Run} run
 * @param {boolean} isAllForeign
 * @returns {Output}
 */
function finishElsewhere({ request, stages, file }, isAllForeign) {
  if (isAllForeign) hoistBlocks(file, new Set());
  else stages.finishObjects();
  return request.options.code ? printElsewhere(request, file.ast) : ["", file.ast.program.sourceType === "module"];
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
