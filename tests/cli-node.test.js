// The command with configs and plugins that are JavaScript, and the flags that keep it running or delete.
"use strict";
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { BINARY, ROOT, project } = require("./support.js");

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

function watch(t, app) {
  const child = spawn(BINARY, ["src", "-d", "dist", "--watch"], { cwd: app.root });
  t.after(() => child.kill());
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const output = (name) => (fs.existsSync(app.at(`dist/${name}`)) ? app.read(`dist/${name}`) : "");
  const until = async (holds) => {
    while (!holds()) await sleep(20, null, { signal: t.signal });
  };
  return { child, output, until, errors: () => errors };
}

test(
  "--watch follows new, changed and deleted files and the config, and survives errors",
  { timeout: 60_000 },
  async (t) => {
    const app = project(t, { ".babelrc": {}, "src/a.js": "a ** 1" });
    const { child, output, until, errors } = watch(t, app);
    await until(() => output("a.js") === "a ** 1\n");
    app.write("src/a.js", "a a");
    await until(() => errors().includes("a.js:1:3"));
    app.write("src/a.js", "a ** 22");
    app.write("src/new/b.js", "b");
    await until(() => output("a.js") === "a ** 22\n" && output("new/b.js") === "b\n");
    app.write(".babelrc", { preset: [] });
    await until(() => errors().includes('Did you mean "presets"'));
    app.write(".babelrc", { presets: ["@babel/env"] });
    await until(() => output("a.js").includes("Math.pow"));
    fs.rmSync(app.at("src/new"), { recursive: true });
    await until(() => output("new/b.js") === "");
    assert.equal(child.exitCode, null);
  },
);

test(
  "--watch follows a component, and the types and Sass that it takes from other files",
  { timeout: 60_000 },
  async (t) => {
    const script = '<script setup lang="ts">import type { Props } from "./props"; defineProps<Props>()</script>';
    const style = '<style lang="scss">@use "theme"; p { color: theme.$color }</style>';
    const app = project(t, {
      "src/A.vue": `${script}<template>one</template>${style}`,
      "src/props.ts": "export type Props = { first: 1 }",
      "src/_theme.scss": "$color: red;",
    });
    const { output, until } = watch(t, app);
    await until(() => output("A.vue.js").includes("first") && output("A.vue.css").includes("red"));
    app.write("src/props.ts", "export type Props = { second: 1 }");
    await until(() => output("A.vue.js").includes("second"));
    app.write("src/_theme.scss", "$color: green;");
    await until(() => output("A.vue.css").includes("green"));
    app.write("src/A.vue", "<template>two</template>");
    await until(() => output("A.vue.js").includes("two") && output("A.vue.css") === "");
    fs.rmSync(app.at("src/A.vue"));
    await until(() => app.list("dist").join() === "props.js");
  },
);
