// Takes the native tree through its pipeline, and keeps the plugins' nodes, paths and scopes in step with it.
"use strict";
const { forgetPaths } = require("../traversal/index.js");
const { hoistBlocks } = require("./block-hoist.js");
const { ConvertedModule } = require("./converted-module.js");
const { followChanges } = require("./follow-changes.js");
const { importsOf, mayHaveEditedImports, redeclaredImports } = require("./import-elision.js");
const { MODULES } = require("./passes.js");
const { TypeEraser } = require("./type-eraser.js");
const { Unseen } = require("./unseen.js");

/** @import { Kinds, Plan } from "../addon.js" */
/** @import { Description } from "../config/plans.js" */
/** @import { Mirror } from "../tree/mirror.js" */
/** @import { Blame } from "./blame.js" */
/** @import { File } from "./file.js" */

/** @param {any} comment */
const mayBePragma = ({ value }) => /@(?:jsx|refresh|flow|noflow)/.test(value);

class Stages {
  /** Whether code of a plugin has run since the edits were last sent. */
  mayHaveEdits = false;
  /** Whether a method of a path has put a node into the tree since then. */
  hasInsertions = false;
  /** Whether no one gets the finished tree but the native printer. */
  isPrintedNatively = false;
  unseen = new Unseen();
  /** What the plugins of the current pass visit. @type {Kinds} */
  wanted = /** @type {any} */ (undefined);
  /** The last phase that has run. */
  #phase = -1;
  /** Whether the native tree has edits that the transforms have not seen. */
  hasUnlowered = false;
  /** Whether the transforms have gone further than the objects. */
  #isAhead = false;
  #hasSentNodes = false;
  #hasElided = false;
  #hasCounters = false;
  #isHoisting = true;
  #hasMetBlockHoist = false;
  /** Whether statements with `_blockHoist` were sent while it was too early to sort them. */
  #owesHoist = false;
  #module;
  #lowersArrows;
  /** The comments of the file that the native side has. @type {number} */
  #commentCount;
  /** More comments that it is yet to get. @type {any[]} */
  #pragmas;
  /** For a trace: is called when the edits have been sent, and transforms may follow. @type {(() => void) | undefined} */
  beforeTransforms = undefined;

  /**
   * @param {File} file
   * @param {Mirror} mirror
   * @param {Description} description
   * @param {Blame} blame
   */
  constructor(file, mirror, description, blame) {
    this.file = file;
    this.mirror = mirror;
    this.blame = blame;
    this.eraser = new TypeEraser(file, mirror.comments, description.keepsEmptyFields, this);
    this.#commentCount = file.ast.comments?.length ?? 0;
    // Another parser may not attach its comments to nodes, and the native transforms read the pragmas in them.
    this.#pragmas = mirror.isForeign ? (file.ast.comments?.filter(mayBePragma) ?? []) : [];
    this.#module = new ConvertedModule(file, mirror, description.makesScripts);
    this.#lowersArrows = description.transforms.includes("transform-arrow-functions");
    file.tree.keeper = this;
    this.mayHaveEdits = mirror.isForeign;
    // The native side has to know which imports are the source's own.
    if (mirror.isForeign && description.elidesImports) this.#send({ isEarly: true });
  }

  /** @param {unknown} node */
  noteInserted(node) {
    this.hasInsertions = true;
    this.blame.noteInserted(node);
  }

  /** @param {unknown} node */
  isEdited(node) {
    return this.mirror.isEdited(node);
  }

  /**
   * @template T
   * @param {() => T} work
   */
  withoutEdits(work) {
    return this.mirror.withoutEdits(work);
  }

  /** Gets the objects ready for the first hook of a traversal. */
  beginPass() {
    this.catchUp();
    this.unseen = new Unseen();
    this.#isHoisting = true;
    // No record has the state of a tree from another parser, so its scopes cannot wait.
    if (this.mirror.isForeign && this.#phase < 0) this.file.tree.scopes.update();
  }

  /**
   * Finishes the tree. What `post` then does to the order of statements is final.
   * @param {number} phase
   */
  prepareForPost(phase) {
    this.advance(phase, this.#hasMetBlockHoist);
    this.catchUp();
    this.#isHoisting = false;
  }

  /** Removes the imports that TypeScript drops, on both sides. */
  elideImports() {
    if (this.#hasElided || this.#phase >= 0) return;
    this.#hasElided = true;
    const { file, mirror } = this;
    const { isRecrawled, referencedImports } = file.tree.scopes;
    const { node: program } = file.path;
    const redeclared = this.hasInsertions ? redeclaredImports(file, mirror) : [];
    // A new comment may be a pragma that names an import.
    const hasNews = this.hasInsertions || isRecrawled || file.ast.comments?.length > this.#commentCount;
    if (hasNews || (this.mayHaveEdits && mayHaveEditedImports(program, mirror))) this.#send({ isEarly: true });
    const numbers = mirror.native.elideImports(isRecrawled, [...referencedImports], redeclared);
    if (numbers.length === 0) return;
    const unused = new Set(numbers.map((number) => mirror.records.objects[number]));
    mirror.changeAsNative([program, ...importsOf(program)], () => this.eraser.removeImports(unused));
  }

  /** Whether the objects may have a wanted node, or a type to erase. Only the native side can tell without a walk. */
  isWorthWalking() {
    const { isForeign, native } = this.mirror;
    const mayDiffer = isForeign || this.hasInsertions || this.#hasSentNodes;
    // Annotations that a plugin has added are no edits, so only the walk keeps them out of a tree that is handed on.
    if (mayDiffer || !this.isPrintedNatively || native.isWorthWalking(this.wanted)) return true;
    // This search for edits takes the place of the one after the walk.
    this.#send({ isEarly: true });
    return this.#hasSentNodes;
  }

  /**
   * Has the native side put in the counters of coverage, and shows them in the objects, which keep their types.
   * @param {import("../coverage/program.js").CoverageRequest} request
   * @returns {string | null} `null` if istanbul's own instrumenter has to do it.
   */
  count(request) {
    const { file, mirror } = this;
    if (!this.isPrintedNatively || mirror.isForeign) return null;
    this.#send({ isEarly: true });
    // A plugin has written something that the native tree cannot hold.
    if (this.mayHaveEdits) return null;
    const json = mirror.native.count(request);
    const changes = json !== null && mirror.catchUp(this.wanted, true, () => {});
    if (changes) followChanges(file, mirror, changes);
    this.#hasCounters = json !== null;
    // Istanbul has the program crawled again, so the edits of earlier plugins count when unused imports are removed.
    file.tree.scopes.isRecrawled ||= this.#hasCounters && this.hasUnlowered;
    this.mayHaveEdits = true;
    return json;
  }

  /**
   * Runs the native transforms through a phase. If they have been there, they run again for what plugins have inserted.
   * @param {number} phase
   * @param {boolean} [isThorough] Whether to look for edits even if no method of a path has made one.
   */
  advance(phase, isThorough = false) {
    if (phase < 0 || (phase <= this.#phase && !this.hasInsertions && !isThorough)) return;
    this.#send({});
    this.beforeTransforms?.();
    if (phase <= this.#phase && !this.hasUnlowered) return;
    this.mirror.native.run(phase);
    this.#phase = Math.max(phase, this.#phase);
    this.hasUnlowered = false;
    this.#isAhead = true;
  }

  /**
   * Brings the objects up to date. Unless `isNeeded`, it does so only if the transforms have made a wanted node.
   */
  catchUp(isNeeded = true) {
    if (!this.#isAhead) return;
    const { file, mirror } = this;
    const former = this.#phase === MODULES ? file.path.node.body.slice() : undefined;
    const changes = mirror.catchUp(this.wanted, isNeeded, () => void (mirror.isUntyped && this.eraser.eraseRest()));
    if (!changes) return;
    this.#isAhead = false;
    if (changes.changed.length > 0) {
      followChanges(file, mirror, changes, this.#lowersArrows);
      this.unseen.addMade(changes);
    }
    if (former) this.#module.follow(former, changes, this.unseen);
  }

  /** Runs the transforms that are left, and makes the objects show the finished tree. */
  finishObjects() {
    // Only the native printer writes out the maps of coverage.
    if (this.#hasCounters) throw new Error("A plugin must not switch to Babel's generator after coverage has begun.");
    this.advance(MODULES, true);
    this.catchUp();
  }

  takeUnseen() {
    const { unseen } = this;
    this.unseen = new Unseen();
    return unseen;
  }

  /** @param {Plan} plan */
  finish(plan) {
    this.#send({ isLast: true });
    this.beforeTransforms?.();
    return this.mirror.native.finish(plan);
  }

  /** A plugin may keep its paths, but the memory behind the mirror goes to the next file. */
  close() {
    const { tree, ast } = this.file;
    tree.keeper = undefined;
    // After the transforms, the next traversal is better off with new scopes.
    if (this.#phase >= 0) forgetPaths(ast);
  }

  /**
   * Sends the edits of plugins.
   * @param {{ isEarly?: boolean, isLast?: boolean }} when While it is early, a plugin may still compile away a node that
   *   the native tree cannot hold.
   */
  #send({ isEarly = false, isLast = false }) {
    const { file, mirror } = this;
    if (!isEarly) this.eraser.restore();
    if (!this.mayHaveEdits && (isEarly || !this.#owesHoist)) return;
    const { program } = file.ast;
    let edits = mirror.collectEdits(program, []);
    this.#hasMetBlockHoist ||= edits.hasMetBlockHoist;
    if (this.#hasMetBlockHoist && this.#isHoisting && !isEarly && hoistBlocks(file, this.#module.header)) {
      edits = mirror.collectEdits(program, edits.written);
    }
    this.#owesHoist = this.#hasMetBlockHoist && isEarly;
    if (!isEarly) this.blame.refuse(edits.faults);
    this.#hasSentNodes ||= edits.written.length > 0;
    if (edits.hasMetTypes) this.eraser.isDone = false;
    const added = file.ast.comments?.slice(this.#commentCount) ?? [];
    this.#commentCount += added.length;
    const more = {
      looseComments: [...this.#pragmas.splice(0), ...added],
      reservedNames: Object.keys(file.scope.uids),
      helpers: file.takeRequestedHelpers(),
      isGone: (/** @type {unknown} */ node) => file.tree.formerPath(node)?.node === null && !file.tree.knownPath(node),
    };
    const isEdited = mirror.send(edits, more, isLast);
    [this.mayHaveEdits, this.hasInsertions] = [edits.faults.length > 0, false];
    this.hasUnlowered ||= isEdited;
  }
}

module.exports = { Stages };
