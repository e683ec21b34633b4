// A user's `nodeTransforms`, judged by what the same transforms give in Vue's compiler.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const official = require("vue/compiler-sfc");
const shinar = require("../../js/vue.js");
const { treeOf } = require("../support/vue.js");

const SOURCE = `<script>/* é😀 */</script><template>
  <ul data-test="list" style="top: 0" @click="a++; b()">
    <li v-for="({ id }, at) in list" :key="id" data-test="row" :[name].camel="at">é {{ id }}</li>
    <hr /><hr /><Old-Button v-ripple:[a].b="c" v-focus :title />
  </ul>
  <p v-if="a" data-test="a"><img src="./a.png"></p>
  <!-- why -->
  <template v-else-if="b"><hr /><Old-Button v-for="n in 2" v-model="c" /></template>
  <Card v-else v-for="c in d"><template #a="{ e }" v-if="f"><Old-Button data-test="e">{{ e }}</Old-Button></template></Card>
  <Example />
</template>`;

const attribute = (name, content) => ({ type: 6, name, value: { type: 2, content }, loc: {} });

/** As Quasar and Nuxt do it. */
const importAssets = (node, context) => () => {
  if (node !== context.root) return;
  if (context.components.delete("Old-Button")) context.imports.push({ exp: "_component_Old_Button", path: "kit" });
  if (context.directives.delete("ripple"))
    context.imports.push({ exp: "{ Ripple as _directive_ripple }", path: "kit" });
  if (!context.inSSR) assert.deepEqual([...context.components].slice(-2), ["Card", "Example__self"]);
};

const NATIVE = {
  "drops attributes": (node) => void (node.props &&= node.props.filter(({ name }) => name !== "data-test")),
  "drops all props, but for v-if and v-for": (node) => void (["p", "Card"].includes(node.tag) && (node.props = [])),
  "adds an attribute": (node) => void (node.tag === "img" && node.props.push(attribute("loading", "lazy"))),
  "removes nodes": (node, context) => void (node.tag === "hr" && context.removeNode()),
  "replaces nodes": (node, context) =>
    void (node.tag === "hr" && context.replaceNode({ type: 2, content: "x", loc: node.loc })),
  "renames children": ({ children = [] }) => children.forEach((child) => child.tag === "hr" && (child.tag = "br")),
  "changes text": (node) => void (node.type === 2 && (node.content = node.content.toUpperCase())),
  "writes places": (node, { filename }) => {
    if (node.tag === "li")
      node.props.push(attribute("at", `${filename}:${node.loc.start.line}:${node.loc.start.column}`));
  },
};

const FOR_VUE = {
  "uses expression.content": (node) => void (node.type === 5 && (node.content.content += " + 1")),
  "uses context.hoist": (node, context) => void (node.type === 0 && context.hoist("1")),
  "uses node.codegenNode": (node) => () => void node.children?.[0]?.codegenNode,
  "makes an expression": (node) => {
    const exp = { type: 4, content: "_ctx.$attrs", isStatic: false, constType: 0, loc: node.loc };
    if (node.tag === "img") node.props.push({ type: 7, name: "bind", exp, modifiers: [], loc: node.loc });
  },
};

function compile(compiler, transform, ssr) {
  // Vue keeps descriptors, and its transforms change their trees.
  compiler.parseCache.clear();
  const { template } = compiler.parse(SOURCE).descriptor;
  const options = {
    filename: "Example.vue",
    id: "a1",
    ssr,
    ssrCssVars: [],
    compilerOptions: { nodeTransforms: [transform] },
  };
  const { code, errors } = compiler.compileTemplate({ ...options, source: template.content, ast: template.ast });
  assert.deepEqual(errors, []);
  return treeOf(code);
}

function compare(t, transform, modes = [false, true]) {
  const expected = modes.map((ssr) => compile(official, transform, ssr));
  const [handOver, warn] = [t.mock.method(official, "compileTemplate"), t.mock.method(console, "warn", () => {})];
  assert.deepEqual(
    modes.map((ssr) => compile(shinar, transform, ssr)),
    expected,
  );
  return { handOvers: handOver.mock.callCount(), warnings: warn.mock.calls.map((call) => call.arguments[0]) };
}

for (const [name, transform] of Object.entries(NATIVE)) {
  test(`a transform that ${name} is compiled natively`, (t) => {
    assert.deepEqual(compare(t, transform), { handOvers: 0, warnings: [] });
  });
}

test("a transform that imports components and directives is compiled natively", (t) => {
  assert.deepEqual(compare(t, importAssets, [false]), { handOvers: 0, warnings: [] });
});

for (const [deed, transform] of Object.entries(FOR_VUE)) {
  test(`a transform that ${deed} goes to Vue, and shinar says so once`, (t) => {
    const { handOvers, warnings } = compare(t, transform);
    assert.equal(handOvers, 2);
    assert.equal(warnings.length, 1);
    assert.ok(warnings[0].includes(`one of the nodeTransforms ${deed}`), warnings[0]);
  });
}

test("transforms are called for the nodes that Vue calls them for, in its order", () => {
  const calls = (compiler) => {
    const log = [];
    const note = (node, { parent }) => {
      log.push(`enter ${node.type} ${node.tag}${node.type === 1 ? ` in ${parent.type}` : ""}`);
      return () => node.type === 1 && log.push(`leave ${node.tag}`);
    };
    compile(compiler, note, false);
    // Vue also visits the comment between two branches.
    return log.filter((line) => !line.startsWith("enter 3"));
  };
  assert.deepEqual(calls(shinar), calls(official));
});

test("warnings reach tips, onWarn, and a transform that listens for them", () => {
  const options = { source: "<p><div>a</div><span/></p>", filename: "A.vue", id: "a1" };
  const heard = [];
  const onWarn = (warning) => heard.push(warning.loc.source);
  const { tips } = shinar.compileTemplate({ ...options, compilerOptions: { onWarn } });
  assert.equal(tips.length, official.compileTemplate(options).tips.length);
  assert.match(tips[0], /<div> as a child of <p>[^]*\^{12}/);

  const listen = (node, context) => {
    if (node !== context.root) return;
    context.onWarn = onWarn;
  };
  assert.deepEqual(shinar.compileTemplate({ ...options, compilerOptions: { nodeTransforms: [listen] } }).tips, []);
  assert.deepEqual(heard, ["<div>a</div>", "<div>a</div>"]);
});
