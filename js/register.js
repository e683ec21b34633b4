// `node -r shinar/register`: compiles what `require` loads, in place of @babel/register.
"use strict";
const { addHook } = require("pirates");
const { Compiler } = require("./toolchain/runnable.js");

/** @type {(() => void) | undefined} */
let removeHook;

/**
 * Takes the place of the last call. Loading this module makes one with no options.
 * @param {import("./declarations/register.js").RegisterOptions} [options]
 */
function register(options = {}) {
  revert();
  const compiler = new Compiler(options);
  const hook = {
    exts: compiler.extensions,
    ignoreNodeModules: false,
    matcher: (/** @type {string} */ file) => compiler.takes(file),
  };
  removeHook = addHook((code, file) => compiler.compile(code, file, "commonjs")?.code ?? code, hook);
  process.setSourceMapsEnabled(true);
}

function revert() {
  removeHook?.();
}

register();

module.exports = register;
module.exports.revert = revert;
module.exports.default = register;
