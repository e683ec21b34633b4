// `shinar/vue-loader`: the project's vue-loader, with shinar as its compiler.
"use strict";
const { loadWithShinar } = require("./vue/substitute.js");

const loader = loadWithShinar("vue-loader", "vue/compiler-sfc");

module.exports = loader.default;
module.exports.VueLoaderPlugin = loader.VueLoaderPlugin;
