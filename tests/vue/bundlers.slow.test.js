// `shinar/vue` as the compiler behind Vite's development server and webpack's vue-loader.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");

const compiler = require("../../js/vue.js");
const { ROOT, launchChromium, project } = require("../support/index.js");
const { installOnly, succeeds } = require("../support/vue.js");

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

test("shinar/vue-loader and shinar/vue-jest", async (t) => {
  const app = project(t, {
    "Item.vue": `<script>export default { props: ["n"] }</script>\n<template lang="pug">\nli {{ n }}\n</template>`,
    "App.vue": `<script setup>import Item from "./Item.vue"; const list = [1, 2];</script>
      <template><ul><Item v-for="n in list" :key="n" :n/></ul></template>`,
  });
  installOnly(app, {
    "@babel/core": "7.29.20",
    "@babel/preset-env": "7.29.20",
    "@vue/vue3-jest": "29.2.6",
    jest: "29.7.0",
    pug: "3.0.3",
    "pug-plain-loader": "1.1.0",
    vue: "3.5.49",
    "vue-loader": "17.4.2",
    webpack: "5.102.1",
  });
  fs.symlinkSync(ROOT, app.at("node_modules/shinar"), "junction");
  const HTML = "<ul><!--[--><li>1</li><li>2</li><!--]--></ul>";
  const node = (...args) => spawnSync(process.execPath, args, { cwd: app.root, encoding: "utf8" });

  await t.test("webpack builds with it", () => {
    app.write(
      "build.js",
      `
      const { VueLoaderPlugin } = require("shinar/vue-loader");
      require("assert").ok(!require("vue/compiler-sfc").parseTemplate, "Other modules get Vue's own compiler.");
      require("assert").ok(require("vue-loader/dist/compiler").compiler.parseTemplate);
      require("webpack")({
        mode: "none", target: "node", entry: "./App.vue", externals: ["vue", "vue/server-renderer"], output: { library: { type: "commonjs2" } },
        module: { rules: [{ test: /\\.vue$/, loader: "shinar/vue-loader" }, { test: /\\.pug$/, loader: "pug-plain-loader" }] },
        plugins: [new VueLoaderPlugin()],
      }, async (error, stats) => {
        if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
        console.log(await require("vue/server-renderer").renderToString(require("vue").createSSRApp(require("./dist/main.js").default)));
      });`,
    );
    const run = node("build.js");
    succeeds(run);
    assert.equal(run.stdout.trim(), HTML);
  });

  await t.test("vue-loader may not be loaded before it", () => {
    assert.match(node("-e", 'require("vue-loader"); require("shinar/vue-loader")').stderr, /already loaded/);
  });

  await t.test("Jest runs with it", () => {
    app.write("babel.config.json", { presets: [["@babel/preset-env", { targets: { node: "current" } }]] });
    app.write("jest.config.json", { transform: { "\\.vue$": "shinar/vue-jest" } });
    app.write(
      "app.test.js",
      `test("renders", async () => {
      const app = require("vue").createSSRApp(require("./App.vue").default);
      expect(await require("vue/server-renderer").renderToString(app)).toBe(${JSON.stringify(HTML)});
    });`,
    );
    const run = node("node_modules/jest/bin/jest.js", "--no-cache", "--runInBand");
    succeeds(run);
    // Only shinar says that it leaves Pug to Vue.
    assert.match(run.stderr, /\[shinar\].*written in pug/);
  });
});
