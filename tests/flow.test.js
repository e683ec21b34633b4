"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { compile, run } = require("./support.js");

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
