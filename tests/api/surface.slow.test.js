// The exports and options of @babel/core, each beside Babel's own.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const path = require("node:path");
const { test } = require("node:test");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const shinar = require("../../js");
const { BABEL, installed } = require("../support/packages.js");
const { ROOT, assertEs5, project, run } = require("../support/index.js");

const packages = installed({
  ...BABEL,
  "@babel/plugin-external-helpers": "7.29.7",
  "@babel/plugin-proposal-decorators": "7.29.17",
});
const babel = packages.require("@babel/core");
const ALONE = { configFile: false, babelrc: false, browserslistConfigFile: false, cwd: packages.root };
const ES5 = { ...ALONE, presets: ["@babel/preset-env"] };

/** Checks that `ask` gives the same with shinar as with Babel, and gives that. */
function same(ask) {
  const actual = ask(shinar);
  assert.deepEqual(actual, ask(babel));
  return actual;
}

const sameCode = (source, options) => same((core) => core.transformSync(source, { ...ALONE, ...options }).code);

test("has every export of @babel/core, for require and for import", async () => {
  const kinds = (core) => Object.fromEntries(Object.keys(core).map((name) => [name, typeof core[name]]));
  const imported = await import("shinar");
  assert.deepEqual(kinds(imported), { ...same(kinds), default: "object" });

  const { File, template, tokTypes, traverse, types } = imported;
  const ast = types.file(types.program([template.ast("var a = b;")]));
  assert.ok(new File({}, { code: "", ast }).scope.hasBinding("a"));
  const names = [];
  traverse(ast, { Identifier: ({ node }) => void names.push(node.name) });
  assert.deepEqual([names, tokTypes.arrow.label], [["a", "b"], "=>"]);
  assert.deepEqual(Object.keys({ ...types }), Object.keys(shinar.types));
  assert.equal(imported.types, shinar.types);
});

test("importing it, and compiling without plugins, loads none of Babel's packages", () => {
  const script = `
    import { createRequire } from "node:module";
    import { transformSync } from "shinar";
    transformSync("a ** b", { presets: ["@babel/preset-env"], generatorOpts: { importAttributesKeyword: "with" } });
    console.log(Object.keys(createRequire(import.meta.url).cache).filter((file) => file.includes("@babel")).length);`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT });
  assert.equal(`${stdout}${stderr}`, "0\n");
});

test("getEnv, resolvePlugin and resolvePreset", () => {
  same((core) => core.getEnv("other"));
  same((core) => core.resolvePlugin("@babel/external-helpers", packages.root));
  same((core) => core.resolvePreset("@babel/env", packages.root));
  assert.equal(shinar.resolvePlugin("./js/index.js"), require.resolve("../../js"));
  assert.throws(() => shinar.resolvePlugin("absent", packages.root), { code: "MODULE_NOT_FOUND" });
});

test("loadOptions lists plugins in place of presets, and takes back what is left of the list", () => {
  const mine = (_, { word }) => ({ name: "mine", visitor: { StringLiteral: (at) => void (at.node.value = word) } });
  const presets = ["@babel/preset-react", { plugins: ["@babel/plugin-transform-arrow-functions"], comments: false }];
  const given = { ...ALONE, filename: "a.js", presets, plugins: [[mine, { word: "new" }]] };
  same((core) => Object.keys(core.loadOptionsSync(given)).sort());
  same((core) =>
    core
      .loadOptionsSync(given)
      .plugins.map(({ key }) => key)
      .sort(),
  );
  const compile = (core, isKept) => {
    const options = core.loadOptionsSync(given);
    const { code } = core.transformSync("() => <a b='c' />; // d", {
      ...options,
      plugins: options.plugins.filter(isKept),
    });
    return ["=>", "createElement", "new", "// d"].filter((text) => code.includes(text));
  };
  assert.deepEqual(
    same((core) => compile(core, () => true)),
    ["createElement", "new"],
  );

  const resolved = shinar.loadOptionsSync(ES5);
  const plugins = resolved.plugins.filter(({ key }) => key !== "transform-modules-commonjs");
  assert.match(shinar.transformSync("export const a = 1;", { ...resolved, plugins }).code, /export var a/);
});

test("a plugin can compile with file.opts, in shinar or in a Babel beside it", () => {
  for (const core of [shinar, babel]) {
    let inner;
    const plugin = {
      pre: ({ opts, code }) => void (code === "a" && (inner = core.transformSync("let b = () => 1", opts))),
    };
    shinar.transformSync("a", { ...ES5, filename: "a.js", plugins: [plugin] });
    assertEs5(inner.code);
  }
});

test("getModuleId names a module", () => {
  const getModuleId = (name) => `app/${path.relative(packages.root, name)}`;
  const format = "@babel/plugin-transform-modules-amd";
  for (const options of [
    { moduleIds: true, getModuleId, plugins: [format] },
    { plugins: [[format, { moduleIds: true, getModuleId }]] },
  ]) {
    const nameIn = (core) =>
      /define\("(.*?)"/.exec(core.transformSync("", { ...ALONE, filename: "a.js", ...options }).code)[1];
    assert.equal(same(nameIn), "app/a");
  }
});

test("a plugin can ask for the name of the module", () => {
  const plugins = [{ pre: (file) => void (file.metadata.name = file.getModuleName()) }];
  const options = { ...ALONE, moduleIds: true, filenameRelative: "a/b.js", moduleRoot: "app", plugins };
  assert.equal(
    same((core) => core.transformSync("", options).metadata.name),
    "app/a/b",
  );
});

test("a map counts from where parserOpts say that the source starts", () => {
  const parserOpts = { startLine: 4, startColumn: 3, startIndex: 400 };
  same(
    (core) =>
      core.transformSync("let a = b;", { ...ES5, sourceType: "script", parserOpts, sourceMaps: true }).map.mappings,
  );
});

test("core-js 2 gets its polyfills from preset-env's own package", () => {
  const presets = [["@babel/preset-env", { useBuiltIns: "usage", corejs: 2, loose: true }]];
  const compile = (core) =>
    core.transformSync("class A { b = new Promise(() => c.includes(1)); }", { ...ALONE, presets }).code;
  assert.ok(
    same((core) =>
      compile(core)
        .match(/core-js[^"]*/g)
        .sort(),
    ).includes("core-js/modules/es6.promise.js"),
  );
  assertEs5(compile(shinar));
});

test("a program says whether it has a top-level await, which @babel/node reads", () => {
  for (const source of ["if (a) await b;", "for await (a of b);", "async () => await b;"])
    same((core) => core.parseSync(source, ALONE).program.extra);
});

test("wrapPluginVisitorMethod is around each visitor", () => {
  const calls = same((core) => {
    const log = [];
    const visitor = {
      ReferencedIdentifier: (at, { opts }) => void log.push(opts.word + at.node.name),
      Program: { exit() {} },
    };
    const wrapPluginVisitorMethod = (key, phase, handler) => (at) => {
      if (key === "mine") log.push(`${phase} ${at.type}`);
      handler(at);
    };
    core.transformSync("a.b", {
      ...ALONE,
      wrapPluginVisitorMethod,
      plugins: [[{ name: "mine", visitor }, { word: "saw " }]],
    });
    return log;
  });
  assert.deepEqual(calls, ["enter Identifier", "saw a", "enter Identifier", "exit Program"]);
});

test("what only Babel's generator can print is printed by it, with a map", () => {
  const source = `/* keep */ /* drop */\nlet a: T = (function () { return "é"; });`;
  const typed = { filename: "a.ts", presets: ["@babel/preset-typescript"] };
  const shouldPrintComment = (text) => text.includes("keep");
  const upper = { generatorOverride: (ast, options, code, generate) => ({ code: generate(ast).code.toUpperCase() }) };
  sameCode(source, { ...typed, plugins: [upper] });
  for (const generatorOpts of [{ shouldPrintComment }, { concise: true }, { retainFunctionParens: true }])
    sameCode(source, { ...typed, generatorOpts });
  const { code, map } = shinar.transformSync(source, { ...ALONE, ...typed, shouldPrintComment, sourceMaps: "both" });
  assert.match(code, /sourceMappingURL=data:/);
  const line = code.split("\n").findIndex((text) => text.includes("return"));
  const place = { line: line + 1, column: code.split("\n")[line].indexOf("return") };
  assert.deepEqual(originalPositionFor(new TraceMap(map), place), { source: "a.ts", line: 2, column: 26, name: null });
});

test("importAttributesKeyword and decoratorsBeforeExport respell the source", () => {
  const parserOpts = { plugins: ["decorators", "deprecatedImportAssert"] };
  const words = (source, generatorOpts) =>
    same((core) => core.transformSync(source, { ...ALONE, parserOpts, generatorOpts }).code.match(/[@\w]+/g));
  for (const importAttributesKeyword of ["with", "assert", "with-legacy"])
    words(`import a from "a" assert { type: "json" }; export * from "b" with { type: "json" };`, {
      importAttributesKeyword,
    });
  for (const decoratorsBeforeExport of [true, false])
    words("@a export class A {}\nexport default @b class B {}", { decoratorsBeforeExport });
});

test("what only Babel's parser can read is read by it", () => {
  for (const parserOpts of [{ plugins: ["estree"] }, { errorRecovery: true }, { startLine: 5, startColumn: 2 }]) {
    const source = parserOpts.errorRecovery ? "let a; let a;" : "({ a() {}, b: 1 })";
    same((core) => JSON.stringify(core.parseSync(source, { ...ALONE, parserOpts })));
  }
  const parserOpts = { plugins: ["doExpressions"], unheardOf: true };
  const rename = { visitor: { Identifier: (at) => void (at.node.name = "b") } };
  assert.match(sameCode("a = do { 1 }", { parserOpts, plugins: [rename] }), /b = do/);
  assert.throws(() => shinar.transformSync("do", { ...ALONE, parserOpts, filename: "a.js" }), {
    code: "BABEL_PARSE_ERROR",
    message: /a\.js: .*\(1:2\)/,
  });
});

test("older decorators run from their package, and the rest is still lowered", () => {
  const source = "const seen = (...given) => void log(given.length); class A { @seen m() {} x = 1; } log(new A().x);";
  for (const options of [{ version: "2023-05" }, { version: "2018-09", decoratorsBeforeExport: true }]) {
    const plugins = [["@babel/plugin-proposal-decorators", options]];
    same((core) => run(core.transformSync(source, { ...ES5, plugins }).code));
    assertEs5(shinar.transformSync(source, { ...ES5, plugins }).code);
  }
});

test("a helper that shinar lacks comes from @babel/helpers", () => {
  const visitor = {
    Identifier: (at, { file }) => void (at.node.name === "HELPER" && at.replaceWith(file.addHelper("defaults"))),
  };
  const source = "let Object = 1; log(HELPER({ a: 1 }, { a: 2, b: Object }));";
  const logged = same((core) => run(core.transformSync(source, { ...ES5, plugins: [{ visitor }] }).code));
  assert.deepEqual(logged, ["{ a: 1, b: 1 }"]);
});

test("external helpers are taken from the script that buildExternalHelpers makes", () => {
  const source = "class A extends Array { m(...rest) { return [...rest, typeof this]; } } log(new A().m(1));";
  const { code } = shinar.transformSync(source, { ...ES5, plugins: ["@babel/plugin-external-helpers"] });
  assert.match(code, /babelHelpers\.inherits\(/);
  assert.doesNotMatch(code, /function _(inherits|classCallCheck)/);
  for (const format of ["global", "umd", "var"])
    assert.deepEqual(run(`var self = this; ${shinar.buildExternalHelpers(null, format)}\n${code}`), run(source));
});

test("an option that Babel ignores gets one warning", (t) => {
  const app = project(t, {
    "babel.config.json": { plugins: [["@babel/transform-classes", { lose: true }], "./plugin.js"] },
    "plugin.js": "module.exports = () => ({});",
    "src/a.js": "",
    "src/b.mjs": "",
  });
  const { status, stderr } = app.shinar(["src", "--out-dir", "dist"]);
  assert.equal(status, 0, stderr);
  assert.equal(stderr.match(/babel\.config\.json: .*Unknown option "lose"\. Did you mean "loose"\?/g).length, 1);
});
