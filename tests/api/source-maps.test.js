// Maps that lead back through an input map, and the frames of stack traces.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const vm = require("node:vm");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const { transformSync } = require("../../js");
const { project } = require("../support/index.js");

const OPTIONS = { configFile: false, babelrc: false, sourceMaps: true, presets: ["@babel/preset-env"] };
const SOURCE = "let one = 1; let two = 2;\n";

/** A map that leads all of its first line to the start of line 3 of `source`. */
const mapTo = (source, more) => ({ version: 3, sources: [source], names: [], mappings: "AAEA", ...more });

const PLAIN = mapTo("a.ts", { sourceRoot: "src", ignoreList: [0], sourcesContent: ["é 😀"] });
const INDEXED = {
  version: 3,
  sections: [
    { offset: { line: 0, column: 0 }, map: mapTo("a.ts") },
    { offset: { line: 0, column: 13 }, map: mapTo("b.ts", { x_google_ignoreList: [0] }) },
  ],
};

/** Where `one` and `two` are said to come from, and the sources to ignore. */
function origins({ code, map }) {
  const lines = code.split("\n");
  const origin = (word) => {
    const line = lines.findIndex((text) => text.includes(`var ${word}`));
    const place = originalPositionFor(new TraceMap(map), { line: line + 1, column: lines[line].indexOf(word) });
    return `${place.source}:${place.line}`;
  };
  return [origin("one"), origin("two"), map.ignoreList?.map((place) => map.sources[place])];
}

const link = (url) => `//# sourceMappingURL=${url}\n`;
const base64 = (map) => `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;
const THROUGH_PLAIN = ["src/a.ts:3", "src/a.ts:3", ["src/a.ts"]];

for (const [name, ending, expected] of [
  ["indexed", link(base64(INDEXED)), ["a.ts:3", "b.ts:3", ["b.ts"]]],
  ["URI-encoded", link(`data:application/json,${encodeURIComponent(JSON.stringify(PLAIN))}`), THROUGH_PLAIN],
  ["before a debugId", `${link(base64(PLAIN))}//# debugId=85314830-023f-4cf1-a267-535f4e37bb17\n`, THROUGH_PLAIN],
  ["in another folder", link("maps/a.map"), ["maps/src/a.ts:3", "maps/src/a.ts:3", ["maps/src/a.ts"]]],
  ["an empty link", link(""), ["a.js:1", "a.js:1", undefined]],
]) {
  test(`the API and the command follow an input map that is ${name}`, (t) => {
    const app = project(t, { "a.js": SOURCE + ending, "maps/a.map": PLAIN, ".babelrc": { presets: OPTIONS.presets } });
    const result = transformSync(SOURCE + ending, { ...OPTIONS, filename: app.at("a.js") });
    assert.deepEqual(origins(result), expected);
    assert.doesNotMatch(result.code, /sourceMappingURL/);
    assert.equal(app.shinar(["a.js", "--out-file", "b.js", "--source-maps"]).status, 0);
    assert.deepEqual(origins({ code: app.read("b.js"), map: JSON.parse(app.read("b.js.map")) }), expected);
  });
}

test("the option sourceRoot holds through an input map, and the texts of its sources come along", () => {
  const { map } = transformSync(SOURCE, { ...OPTIONS, sourceRoot: "/root", inputSourceMap: PLAIN });
  assert.deepEqual([map.sourceRoot, map.sources, map.sourcesContent], ["/root", ["src/a.ts"], ["é 😀"]]);
});

test("an input map with no mappings leads nowhere", () => {
  const result = transformSync(SOURCE, { ...OPTIONS, inputSourceMap: { mappings: "" } });
  assert.deepEqual(origins(result), ["null:null", "null:null", undefined]);
});

test("the frame of a call of a private or inherited method is at the method's name", () => {
  const source = `class A { m() { here(5); } }
    class B extends A { #p = here; m() { this
      .#p(3);
      super
        .m(); } }
    new B().m();`;
  const { code, map } = transformSync(source, OPTIONS);
  const lines = [];
  const here = (expected) => {
    const frames = [...new Error().stack.matchAll(/out\.js:(\d+):(\d+)/g)];
    const [, line, column] = frames[expected === 3 ? 0 : 1];
    lines.push(originalPositionFor(new TraceMap(map), { line: Number(line), column: column - 1 }).line);
  };
  vm.runInNewContext(code, { here }, { filename: "out.js" });
  assert.deepEqual(lines, [3, 5]);
});

test("an input map asks for a map, unless an option or a config says otherwise", (t) => {
  const { root } = project(t, { "off.json": { sourceMaps: false } });
  const hasMap = (more) => transformSync(SOURCE, { cwd: root, ...more }).map !== null;
  for (const plugins of [[], [{ visitor: { Program() {} } }]]) {
    assert.equal(hasMap({ plugins, inputSourceMap: PLAIN }), true);
    assert.equal(hasMap({ plugins }), false);
    assert.equal(hasMap({ plugins, inputSourceMap: PLAIN, sourceMaps: false }), false);
    assert.equal(hasMap({ plugins, inputSourceMap: PLAIN, configFile: "./off.json" }), false);
  }
});

test("a closing bracket on a line of its own is mapped, whether its node is copied or printed", () => {
  const source =
    "function copied() {\n  f(\n    1,\n  );\n}\nfunction printed(a = 1) {\n  return [\n    a ** 2,\n  ];\n}\n";
  const { code, map } = transformSync(source, OPTIONS);
  const closers = (text) => text.split("\n").flatMap((line, index) => (/^\s*[)\]}]/.test(line) ? index + 1 : []));
  const originOf = (line) => originalPositionFor(new TraceMap(map), { line, column: 99 }).line;
  assert.deepEqual(closers(code).map(originOf), closers(source));
});
