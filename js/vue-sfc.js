// The single-file-component half of `shinar/vue`.
"use strict";

const { parse } = require("./vue-sfc-parse.js");
const { compileScript, invalidateTypeCache, rewriteDefault } = require("./vue-sfc-script.js");
const { compileStyle, compileStyleAsync } = require("./vue-sfc-style.js");

/** Imports are resolved as TypeScript would, but without it, so there is nothing to register. */
function registerTS() {}

module.exports = { parse, compileScript, compileStyle, compileStyleAsync, rewriteDefault, invalidateTypeCache, registerTS };
