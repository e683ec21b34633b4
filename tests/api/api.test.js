"use strict";
const assert = require("node:assert/strict");
const { once } = require("node:events");
const { test } = require("node:test");
const { Worker } = require("node:worker_threads");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const { parseSync, transformAsync, transformFileSync, transformSync } = require("../../js");
const { ROOT, assertSameBehavior, compile, project } = require("../support/index.js");

const ALONE = { configFile: false, babelrc: false };

test("with no presets or plugins nothing changes", () => {
  for (const code of ["", "let a = () => 1; // ascii", "let é = 'ÿ';", "let 홀 = '😀';"]) {
    const result = transformSync(code, ALONE);
    assert.deepEqual([result.code, result.map, result.sourceType], [code, null, "module"]);
  }
});

test("preset-env turns let into var, and preset-react JSX into a pure call", () => {
  assert.match(compile("let foo = 123", { presets: ["@babel/preset-env"] }), /var foo = 123/);
  assert.equal(
    compile("const App = () => <div>홀홀</div>;", { presets: ["@babel/preset-react"] }),
    'const App = () => /*#__PURE__*/React.createElement("div", null, "홀홀");',
  );
});

test("loads with import, and in a worker", async () => {
  assert.equal((await import("../../js/index.js")).transformSync, transformSync);
  const script = `require("node:worker_threads").parentPort.postMessage(require(${JSON.stringify(ROOT)}).transformSync("a;").code)`;
  assert.deepEqual(await once(new Worker(script, { eval: true }), "message"), ["a;"]);
});

test("a syntax error has Babel's fields, in UTF-16 units", () => {
  for (const call of [transformSync, parseSync]) {
    assert.throws(() => call("a;\n'😀' b", { ...ALONE, filename: "/app/a.js" }), {
      name: "SyntaxError",
      code: "BABEL_PARSE_ERROR",
      loc: { line: 2, column: 5, index: 8 },
      pos: 8,
      message: /^\/app\/a\.js: .* \(2:5\)\n\n {2}1 \| a;\n> 2 \| '😀' b\n {4}\| {6}\^$/,
    });
  }
});

test("lone surrogates survive, beside private-use characters", () => {
  const source = "log(escape('\uD800\uE000\\uE001'), escape(`\uDC00${1}\uD800`), /\uD800/.test('\\uD800'))";
  assertSameBehavior(source);
  const { code, map } = transformSync(source, { ...ALONE, sourceMaps: true });
  assert.deepEqual([code, ...map.sourcesContent], [source, source]);
  assert.equal(parseSync("('\uDFFF')", ALONE).program.body[0].expression.value, "\uDFFF");
});

test("source maps, beside the code and inside it", () => {
  const source = "let a: T;\nconst 홀 = <T>b;";
  const options = { ...ALONE, filename: "src/a.ts", presets: ["@babel/typescript"] };
  const { code, map } = transformSync(source, { ...options, sourceMaps: "both", sourceRoot: "/root" });
  assert.deepEqual([map.sources, map.sourceRoot, map.sourcesContent], [["a.ts"], "/root", [source]]);
  const column = code.split("\n")[1].indexOf("b");
  assert.deepEqual(originalPositionFor(new TraceMap(map), { line: 2, column }), {
    source: "/root/a.ts",
    line: 2,
    column: 13,
    name: null,
  });
  assert.deepEqual(JSON.parse(Buffer.from(code.split("base64,")[1], "base64")), JSON.parse(JSON.stringify(map)));
  assert.equal(transformSync(source, { ...options, sourceMaps: "inline" }).map, null);
  assert.deepEqual(transformSync(source, { ...options, sourceMaps: true, sourceFileName: "b.ts" }).map.sources, [
    "b.ts",
  ]);
});

test("options that are changed in place, and the environment, take effect at once", (t) => {
  const env = { targets: ["chrome 90"] };
  const options = { ...ALONE, presets: [["@babel/env", env]], env: { other: { comments: false } } };
  const output = () => transformSync("a ** b /*c*/", options).code;
  assert.match(output(), /\*\* b/);
  env.targets.push("ie 11");
  assert.match(output(), /Math\.pow/);
  env.exclude = [/exponent/];
  assert.match(output(), /\*\* b[^]*\/\*c/);
  t.after(() => delete process.env.BABEL_ENV);
  process.env.BABEL_ENV = "other";
  assert.doesNotMatch(output(), /\*c/);
  delete env.exclude;
  assert.match(output(), /Math\.pow/);
});

test("parseSync keeps types, and takes parserOpts", () => {
  const options = {
    ...ALONE,
    filename: "a.ts",
    presets: ["@babel/typescript"],
    parserOpts: { allowReturnOutsideFunction: true },
  };
  assert.equal(parseSync("return a as B", options).program.body[0].argument.typeAnnotation.typeName.name, "B");
});

test("transformFileSync reads the file", (t) => {
  const app = project(t, { "a.js": "a ** b", "b.js": Buffer.from([0xff]), ".babelrc": { presets: ["@babel/env"] } });
  assert.match(transformFileSync("a.js", { cwd: app.root }).code, /Math\.pow/);
  assert.throws(() => transformFileSync(app.at("b.js")), /b\.js:1:1: This byte is not UTF-8/);
});

test("wrong arguments are errors that say so", () => {
  assert.throws(() => transformSync(Buffer.from("a"), ALONE), /must be a string/);
  assert.throws(() => transformSync("a", { ...ALONE, plugins: [function mine() {}] }), /mine: Expected an object/);
  assert.throws(
    () => transformSync("a", { ...ALONE, plugins: ["@babel/syntax-jsx", { loose: true }] }),
    /put them in brackets/,
  );
  assert.throws(() => transformSync("a", { ...ALONE, presets: ["@babel/typescript"] }), /give "filename"/);
});

test("retainLines keeps statements and arguments on their lines", () => {
  const source = `// one
import a from "a";

/* four
   five */
class A {
  m({ b }, ...c) {
    at(8); // eight
    if (b)
      return at(10,
        at(11), { ...c });
  }
}
for (const x of a) at(14, () => x);

export default async () => {
  await at(17);
};`;
  const lines = compile(source, { presets: ["@babel/env"], retainLines: true }).split("\n");
  for (const line of [8, 10, 11, 14, 17]) assert.ok(lines[line - 1].includes(`at(${line}`), lines.join("\n"));
  assert.equal(lines[8], "    if (b)");
});

test("asynchronous calls with the same options run at the same time", async () => {
  const options = { configFile: false, plugins: ["@babel/plugin-transform-exponentiation-operator"] };
  const results = await Promise.all([1, 2, 3].map((n) => transformAsync(`a ** ${n};`, options)));
  assert.deepEqual(
    results.map(({ code }) => code),
    [1, 2, 3].map((n) => `Math.pow(a, ${n});`),
  );
});

test("a map leads back through an input map", () => {
  const source = "type T = 1;\n\nconst twice = (value: T) =>\n  value * 2;";
  const first = transformSync(source, {
    ...ALONE,
    filename: "a.ts",
    presets: ["@babel/preset-typescript"],
    compact: true,
    sourceMaps: true,
  });
  const { code, map } = transformSync(first.code, {
    ...ALONE,
    presets: ["@babel/preset-env"],
    sourceMaps: true,
    inputSourceMap: first.map,
  });
  const line = code.split("\n").findIndex((text) => text.includes("return"));
  const place = originalPositionFor(new TraceMap(map), {
    line: line + 1,
    column: code.split("\n")[line].lastIndexOf("value"),
  });
  assert.deepEqual([place.source, place.line, place.column, map.sourcesContent], ["a.ts", 4, 2, [source]]);
  assert.throws(
    () => transformSync("a", { ...ALONE, sourceMaps: true, inputSourceMap: { version: 3 } }),
    /input source map must have/,
  );
});

test("a filename that is no string is refused", () => {
  assert.throws(() => transformSync("a", { filename: 5 }), /"filename" must be a string/);
});
