// The kinds of wrong program that the random tests have found. Each is run natively, and compiled for several targets.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { assertSameBehavior, compile, run } = require("../support/index.js");

const env = (targets, options) => ({ presets: [["@babel/preset-env", { targets, modules: false, ...options }]] });
const SETTINGS = [
  {},
  ...["edge 13", "edge 15", "chrome 51", "chrome 55", "chrome 74"].map((targets) => env(targets)),
  env("safari 10", { bugfixes: true }),
  env("ie 11", { exclude: ["transform-block-scoping"] }),
  { presets: [["@babel/preset-typescript", { allExtensions: true }]] },
];

const PROGRAMS = {
  "a variable that hides a global of the output keeps all its uses": `
    (() => { const Math = "own"; log(Math, 2 ** 3, Math); })();
    (() => { let WeakMap = "own"; class A { #a = 1; } log(new A(), WeakMap); })();`,
  "a let at the top of a script does not take a global from the helpers": `
    const Object = 1, Symbol = 2; let Promise = 3; class TypeError {}
    (async () => log({ ...[Object] }, [...new Set([Symbol])], await Promise, new TypeError() instanceof Error))();`,
  "an async function or generator stays in its block": `
    var a = 1, b = 2, c = 3;
    { log(typeof a, a.name, b.name); async function a() {} function* b([x] = []) {} }
    switch (1) { default: log(typeof c); async function c() {} }
    log(a, b, c);`,
  "a function stays in the block that a let keeps it in": `
    var a = 1;
    for (let a of [2]) switch (1) { default: function a() {} }
    log(a);`,
  "a function stays in the block that a parameter keeps it in": `
    (function ({ a, ...b }) { { function a() {} } log(a); })({ a: 1 });`,
  "a function leaks only once its declaration is reached": `
    switch (0) { default: log(typeof a); break; case 1: function a() {} }
    out: { log(typeof b); break out; function b() {} }
    log(a, b);`,
  "an assignment to a pattern after a spread argument": `
    var a; log(...[1], ([a] = [2]), a ?? 3);`,
  "the head of a loop or catch does not see the functions of its body": `
    var a, b = "outer", c;
    for (var a of new Set([1])) { log(typeof a); function a() {} }
    for ({ c = b } of [{}]) { log(c); function b() {} }
    (function () { let d = "outer"; try { throw {}; } catch ({ e = d }) { log(e); function d() {} } })();`,
  "fields come before the parameters of a constructor": `
    class A { a = log("field"); constructor(b = log("default"), { [log("key")]: c } = {}) { log("body"); } }
    class B { a = 1; constructor(b = this.a, ...c) { log(b, c); } }
    class C extends B { d = 2; constructor(e = () => super()) { e(); log(this.d); } }
    log(new A(), new B(), new C(), A.length);`,
  "a var that repeats a parameter of a generator": `
    function* a([b] = [], ...c) { var c; yield c; }
    async function* d(e = log("default")) { var e; yield e; }
    log(a([], 1).next());
    var started = d(); log("called"); d(2).next().then(log);`,
  "each iteration of a generator's loop has its own variables": `
    var all = [];
    function* g() { for (let i = 0; i < 2; i++) try { yield; throw i; } catch (error) { all.push(() => [i, error]); } }
    function* h() { for (var i = 0; i < 2; i++) try { yield; throw i; } catch (error) { all.push(() => error); } }
    Array.from(g()), Array.from(h());
    log(all.map((f) => f()));`,
  "__proto__ and super beside a spread": `
    var parent = { a: "inherited" };
    log({ ...{ b: 1 }, __proto__: parent, c: 2 }.a, { __proto__: parent, ...{}, m() { return super.a; } }.m());`,
  "a class in a heritage is strict": `
    class A extends class { static a = (function () { return typeof this; })(); b() { return typeof this; } } {}
    log(A.a, (0, A.prototype.b)());`,
  "new.target before super()": `
    class A extends Array { constructor() { super(new.target.name); } }
    log(new A()[0]);`,
  "a conditional whose colon could start the return type of an arrow": `
    var a = {};
    log(1 ? (a.b = 2) : c => c, 1 ? ({ d: 3 }) : c => c, 1 ? 1 ? ([4]) : c => c : 0);`,
};

for (const [name, source] of Object.entries(PROGRAMS)) {
  test(name, () => SETTINGS.forEach((options) => assertSameBehavior(source, options)));
}

test("a function or class that hides a global which the output needs keeps its name", () => {
  const source = `(function () {
    log(Object.name);
    class Promise { static seen = this.name }
    function Object() {}
    const TypeError = class {}, Symbol = () => {};
    class Array { static name() {} }
    async function* rows() { yield { ...{ a: 1 } }; }
    (async () => { for await (const row of rows()) log(...[row.a]); })();
    log(Promise.name, Promise.seen, TypeError.name, Symbol.name, typeof Array.name);
  })();`;
  for (const targets of ["ie 11", "chrome 54"]) assertSameBehavior(source, { presets: [["@babel/env", { targets }]] });
});

test("a replacement can name any group of a lowered regular expression", () => {
  assertSameBehavior(`
    log("x${"a".repeat(100)}z!".replace(/${"(a)".repeat(100)}(?<last>z)/, "[$<last>|$99|$100]"));
    for (const rest of ["$$", "$&", "$\`", "$'", "$1", "$2", "$3", "$01", "$00", "$0", "$12", "$<b>", "$<c>", "$<", "$"])
      log("1a2a3".replace(/(?<a>a)(?<b>b)?/g, "$<a>" + rest));`);
});

test("the factory of a mock can use what the file imports from @jest/globals", () => {
  const source = `import { value } from "./a"; import { jest, expect } from "@jest/globals";
    jest.mock("./a", () => ({ value: [jest.id, expect] })); log(...value);`;
  const factories = new Map();
  const jest = { id: 1, mock: (name, factory) => factories.set(name, factory) };
  const require = (name) => factories.get(name)?.() ?? { jest, expect: 2 };
  assert.deepEqual(run(compile(source, { presets: ["@babel/env"], plugins: ["jest-hoist"] }), { require }), ["1 2"]);
});
