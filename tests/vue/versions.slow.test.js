// Projects with several versions of Vue get what that version's own compiler gives.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { test } = require("node:test");
const { ROOT, project } = require("../support/index.js");
const { installOnly, succeeds, visit } = require("../support/vue.js");

const COMPONENTS = {
  "src/App.vue": `<script setup>
import { ref } from "vue";
import Item from "./Item.vue";
const tint = ref("red"), picked = ref(2), on = ref(["a"]);
</script>
<template>
  <div>
    <Item v-for="n in 2" :key="n" :n="n" class="row"><b v-if="n > 1">{{ n }}</b></Item>
    <select v-model="picked"><option v-for="n in 2" :value="n">{{ n }}</option></select>
    <input type="checkbox" value="a" v-model="on">
  </div>
</template>
<style scoped>div { color: v-bind(tint) }</style>`,
  "src/Item.vue": `<script>export default { props: ["n"] }</script><template><p><slot>none</slot></p></template>`,
};

/** Builds the app with each compiler as a bundler does, and with the command, and prints the pages and the CSS. */
const RENDER = `
import fs from "node:fs";
import { createSSRApp } from "vue";
import { renderToString } from "vue/server-renderer";
import * as own from "vue/compiler-sfc";
import * as shinar from ${JSON.stringify(require("node:url").pathToFileURL(`${ROOT}/js/vue.js`))};

const page = async (folder) => renderToString(createSSRApp((await import(\`./\${folder}/App.vue.js\`)).default));
const id = /data-v-(\\w+)/.exec(fs.readFileSync("dist/App.vue.css", "utf8"))[1];

function build(compiler, folder) {
  let css = "";
  fs.mkdirSync(folder);
  for (const name of ["App.vue", "Item.vue"]) {
    const filename = \`src/\${name}\`;
    const { descriptor } = compiler.parse(fs.readFileSync(filename, "utf8"), { filename });
    const script = compiler.compileScript(descriptor, { id, genDefaultAs: "main", templateOptions: { ssr: true } });
    const scoped = descriptor.styles.length > 0;
    const settings = { id, filename, scoped, ssr: true, ssrCssVars: descriptor.cssVars, compilerOptions: { bindingMetadata: script.bindings } };
    const { code } = compiler.compileTemplate({ ...settings, source: descriptor.template.content });
    const ending = \`main.ssrRender = ssrRender; main.__scopeId = \${scoped && \`"data-v-\${id}"\`} || undefined; export default main\`;
    fs.writeFileSync(\`\${folder}/\${name}.js\`, [script.content.replace('.vue"', '.vue.js"'), code, ending].join("\\n"));
    for (const { content } of descriptor.styles) css += compiler.compileStyle({ source: content, id, filename, scoped }).code;
  }
  return css;
}
const squeeze = (css) => css.split("/*#")[0].replace(/\\s/g, "");
const results = {};
for (const [name, compiler] of Object.entries({ own, shinar }))
  results[name] = { css: squeeze(build(compiler, name)), html: await page(name) };
results.command = { css: squeeze(fs.readFileSync("dist/App.vue.css", "utf8")), html: await page("dist") };
console.log(JSON.stringify({ ...results, version: shinar.version }));`;

const NEWEST = "3.6.0-rc.9";

for (const [version, isNative] of [
  ["3.4.38", false],
  ["3.5.13", false],
  ["3.5.18", true],
  ["3.5.49", true],
  [NEWEST, false],
]) {
  test(`Vue ${version} renders what its own compiler gives`, async (t) => {
    const app = installOnly(project(t, { "package.json": { type: "module" }, "render.js": RENDER, ...COMPONENTS }), {
      vue: version,
    });
    const command = app.shinar(["src", "--out-dir", "dist", "--vue-ssr", "--source-maps"]);
    const api = spawnSync(process.execPath, ["render.js"], { cwd: app.root, encoding: "utf8" });
    for (const run of [command, api]) {
      succeeds(run);
      assert.equal(run.stderr.split(`project has Vue ${version}`).length - 1, isNative ? 0 : 1, run.stderr);
    }
    const results = JSON.parse(api.stdout);
    assert.match(results.own.html, /<div style="--\w+-tint:red;"/);
    assert.deepEqual(results.shinar, results.own);
    assert.deepEqual(results.command, results.own);
    assert.equal(results.version, isNative ? "3.5.49" : version);

    const withoutNode = app.shinar(["src", "--out-dir", "dist"], { env: { PATH: "" } });
    assert.equal(withoutNode.status, isNative ? 0 : 1);
    if (!isNative) assert.match(withoutNode.stderr, /App\.vue: The project has Vue .* runs in Node/);
    if (version === NEWEST) await t.test("a Vapor component runs in a browser", (t) => runVapor(t, app));
  });
}

async function runVapor(t, app) {
  const imports = { vue: "/node_modules/vue/dist/vue.runtime-with-vapor.esm-browser.js" };
  app.write(
    "index.html",
    `<link rel="icon" href="data:,"><link rel="stylesheet" href="/out/Counter.vue.css">
    <script type="importmap">${JSON.stringify({ imports })}</script><div id="app"></div><script type="module" src="/out/main.js"></script>`,
  );
  app.write(
    "vapor/main.js",
    'import { createVaporApp } from "vue"; import Counter from "./Counter.vue"; createVaporApp(Counter).mount("#app");',
  );
  app.write("vapor/Label.vue", "<template vapor><b><slot /></b></template>");
  app.write(
    "vapor/Counter.vue",
    `<script setup vapor lang="ts">
    import { ref } from "vue"; import Label from "./Label.vue"; const count = ref<number>(0);</script>
    <template><button @click="count++"><Label>Clicks: {{ count }}</Label></button></template>
    <style scoped lang="scss">$c: blue; button { color: $c }</style>`,
  );
  succeeds(app.shinar(["vapor", "--out-dir", "out"]));
  const { page, complaints } = await visit(t, app, "index.html");
  await page.click("text=Clicks: 0");
  await page.waitForSelector("b:has-text('Clicks: 1')");
  assert.equal(await page.evaluate(`getComputedStyle(document.querySelector("button")).color`), "rgb(0, 0, 255)");
  assert.deepEqual(complaints, []);
}
