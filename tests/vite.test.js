// `shinar/vite` in Vite and Rollup.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const acorn = require("acorn");
const shinar = require("../js/vite.js");
const { assertEs5, project, run } = require("./support.js");
const { assertKeepsStateOnEdit, clickCounter, example, exec, install, serve, wordPlugin } = require("./toolchain.js");

const LOCAL = ["--host", "127.0.0.1", "--port", "0"];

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
  const onRolldown = pathToFileURL(
    install(project(t, {}), { vite: "8.4.6" }).at("node_modules/vite/dist/node/index.js"),
  ).href;
  const choices = [{ targets: "ie 11" }, { presets: [env] }, { presets: [env, "@babel/preset-typescript"] }];
  for (const [options, vite] of choices.flatMap((options) => [[options], [options, onRolldown]])) {
    const { code, map } = await bundle(app, "main.ts", options, { sourcemap: true }, vite);
    assert.equal(code.match(/sourceMappingURL/g).length, 1);
    assertEs5(code);
    assert.deepEqual(run(code), ["'4' 'a ** b'"]);
    const before = code.slice(0, code.indexOf("log(")).split("\n");
    const found = originalPositionFor(new TraceMap(map), { line: before.length, column: before.at(-1).length });
    assert.deepEqual([found.source, found.line], ["../main.ts", 4]);
  }
});

test("plugins see types and JSX as they were written, which Vite then compiles", async (t) => {
  const app = project(t, {
    "main.tsx": `const h = (tag: string) => tag; log(<old />);`,
    "babel.config.js": `module.exports = { plugins: [() => ({ visitor: { JSXIdentifier({ node }) { node.name = "new"; } } })] };`,
  });
  assert.deepEqual(run((await bundle(app, "main.tsx")).code), ["'new'"]);
});

test("the development server follows an edit of a plugin", { timeout: 60_000 }, async (t) => {
  const app = project(t, {
    "main.js": 'log("WORD");',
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
    await require("node:timers/promises").setTimeout(200);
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
