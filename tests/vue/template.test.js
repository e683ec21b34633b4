"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const Vue = require("vue");
const official = require("vue/compiler-sfc");
const { renderToString } = require("vue/server-renderer");
const shinar = require("shinar/vue");
const { treeOf } = require("../support/vue.js");

const component = { filename: "Example.vue", id: "a1" };

function render(source, data, isServerCode) {
  const { code, errors } = shinar.compileTemplate({
    ...component,
    source,
    ssr: isServerCode,
    compilerOptions: { mode: "function" },
  });
  assert.deepEqual(errors, []);
  const made = new Function("Vue", "require", code)(Vue, require);
  return renderToString(Vue.createSSRApp({ data: () => data, [isServerCode ? "ssrRender" : "render"]: made }));
}

const TEMPLATES = {
  conditions: `<p v-if="a">a</p><!-- why --><template v-else-if="b">b<i/></template><A v-else :key="c"/>`,
  loops: `<ul><li v-for="({ id }, at) in list" :key="id" ref="rows" @click="pick(at)">{{ id }}</li><slot v-for="n in 3"/></ul>`,
  events: `<p @keyup.enter.once="a++" @[name].right="b" @c="d; e" v-on="all"/>`,
  bindings: `<p class="a" :class="{ b }" style="c: d" :style="e" :[f].camel="g" .h="i" :j-k/>`,
  models: `<input v-model.trim="a"><input type="checkbox" v-model="b"><select v-model="c"><option value="d"/></select><A v-model:e.f="g"/>`,
  slots: `<A><template #a="{ b = c }" v-if="d">{{ b }}</template><template v-for="e in f" #[e]><slot/></template>g</A>`,
  caching: `<p v-once>{{ a }}</p><p v-memo="[b]">c</p><i v-for="d in e" :key="d" v-memo="[d]"/>`,
  "v-once on a first branch": `<p v-if="a" v-once/><p v-else @click="b"><i v-once/></p>`,
  "v-memo in a slot in a loop": `<p v-for="a in b"><A><i v-for="c in 2" v-memo="[a]"/></A></p>`,
  "a slot without parameters": `<A><template #a><B>b</B></template></A>`,
  "static HTML": `<div>${`<p class="a" :title="'<' + '>'">{{ 1 + 1 }} &amp;</p>`.repeat(5)}<i :class="[]" :id="1"/>{{ b }}</div>`,
  assets: `<img src="./a.png" srcset="./a.png 2x, /b.png 3x"><img src="https://example.com/c.png">`,
  "built-in components": `<Transition><p v-show="a"/></Transition><Teleport to="b">c</Teleport><component :is="d" v-e:f.g="h"/>`,
};

for (const [name, source] of Object.entries(TEMPLATES)) {
  for (const ssr of [false, true]) {
    test(`${name}: the same code as Vue's${ssr ? ", on the server" : ""}`, () => {
      const [actual, expected] = [shinar, official].map((it) =>
        it.compileTemplate({ ...component, source, scoped: true, ssr, ssrCssVars: [] }),
      );
      assert.deepEqual(actual.errors, []);
      assert.equal(treeOf(actual.code), treeOf(expected.code));
    });
  }
}

test("text and attribute values stay text", async () => {
  const source = '<p title="&quot;`${a}\\" :id="value">`${a}` \\n &lt;b&gt; {{ value }}</p>';
  const html = '<p title="&quot;`${a}\\" id="&quot;&lt;é">`${a}` \\n &lt;b&gt; &quot;&lt;é</p>';
  for (const isServerCode of [false, true]) assert.equal(await render(source, { value: '"<é' }, isServerCode), html);
});

test("both kinds of code render loops and conditions", async () => {
  const source = `<ul><template v-for="n in list"><li v-if="n % 2" :class="{ big: n > 1 }">{{ n }}</li></template></ul>`;
  for (const isServerCode of [false, true]) {
    const html = await render(source, { list: [1, 2, 3] }, isServerCode);
    assert.equal(html.replace(/<!--.*?-->/g, ""), `<ul><li class="">1</li><li class="big">3</li></ul>`);
  }
});

test("a let that is assigned is read through its ref, beside a parameter of the same name", () => {
  const compilerOptions = { inline: true, bindingMetadata: { all: "setup-let" } };
  const { code } = shinar.compileTemplate({
    ...component,
    source: `<p @click="all = all.map((all) => all * 2)"/>`,
    compilerOptions,
  });
  const helpers = Object.entries(Vue).map(([name, helper]) => [`_${name}`, helper]);
  const all = Vue.ref([1, 2]);
  new Function("all", ...helpers.map(([name]) => name), `return ${code}`)(all, ...helpers.map(([, helper]) => helper))(
    {},
    [],
  ).props.onClick();
  assert.deepEqual([...all.value], [2, 4]);
});

test("errors point at their place in the file", () => {
  const source = `<script>/* é😀 */</script>\n<template>\n  <p>é</p><i v-else/>\n</template>`;
  const { template } = shinar.parse(source).descriptor;
  const [{ code, loc }] = shinar.compileTemplate({ ...component, source: template.content, ast: template.ast }).errors;
  assert.deepEqual([code, loc.start.line, loc.start.column, loc.source], [30, 3, 11, "<i v-else/>"]);
  const frame = shinar.generateCodeFrame(source, loc.start.offset, loc.end.offset);
  assert.equal(frame, official.generateCodeFrame(source, loc.start.offset, loc.end.offset));

  assert.throws(
    () => shinar.compile("<div>\n <p></div>"),
    (error) => error.code === 24 && error.loc.start.offset === 7,
  );
  assert.throws(
    () => shinar.compile(`<p :a="b +"/>`, { mode: "module" }),
    (error) => error.code === 46 && error.loc.source === "b +",
  );
});

test("every truncation of a template gives code or errors", () => {
  const source = `${Object.values(TEMPLATES).join("")}<!é><pre v-pre :[é=é>&é</pre><![CDATA[é]]></é><textarea>{{é}}</textarea>`;
  for (let end = 0; end <= source.length; end++) {
    const { code } = shinar.compileTemplate({ ...component, source: source.slice(0, end), ssr: end % 2 === 0 });
    assert.match(code, /export function/);
  }
});

test("nesting has a limit", () => {
  const nested = (depth) => `${"<p :a='a'>".repeat(depth)}${"</p>".repeat(depth)}`;
  assert.match(shinar.compile(nested(2000)).code, /createElementVNode/);
  assert.throws(() => shinar.compile(nested(100_000)), /limit of 2000/);
});

test("the source map leads to expressions", () => {
  const { code, map } = shinar.compileTemplate({ ...component, source: `<p>\n  é {{ a + total }}</p>` });
  const lines = code.slice(0, code.indexOf("_ctx.total")).split("\n");
  const { line, column } = originalPositionFor(new TraceMap(map), { line: lines.length, column: lines.at(-1).length });
  assert.deepEqual([line, column], [2, 11]);
});

test("isCustomElement and a transform of the user's own", () => {
  const { code } = shinar.compile("<x-a/><y-b/>", { isCustomElement: (tag) => tag.startsWith("x-") });
  assert.deepEqual(code.match(/_resolveComponent\(.*\)/g), ['_resolveComponent("y-b")']);

  const dropProps = (node) => void (node.props &&= []);
  const { template } = shinar.parse(`<template><p data-test="a">b</p></template>`).descriptor;
  const result = shinar.compileTemplate({
    ...component,
    source: template.content,
    ast: template.ast,
    compilerOptions: { nodeTransforms: [dropProps] },
  });
  assert.match(result.code, /"p", null, "b"/);
});

test("Vite builds with it, and stays off Vue's compiler", async (t) => {
  const [{ build }, { default: vue }] = await Promise.all([import("vite"), import("@vitejs/plugin-vue")]);
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "shinar-vite-")));
  t.after(() => fs.rmSync(root, { recursive: true }));
  fs.writeFileSync(
    path.join(root, "Item.vue"),
    `<script>export default { props: ["n"] }</script><template><li>{{ n }}</li></template>`,
  );
  fs.writeFileSync(
    path.join(root, "App.vue"),
    `<script setup lang="ts">import Item from "./Item.vue"; const list: number[] = [1, 2]</script>
     <template><ul><Item v-for="n in list" :key="n" :n/></ul></template>`,
  );
  const fallback = t.mock.method(require("@vue/compiler-sfc"), "compileTemplate");
  const [{ output }] = await build({
    root,
    configFile: false,
    logLevel: "error",
    plugins: [vue({ compiler: shinar })],
    build: {
      write: false,
      lib: { entry: "App.vue", formats: ["cjs"], fileName: "app" },
      rollupOptions: { external: ["vue"] },
    },
  });
  const app = { exports: {} };
  new Function("module", "require", output[0].code)(app, require);
  assert.equal(await renderToString(Vue.createSSRApp(app.exports)), "<ul><!--[--><li>1</li><li>2</li><!--]--></ul>");
  assert.equal(fallback.mock.callCount(), 0);
});
