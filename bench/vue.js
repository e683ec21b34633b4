// Whole Vue components, as a bundler builds them for production.
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { time, race, printHead, printCosts } = require("./measure.js");

/** @typedef {{ filename: string, source: string }} Component */

const LIBRARIES = ["reka-ui@2.12.0", "primevue@4.5.5", "@nuxt/ui@4.12.2"];
const VIZE = `@vizejs/native-${process.platform}-${process.arch}${process.platform === "linux" ? "-gnu" : ""}@0.859.0`;
/** Outside node_modules, where a tsconfig counts. */
const CORPUS = path.join(__dirname, "..", "target", "vue-corpus");
const ID = "7ba5bd90";

/**
 * Fetches a package without installing it. The libraries depend on hundreds of packages, and npm leaves out Vize's
 * binary before Node 22.
 * @param {string} specifier
 */
function unpack(specifier) {
  const folder = path.join(CORPUS, specifier.replace("/", "-"));
  if (!fs.existsSync(path.join(folder, "package"))) {
    fs.mkdirSync(folder, { recursive: true });
    const archive = execFileSync("npm", ["pack", "--silent", specifier], { cwd: folder, encoding: "utf8" }).trim();
    execFileSync("tar", ["xzf", archive], { cwd: folder });
  }
  return path.join(folder, "package");
}

/**
 * @param {string} library
 * @returns {Component[]}
 */
function components(library) {
  const folder = unpack(library);
  // The sources of reka-ui import types from `@/`, and are published without the config that says where that is.
  fs.writeFileSync(path.join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions: { moduleResolution: "bundler", paths: { "@/*": ["./src/*"] } } }));
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".vue"));
  return names.sort().map((name) => ({ filename: path.join(folder, name), source: fs.readFileSync(path.join(folder, name), "utf8") }));
}

/**
 * @param {any} compiler with the API of `@vue/compiler-sfc`
 * @param {Component} component
 */
function build(compiler, { filename, source }) {
  const { descriptor, errors } = compiler.parse(source, { filename, sourceMap: false });
  if (errors.length) throw errors[0];
  const { template, script, scriptSetup, styles } = descriptor;
  const common = { filename, id: ID, isProd: true };
  const templateOptions = { ...common, scoped: styles.some((/** @type {any} */ style) => style.scoped), compilerOptions: { sourceMap: false } };
  const compiled = (script ?? scriptSetup) && compiler.compileScript(descriptor, { ...common, sourceMap: false, inlineTemplate: true, templateOptions });
  if (template && !scriptSetup) {
    const compilerOptions = { sourceMap: false, bindingMetadata: compiled?.bindings };
    const result = compiler.compileTemplate({ ...templateOptions, compilerOptions, source: template.content, ast: template.ast });
    if (result.errors.length) throw result.errors[0];
  }
  for (const { content, lang, scoped } of styles) if (!lang) compiler.compileStyle({ ...common, source: content, scoped });
}

/** @returns {Record<string, (component: Component) => void>} */
function loadCompilers() {
  process.env.NODE_ENV = "production";
  const [shinar, vue, vize] = ["../js/vue.js", "@vue/compiler-sfc", unpack(VIZE)].map((name) => require(name));
  vue.registerTS(() => require(String("typescript")));
  // Each round has to compile afresh.
  const uncached = (/** @type {any} */ compiler) => (/** @type {Component} */ component) => {
    build(compiler, component);
    compiler.parseCache?.clear();
  };
  return {
    shinar: uncached(shinar),
    vue: uncached(vue),
    vize({ filename, source }) {
      const { errors } = vize.compileSfc(source, { filename, sourceMap: false });
      if (errors.length) throw new Error(errors[0]);
    },
  };
}

/** @param {{ rounds: number }} settings */
function measureVue({ rounds }) {
  const compilers = Object.entries(loadCompilers());
  const names = compilers.map(([name]) => name);
  /** @param {Component} component */
  function isAccepted(component) {
    try {
      for (const [, compile] of compilers) compile(component);
      return true;
    } catch {
      return false;
    }
  }
  printHead("Vue components, time per file", names);
  for (const library of LIBRARIES) {
    const all = components(library);
    const files = all.filter(isAccepted);
    const contestants = compilers.map(([name, compile]) => [name, () => time(() => files.forEach(compile))]);
    const costs = race(Object.fromEntries(contestants), rounds);
    printCosts(`${library}, ${files.length} of ${all.length} files`, names, costs, (ms) => `${(ms / files.length).toFixed(3)} ms`);
  }
}

module.exports = { measureVue };
