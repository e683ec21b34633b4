// Runs the plugins on one file, so that each meets what it would meet in Babel's single traversal:
//
// 1. `pre` and `Program.enter` have the source as it was written.
// 2. The visitors go down the tree. Each node loses its types before its children are visited.
// 3. The native transforms lower all but modules, and the visitors are shown the nodes that those have made.
// 4. `Program.exit` runs. Modules are converted at the place of that transform in the list, and what it makes is shown too.
// 5. `post` has the finished tree.
//
// A step that no plugin could observe is left to the native side alone.
"use strict";
const { keepAsSample } = require("../hidden-classes.js");
const { Walk } = require("../traversal/walk.js");
const { Blame } = require("./blame.js");
const { File, PluginPass } = require("./file.js");
const { MetFunctions } = require("./met-functions.js");
const { MODULES, SYNTAX } = require("./passes.js");
const { showUnseen } = require("./show-unseen.js");
const { Stages } = require("./stages.js");

/** @import { Output, Plan } from "../addon.js" */
/** @import { Path } from "../traversal/path.js" */
/** @import { Mirror } from "../tree/mirror.js" */
/** @import { Request } from "./index.js" */
/** @import { Pass } from "./passes.js" */

/** A plugin that answers each lowering with more code to lower would go on for ever, as it does in Babel. */
const MAX_ROUNDS = 1000;

class Run {
  /** @type {Pass} */
  #pass = /** @type {any} */ (undefined);
  /** By plugin: its `this`. @type {PluginPass[]} */
  #states = [];
  metFunctions = new MetFunctions();
  /** The walk over the source, until it is back at the program. @type {Walk | undefined} */
  #walk;

  /**
   * @param {Request} request
   * @param {Mirror} mirror
   * @param {any} ast
   */
  constructor(request, mirror, ast) {
    this.request = request;
    this.file = new File(request.options, request.code, ast, mirror);
    this.blame = new Blame(this.file, request.plugins);
    this.stages = new Stages(this.file, mirror, request.description, this.blame);
    keepAsSample(this);
  }

  /**
   * @param {Pass} pass
   * @returns {Generator<unknown, void, unknown>}
   */
  *pass(pass) {
    const { file, stages, request } = this;
    this.#pass = pass;
    stages.wanted = pass.kinds;
    if (pass.plugins.length === 0) return pass.isLast ? undefined : stages.advance(pass.phase, true);
    stages.beginPass();
    for (const [key, bits] of pass.classFeatures) file.set(key, bits | Number(file.get(key) ?? 0));
    this.metFunctions = new MetFunctions();
    for (const index of pass.plugins) {
      this.#states[index] = new PluginPass(file, request.plugins[index], request.isAsync ?? false);
    }
    yield* this.#callHooks("pre");
    this.#walkSource();
    if (pass.convertsModules) this.#lower(Math.min(pass.phase, SYNTAX), false);
    this.#lower(pass.phase, pass.hasPost);
    if (pass.hasPost) stages.prepareForPost(pass.phase);
    else if (!pass.isLast) stages.advance(pass.phase, true);
    yield* this.#callHooks("post");
  }

  /**
   * @param {Plan} plan How to print.
   * @returns {Output}
   */
  finish(plan) {
    const { request, stages, file } = this;
    if (request.options.ast) stages.finishObjects();
    if (request.options.ast && !request.options.code) return ["", file.ast.program.sourceType === "module"];
    return stages.finish(plan);
  }

  /** @param {unknown} error */
  explain(error) {
    return this.blame.explain(error);
  }

  close() {
    this.stages.close();
  }

  /**
   * Calls a visitor of a plugin.
   * @param {number} index
   * @param {Function} handler
   * @param {Path} path
   */
  visit(index, handler, path) {
    const state = this.#states[index];
    path._visitedBy |= 1 << index;
    const result = this.call(index, handler, state, path, state);
    if (typeof result?.then === "function") this.blame.watch(result, index);
  }

  /**
   * The same, for a handler that may be given a function or a method.
   * @type {Run["visit"]}
   */
  visitFunction(index, handler, path) {
    if (this.#walk) this.metFunctions.watch(index, path, () => this.visit(index, handler, path));
    else if (!this.metFunctions.isEditedBy(index, path.node)) this.visit(index, handler, path);
  }

  /**
   * All code of plugins is called here.
   * @param {number} index
   * @param {Function} action
   * @param {PluginPass} state
   * @param {unknown} first
   * @param {unknown} [second]
   */
  call(index, action, state, first, second) {
    const { blame } = this;
    const outer = blame.current;
    blame.current = index;
    this.stages.mayHaveEdits = true;
    const result = action.call(state, first, second);
    blame.current = outer;
    return result;
  }

  elideImports() {
    if (this.request.description.elidesImports) this.stages.elideImports();
  }

  /** Keeps the walk over the source at the program, if it would find nothing below. */
  spareIdleWalk() {
    if (this.#walk) this.#walk.staysAtRoot = !this.stages.isWorthWalking();
  }

  /** @param {Path} path */
  stripClass({ node }) {
    // A later plugin may lower the fields, as Expo's does. It would put them ahead of the parameter properties.
    if (!node.declare) this.stages.eraser.prepareClassBody(node, this.request.description.setsParametersFirst);
  }

  /** @param {Path} path */
  unwrapCast(path) {
    this.stages.eraser.unwrapCast(path);
  }

  lowerBeforeExit() {
    const { phase, convertsModules } = this.#pass;
    this.#endWalk();
    this.#lower(convertsModules ? Math.min(phase, SYNTAX) : phase, true);
  }

  convertModulesBeforeExit() {
    this.stages.advance(MODULES);
    this.stages.catchUp();
    this.stages.unseen.forgetPlaces();
  }

  /**
   * @param {"pre" | "post"} hook
   * @returns {Generator<unknown, void, unknown>}
   */
  *#callHooks(hook) {
    for (const index of this.#pass.plugins) {
      const action = this.request.plugins[index].plugin[hook];
      if (!action) continue;
      this.file.path._visitedBy |= 1 << index;
      const result = this.call(index, action, this.#states[index], this.file);
      if (typeof result?.then !== "function") continue;
      this.blame.current = index;
      yield result;
      this.blame.current = -1;
    }
  }

  #walkSource() {
    const { file, stages } = this;
    const { visitor, hasWalk, stripsTypes } = this.#pass;
    this.#walk = new Walk(file.tree, visitor, this, stripsTypes ? stages.eraser : undefined);
    this.#walk.staysAtRoot = !hasWalk;
    this.#walk.visitFrom(file.path);
    this.#endWalk();
  }

  /** Notes whether the walk over the source has erased all types. */
  #endWalk() {
    const { file, stages } = this;
    const { hasWalk, stripsTypes, phase } = this.#pass;
    if (!this.#walk) return;
    if (hasWalk && stripsTypes && !this.#walk.isCutShort) stages.eraser.isDone = true;
    this.#walk = undefined;
    // A plugin's own helpers may be imports, so they go in before modules are converted.
    if (!file.get("helperGenerator")) return;
    this.#lower(Math.min(phase, SYNTAX), true);
    stages.mayHaveEdits = true;
    file.helpers.replaceNative(stages.mirror.native.shownHelpers());
  }

  /**
   * Runs the native transforms through a phase, and shows the visitors the nodes that they make.
   * @param {number} phase
   * @param {boolean} isWatched Whether a plugin looks at the whole tree next.
   */
  #lower(phase, isWatched) {
    const { stages } = this;
    const { hasWalk, visitor } = this.#pass;
    for (let round = 0; phase >= 0 && (isWatched || hasWalk); round++) {
      if (round === MAX_ROUNDS) throw new Error("The plugins and the transforms keep rewriting each other's code.");
      stages.advance(phase);
      stages.catchUp(isWatched || !stages.unseen.isEmpty);
      const unseen = stages.takeUnseen();
      if (hasWalk && !unseen.isEmpty) showUnseen(this, visitor, unseen);
      if (!stages.hasInsertions) break;
    }
  }
}

module.exports = { Run };
