// The nodes of a large file get their `loc` on demand, and their paths are kept by number. Plugins must not notice.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { transformSync, types: t } = require("../../js");

const PADDING = `\n/*${" ".repeat(600_000)}*/`;
const SOURCE = `import { a } from "a";
// A comment.
export class B { c(d: number) { return <e f={a(d)}>{[...d].map((g) => g + 1)}</e>; } }
h(1);`;

/** Compiles the source with and without padding. `visitorFor` gets a function to note things with. */
function assertSameWhenLarge(visitorFor) {
  const [small, large] = ["", PADDING].map((padding) => {
    const notes = [];
    const { code, map } = transformSync(SOURCE + padding, {
      filename: "a.tsx",
      configFile: false,
      comments: false,
      compact: false,
      sourceMaps: true,
      presets: [["@babel/preset-env", { targets: "ie 11" }], "@babel/preset-react", "@babel/preset-typescript"],
      plugins: [{ visitor: visitorFor((note) => void notes.push(note)) }],
    });
    return { notes, code, mappings: map.mappings };
  });
  assert.notEqual(small.notes.length, 0);
  assert.deepEqual(large, small);
}

test("a node's loc is the same however it is read", () => {
  assertSameWhenLarge((note) => ({
    "Identifier|CallExpression"({ node }) {
      assert.equal(node.loc, node.loc);
      const views = [node, { ...node }, new Proxy(node, {}), t.cloneNode(node), structuredClone(node)];
      note(JSON.stringify([Object.keys(node), ...views.map((view) => view.loc)]));
    },
  }));
});

test("a loc can be edited, replaced and deleted", () => {
  assertSameWhenLarge((note) => ({
    ImportSpecifier({ node: { local } }) {
      local.loc.filename = "other";
      note(local.loc.filename);
    },
    NumericLiteral({ node, parent }) {
      node.loc = parent.loc;
      node.value = 2;
      note(JSON.stringify({ ...node }.loc));
      delete node.loc;
      note("loc" in node);
    },
  }));
});

test("a node keeps its path, and a copy of it gets another", () => {
  assertSameWhenLarge((note) => ({
    Program(program) {
      const call = program.get("body.2.expression");
      const [original] = call.get("arguments");
      const [copy] = call.pushContainer("arguments", { ...original.node });
      note(call.get("arguments").map((path) => [original, copy].indexOf(path)));
      original.replaceWith({ ...original.node, type: "NullLiteral" });
      copy.insertBefore(t.identifier("i"));
      note(call.get("arguments").map((path) => [path.type, [original, copy].indexOf(path)]));
    },
  }));
});

test("a node that a plugin has kept has its loc after other files have been compiled", () => {
  const kept = [];
  const options = { configFile: false, plugins: [{ visitor: { Identifier: ({ node }) => void kept.push(node) } }] };
  transformSync(`\n\n  a;${PADDING}`, options);
  transformSync("b(c);", options);
  assert.deepEqual(kept[0].loc.start, { line: 3, column: 2, index: 4 });
});

test("a tree that goes to the caller has plain properties", () => {
  const { ast } = transformSync(`a;${PADDING}`, { configFile: false, ast: true });
  assert.equal(Object.getOwnPropertyDescriptor(ast.program.body[0], "loc").value.end.column, 2);
});
