// Keeps Babel's objects in step with the native tree. `crates/bridge/src/mirror.rs` is the other half.
//
// Plugins assign to fields as they please, so their edits are found by comparing each object with the record that it was
// made from. An object that has been sent to the native side is compared with a memo of how it was then.
"use strict";
const { Changes } = require("./changes.js");
const { CommentLedger } = require("./comments.js");
const { Encoder } = require("./encoder.js");
const { SourceLocation } = require("./locations.js");
const { Records, UNRECORDED } = require("./records.js");
const { COMMENT_KEYS } = require("./shapes.js");
const { KINDS } = require("./schema.js");
const { Wrappers } = require("./wrappers.js");

/** @import { Kinds } from "../addon.js" */
/** @import { Workspace } from "./workspace.js" */

/** These belong to the object, and the native tree has no say in them. */
const OWN_KEYS = new Set(["start", "end", "loc", "range", ...COMMENT_KEYS]);

class Mirror {
  /**
   * The numbers of the nodes that have come from plugins, or from another parser.
   * @type {Map<unknown, number>}
   */
  #numbers = new Map();
  /** @type {Map<number, unknown[]>} */
  #memos = new Map();
  /** The nodes that the host itself has changed, as it has left them. @type {Map<unknown, unknown[]>} */
  #changedAsNative = new Map();
  /** Whether the `Program` says that it is a script, although the native one is a module. */
  isShownAsScript = false;
  comments = new CommentLedger();
  wrappers = new Wrappers(this);

  /**
   * @param {Workspace} workspace
   * @param {{ code: string, isUntyped: boolean, isForeign: boolean }} file `isUntyped` says that the plan strips
   *   types, and `isForeign` that another parser has made the tree.
   */
  constructor({ native, records }, { code, isUntyped, isForeign }) {
    this.native = native;
    this.records = records;
    this.code = code;
    this.isUntyped = isUntyped;
    this.isForeign = isForeign;
  }

  /**
   * Starts from the objects of the native parser, and gives their `File`.
   * @param {{ root: any, commented: any[] }} batch
   */
  adoptFile({ root, commented }) {
    for (const node of commented) this.comments.note(node);
    return root;
  }

  /**
   * The number of a node that the native tree has, or 0.
   * @param {any} node
   */
  numberOf(node) {
    return this.records.numberOf(node) || (this.#numbers.get(node) ?? 0);
  }

  /**
   * Gives a number to a node that the native tree is about to get.
   * @param {unknown} node
   */
  giveNumber(node) {
    const number = this.records.add(node, UNRECORDED);
    this.#numbers.set(node, number);
    return number;
  }

  /**
   * Whether a `loc` is a place in this file. Plugins also bring in nodes that they have parsed from other texts.
   * @param {any} loc
   */
  isOwnLocation(loc) {
    if (this.isForeign) return Boolean(loc?.start && loc.end);
    const number = SourceLocation.numberOf(loc);
    return number !== 0 && this.records.objects[number]?.end === loc.end.index;
  }

  /**
   * Writes down the edits of plugins. Nothing is sent yet, since the caller may have more to do to the tree.
   * @param {any} program
   * @param {number[]} unsent The nodes of an earlier call whose edits were not sent.
   */
  collectEdits(program, unsent) {
    const changed = this.records
      .findChanged(this.isUntyped)
      .filter((number) => !this.#memos.has(number) && !this.#isAsHostLeftIt(this.records.objects[number]));
    for (const [number, memo] of this.#memos) if (!matches(this.records.objects[number], memo)) changed.push(number);
    const more = [...unsent, ...this.wrappers.holdersOfEdited()];
    const encoder = new Encoder(this);
    encoder.writeProgram(program, more.length > 0 ? [...new Set([...changed, ...more])] : changed);
    return encoder;
  }

  /**
   * Sends the edits, and tells whether they have changed the native tree.
   * @param {Encoder} edits
   * @param {{ looseComments: any[], reservedNames: string[], helpers: [string, string][], isGone: (node: any) => boolean }} more
   * @param {boolean} isLast Whether no plugin will run after this.
   */
  send(edits, more, isLast) {
    const { written, faults, words, length, strings } = edits;
    const { reservedNames, helpers } = more;
    const changes = this.comments.takeChanges(this, edits.commented, more.looseComments, more.isGone);
    const { comments, droppedComments, looseComments } = changes;
    if (!isLast) {
      for (const number of written) this.#memos.set(number, memoOf(this.records.objects[number]));
      // These have been sent in a makeshift form, so they count as changed until they are mended.
      for (const { number } of faults) this.#memos.set(number, []);
    }
    const tables = { strings, reservedNames, helpers, comments, droppedComments, looseComments };
    const isEmpty = written.length === 0 && Object.values(tables).every((list) => list.length === 0);
    return !isEmpty && this.native.apply(words, length, JSON.stringify(tables));
  }

  /**
   * Brings the objects up to date with what the transforms have done. Unless `isNeeded`, it does so only if they have made
   * a node of a `wanted` kind, and otherwise gives nothing.
   * @param {Kinds} wanted
   * @param {boolean} isNeeded
   * @param {() => void} prepare Is called before any object changes.
   * @returns {Changes | undefined}
   */
  catchUp(wanted, isNeeded, prepare) {
    const wordCount = this.native.writeChanges(wanted, isNeeded, Records.knownShapes);
    if (wordCount === 0) return undefined;
    prepare();
    const { records } = this;
    const batch = records.read(this.native, wordCount);
    const { objects, offsets } = records;
    if (batch.changed.length > 0) this.#forgetOldStates();
    for (let at = 0; at < batch.forgotten.length; at++) {
      const number = batch.forgotten[at];
      offsets[number] = 0;
      if (this.#memos.size > 0) this.#memos.delete(number);
      if (this.#numbers.size > 0) this.#numbers.delete(objects[number]);
    }
    for (const node of batch.commented) this.comments.note(node);

    const changes = new Changes(this, batch);
    for (let at = 0; at < batch.changed.length; at += 2) {
      const number = batch.changed[at];
      const state = batch.changed[at + 1];
      const node = objects[number];
      if (node.type !== objects[state].type) changes.noteRetyped(number);
      changes.changed.push({ node, formerChildren: this.#update(node, objects[state]) });
      offsets[number] = -offsets[state];
      this.#memos.delete(number);
    }
    return changes;
  }

  /** From here on, `withoutEdits` goes back no further than to this moment. It would bring back the dropped imports. */
  #forgetOldStates() {
    for (const [node, memo] of this.#changedAsNative) {
      const number = this.numberOf(node);
      if (number !== 0 && !this.#memos.has(number)) this.#memos.set(number, memo);
    }
    this.#changedAsNative.clear();
    for (const number of this.#memos.keys()) this.records.offsets[number] = UNRECORDED;
  }

  /**
   * Gives a node the fields of `state`, and gives the children that it had. Its lists stay the same arrays.
   * @param {any} node
   * @param {any} state
   */
  #update(node, state) {
    const kind = KINDS.get(node.type);
    const formerChildren = [];
    for (const [key, type] of kind?.fields ?? []) {
      const value = node[key];
      if (type === "Name" || !value) continue;
      if (type === "Node") formerChildren.push(value);
      else for (const item of value) if (item) formerChildren.push(item);
      if (!(key in state)) node[key] = null;
    }
    for (const [key] of kind?.flags ?? []) if (node[key] && !(key in state)) node[key] = null;
    for (const key in state) {
      if (OWN_KEYS.has(key)) continue;
      const items = state[key];
      const list = Array.isArray(items) && node[key];
      if (Array.isArray(list)) {
        list.length = items.length;
        for (let index = 0; index < items.length; index++) list[index] = items[index];
      } else {
        node[key] = items;
      }
    }
    if (state.leadingComments) this.comments.addAnnotation(node, state.leadingComments[0]);
    return formerChildren;
  }

  /**
   * Whether a plugin has changed a node since it last came from the native side.
   * @param {any} node
   */
  isEdited(node) {
    const { records } = this;
    return records.isChanged(records.numberOf(node), this.isUntyped) && !this.#isAsHostLeftIt(node);
  }

  /** @param {unknown} node */
  #isAsHostLeftIt(node) {
    const memo = this.#changedAsNative.get(node);
    return memo !== undefined && matches(node, memo);
  }

  /**
   * Lets `work` do to some nodes what the native side has done to its own. That does not count as an edit.
   * @param {any[]} nodes
   * @param {() => void} work
   */
  changeAsNative(nodes, work) {
    const unedited = nodes.filter((node) => !this.isEdited(node));
    work();
    for (const node of unedited) if (this.isEdited(node)) this.#changedAsNative.set(node, memoOf(node));
  }

  /**
   * Calls `work` while the nodes are as they were when they last came from the native side.
   * @template T
   * @param {() => T} work
   */
  withoutEdits(work) {
    const { records } = this;
    const undone = [...records.findChanged(this.isUntyped), ...records.findChangedWrappers()].map((number) => {
      const [node, original] = [records.objects[number], records.remake(number)];
      const edited = { ...node };
      for (const key in original) if (!OWN_KEYS.has(key)) node[key] = original[key];
      return { node, edited };
    });
    try {
      return work();
    } finally {
      for (const { node, edited } of undone) for (const key in node) node[key] = edited[key];
    }
  }
}

/**
 * The keys and values of a node, one after the other. A list, and the `value` of a template's part, are copied.
 * @param {any} node
 */
function memoOf(node) {
  const memo = [];
  for (const key in node) {
    const value = node[key];
    memo.push(key, Array.isArray(value) ? value.slice() : node.type === "TemplateElement" ? value?.raw : value);
  }
  return memo;
}

/**
 * @param {any} node
 * @param {any[]} memo
 */
function matches(node, memo) {
  let at = 0;
  for (const key in node) {
    const value = node[key];
    if (memo[at++] !== key) return false;
    const old = memo[at++];
    if (Array.isArray(value)) {
      if (old?.length !== value.length) return false;
      for (let index = 0; index < value.length; index++) if (value[index] !== old[index]) return false;
    } else if (old !== (node.type === "TemplateElement" ? value?.raw : value)) {
      return false;
    }
  }
  return at === memo.length;
}

module.exports = { Mirror };
