// `node -r shinar/register`: compiles what `require` loads, in place of @babel/register.
"use strict";
const { hookRequire, unhookRequire } = require("./toolchain/require-hook.js");
const { Compiler } = require("./toolchain/runnable.js");

/**
 * Takes the place of the last call. Loading this module makes one with no options.
 * @param {import("./declarations/register.js").RegisterOptions} [options]
 */
function register(options = {}) {
  hookRequire(new Compiler(options));
}

register();

module.exports = register;
module.exports.revert = unhookRequire;
module.exports.default = register;
