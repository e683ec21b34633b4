// What the fuzzers have found. See docs/testing.md.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { compile, run } = require("../support/index.js");

test("SystemJS leaves a script sloppy", () => {
  const code = compile("var let = 010; with ({ a: 1 }) log(let + a);", {
    sourceType: "script",
    plugins: ["@babel/plugin-transform-modules-systemjs"],
  });
  assert.deepEqual(run(`var System = { register: (_, declare) => declare().execute() }; ${code}`), ["9"]);
});

test("what a loop with `using` iterates over cannot see its variable", () => {
  const code = compile("var a = []; try { for (using a of a); } catch (error) { log(error.name); }", {
    plugins: ["@babel/plugin-transform-explicit-resource-management"],
  });
  assert.deepEqual(run(code), ["'ReferenceError'"]);
});

test("a legacy decorator with a private name of its own class is refused", () => {
  const legacy = (source) =>
    compile(source, { plugins: [["@babel/plugin-proposal-decorators", { version: "legacy" }]] });
  assert.throws(() => legacy("class A { static #a; @A.#a b() {} }"), /cannot use that class's private names/);
  assert.deepEqual(run(legacy("class A { static #a = (_, key) => log(key); static { class B { @A.#a b() {} } } }")), [
    "'b'",
  ]);
});

test("a node that a plugin puts in the wrong place is an error", () => {
  const edit = (change) => () =>
    compile("f(a);", {
      plugins: [({ types }) => ({ visitor: { Program: ({ node }) => void change(node.body, types) } })],
    });
  assert.throws(
    edit((body, t) => body.push(t.spreadElement(t.identifier("b")))),
    /type SpreadElement where none can stand/,
  );
  assert.throws(
    edit(([{ expression }], t) => expression.arguments.push(t.returnStatement())),
    /type ReturnStatement where/,
  );
});

test("`let!` does not become a declaration", () => {
  const code = compile("var let, a = 1; { let!\na; log(a) }", {
    sourceType: "script",
    presets: [["@babel/preset-typescript", { allExtensions: true }]],
  });
  assert.deepEqual(run(code), ["1"]);
});

test("an enum or a namespace is refused where its `let` could not stand", () => {
  for (const source of ["a: namespace B { c; }", "a: enum B { c }", "if (a) enum B { c }", "for (;;) enum B { c }"]) {
    assert.throws(() => compile(source, { filename: "a.ts", presets: ["@babel/preset-typescript"] }), /needs a block/);
  }
});
