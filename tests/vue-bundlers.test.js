// `shinar/vue` as the compiler behind Vite's development server and webpack's vue-loader.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");

const compiler = require("../js/vue.js");
const { ROOT, launchChromium, project } = require("./support.js");

const counter = (
  label,
  color,
) => `<script setup lang="ts">import { ref } from "vue"; const count = ref<number>(0);</script>
  <template><button @click="count++">${label} {{ count }}</button></template>
  <style scoped>button { color: ${color} }</style>`;

test("Vite reloads a template and a style, and the component keeps its state", { timeout: 120_000 }, async (t) => {
  const app = project(t, {
    "index.html": `<div id="app"></div><script type="module" src="/main.js"></script>`,
    "main.js": `import { createApp } from "vue"; import App from "./App.vue"; createApp(App).mount("#app");`,
    "App.vue": counter("Before", "red"),
  });
  fs.mkdirSync(app.at("node_modules"));
  fs.symlinkSync(`${ROOT}/node_modules/vue`, app.at("node_modules/vue"));
  const [{ createServer }, { default: vue }] = await Promise.all([import("vite"), import("@vitejs/plugin-vue")]);
  const server = await createServer({
    root: app.root,
    configFile: false,
    logLevel: "error",
    plugins: [vue({ compiler })],
    optimizeDeps: { include: ["vue"] },
  });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto((await server.listen()).resolvedUrls.local[0]);
    await page.click("text=Before 0");
    app.write("App.vue", counter("After", "red"));
    await page.waitForSelector("text=After");
    // Vite's watcher drops a change that comes right after another.
    await page.waitForTimeout(300);
    app.write("App.vue", counter("After", "blue"));
    await page.waitForFunction(`getComputedStyle(document.querySelector("button")).color === "rgb(0, 0, 255)"`);
    assert.equal(await page.textContent("text=After"), "After 1");
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
});

test("vue-loader builds with it, Pug included", (t) => {
  const dependencies = {
    pug: "3.0.3",
    "pug-plain-loader": "1.1.0",
    vue: "3.5.48",
    "vue-loader": "17.4.2",
    webpack: "5.102.1",
  };
  const app = project(t, {
    "package.json": { dependencies },
    "Item.vue": `<script>export default { props: ["n"] }</script>\n<template lang="pug">\nli {{ n }}\n</template>`,
    "App.vue": `<script setup>import Item from "./Item.vue"; const list = [1, 2];</script>
      <template><ul><Item v-for="n in list" :key="n" :n/></ul></template>`,
    "build.js": `
      const compiler = require(${JSON.stringify(`${ROOT}/js/vue.js`)});
      const { compileScript } = compiler;
      compiler.compileScript = (descriptor, options) => (console.log(descriptor.filename), compileScript(descriptor, options));
      require.cache[require.resolve("vue/compiler-sfc")] = { exports: compiler, loaded: true };
      require("webpack")({
        mode: "none", target: "node", entry: "./App.vue", externals: ["vue", "vue/server-renderer"], output: { library: { type: "commonjs2" } },
        module: { rules: [{ test: /\\.vue$/, loader: "vue-loader" }, { test: /\\.pug$/, loader: "pug-plain-loader" }] },
        plugins: [new (require("vue-loader").VueLoaderPlugin)()],
      }, async (error, stats) => {
        if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
        console.log(await require("vue/server-renderer").renderToString(require("vue").createSSRApp(require("./dist/main.js").default)));
      });`,
  });
  execFileSync(
    "npm",
    ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--legacy-peer-deps"],
    { cwd: app.root },
  );
  const lines = execFileSync(process.execPath, ["build.js"], { cwd: app.root, encoding: "utf8" }).trim().split("\n");
  assert.ok(lines.includes(app.at("App.vue")));
  assert.equal(lines.at(-1), "<ul><!--[--><li>1</li><li>2</li><!--]--></ul>");
});
