// docs/limits.md: past a limit comes an error that names it, through every interface, and the process lives on.
"use strict";
const assert = require("node:assert/strict");
const { once } = require("node:events");
const fs = require("node:fs");
const { test } = require("node:test");
const { Worker } = require("node:worker_threads");
const shinar = require("../js");
const vue = require("../js/vue.js");
const { project, run } = require("./support.js");

const OPTIONS = { configFile: false, babelrc: false, presets: [["@babel/preset-env", { targets: "ie 11" }]] };
const nested = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);
const DEEP = nested("[", "a => a", "]", 19_000);
const REFUSED = [
  [nested("[", "", "]", 1_000_000), /limit of 20,?000/],
  [`a${"+a".repeat(200_000)}`, /limit of 120,?000/],
];

const INTERFACES = {
  transformSync: async (code) => shinar.transformSync(code, OPTIONS).code,
  transformAsync: async (code) => (await shinar.transformAsync(code, OPTIONS)).code,
  async "a worker with a small stack"(code) {
    const script = `const { parentPort, workerData } = require("worker_threads");
      parentPort.postMessage(require(${JSON.stringify(require.resolve("../js"))}).transformSync(...workerData).code);`;
    return (
      await once(
        new Worker(script, { eval: true, workerData: [code, OPTIONS], resourceLimits: { stackSizeMb: 1 } }),
        "message",
      )
    )[0];
  },
};

for (const [name, compile] of Object.entries(INTERFACES)) {
  test(`the limits of nesting in ${name}`, async () => {
    for (const [source, message] of REFUSED) await assert.rejects(compile(source), message);
    assert.match(await compile(DEEP), /\[function \(a\)/);
  });
}

test("a tree that is too deep for parseSync or for plugins is an error", () => {
  const withPlugin = { ...OPTIONS, plugins: [() => ({ visitor: { Identifier() {} } })] };
  assert.throws(() => shinar.parseSync(REFUSED[0][0], OPTIONS), REFUSED[0][1]);
  assert.throws(() => shinar.transformSync(DEEP, withPlugin), RangeError);
  assert.deepEqual(run(shinar.transformSync("log(2 ** 3)", withPlugin).code), ["8"]);
});

const COMPONENTS = {
  "elements.vue": [`<template>${nested("<p>", "", "</p>", 100_000)}</template>`, /limit of 2,?000/],
  "expression.vue": [`<template>{{ ${REFUSED[0][0]} }}</template>`, REFUSED[0][1]],
  "script.vue": [`<script setup>${REFUSED[0][0]}</script>`, REFUSED[0][1]],
  "types.vue": ['<script setup lang="ts">interface A extends A {} defineProps<A>()</script>', /circular/],
  "blocks.vue": [`<template/><style scoped>${nested("a{", "", "}", 100_000)}</style>`, /limit of 200/],
  "selector.vue": [`<template/><style scoped>${nested(":is(", "a", ")", 100_000)}{}</style>`, /limit of 1000/],
  "mixin.vue": [
    '<template/><style lang="scss">@mixin a { @include a; } p { @include a; }</style>',
    /calls itself without end/,
  ],
  "indented.vue": ['<template/><style lang="sass">\n=a\n  +a\np\n  +a\n</style>', /calls itself without end/],
  "function.vue": [
    '<template/><style lang="scss">@function a($n) { @return a($n + 1); } p { top: a(0); }</style>',
    /calls itself without end/,
  ],
};

/** As a bundler's plugin does it. */
function compileComponent(source) {
  const check = ({ errors, ...result }) => (errors.length > 0 ? assert.fail(errors[0].message) : result);
  const { descriptor } = check(vue.parse(source));
  if (descriptor.scriptSetup) vue.compileScript(descriptor, { id: "a" });
  for (const { content, lang } of descriptor.styles)
    check(vue.compileStyle({ source: content, filename: "A.vue", id: "a", scoped: true, preprocessLang: lang }));
}

test("the limits of components in shinar/vue", () => {
  for (const [source, message] of Object.values(COMPONENTS)) assert.throws(() => compileComponent(source), message);
});

test("the command fails each file that is past a limit, and compiles the others", (t) => {
  const cases = {
    ...COMPONENTS,
    "nested.js": REFUSED[0],
    "chained.js": REFUSED[1],
    "large.js": ["", /limit of 256 MiB/],
  };
  const app = project(t, {
    ...Object.fromEntries(Object.entries(cases).map(([name, [source]]) => [`src/${name}`, source])),
    "src/deep.js": DEEP,
  });
  fs.truncateSync(app.at("src/large.js"), 2 ** 28 + 1);
  const { status, stderr } = app.shinar(["src", "-d", "dist"]);
  assert.deepEqual([status, app.list("dist")], [1, ["deep.js"]]);
  for (const [name, [, message]] of Object.entries(cases))
    assert.match(
      stderr.split("\n").find((line) => line.startsWith(`error: src/${name}`)),
      message,
    );
});

test("a source past the limit of size in the API", () => {
  assert.throws(() => shinar.transformSync(" ".repeat(2 ** 28 + 1), OPTIONS), /256 MiB/);
});

test("a config that is nested too deeply", (t) => {
  const app = project(t, { ".babelrc": `{ "plugins": ${nested("[", "", "]", 200_000)} }`, "a.js": "" });
  assert.match(app.shinar(["a.js"]).stderr, /\.babelrc: .* limit of 100/);
  assert.throws(() => shinar.transformFileSync(app.at("a.js"), { cwd: app.root }), /limit of 100/);
});
