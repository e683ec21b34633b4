"use strict";
const fs = require("node:fs");
const js = require("@eslint/js");
const globals = require("globals");

const HELPERS = "crates/transform/helpers";
const helperNames = fs.readdirSync(`${__dirname}/${HELPERS}`).map((file) => `_${file.replace(".js", "")}`);

module.exports = [
  { ignores: ["**/target", "**/dist", "**/coverage", "examples/plugin/src", "explorer", "crates/*/explorer"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  {
    ignores: [`${HELPERS}/*`],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
    rules: { "prefer-const": "error" },
  },
  { files: ["**/*.mjs", "examples/vite-vue/*.js"], languageOptions: { sourceType: "module" } },
  { files: ["bench/programs/*"], rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^main$" }] } },
  {
    // ES5 scripts that share one global scope. They use newer built-ins where the engine has them.
    files: [`${HELPERS}/*.js`],
    languageOptions: {
      ecmaVersion: 5,
      sourceType: "script",
      globals: { ...globals.builtin, ...Object.fromEntries(helperNames.map((name) => [name, "writable"])) },
    },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      // A helper may replace itself with its answer, and has to throw from `finally` where the standard does.
      "no-func-assign": "off",
      "no-unsafe-finally": "off",
      // ES5 has no `catch` without a variable.
      "no-unused-vars": ["error", { vars: "local", caughtErrors: "none" }],
    },
  },
];
