"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const { project, run } = require("../support/index.js");

const ENV = { presets: ["@babel/preset-env"] };
const node = (file) => execFileSync(process.execPath, [file], { encoding: "utf8" });

function succeeds({ status, stdout, stderr }) {
  assert.equal(status, 0, stderr);
  return stdout;
}

function fails({ status, stderr }, pattern) {
  assert.equal(status, 1, stderr);
  assert.match(stderr, pattern);
}

/** Where a map says that the first `word` of the code is from. */
function originOf(word, code, map) {
  const lines = code.slice(0, code.indexOf(word)).split("\n");
  return originalPositionFor(new TraceMap(map), { line: lines.length, column: lines.at(-1).length });
}

test("compiles a folder, keeps its layout and modes, and sums up in one line", (t) => {
  const app = project(t, {
    "babel.config.json": ENV,
    "src/a.js": "let foo = 123",
    "src/깊은 폴더/b.jsx": "",
    "src/.c.js": "",
    "src/d.txt": "",
  });
  fs.chmodSync(app.at("src/a.js"), 0o755);
  const result = app.shinar(["src", "--out-dir", "dist"]);
  assert.match(succeeds(result), /^Successfully compiled 2 files with shinar \(\d+ ms\)\.\n$/);
  assert.equal(result.stderr, "");
  assert.deepEqual(app.list("dist"), ["a.js", "깊은 폴더/b.js"]);
  assert.match(app.read("dist/a.js"), /var foo = 123/);
  if (process.platform !== "win32") assert.equal(fs.statSync(app.at("dist/a.js")).mode & 0o777, 0o755);
});

test("with no config it compiles TypeScript and JSX for the project's browsers, and says so", (t) => {
  const app = project(t, {
    ".browserslistrc": "chrome 70",
    "src/a.ts": "export class A { declare a: number; b = this.a ?? (() => 1) }",
    "src/b.tsx": "export const b = <i />;",
    "src/c.d.ts": "export const c: number;",
    "src/node_modules/d/index.js": "",
  });
  const result = app.shinar(["src", "-d", "dist"]);
  succeeds(result);
  assert.equal(
    result.stderr,
    "No Babel config found. Compiling TypeScript and JSX (automatic runtime) to CommonJS for chrome 70.\n",
  );
  assert.deepEqual(app.list("dist"), ["a.js", "b.js"]);
  assert.match(app.read("dist/a.js"), /=>/);
  assert.deepEqual(Object.keys(new (require(app.at("dist/a.js")).A)()), ["b"]);
  assert.match(app.read("dist/b.js"), /require\("react\/jsx-runtime"\)/);
});

test("with no config a package of ES modules keeps them, and runs", (t) => {
  const app = project(t, {
    "package.json": { type: "module" },
    "src/a.ts": 'import { b } from "./b.ts"; console.log(b);',
    "src/b.ts": "export const b: string = `b${1}`;",
  });
  succeeds(app.shinar(["src", "-d", "dist"]));
  assert.equal(node(app.at("dist/a.js")), "b1\n");
});

test("with no config, .mts and .cjs files stay the kind of module that they are", (t) => {
  const app = project(t, {
    "src/a.mts": 'import b from "./b.cjs"; import { c } from "./c.mts"; console.log(b.value as number, c);',
    "src/b.cjs": "this.value = 1; return;",
    "src/c.mts": "export const c = 2;",
  });
  succeeds(app.shinar(["src", "-d", "dist"]));
  assert.equal(node(app.at("dist/a.mjs")), "1 2\n");
});

test("takes the TypeScript of a folder only where it is configured, or named by --extensions", (t) => {
  const app = project(t, { ".babelrc": ENV, "src/a.ts": "1", "src/b.js": "" });
  succeeds(app.shinar(["src", "-d", "one"]));
  succeeds(app.shinar(["src", "-d", "two", "--presets", "@babel/typescript"]));
  succeeds(app.shinar(["src", "-d", "three", "-x", ".ts", "--out-file-extension", ".cjs"]));
  assert.deepEqual(["one", "two", "three"].map(app.list), [["b.js"], ["a.js", "b.js"], ["a.cjs"]]);
});

test("copies other files, and ignored ones unless told not to", (t) => {
  const app = project(t, {
    ".babelrc": ENV,
    "src/a.mjs": "",
    "src/a.test.js": "let a",
    "src/b.png": Buffer.from([255, 0]),
  });
  const flags = ["src", "--copy-files", "--keep-file-extension", "--ignore", "**/*.test.js"];
  assert.match(succeeds(app.shinar([...flags, "-d", "one"])), /compiled 1 file and copied 2/);
  succeeds(app.shinar([...flags, "-d", "two", "--no-copy-ignored"]));
  assert.equal(app.read("one/a.test.js"), "let a");
  assert.deepEqual(app.list("two"), ["a.mjs", "b.png"]);
  assert.deepEqual([...fs.readFileSync(app.at("two/b.png"))], [255, 0]);
});

test("reads standard input, under the name that --filename gives", (t) => {
  const app = project(t, {});
  const code = succeeds(
    app.shinar(["-f", "a.ts", "--presets=@babel/typescript,@babel/env"], { input: "let a: number = 2 ** 3; log(a)" }),
  );
  assert.deepEqual(run(code), ["8"]);
  assert.doesNotMatch(code, /let|\*\*/);
});

test("a syntax error shows its place, spares the earlier output, and stops no other file", (t) => {
  const app = project(t, {
    ".babelrc": ENV,
    "src/a.js": "ok();\nlet 홀 = ;\n",
    "src/b.js": "b()",
    "dist/a.js": "earlier",
  });
  const result = app.shinar(["src", "-d", "dist"]);
  fails(result, /^error: src\/a\.js:2:9: .*\n\n {2}1 \| ok\(\);\n> 2 \| let 홀 = ;\n {4}\| {10}\^\n/);
  assert.match(result.stdout, /Compiled 1 file with shinar; 1 failed/);
  assert.equal(app.read("dist/a.js"), "earlier");
  assert.deepEqual(app.list("dist"), ["a.js", "b.js"]);

  fails(app.shinar(["src", "-o", "dist/a.js"]), /src\/a\.js:2:9/);
  assert.equal(app.read("dist/a.js"), "earlier");
});

test("the frame of a very long line shows only what is near the fault", (t) => {
  const { stderr } = project(t, { "a.js": `${"a();".repeat(10_000)}@@${"b();".repeat(10_000)}` }).shinar(["a.js"]);
  assert.match(stderr, /a\.js:1:40001/);
  assert.ok(stderr.length < 1000);
});

test("text that is not UTF-8, a missing file and a blocked output each get a message", (t) => {
  const app = project(t, { "a.js": Buffer.from("a;\n'\xe9'", "latin1"), "b.js": "", dist: "a file" });
  fails(app.shinar(["a.js"]), /a\.js:2:2: The byte 0xE9 is not UTF-8/);
  fails(app.shinar(["nowhere", "-d", "out"]), /Cannot read nowhere/);
  fails(app.shinar(["b.js", "-d", "dist"]), /Cannot write .*dist\/b\.js/);
});

test("refuses to overwrite a source, also through a link, or to write one output twice", (t) => {
  const app = project(t, { "src/a.js": "let a", "both/b.js": "", "both/b.ts": "" });
  fs.symlinkSync("src", app.at("link"));
  for (const flags of [
    ["-d", "src"],
    ["-d", "link"],
    ["-o", "src/a.js"],
    ["-o", "link/a.js"],
  ]) {
    fails(app.shinar(["src", ...flags]), /would overwrite the source src\/a\.js/);
  }
  assert.equal(app.read("src/a.js"), "let a");
  fails(app.shinar(["both", "-d", "dist"]), /Both both\/b\.js and both\/b\.ts would be written to/);
  assert.equal(fs.existsSync(app.at("dist")), false);
});

test("an output folder inside the source folder is not compiled again", (t) => {
  const app = project(t, { "src/a.js": "" });
  for (let round = 0; round < 2; round++) succeeds(app.shinar(["src", "-d", "src/out"]));
  assert.deepEqual(app.list("src"), ["a.js", "out/a.js"]);
});

test("writes source maps beside the code, inside it, or both", (t) => {
  const source = "type T = 1;\nconst answer: T = ask();\n//# sourceMappingURL=old.map\n";
  const app = project(t, { "src/a b.ts": source });
  succeeds(app.shinar(["-s", "src", "-d", "dist"]));
  const [code, map] = [app.read("dist/a b.js"), JSON.parse(app.read("dist/a b.js.map"))];
  assert.deepEqual(code.match(/sourceMappingURL=.*/g), ["sourceMappingURL=a%20b.js.map"]);
  assert.deepEqual(
    [map.version, map.file, map.sources, map.sourcesContent],
    [3, "a b.js", ["../src/a b.ts"], [source]],
  );
  assert.deepEqual(originOf("answer", code, map), { source: "../src/a b.ts", line: 2, column: 6, name: "answer" });

  succeeds(app.shinar(["src", "-d", "inline", "-s", "inline"]));
  succeeds(app.shinar(["src", "-d", "both", "--source-maps", "both"]));
  assert.deepEqual(["inline", "both"].map(app.list), [["a b.js"], ["a b.js", "a b.js.map"]]);
  assert.deepEqual(JSON.parse(Buffer.from(app.read("inline/a b.js").split("base64,")[1], "base64")), map);
});

test("a map leads back through the source's own", (t) => {
  const app = project(t, {
    "src/a.ts": "enum E { A }\nlet first: T = 1 ** 2;",
    "src/deep/b.ts": "type T = 1;\n\nlet second;",
    "off.json": { inputSourceMap: false },
  });
  const contents = ["src/a.ts", "src/deep/b.ts"].map(app.read);
  for (const kind of ["true", "inline"]) {
    succeeds(app.shinar(["src", "-d", "middle", "-s", kind, "--presets", "@babel/typescript"]));
    for (const flags of [
      ["-d", "dist"],
      ["-o", "dist/all.js"],
    ])
      succeeds(app.shinar(["middle", "-s", "--presets", "@babel/env", ...flags]));
    const origin = (word, name) => originOf(word, app.read(name), app.read(`${name}.map`));
    assert.deepEqual(origin("first", "dist/a.js"), { source: "../src/a.ts", line: 2, column: 4, name: "first" });
    assert.deepEqual(origin("second", "dist/all.js"), {
      source: "../src/deep/b.ts",
      line: 3,
      column: 4,
      name: "second",
    });
    assert.deepEqual(JSON.parse(app.read("dist/all.js.map")).sourcesContent, contents);
  }
  succeeds(app.shinar(["middle", "-d", "dist", "-s", "--config-file", "./off.json"]));
  assert.deepEqual(JSON.parse(app.read("dist/a.js.map")).sources, ["../middle/a.js"]);
});

test("--out-file joins files without joining their statements, under one map", (t) => {
  const app = project(t, {
    ".babelrc": {},
    "src/a.js": "var first = log\n\n// no semicolon;",
    "src/b.js": "",
    "src/c.js": "#!/usr/bin/env node\n(function third() { log(3) })()",
    "src/d.js": "\n  var fourth = 4; log(fourth);",
  });
  succeeds(app.shinar(["src", "-o", "all.js", "-s"]));
  const [code, map] = [app.read("all.js"), JSON.parse(app.read("all.js.map"))];
  assert.deepEqual(run(code), ["3", "4"]);
  assert.deepEqual(
    ["first", "third", "fourth"].map((word) => originOf(word, code, map)),
    [
      { source: "src/a.js", line: 1, column: 4, name: "first" },
      { source: "src/c.js", line: 2, column: 10, name: "third" },
      { source: "src/d.js", line: 2, column: 6, name: "fourth" },
    ],
  );
});

test("tokens and ast print JSON in Babel's shape", (t) => {
  const app = project(t, { "a.ts": "let foo: T = 123" });
  const tokens = JSON.parse(succeeds(app.shinar(["tokens", "a.ts"])));
  assert.deepEqual(
    tokens.slice(0, 2).map((token) => token.value),
    ["let", "foo"],
  );
  const { id } = JSON.parse(succeeds(app.shinar(["ast", "a.ts"]))).program.body[0].declarations[0];
  assert.deepEqual([id.name, id.typeAnnotation.type], ["foo", "TSTypeAnnotation"]);
});

test("auxiliary comments surround the helpers, and stay comments", (t) => {
  const app = project(t, { "a.js": "log(typeof a);" });
  const code = succeeds(
    app.shinar(["a.js", "--presets=@babel/env", "--auxiliary-comment-before=in", "--auxiliary-comment-after=*/out"]),
  );
  assert.match(code, /\/\*in\*\/ function _typeof[^]*\} ?\/\*\* \/out\*\/\s+log\(/);
});

test("what is unknown or unsupported is named, and nothing is written", (t) => {
  const app = project(t, { "a.js": "" });

  fails(app.shinar(["a.js", "-d", "dist", "--presets", "@babel/preset-evn"]), /Did you mean "@babel\/preset-env"/);
  assert.match(app.shinar(["a.js", "--out-dri", "dist"]).stderr, /--out-dri[^]*--out-dir/);
  assert.equal(fs.existsSync(app.at("dist")), false);
});
