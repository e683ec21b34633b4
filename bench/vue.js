// Whole Vue components, as a bundler builds them for production.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const corpus = require("./corpus.js");
const { time } = require("./measure.js");
const { load } = require("./tools.js");

/** @import { File } from "./corpus.js" */
/** @import { Race, Row, Settings } from "./measure.js" */
/** @typedef {{ ssr?: boolean }} Mode */

/** npm leaves this binary out before Node 22. */
const VIZE = `@vizejs/native-${process.platform}-${process.arch}${process.platform === "linux" ? "-gnu" : ""}@0.859.0`;
const ID = "7ba5bd90";

/**
 * @param {any} compiler with the API of `@vue/compiler-sfc`
 * @param {File} component
 * @param {Mode} mode
 */
function build(compiler, { filename, code }, { ssr }) {
  const { descriptor, errors } = compiler.parse(code, { filename, sourceMap: false });
  if (errors.length) throw errors[0];
  const { template, script, scriptSetup, styles, cssVars } = descriptor;
  const scoped = styles.some((/** @type {any} */ style) => style.scoped);
  const templateOptions = {
    filename,
    id: ID,
    isProd: true,
    scoped,
    ssr,
    ssrCssVars: cssVars,
    compilerOptions: { sourceMap: false },
  };
  const compiled =
    (script ?? scriptSetup) &&
    compiler.compileScript(descriptor, {
      id: ID,
      isProd: true,
      sourceMap: false,
      inlineTemplate: true,
      templateOptions,
    });
  if (template && !scriptSetup) {
    const compilerOptions = { sourceMap: false, bindingMetadata: compiled?.bindings };
    const result = compiler.compileTemplate({
      ...templateOptions,
      compilerOptions,
      source: template.content,
      ast: template.ast,
    });
    if (result.errors.length) throw result.errors[0];
  }
  for (const { content, lang, scoped } of styles)
    if (!lang) compiler.compileStyle({ filename, id: ID, isProd: true, source: content, scoped });
  // Each round has to compile afresh.
  compiler.parseCache?.clear();
}

/** @type {Record<string, (mode: Mode) => (component: File) => void>} */
const COMPILERS = {
  shinar(mode) {
    const compiler = load("../js/vue.js");
    return (component) => build(compiler, component, mode);
  },
  vue(mode) {
    const compiler = load("@vue/compiler-sfc");
    compiler.registerTS(() => load("typescript"));
    return (component) => build(compiler, component, mode);
  },
  vize({ ssr }) {
    const { compileSfc } = load(corpus.unpack(VIZE));
    return ({ filename, code }) => {
      const { errors } = compileSfc(code, { filename, sourceMap: false, ssr });
      if (errors.length) throw new Error(errors[0]);
    };
  },
};

/** @param {Settings} settings */
function libraries(settings) {
  const found = corpus.packages(settings.corpus, "vue");
  // The sources of reka-ui import types from `@/`, and are published without the config that says where that is.
  const config = JSON.stringify({ compilerOptions: { moduleResolution: "bundler", paths: { "@/*": ["./src/*"] } } });
  for (const { root } of found) fs.writeFileSync(path.join(root, "tsconfig.json"), config);
  return found;
}

/**
 * Takes the files that every compiler accepts.
 * @param {(settings: Settings) => File[]} read
 * @param {Mode} [mode]
 * @returns {(settings: Settings) => Race}
 */
const components =
  (read, mode = {}) =>
  (settings) => {
    process.env.NODE_ENV = "production";
    const compilers = settings.tools
      .filter((tool) => tool in COMPILERS)
      .map((tool) => ({ tool, compile: COMPILERS[tool](mode) }));
    /** @param {File} component */
    function isAccepted(component) {
      try {
        for (const { compile } of compilers) compile(component);
        return true;
      } catch {
        return false;
      }
    }
    const all = read(settings);
    const files = all.filter(isAccepted);
    const contestants = Object.fromEntries(
      compilers.map(({ tool, compile }) => [tool, () => time(() => files.forEach(compile))]),
    );
    return {
      contestants,
      size: `${files.length} of ${all.length} files`,
      format: (ms) => `${((ms * 1000) / files.length).toFixed(0)} µs`,
    };
  };

/** @param {Settings} settings */
const all = (settings) => libraries(settings).flatMap(({ files }) => files);
/** @param {string} name */
const library = (name) => (/** @type {Settings} */ settings) =>
  libraries({ ...settings, corpus: "reported" }).find((it) => it.name.startsWith(name))?.files ?? [];
const withScopedCss = () =>
  libraries(/** @type {Settings} */ ({ corpus: "tuned" })).flatMap(({ files }) =>
    files.filter(({ code }) => code.includes("<style scoped>")),
  );

/** @type {Row[]} */
module.exports = [
  ["vue", "Vue components", components(all)],
  ...["reka-ui", "primevue", "@nuxt/ui"].map(
    (name) => /** @type {Row} */ ([name, `Vue, ${name} alone`, components(library(name))]),
  ),
  ["vue-ssr", "Vue, for the server", components(all, { ssr: true })],
  ["vue-scoped", "Vue, with scoped CSS", components(withScopedCss)],
];
