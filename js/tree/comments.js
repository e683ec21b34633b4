// Finds the comments that plugins have added, moved, rewritten or removed.
//
// In Babel's tree, a comment is listed on the nodes beside it. In the native tree it has a place in the text. A node
// whose lists have changed is sent with all of its comments, and those leave their old places.
"use strict";
const { COMMENT_KEYS } = require("./shapes.js");

/** @import { Mirror } from "./mirror.js" */
/** @typedef {[side: number, comment: any, value: unknown]} Entry `side` is an index of {@link COMMENT_KEYS}. */

const [LEADING, INNER, TRAILING] = [0, 1, 2];
const PURE = /^\s*[#@]__PURE__\s*$/;

class CommentLedger {
  /**
   * By node: its comments, as the native side knows them.
   * @type {Map<any, Entry[]>}
   */
  #known = new Map();

  /**
   * Notes that the native side prints the comments that a node has now.
   * @param {any} node
   */
  note(node) {
    this.#known.set(node, entriesOf(node));
  }

  /**
   * Hands the comments of a node to the one that has taken its place. The native side does the same by position.
   * @param {any} from
   * @param {any} to
   * @param {string[]} keys
   */
  inherit(from, to, keys = COMMENT_KEYS) {
    if (!keys.some((key) => from[key]?.length)) return;
    const wasKnown = isSame(from, this.#known.get(from) ?? []) && isSame(to, this.#known.get(to) ?? []);
    for (const key of keys) {
      const [outer, own] = [from[key] ?? [], to[key] ?? []];
      if (outer.length > 0) to[key] = key === "trailingComments" ? [...own, ...outer] : [...outer, ...own];
      if (outer.length > 0) from[key] = null;
    }
    if (!wasKnown) return;
    this.note(from);
    this.note(to);
  }

  /**
   * Shows that a transform has marked a call as pure.
   * @param {any} node
   * @param {any} annotation
   */
  addAnnotation(node, annotation) {
    if (node.leadingComments?.some((/** @type {any} */ { value }) => PURE.test(value))) return;
    node.leadingComments = [...(node.leadingComments ?? []), annotation];
    this.note(node);
  }

  /**
   * The tables of `crates/bridge/src/edits.rs` that are about comments.
   * @param {Mirror} mirror
   * @param {any[]} candidates Nodes that may have comments for the first time.
   * @param {any[]} loose Comments that belong to no node.
   * @param {(node: any) => boolean} isGone
   */
  takeChanges(mirror, candidates, loose, isGone) {
    const changed = new Set(candidates.filter((node) => !this.#known.has(node)));
    for (const [node, entries] of this.#known) if (!isSame(node, entries)) changed.add(node);
    /** @type {{ comments: unknown[], droppedComments: number[], looseComments: string[] }} */
    const tables = { comments: [], droppedComments: [], looseComments: loose.map((comment) => textOf(comment, {})) };
    if (changed.size === 0) return tables;

    /** @param {any} comment A copy of a comment of the source is that same comment. */
    const identityOf = (comment) => (mirror.isOwnLocation(comment.loc) ? (comment.start ?? comment) : comment);
    const touched = new Set();
    for (const node of changed) {
      for (const [, comment] of [...(this.#known.get(node) ?? []), ...entriesOf(node)])
        touched.add(identityOf(comment));
      this.note(node);
    }
    // Two neighbours share the comments between them, and each comment is printed once.
    /** @type {Map<unknown, { node: any, entry: Entry }>} */
    const homes = new Map();
    for (const [node, entries] of this.#known) {
      for (const entry of entries) {
        const identity = identityOf(entry[1]);
        if (!touched.has(identity) || entry[1].ignore || isGone(node) || mirror.numberOf(node) === 0) continue;
        const home = homes.get(identity);
        if (!home || claimOf(node, entry) > claimOf(home.node, home.entry)) homes.set(identity, { node, entry });
      }
    }
    for (const identity of mirror.isForeign ? [] : touched) {
      const home = homes.get(identity);
      if (typeof identity === "number" && (!home || changed.has(home.node))) tables.droppedComments.push(identity);
    }
    for (const node of changed) {
      const number = mirror.numberOf(node);
      const own = (this.#known.get(node) ?? []).filter((entry) => homes.get(identityOf(entry[1]))?.entry === entry);
      const annotation = /(?:Call|New)Expression$/.test(node.type) && own.findLast(([side]) => side === LEADING);
      const isPure = Boolean(annotation && PURE.test(annotation[1].value) && own.splice(own.indexOf(annotation), 1));
      /** @param {number} wanted */
      const texts = (wanted) => own.filter(([side]) => side === wanted).map(([, comment]) => textOf(comment, node));
      if (number !== 0) tables.comments.push([number, isPure, texts(LEADING), texts(INNER), texts(TRAILING)]);
    }
    return tables;
  }
}

/** @type {(node: any, side: number) => any} */
const commentsOn = (node, side) =>
  side === LEADING ? node.leadingComments : side === INNER ? node.innerComments : node.trailingComments;

/**
 * @param {any} node
 * @returns {Entry[]}
 */
function entriesOf(node) {
  /** @type {Entry[]} */
  const entries = [];
  for (let side = LEADING; side <= TRAILING; side++) {
    const comments = commentsOn(node, side);
    if (comments) for (const comment of comments) entries.push([side, comment, comment.ignore || comment.value]);
  }
  return entries;
}

/**
 * @param {any} node
 * @param {Entry[]} entries
 */
function isSame(node, entries) {
  let at = 0;
  for (let side = LEADING; side <= TRAILING; side++) {
    const comments = commentsOn(node, side);
    for (let index = 0; index < comments?.length; index++) {
      const comment = comments[index];
      const entry = entries[at++];
      if (entry?.[0] !== side || entry[1] !== comment || entry[2] !== (comment.ignore || comment.value)) return false;
    }
  }
  return at === entries.length;
}

/**
 * Of the nodes that list a comment, the one with the highest claim prints it. A comment goes with the code after it,
 * unless it ends the line of the code before it.
 * @param {any} node
 * @param {Entry} entry
 */
function claimOf(node, [side, comment]) {
  if (side !== TRAILING) return 1;
  const isAnnotation = PURE.test(comment.value);
  return !isAnnotation && comment.loc && comment.loc.start.line === node.loc?.end.line ? 2 : 0;
}

/**
 * With a line break after it, if the comment stood on a line of its own.
 * @param {any} comment
 * @param {any} node
 */
function textOf(comment, node) {
  const value = String(comment.value).toWellFormed();
  const isBlock = comment.type === "CommentBlock" || comment.type === "Block";
  if (!isBlock && !/[\n\r\u2028\u2029]/.test(value)) return `//${value}\n`;
  const isOwnLine = comment.loc && node.loc ? comment.loc.end.line < node.loc.start.line : value.includes("\n");
  return `/*${value.replaceAll("*/", "* /")}*/${isOwnLine ? "\n" : ""}`;
}

module.exports = { CommentLedger };
