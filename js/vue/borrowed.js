// The exports of `@vue/compiler-sfc` that are tools for Babel's trees, or other libraries. They come from the project's
// Vue, which is only loaded when one of them is used.
"use strict";

const { findVue, loadedCompilers } = require("./project.js");

/** @param {string} name */
function load(name) {
  const vue = findVue();
  if (!vue) throw new Error(`${name} comes from the package \`vue\`. Install it.`);
  return vue.sfc[name];
}

/**
 * Stands for an export until it is used. A getter would not do: an `import` of this module calls every getter.
 * @param {string} name
 * @param {object} [shape] Says whether the export can be called.
 * @returns {any}
 */
function borrow(name, shape = function () {}) {
  /** @type {ProxyHandler<any>} */
  const traps = {
    apply: (_, self, args) => Reflect.apply(load(name), self, args),
    construct: (_, args, target) => Reflect.construct(load(name), args, target),
    get: (_, key) => load(name)[key],
    has: (_, key) => key in load(name),
  };
  if (typeof shape === "function") return new Proxy(shape, traps);
  return new Proxy(shape, {
    ...traps,
    ownKeys: () => Reflect.ownKeys(load(name)),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(load(name), key),
  });
}

/** shinar keeps no descriptors, so there is only something to clear where Vue's compiler has taken over. */
class ParseCache extends Map {
  clear() {
    if (this.size > 0) super.clear();
    if (loadedCompilers.size > 0) loadedCompilers.forEach((compiler) => compiler.parseCache?.clear());
  }
}

module.exports = { borrow, parseCache: new ParseCache() };
