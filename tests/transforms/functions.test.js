"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { assertSameBehavior, compile } = require("../support/index.js");

const only = (name, options = {}) => ({ plugins: [[`@babel/plugin-transform-${name}`, options]] });

const arrows = {
  "take this, arguments and new.target from their function": `
    function F() { const f = () => () => [this.a, arguments[0], new.target === F]; this.a = 1; log(f(8)(9)); }
    new F(2);`,
  "in a parameter see the this and arguments of the call": `
    function f(a, g = () => [this.b, arguments.length]) { return g(); }
    log(f.call({ b: 1 }, 0));`,
  "in a field see the instance, and keep their name": `
    class A { a = 1; f = () => this.a; static g = () => this.name; }
    const { f } = new A();
    log(f(), f.name, A.g());`,
  "in a derived constructor see this once super has run": `
    class A { constructor(a) { this.a = a; } }
    class B extends A { constructor(early) { const read = () => this.a, start = () => super(2); early ? super(1) : start(); log(read()); } }
    class C extends A { constructor(read = () => this.a) { super(3); log(read()); } }
    new B(true), new B(false), new C();`,
  "read, write and call through super": `
    class A { m(b) { return this.a + b; } }
    class B extends A { m() { return (() => { super.a = 1; [super["c"]] = [5]; return [super.m(2), super.no?.(), this.c]; })(); } }
    log(new B().m());`,
  "share a variable named arguments with their function": `
    function f() { const read = () => arguments; arguments = 1; return [read(), (arguments => () => arguments)(2)()]; }
    log(f());`,
};
for (const [name, source] of Object.entries(arrows)) {
  test(`arrows ${name}`, () => {
    assertSameBehavior(source);
    assertSameBehavior(source, only("arrow-functions"));
  });
}

test("with spec, an arrow is not a constructor", () =>
  assertSameBehavior(
    `const f = () => 1; log(f()); try { new f(); } catch (e) { log(e.name); }`,
    only("arrow-functions", { spec: true }),
  ));

const parameters = {
  "keep their defaults, order and length": `
    function f(a, { b } = { b: a }, c = b + 1, d, ...[e, g]) { return [a, b, c, d, e, g]; }
    log(f.length, f(1), f(1, { b: 5 }, undefined, 4, 6), ((a, b = 1) => a + b).length);`,
  "are apart from the variables of the body": `
    var outer = "outer";
    function f(a, read = () => [a, outer], g = 1) { var a, outer = "inner"; a++; function g() {} return [a, read(), typeof g]; }
    log(f(1));`,
  "are not tied to arguments": `
    function f(a, b = 0) { a = 1; arguments[1] = 2; return [arguments[0], b]; }
    log(f(8, 9));`,
  "throw when used too early": `
    for (const f of [(a = a) => 0, (a = b, b) => 0, (a = () => b, b = 1) => a()]) try { log(f()); } catch (e) { log(e.name); }`,
  "of a generator are evaluated by the call": `
    function* g({ a }, b = log("default")) { var a; yield [a, this.c, arguments.length]; }
    const running = g.call({ c: 2 }, { a: 1 });
    log("called", running.next().value);
    try { g(); } catch (e) { log(e.name); }`,
  "of a setter stay in its list": `({ set a(value = 1) { log(value); } }).a = undefined;`,
  "pass a rest on without changing it": `
    const pass = (...all) => [all.length, Math.max(...all)], keep = (first, ...others) => others, drop = (a, ...unused) => a;
    log(pass(1, 3), keep(), keep(1, 2), drop(1, 2));`,
};
for (const [name, source] of Object.entries(parameters)) {
  test(`parameters ${name}`, () => {
    assertSameBehavior(source);
    assertSameBehavior(source, only("parameters"));
  });
}

test("functions keep the names that their places give them", () =>
  assertSameBehavior(
    `const { a = () => {}, b: [c = function () {}] = [], d = class {} } = {};
     const key = "k", object = { [key]: 0, m() {}, "two words": () => {}, delete() {} };
     let f = 1;
     { const f = () => f; log(f.name, f() === f); }
     log(a.name, c.name, d.name, object.m.name, object["two words"].name, object.delete.name);`,
  ));

test("a name hides no variable from its function", () =>
  assertSameBehavior(
    `const map = () => 1, object = { map() { return map(); } };
     let f = function () { return f; }, first = f;
     f = 2;
     log(object.map(), object.map.name, first());`,
  ));

test("commas after the last argument or parameter go", () => {
  assert.doesNotMatch(compile("function f(a,) { new f(f(a,),); }"), /,\s*\)/);
});

test("accessors, functions under computed keys and anonymous generators have their standard names", () =>
  assertSameBehavior(`
    const key = "key", symbol = Symbol("s");
    const names = (object) => Reflect.ownKeys(object).flatMap((key) => {
      const { value, get, set } = Object.getOwnPropertyDescriptor(object, key);
      return [value, get, set].filter(Boolean).map((f) => f.name);
    });
    class A { get a() {} set a(value) {} get [key]() {} [Symbol.iterator]() {} }
    log(names(A.prototype));
    log(names({ [key]: () => {}, [symbol]() {}, *[key + 1]() {}, get [key + 2]() {}, set b(value) {}, [key + 3]: function own() {} }));
    log([function* () {}][0].name, { *default() {} }.default.name);`));

test("a parameter with an object rest keeps its meaning where only that is lowered", () =>
  assertSameBehavior(
    `const b = "outer";
     function hidden({ a = b, ...rest }) { const b = "inner"; return [a, b, rest]; }
     function repeated({ a, ...rest }) { function a() {} return [typeof a, rest]; }
     const plain = ({ a, ...rest }, c = a,) => [a, c, rest];
     for (const { a = b, ...rest } of [{ c: 1 }]) { const b = 2; log(a, b, rest); }
     log(hidden({ c: 1 }), repeated({ a: 1 }), plain({ a: 1, d: 2 },),);`,
    { presets: [["@babel/preset-env", { targets: "chrome 54" }]] },
  ));
