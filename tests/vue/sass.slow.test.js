// Sass on the command line and behind `compileStyle`, judged by Dart Sass.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { test } = require("node:test");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const shinar = require("../../js/vue.js");
const { project } = require("../support/index.js");
const { installOnly, succeeds } = require("../support/vue.js");

const PACKAGES = { bootstrap: "5.3.9", bulma: "1.0.4", "element-plus": "2.14.9", sass: "1.109.0" };

const SHEETS = {
  bootstrap: '$primary: teal; @import "bootstrap/scss/bootstrap";',
  bulma: '@use "bulma/sass" with ($primary: teal);',
  plain: `@mixin wide { width: 1px }
    a { color: rgb(from var(--c) r g b); top: calc(infinity * 1px); height: calc-size(auto, size + 2px) }
    b { @media print { width: 2px } @include wide; }`,
};
const ELEMENT_PLUS = '@use "element-plus/theme-chalk/src/index.scss";';

test("frameworks give the CSS of Dart Sass", async (t) => {
  const installed = installOnly(project(t, {}), PACKAGES);
  const sass = createRequire(installed.at("package.json"))("sass");
  const options = { loadPaths: [installed.at("node_modules")], logger: sass.Logger.silent };
  const expected = (source) => `${sass.compileString(source, options).css}\n`;

  await t.test("with no sass installed, and no Node", () => {
    const app = project(
      t,
      Object.fromEntries(Object.entries(SHEETS).map(([name, text]) => [`src/${name}.scss`, text])),
    );
    fs.mkdirSync(app.at("node_modules"));
    for (const name of ["bootstrap", "bulma"])
      fs.symlinkSync(installed.at(`node_modules/${name}`), app.at(`node_modules/${name}`), "junction");
    succeeds(app.shinar(["src", "--out-dir", "dist"], { env: { PATH: "" } }));
    for (const [name, text] of Object.entries(SHEETS)) assert.ok(app.read(`dist/${name}.css`) === expected(text), name);
  });

  await t.test("with the project's own sass", () => {
    installed.write("src/element.scss", ELEMENT_PLUS);
    succeeds(installed.shinar(["src", "--out-dir", "dist"]));
    assert.ok(installed.read("dist/element.css") === expected(ELEMENT_PLUS));

    const { status, stderr } = installed.shinar(["src", "--out-dir", "dist"], { env: { PATH: "" } });
    assert.equal(status, 1);
    assert.match(stderr, /element\.scss: The project has the package sass.*runs in Node/);
  });

  await t.test("compileStyle gives the project's own sass its options", async () => {
    installed.write("_theme.scss", "i { left: 0 }");
    const options = {
      source: '@use "theme"; @use "pkg:bulma/sass/utilities/initial-variables" as *; p { top: twice($gap) }',
      filename: installed.at("A.vue"),
      id: "x1",
      scoped: true,
      preprocessLang: "scss",
      preprocessOptions: { functions: { "twice($n)": ([n]) => new sass.SassNumber(n.value * 2, "px") } },
    };
    for (const { code, errors, dependencies } of [
      shinar.compileStyle(options),
      await shinar.compileStyleAsync(options),
    ]) {
      assert.deepEqual(errors, []);
      assert.match(code, /p\[data-v-x1\] \{\s*top: 64px/);
      assert.ok(dependencies.has(installed.at("_theme.scss")));
    }
  });

  await t.test("maps and errors have their places with the project's own sass", () => checkPlaces(installed));
});

function checkPlaces(app) {
  const component = `<script setup lang="ts">\nconst first: number = compute();\n</script>
<template>\n  <p>{{ second }}</p>\n</template>
<style>\n.plain { top: 0 }\n</style>
<style scoped lang="scss">\n@use "part";\n@mixin low { bottom: 0 }\n.own { @include low }\n</style>`;
  const indented = "=low\n  bottom: 0\n\n.page\n  +low\n";
  app.write("maps/_part.scss", "\n\n.shared { left: 0 }");
  app.write("maps/A.vue", component);
  app.write("maps/page.sass", indented);
  succeeds(app.shinar(["maps", "--out-dir", "out", "--source-maps"]));
  const origin = (file, word) => {
    const code = app.read(`out/${file}`);
    assert.ok(code.includes(`# sourceMappingURL=${file}.map${file.endsWith(".css") ? " */" : ""}\n`));
    const lines = code.slice(0, code.indexOf(word)).split("\n");
    const place = { line: lines.length, column: lines.at(-1).length };
    const { source, line, column } = originalPositionFor(new TraceMap(app.read(`out/${file}.map`)), place);
    return `${source}:${line}:${column}`;
  };
  assert.equal(origin("A.vue.js", "compute"), "../maps/A.vue:2:22");
  assert.equal(origin("A.vue.js", "_ctx.second"), "../maps/A.vue:5:8");
  assert.equal(origin("A.vue.css", ".plain"), "../maps/A.vue:8:0");
  assert.equal(origin("A.vue.css", ".shared"), "../maps/_part.scss:3:0");
  assert.equal(origin("A.vue.css", "bottom"), "../maps/A.vue:12:13");
  assert.equal(origin("page.css", ".page"), "../maps/page.sass:4:0");

  app.write("faults/a.sass", `${indented}  top: $none\n`);
  app.write("faults/b.scss", '@use "part";');
  app.write("faults/_part.scss", "\np { top: $none }");
  const { stderr } = app.shinar(["faults", "--out-dir", "out"]);
  assert.match(stderr, /a\.sass:6:8: Undefined variable/);
  assert.match(stderr, /b\.scss: Undefined variable[^]*_part\.scss.2:10/);
}

test("maps and errors have their places", (t) => checkPlaces(project(t, {})));

test("imports are found beside the file, in load paths and in packages", (t) => {
  const rule = (name) => `.${name} { top: 0 }`;
  const app = project(t, {
    "node_modules/kit/package.json": { sass: "main.scss", main: "index.js" },
    "node_modules/kit/main.scss": rule("main"),
    "node_modules/kit/parts/_button.scss": rule("button"),
    "node_modules/@my/kit/package.json": {
      exports: { "./theme": { sass: "./dist/t.scss" }, "./_old.scss": "./dist/o.scss" },
    },
    "node_modules/@my/kit/dist/t.scss": rule("theme"),
    "node_modules/@my/kit/dist/o.scss": rule("old"),
    "node_modules/tokens/_index.scss": rule("shadowed"),
    "styles/_tokens.scss": rule("tokens"),
    "src/a.scss": '@use "kit"; @use "~kit/parts/button"; @use "pkg:@my/kit/theme"; @use "@my/kit/old"; @use "tokens";',
  });
  succeeds(app.shinar(["src", "--out-dir", "dist", "--load-path", "styles"]));
  assert.deepEqual(app.read("dist/a.css").match(/\.\w+/g), [".main", ".button", ".theme", ".old", ".tokens"]);
});

test("the guard against endless calls leaves text and deep calls alone", () => {
  const source = `// @mixin a {
    @function sum($n /* { */, // it's {
      $total: 0) { @return if($n == 0, $total, sum($n - 1, $total + $n)); }
    p { content: "@mixin b {"; top: sum(500); } /* @function c { */`;
  const { code } = shinar.compileStyle({ source, filename: "a.vue", id: "x1", preprocessLang: "scss" });
  assert.equal(code.replace(/\s+/g, " "), 'p { content: "@mixin b {"; top: 125250; } /* @function c { */');
});
