// What a plugin sees in the host, and what becomes of its work.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { test } = require("node:test");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const { template, transformAsync, transformSync } = require("../../js");
const { ROOT, compile, run } = require("../support/index.js");

const ENV = ["@babel/preset-env", { targets: "ie 11" }];
const REACT = ["@babel/preset-react", { pragma: "h" }];
const h = (...parts) => parts;

test("positions count UTF-16 units, and the state is new for each file", () => {
  const seen = [];
  const plugin = {
    pre() {
      this.count = 0;
    },
    visitor: {
      Identifier(path, state) {
        seen.push([
          path.getSource(),
          path.node.start,
          path.node.loc.start.line,
          path.node.loc.start.column,
          state.count++,
        ]);
      },
    },
  };
  for (let round = 0; round < 2; round++) compile(`"😀";\n"홀" + é;`, { plugins: [plugin] });
  assert.deepEqual(seen, [
    ["é", 12, 2, 6, 0],
    ["é", 12, 2, 6, 0],
  ]);
});

test("what a plugin writes is lowered, and its strings stay text", () => {
  const text = `a "b" \\ &amp; </p> \u2028 \ud800`;
  const plugin = ({ types: t, template }) => ({
    visitor: {
      JSXOpeningElement: ({ node }) =>
        void node.attributes.push(t.jsxAttribute(t.jsxIdentifier("id"), t.stringLiteral(text))),
      Program: (path) =>
        void path.pushContainer("body", template.ast`for (const x of [${t.stringLiteral(text)}]) keep((() => x)());`),
    },
  });
  const kept = [];
  const code = compile("keep(<p />[1].id);", { plugins: [plugin], presets: [ENV, REACT] });
  run(code, { h, keep: (value) => kept.push(value) });
  assert.deepEqual(kept, [text, text]);
  assert.doesNotMatch(code, /=>|const /);
});

test("a source map survives the trip", () => {
  const plugin = { visitor: { Identifier: ({ node }) => void (node.name = node.name.toUpperCase()) } };
  const options = { configFile: false, plugins: [plugin], presets: [ENV], sourceType: "script", sourceMaps: true };
  const { code, map } = transformSync("\n\n  let a = () => `홀${value}`;", options);
  const before = code.slice(0, code.indexOf("VALUE")).split("\n");
  const { line, column } = originalPositionFor(new TraceMap(map), {
    line: before.length,
    column: before.at(-1).length,
  });
  assert.deepEqual([line, column], [3, 20]);
});

test("imports are elided by the references that the source had", () => {
  const plugin = { visitor: { CallExpression: (path) => path.remove() } };
  const source = `import { debug } from "effects"; import { Size } from "types"; debug(1 as Size);`;
  const code = compile(source, { filename: "a.ts", plugins: [plugin], presets: ["@babel/preset-typescript"] });
  assert.match(code, /"effects"/);
  assert.doesNotMatch(code, /"types"/);
});

test("a plugin that visits calls meets JSX as calls", () => {
  const callees = [];
  const plugin = { visitor: { CallExpression: ({ node }) => void callees.push(node.callee.name) } };
  const code = compile("log(<a x={f()}>text</a>);", { plugins: [plugin], presets: [REACT] });
  assert.ok(callees.includes("h"));
  assert.deepEqual(run(code, { h, f: () => 1 }), run(`log(h("a", { x: 1 }, "text"))`, { h }));
});

test("a fault of a plugin names the plugin, the file and the place", () => {
  const failure = (visitor) => () => {
    const bystander = { name: "bystander", visitor: { NumericLiteral() {} } };
    compile("1;\n  a + b;", { filename: "main.js", plugins: [bystander, { name: "faulty", visitor }] });
  };
  const thrower = (value) => ({
    Identifier() {
      throw value;
    },
  });
  assert.throws(failure(thrower(new Error("No good"))), /main\.js: \[faulty\] No good/);
  assert.throws(failure(thrower("Only text")), { message: /main\.js: \[faulty\] Only text/, cause: "Only text" });
  assert.throws(failure(thrower({ reason: 7 })), /main\.js: \[faulty\] \{ reason: 7 \}/);

  const edits = [
    [(node) => (node.left = { type: "Nonsense" }), "Nonsense"],
    [(node) => (node.left = null), "has null for its left"],
    [(node) => (node.right = "b"), "has 'b' for its right"],
    [(node) => (node.operator = "plus"), "has 'plus' for its operator"],
    [(node) => (node.left = { type: "Identifier" }), "has undefined for its name"],
    [(node) => (node.left = { type: "ArrayExpression", elements: [7] }), "has 7 among its elements"],
  ];
  for (const [edit, words] of edits) {
    const visitor = { BinaryExpression: { exit: ({ node }) => void edit(node) } };
    assert.throws(failure(visitor), new RegExp(`main\\.js: \\[faulty\\] .*${words}.* \\(2:2\\)`));
  }
  const misplace = { BinaryExpression: { exit: ({ node }) => void (node.left = { type: "EmptyStatement" }) } };
  assert.throws(failure(misplace), /main\.js: \[.*faulty\] .*EmptyStatement.* \(2:2\)/);
  const loop = { Program: { exit: ({ node }) => void (node.body[1].expression.left = node.body[1].expression) } };
  assert.throws(failure(loop), /main\.js: \[.*faulty\] .*BinaryExpression inside itself/);
});

test("a malformed node that has left the tree is no fault", () => {
  const visitor = {
    BinaryExpression(path) {
      const { node } = path;
      path.replaceWith(node.left);
      node.left = null;
    },
  };
  assert.deepEqual(run(compile("log(1 + 2);", { plugins: [{ visitor }] })), ["1"]);
});

test("a visitor that rejects is reported with the name of its plugin", () => {
  const plugin = `{ name: "late", visitor: { async Program() { throw new Error("Too late"); } } }`;
  const script = `require(${JSON.stringify(`${ROOT}/js`)}).transformSync("", { filename: "a.js", plugins: [${plugin}] })`;
  const { status, stderr } = spawnSync(process.execPath, ["-e", script], { encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stderr, /a\.js: \[late\] Too late/);
});

test("`pre` and `post` may be asynchronous in an asynchronous call", async () => {
  const plugin = {
    name: "slow",
    async pre() {
      this.word = await Promise.resolve("ready");
    },
    visitor: { Identifier: ({ node }, state) => void (node.name = state.word) },
  };
  assert.equal((await transformAsync("a;", { configFile: false, plugins: [plugin] })).code, "ready;");
  assert.throws(() => compile("a;", { plugins: [plugin] }), /\[slow\] .*asynchronous/);
});

test("a plugin may have any name", () => {
  for (const name of ["macros", "styled-components", "add-module-exports"]) {
    const plugin = { name, visitor: { Identifier: ({ node }) => void (node.name = "b") } };
    assert.equal(compile("a;", { plugins: [plugin] }), "b;");
  }
});

test("code that no plugin changes keeps its text", () => {
  const source = "const  a = { b : 'c' } ; // note\nfoo( a ) ;\n";
  const plugin = { visitor: { Identifier: ({ node }) => void (node.name === "foo" && (node.name = "bar")) } };
  assert.equal(compile(source, { plugins: [plugin] }), "const  a = { b : 'c' } ; // note\nbar(a);");
});

test("one node may stand in two places", () => {
  const plugin = ({ types: t }) => ({
    visitor: { Program: ({ node }) => void node.body.push(t.expressionStatement(node.body[1].expression)) },
  });
  const code = compile("let n = 0; log([() => ++n][0]());", { plugins: [plugin], presets: [ENV] });
  assert.deepEqual(run(code), ["1", "2"]);
});

test("a parameter property keeps its name when a plugin renames the parameter", () => {
  const plugin = { visitor: { ClassMethod: (path) => path.scope.rename("size", "s") } };
  const options = { filename: "a.ts", plugins: [plugin], presets: ["@babel/preset-typescript"] };
  const code = compile("class A { constructor(public size = 1) { log(size); } } log({ ...new A() });", options);
  assert.deepEqual(run(code), ["1", "{ size: 1 }"]);
});

test("comments can be added, rewritten and removed", () => {
  const plugin = ({ types: t }) => ({
    visitor: {
      CallExpression({ node }) {
        if (node.callee.name === "make") t.addComment(node, "leading", "#__PURE__");
        if (node.callee.type === "Import") t.addComment(node.arguments[0], "leading", ' webpackChunkName: "page" ');
      },
      FunctionDeclaration({ node }) {
        node.leadingComments[0].value = " new ";
      },
      ReturnStatement: ({ node }) => void t.removeComments(node),
    },
  });
  const source = `export const a = make();\n/* old */\nfunction f() {\n  // secret\n  return import("./page"); // too\n}`;
  const code = compile(source, { plugins: [plugin] });
  assert.match(code, /= \/\*#__PURE__\*\/make\(\)/);
  assert.match(code, /\/\* new \*\/\nfunction/);
  assert.match(code, /import\(\/\* webpackChunkName: "page" \*\/ "\.\/page"\)/);
  assert.doesNotMatch(code, /old|secret|too/);
});

test("metadata and helpers reach the result", () => {
  const plugin = ({ types: t }) => ({
    visitor: {
      ObjectExpression(path, { file }) {
        file.metadata.objects = 1;
        path.replaceWith(t.callExpression(file.addHelper("extends"), [path.node, t.identifier("more")]));
        path.skip();
      },
    },
  });
  const { code, metadata } = transformSync("log({ a: 1 });", { configFile: false, plugins: [plugin] });
  assert.deepEqual(metadata, { objects: 1 });
  assert.deepEqual(run(code, { more: { b: 2 } }), ["{ a: 1, b: 2 }"]);
});

test("a plugin's change to generatorOpts is followed", () => {
  const output = (plugin) => compile("if (a) { b(); } // c", { plugins: [() => plugin] });
  assert.equal(
    output({
      manipulateOptions: (options) => Object.assign(options.generatorOpts, { compact: true, comments: false }),
    }),
    "if(a){b();}",
  );
  assert.doesNotMatch(output({ post: (file) => void (file.opts.generatorOpts.comments = false) }), /c/);
  assert.doesNotMatch(output({ pre: (file) => void (file.opts.generatorOpts.shouldPrintComment = () => false) }), /c/);
});

test("a copy of a binding tells of its uses", () => {
  let copy;
  const plugin = { visitor: { Program: (path) => void (copy = { ...path.scope.getBinding("a") }) } };
  transformSync("let a; a = f(a, a);", { configFile: false, plugins: [plugin] });
  assert.deepEqual([copy.references, copy.referencePaths.length, copy.constant], [2, 2, false]);
});

test("a node keeps its path when a plugin replaces its `loc`", () => {
  const kept = [];
  const visitor = {
    LabeledStatement(path) {
      assert.equal(path.get("label.name").node, "debug");
      path.node.loc = null;
      assert.equal(path.parentPath.get("body.0"), path);
      kept.push(path);
    },
    Program: { exit: () => kept.forEach((path) => path.remove()) },
  };
  const code = compile("debug: log(1); class A {} log(2);", { presets: [ENV], plugins: [{ visitor }] });
  assert.deepEqual(run(code), ["2"]);
});

test("a path follows its node into the calls that JSX has become", () => {
  const kept = [];
  const visitor = {
    BinaryExpression: (path) => void kept.push(path),
    Program: {
      exit() {
        for (const path of kept) {
          assert.equal(path.findParent((outer) => outer.isJSX() || outer.isStatement()).type, "ExpressionStatement");
          path.replaceWithSourceString(String(path.evaluate().value * 10));
        }
      },
    },
  };
  const code = compile("log(<a b={1 + 1}><c d='e' /><f>{2 + 2}</f></a>);", {
    presets: [REACT],
    plugins: [{ visitor }],
  });
  assert.deepEqual(run(code, { h }), ["[ 'a', { b: 20 }, [ 'c', { d: 'e' } ], [ 'f', null, 40 ] ]"]);
});

/** A plugin that keeps the first path of a type, and gives it to `use` when it exits the program. */
function deferring(type, use) {
  let kept;
  return { visitor: { [type]: (path) => void (kept ??= path), Program: { exit: () => void use(kept) } } };
}

test("a kept path can be used after its parent has been lowered", () => {
  const logs = (code, plugin) => run(compile(code, { presets: [ENV], plugins: [plugin] }), { exports: {} });
  const wrapping = deferring("ArrowFunctionExpression", (path) =>
    path.replaceWith(template.expression.ast`log("traced") || ${path.node}`),
  );
  assert.deepEqual(logs("class A { f = () => log(1); } new A().f();", wrapping), ["'traced'", "1"]);
  const naming = deferring("ClassDeclaration", (path) => path.insertAfter(template.statement.ast`A.id = 2;`));
  assert.deepEqual(logs("export default class A {} log(A.id);", naming), ["2"]);
  let type;
  const reading = deferring("VariableDeclarator", (path) => (type = path.node.id.type));
  assert.deepEqual(logs("const { a, b } = { a: 3 }; log(a);", reading), ["3"]);
  assert.equal(type, "ObjectPattern");
});

test("a plugin may declare a variable with the name of an import, whose uses stay those of the import", () => {
  const exit = ({ node }) => void node.body.unshift(template.statement.ast`const a = 1, { b } = {};`);
  const options = { plugins: [{ visitor: { Program: { exit } } }, "@babel/plugin-transform-modules-commonjs"] };
  const code = compile('import { a, b } from "m"; log(a, b);', options);
  assert.deepEqual(run(code, { require: () => ({ a: 2, b: 3 }) }), ["2 3"]);
});

test("a path that the walk has left keeps its state and its context", () => {
  const [state, kept] = [{}, []];
  const Program = (program) => program.traverse({ Identifier: (path) => void kept.push(path) }, state);
  compile("a(b); [c];", { plugins: [{ visitor: { Program } }] });
  assert.equal(kept.length, 3);
  for (const path of kept) {
    assert.equal(path.state, state);
    assert.equal(path.context.parentPath, path.parentPath);
    assert.ok(path.opts.Identifier);
  }
});

test("mocks and imports both come before what a plugin puts first in the file", () => {
  const exit = (path) => void path.unshiftContainer("body", template.ast("log(a);"));
  const plugins = [{ visitor: { Program: { exit } } }, "@babel/plugin-transform-modules-commonjs"];
  const code = compile(`import { a } from "m"; jest.mock("m");`, { plugins, presets: ["jest"] });
  const order = [];
  const load = (name) => (name === "m" ? { a: order.push("load") } : { jest: { mock: () => order.push("mock") } });
  assert.deepEqual(run(code, { require: load, exports: {} }), ["2"]);
  assert.deepEqual(order, ["mock", "load"]);
});
