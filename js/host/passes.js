// Merges the visitors of a plan's plugins, once for all its files. The native transforms join in at their places in the
// list, as they would in Babel.
"use strict";
const { FLIPPED_ALIAS_KEYS, TYPES, VISITOR_KEYS } = require("@babel/types");
const addon = require("../addon.js");
const { isCoverage } = require("../coverage/plugin.js");
const { visitors } = require("../traversal/package.js").babelTraverse;
const { classFeaturesOf } = require("./class-features.js");
const { CAST_TYPES, isOfTypes } = require("./type-eraser.js");

/** @import { Description, Step } from "../config/plans.js" */
/** @import { Path } from "../traversal/path.js" */
/** @import { Run } from "./run.js" */
/** @typedef {(path: Path, run: Run) => void} Handler */
/**
 * @typedef {object} Pass One traversal. There are several only with `passPerPreset`.
 * @property {number[]} plugins Their places among the plugins that run in Node.
 * @property {Record<string, any>} visitor Its state is the {@link Run}.
 * @property {import("../addon.js").Kinds} kinds What the plugins visit below the program.
 * @property {boolean} hasWalk Whether there is any such kind.
 * @property {boolean} hasPost
 * @property {boolean} runsForEveryFile
 * @property {boolean} stripsTypes
 * @property {boolean} convertsModules
 * @property {Map<string, number>} classFeatures See `class-features.js`.
 * @property {boolean} isLast
 * @property {number} phase How far the native pipeline has come at its end, or -1.
 */

/** The phases of `crates/transform/src/pipeline.rs`. */
const [SYNTAX, MODULES] = [1, 2];
const PHASES = /** @type {const} */ (["enter", "exit"]);

/** @type {WeakMap<Description, Pass[]>} */
const passesByPlan = new WeakMap();
/** @type {WeakMap<object, Record<string, any>>} */
const explodedByPlugin = new WeakMap();

/** @type {Map<string, import("../addon.js").Kinds>} */
const kindsByNames = new Map();

/** @param {string} key Of an exploded visitor. */
const isType = (key) => Object.hasOwn(VISITOR_KEYS, key);

const EXPORTS = ["ExportNamedDeclaration", "ExportAllDeclaration"];
/** @param {Path} path */
const isInNamespace = ({ parent }) => parent.type === "TSModuleBlock";
/** @param {Path} path */
const isStripped = (path) => isInNamespace(path) || isOfTypes(path.node);

/** @param {Description} description */
function passesOf(description) {
  let passes = passesByPlan.get(description);
  if (!passes) {
    const { steps } = description;
    const inNode = steps.filter((step) => step.plugin);
    const last = steps.at(-1)?.pass ?? 0;
    passes = Array.from({ length: last + 1 }, (_, number) => {
      const phases = steps.filter((step) => step.pass <= number).map((step) => step.phase ?? -1);
      const own = steps.filter((step) => step.pass === number);
      const isLast = number === last;
      return { ...mergeVisitors(own, inNode), isLast, phase: isLast ? MODULES : Math.max(-1, ...phases) };
    });
    passesByPlan.set(description, passes);
  }
  return passes;
}

/**
 * @param {Step[]} steps
 * @param {Step[]} inNode The steps of all passes that run in Node.
 * @returns {Omit<Pass, "isLast" | "phase">}
 */
function mergeVisitors(steps, inNode) {
  const plugins = steps.flatMap((step) => step.plugin?.plugin ?? []);
  const visited = new Set(plugins.flatMap((plugin) => Object.keys(explode(plugin))));
  const visitsAll = PHASES.some((key) => visited.has(key));
  const kinds = visitsAll
    ? TYPES
    : [...visited].filter((type) => isType(type) && type !== "Program" && type !== "File");
  /** @param {Step} step What coverage does on its exit does not depend on the tree. */
  const exitsProgram = ({ plugin }) =>
    plugin && !isCoverage(plugin.plugin) && (explode(plugin.plugin).exit || explode(plugin.plugin).Program?.exit);

  /** @type {Record<string, any>} */
  const visitor = {};
  /** @type {(type: string | undefined, key: "enter" | "exit", handler: Handler) => void} */
  const add = (type, key, handler) => void ((type ? (visitor[type] ??= {}) : visitor)[key] ??= []).push(handler);
  if (steps.some(exitsProgram)) {
    // A bare `exit` comes before those of a type.
    add(visitsAll ? undefined : "Program", "exit", (path, run) => path.type === "Program" && run.lowerBeforeExit());
  }
  const stripping = steps.findIndex((step) => step.stripsTypes);
  steps.forEach((step, at) => {
    const isHidden = stripping < 0 ? undefined : at > stripping ? isStripped : isInNamespace;
    if (step.plugin) addPlugin(explode(step.plugin.plugin), inNode.indexOf(step), add, isHidden);
    if (step.stripsTypes) {
      add("Program", "enter", (_, run) => run.elideImports());
      for (const type of CAST_TYPES) add(type, "enter", (path, run) => run.unwrapCast(path));
      for (const type of ["ClassDeclaration", "ClassExpression"]) {
        const isAwaited = steps.slice(at + 1).some(({ plugin }) => plugin && explode(plugin.plugin)[type]?.enter);
        if (isAwaited) add(type, "enter", (path, run) => run.stripClass(path));
      }
    }
    if (step.convertsModules && steps.slice(at + 1).some(exitsProgram)) {
      add("Program", "exit", (_, run) => run.convertModulesBeforeExit());
    }
  });
  if (kinds.length > 0) add("Program", "enter", (_, run) => run.spareIdleWalk());

  for (const type of visitsAll ? [] : ["Identifier", "JSXIdentifier"]) {
    if (visitor[type] && plugins.every((plugin) => visitsOnlyReferences(plugin, type)))
      visitor[type].isForReferences = true;
  }

  const hasPost = plugins.some((plugin) => plugin.post);
  return {
    plugins: steps.filter((step) => step.plugin).map((step) => inNode.indexOf(step)),
    visitor,
    kinds: nativeKinds(kinds),
    hasWalk: kinds.length > 0,
    hasPost,
    runsForEveryFile: visitsAll || visited.has("Program") || hasPost || plugins.some((plugin) => plugin.pre),
    stripsTypes: steps.some((step) => step.stripsTypes),
    convertsModules: steps.some((step) => step.convertsModules),
    classFeatures: classFeaturesOf(steps),
  };
}

/**
 * Whether a plugin has no handler for a type but that of `ReferencedIdentifier`.
 * @param {{ visitor?: Record<string, any> }} plugin
 * @param {string} type
 */
function visitsOnlyReferences(plugin, type) {
  if (!plugin.visitor?.ReferencedIdentifier) return !explode(plugin)[type];
  const others = Object.entries(plugin.visitor).filter(([key]) => key !== "ReferencedIdentifier");
  return !explode({ visitor: Object.fromEntries(others) })[type];
}

/** @param {string[]} types */
function nativeKinds(types) {
  const names = types.join();
  const kinds = kindsByNames.get(names) ?? new addon.Kinds(types);
  kindsByNames.set(names, kinds);
  return kinds;
}

/**
 * @param {Record<string, any>} own The plugin's exploded visitor.
 * @param {number} index
 * @param {(type: string | undefined, key: "enter" | "exit", handler: Handler) => void} add
 * @param {((path: Path) => boolean) | undefined} isHidden Picks the exports that Babel has rewritten before this plugin's turn.
 */
function addPlugin(own, index, add, isHidden) {
  for (const type of [undefined, ...Object.keys(own).filter(isType)]) {
    const mayBeFunction = !type || /** @type {string[]} */ (FLIPPED_ALIAS_KEYS.Function).includes(type);
    for (const key of PHASES) {
      for (const handler of (type ? own[type] : own)[key] ?? []) {
        if (mayBeFunction) add(type, key, (path, run) => run.visitFunction(index, handler, path));
        else if (!isHidden || !EXPORTS.includes(type)) add(type, key, (path, run) => run.visit(index, handler, path));
        else add(type, key, (path, run) => void (isHidden(path) || run.visit(index, handler, path)));
      }
    }
  }
}

/**
 * The visitor of a plugin, with a list of handlers for each type. The plugin's own objects stay as they are.
 * @param {{ visitor?: Record<string, any> }} plugin
 */
function explode(plugin) {
  let exploded = explodedByPlugin.get(plugin);
  if (!exploded) {
    const copy = { ...plugin.visitor };
    for (const [key, value] of Object.entries(copy)) {
      if (typeof value === "object" && value !== null && !Array.isArray(value)) copy[key] = { ...value };
    }
    explodedByPlugin.set(plugin, (exploded = /** @type {Record<string, any>} */ (visitors.explode(copy))));
  }
  return exploded;
}

module.exports = { MODULES, SYNTAX, explode, passesOf };
