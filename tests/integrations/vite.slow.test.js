// `shinar/vite` in Vite and Rollup.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const acorn = require("acorn");
const shinar = require("../../js/vite.js");
const { assertEs5, project, run } = require("../support/index.js");
const {
  assertKeepsStateOnEdit,
  clickCounter,
  example,
  exec,
  install,
  serve,
  wordPlugin,
} = require("../support/toolchain.js");

const LOCAL = ["--host", "127.0.0.1", "--port", "0"];

const VITES = { "Vite 7": "vite" };
test.before((t) => {
  const installed = install(project(t, {}), { vite: "8.4.6" });
  VITES["Vite 8"] = pathToFileURL(installed.at("node_modules/vite/dist/node/index.js")).href;
});

test("the example", { timeout: 300_000 }, async (t) => {
  const app = example(t, "vite-vue");

  await t.test("its production build works in a browser, and has only the syntax of its target", async (t) => {
    exec(app, ["npm", "run", "build"]);
    await clickCounter(t, await serve(t, app, ["node_modules/vite/bin/vite.js", "preview", ...LOCAL]));
    for (const file of app.list("dist/assets"))
      acorn.parse(app.read(`dist/assets/${file}`), { ecmaVersion: 2018, sourceType: "module" });
  });

  await t.test("its development server reloads a component, which keeps its state", async (t) => {
    const url = await serve(t, app, ["node_modules/vite/bin/vite.js", ...LOCAL]);
    const page = await clickCounter(t, url);
    assert.doesNotMatch(await (await fetch(`${url}src/Counter.vue`)).text(), /\?\? /);
    await assertKeepsStateOnEdit(app, page, "src/Counter.vue");
  });
});

async function bundle(app, entry, options, build, vite = "vite") {
  const lib = { entry, formats: ["iife"], name: "App" };
  const config = {
    root: app.root,
    configFile: false,
    logLevel: "silent",
    esbuild: { jsxFactory: "h" },
    plugins: [shinar(options)],
    build: { lib, write: false, ...build },
  };
  const [chunk, map] = (await (await import(vite)).build(config))[0].output;
  return { code: chunk.code, map: map && String(map.source) };
}

test("a minified bundle is ES5, dependencies included, and its map leads to the source", async (t) => {
  const app = project(t, {
    "main.ts": `import { Box } from "box";\nimport text from "./data.js?raw";\nenum Size { Big = 2 }\nlog(new Box().twice(Size.Big), text);`,
    "data.js": "a ** b",
    "node_modules/box/package.json": { main: "index.js" },
    "node_modules/box/index.js": "export class Box { #by = 2; twice(n) { return `${n?.valueOf() * this.#by}`; } }",
  });
  const env = ["@babel/preset-env", { targets: "ie 11" }];
  const choices = [{ targets: "ie 11" }, { presets: [env] }, { presets: [env, "@babel/preset-typescript"] }];
  for (const [options, vite] of choices.flatMap((options) => [[options], [options, VITES["Vite 8"]]])) {
    const { code, map } = await bundle(app, "main.ts", options, { sourcemap: true }, vite);
    assert.equal(code.match(/sourceMappingURL/g).length, 1);
    assertEs5(code);
    assert.deepEqual(run(code), ["'4' 'a ** b'"]);
    const before = code.slice(0, code.indexOf("log(")).split("\n");
    const found = originalPositionFor(new TraceMap(map), { line: before.length, column: before.at(-1).length });
    assert.deepEqual([found.source, found.line], ["../main.ts", 4]);
  }
});

/** Builds an app, and gives the text of each file by its name. */
async function buildApp(app, vite, targets) {
  app.write("index.html", '<script type="module" src="./main.js"></script>');
  app.write("babel.config.json", { presets: [["@babel/preset-env", { targets }]] });
  const config = { root: app.root, configFile: false, logLevel: "silent", plugins: [shinar()] };
  await (await import(vite)).build({ ...config, build: { assetsInlineLimit: 0 } });
  return app.list("dist/assets").map((name) => [name.replace(/-[\w-]{8}\./, "."), app.read(`dist/assets/${name}`)]);
}

test("the files that a template asks for are in the build, and the template is lowered", async (t) => {
  for (const vite of Object.values(VITES)) {
    const app = project(t, {
      "main.js":
        "window.show = async (l) => [await import(`./lang/${l}.js`), new URL(`./img/${l}.png`, import.meta.url)];",
      "lang/en.js": "export default 'hello';",
      "img/en.png": "a picture",
    });
    const files = Object.fromEntries(await buildApp(app, vite, "safari 12"));
    assert.deepEqual(Object.keys(files).sort(), ["en.js", "en.png", "index.js"]);
    assert.doesNotMatch(files["index.js"], /`/);
  }
});

test("a worker is compiled and lowered, with its dependencies", async (t) => {
  for (const vite of Object.values(VITES)) {
    const app = project(t, {
      "main.js": 'new Worker(new URL("./work.js", import.meta.url), { type: "module" });',
      "work.js": 'import { get } from "get"; log(self?.a, get(self), "WORD");',
      ".babelrc": { plugins: ["./plugin.js"] },
      "plugin.js": wordPlugin('"new"'),
      "node_modules/get/package.json": { main: "index.js" },
      "node_modules/get/index.js": "export const get = (from) => from?.b ?? 2;",
    });
    const { "work.js": code } = Object.fromEntries(await buildApp(app, vite, "chrome 64"));
    acorn.parse(code, { ecmaVersion: 2018 });
    assert.deepEqual(run(code, { self: { a: 1 } }), ["1 2 'new'"]);
  }
});

test("the helpers of a script are not globals", async (t) => {
  const app = project(t, { "main.js": "export class A { b() { return 1; } }" });
  for (const vite of Object.values(VITES)) {
    const { code } = await bundle(app, "main.js", { targets: "ie 11" }, {}, vite);
    assert.deepEqual(run(`${code}\nlog(Object.keys(this), new App.A().b());`), ["[ 'log', 'App' ] 1"]);
  }
});

test("plugins see types and JSX as they were written, which Vite then compiles", async (t) => {
  const app = project(t, {
    "main.tsx": `const h = (tag: string) => tag; log(<old />);`,
    "babel.config.js": `module.exports = { plugins: [() => ({ visitor: { JSXIdentifier({ node }) { node.name = "new"; } } })] };`,
  });
  assert.deepEqual(run((await bundle(app, "main.tsx")).code), ["'new'"]);
});

test("the development server follows an edit of a plugin, and a new config", { timeout: 60_000 }, async (t) => {
  const app = project(t, {
    "main.js": 'log("WORD", 2 ** 3);',
    ".babelrc": { plugins: ["./plugin.js"] },
    "plugin.js": wordPlugin('"one"'),
  });
  const server = await (
    await import("vite")
  ).createServer({
    root: app.root,
    configFile: false,
    logLevel: "silent",
    plugins: [shinar()],
    server: { middlewareMode: true, ws: false },
  });
  t.after(() => server.close());
  assert.match((await server.transformRequest("/main.js")).code, /"one"/);
  while (!/"two"/.test((await server.transformRequest("/main.js")).code)) {
    t.signal.throwIfAborted();
    app.write("plugin.js", wordPlugin('"two"'));
    await sleep(200);
  }
  app.write("babel.config.json", { presets: ["@babel/preset-env"] });
  while (!(await server.transformRequest("/main.js")).code.includes("Math.pow"))
    await sleep(200, null, { signal: t.signal });
});

test("a build that watches follows a new config", { timeout: 60_000 }, async (t) => {
  for (const vite of Object.values(VITES)) {
    const app = project(t, { "src/main.js": "log(self.a ** 3);" });
    const lib = { entry: "src/main.js", formats: ["es"], fileName: () => "main.js" };
    const config = { root: app.root, configFile: false, logLevel: "silent", plugins: [shinar()] };
    const watcher = await (await import(vite)).build({ ...config, build: { lib, watch: {} } });
    t.after(() => watcher.close());
    const output = () => app.readIfThere("dist/main.js");
    while (!output().includes("**")) await sleep(50, null, { signal: t.signal });
    while (!output().includes("Math.pow")) {
      app.write("src/.babelrc", { presets: ["@babel/preset-env"] });
      await sleep(500, null, { signal: t.signal });
    }
    await watcher.close();
  }
});

test("Rollup takes it, with filters, and reports faults", async (t) => {
  const app = project(t, {
    "main.js": `import "./skipped.js"; log(2 ** 3);`,
    "skipped.js": "log(3 ** 2);",
    "bad.js": "let = ;",
  });
  const { rollup } = await import("rollup");
  const build = (input, options) =>
    rollup({ input: app.at(input), plugins: [shinar({ cwd: app.root, presets: ["@babel/preset-env"], ...options })] });
  const result = await build("main.js", { exclude: "skip*.js", babelHelpers: "bundled" });
  assert.equal((await result.generate({})).output[0].code.replace(/\s+/g, " "), "log(3 ** 2); log(Math.pow(2, 3)); ");
  await assert.rejects(build("bad.js"), /bad\.js/);
  await assert.rejects(
    build("main.js", { presets: [["@babel/preset-env", { modules: "commonjs" }]] }),
    /needs ES modules/,
  );
});

test("a preset in the form of @rolldown/plugin-babel is on where its conditions hold", async (t) => {
  const app = project(t, {
    "plugin.js": wordPlugin('"new"'),
    "a.js": `import { b } from "./b.js"; import { c } from "./c.ts"; log("WORD", b, c); // marked`,
    "b.js": `export const b = "WORD";`,
    "c.ts": `export const c: string = "WORD"; // marked`,
  });
  const preset = () => ({ plugins: [app.at("plugin.js")] });
  const words = async (rolldown) => run((await bundle(app, "a.js", { presets: [{ preset, rolldown }] })).code)[0];
  assert.equal(await words({ filter: { code: /marked/ } }), "'new' 'WORD' 'new'");
  assert.equal(await words({ filter: { moduleType: ["js"], id: { exclude: "**/a.js" } } }), "'WORD' 'new' 'WORD'");
  assert.equal(await words({ applyToEnvironmentHook: ({ name }) => name === "ssr" }), "'WORD' 'WORD' 'WORD'");
  assert.equal(await words({ configResolvedHook: ({ command }) => command === "build" }), "'new' 'new' 'new'");
  const [plugin] = shinar({ presets: [{ preset, rolldown: { optimizeDeps: { include: ["runtime"] } } }] });
  assert.deepEqual(plugin.config({}), { optimizeDeps: { include: ["runtime"] } });
});
