// `shinar/vue`: the API of `@vue/compiler-sfc`, and `parse` (as `parseTemplate`) and `compile` of `@vue/compiler-dom`.
"use strict";

const { compileScript, compileStyle, compileStyleAsync, invalidateTypeCache, parse, registerTS, rewriteDefault } = require("./vue-sfc.js");
const { compile, compileTemplate, generateCodeFrame, parseTemplate } = require("./vue-template.js");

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
