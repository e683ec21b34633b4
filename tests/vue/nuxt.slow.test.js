// A Nuxt app with the default configuration, whose own `nodeTransforms` import and prune components.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { ROOT, project } = require("../support/index.js");
const { installOnly, succeeds } = require("../support/vue.js");

const APP = {
  "package.json": { type: "module" },
  // It counts the templates that shinar is asked for, and those that Vue's compiler gets from it.
  "nuxt.config.js": `import { createRequire } from "node:module";
    const require = createRequire(import.meta.url);
    const [addon, own] = [require("shinar/js/addon.js"), require("vue/compiler-sfc")];
    const [generate, handOver] = [addon.compileTemplate, own.compileTemplate];
    const [native, handed] = [new Set(), new Set()];
    addon.compileTemplate = (source, ...rest) => (native.add(source), generate(source, ...rest));
    if (process.env.SHINAR) own.compileTemplate = (options) => (handed.add(options.filename), handOver(options));
    process.on("exit", () => console.log(\`templates: \${native.size} native, \${handed.size} handed over\`));
    const vite = process.env.SHINAR ? { vue: { compiler: require("shinar/vue") } } : {};
    export default defineNuxtConfig({ compatibilityDate: "2025-07-15", telemetry: false, buildId: "x", vite });`,
  "app/app.vue": "<template><NuxtRouteAnnouncer /><NuxtLayout><NuxtPage /></NuxtLayout></template>",
  "app/layouts/default.vue": '<template><main><NuxtLink to="/about">About</NuxtLink><slot /></main></template>',
  "app/pages/index.vue": "<template><NuxtWelcome /></template>",
  "app/pages/about.vue": `<script setup lang="ts">const n = ref<number>(2)</script>
    <template><div>
      <Counter v-for="i in n" :start="i" /><LazyCounter v-if="n" :start="9" hydrate-on-visible />
      <ClientOnly><Counter :start="5" /><template #fallback>wait</template></ClientOnly>
    </div></template>`,
  "app/components/Counter.vue": `<script setup lang="ts">
    const { start } = defineProps<{ start: number }>(); const count = ref(start)</script>
    <template><button @click="count++">Clicks: {{ count }}</button></template><style scoped>button { color: red }</style>`,
};

test("Nuxt builds the same pages, and all templates natively", (t) => {
  // Nuxt needs a newer Node than shinar does.
  const app = installOnly(project(t, APP), { node: "24.24.0", nuxt: "4.7.1", vue: "3.5.49", "vue-router": "*" });
  succeeds(spawnSync("npm rebuild node", { cwd: app.root, encoding: "utf8", shell: true }));
  fs.symlinkSync(ROOT, app.at("node_modules/shinar"), "junction");
  const build = (SHINAR) => {
    const args = ["node_modules/nuxt/bin/nuxt.mjs", "generate"];
    const run = spawnSync(app.at("node_modules/node/bin/node"), args, {
      cwd: app.root,
      encoding: "utf8",
      env: { ...process.env, SHINAR },
    });
    succeeds(run);
    // The names of scripts have a hash, and a page has the time of its build.
    const read = (name) => app.read(`.output/public/${name}`).replace(/_nuxt\/[\w-]+\.js|\d{13}/g, "");
    return { log: run.stdout, pages: ["index.html", "about/index.html"].map(read) };
  };
  const [expected, actual] = [build(""), build("1")];
  assert.match(expected.pages[1], /Clicks: 9/);
  assert.deepEqual(actual.pages, expected.pages);
  assert.match(expected.log, /templates: 0 native/);
  const [, native, handed] = /templates: (\d+) native, (\d+) handed over/.exec(actual.log).map(Number);
  t.diagnostic(`${native} templates were compiled natively.`);
  assert.ok(native >= 5);
  assert.equal(handed, 0);
});
