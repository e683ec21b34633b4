// vue-loader and `@vue/vue3-jest` require Vue's compiler as they load, and have no option for another.
"use strict";
const Module = require("node:module");
const compiler = require("../vue.js");

/**
 * Loads a package of the project with shinar in the place of Vue's compiler. All other modules get Vue's as before.
 * @param {string} name
 * @param {string} request What the package calls the compiler.
 */
function loadWithShinar(name, request) {
  const entry = require.resolve(name, { paths: [process.cwd(), __dirname] });
  if (require.cache[entry])
    throw new Error(`${name} is already loaded, with Vue's own compiler. Import only shinar's version of it.`);
  const file = Module.createRequire(entry).resolve(request);
  const original = require.cache[file];
  require.cache[file] = Object.assign(new Module(file), { exports: compiler, loaded: true });
  try {
    return require(entry);
  } finally {
    if (original) require.cache[file] = original;
    else delete require.cache[file];
  }
}

module.exports = { loadWithShinar };
