"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { compile, needing, run, runInEngine } = require("../support/index.js");

const env = (options) => ({
  presets: [["@babel/env", { targets: "ie 11", corejs: "3.52", modules: false, ...options }]],
});
const modulesOf = (code) => code.match(/(?<=core-js\/modules\/).*(?=\.js)/g) ?? [];
const used = (source, options) => modulesOf(compile(source, env({ useBuiltIns: "usage", ...options })));

const PROGRAM = `
  class Bag {
    #items = new Set();
    add(...items) { for (const item of items) this.#items.add(item); return this; }
    *[Symbol.iterator]() { yield* this.#items; }
  }
  async function main() {
    const [first, ...others] = new Bag().add(1, 2, 2, 3);
    const { fromEntries } = Object;
    const record = fromEntries(new Map([["first", await Promise.resolve(first)]]));
    log(JSON.stringify([record, others, others?.includes(3), [[4], [5]].flat(), "7".padStart(3, "0"), Array.from("ab")]));
  }
  main().catch((error) => log(String(error)));`;

for (const [name, options] of Object.entries({
  'useBuiltIns: "usage"': env({ useBuiltIns: "usage", modules: "commonjs", targets: "ie 9" }),
  "transform-runtime with corejs": { presets: ["@babel/env"], plugins: [["@babel/transform-runtime", { corejs: 3 }]] },
})) {
  test(`${name} is enough for an engine with no Map, Promise or iterators`, needing("duk"), (t) => {
    assert.deepEqual(
      runInEngine(t, "duk", compile(PROGRAM, options)),
      run(PROGRAM).map((line) => line.slice(1, -1)),
    );
  });
}

test("usage goes by what is known of a value, and by the targets", () => {
  assert.deepEqual(used("a.includes(b)"), ["es.array.includes", "es.string.includes"]);
  assert.deepEqual(used("const list = []; list.includes(b)"), ["es.array.includes"]);
  assert.deepEqual([used("a.split(',')"), used("a.split(b)")], [[], ["es.regexp.exec", "es.string.split"]]);
  assert.deepEqual(used("var { trunc } = window.Math"), ["es.math.trunc"]);
  assert.deepEqual(used("globalThis.Reflect.has", { targets: "chrome 70" }).slice(0, 1), ["es.global-this"]);
  assert.deepEqual(used("(0, Math).trunc(a)"), ["es.math.trunc"]);
  assert.deepEqual(used("function f(Math) { Math.trunc(1) }"), []);
  assert.deepEqual(used("a.includes(b); a.findLast(c)", { targets: "chrome 90" }), ["es.array.find-last"]);
  assert.deepEqual(used("a.includes(b)", { exclude: ["es.string.*"] }), ["es.array.includes"]);
});

test("usage imports only what the installed core-js has, and proposals if asked", () => {
  assert.deepEqual(used("globalThis", { corejs: 3 }), ["esnext.global-this"]);
  assert.deepEqual(used("globalThis"), ["es.global-this"]);
  assert.deepEqual(used("Math.signbit"), []);
  assert.deepEqual(used("Math.signbit", { corejs: { version: 3, proposals: true } }), ["esnext.math.signbit"]);
});

test("entry narrows an import of core-js to modules that exist and that the targets lack", () => {
  const entry = (targets) => compile('import "core-js/stable";', env({ useBuiltIns: "entry", targets }));
  const [old, recent] = [modulesOf(entry("ie 11")), modulesOf(entry("chrome 100"))];
  assert.deepEqual(
    [old[0], old.includes("es.array.from"), recent.includes("es.array.from")],
    ["es.symbol", true, false],
  );
  assert.ok(recent.includes("es.array.to-sorted"));
  assert.deepEqual(
    old.filter((name) => !fs.existsSync(require.resolve(`core-js/modules/${name}.js`))),
    [],
  );
  assert.doesNotMatch(entry("ie 11"), /core-js\/stable/);
});

test("the pure runtime evaluates a receiver once, and leaves writes alone", () => {
  const source = `
    let calls = 0;
    const list = () => (calls++, [1, 2]);
    const own = { includes() { return this === own; } };
    own.includes = own.includes;
    log(list().includes(2), list()?.includes(3), own.none?.includes(1), own.includes?.(), calls, ({ Map }).Map === Map);`;
  const code = compile(source, { sourceType: "script", plugins: [["@babel/transform-runtime", { corejs: 3 }]] });
  assert.match(code, /core-js-stable\/instance\/includes/);
  assert.deepEqual(run(code, { require }), run(source));
});

test("transform-runtime imports a static member wherever lowering has taken its use apart", () => {
  const source = `const { fromEntries, values = 0 } = Object;
    log(typeof fromEntries, typeof values, Math.hypot(...[3, 4]), Array.of?.(1), Object?.entries({ a: 1 }));`;
  const code = compile(source, { presets: ["@babel/env"], plugins: [["@babel/transform-runtime", { corejs: 3 }]] });
  const withoutBuiltIns = "Math.hypot = Array.of = Object.entries = Object.fromEntries = Object.values = undefined;";
  assert.deepEqual(run(withoutBuiltIns + code, { require }), ["'function' 'function' 5 [ 1 ] [ [ 'a', 1 ] ]"]);
});

test("usage sees `using`, and the default of a pattern", () => {
  const has = (source, ...names) => names.forEach((name) => assert.ok(used(source).includes(name), name));
  has("{ using a = b; }", "es.symbol.dispose", "es.iterator.dispose", "es.suppressed-error.constructor");
  has("async () => { await using a = b; }", "es.symbol.async-dispose", "es.symbol.dispose");
  has("function f({ fromAsync } = Array) {}", "es.array.from-async");
  has("const { a: { includes } = [] } = b;", "es.array.includes", "es.string.includes");
});
