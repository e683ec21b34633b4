"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { assertSameBehavior, compile, run } = require("../support/index.js");

const PLUGINS = [
  "optional-chaining",
  "nullish-coalescing-operator",
  "logical-assignment-operators",
  "exponentiation-operator",
  "optional-catch-binding",
].map((name) => `@babel/plugin-transform-${name}`);

const PROGRAMS = {
  "a chain stops at the first missing link": `
    var count = 0, none = null, o = { a: { b: 0, none: undefined } };
    log(none?.[count++].b.c(), o?.a.b, o.a.none?.b, o.a.b?.toFixed(1), o.missing?.(count++), count);
    try { (none?.a).b; } catch (error) { log(error.name); }`,
  "a call in a chain keeps its this": `
    var o = { name: "o", m() { return this; }, inner: { name: "inner", m() { return this; } } };
    var get = () => o;
    log(o.m?.().name, get()?.inner.m?.().name, get()?.m?.()?.inner?.m?.().name, (o?.inner.m)().name, (o?.m)?.().name);
    log((get()?.inner.m)\`\`.name);
    var child = { __proto__: o, name: "child", m() { return super.m?.().name; } };
    log(child.m());`,
  "a getter that replaces the object does not change this": `
    var o = { name: "first", get m() { o = { name: "second" }; return function () { return this.name; }; } };
    log(o.m?.());`,
  "eval in a chain is indirect": `var a = "global"; (function () { var a = "local"; log(eval?.("a")); })();`,
  "delete in a chain": `
    var none, o = { a: { b: 1 } };
    log(delete none?.a.b, delete o?.a.b, delete o.c?.d, delete Object?.prototype, o);`,
  "a chain as a condition": `
    for (var o of [null, { a: 0 }, { a: 1 }]) {
      log(!o?.a, o?.a ? 1 : 2, o?.a || 3, o?.a && 4);
      if (o?.a || o?.b) log("yes");
      switch (undefined) { case o?.a: log("undefined"); }
    }`,
  "temporaries are not shared between calls": `
    function f(n, result = ({ get m() { n && f(n - 1); return function () { return this.n; }; }, n }).m?.()) {
      log(result);
    }
    f(2);
    class A { value = [1]?.at(0) ?? 2; }
    log(new A().value);`,
  "?? passes over null and undefined only": `
    for (var value of [null, undefined, 0, "", false, NaN]) log(value ?? "other", [value][0] ?? null ?? "last");`,
  "an assignment evaluates its target once, and writes only if it has to": `
    var order = [], target = { get a() { order.push("get"); return 0; }, set a(value) { order.push("set " + value); } };
    var object = () => (order.push("object"), target), key = () => (order.push("key"), "a");
    log(object()[key()] ||= 1, object()[key()] &&= 2, object()[key()] ??= 3, object()[key()] **= 0, order);
    var f; f ??= () => {};
    log(f.name);`,
  "** groups to the right": `var a = 2; a **= 3; log(a, 2 ** 3 ** 2, (-2) ** 2, 2 ** -1);`,
  "a catch without a binding hides nothing": `var _unused = 1; try { throw 2; } catch { log(_unused); }`,
};

for (const [name, source] of Object.entries(PROGRAMS)) {
  test(name, () => {
    assertSameBehavior(source);
    assert.doesNotMatch(assertSameBehavior(source, { plugins: PLUGINS }), /\?\.|\?\?|\|\|=|&&=|\*\*|catch \{/);
  });
}

test("** stays for a BigInt, which Math.pow refuses", () => {
  assertSameBehavior("var a = 3n; a **= 2n; log(a, 2n ** 64n, (-2n) ** a);", { plugins: PLUGINS });
});

test("assumptions shorten the tests", () => {
  const assumptions = { noDocumentAll: true, pureGetters: true };
  const code = assertSameBehavior("var o = { m() { return 1; } }; log(o.m?.(), o.a ?? 2);", {
    plugins: PLUGINS,
    assumptions,
  });
  assert.doesNotMatch(code, /===|!==|\.call/);
});

test("the fix for V8 lowers only chains with a spread before another argument", () => {
  const plugins = ["@babel/plugin-bugfix-v8-spread-parameters-in-optional-chaining"];
  const code = assertSameBehavior("log(Math?.max(...[1], 2), Math?.min(1, ...[2]));", { plugins });
  assert.deepEqual(code.match(/\?\.\w+/g), ["?.min"]);
});

test("a long chain needs one temporary", () => {
  const code = compile(`var o = { n: 1 }; o.o = o; log(o${"?.o".repeat(500)}.n);`);
  assert.equal(new Set(code.match(/\b_\w+/g)).size, 1);
  assert.deepEqual(run(code), ["1"]);
});
