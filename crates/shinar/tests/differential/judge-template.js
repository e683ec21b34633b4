// Compiles a template with shinar and with Vue, and compares the errors, the trees of the code and the HTML that it renders.
"use strict";
const Vue = require("vue");
const official = require("vue/compiler-sfc");
const server = require("vue/server-renderer");
const shinar = require("../../../../js/vue.js");
const { treeOf } = require("../../../../tests/support/vue.js");

const bindingMetadata = {
  count: "setup-ref",
  value: "setup-let",
  props: "setup-reactive-const",
  limit: "literal-const",
  Card: "setup-const",
  vFocus: "setup-maybe-ref",
};

/** Templates for which Vue's code is wrong. `docs/vue.md` lists them too. */
const BUGS_OF_VUE = [
  [/<template v-for="[^"]*" :?key="[^"]*"[^>]*><[^>]* v-memo=/, "Vue loses the key."],
  [/ v-else[^>]* v-once/, "Vue takes the rest of the template to be inside the v-once."],
  [/<template v-for="[^"]*" #/, "Vue overlooks the variables in the source of a loop of slots."],
];

function compile(compiler, { source, ssr, inline, scoped, cssVars }) {
  const compilerOptions = inline ? { inline, bindingMetadata } : {};
  const ssrCssVars = cssVars ? ["count"] : [];
  const settings = { filename: "A.vue", id: "a1", source, ssr, scoped, ssrCssVars, compilerOptions };
  const { code, preamble, errors, tips } = compiler.compileTemplate(settings);
  if (errors.length > 0) return { errors: `errors ${[...new Set(errors.map((error) => error.code))].sort()}` };
  const module = inline ? `${preamble}\nexport default (${code})` : code;
  return { module, tree: treeOf(module), hasTips: tips.length > 0 };
}

const Card = (_, { slots }) =>
  Vue.h(
    "section",
    Object.values(slots).map((slot) => slot({ count: 3, item: "s" })),
  );

/** The page, or the kind of error if the template throws, as many random ones do. */
async function render(module, { ssr, inline }) {
  const body = module
    .replace(
      /^import (\{.*\}) from (".*")/gm,
      (_, names, from) => `const ${names.replaceAll(" as ", ": ")} = modules[${from}];`,
    )
    .replace(/^import (\w+) from (.*)/gm, "const $1 = $2;")
    .replace(/^export (default )?/m, "return ");
  const state = { count: 2, value: ["a", "b"], props: { a: "c", id: "d" }, limit: 1, Card, vFocus: {} };
  const scope = { ...state, count: Vue.ref(2), modules: { vue: Vue, "vue/server-renderer": server } };
  const made = new Function(...Object.keys(scope), body)(...Object.values(scope));
  const setup = () => (inline ? made : state);
  const component = inline ? { setup, __ssrInlineRender: ssr } : { setup, [ssr ? "ssrRender" : "render"]: made };
  const app = Vue.createSSRApp(component, { class: "parent" }).component("Card", Card).component("MyList", Card);
  let fault;
  Object.assign(app.config, { warnHandler() {}, errorHandler: (error) => (fault ??= error.name) });
  const context = {};
  const page = await server.renderToString(app, context).catch((error) => (fault ??= error.name));
  return fault ?? page + JSON.stringify(context.teleports);
}

console.warn = () => {};

module.exports = async (question) => {
  let expected;
  try {
    expected = compile(official, question);
  } catch (error) {
    return { unfit: `Vue fails: ${error.message}` };
  }
  const actual = compile(shinar, question);
  const differ = (wanted, found) => ({
    difference: `With ${JSON.stringify(question)}\nexpected: ${wanted}\nactual: ${found}`,
  });
  const bug = actual.tree !== expected.tree && BUGS_OF_VUE.find(([pattern]) => pattern.test(question.source));
  if (bug) return { unfit: bug[1] };
  if (actual.errors !== expected.errors || actual.tree !== expected.tree)
    return differ(expected.errors ?? expected.module, actual.errors ?? actual.module);
  if (expected.errors) return {};
  if (actual.hasTips !== expected.hasTips) return differ(`tips: ${expected.hasTips}`, actual.hasTips);
  const [wanted, found] = [await render(expected.module, question), await render(actual.module, question)];
  if (wanted === "ReferenceError" && found !== wanted) return { unfit: "Vue's code lacks an import." };
  return wanted === found ? {} : differ(wanted, found);
};
