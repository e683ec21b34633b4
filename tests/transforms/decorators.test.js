// No engine runs decorators yet, so the expected values come from the proposals.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { assertEs5, compile, run } = require("../support/index.js");

const plugin = (version) => ["@babel/plugin-proposal-decorators", { version }];

/** Checks what a script logs with only its decorators compiled, and compiled to ES5. */
function check(version, source, expected) {
  const options = { sourceType: "script", plugins: [plugin(version)] };
  const es5 = compile(source, { ...options, presets: [["@babel/preset-env", { targets: "ie 11" }]] });
  assertEs5(es5);
  for (const code of [compile(source, options), es5])
    assert.deepEqual(run(code), run(`log(${JSON.stringify(expected)})`), code);
}

test("decorators are evaluated with the keys, and applied to methods, fields and then the class", () => {
  const source = `
    var order = [];
    var d = (name) => (order.push(name), (value, context) => {
      order.push("apply " + name);
      context.addInitializer(() => order.push("extra " + name));
    });
    @d("outer") @d("inner") class A {
      @d("field") [(order.push("key"), "a")] = order.push("value");
      @d("static field") static b = order.push("static value");
      @d("method") m() {}
      @d("static method") static #s() {}
    }
    new A();
    log(order);`;
  check("2023-11", source, [
    ...["outer", "inner", "field", "key", "static field", "method", "static method"],
    ...["static method", "method", "static field", "field", "inner", "outer"].map((name) => `apply ${name}`),
    ...["extra static method", "static value", "extra static field", "extra inner", "extra outer"],
    ...["extra method", "value", "extra field"],
  ]);
});

test("decorators replace members, public or private", () => {
  const source = `
    var twice = (value, { kind }) => {
      if (kind === "field") return (initial) => initial * 2;
      if (kind === "accessor") return { get() { return value.get.call(this) * 2; }, init: (initial) => initial + 1 };
      return function (...args) { return value.apply(this, args) * 2; };
    };
    class Base { m() { return 4; } }
    class A extends Base {
      @twice a = 1; @twice #b = 2; @twice accessor c = 2; @twice #m() { return super.m(); } @twice get #g() { return 5; }
      @twice static accessor #s = 5; accessor plain = 14;
      all() { return [this.a, this.#b, this.c, this.#m(), this.#g, A.#s, this.plain]; }
    }
    log(new A().all());`;
  check("2023-11", source, [2, 4, 6, 8, 10, 12, 14]);
});

test("the context describes the member and gives access to it", () => {
  const source = `
    var contexts = [], keep = { all: contexts, add(value, context) { this.all.push(context); context.metadata[context.name] = 1; } };
    var A = @keep.add class { @keep.add #a = 1; }, a = new A();
    var [{ kind, name, access, metadata, private: isPrivate }, ofClass] = contexts;
    access.set(a, 2);
    log([kind, name, isPrivate, access.get(a), access.has(a), access.has({}), ofClass.name, Object.keys(metadata)]);`;
  check("2023-11", source, ["field", "#a", true, 2, true, false, "A", ["#a", "A"]]);
});

test("static elements go to the class that a decorator returns", () => {
  const source = `
    class Other {}
    var original;
    @((value) => ((original = value), Other)) class A { #i; static a = this; static #b = 1; static read = (o) => [A.#b, #i in o]; }
    log([A === Other, Other.a === Other, "a" in original, A.read(new original())]);`;
  check("2023-11", source, [true, true, false, [1, true]]);
});

test("a decorator sees the this and yield around its class", () => {
  const source = `
    function* make() { return class { @(yield) a = 1; @(this.decorator) b = 2; }; }
    var steps = make.call({ decorator: () => (value) => -value }); steps.next();
    log(Object.values(new (steps.next(() => (value) => value * 10).value)()));`;
  check("2023-11", source, [10, -2]);
});

test("legacy decorators are given descriptors", () => {
  const source = `
    var order = [];
    var twice = (target, key, descriptor) => {
      order.push(key);
      var { initializer, value } = descriptor;
      if (initializer) descriptor.initializer = function () { return initializer.call(this) * 2; };
      else descriptor.value = () => value() * 2;
    };
    var getter = () => ({ get() { return "getter"; } });
    @((Class) => class extends Class { extra = 5; })
    class A { #one = 1; @twice a = this.#one; b = this.a + 1; @getter c = 0; @twice m() { return 2; } @twice static s = 3; }
    var a = new A(), o = { @twice p: 4 };
    log([a.a, a.b, a.c, a.m(), a.extra, A.s, o.p, order]);`;
  check("legacy", source, [2, 3, "getter", 4, 5, 6, 8, ["a", "m", "s", "p"]]);
});

test("what cannot be decorated is an error", () => {
  const fails = (version, source, message) =>
    assert.throws(() => compile(source, { plugins: [plugin(version)] }), message);
  fails("legacy", "class A { m(@d a) {} }", /parameter cannot have decorators/);
  fails("legacy", "class A { @d #a; }", /cannot decorate a private member/);
  fails("2023-11", "class A { @d #m() { this.#m = 1; } }", /cannot be assigned to/);
});
