// What becomes of the edits that a plugin makes to code that still has its types.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { parseSync, transformFromAstSync, types: t } = require("../../js");
const { compile, run } = require("../support/index.js");

const logOf = (source, visitor, more) =>
  run(compile(source, { filename: "a.ts", presets: ["@babel/preset-typescript"], plugins: [{ visitor }], ...more }));
const fromProgram = (visitor) => ({ Program: (path) => path.traverse(visitor) });
const toOne = { StringLiteral: (path) => void path.replaceWith(t.numericLiteral(1)) };

test("the operand of a cast can be replaced before any walk has removed the cast", () => {
  const source = `log("a" as A, "b"!, "c" satisfies C, <D>("d" as any), ["e" as const]); const f = "f"!; log(f);`;
  for (const createParenthesizedExpressions of [false, true]) {
    const more = { parserOpts: { createParenthesizedExpressions } };
    assert.deepEqual(logOf(source, fromProgram(toOne), more), ["1 1 1 1 [ 1 ]", "1"]);
  }
  const flow = { filename: "a.js", presets: ["@babel/preset-flow"] };
  assert.deepEqual(logOf(`log(("a": A));`, fromProgram(toOne), flow), ["1"]);
});

test("so it can in a tree that is handed over, where a `this` parameter goes too", () => {
  const source = `function f(this: A, b) { log(b, "c" as C); } f("d"!);`;
  const options = { filename: "a.ts", configFile: false, presets: ["@babel/preset-typescript"] };
  for (const cloneInputAst of [true, false]) {
    const more = { ...options, cloneInputAst, plugins: [{ visitor: fromProgram(toOne) }] };
    assert.deepEqual(run(transformFromAstSync(parseSync(source, options), source, more).code), ["1 1"]);
  }
});

test("an edited function loses its `this` parameter, and a cloned import of types goes", () => {
  const Program = ({ node: { body } }) => {
    body[0] = t.cloneNode(body[0]);
    body[1].params.push(t.identifier("c"));
  };
  const source = `import type A from "a"; function f(this: A, b) { log(b, c); } f(1, 2);`;
  const plugins = [{ visitor: { Program } }, "@babel/plugin-transform-modules-commonjs"];
  assert.deepEqual(
    run(compile(source, { filename: "a.ts", presets: ["@babel/typescript"], plugins }), { exports: {} }),
    ["1 2"],
  );
});

test("a statement with `_blockHoist` moves up, though no plugin runs after unused imports are removed", () => {
  const first = () => t.expressionStatement(t.callExpression(t.identifier("log"), [t.numericLiteral(1)]));
  const Program = (path) => void path.pushContainer("body", Object.assign(first(), { _blockHoist: 3 }));
  assert.deepEqual(logOf("log(2);", { Program }), ["1", "2"]);
});

test("parameter properties follow their parameters into a clone", () => {
  const source = "class A { constructor(public a, public b) {} } log({ ...new A(1, 2, 3) });";
  const once = (edit) => ({
    ClassMethod: (path) => void (path.getData("done") || (path.setData("done", true), edit(path))),
  });
  assert.deepEqual(
    logOf(
      source,
      once((path) => path.replaceWith(t.cloneNode(path.node))),
    ),
    ["{ a: 1, b: 2 }"],
  );
  const prepend = ({ node }) =>
    (node.params = [t.identifier("first"), ...node.params.map((param) => t.cloneNode(param))]);
  assert.deepEqual(logOf(source, once(prepend)), ["{ a: 2, b: 3 }"]);
});

test("a renamed enum keeps the name that it is exported under", () => {
  const source = "namespace N { export enum E { a = 1 } log(E.a); } log(N.E.a);";
  const CallExpression = ({ scope }) => scope.rename("E");
  assert.deepEqual(logOf(source, { CallExpression }), ["1", "1"]);
});

test("a namespace exports a constant that a plugin has turned into a variable", () => {
  const VariableDeclaration = ({ node }) => void (node.kind = "var");
  assert.deepEqual(logOf("namespace N { export const a = 1; } log(N.a);", { VariableDeclaration }), ["1"]);
});

test("a comment can be added after Flow's pragma has gone", () => {
  const source = "/* @flow */ f();";
  const exit = ({ node }) => void t.addComment(node.body[0], "leading", "added");
  const options = { configFile: false, presets: ["@babel/preset-flow"], plugins: [{ visitor: { Program: { exit } } }] };
  assert.match(transformFromAstSync(parseSync(source, options), source, options).code, /added/);
});

test("a late crawl finds the reference that was under a cast", () => {
  const Program = ({ node, scope }) => {
    node.body[1].expression.arguments[0].expression = t.numericLiteral(2);
    node.body[0].declarations[0].init.value = scope.getBinding("a").references;
  };
  assert.deepEqual(logOf("const a = 0; log(a as A, a);", { Program }), ["2 2"]);
});

test("an enum or a namespace hides an outer variable from the visitors that follow it", () => {
  const Identifier = (path) => {
    const { confident, value } = path.isReferencedIdentifier() && path.key === "object" && path.evaluate();
    if (confident) path.replaceWith(t.valueToNode(value));
  };
  const source = `const E = "outer", N = "outer"; { enum E { length = 1 } log(E.length); }
    namespace Around { namespace N { export const length = 2; } log(N.length); } log(E.length);`;
  assert.deepEqual(logOf(source, { Identifier }), ["1", "2", "5"]);
});

test("a renamed parameter property keeps its field", () => {
  const source = "class A { constructor(private a, public b = 2) { log(a, b); } } log({ ...new A(1) });";
  const Function = ({ scope }) => ["a", "b"].forEach((name) => scope.rename(name));
  for (const visitor of [{ Function }, fromProgram({ Function })]) {
    assert.deepEqual(logOf(source, visitor), ["1 2", "{ a: 1, b: 2 }"]);
  }
});

test("a renamed export of a namespace keeps its key", () => {
  const source = "namespace N { export function f() { return c; } export const c = 1; } log(N.f(), N.c);";
  const TSModuleBlock = ({ scope }) => ["f", "c"].forEach((name) => scope.rename(name));
  assert.deepEqual(logOf(source, { TSModuleBlock }), ["1 1"]);
});

test("a field stays when a plugin removes its value, although one that never had a value is only a type", () => {
  const ClassProperty = (path) => void (path.node.value && path.get("value").remove());
  assert.deepEqual(logOf("class A { a: B = 1; c: D } log(Object.keys(new A()));", { ClassProperty }), ["[ 'a' ]"]);
});

test("a Flow import of types and values still loads its module when a plugin removes the values", () => {
  const visitor = { ImportSpecifier: (path) => void (path.node.local.name === "a" && path.remove()) };
  const source = `import { type T, a } from "m"; import { type U } from "n";`;
  assert.equal(compile(source, { presets: ["@babel/preset-flow"], plugins: [{ visitor }] }).trim(), `import "m";`);
});

test("a statement that a plugin puts first in a constructor runs before its parameter properties are set", () => {
  const change = t.expressionStatement(t.updateExpression("++", t.identifier("a")));
  const visitor = { ClassMethod: (path) => void path.get("body").unshiftContainer("body", t.cloneNode(change)) };
  const source = `class A { constructor(private a, public b = 5) { log(this.a, this.b); } } new A(1);`;
  assert.deepEqual(logOf(source, visitor), ["2 5"]);
});

test("a plugin sees that a constructor uses its parameter properties", () => {
  const ClassMethod = (path) => void (path.node.body.body.length === 0 && path.remove());
  const Function = ({ node, scope }) => {
    scope.crawl();
    node.params = node.params.filter(({ name }) => scope.getBinding(name).referenced);
  };
  const source =
    "class A { constructor(private a) {} } class B extends A { constructor(public b) { super(1); } } log({ ...new B(2) });";
  for (const visitor of [{ ClassMethod }, { Function }]) assert.deepEqual(logOf(source, visitor), ["{ a: 1, b: 2 }"]);
});

test("parameter properties are set after each super(), and before fields that are lowered first, whatever wraps them", () => {
  const twice =
    "class A extends Object { constructor(public a) { if (a) { super(); return; } super(); } } log(new A(5).a);";
  assert.deepEqual(logOf(twice, { ClassMethod() {} }), ["5"]);
  const wrap = (path) => {
    if (path.parentPath.isCallExpression() || !t.isThisExpression(path.node.left.object)) return;
    path.replaceWith(t.callExpression(t.identifier("log"), [path.node]));
  };
  const plugins = [{ visitor: { AssignmentExpression: wrap } }, "@babel/plugin-transform-class-properties"];
  const source = "class A { x = this.b; constructor(public a, public b) {} } log(new A(1, 2).x);";
  const code = compile(source, { filename: "a.ts", presets: ["@babel/typescript"], plugins });
  assert.deepEqual(run(code), ["1", "2", "2"]);
});

test("an edited file that loses all its imports is still a module", () => {
  const plugins = [{ visitor: { NumericLiteral: ({ node }) => void (node.value = 2) } }];
  const code = compile(`import { T } from "t"; let a: T = 1;`, {
    filename: "a.ts",
    presets: ["@babel/typescript"],
    plugins,
  });
  assert.match(code, /^let a = 2;\s*export \{\};?$/);
});

test("a chain that a plugin has made unconditional is lowered to a plain one", () => {
  const visitor = { OptionalMemberExpression: ({ node }) => void (node.optional = false) };
  const plugins = [{ visitor }, "@babel/plugin-transform-optional-chaining"];
  assert.deepEqual(run(compile("log([1]?.length?.toFixed(1));", { plugins })), ["'1.0'"]);
});
