// What can go wrong with files, and files as people save them. cli.test.js has the refusals to overwrite.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { transformFileSync } = require("../../js");
const { BINARY, project, run } = require("../support/index.js");

const ON_POSIX = { skip: process.platform === "win32" && "Windows has no `ulimit` and no modes of files." };

const LARGE = `log(${"1,".repeat(5000)})`;

function fails({ status, stderr }, pattern) {
  assert.equal(status, 1, stderr);
  assert.match(stderr, pattern);
}

/** Runs the command where no file can grow past 2 KiB. Past that a write fails, or else the system kills the process. */
function withLittleRoom(app, args, { isKilled = false } = {}) {
  const script = `${isKilled ? "" : "trap '' XFSZ;"} ulimit -c 0; ulimit -f 4; exec "$0" "$@"`;
  return spawnSync("sh", ["-c", script, BINARY, ...args], { cwd: app.root, encoding: "utf8" });
}

test("on a full disk, an output stays as it was and no draft is left", ON_POSIX, (t) => {
  const app = project(t, {
    "src/large.js": LARGE,
    "src/small.js": "small()",
    "dist/large.js": "earlier",
    "all.js": "earlier",
  });
  fails(withLittleRoom(app, ["src", "-d", "dist"]), /Cannot write .*dist\/large\.js: File too large/);
  fails(withLittleRoom(app, ["src", "-o", "all.js"]), /Cannot write .*all\.js: File too large/);
  assert.deepEqual(app.list("dist"), ["large.js", "small.js"]);
  assert.deepEqual(["dist/large.js", "all.js", "dist/small.js"].map(app.read), ["earlier", "earlier", "small()\n"]);
});

test("code and its map change together, or not at all", ON_POSIX, (t) => {
  // The helpers make the code large, and the map stays small.
  const app = project(t, { "src/a.js": "function* a() {}", "dist/a.js": "earlier", "dist/a.js.map": "its map" });
  fails(withLittleRoom(app, ["src", "-d", "dist", "-s"]), /Cannot write .*dist\/a\.js:/);
  assert.deepEqual(
    app.list("dist").map((name) => app.read(`dist/${name}`)),
    ["earlier", "its map"],
  );
});

test("standard output that is full is an error", { skip: !fs.existsSync("/dev/full") }, (t) => {
  const full = fs.openSync("/dev/full", "w");
  t.after(() => fs.closeSync(full));
  fails(
    project(t, { "a.js": "a" }).shinar(["a.js"], { stdio: ["ignore", full, "pipe"] }),
    /Cannot write the output: No space left/,
  );
});

test("a kill in the middle of a write leaves the earlier output whole", ON_POSIX, (t) => {
  const app = project(t, { "src/a.js": LARGE, "dist/a.js": "earlier" });
  assert.equal(withLittleRoom(app, ["src", "-d", "dist"], { isKilled: true }).signal, "SIGXFSZ");
  assert.equal(app.read("dist/a.js"), "earlier");
  assert.equal(app.shinar(["src", "-d", "dist"]).status, 0);
  assert.equal(app.read("dist/a.js").length > 10_000, true);
});

test("a folder that is read-only, and a source that cannot be read", ON_POSIX, (t) => {
  const app = project(t, { "src/a.js": "a", "dist/a.js": "earlier", "secret/b.js": "b", "secret/c.js": "c" });
  fs.copyFileSync(BINARY, app.at("shinar"));
  const modes = { ".": 0o777, dist: 0o555, "secret/b.js": 0 };
  for (const [name, mode] of Object.entries(modes)) fs.chmodSync(app.at(name), mode);
  // Modes do not bind root.
  const shinar = (args) =>
    spawnSync(app.at("shinar"), args, { cwd: app.root, encoding: "utf8", uid: process.getuid() || 65534 });
  const [blocked, unreadable] = [shinar(["src", "-d", "dist"]), shinar(["secret", "-d", "out"])];
  fs.chmodSync(app.at("dist"), 0o755);
  fails(blocked, /Cannot write \S*dist\/a\.js: Permission denied/);
  fails(unreadable, /Cannot read secret\/b\.js: Permission denied/);
  assert.deepEqual([app.read("dist/a.js"), app.list("out")], ["earlier", ["c.js"]]);
});

test("links that go in a circle, or nowhere, are named before anything is written", (t) => {
  for (const [target, message] of [
    ["..", /src\/in\/link leads back to src,/],
    ["link", /src\/in\/link: Too many levels/],
    ["gone", /src\/in\/link: No such file/],
  ]) {
    const app = project(t, { "src/in/a.js": "a" });
    fs.symlinkSync(target, app.at("src/in/link"));
    fails(app.shinar(["src", "-d", "dist"]), message);
    assert.equal(fs.existsSync(app.at("dist")), false);
  }
});

test("a file that vanishes once it is listed fails alone", (t) => {
  // A config is evaluated when the first file that it applies to is listed.
  const config = 'require("fs").rmSync("src/a.js", { force: true }); module.exports = {};';
  const app = project(t, { "src/a.js": "a", "src/b/.babelrc.js": config, "src/b/b.js": "b", "dist/a.js": "earlier" });
  fails(app.shinar(["src", "-d", "dist"]), /Cannot read src\/a\.js: No such file/);
  assert.deepEqual(["dist/a.js", "dist/b/b.js"].map(app.read), ["earlier", "b\n"]);
});

test("an output that is a link stays one, and one that is a folder is an error", (t) => {
  const app = project(t, { "src/a.js": "a", "src/b.js": "b", "dist/b.js/kept": "kept", "real.js": "earlier" });
  fs.symlinkSync("../real.js", app.at("dist/a.js"));
  fails(app.shinar(["src", "-d", "dist"]), /Cannot write \S*dist\/b\.js: Is a directory/);
  assert.deepEqual(
    [fs.readlinkSync(app.at("dist/a.js")), app.read("real.js"), app.read("dist/b.js/kept")],
    ["../real.js", "a\n", "kept"],
  );
});

const SAVED = {
  "a byte order mark": (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "no last line break": (text) => text.trimEnd(),
  "all of them": (text) => `\uFEFF${text.trimEnd().replaceAll("\n", "\r\n")}`,
};

const CLEAN = {
  ".babelrc":
    '{\n  // Comments and trailing commas.\n  "presets": ["@babel/env", "@babel/react", "@babel/typescript",],\n}\n',
  ".browserslistrc": "# Old ones\nie 11\n",
  ".babelignore": "# Not these\n**/ignored.js\n",
  "package.json": '{\n  "name": "a"\n}\n',
  "소스 폴더/ignored.js": "not JavaScript\n",
  "소스 폴더/empty.js": "",
  "소스 폴더/文 件.tsx": [
    "#!/usr/bin/env node",
    "const React = { createElement: (...parts: unknown[]) => parts };",
    'log(`a\nb`, String.raw`c\n\\n`, "d\\\ne", <p title="f\n  g">\n  한\n  글\n</p>); // the end\n',
  ].join("\n"),
};

for (const [name, save] of Object.entries({ nothing: (text) => text, ...SAVED })) {
  test(`sources and configs with ${name}`, (t) => {
    const app = project(t, Object.fromEntries(Object.entries(CLEAN).map(([file, text]) => [file, save(text)])));
    for (const flags of [
      ["-d", "출력 폴더", "-s"],
      ["-o", "all.js"],
    ])
      assert.equal(app.shinar(["소스 폴더", ...flags]).stderr, "");
    assert.deepEqual(app.list("출력 폴더"), ["empty.js", "empty.js.map", "文 件.js", "文 件.js.map"]);
    const fromApi = transformFileSync(app.at("소스 폴더/文 件.tsx"), { cwd: app.root }).code;
    for (const code of [app.read("출력 폴더/文 件.js"), app.read("all.js"), fromApi]) {
      assert.deepEqual(run(code), ["'a\\nb' 'c\\n\\\\n' 'de' [ 'p', { title: 'f g' }, '한 글' ]"]);
      assert.doesNotMatch(code, /\uFEFF|const|=>/);
    }
    assert.match(app.read("출력 폴더/文 件.js"), /^#!\/usr\/bin\/env node\n/);
  });
}

test("text in another encoding is named as such, wherever it is", (t) => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const app = project(t, {
    "a.js": utf16("a"),
    "b.vue": utf16("<template/>"),
    "c/.babelrc": utf16("{}"),
    "c/c.js": "",
  });
  for (const name of ["a.js", "b.vue", "c"]) fails(app.shinar([name, "-d", "dist"]), /not UTF-8/);
  assert.throws(() => transformFileSync(app.at("a.js")), /not UTF-8/);
});

const latin1 = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text, "latin1")]));

test("a Latin-1 byte compiles where it changes nothing", (t) => {
  const app = project(
    t,
    latin1({
      "package.json": '{ "author": "André" }',
      ".babelrc": '// André\n{ "presets": ["@babel/env"] }',
      ".browserslistrc": "# André\nie 11",
      "src/a.js": "/*! © André */ log(2 ** 3); // é",
      "src/B.vue":
        "<!-- é --><template><!-- é -->b</template><script>// é\nexport default {}</script><style scoped>/* é */</style>",
      "src/c.scss": "// é\n/* it's é */ p { content: '/*' }",
    }),
  );
  const { status, stderr } = app.shinar(["src", "-d", "dist"]);
  assert.equal(status, 0, stderr);
  for (const code of [app.read("dist/a.js"), transformFileSync("src/a.js", { cwd: app.root }).code])
    assert.deepEqual(run(code), ["8"]);
});

test("a Latin-1 byte that would change the program is an error with its place", (t) => {
  const sources = {
    "string.js": ['// é\nlog("é", "è");', "2:6"],
    "name.js": ["// é\nlet café;", "2:8"],
    "Text.vue": ["<!-- é -->\n<template>é</template>", "2:11"],
    "content.scss": ["// é\np { content: '/* é */' }", "2:18"],
  };
  const app = project(t, latin1({ "in/.babelrc": '{ "moduleId": "é" }', "in/a.js": "" }));
  for (const [name, [text, place]] of Object.entries(sources)) {
    app.write(name, Buffer.from(text, "latin1"));
    const message = new RegExp(`${name}:${place}: .* not UTF-8`);
    fails(app.shinar([name, "-d", "dist"]), message);
    if (name.endsWith(".js")) assert.throws(() => transformFileSync(name, { cwd: app.root }), message);
  }
  fails(app.shinar(["in"]), /\.babelrc:1:16: The byte 0xE9 is not UTF-8/);
});

test("extensions in capitals are like those in small letters", (t) => {
  const app = project(t, {
    "src/A.JS": 'import "./C.VUE"; import "./D.SCSS";',
    "src/B.MTS": "export let b: 1;",
    "src/C.VUE": "<template>c</template>",
    "src/D.SCSS": "$a: 1px; p { top: $a }",
    "src/E.D.TS": "declare const e: 1;",
  });
  assert.equal(app.shinar(["src", "-d", "dist"]).status, 0);
  assert.deepEqual(app.list("dist"), ["A.js", "B.mjs", "C.VUE.js", "D.css"]);
  assert.match(app.read("dist/A.js"), /C\.VUE\.js[^]*D\.css/);
  assert.match(app.read("dist/D.css"), /top: 1px/);
});

test("a quoted glob stands for the paths that it matches", (t) => {
  const app = project(t, {
    "babel.config.json": "{}",
    "src/a.js": "a()",
    "src/deep/b.mjs": "b()",
    "src/deep/c.txt": "c()",
    "src/.hidden/d.js": "d()",
    "src/[a].js": "e()",
    "packages/one/src/f.js": "f()",
    "packages/two/src/g.js": "g()",
  });
  const calls = (glob) => app.shinar([glob]).stdout.match(/\w(?=\(\))/g);
  assert.deepEqual(calls("src/**/*.{js,mjs}"), ["e", "a", "b"]);
  assert.deepEqual(calls("./src/?.js"), ["a"]);
  assert.deepEqual(calls("*/.h*/*.js"), ["d"]);
  assert.deepEqual(calls(`${app.root}/packages/*/src`), ["f", "g"]);
  assert.deepEqual(calls("src/[a].js"), ["e"]);
  app.shinar(["packages/*/src", "--relative", "-d", "../lib"]);
  assert.match(app.read("packages/two/lib/g.js"), /g\(\)/);
  fails(app.shinar(["src/*.ts"]), /Cannot read src\/\*\.ts/);
});
