// `shinar/vue`: the API of `@vue/compiler-sfc`, and `parse` (as `parseTemplate`) and `compile` of `@vue/compiler-dom`.
"use strict";

const { parse } = require("./vue/parse.js");
const { compileScript, invalidateTypeCache, rewriteDefault } = require("./vue/script.js");
const { compileStyle, compileStyleAsync } = require("./vue/style.js");
const { compile, compileTemplate, generateCodeFrame, parseTemplate } = require("./vue/template.js");

/** Imports are resolved as TypeScript would, but without it, so there is nothing to register. */
function registerTS() {}

/** The version of Vue whose output this matches. Bundlers choose how to call the compiler by it. */
const version = "3.5.48";

module.exports = {
  version,
  compile,
  compileScript,
  compileStyle,
  compileStyleAsync,
  compileTemplate,
  generateCodeFrame,
  invalidateTypeCache,
  parse,
  parseTemplate,
  registerTS,
  rewriteDefault,
};
