// Compiles a template with shinar and with Vue, and compares the errors or the trees of the code.
"use strict";
const acorn = require("acorn");
const official = require("vue/compiler-sfc");
const shinar = require("../../../../js/vue.js");

const bindingMetadata = { count: "setup-ref", value: "setup-let", props: "setup-reactive-const", limit: "literal-const", Card: "setup-const", vFocus: "setup-maybe-ref" };

/** The tree of a module, without its positions, spelling and imports of helpers. */
function treeOf(code) {
  const { body } = acorn.parse(code, { ecmaVersion: "latest", sourceType: "module" });
  const statements = body.filter((node) => !node.source?.value.startsWith("vue"));
  return JSON.stringify(statements, function (key, value) {
    if (key === "key" && !this.computed) return value.name ?? value.value;
    return ["start", "end", "raw"].includes(key) ? undefined : value;
  });
}

function compile(compiler, { source, ssr, inline, scoped }) {
  const compilerOptions = inline ? { inline, bindingMetadata } : {};
  const { code, preamble, errors } = compiler.compileTemplate({ filename: "A.vue", id: "a1", source, ssr, scoped, ssrCssVars: [], compilerOptions });
  const module = inline ? `${preamble}\n(${code})` : code;
  return { code: module, meaning: errors.length > 0 ? `errors ${[...new Set(errors.map((error) => error.code))].sort()}` : treeOf(module) };
}

module.exports = async (question) => {
  let expected;
  try {
    expected = compile(official, question);
  } catch (error) {
    return { unfit: `Vue fails: ${error.message}` };
  }
  const actual = compile(shinar, question);
  const show = ({ code, meaning }) => (meaning.startsWith("errors") ? meaning : code);
  return actual.meaning === expected.meaning ? {} : { difference: `With ${JSON.stringify(question)}\nexpected: ${show(expected)}\nactual: ${show(actual)}` };
};
