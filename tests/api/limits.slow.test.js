// docs/limits.md: past a limit comes an error that names it, through every interface, and the process lives on.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { test } = require("node:test");
const { Worker } = require("node:worker_threads");
const shinar = require("../../js");
const vue = require("../../js/vue.js");
const { BINARY, project, run } = require("../support/index.js");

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
      parentPort.postMessage(require(${JSON.stringify(require.resolve("../../js"))}).transformSync(...workerData).code);`;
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

/** Runs a script that has `shinar` and `OPTIONS` in a process of its own, and gives the numbers that it logs. */
function measure(script) {
  const head = `const shinar = require(${JSON.stringify(require.resolve("../../js"))}), OPTIONS = ${JSON.stringify(OPTIONS)};`;
  const { stdout, stderr, status } = spawnSync(process.execPath, ["-e", head + script], { encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return stdout.split(" ").map(Number);
}

test("memory grows in step with the constants that a closure may read too early", () => {
  const [megabytes] = measure(`const names = Array.from({ length: 20000 }, (_, index) => "a" + index);
    shinar.transformSync("f(() => [" + names + "]);" + names.map((name) => "const " + name + " = 1;").join(""), OPTIONS);
    console.log(process.resourceUsage().maxRSS / 1024);`);
  assert.ok(megabytes < 200, `${megabytes} MB`);
});

test("memory stays flat in a synchronous loop whose config is never cached", (t) => {
  const app = project(t, {
    "babel.config.js": 'module.exports = (api) => (api.cache(false), { presets: ["@babel/preset-env"] });',
  });
  const [early, late] = measure(`const run = (count) => {
      while (count--) shinar.transformSync("let a = 1", { cwd: ${JSON.stringify(app.root)}, filename: "a.js" });
      return process.resourceUsage().maxRSS / 1024;
    };
    console.log(run(5000), run(15000));`);
  assert.ok(late - early < 50, `${early} MB, and then ${late} MB`);
});

test("under a limit on address space, threads take turns", { skip: process.platform !== "linux" }, (t) => {
  const app = project(t, Object.fromEntries(Array.from({ length: 64 }, (_, index) => [`src/${index}.js`, DEEP])));
  const env = { ...process.env, RAYON_NUM_THREADS: "16", UV_THREADPOOL_SIZE: "16" };
  const limited = (kibibytes, ...command) =>
    spawnSync("sh", ["-c", `ulimit -v ${kibibytes}; exec "$0" "$@"`, ...command], {
      cwd: app.root,
      encoding: "utf8",
      env,
    });
  const built = limited(8_000_000, BINARY, "src", "-d", "dist");
  assert.deepEqual([built.status, app.list("dist").length], [0, 64], built.stderr);
  const script = `const { transformFileAsync } = require(${JSON.stringify(require.resolve("../../js"))});
    Promise.all(fs.readdirSync("src").map((name) => transformFileAsync("src/" + name))).then((all) => console.log(all.length));`;
  const { stdout, stderr } = limited(8_000_000, process.execPath, "-e", script);
  assert.equal(stdout + stderr, "64\n");
  assert.match(limited(400_000, BINARY, "src", "-d", "dist").stderr, /^error: .*\(ulimit -v\) is 390 MiB/);
});
