// The project's own `sass-embedded` or `sass`, which takes the place of the built-in compiler, as it does in Vite.
"use strict";
const { createRequire } = require("node:module");
const path = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { addon } = require("./native.js");
const { packageFinder } = require("./project.js");

/**
 * `Sheet` in `crates/vue/src/style`.
 * @typedef {{ css: string, trail: { steps: string[], sources: ([string, string] | null)[] }, dependencies: string[] }} Sheet
 */
/** @typedef {{ filename: string, lang: string, sourceMap: boolean, options?: Record<string, any> }} Settings */

const FINDERS = ["sass-embedded", "sass"].map((name) =>
  packageFinder(name, (manifest) => createRequire(manifest)(name)),
);

/**
 * @param {string} filename
 * @param {(name: string) => any} [customRequire] Vue's option `preprocessCustomRequire`.
 */
const findSass = (filename, customRequire) =>
  customRequire ? customRequire("sass") : (FINDERS[0](filename) ?? FINDERS[1](filename));

/**
 * The options of `compileString`. Sass asks an importer before it tries `loadPaths`, so these go through one.
 * @param {Settings} settings
 */
function sassOptions({ filename, lang, sourceMap, options = {} }) {
  /** @type {string[]} */
  const loadPaths = options.loadPaths ?? options.includePaths ?? [];
  const folders = loadPaths.map((folder) => ({
    findFileUrl: (/** @type {string} */ url) =>
      url.includes(":") ? null : pathToFileURL(path.resolve(folder, decodeURI(url))),
  }));
  const packages = {
    /** @type {(url: string, context: { containingUrl?: URL | null }) => URL | null} */
    findFileUrl(url, { containingUrl }) {
      const importer = containingUrl?.protocol === "file:" ? fileURLToPath(containingUrl) : filename;
      const found = addon.vueLocateSass(decodeURI(url), importer);
      return found ? pathToFileURL(found) : null;
    },
  };
  return {
    syntax: lang === "sass" ? "indented" : "scss",
    ...options,
    url: pathToFileURL(filename),
    importers: [...(options.importers ?? []), ...folders, packages],
    loadPaths: [],
    sourceMap,
    sourceMapIncludeSources: true,
  };
}

/**
 * @param {any} result of `compileString`
 * @param {string} filename
 * @returns {Sheet}
 */
function sheetOf({ css, sourceMap, loadedUrls }, filename) {
  const entry = pathToFileURL(filename).href;
  const nameOf = (/** @type {string} */ url) => (url.startsWith("file:") ? fileURLToPath(url) : url);
  /** @type {string[][]} */
  const [urls, loaded] = [sourceMap?.sources ?? [], loadedUrls.map(String)];
  return {
    css,
    trail: {
      steps: sourceMap ? [sourceMap.mappings] : [],
      sources: urls.map((url, index) => (url === entry ? null : [nameOf(url), sourceMap.sourcesContent[index]])),
    },
    dependencies: loaded.filter((url) => url !== entry && url.startsWith("file:")).map(nameOf),
  };
}

/**
 * @param {any} sass
 * @param {string} source
 * @param {Settings} settings
 */
const compileSass = (sass, source, settings) =>
  sheetOf(sass.compileString(source, sassOptions(settings)), settings.filename);

/**
 * @param {any} sass
 * @param {string} source
 * @param {Settings} settings
 */
const compileSassAsync = async (sass, source, settings) =>
  sheetOf(await sass.compileStringAsync(source, sassOptions(settings)), settings.filename);

module.exports = { compileSass, compileSassAsync, findSass };
