// `shinar/loader` in webpack and Rspack.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const { assertEs5, run } = require("../support/index.js");
const {
  assertKeepsStateOnEdit,
  clickCounter,
  example,
  exec,
  serve,
  sharing,
  wordPlugin,
} = require("../support/toolchain.js");

const configOf = (root, options, more) => ({
  context: root,
  mode: "none",
  entry: "./src/main.js",
  output: { path: `${root}/dist` },
  module: {
    rules: [
      {
        test: /\.(js|jsx|ts|tsx)?$/,
        exclude: /node_modules/,
        use: { loader: "shinar/loader", options: { cwd: root, ...options } },
      },
    ],
  },
  ...more,
});
const logged = (app) => run(app.read("dist/main.js")).join();
const WORD = { "src/main.js": 'log("WORD");', "babel.config.json": { plugins: ["./plugin.js"] } };

test("shinar/loader", { timeout: 600_000 }, async (t) => {
  const installed = example(t, "webpack-react", { "@rspack/core": "1.7.12", "thread-loader": "4.0.4" });
  const requireThere = createRequire(installed.at("package.json"));
  const bundlers = { webpack: requireThere("webpack"), Rspack: requireThere("@rspack/core").rspack };
  const { webpack } = bundlers;
  const attempt = (config, bundler = webpack) =>
    new Promise((resolve, reject) => bundler(config, (error, stats) => (error ? reject(error) : resolve(stats))));
  const build = async (config, bundler) => {
    const stats = await attempt(config, bundler);
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
    return stats;
  };

  await t.test("the example's production build works in a browser", async (t) => {
    exec(installed, ["npm", "run", "build"]);
    const page = await clickCounter(t, pathToFileURL(installed.at("public/index.html")).href);
    assert.equal(await page.getAttribute("button", "data-component"), "Counter");
    assert.doesNotMatch(installed.read("public/dist/main.js"), /\$Refresh/);
  });

  await t.test("the example's development server reloads a component, which keeps its state", async (t) => {
    const url = await serve(t, installed, [
      "node_modules/webpack/bin/webpack.js",
      "serve",
      "--mode",
      "development",
      "--host",
      "127.0.0.1",
      "--port",
      "auto",
    ]);
    await assertKeepsStateOnEdit(installed, await clickCounter(t, url), "src/Counter.tsx");
  });

  for (const [name, bundler] of Object.entries(bundlers)) {
    await t.test(`${name} builds React with no preset installed`, async (t) => {
      const app = sharing(t, installed, { "src/main.js": `import React from "react"; log((<b id="a" />).props);` });
      assert.throws(() => requireThere.resolve("@babel/preset-react"));
      await build(
        configOf(
          app.root,
          { presets: ["@babel/preset-react"] },
          { mode: "production", optimization: { minimize: false } },
        ),
        bundler,
      );
      assert.equal(logged(app), "{ id: 'a' }");
    });

    await t.test(
      `${name} watches configs, plugins and what those read, and recovers from faults in them`,
      async (t) => {
        const app = sharing(t, installed, {
          ...WORD,
          "babel.config.json": "{",
          "word.txt": "read",
          "es.mjs": 'import plugin from "./imported.mjs"; export default () => plugin;',
          "imported.mjs": "export default { name: 'a' };",
          "helper.js": `module.exports = "one";`,
          "plugin.js": wordPlugin(`options.word ?? require("./helper.js")`),
        });
        let notify;
        const watching = bundler(configOf(app.root, { cacheDirectory: app.at("cache") }, { cache: true })).watch(
          {},
          (error, stats) => notify(error, stats),
        );
        t.after(() => new Promise((resolve) => watching.close(resolve)));
        const until = (expected) =>
          new Promise((resolve, reject) => {
            notify = (error, stats) =>
              error ? reject(error) : expected.test(stats.hasErrors() ? stats.toString() : logged(app)) && resolve();
          });
        await until(/not valid JSON/);
        const reader = `module.exports = (api) => { const file = __dirname + "/word.txt"; api.addExternalDependency(file);
        const word = require("fs").readFileSync(file, "utf8"); return { visitor: { StringLiteral: (path) => { path.replaceWithSourceString(JSON.stringify(word)); path.skip(); } } }; };`;
        for (const [file, content, expected] of [
          ["babel.config.json", WORD["babel.config.json"], /'one'/],
          ["helper.js", `module.exports = "two";`, /'two'/],
          ["babel.config.json", { plugins: [["./plugin.js", { word: "three" }]] }, /'three'/],
          ["plugin.js", "module.exports = () => ({ visitors: {} });", /no property "visitors"/],
          ["plugin.js", reader, /'read'/],
          ["word.txt", "again", /'again'/],
          ["src/.babelrc", { ignore: ["./main.js"] }, /'WORD'/],
          ["src/.babelrc", { plugins: ["../es.mjs"] }, /'again'/],
          ["imported.mjs", "export default { name: 'b' };", /imported\.mjs: The file has changed.*Restart/],
        ]) {
          app.write(file, content);
          await until(expected);
        }
      },
    );
  }

  await t.test("an edit of a plugin that webpack's config has handed over asks for a restart", async (t) => {
    const app = sharing(t, installed, { "src/main.js": 'log("WORD");', "plugin.js": wordPlugin('"one"') });
    const config = configOf(app.root, { plugins: [require(app.at("plugin.js"))] });
    await build(config);
    app.write("plugin.js", wordPlugin('"two"'));
    assert.match((await attempt(config)).toString(), /plugin\.js: The file has changed.*Restart/);
  });

  await t.test("it follows the targets, leaves modules to webpack, and tells presets who calls", async (t) => {
    const app = sharing(t, installed, {
      "src/main.js": `import { used } from "./lib.js"; import "./raw.js"; log(used, "WORD");`,
      "src/lib.js": "export const used = [1].map((n) => n ** 2), unused = 0;",
      "src/raw.js": "var kept = 0b1;",
      ".browserslistrc": "ie 11",
      "plugin.js": wordPlugin("api.caller((it) => `${it.name} ${it.target}`)"),
      "babel.config.js": `module.exports = { presets: ["@babel/preset-env"], plugins: ["./plugin.js"], ignore: ["src/raw.js"] };`,
    });
    const { compilation } = await build(configOf(app.root, {}, { target: ["web", "es5"] }));
    assert.equal(logged(app), "[ 1 ] 'babel-loader web'");
    assert.match(app.read("dist/main.js"), /harmony export/);
    assertEs5(app.read("dist/main.js").replace("var kept = 0b1;", ""));
    assert.match(app.read("dist/main.js"), /0b1/);
    for (const file of [".browserslistrc", "plugin.js", "babel.config.js"])
      assert.ok(compilation.fileDependencies.has(app.at(file)), file);
  });

  await t.test("a map leads through that of an earlier loader", async (t) => {
    const app = sharing(t, installed, {
      "src/main.js": "type T = 1;\n\nconst f = (a: T) =>\n  target(a);",
      "first.js": `module.exports = function (source) {
        const { code, map } = require("shinar").transformSync(source, { filename: "a.ts", sourceFileName: this.resourcePath, presets: ["@babel/preset-typescript"], compact: true, sourceMaps: true });
        this.callback(null, code, JSON.stringify(map)); };`,
    });
    const config = configOf(
      app.root,
      { presets: ["@babel/preset-env"], sourceMaps: "inline" },
      { devtool: "source-map" },
    );
    config.module.rules.push({ test: /main/, loader: app.at("first.js") });
    await build(config);
    const lines = app.read("dist/main.js").split("\n");
    const line = lines.findIndex((text) => text.includes("target("));
    const found = originalPositionFor(new TraceMap(app.read("dist/main.js.map")), {
      line: line + 1,
      column: lines[line].indexOf("target("),
    });
    assert.deepEqual([found.source.endsWith("src/main.js"), found.line, found.column], [true, 4, 2]);
  });

  await t.test("faults are errors of the module, with the place and no stack", async (t) => {
    const app = sharing(t, installed, { "src/main.js": "let a = 1;\nlet b = ;" });
    const messageOf = async (options) => (await attempt(configOf(app.root, options))).toJson().errors[0].message;
    assert.match(await messageOf({}), /SyntaxError: .*main\.js[^]*2 \| let b = ;/);
    assert.doesNotMatch(await messageOf({}), /\n +at /);
    assert.match(await messageOf({ cacheDirectory: 1 }), /"cacheDirectory" .* must be a path/);
    assert.match(await messageOf({ preset: [] }), /Unknown option "preset"/);
  });

  await t.test("customize, custom() and metadataSubscribers", async (t) => {
    const app = sharing(t, installed, {
      "src/main.js": WORD["src/main.js"],
      "plugin.js": wordPlugin("options.word", "state.file.metadata.seen = true"),
      "customize.js": `module.exports = () => ({
        customOptions: ({ word, ...loader }) => ({ custom: { word }, loader }),
        config: (config, { customOptions }) => ({ ...config.options, plugins: [...config.options.plugins, ["./plugin.js", customOptions]] }),
        result: (result) => ({ ...result, code: result.code + "\\nlog(1);" }),
      });`,
      "own-loader.js": `module.exports = require("shinar/loader").custom(require("./customize.js"));`,
    });
    const seen = [];
    const subscribe = (compiler) =>
      compiler.hooks.compilation.tap("test", (compilation) =>
        webpack.NormalModule.getCompilationHooks(compilation).loader.tap(
          "test",
          (context) => void (context.onMetadata = (it) => seen.push(it)),
        ),
      );
    const options = { metadataSubscribers: ["onMetadata"], cacheDirectory: app.at("cache") };
    for (const word of ["a", "a", "b"]) {
      await build(
        configOf(app.root, { ...options, word, customize: app.at("customize.js") }, { plugins: [subscribe] }),
      );
      assert.equal(logged(app), `'${word}',1`);
    }
    assert.deepEqual(seen, Array(3).fill({ seen: true }));
    const config = configOf(app.root, { word: "c" });
    config.module.rules[0].use.loader = app.at("own-loader.js");
    await build(config);
    assert.equal(logged(app), "'c',1");
  });

  await t.test("it runs behind thread-loader", async (t) => {
    const app = sharing(t, installed, { "src/main.js": WORD["src/main.js"], "plugin.js": wordPlugin("options.word") });
    const config = configOf(app.root, { plugins: [["./plugin.js", { word: "far" }]] });
    config.module.rules[0].use = [
      { loader: "thread-loader", options: { workers: 1, poolTimeout: 10 } },
      config.module.rules[0].use,
    ];
    await build(config);
    assert.equal(logged(app), "'far'");
  });

  await t.test("the cache serves a later process, until anything that went into an entry changes", (t) => {
    const plugin = (suffix) =>
      wordPlugin(
        `[options.word, require("./helper.js"), require("words"), ${suffix}].join("")`,
        `console.log("compiled")`,
      );
    const app = sharing(t, installed, {
      ...WORD,
      "babel.config.json": { plugins: [["./tools/plugin.js", { word: "a" }]] },
      "tools/plugin.js": plugin(1),
      "tools/helper.js": `module.exports = "b";`,
      "tools/node_modules/words/package.json": { version: "1.0.0" },
      "tools/node_modules/words/index.js": `module.exports = "c";`,
      // The least of what webpack gives a loader, as starting that for each step would take seconds.
      "build.js": `require("shinar/loader").call({
        resourcePath: __dirname + "/src/main.js", getOptions: () => JSON.parse(process.argv[2]), addDependency() {},
        emitWarning: (warning) => console.log(warning.message), async: () => (error, code) => console.log(error ?? code),
      }, require("fs").readFileSync("src/main.js", "utf8"));`,
    });
    const load = (options) =>
      exec(app, [process.execPath, "build.js", JSON.stringify({ cacheDirectory: "cache", ...options })]).trim();
    const assertMissThenHit = (word, options) =>
      assert.deepEqual([load(options), load(options)], [`compiled\nlog("${word}");`, `log("${word}");`]);
    assertMissThenHit("abc1");
    app.write("babel.config.json", { plugins: [["./tools/plugin.js", { word: "A" }]] });
    assertMissThenHit("Abc1");
    app.write("tools/plugin.js", plugin(2));
    assertMissThenHit("Abc2");
    app.write("tools/helper.js", `module.exports = "B";`);
    assertMissThenHit("ABc2");
    app.write("tools/node_modules/words/index.js", `module.exports = "C";`);
    app.write("tools/node_modules/words/package.json", { version: "1.0.1" });
    assertMissThenHit("ABC2");
    app.write("src/main.js", 'log( "WORD" );');
    assertMissThenHit("ABC2");
    assertMissThenHit("ABC2", { cacheIdentifier: "other" });
    for (const damage of [
      (bytes) => bytes.subarray(0, 30),
      (bytes) =>
        Buffer.from(
          bytes
            .toString("latin1")
            .replace("ABC", "XYZ")
            .slice(0, bytes[0] === 31 ? -1 : undefined),
          "latin1",
        ),
    ]) {
      load({ cacheCompression: false });
      for (const entry of app.list("cache"))
        app.write(`cache/${entry}`, damage(fs.readFileSync(app.at(`cache/${entry}`))));
      assertMissThenHit("ABC2");
      assertMissThenHit("ABC2", { cacheCompression: false });
    }
    assert.match(load({ cacheDirectory: "build.js/cache" }), /Cannot write to the cache[^]*ABC2/);
  });

  await t.test("what is native, or closes over the unknown, is not cached", async (t) => {
    const app = sharing(t, installed, { "src/main.js": WORD["src/main.js"] });
    const saying =
      (word) =>
      ({ types }) => ({
        visitor: { StringLiteral: (path) => void (path.replaceWith(types.stringLiteral(word)), path.skip()) },
      });
    for (const word of ["one", "two", "WORD"]) {
      await build(
        configOf(app.root, {
          cacheDirectory: app.at("cache"),
          presets: ["@babel/preset-env"],
          plugins: word === "WORD" ? [] : [saying(word)],
        }),
      );
      assert.equal(logged(app), `'${word}'`);
    }
    assert.ok(!fs.existsSync(app.at("cache")));
  });
});
