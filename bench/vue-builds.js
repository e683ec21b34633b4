// Whole builds of Vue projects, with Vue's compiler and with shinar in its place. See docs/vue.md.
// The arguments are the number of rounds, and a part of the title of the projects to build. Nuxt needs Node 24.
"use strict";
const { execSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { race } = require("./measure.js");

const ROOT = path.join(__dirname, "..");
const [ROUNDS, FILTER] = [Number(process.argv[2] ?? 5), process.argv[3] ?? ""];
const COMPILER = `import { createRequire } from "node:module";
  const compiler = createRequire(import.meta.url)(process.env.SHINAR ? "shinar/vue" : "vue/compiler-sfc");`;

/** @param {number} count */
const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {number} index */
const card = (index) => `<script setup lang="ts">
const { items = [] } = defineProps<{ title: string; items?: { id: number; name: string }[] }>();
const isOpen = ref(${index % 2 === 0});
</script>
<template>
  <section :class="{ open: isOpen }">
    <h2 @click="isOpen = !isOpen">{{ title }} ${index}</h2>
    <ul v-if="isOpen"><li v-for="item in items" :key="item.id"><NuxtLink to="/">{{ item.name }}</NuxtLink></li></ul>
    <slot v-else />
  </section>
</template>
<style scoped>.open { padding: ${index}px }</style>`;

/** @type {Record<string, { dependencies: object, command: string[], files: (folder: string) => Record<string, string> }>} */
const PROJECTS = {
  "A Nuxt app with 100 components": {
    dependencies: { nuxt: "4.7.1" },
    command: ["node_modules/nuxt/bin/nuxt.mjs", "build"],
    files: () => ({
      "nuxt.config.js": `${COMPILER} export default defineNuxtConfig({ telemetry: false, vite: { vue: { compiler } } });`,
      "app/app.vue": `<template>${range(100)
        .map((index) => `<Card${index} title="a" />`)
        .join("")}</template>`,
      ...Object.fromEntries(range(100).map((index) => [`app/components/Card${index}.vue`, card(index)])),
    }),
  },
  "A VitePress site of this manual": {
    dependencies: { vitepress: "1.6.4" },
    command: ["node_modules/vitepress/bin/vitepress.js", "build"],
    files: () => {
      const pages = fs.readdirSync(path.join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
      // The manual is not written for VitePress, which would take these for Vue's syntax and for assets.
      const read = (/** @type {string} */ name) =>
        fs.readFileSync(path.join(ROOT, "docs", name), "utf8").replace(/\{\{|!\[|</g, "");
      return {
        ".vitepress/config.js": `${COMPILER} export default { ignoreDeadLinks: true, vue: { compiler } };`,
        ...Object.fromEntries(pages.map((name) => [name, read(name)])),
      };
    },
  },
  "The components of PrimeVue, as a library": {
    dependencies: { "@vitejs/plugin-vue": "6.1.2", primevue: "4.5.5", vite: "7.3.8" },
    command: ["node_modules/vite/bin/vite.js", "build"],
    files: (folder) => {
      const source = path.join(folder, "node_modules/primevue");
      const names = fs
        .readdirSync(source, { recursive: true, encoding: "utf8" })
        .filter((name) => name.endsWith(".vue"));
      return {
        "vite.config.js": `${COMPILER} import vue from "@vitejs/plugin-vue";
          const build = { minify: false, lib: { entry: "index.js", formats: ["es"] }, rollupOptions: { external: (id) => !/\\.vue|index\\.js|^\\0/.test(id) } };
          export default { plugins: [vue({ compiler })], build };`,
        "index.js": names
          .map((name, index) => `export { default as C${index} } from ${JSON.stringify(`./src/${name}`)};`)
          .join("\n"),
        ...Object.fromEntries(names.map((name) => [`src/${name}`, fs.readFileSync(path.join(source, name), "utf8")])),
      };
    },
  },
};

/** Has a process tell its processor time, which other work on the machine disturbs less than the time on the clock. */
const REPORT = `process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  console.log("processor time: " + (user + system) / 1000);
});`;

/** @param {(typeof PROJECTS)[string]} project */
async function measure({ dependencies, command, files }) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shinar-bench-"));
  /** @type {(name: string, text: string) => void} */
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  };
  /** @param {string} SHINAR */
  const build = (SHINAR) => () => {
    const env = { ...process.env, SHINAR };
    const run = spawnSync(process.execPath, ["-r", "./report.cjs", ...command], { cwd: folder, encoding: "utf8", env });
    if (run.status !== 0) throw new Error(run.stdout + run.stderr);
    return Number(run.stdout.split("processor time: ").at(-1));
  };
  try {
    write("package.json", JSON.stringify({ type: "module", dependencies: { vue: "3.5.49", ...dependencies } }));
    execSync("npm install --ignore-scripts --no-audit --no-fund --loglevel error", { cwd: folder });
    fs.symlinkSync(ROOT, path.join(folder, "node_modules/shinar"), "junction");
    for (const [name, text] of Object.entries({ ...files(folder), "report.cjs": REPORT })) write(name, text);
    return await race({ vue: build(""), shinar: build("1") }, ROUNDS, Infinity);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

async function main() {
  console.log("| Project | With Vue's compiler | With shinar | Time saved |\n|---|--:|--:|--:|");
  for (const [title, project] of Object.entries(PROJECTS).filter(([title]) => title.includes(FILTER))) {
    const { vue, shinar } = await measure(project);
    const seconds = [vue, shinar].map((ms) => `${(ms / 1000).toFixed(1)} s`);
    console.log(`| ${title} | ${seconds.join(" | ")} | ${Math.round(100 - (100 * shinar) / vue)}% |`);
  }
}

main();
