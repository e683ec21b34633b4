// `shinar --watch`.
"use strict";
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { afterEach, test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { BINARY, project } = require("../support/index.js");
const { wordPlugin } = require("../support/toolchain.js");

/** A command has to end before its project is removed. It may be writing there, and the removal would then fail. */
const stops = [];
afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));

function watch(app, flags = []) {
  const child = spawn(BINARY, ["src", "-d", "dist", "--watch", ...flags], { cwd: app.root });
  const exited = once(child, "exit");
  stops.push(() => (child.kill(), exited));
  let [errors, printed] = ["", ""];
  child.stdout.on("data", (text) => (printed += text));
  child.stderr.on("data", (text) => (errors += text));
  const output = (name) => app.readIfThere(`dist/${name}`);
  const until = async (holds) => {
    // The command also looks every ten seconds, which must not hide an event that is missed.
    for (const end = Date.now() + 8000; !holds(); await sleep(20)) assert.ok(Date.now() < end, `${holds}\n${errors}`);
  };
  return { child, output, until, errors: () => errors, printed: () => printed };
}

test(
  "--watch follows new, changed and deleted files and the config, and survives errors",
  { timeout: 60_000 },
  async (t) => {
    const app = project(t, { ".babelrc": {}, "src/a.js": "a ** 1" });
    const { child, output, until, errors } = watch(app);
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
    const { output, until } = watch(app);
    await until(() => output("A.vue.js").includes("first") && output("A.vue.css").includes("red"));
    app.write("src/props.ts", "export type Props = { second: 1 }");
    await until(() => output("A.vue.js").includes("second"));
    app.write("src/_theme.scss", "$color: green;");
    await until(() => output("A.vue.css").includes("green"));
    app.write("src/A.vue", "<template>two</template>");
    await until(() => output("A.vue.js").includes("two") && !fs.existsSync(app.at("dist/A.vue.css")));
    fs.rmSync(app.at("src/A.vue"));
    await until(() => app.list("dist").join() === "props.js");
  },
);

test("--watch follows a plugin, the modules that a config loads, and external dependencies", async (t) => {
  const plugin = (mark) => `import fs from "node:fs"; import { end } from "./deep/end.mjs";
    export default (api, { word }) => { api.addExternalDependency("data/word.txt");
      const value = word + fs.readFileSync("data/word.txt", "utf8") + "${mark}" + end;
      return { visitor: { StringLiteral({ node }) { node.value = value; delete node.extra; } } }; };`;
  const app = project(t, {
    "babel.config.js": `module.exports = { plugins: [["./tools/plugin.mjs", require("./tools/options")]] };`,
    "tools/options.json": { word: "a" },
    "data/word.txt": "b",
    "tools/plugin.mjs": plugin("c"),
    "tools/deep/end.mjs": `export const end = "d";`,
    "src/a.js": `"WORD" + 1`,
  });
  const { output, until, errors } = watch(app);
  await until(() => output("a.js").includes("abcd"));
  app.write("tools/plugin.mjs", "export default (");
  await until(() => errors().includes("plugin.mjs"));
  for (const [file, content, expected] of [
    ["tools/plugin.mjs", plugin("C"), "abCd"],
    ["tools/options.json", { word: "A" }, "AbCd"],
    ["data/word.txt", "B", "ABCd"],
    ["tools/deep/end.mjs", `export const end = "D";`, "ABCD"],
  ]) {
    app.write(file, content);
    await until(() => output("a.js").includes(expected));
  }
});

test("--watch follows a module that a plugin loads only as it runs", async (t) => {
  const app = project(t, {
    ".babelrc": { plugins: ["./plugin.js"] },
    "plugin.js": wordPlugin(`require(["./late", "js"].join("."))`),
    "late.js": `module.exports = "one";`,
    "src/a.js": `log("WORD")`,
  });
  const { output, until } = watch(app);
  await until(() => output("a.js").includes("one"));
  app.write("late.js", `module.exports = "two";`);
  await until(() => output("a.js").includes("two"));
});

test("--watch follows Sass and types outside the source folder, even if they are broken at first", async (t) => {
  const app = project(t, {
    "src/A.vue": '<script setup lang="ts">import type { Props } from "../types/props"; defineProps<Props>()</script>',
    "src/main.scss": '@use "../styles/theme"; p { color: theme.$color }',
    "types/props.ts": "export type Other = 1",
  });
  const { output, until, errors } = watch(app);
  await until(() => errors().includes("A.vue") && errors().includes("main.scss"));
  for (const [name, color] of Object.entries({ first: "red", second: "green" })) {
    app.write("types/props.ts", `export type Props = { ${name}: 1 }`);
    await until(() => output("A.vue.js").includes(name));
    app.write("styles/_theme.scss", `$color: ${color};`);
    await until(() => output("main.css").includes(color));
  }
});

test("--watch reports a dangling link once and goes on, and follows what a link leads to", async (t) => {
  const app = project(t, { "src/a.js": "one", "elsewhere/b.js": "one" });
  fs.symlinkSync("gone.js", app.at("src/dangling.js"));
  fs.symlinkSync("../elsewhere/b.js", app.at("src/b.js"));
  const { output, until, errors } = watch(app);
  await until(() => output("a.js") === "one\n");
  app.write("src/a.js", "two");
  await until(() => output("a.js") === "two\n");
  assert.equal(errors().match(/dangling\.js/g).length, 1);
  fs.rmSync(app.at("src/dangling.js"));
  for (const text of ["two", "three"]) {
    app.write("elsewhere/b.js", text);
    await until(() => output("b.js") === `${text}\n`);
  }
});

test("--watch follows a folder that is replaced, a new component and a map that is turned off", async (t) => {
  const app = project(t, { ".babelrc": { sourceMaps: true }, "src/in/a.js": 'import "./B.vue";' });
  const { output, until } = watch(app);
  await until(() => output("in/a.js.map") !== "");
  fs.rmSync(app.at("src/in"), { recursive: true });
  for (const mark of ["one", "two"]) {
    app.write("src/in/a.js", `import "./B.vue"; ${mark};`);
    await until(() => output("in/a.js").includes(mark));
  }
  app.write("src/in/B.vue", "<template>b</template>");
  await until(() => output("in/a.js").includes("B.vue.js"));
  app.write(".babelrc", {});
  await until(() => app.list("dist").join() === "in/B.vue.js,in/a.js");
});

test("--skip-initial-build writes only what changes", async (t) => {
  const app = project(t, { "src/a.js": "a", "src/b.scss": '@use "../c";', "_c.scss": "p { top: 1px }" });
  const { output, until, printed } = watch(app, ["--skip-initial-build"]);
  await until(() => printed().includes("Watching"));
  app.write("_c.scss", "p { top: 2px }");
  await until(() => output("b.css").includes("2px"));
  assert.equal(output("a.js"), "");
});
