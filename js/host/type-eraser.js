// Takes the types off the plugins' nodes as the walk passes them, as Babel's TypeScript and Flow plugins do.
//
// This is only for the plugins to see. The native tree has no annotations or casts to begin with, and the native
// transforms remove the declarations of types, which the walk merely stays out of.
"use strict";
const { buildUndefinedNode } = require("@babel/types");
const { isTypeKind } = require("../traversal/crawl.js");
const { forEachNode } = require("../traversal/node-types.js");
const { Walk } = require("../traversal/walk.js");
const { KINDS, erasableFields } = require("../tree/schema.js");
const { lowerParameterProperties } = require("./parameter-properties.js");

/** @import { NodeType } from "../traversal/node-types.js" */
/** @import { Path } from "../traversal/path.js" */
/** @import { CommentLedger } from "../tree/comments.js" */
/** @import { File } from "./file.js" */
/** @typedef {(node: any, eraser: TypeEraser) => boolean} Rule Tells whether the walk is to go into the node. */

const CAST_TYPES = [...KINDS.values()].filter((kind) => kind.isCast).map((kind) => kind.name);

/** @type {(path: Path, eraser: TypeEraser) => void} */
const unwrapCast = (path, eraser) => eraser.unwrapCast(path);
const CAST_VISITOR = Object.fromEntries(CAST_TYPES.map((type) => [type, { enter: [unwrapCast] }]));

/** Guides a walk as the eraser does, but also into enums, whose values may have types. */
class IntoEnums {
  /** @param {TypeEraser} eraser */
  constructor(eraser) {
    this.eraser = eraser;
  }

  /** @type {TypeEraser["prepare"]} */
  prepare(node, type) {
    return this.eraser.prepare(node, type) || type.name === "TSEnumDeclaration";
  }
}

class TypeEraser {
  /** Whether no types are left, as far as is known. */
  isDone = false;
  /** Whether it is only catching up with the native transform, and no visitor is to come. */
  #isLate = false;
  /** The fields like `a!: T`. A plugin for decorators may give one a value. @type {any[]} */
  #definiteFields = [];
  /** The fields that had a value when the walk passed their class, and so are more than types. @type {any[]} */
  #fields = [];
  /** The imports that had both types and values when the walk passed them, and so load their modules. @type {any[]} */
  mixedImports = [];

  /**
   * @param {File} file
   * @param {CommentLedger} comments
   * @param {boolean} keepsEmptyFields
   * @param {{ unseen: import("./unseen.js").Unseen, mayHaveEdits: boolean }} later Gets the nodes that visitors are to meet
   *   only once they are lowered, and hears of the eraser's own edits.
   */
  constructor(file, comments, keepsEmptyFields, later) {
    this.file = file;
    this.comments = comments;
    this.keepsEmptyFields = keepsEmptyFields;
    this.later = later;
  }

  /**
   * @param {any} node
   * @param {NodeType} type
   */
  prepare(node, type) {
    if (type.eraseRule === undefined) type.eraseRule = ruleOf(type);
    return type.eraseRule === null || type.eraseRule(node, this);
  }

  /**
   * Puts the expression of a cast in its place, where the visitors meet it again with its real parent.
   * @param {Path & { resync?(): void, requeue?(): void }} path
   */
  unwrapCast(path) {
    path.resync?.();
    let inner = path.node;
    do {
      this.comments.inherit(inner, inner.expression);
      inner = inner.expression;
    } while (inner.type === path.type);
    path.container[path.key] = inner;
    this.file.tree.setNode(path, inner);
    path.requeue?.();
  }

  /** Erases the types in the parts of the tree where no walk has been. */
  eraseRest() {
    if (this.isDone) return;
    const { tree, path } = this.file;
    this.#isLate = true;
    new Walk(tree, CAST_VISITOR, this, new IntoEnums(this)).visitBelow(path, path.node);
    this.restore();
    this.isDone = true;
  }

  /** @param {Set<any>} unused Statements and specifiers. */
  removeImports(unused) {
    const program = this.file.path.node;
    const { scopes } = this.file.tree;
    for (const statement of program.body) {
      const isEmptied = statement.specifiers?.every((/** @type {unknown} */ specifier) => unused.has(specifier));
      // A plugin has added to it.
      if (isEmptied === false) unused.delete(statement);
      if (statement.type === "ImportDeclaration" && !unused.has(statement)) this.#remove(statement.specifiers, unused);
    }
    const first = program.body[0];
    this.#remove(program.body, unused);
    if (program.body.length > 0 && program.body[0] !== first) {
      this.comments.inherit(first, program.body[0], ["leadingComments"]);
    }
    for (const node of unused) if (node) scopes.undeclare(node.local ?? node);
    this.#removeAliases(program.body, unused);
  }

  /**
   * A namespace may have imports of its own, as in `import A = B.A`.
   * @param {any[]} statements
   * @param {Set<unknown>} unused
   */
  #removeAliases(statements, unused) {
    for (const statement of statements) {
      let inner = statement.declaration ?? statement;
      while (inner?.type === "TSModuleDeclaration") inner = inner.body;
      if (inner?.type !== "TSModuleBlock") continue;
      this.#remove(inner.body, unused);
      this.#removeAliases(inner.body, unused);
    }
  }

  /**
   * @param {any[]} list
   * @param {Set<unknown>} nodes
   */
  #remove(list, nodes) {
    const { tree } = this.file;
    let kept = 0;
    for (const node of list) {
      const path = tree.knownPath(node);
      if (path && nodes.has(node)) tree.markRemoved(path);
      else if (path) path.key = kept;
      if (!nodes.has(node)) list[kept++] = node;
    }
    list.length = kept;
  }

  /**
   * Removes the fields that are only types, and lowers the parameter properties.
   * @param {{ body: { body: any[] }, superClass?: unknown }} node
   * @param {boolean} [mayWait] Whether to leave the parameter properties for a later call, if the class has fields.
   */
  prepareClassBody({ body: { body: members }, superClass }, mayWait = false) {
    /** @param {any} member */
    const isOnlyType = ({ type, abstract, declare, value, decorators }) =>
      type === "ClassProperty" &&
      (abstract || (!decorators?.length && !value && Boolean(declare) === this.keepsEmptyFields));
    if (members.some(isOnlyType)) this.#remove(members, new Set(members.filter(isOnlyType)));
    for (const member of this.keepsEmptyFields ? [] : members) {
      if (member.type === "ClassProperty" && member.value) this.#fields.push(member);
    }
    for (const member of members) if (member.definite && !member.value) this.#definiteFields.push(member);
    const constructor = members.find((member) => member.type === "ClassMethod" && member.kind === "constructor");
    if (!constructor || this.#isLate || (mayWait && members.some(({ type }) => type === "ClassProperty"))) return;
    if (lowerParameterProperties(constructor, Boolean(superClass), this.file.tree)) this.later.mayHaveEdits = true;
  }

  /**
   * Gets the tree ready for the native transform, which would take a field or an import that a plugin has left without a
   * value for a type, and would refuse a value for `a!: T`.
   */
  restore() {
    for (const node of this.mixedImports.splice(0)) if (node.specifiers.every(isOfType)) node.specifiers = [];
    for (const field of this.#fields.splice(0)) field.value ??= buildUndefinedNode();
    for (const field of this.#definiteFields.splice(0)) if (field.value) field.definite = false;
  }
}

/** @type {Rule} */
function leaveOut(node, { file }) {
  file.tree.scopes.undeclare(node);
  return false;
}

/** @param {any} declaration */
const isOfTypes = ({ declare, importKind, exportKind }) => declare || isTypeKind(importKind ?? exportKind);

/** @type {Rule} */
const unlessOfTypes = (node, eraser) => !isOfTypes(node) || leaveOut(node, eraser);

/** @param {any} specifier */
const isOfType = ({ importKind }) => isTypeKind(importKind);

/** @type {Rule} */
function prepareImport(node, eraser) {
  const { specifiers } = node;
  if (specifiers.some(isOfType) && !specifiers.every(isOfType)) eraser.mixedImports.push(node);
  return unlessOfTypes(node, eraser);
}

/** @type {Rule} */
function prepareFunction({ params }) {
  if (params[0]?.type === "Identifier" && params[0].name === "this") params.shift();
  return true;
}

/** @type {Rule} */
function prepareClass(node, eraser) {
  if (!unlessOfTypes(node, eraser)) return false;
  eraser.prepareClassBody(node);
  return true;
}

/**
 * The names of members are no variables, and their values may be folded. So visitors meet an enum once it is lowered.
 * @type {Rule}
 */
function postponeEnum(node, { file, later }) {
  file.tree.scopes.declare(node);
  forEachNode(node, (inner) => void later.unseen.add(inner));
  return false;
}

/** @type {Rule} */
function prepareNamespace(node, eraser) {
  eraser.file.tree.scopes.declare(node);
  return unlessOfTypes(node, eraser);
}

/**
 * @param {NodeType} type
 * @returns {Rule | null}
 */
function ruleOf(type) {
  const kind = KINDS.get(type.name);
  if (kind?.isTypeOnly) return leaveOut;
  if (type.name === "TSEnumDeclaration") return postponeEnum;
  if (type.name === "TSModuleDeclaration") return prepareNamespace;
  if (type.name === "ImportDeclaration") return prepareImport;
  const rest = type.is("Class")
    ? prepareClass
    : type.is("Function")
      ? prepareFunction
      : type.is("Declaration")
        ? unlessOfTypes
        : null;
  const fields = kind ? erasableFields(kind) : [];
  if (fields.length === 0) return rest;
  // The names are the schema's.
  const statements = fields.map((field) => `if (node.${field}) node.${field} = null;`).join("\n");
  return new Function(
    "rest",
    `return (node, eraser) => { ${statements} return ${rest ? "rest(node, eraser)" : "true"}; };`,
  )(rest);
}

module.exports = { CAST_TYPES, TypeEraser, isOfTypes };
