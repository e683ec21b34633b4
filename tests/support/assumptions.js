// For each of Babel's assumptions, a program that breaks it, and what that program logs once the assumption is made.
"use strict";
const { run } = require("./index.js");

const ITERABLE = `var iterable = { [Symbol.iterator]: () => ({ next: () => ({ value: "iterated" }), return: () => (log("closed"), {}) }) };`;
const PRIVATE = `class A { #a = 1; read() { return this.#a; } } const a = new A();
  log(Object.getOwnPropertyNames(a).length, Object.getOwnPropertySymbols(a).length, a.read());`;

/** `plain` is what the program logs without the assumption, and `assumed` what it logs with it. */
const CASES = {
  arrayLikeIsIterable: {
    source: `attempt(() => [...{ length: 1, 0: "a" }]); attempt(() => { const [a] = { length: 1, 0: "b" }; return a; });`,
    plain: ["'TypeError'", "'TypeError'"],
    assumed: ["[ 'a' ]", "'b'"],
  },
  constantReexports: {
    source: `export { count } from "library"; require("library").count++; log(output.count);`,
    plain: ["1"],
    assumed: ["0"],
  },
  constantSuper: {
    source: `class A { m() { return "A"; } } class B extends A { m() { return super.m(); } }
      const b = new B(); Object.setPrototypeOf(B.prototype, { m: () => "other" }); log(b.m());`,
    plain: ["'other'"],
    assumed: ["'A'"],
  },
  enumerableModuleMeta: {
    source: `export const a = 1; log(Object.keys(output).sort());`,
    plain: ["[ 'a' ]"],
    assumed: ["[ '__esModule', 'a' ]"],
  },
  ignoreFunctionLength: {
    source: `function f(a, b = 2) { return b; } log(f.length, f());`,
    plain: ["1 2"],
    assumed: ["2 2"],
  },
  ignoreToPrimitiveHint: {
    source: 'log(`${{ toString: () => "string", valueOf: () => "value" }}`);',
    plain: ["'string'"],
    assumed: ["'value'"],
  },
  iterableIsArray: {
    source: `${ITERABLE} iterable[0] = "indexed"; iterable.length = 1; const [a] = iterable; log(a);
      for (const b of iterable) { log(b); break; }`,
    plain: ["'closed'", "'iterated'", "'iterated'", "'closed'"],
    assumed: ["'indexed'", "'indexed'"],
  },
  mutableTemplateObject: {
    source: "log(((strings) => [Object.isFrozen(strings), strings.raw[0]])`a`);",
    plain: ["[ true, 'a' ]"],
    assumed: ["[ false, 'a' ]"],
  },
  noClassCalls: { source: `class A {} attempt(() => A());`, plain: ["'TypeError'"], assumed: ["undefined"] },
  noDocumentAll: {
    source: `const all = documentAll; all.length = 1; log(typeof (all ?? "missing"), all?.length);`,
    plain: ["'undefined' 1"],
    assumed: ["'string' undefined"],
  },
  noIncompleteNsImportDetection: {
    source: `log("a" in output); export var a = 1;`,
    plain: ["true"],
    assumed: ["false"],
  },
  // This one is on unless it is turned off.
  noNewArrows: {
    source: `const f = () => {}; attempt(() => typeof new f());`,
    plain: ["'TypeError'"],
    assumed: ["'object'"],
  },
  noUninitializedPrivateFieldAccess: {
    source: `class A { static a = attempt(() => A.#b); static #b = 1; static read() { return A.#b; } } log(A.read());`,
    plain: ["'TypeError'", "1"],
    assumed: ["undefined", "1"],
  },
  objectRestNoSymbols: {
    source: `const { a, ...rest } = { a: 1, b: 2, [Symbol("c")]: 3 }; log(Reflect.ownKeys(rest));`,
    plain: ["[ 'b', Symbol(c) ]"],
    assumed: ["[ 'b' ]"],
  },
  privateFieldsAsProperties: { source: PRIVATE, plain: ["0 0 1"], assumed: ["1 0 1"] },
  privateFieldsAsSymbols: { source: PRIVATE, plain: ["0 0 1"], assumed: ["0 1 1"] },
  pureGetters: {
    source: `let reads = 0; const a = { get b() { reads++; return () => {}; } }; a.b?.(); log(reads > 1);`,
    plain: ["false"],
    assumed: ["true"],
  },
  setClassMethods: {
    source: `class A { m() {} static s() {} } log(Object.keys(A.prototype), Object.keys(A));`,
    plain: ["[] []"],
    assumed: ["[ 'm' ] [ 's' ]"],
  },
  setComputedProperties: {
    source: `const key = "a"; log(Object.keys({ __proto__: { set a(value) {} }, [key]: 1 }));`,
    plain: ["[ 'a' ]"],
    assumed: ["[]"],
  },
  setPublicClassFields: {
    source: `class A { set a(value) { log("set", value); } } class B extends A { a = 1; } log(Object.keys(new B()));`,
    plain: ["[ 'a' ]"],
    assumed: ["'set' 1", "[]"],
  },
  setSpreadProperties: {
    source: `log(Object.keys({ __proto__: { set a(value) {} }, ...{ a: 1 } }));`,
    plain: ["[ 'a' ]"],
    assumed: ["[]"],
  },
  skipForOfIteratorClosing: {
    source: `${ITERABLE} for (const a of iterable) { log(a); break; }`,
    plain: ["'iterated'", "'closed'"],
    assumed: ["'iterated'"],
  },
  superIsCallableConstructor: {
    source: `class A extends NativeClass {} attempt(() => new A() instanceof A);`,
    plain: ["true"],
    assumed: ["'TypeError'"],
  },
};

/** Only V8's own tests can make an object like `document.all`, so the flag that allows it is set here. */
require("node:v8").setFlagsFromString("--allow-natives-syntax");
const PRELUDE = `var output = {}, exports = output, library = { __esModule: true, count: 0 }, require = () => library;
  var NativeClass = class {}, documentAll = %GetUndetectable();
  function attempt(work) { try { log(work()); } catch (error) { log(error.name); } }`;

/** What the case's program logs without and with its assumption, when `transformSync` compiles it for IE 11. */
function logsOf(name, transformSync, options) {
  const [plain, assumed] = [false, true].map((isAssumed) => {
    const { code } = transformSync(CASES[name].source, {
      configFile: false,
      babelrc: false,
      targets: "ie 11",
      presets: ["@babel/preset-env"],
      assumptions: { [name]: isAssumed },
      ...options,
    });
    return run(`${PRELUDE}\n(function () {\n${code}\n})();`);
  });
  return { plain, assumed };
}

module.exports = { CASES, logsOf };
