// shinar's own copy of @babel/traverse.
"use strict";
const { loadTraverse } = require("./lean-load.js");

const babelTraverse = loadTraverse(() => require("@babel/traverse"));

module.exports = { babelTraverse };
