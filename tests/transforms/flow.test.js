"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { parse } = require("@babel/parser");
const { VISITOR_KEYS } = require("@babel/types");
const { parseSync } = require("../../js");
const { compile, run } = require("../support/index.js");

const strip = (source, options = {}) => compile(source, { presets: [["@babel/preset-flow", options]] });

test("a typed program runs once its types are gone", () => {
  const code = strip(`// @flow
    import type { A } from "a"; import typeof B from "b"; import { type C } from "c";
    export type D = {| +e?: ?string, [f: number]: (g: string) => void |};
    type O = {| ...D, ...| {| y: 1 |} | {| y: 2 |} |}; type P = { ...| D | O, ... };
    opaque type H: string = string;
    declare class I<+T = *> extends J<T> { static k(): this }
    declare module "l" { declare module.exports: () => void }
    class M<T: Object> extends Array<T> implements N { +o: T; static p: number = 1; q<U>(this: M<T>, r?: U): boolean %checks { return !r } }
    const s = async <T>(t: T): Promise<T> => t, u = (v: number, ...w: Array<_A>): (string => void) => v;
    log((M.p: any), new M<string>().q<_>(), "o" in new M(), u(2), true ? (u: any) : (x) => x);`);
  assert.deepEqual(run(code), ["1 true false 2 [Function: u]"]);
  assert.doesNotMatch(code, /@flow|import|export/);
});

test("f<T>(x) is a call only in a file that says it is Flow", () => {
  const source = "const f = (x) => x, T = 0; log(f<T>(5))";
  assert.deepEqual(run(strip(source)), ["false"]);
  assert.deepEqual(run(strip(`/* @flow */ ${source}`)), ["5"]);
  assert.deepEqual(run(strip(source, { all: true })), ["5"]);
});

test("type arguments may start with a generic function type", () => {
  assert.deepEqual(run(strip("/* @flow */ log(new Array<<T>(a: T) => void>(1, 2))")), ["[ 1, 2 ]"]);
});

test("what cannot be stripped is refused", () => {
  assert.throws(() => strip("enum A { B }"), /Flow enum/);
  assert.throws(() => strip("let a: B", { requireDirective: true }), /@flow/);
});

/** The types of the nodes of a program, nested, or "refused". */
function outline(parse) {
  const shape = (node) =>
    Array.isArray(node)
      ? node.map(shape)
      : node && [node.type, ...VISITOR_KEYS[node.type].flatMap((key) => shape(node[key]) ?? [])];
  try {
    return JSON.stringify(shape(parse().program));
  } catch (error) {
    assert.ok(error.loc, error.message);
    return "refused";
  }
}

function assertReadLikeBabel(source, sourceType = "module") {
  const parserOpts = { plugins: ["flow", "jsx"] };
  const actual = outline(() => parseSync(source, { configFile: false, babelrc: false, sourceType, parserOpts }));
  assert.equal(
    actual,
    outline(() => parse(source, { sourceType, ...parserOpts })),
    source,
  );
}

test("the parser takes and refuses what Babel's does", () => {
  for (const source of [
    ...["([a: string]) => {}", "async ({ x: [a, [b: T] = [], ...c: U] } = d) => {}", "let [a: T = 1, , b?: U] = c"],
    ...["[a: string] = b", "f([a: string])", "([a.b: string]) => {}", "([a = 1: string]) => {}"],
    ...["a ? b ? (c) : d => e : f", "a ? b ? c ? (d) : e => (f) : g : h", "a ? (b) : c => d : e", "a ? (b) : c => d"],
    ...["a ? (b) : c => (d) : e => f", "a ? (b) : c => <T>(d) : e => f", "a ? (b) : c => f(d ? (e) : g => h : i)"],
    ...["import type switch from 'a'", "import typeof * as new from 'a'", "import { type yield } from 'a'"],
    ...["import { type a as var } from 'a'", "import type string from 'a'", "export { type a } from 'a'"],
    ...["interface implements {}", "opaque type let = 1", "type let = 1", "declare class if {}", "let a: await"],
    ...["type A = (new: B) => C", "function f<yield>() {}", "declare class A { get @@iterator(): B }"],
    ...["type\nA = 1", "declare\nclass A {}", "class A { declare\nb }", "export declare class A {}"],
  ])
    assertReadLikeBabel(source);
});

test("declarations clash as they do for Babel", () => {
  const declarations = [
    ...["var A;", "let A;", "class A {}", "type A = 1;", "interface A {}", "import type A from 'a';", "export var A;"],
    ...["declare var A: 1;", "declare function A(): 1;", "declare class A {}", "declare export { A };"],
  ];
  for (const sourceType of ["module", "script"])
    for (const one of declarations) for (const other of declarations) assertReadLikeBabel(one + other, sourceType);
});

test("types are stripped from array patterns and from arrows in conditionals", () => {
  const source = `const f = ([a: number, [b: string] = ["b"]]) => a + b, [c: 1] = [1], no = false;
    log(f([c]), (c ? no ? (c) : d => d + 1 : 0)(1), (c ? (d): number => d : 0)(3))`;
  assert.deepEqual(run(strip(source)), ["'1b' 2 3"]);
});
