// Configs, presets and plugins that are JavaScript.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { promisify } = require("node:util");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const shinar = require("../../js");
const { ROOT, project } = require("../support/index.js");

const ALONE = { configFile: false, babelrc: false };
/** A plugin that appends a call with its options. */
const MARK = `({ template }, options) => ({ visitor: { Program(path) { path.pushContainer("body", template.ast("mark(" + JSON.stringify(options) + ")")); } } })`;
const mark = (0, eval)(MARK);
const marks = (code) => Array.from(code.matchAll(/mark\(([^]*?)\);/g), ([, json]) => (0, eval)(`(${json})`).id);
const compile = (app, options, code = "a ** b") =>
  shinar.transformSync(code, { cwd: app.root, filename: "a.js", ...options })?.code;

const POWER = '{ plugins: ["@babel/transform-exponentiation-operator"] }';
for (const [name, text] of [
  ["babel.config.js", `module.exports = ${POWER}`],
  [".babelrc.cjs", `module.exports = (api) => (api.cache(true), ${POWER})`],
  ["babel.config.mjs", `export default await Promise.resolve(${POWER})`],
  ["babel.config.ts", `const config: object = ${POWER}; export default config`],
]) {
  test(`reads ${name}, and again when it changes`, async (t) => {
    const app = project(t, { [name]: text, "a.js": "a ** b" });
    const output = async () => (await shinar.transformFileAsync("a.js", { cwd: app.root })).code;
    assert.match(await output(), /Math\.pow/);
    app.write(name, text.replace("exponentiation-operator", "classes"));
    assert.equal(await output(), "a ** b");
  });
}

test("a config that waits needs an asynchronous call, and one that throws is named", (t) => {
  assert.throws(
    () => compile(project(t, { "babel.config.mjs": "await 0; export default {}" })),
    /config\.mjs: .*transformAsync/,
  );
  assert.throws(
    () => compile(project(t, { "babel.config.js": "module.exports = () => ({})" })),
    /Caching was left unconfigured/,
  );
  assert.throws(() => compile(project(t, { "babel.config.js": "\n\na b" })), /Unexpected.*config\.js:3\)/);
  const app = project(t, { "babel.config.js": "throw new RangeError('no')" });
  assert.throws(
    () => compile(app),
    (error) => error.message === `${app.at("babel.config.js")}: no` && error.cause.name === "RangeError",
  );
});

test("a config is called again only when one of its keys changes", (t) => {
  const app = project(t, {
    "babel.config.js": `module.exports = (api) => (process.calls++, { plugins: [[${MARK}, { id: api.env() + api.cache.using(() => process.key) }]] })`,
  });
  Object.assign(process, { calls: 0, key: 1 });
  const id = (options) => marks(compile(app, options))[0];
  assert.deepEqual(
    [id({ envName: "a" }), id({ envName: "a", comments: false }), id({ envName: "b" }), process.calls],
    ["a1", "a1", "b1", 2],
  );
  process.key = 2;
  assert.deepEqual([id({ envName: "a" }), id({ envName: "a" }), process.calls], ["a2", "a2", 3]);
});

test("a plugin gets the very object of its options, and is made once for it", () => {
  let made = 0;
  const collect = (api, { seen }) => (made++, { visitor: { Identifier: ({ node }) => void seen.push(node.name) } });
  const [one, other] = [{ seen: [] }, { seen: [] }];
  one.self = one;
  for (const [code, options] of [
    ["a", one],
    ["b", other],
    ["c", one],
  ])
    shinar.transformSync(code, { ...ALONE, plugins: [[collect, options]] });
  assert.deepEqual([one.seen, other.seen, made], [["a", "c"], ["b"], 2]);
});

test("plugins run first to last and presets last to first, with their own overrides", (t) => {
  const app = project(t, {
    "node_modules/babel-plugin-mark/index.js": `module.exports = ${MARK}`,
    "node_modules/@acme/babel-preset/index.js": `module.exports = (api, { id }) => ({
      presets: [{ plugins: [["mark", { id: id + " inner" }]] }],
      plugins: [["mark", { id }]],
      overrides: [{ test: (file) => file.endsWith("b.js"), plugins: [["mark", false]] }],
    })`,
    ".babelrc": {
      presets: [
        ["@acme", { id: "x" }],
        ["@acme", { id: "y" }, "again"],
      ],
      plugins: [["mark", { id: "first" }]],
    },
  });
  assert.deepEqual(marks(compile(app)), ["first", "y", "y inner", "x", "x inner"]);
  assert.deepEqual(marks(compile(app, { filename: "b.js" })), ["first", "y inner", "x inner"]);
  assert.deepEqual(
    marks(compile(app, { presets: [["@acme", false]], plugins: [["./node_modules/babel-plugin-mark", { id: 1 }]] })),
    [1, "y", "y inner"],
  );
});

test("an official plugin runs natively, however it is handed over", (t) => {
  const name = "@babel/plugin-transform-exponentiation-operator";
  const file = `node_modules/${name}/lib/index.js`;
  const app = project(t, {
    [file]: "exports.__esModule = true; exports.default = () => { throw new Error('called'); }",
  });
  const exported = require(app.at(file));
  const item = shinar.createConfigItem(name, { type: "plugin" });
  for (const plugin of [app.at(file), exported, exported.default, item, () => ({ inherits: exported.default })]) {
    assert.match(compile(app, { plugins: [plugin] }), /Math\.pow/);
  }
  assert.throws(() => compile(app, { plugins: [name, exported] }), /twice/);
});

test("a plugin can inherit, and switch on syntax", () => {
  const parent = () => ({
    manipulateOptions: (options, parser) => parser.plugins.push("jsx"),
    pre() {
      this.name = "b";
    },
  });
  const plugin = () => ({
    inherits: parent,
    visitor: { JSXIdentifier: ({ node }, state) => void (node.name = state.name) },
  });
  assert.match(shinar.transformSync("<a />", { ...ALONE, plugins: [plugin] }).code, /<b/);
  assert.equal(
    shinar.parseSync("<a />", { ...ALONE, plugins: [plugin] }).program.body[0].expression.type,
    "JSXElement",
  );
});

test("the api tells of the call", () => {
  let told;
  const plugin = (api) => {
    api.assertVersion("^7.20");
    assert.throws(() => api.assertVersion(8), { code: "BABEL_VERSION_UNSUPPORTED" });
    api.addExternalDependency("/data.json");
    told = [api.targets(), api.assumption("pureGetters"), api.caller((caller) => caller.name), api.env(["a", "b"])];
    return {};
  };
  const options = {
    ...ALONE,
    plugins: [plugin],
    targets: "ie 11",
    assumptions: { pureGetters: true },
    caller: { name: "tool" },
    envName: "b",
  };
  assert.deepEqual([...shinar.transformSync("a", options).externalDependencies], ["/data.json"]);
  assert.deepEqual(told, [{ ie: "11.0.0" }, true, "tool", true]);
});

test("a partial config lists its files, and gives the same result without them", (t) => {
  const app = project(t, {
    "babel.config.js": `module.exports = { presets: ["@babel/env"], plugins: [[${MARK}, { id: 1 }]], ignore: [/skip/] }`,
    ".babelrc": { comments: false },
    ".browserslistrc": "extends browserslist-config-acme",
    "node_modules/browserslist-config-acme/index.js": "module.exports = ['chrome 50']",
  });
  const config = shinar.loadPartialConfigSync({ cwd: app.root, filename: "a.js" });
  assert.deepEqual([...config.files], [app.at("babel.config.js"), app.at(".babelrc")]);
  assert.deepEqual(
    [config.options.targets, config.options.presets[0].file.request],
    [{ chrome: "50.0.0" }, "@babel/env"],
  );
  assert.equal(shinar.loadPartialConfigSync({ cwd: app.root, filename: "skip.js" }), null);
  const expected = compile(app, {}, "() => a ** b // c");
  assert.match(expected, /=> Math\.pow[^/]*mark/);
  app.write("babel.config.js", "throw 1");
  assert.equal(shinar.transformSync("() => a ** b // c", config.options).code, expected);
  assert.equal(shinar.transformSync("() => a ** b // c", shinar.loadOptionsSync(config.options)).code, expected);
});

test("the asynchronous and callback forms give what the synchronous one does", async () => {
  for (const plugins of [["@babel/transform-exponentiation-operator"], [[mark, { id: 1 }]]]) {
    const options = { ...ALONE, plugins, sourceMaps: true, filename: "/a.js" };
    const { code, map } = shinar.transform("a ** '홀'", options);
    for (const call of [shinar.transformAsync, promisify(shinar.transform)]) {
      const result = await call("a ** '홀'", options);
      assert.deepEqual([result.code, result.map], [code, map]);
      await assert.rejects(call("a b", options), { name: "SyntaxError", code: "BABEL_PARSE_ERROR", pos: 2 });
    }
  }
  assert.deepEqual(
    marks(
      (await shinar.transformAsync("", { ...ALONE, plugins: [[async (...args) => mark(...args), { id: 2 }]] })).code,
    ),
    [2],
  );
});

test("a tree goes in and comes out, and the one that goes in is left alone", () => {
  const ast = shinar.parseSync("a ** b", ALONE);
  const options = { ...ALONE, ast: true, plugins: [[mark, { id: 1 }], "@babel/transform-exponentiation-operator"] };
  const result = shinar.transformFromAstSync(ast, "a ** b", options);
  assert.deepEqual(
    result.ast.program.body.map(({ expression }) => expression.type),
    ["CallExpression", "CallExpression"],
  );
  assert.equal(ast.program.body.length, 1);
});

test("a map leads back through the map of the input", () => {
  const first = { ...ALONE, filename: "a.ts", presets: ["@babel/typescript"] };
  const source = "enum E { A }\nlet a: T = b ** c;";
  const { code, map } = shinar.transformSync(source, { ...first, sourceMaps: true });
  const inline = shinar.transformSync(source, { ...first, sourceMaps: "inline" }).code;
  for (const [input, inputSourceMap] of [
    [code, map],
    [inline, undefined],
  ]) {
    const result = shinar.transformSync(input, { ...ALONE, presets: ["@babel/env"], sourceMaps: true, inputSourceMap });
    const lines = result.code.split("\n");
    const line = lines.findIndex((text) => text.includes("pow"));
    const {
      source: file,
      line: row,
      column,
    } = originalPositionFor(new TraceMap(result.map), { line: line + 1, column: lines[line].indexOf("c)") });
    assert.deepEqual([file, row, column], ["a.ts", 2, 16]);
  }
});

test("a project that depends on Babel 8 gets its defaults", (t) => {
  const output = (version) => {
    const app = project(t, { "package.json": { devDependencies: { "@babel/core": version } } });
    return compile(
      app,
      { filename: "a.tsx", envName: "production", presets: ["@babel/env", "@babel/react", "@babel/typescript"] },
      "import { T } from 't'; () => <a />",
    );
  };
  assert.match(output("^8.1.0"), /(?=[^]*import \{ T \})(?=[^]*jsx-runtime)[^]*=>/);
  assert.doesNotMatch(output("^7.29.0"), /import|jsx-runtime|=>/);
});

test("no package of Babel's is loaded until a plugin needs it", () => {
  const script = `const shinar = require(${JSON.stringify(ROOT)});
    const count = () => Object.keys(require.cache).filter((file) => file.includes("@babel")).length;
    shinar.transformSync("a", { presets: [() => ({ presets: ["@babel/env"] })] });
    console.log(count() > 0, shinar.types.isIdentifier(shinar.template.expression.ast("a")), count() > 0);`;
  assert.equal(execFileSync(process.execPath, ["-e", script], { encoding: "utf8" }), "false true true\n");
});

test("a function picks the modules that CommonJS loads lazily", () => {
  const options = {
    ...ALONE,
    plugins: [["@babel/transform-modules-commonjs", { lazy: (name) => name.startsWith("late") }]],
  };
  for (const late of ["late-1", "late-2"]) {
    const loaded = [];
    const { code } = shinar.transformSync(
      `import { a } from "${late}"; import { b } from "soon"; export const use = () => a + b;`,
      options,
    );
    const exported = {};
    new Function("require", "exports", code)((name) => loaded.push(name), exported);
    exported.use();
    assert.deepEqual(loaded, ["soon", late]);
  }
});

test("finds a plugin that can only be imported", async (t) => {
  const app = project(t, {
    "node_modules/babel-plugin-mark/package.json": { type: "module", exports: { import: "./a.js" } },
    "node_modules/babel-plugin-mark/a.js": `export default ${MARK}`,
  });
  assert.deepEqual(
    marks((await shinar.transformAsync("", { cwd: app.root, plugins: [["mark", { id: 1 }]] })).code),
    [1],
  );
});

test("useESModules gives way where the helpers are required", () => {
  const plugins = [["@babel/transform-runtime", { useESModules: true }]];
  const output = (modules) =>
    shinar.transformSync("export class A {}", { ...ALONE, plugins, presets: [["@babel/env", { modules }]] }).code;
  assert.match(output(false), /helpers\/esm\/classCallCheck/);
  const exported = {};
  new Function("require", "exports", output("commonjs"))(require, exported);
  assert.ok(new exported.A() instanceof exported.A);
});

test("a factory may read a stack while a tool formats stacks with random numbers, as Jest's source maps do", (t) => {
  const { prepareStackTrace } = Error;
  t.after(() => (Error.prepareStackTrace = prepareStackTrace));
  Error.prepareStackTrace = () => `stack ${Math.random()}`;
  const plugin = (api) => mark(api, new Error().stack.slice(0, 5));
  assert.match(shinar.transformSync("", { ...ALONE, plugins: [plugin] }).code, /mark\("stack"\)/);
});

test("Next's copies of official plugins are done natively, and never loaded", (t) => {
  const { root } = project(t, {
    "node_modules/next/babel.js": `module.exports = () => ({ presets: [require("next/dist/compiled/babel/preset-env")] });`,
    "node_modules/next/dist/compiled/babel/preset-env.js": `throw new Error("It was loaded.");`,
  });
  const { code } = shinar.transformSync("a ** 2", { ...ALONE, cwd: root, presets: ["next/babel"] });
  assert.match(code, /Math\.pow\(a, 2\)/);
});

test("Next's copy of the plugin for class fields leaves them to preset-env, so TypeScript removes the empty ones", (t) => {
  const copy = (name) => `require("next/dist/compiled/babel/${name}")`;
  const { root } = project(t, {
    "node_modules/next/babel.js": `module.exports = (api, options) => ({
      presets: [[${copy("preset-env")}, options], ${copy("preset-typescript")}],
      plugins: [${copy("plugin-proposal-class-properties")}] });`,
    ...Object.fromEntries(
      ["preset-env", "preset-typescript", "plugin-proposal-class-properties"].map((name) => [
        `node_modules/next/dist/compiled/babel/${name}.js`,
        "",
      ]),
    ),
  });
  const keepsField = (targets) => {
    const options = { ...ALONE, cwd: root, filename: "a.ts", presets: [["next/babel", { targets }]] };
    return shinar.transformSync("class A { empty: number }", options).code.includes("empty");
  };
  assert.deepEqual(["chrome 60", "chrome 120"].map(keepsField), [false, true]);
});

test("a preset's copy of the plugin for class fields may differ in `loose` from the one that is listed first", () => {
  const FIELDS = "@babel/plugin-transform-class-properties";
  const options = { ...ALONE, plugins: [FIELDS], presets: [{ plugins: [[FIELDS, { loose: true }]] }] };
  assert.match(shinar.transformSync("class A { a = 1 }", options).code, /_defineProperty\(this, "a", 1\)/);
});
