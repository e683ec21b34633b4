// The command with configs and plugins that are JavaScript, and the flag that deletes.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { ROOT, project } = require("./support.js");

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
  const plugin = `require("node:fs").appendFileSync("pids", process.pid + " "); setInterval(() => {}, 1000);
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
