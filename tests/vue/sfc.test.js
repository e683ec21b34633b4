"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const Vue = require("vue");
const official = require("vue/compiler-sfc");
const { renderToString } = require("vue/server-renderer");
const { transformSync } = require("../../js/index.js");
const shinar = require("../../js/vue.js");
const { ROOT, project } = require("../support/index.js");

const script = (compiler, source, options, filename = "/A.vue") =>
  compiler.compileScript(compiler.parse(source, { filename }).descriptor, { id: "x1", ...options });

function load(code) {
  const options = {
    filename: "a.ts",
    configFile: false,
    presets: ["@babel/preset-typescript"],
    plugins: ["@babel/plugin-transform-modules-commonjs"],
  };
  const exports = {};
  new Function("exports", "require", transformSync(code, options).code)(exports, require);
  return exports.default;
}

const render = (source, props, options) =>
  renderToString(Vue.createSSRApp(load(script(shinar, source, { inlineTemplate: true, ...options }).content), props));

test("the descriptor is Vue's, in UTF-16 units", () => {
  const source =
    '<!-- 😀 --><template><p>é</p></template>\r\n<script setup lang="ts">1</script>\n<style scoped module="m">:slotted(a){b:v-bind("c.d")}</style><docs>홀</docs><style> </style>';
  const view = (compiler) => {
    const { template, scriptSetup, styles, customBlocks, cssVars, slotted } = compiler.parse(source).descriptor;
    return [
      cssVars,
      slotted,
      [template, scriptSetup, ...styles, ...customBlocks].map(({ type, content, attrs, loc, lang, module }) => ({
        type,
        content,
        attrs,
        loc,
        lang,
        module,
      })),
    ];
  };
  assert.deepEqual(view(shinar), view(official));
});

test("props, events and bindings are those that Vue's compiler finds", (t) => {
  const app = project(t, {
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./*"] } } },
    "index.ts": "export * from './base'",
    "base.ts":
      "export interface Base<T = string> { a: T, b?: Date | null, c: () => void }; export enum Size { S = 's' }",
  });
  const source = `<script setup lang="ts">
    import type { Base, Size } from "@/index"
    import { ref, reactive } from "vue"
    interface Props extends Omit<Base<number>, "c"> { "d-e"?: boolean | Missing, size: Size, list: Base["a"][] }
    const { a: first = 1, ...rest } = defineProps<Props & { [K in \`on\${"X" | "Y"}\`]?: () => void }>()
    const emit = defineEmits<{ (event: "p" | "q"): void }>()
    const model = defineModel<string>("m", { required: true, set: (value) => value })
    const one = 1, count = ref(0), state = reactive({})
    let loose
  </script>`;
  for (const isProd of [false, true]) {
    const view = (compiler) => {
      const { content, bindings } = script(compiler, source, { isProd }, app.at("A.vue"));
      const { props, emits } = load(content);
      return { props, emits, bindings };
    };
    assert.deepEqual(view(shinar), view(official));
  }
});

test("props whose types come from installed packages have Vue's runtime types", (t) => {
  const app = project(t, {
    "tsconfig.json": { compilerOptions: { module: "esnext", moduleResolution: "bundler" } },
    "node_modules/kit/tsconfig.json": { compilerOptions: { paths: { "@/*": ["./*"] } } },
    "node_modules/kit/index.d.ts": `
      import type { Inner as Hidden } from "@/Inner.vue"; import type { Inner } from "@/Inner.vue";
      export { Hidden as Renamed, Inner };
      export declare const options: { a: BooleanConstructor, b: { type: import("vue").PropType<boolean>, required: true } };`,
    "node_modules/kit/Inner.vue": '<script lang="ts">export type Inner = boolean</script>',
  });
  fs.symlinkSync(`${ROOT}/node_modules/vue`, app.at("node_modules/vue"), "junction");
  const types = [
    ...['ButtonHTMLAttributes["disabled"]', 'HTMLAttributes["class"]', "StyleValue", "Maybe<boolean>", "Ref<string>"],
    ...["Inner", "Renamed", "typeof options", "typeof local", 'ExtractPropTypes<typeof options>["a" | "b"]'],
    ...[
      '{ [K in "a" | "b"]: Pair[K] }["a"]',
      '(Pair & { a: Missing })["a"]',
      'Pair["f"]',
      'Pair[("a")]',
      "Pair[Key<1>]",
    ],
    ...["keyof Record<Key<1>, 1>", "Everywhere"],
  ];
  const source = `<script setup lang="ts">
    import type { ButtonHTMLAttributes, ExtractPropTypes, HTMLAttributes, MaybeRef as Maybe, Ref, StyleValue } from "vue"
    import type { Inner, Renamed, options } from "kit"
    declare const local: boolean
    declare global { type Everywhere = boolean }
    interface Pair { a: boolean, b: string, f(): number }
    type Key<T> = "a"
    defineProps<{ ${types.map((type, index) => `p${index}?: ${type}`).join(", ")} }>()
  </script>`;
  const view = (compiler) => load(script(compiler, source, {}, app.at("A.vue")).content).props;
  assert.deepEqual(view(shinar), view(official));
  assert.ok(view(shinar).p0.type.includes(Boolean));
});

test("an edit to the content of a block is compiled", async () => {
  const { descriptor } = shinar.parse("<template><p>{{ a }}</p></template><script setup>const a = 1</script>");
  descriptor.scriptSetup.content = "const a = 20, b = 3";
  descriptor.template.content = "<i>{{ a + b }}</i>";
  const { content } = shinar.compileScript(descriptor, { id: "x1", inlineTemplate: true });
  assert.equal(await renderToString(Vue.createSSRApp(load(content))), "<i>23</i>");
  assert.equal(descriptor.template.ast.children[0].tag, "i");
});

test("every export of Vue's compiler is there, for require and for import", async () => {
  const imported = await import("../../js/vue.js");
  for (const name of Object.keys(official)) assert.equal(typeof imported[name], typeof official[name], name);
  const names = [];
  shinar.walkIdentifiers(shinar.babelParse("a + b.c").program, (id) => names.push(id.name));
  assert.deepEqual(names, ["a", "b"]);
  const text = new shinar.MagicString("a").append("b");
  assert.ok(text instanceof shinar.MagicString);
  assert.equal(String(text), "ab");
  assert.deepEqual({ ...shinar.errorMessages }, official.errorMessages);
});

test("a style with options that only Vue has goes to Vue", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const postcssPlugins = [{ postcssPlugin: "up", Declaration: { top: (it) => void (it.prop = "bottom") } }];
  assert.match(
    shinar.compileStyle({ source: "a { top: 0 }", filename: "a.vue", id: "x1", postcssPlugins }).code,
    /bottom/,
  );
  assert.match(warn.mock.calls[0].arguments[0], /option postcssPlugins/);
});

test("imported types are read again once they are invalidated", (t) => {
  const app = project(t, { "p.ts": "export type P = { a: 1 }" });
  const compile = () =>
    script(
      shinar,
      '<script setup lang="ts">import type { P } from "./p"; defineProps<P>()</script>',
      {},
      app.at("A.vue"),
    );
  assert.deepEqual(compile().deps, [app.at("p.ts")]);
  fs.writeFileSync(app.at("p.ts"), "export type P = { b: 1 }");
  shinar.invalidateTypeCache(app.at("p.ts"));
  assert.deepEqual(Object.keys(load(compile().content).props), ["b"]);
});

test("destructured props, top-level await and both scripts run", async () => {
  const source = `<script>const outer = "o"; export default { inheritAttrs: false }</script>
    <script setup>
    let parts = ["p"]
    import { getCurrentInstance } from "vue";
    [1].forEach((a) => parts.push(a))
    const { a, c: b = ["d"] } = defineProps(["a", "c"])
    const late = await a, { v } = await { v: await Promise.resolve(b) }
    const isCurrent = !!getCurrentInstance()
    </script><template><p>{{ [outer, parts, late, v, isCurrent, { a }.a].join() }}</p></template>`;
  for (const ssr of [false, true])
    assert.equal(
      await render(source, { a: "<", id: 1 }, { templateOptions: { ssr } }),
      "<p>o,p,1,&lt;,d,true,&lt;</p>",
    );
});

test("the script and the style agree on the names of CSS variables", async () => {
  const css = "p { color: v-bind('theme.color') }";
  const source = `<script setup>let theme = { color: "red" }</script><template><p /></template><style>${css}</style>`;
  for (const isProd of [false, true]) {
    const style = (compiler) =>
      compiler.compileStyle({ source: css, filename: "a.vue", id: "data-v-x1", isProd }).code.match(/var\((.*)\)/)[1];
    assert.equal(style(shinar), style(official));
    assert.equal(
      await render(source, {}, { isProd, templateOptions: { ssr: true } }),
      `<p style="${style(shinar)}:red;"></p>`,
    );
  }
});

test("scoped styles are Vue's", () => {
  const selectors = [
    "a:hover, b > c::after",
    ".a :deep(.b) c",
    ":slotted(a:hover)",
    ":global(.a)",
    "* > a",
    "a *",
    ":is(a, b):hover",
    ":is(:deep(a), b) c",
    "a[b='c,d']",
    ".a\\:b",
  ];
  const sheets = [
    "@keyframes k { from { a: b } } @media print { a { animation: 1s k, j; background: url(a;b) } }",
    "a { b: c; d { e: f } g: h; @media print { i: j } }",
  ];
  for (const source of [...selectors.map((selector) => `${selector} { a: b }`), ...sheets]) {
    const view = (compiler) =>
      compiler
        .compileStyle({ source, filename: "a.vue", id: "data-v-x1", scoped: true })
        .code.replace(/\s*([{};,])\s*/g, "$1")
        .replaceAll(";}", "}")
        .trim();
    assert.equal(view(shinar), view(official));
  }
});

test("CSS Modules export the names that the style has", async () => {
  const source = ".a :global(.b) { top: 0 } .c { composes: a; animation: k 1s } @keyframes k {}";
  const { code, modules } = await shinar.compileStyleAsync({ source, filename: "a.vue", id: "x1", modules: true });
  const [c, a] = modules.c.split(" ");
  assert.equal(a, modules.a);
  assert.equal(code, `.${a} .b { top: 0 } .${c} {  animation: ${modules.k} 1s } @keyframes ${modules.k} {}`);
});

test("source maps lead back to the file", () => {
  const source =
    '<template>\n  <p @click="handle(first)" />\n</template>\n<script setup>\nimport { handle } from "a"\nconst first = "😀" + second\n</script>';
  const { content, map } = script(shinar, source, { inlineTemplate: true });
  const place = (text, at) => ({
    line: text.slice(0, at).split("\n").length,
    column: at - text.lastIndexOf("\n", at) - 1,
  });
  const origin = (word) => originalPositionFor(new TraceMap(map), place(content, content.lastIndexOf(word)));
  const { line, column } = origin("second");
  assert.deepEqual({ line, column }, place(source, source.indexOf("second")));
  assert.equal(origin("first").line, 2);
});

test("hot reload can tell what changed", () => {
  const component = (template) =>
    `<script setup lang="ts">import { a } from "a"</script><template>${template}</template>`;
  const { imports, scriptSetupAst } = script(shinar, component("<p />"));
  assert.deepEqual(
    scriptSetupAst.map(({ type }) => type),
    ["ImportDeclaration"],
  );
  assert.deepEqual(
    ["<b />", "{{ a }}"].map((template) => shinar.parse(component(template)).descriptor.shouldForceReload(imports)),
    [false, true],
  );
});

test("bad input is an error at its place", () => {
  for (const [code, place] of [
    ["defineProps<Missing>()", /Missing\n\n\/A\.vue:2:13\n/],
    ["type A = A | A; defineProps<A>()", /circular/],
    ["let a; defineEmits([a])", /`a`.*\n\n\/A\.vue:2:21\n/],
    ["export const a = 1", /A\.vue:2:1\n/],
    ["let = 1 +", /A\.vue:2:/],
  ]) {
    assert.throws(() => script(shinar, `<script setup lang="ts">\n${code}</script>`), place);
  }
  const [error] = shinar.compileStyle({ source: "a {}\nb { c: d", filename: "a.vue", id: "x1" }).errors;
  assert.deepEqual([error.line, error.column], [2, 1]);
});

test("rewriteDefault names the default export", () => {
  for (const code of [
    "export default { a: 1 }",
    "export default class A { static a = 1 }",
    "const b = { a: 1 }; export { b as default }",
  ]) {
    assert.equal(load(`${shinar.rewriteDefault(code, "main")}\nexport default main`).a, 1);
  }
});
