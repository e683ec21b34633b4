// The command with configs and plugins that are JavaScript, and the flag that deletes.
"use strict";
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { test } = require("node:test");
const { BINARY, ROOT, project } = require("../support/index.js");
const { install } = require("../support/toolchain.js");

const example = (name) => fs.readFileSync(`${ROOT}/examples/plugin/${name}`, "utf8");
const EXAMPLE = Object.fromEntries(
  ["babel.config.json", "my-plugin.js", "src/index.js"].map((name) => [name, example(name)]),
);
const NO_NODE = { env: { PATH: "" } };

test("runs the plugin of the example, with a source map", (t) => {
  const app = project(t, EXAMPLE);
  assert.equal(app.shinar(["src", "--out-dir", "dist", "-s"]).status, 0);
  assert.match(app.read("dist/index.js"), /^var bar = 123;\n\/\/# sourceMappingURL=index\.js\.map\n$/);
  assert.deepEqual(JSON.parse(app.read("dist/index.js.map")).sources, ["../src/index.js"]);
});

test("needs Node only for what is code", (t) => {
  assert.match(project(t, EXAMPLE).shinar(["src"], NO_NODE).stderr, /need Node.*Install Node 20/);
  assert.match(
    project(t, { ".babelrc": { presets: ["@babel/env"] }, "a.js": "a ** b" }).shinar(["a.js"], NO_NODE).stdout,
    /Math\.pow/,
  );
});

test("what a config prints stays out of the code", (t) => {
  const app = project(t, {
    "babel.config.mjs": "process.stdout.write('hello'); await 0; export default {}",
    "a.js": "a;",
  });
  const { stdout, stderr } = app.shinar(["a.js"]);
  assert.deepEqual([stdout, stderr], ["a;\n", "hello"]);
});

test("a plugin that throws or ends its process fails that file only, and no process is left", (t) => {
  const plugin = `require("node:fs").appendFileSync("pids", process.pid + " ");
    module.exports = () => ({ name: "picky", visitor: { Identifier({ node }) {
      if (node.name === "exits") process.exit(3);
      if (node.name === "throws") throw new Error("no");
    } } });`;
  const app = project(t, {
    ".babelrc": { plugins: ["./p"] },
    "p.js": plugin,
    "src/a.js": "exits",
    "src/b.js": "throws",
    "src/c.js": "c",
    "src/d.js": "d",
  });
  const { status, stderr } = app.shinar(["src", "-d", "dist"]);
  assert.match(stderr, /a\.js: The Node process .* has ended.*3[^]*b\.js: \[picky\] no/);
  assert.deepEqual([status, app.list("dist")], [1, ["c.js", "d.js"]]);
  for (const pid of app.read("pids").trim().split(" "))
    assert.throws(() => process.kill(Number(pid), 0), { code: "ESRCH" });
});

const MANY_CORES = { env: { ...process.env, RAYON_NUM_THREADS: "8" } };
const numbered = (count, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`src/${1000 + index}.js`, content(index)]));
/** Replaces each `ID` with the value of an expression. */
const idPlugin = (expression) =>
  `let count = 0; module.exports = (api, options) => ({ visitor: { Identifier(path, state) {
    if (path.node.name === "ID") path.replaceWith(api.types.valueToNode(${expression})); } } });`;

test("plugins see every file in one process and in order, whatever the sizes and the faults", (t) => {
  const padding = (index) => (index % 7 === 0 ? `/* ${"한".repeat(50_000)} */` : "");
  const app = project(t, {
    ".babelrc": { overrides: [{ exclude: "**/native", plugins: ["./plugin.js"] }] },
    "plugin.js": idPlugin("count++"),
    ...numbered(100, (index) => `log(ID);${padding(index)}`),
    "src/1050-unreadable.js": Buffer.from("'\xe9'", "latin1"),
    "src/1060-wrong.js": "a a",
    "src/a/z.js": "log(ID);",
    "src/a.js": "log(ID);",
    "src/b.vue": "<script>log(ID); export default {}</script>",
    "src/native/c.js": "log(ID);",
    "last.js": "log(ID);",
  });
  assert.match(app.shinar(["src", "last.js", "-d", "dist"], MANY_CORES).stdout, /105 files.*2 failed/);
  const names = [
    ...Object.keys(numbered(100, String)).map((name) => name.slice(4)),
    "a/z.js",
    "a.js",
    "b.vue.js",
    "last.js",
  ];
  const ids = names.map((name) => Number(/log\((\d+)/.exec(app.read(`dist/${name}`))[1]));
  assert.deepEqual(ids, [...names.keys()]);
  assert.ok(app.read("dist/1007.js").includes(padding(7)));
  assert.match(app.shinar(["last.js", "src/a.js", "src/a"], MANY_CORES).stdout, /^log\(0\);\s+log\(1\);\s+log\(2\);/);
});

test("makepot collects the messages of every file", (t) => {
  const app = project(t, {
    ".babelrc": { plugins: [["@wordpress/babel-plugin-makepot", { output: "all.pot" }]] },
    ...numbered(60, (index) => `__("message ${index}");`),
  });
  install(app, { "@wordpress/babel-plugin-makepot": "6.53.0" });
  assert.equal(app.shinar(["src", "-d", "dist"], MANY_CORES).status, 0);
  assert.equal(app.read("all.pot").match(/msgid "message/g).length, 60);
});

test("files that need no plugin are written while Node is busy", (t) => {
  const waits = `(() => { const end = Date.now() + 20000;
    while (!require("fs").existsSync("dist/z.js")) if (Date.now() > end) return "late"; return "written"; })()`;
  const app = project(t, {
    ".babelrc": { overrides: [{ exclude: "src/z.js", plugins: ["./plugin.js"] }] },
    "plugin.js": idPlugin(waits),
    ...numbered(20, () => "log(ID)"),
    "src/z.js": "z",
  });
  app.shinar(["src", "-d", "dist"]);
  assert.match(app.read("dist/1000.js"), /written/);
});

test("a config is evaluated once, even if it is never to be cached", (t) => {
  const app = project(t, {
    "babel.config.js": `module.exports = (api) => { api.cache(false); console.log("evaluated");
      return { plugins: [["./plugin.js", { stamp: Math.random() }]] }; };`,
    "plugin.js": idPlugin("options.stamp"),
    ...numbered(40, () => "log(ID)"),
  });
  assert.equal(app.shinar(["src", "-d", "dist"], MANY_CORES).stderr, "evaluated\n");
  assert.equal(new Set(app.list("dist").map((name) => app.read(`dist/${name}`))).size, 1);
});

test("a plugin's timers finish, and its exit code is the command's", (t) => {
  const plugin = (ending) => `const names = []; let timer;
    module.exports = () => ({ post(file) { names.push(file.opts.filename); clearTimeout(timer);
      timer = setTimeout(() => require("fs").writeFile("count.txt", String(names.length), () => { ${ending} }), 200); } });`;
  const app = project(t, { ".babelrc": { plugins: ["./plugin.js"] }, ...numbered(30, () => "a") });
  for (const [ending, expected, message] of [
    ["console.log('done')", 0, /^done\n$/],
    ["process.exitCode = 3", 3, /ended with a failure.*3/],
    ["throw new Error('too late')", 1, /too late/],
  ]) {
    app.write("plugin.js", plugin(ending));
    app.write("count.txt", "");
    const { status, stderr } = app.shinar(["src", "-d", "dist"], MANY_CORES);
    assert.deepEqual([status, app.read("count.txt")], [expected, "30"]);
    assert.match(stderr, message);
  }
});

test("a timer that never ends does not outlive the command", { timeout: 30_000 }, async (t) => {
  const app = project(t, {
    "babel.config.js":
      "setInterval(() => {}, 1000); process.on('exit', () => console.error('gone')); module.exports = {};",
    "a.js": "a",
  });
  const command = spawn(BINARY, ["a.js"], { cwd: app.root });
  await once(command.stdout, "data");
  command.kill("SIGKILL");
  assert.equal(String(await once(command.stderr, "data")), "gone\n");
});

test("--parallel-plugins shares the files out among processes", (t) => {
  const app = project(t, {
    ".babelrc": { plugins: ["./plugin.js"] },
    "plugin.js": idPlugin("process.pid"),
    ...numbered(40, () => "log(ID)"),
  });
  const env = { ...process.env, RAYON_NUM_THREADS: "2" };
  assert.equal(app.shinar(["src", "-d", "dist", "--parallel-plugins"], { env }).status, 0);
  const outputs = app.list("dist").map((name) => app.read(`dist/${name}`));
  assert.deepEqual([outputs.length, new Set(outputs).size], [40, 2]);
});

test("config shows what applies, where it is from and where it runs", (t) => {
  const app = project(t, {
    ...EXAMPLE,
    "src/.babelrc": { presets: [["@babel/env", { targets: "chrome 50" }]], comments: false },
  });
  const { stdout } = app.shinar(["config", "src/index.js"]);
  assert.match(
    stdout,
    /Node +\.\/my-plugin\.js +\(from babel\.config\.json\)\n +native +@babel\/preset-env .*\(from src\/\.babelrc\)/,
  );
  assert.match(stdout, /comments: false +\(from src\/\.babelrc\)[^]*transform-exponentiation-operator/);
  assert.match(app.shinar(["completions", "bash"]).stdout, /--out-dir/);
});

test("--delete-dir-on-start empties the output, and never a folder with a source", (t) => {
  const app = project(t, { "app/src/a.js": "a", "dist/old/b.js": "b", "held/c.js": "c" });
  fs.symlinkSync("app", app.at("link"));
  fs.symlinkSync("../../held/c.js", app.at("app/src/c.js"));
  for (const folder of [".", "app", "app/src", "link", "held"]) {
    assert.match(app.shinar(["app/src", "-d", folder, "--delete-dir-on-start"]).stderr, /would delete/);
  }
  assert.equal(app.shinar(["app/src", "-d", "dist", "--delete-dir-on-start"]).status, 0);
  assert.deepEqual([app.list("dist"), app.read("app/src/a.js"), app.read("held/c.js")], [["a.js", "c.js"], "a", "c"]);
});
