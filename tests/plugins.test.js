// What a plugin sees in the host, and what becomes of its work.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const { transformSync } = require("../js");
const { compile, run } = require("./support.js");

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

test("what `post` moves above the imports runs before the requires", () => {
  const plugin = { post: ({ path }) => void path.node.body.reverse() };
  const code = compile(`import "late"; log("early");`, { plugins: [plugin], presets: [ENV] });
  assert.deepEqual(run(`var require = log; ${code}`), ["'early'", "'late'"]);
});

test("a fault of a plugin names the plugin and the file", () => {
  const failure =
    (visitor, source = "a + 1;") =>
    () =>
      compile(source, { filename: "main.js", plugins: [{ name: "faulty", visitor }] });
  assert.throws(failure({ Identifier: () => assert.fail("No good") }), /main\.js: \[faulty\] No good/);
  assert.throws(
    failure({ BinaryExpression: ({ node }) => void (node.left = { type: "Nonsense" }) }),
    /main\.js: \[faulty\] .*Nonsense/,
  );
  assert.throws(
    failure({ ImportDeclaration: (path) => path.remove() }, `import kit from "kit"; kit();`),
    /main\.js.*`kit`/s,
  );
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

test("a plugin's change to generatorOpts is followed, or refused by name", () => {
  const output = (plugin) => compile("if (a) { b(); } // c", { plugins: [() => plugin] });
  assert.equal(
    output({
      manipulateOptions: (options) => Object.assign(options.generatorOpts, { compact: true, comments: false }),
    }),
    "if(a){b();}",
  );
  assert.doesNotMatch(output({ post: (file) => void (file.opts.generatorOpts.comments = false) }), /c/);
  assert.throws(
    () => output({ pre: (file) => void (file.opts.generatorOpts.shouldPrintComment = () => true) }),
    /generatorOpts.*shouldPrintComment/,
  );
});
