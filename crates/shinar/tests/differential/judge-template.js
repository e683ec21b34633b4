// Compiles a template with shinar and with Vue, and compares the errors or the trees of the code.
"use strict";
const official = require("vue/compiler-sfc");
const shinar = require("../../../../js/vue.js");
const { treeOf } = require("../../../../tests/vue-support.js");

const bindingMetadata = {
  count: "setup-ref",
  value: "setup-let",
  props: "setup-reactive-const",
  limit: "literal-const",
  Card: "setup-const",
  vFocus: "setup-maybe-ref",
};

function compile(compiler, { source, ssr, inline, scoped }) {
  const compilerOptions = inline ? { inline, bindingMetadata } : {};
  const { code, preamble, errors } = compiler.compileTemplate({
    filename: "A.vue",
    id: "a1",
    source,
    ssr,
    scoped,
    ssrCssVars: [],
    compilerOptions,
  });
  const module = inline ? `${preamble}\n(${code})` : code;
  return {
    code: module,
    meaning: errors.length > 0 ? `errors ${[...new Set(errors.map((error) => error.code))].sort()}` : treeOf(module),
  };
}

/** On the server, Vue gives the component's attributes to such an inner root. In the browser it does not. */
const NESTED_ROOT = /^<template v-if="[^"]*"><\w+ v-if|<template v-else><\w+ v-if.*<\/template>$/s;

module.exports = async (question) => {
  if (question.ssr && NESTED_ROOT.test(question.source)) return { unfit: "Vue disagrees with itself." };
  let expected;
  try {
    expected = compile(official, question);
  } catch (error) {
    return { unfit: `Vue fails: ${error.message}` };
  }
  const actual = compile(shinar, question);
  const show = ({ code, meaning }) => (meaning.startsWith("errors") ? meaning : code);
  return actual.meaning === expected.meaning
    ? {}
    : { difference: `With ${JSON.stringify(question)}\nexpected: ${show(expected)}\nactual: ${show(actual)}` };
};
