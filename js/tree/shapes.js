// Compiles the shapes of `crates/bridge/src/records` to functions. One makes an object from its record, and another
// tells whether the object still agrees with it. V8 then sees one hidden class at each place in those functions.
//
// Each generated function is in parentheses, so that V8 compiles it at once and does not parse it twice.
// The generated text comes from the schema alone, and never from a user's code.
"use strict";
const { DEFERRED_LOC, LOCATE, NUMBER } = require("./locations.js");

/** @typedef {(words: Int32Array, at: number, objects: any[], values: unknown[], constants: unknown[], loc: unknown, records: Locator) => any} Maker */
/**
 * @typedef {object} Layout
 * @property {number} size How many words a record has.
 * @property {boolean} isCommented
 * @property {boolean} isWrapper Whether it holds an `expression`, as casts and parentheses do.
 * @property {number} locationOffset Where in a record the words of its `loc` start, or 0.
 * @property {boolean} canDefer Whether it is that of a node with a `loc`.
 * @property {Maker} make
 * @property {Maker} makeDeferred In place of a `loc`, it takes the function that gives one.
 * @property {unknown} sample An empty object of this layout, for the reason that `hidden-classes.js` gives.
 * @property {(node: any, words: Int32Array, at: number, objects: any[], values: unknown[], constants: unknown[], isUntyped: boolean) => boolean} isSame
 */
/** @typedef {{ layout: Layout, constants: unknown[] }} Shape */
/** @typedef {{ locate(words: Int32Array, at: number): unknown }} Locator Makes the `loc` of an inner object. */
/** @typedef {{ key: string, form: string, offset: number, parts?: Part[] }} Part `form` is what follows the key. */

const COMMENT_KEYS = ["leadingComments", "innerComments", "trailingComments"];
const NOWHERE = { start: { index: 0 }, end: { index: 0 } };
const LOCATION_WORDS = 7;
const PARAMETERS = "words, at, objects, values, constants, loc, records";

/** Shapes that differ only in such values as an operator share their code, and their objects share a hidden class. */
const CONSTANT = /(?<!^type)=([^,]*)/g;

/** By the text of a shape without its constants. @type {Map<string, Layout>} */
const layouts = new Map();

/**
 * @param {string} text
 * @returns {Shape}
 */
function compileShape(text) {
  /** @type {unknown[]} */
  const constants = [];
  const outline = text.replace(CONSTANT, (_, value) => {
    return `=constants[${constants.push(JSON.parse(value.replaceAll("'", '"'))) - 1}]`;
  });
  let layout = layouts.get(outline);
  if (!layout) layouts.set(outline, (layout = compileLayout(outline, constants)));
  return { layout, constants };
}

/**
 * @param {string} outline
 * @param {unknown[]} constants Those of one of its shapes.
 */
function compileLayout(outline, constants) {
  const { parts, size } = parseShape(outline);
  const make = compileMaker(parts, false);
  /** @type {Layout} */
  const layout = {
    size,
    isCommented: parts.some(({ key }) => COMMENT_KEYS.includes(key)),
    isWrapper: parts.some(({ key, form }) => key === "expression" && form === ":object"),
    locationOffset: parts.find(({ key }) => key === "loc")?.offset ?? 0,
    canDefer: isNode(parts) && hasLocation(parts),
    make,
    makeDeferred: (...given) => (layout.makeDeferred = compileMaker(parts, true))(...given),
    sample: make(new Int32Array(size), 0, [null], ["0"], constants, NOWHERE, { locate: () => NOWHERE }),
    // Only compiling needs this one.
    isSame: (...given) => (layout.isSame = compileComparison(parts))(...given),
  };
  return layout;
}

/** @param {Part[]} parts */
const isNode = (parts) => /^='(?!Comment)/.test(parts[0].form);

/** @param {Part[]} parts */
const hasLocation = (parts) => parts.some(({ key }) => key === "loc");

/** @param {string} text */
function parseShape(text) {
  /** @type {Part[][]} */
  const open = [[]];
  let size = 1;
  for (const token of text.split(",").slice(0, -1)) {
    const [key] = /^\w*/.exec(token) ?? [""];
    /** @type {Part} */
    const part = { key, form: token.slice(key.length), offset: size };
    if (token === "}") open.pop();
    else open[open.length - 1].push(part);
    if (part.form === "{") open.push((part.parts = []));
    size += key === "loc" ? LOCATION_WORDS : Number(part.form.startsWith(":"));
  }
  return { parts: open[0], size };
}

/**
 * The value of a part that is neither a list nor an inner object, as code.
 * @param {Part} part
 */
function valueOf({ form, offset }) {
  const word = `words[at + ${offset}]`;
  if (form === ":bigint") return `BigInt(values[${word}])`;
  return { ":object": `objects[${word}]`, ":value": `values[${word}]`, ":integer": word }[form] ?? form.slice(1);
}

/**
 * What an object literal makes while a large tree is alive, V8 puts among its old objects from then on, where it costs
 * several times as much. So plain objects are made by constructors.
 * @param {Part[]} parts
 * @param {boolean} isDeferred
 * @returns {Maker}
 */
function compileMaker(parts, isDeferred) {
  /** @type {string[]} */
  const constructors = [];
  /**
   * @param {Part[]} own
   * @returns {string} An expression that makes the object.
   */
  const making = (own) => {
    const statements = own.map((part) => {
      const { key, form, offset } = part;
      if (key === "loc" && isDeferred && own === parts) {
        return `this.start = words[at + ${offset + 2}]; this.end = words[at + ${offset + 5}];
          Object.defineProperty(this, "loc", DEFERRED_LOC); this[LOCATE] = loc;`;
      }
      if (key === "loc") {
        const locating = own === parts ? "" : `loc = records.locate(words, at + ${offset});`;
        return `${locating} this.start = loc.start.index; this.end = loc.end.index; this.loc = loc;`;
      }
      if (key === "range") return "this.range = [this.start, this.end];";
      if (form === ":list") return `this.${key} = readList(words, at - words[at + ${offset}], objects);`;
      return `this.${key} = ${part.parts ? making(part.parts) : valueOf(part)};`;
    });
    if (own === parts && isNode(parts) && (isDeferred || !hasLocation(parts)))
      statements.push("this[NUMBER] = objects.length;");
    const name = `Make${constructors.length}`;
    constructors.push(`const ${name} = (function (${PARAMETERS}) { ${statements.join("\n")} });
      ${name}.prototype = Object.prototype;`);
    return `new ${name}(${PARAMETERS})`;
  };
  const whole = making(parts);
  const body = `${constructors.join("\n")} return (function (${PARAMETERS}) { return ${whole}; });`;
  return new Function("readList", "NUMBER", "LOCATE", "DEFERRED_LOC", body)(readList, NUMBER, LOCATE, DEFERRED_LOC);
}

/**
 * @param {Part[]} parts
 * @returns {any}
 */
function compileComparison(parts) {
  const { KINDS, erasableFields } = require("./schema.js");
  const kind = KINDS.get(parts[0].form.slice(2, -1));
  const erasable = kind ? erasableFields(kind) : [];

  /** @type {(holder: string, part: Part) => string[]} */
  const compare = (holder, part) => {
    const { key, form, offset } = part;
    // Comments are compared apart. Positions and parentheses change nothing in the output.
    if (COMMENT_KEYS.includes(key) || ["loc", "range", "parenthesized", "parenStart"].includes(key)) return [];
    if (part.parts) return part.parts.flatMap((inner) => compare(`${holder}.${key}?`, inner));
    if (form === ":list") return [`isSameList(${holder}.${key}, words, at - words[at + ${offset}], objects)`];
    return [`${holder}.${key} === ${valueOf(part)}`];
  };
  /** @type {(key: string, test: string) => string} */
  const unlessErased = (key, test) => (erasable.includes(key) ? `(isUntyped || ${test})` : test);

  const known = kind ? [kind.op, ...[...kind.fields, ...kind.flags].map(([name]) => name)] : [];
  const absent = new Set([...known, "accessibility", "assertions", "phase", ...COMMENT_KEYS]);
  for (const key of ["", "raw", ...parts.map(({ key }) => key)]) absent.delete(key);
  const tests = [
    ...parts.flatMap((part) => compare("node", part).map((test) => unlessErased(part.key, test))),
    ...Array.from(absent, (key) => unlessErased(key, `(!node.${key} || node.${key}.length === 0)`)),
    "node._blockHoist === undefined",
  ];
  const body = `return (function (node, words, at, objects, values, constants, isUntyped) { return ${tests.join(" &&\n")}; });`;
  return new Function("isSameList", body)(isSameList);
}

/**
 * @param {Int32Array} words
 * @param {number} at
 * @param {unknown[]} objects
 */
function readList(words, at, objects) {
  const length = Math.max(~words[at], 0);
  // Without `new`, V8 never moves the lists among its old objects.
  const list = Array(length);
  for (let index = 0; index < length; index++) list[index] = objects[words[at + 1 + index]];
  return list;
}

/**
 * @param {unknown[] | null | undefined} list
 * @param {Int32Array} words
 * @param {number} at
 * @param {unknown[]} objects
 */
function isSameList(list, words, at, objects) {
  const length = ~words[at];
  if (list?.length !== length) return false;
  for (let index = 0; index < length; index++) if (list[index] !== objects[words[at + 1 + index]]) return false;
  return true;
}

module.exports = { COMMENT_KEYS, compileShape };
