// `shinar/vue-jest`: the project's `@vue/vue3-jest`, with shinar as its compiler.
"use strict";
const fs = require("node:fs");
const { addonFile } = require("./platform.js");
const { loadWithShinar } = require("./vue/substitute.js");

const transformer = loadWithShinar("@vue/vue3-jest", "@vue/compiler-sfc");

/** Builds from a checkout share a version, and hardly ever a size. */
const BUILD = `${require("../package.json").version}-${fs.statSync(addonFile()).size}`;

module.exports = {
  ...transformer,
  getCacheKey: (/** @type {unknown[]} */ ...file) => `${transformer.getCacheKey(...file)}-${BUILD}`,
};
