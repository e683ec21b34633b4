// Runs the project's own Vue and Sass for the command. `crates/shinar/src/bin/shinar/vue/installed.rs` is the other end.
"use strict";
const { pathToFileURL } = require("node:url");
const { findVue } = require("./project.js");
const { compileSass, findSass } = require("./sass.js");

/** @typedef {Record<string, any>} Request */
/** @typedef {{ fault: string, offset?: number }} Fault */

/** What the module calls the component. */
const NAME = "_sfc_main";

/**
 * @param {any} error
 * @returns {Fault}
 */
const faultOf = (error) => ({ fault: error.message ?? String(error), offset: error.loc?.start?.offset });

/** @param {Request} request */
function sass({ source, filename, lang, loadPaths, sourceMap }) {
  try {
    return compileSass(findSass(filename), source, { filename, lang, sourceMap, options: { loadPaths } });
  } catch (/** @type {any} */ error) {
    const isHere = String(error.span?.url) === pathToFileURL(filename).href;
    return isHere ? { fault: error.sassMessage, offset: error.span.start.offset } : faultOf(error);
  }
}

/** @param {Request} request */
function scope({ source, filename, id, scoped, isProd, sourceMap }) {
  const postcssOptions = { map: sourceMap && { inline: false, annotation: false } };
  const options = { source, filename, id: `data-v-${id}`, scoped, isProd, postcssOptions };
  const { code, map, errors } = findVue(filename)?.sfc.compileStyle(options) ?? {};
  if (errors.length > 0) return faultOf(errors[0]);
  return { css: code, trail: { steps: map ? [map.mappings] : [], sources: [] }, dependencies: [] };
}

/** @param {Request} request */
function compileModule({ source, filename, id, isProd, ssr, sourceMap, isWatching }) {
  const vue = findVue(filename)?.sfc;
  const { descriptor, errors } = vue.parse(source, { filename, sourceMap });
  if (errors.length > 0) return faultOf(errors[0]);
  const { template, script, scriptSetup, styles, slotted, cssVars, vapor } = descriptor;
  const isTS = /^ts/.test((scriptSetup ?? script)?.lang ?? "");
  const templateOptions = {
    id,
    filename,
    isProd,
    ssr,
    vapor,
    slotted,
    scoped: styles.some((/** @type {{ scoped?: boolean }} */ style) => style.scoped),
    ssrCssVars: cssVars,
    // Only a bundler can import an image, so URLs stay as they are.
    transformAssetUrls: false,
    compilerOptions: { isTS, expressionPlugins: isTS ? ["typescript"] : [] },
  };
  const settings = { id, isProd, sourceMap, vapor, inlineTemplate: true, genDefaultAs: NAME, templateOptions };
  const compiled = (script ?? scriptSetup) && vue.compileScript(descriptor, settings);
  let code = compiled?.content ?? `const ${NAME} = {${vapor ? " __vapor: true " : ""}}`;
  // Vue 3.2 has no `genDefaultAs`.
  if (!code.includes(`const ${NAME} =`)) code = vue.rewriteDefault(code, NAME, isTS ? ["typescript"] : []);
  const mappings = compiled?.map ? [[0, compiled.map.mappings]] : [];
  const dependencies = compiled?.deps ?? [];
  if (isWatching) dependencies.forEach(vue.invalidateTypeCache);
  if (!template || scriptSetup) return { code, mappings, dependencies, warnings: [] };

  const compilerOptions = { ...templateOptions.compilerOptions, bindingMetadata: compiled?.bindings };
  const render = vue.compileTemplate({
    ...templateOptions,
    source: template.content,
    inMap: template.map,
    compilerOptions,
  });
  if (render.errors.length > 0) return { fault: faultOf(render.errors[0]).fault };
  const name = ssr ? "ssrRender" : "render";
  if (sourceMap) mappings.push([code.split("\n").length, render.map.mappings]);
  code += `\n${render.code.replace(`export function ${name}`, `function _sfc_${name}`)}\n${NAME}.${name} = _sfc_${name}`;
  return { code, mappings, dependencies, warnings: render.tips.map((/** @type {string} */ tip) => [null, tip]) };
}

/** @param {Request} request */
function answer(request) {
  try {
    return (request.step === "sass" ? sass : request.step === "scope" ? scope : compileModule)(request);
  } catch (error) {
    return { fault: faultOf(error).fault };
  }
}

module.exports = { answer };
