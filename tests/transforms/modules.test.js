// Each format is run by its real loader, and must print what Node prints for the ES modules themselves.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const path = require("node:path");
const { test } = require("node:test");
const { compile, run, project } = require("../support/index.js");

const MODULES = {
  main: `
    import fallback, { count, increment, early, first, second, "a name" as named, whoIsThis } from "./state.js";
    import * as all from "./all.js";
    import { viaCycle } from "./cycle.js";
    const log = (...values) => console.log(JSON.stringify(values));
    export function hoisted() { return "hoisted"; }
    log(count, increment(), count, all.count, { count }, early, first, second, named, fallback(), typeof whoIsThis(), typeof this);
    log(Object.keys(all).sort(), all.own, all.state.count, all.renamed === increment, viaCycle, all.partly, all.inHead);
    try { count = 1; } catch (error) { log(error.name, count); }
    for (const exports of [1]) { const require = 2, module = 3; log(exports, require, module, count); }`,
  state: `
    export let count = 0, first, second;
    export const own = "shadowed";
    export { early, count as "a name" };
    export function increment() { return [count++, ++count, (count += 2)]; }
    export function whoIsThis() { return this; }
    export default function () { return "default"; }
    if (true) { var early = "nested"; }
    [first, { second = 2 }] = [1, {}];
    for (first of [3, 4]);
    ([second] = [5]) && 0;
    export let named, partly, inHead;
    ({ named = () => {} } = {});
    try { [partly, null.a] = [named.name]; } catch {}
    try { for ([inHead, null.a] of [[8]]); } catch {}
    const fixed = 6;
    try { fixed = 7; } catch { first += fixed; }`,
  all: `
    export * from "./state.js";
    export * as state from "./state.js";
    export { increment as renamed } from "./state.js";
    export class own { static toJSON() { return "own"; } }`,
  cycle: `
    import * as main from "./main.js";
    export const viaCycle = typeof main;`,
};

const DYNAMIC =
  'import("./" + "state.js").then((state) => import("./all.js").then((all) => console.log(state.count, all.count)));';

const LOADERS = {
  commonjs: 'require("./main.js");',
  amd: `const requirejs = require(${JSON.stringify(require.resolve("requirejs"))}); requirejs.config({ baseUrl: __dirname }); requirejs(["./main"]);`,
  systemjs: `const { System } = require(${JSON.stringify(require.resolve("systemjs"))}); System.import(require("url").pathToFileURL(__dirname + "/main.js").href);`,
};

function output(t, edit, files) {
  const sources = Object.entries(MODULES).map(([name, source]) => [`${name}.js`, edit(source, name)]);
  const { root } = project(t, { ...Object.fromEntries(sources), ...files });
  return execFileSync(process.execPath, ["start.js"], { cwd: root, encoding: "utf8" });
}

for (const [modules, loader] of [
  ["commonjs", "commonjs"],
  ["amd", "amd"],
  ["umd", "commonjs"],
  ["umd", "amd"],
  ["systemjs", "systemjs"],
]) {
  for (const targets of ["ie 11", "node 20"]) {
    test(`${modules} for ${targets}, loaded as ${loader}`, (t) => {
      const whole = (source, name) => (name === "main" && modules !== "umd" ? source + DYNAMIC : source);
      const expected = output(t, whole, { "package.json": { type: "module" }, "start.js": 'import "./main.js";' });
      // AMD names its modules without an extension.
      const named = (source) => (loader === "amd" ? source.replaceAll('.js"', '"') : source);
      const compiled = (source, name) =>
        compile(named(whole(source, name)), { presets: [["@babel/preset-env", { targets, modules }]] });
      assert.equal(output(t, compiled, { "start.js": LOADERS[loader] }), expected);
    });
  }
}

const commonjs = (source, options = {}) =>
  compile(source, { plugins: [["@babel/plugin-transform-modules-commonjs", options]] });

test("a function is exported before the modules of a cycle run", () => {
  const exports = {};
  const seen = [];
  run(commonjs('import "other"; export function early() {}'), {
    exports,
    require: () => seen.push(typeof exports.early),
  });
  assert.deepEqual(seen, ["function"]);
});

test("Node finds the names of a compiled module", (t) => {
  const files = {
    "a.cjs": commonjs('export const a = 1; export * from "./b.cjs";'),
    "b.cjs": commonjs("export function b() {}"),
  };
  const { root } = project(t, { ...files, "start.mjs": 'import { a, b } from "./a.cjs"; console.log(a + b.name);' });
  assert.equal(execFileSync(process.execPath, ["start.mjs"], { cwd: root, encoding: "utf8" }), "1b\n");
});

test("`export *` passes on the names of CommonJS whose default is used too", (t) => {
  const { root } = project(t, {
    "plain.cjs": "exports.a = 1;",
    "barrel.cjs": commonjs('export { default } from "./plain.cjs"; export * from "./plain.cjs";'),
    "start.mjs": 'import all, { a } from "./barrel.cjs"; console.log(a, all.default.a);',
  });
  assert.equal(execFileSync(process.execPath, ["start.mjs"], { cwd: root, encoding: "utf8" }), "1 1\n");
});

test("a module can declare the names that Node gives to CommonJS, and export `__proto__`", (t) => {
  const source = `const __dirname = 1; let __filename = 2, exports = 3, require = 4; export class module {}
    export const __proto__ = [__dirname, { __filename }, exports, require, module.name];`;
  const exported = require(project(t, { "a.cjs": commonjs(source) }).at("a.cjs"));
  assert.deepEqual(Object.keys(exported).sort(), ["__proto__", "module"]);
  assert.deepEqual(exported.__proto__, [1, { __filename: 2 }, 3, 4, "module"]);
});

test("the id of a module starts below `sourceRoot`, whether that is relative or absolute", () => {
  for (const sourceRoot of ["src", path.resolve("src")]) {
    const options = { filename: "src/a/b.js", moduleIds: true, moduleRoot: "app", sourceRoot };
    const code = compile("", { ...options, plugins: ["@babel/plugin-transform-modules-amd"] });
    assert.deepEqual(run(`var define = (id) => log(id); ${code}`), ["'app/a/b'"]);
  }
});

test("importInterop decides what the default export of CommonJS is", () => {
  const modules = { plain: { default: "inner" }, flagged: { __esModule: true, default: "inner" } };
  const source = 'import a from "plain"; import b from "flagged"; log(typeof a, typeof b);';
  const defaults = (importInterop) => run(commonjs(source, { importInterop }), { require: (name) => modules[name] })[0];
  assert.deepEqual(["babel", "node", "none"].map(defaults), [
    "'object' 'string'",
    "'object' 'object'",
    "'string' 'string'",
  ]);
});

test("a lazy import is loaded once, when it is first used", () => {
  const code = commonjs('import { A } from "a"; log("start"); log(new A(), A.name);', { lazy: true });
  assert.deepEqual(run(`function require(name) { log(name); return { A: Array }; }\n${code}`), [
    "'start'",
    "'a'",
    "[] 'Array'",
  ]);
});

test("UMD falls back on globals", () => {
  const plugins = [["@babel/plugin-transform-modules-umd", { globals: { "the-library": "Library" } }]];
  const code = compile('import { a } from "the-library"; export const b = a + 1;', {
    filename: "my-module.js",
    plugins,
  });
  assert.deepEqual(run(`${code}\nlog(myModule.b);`, { Library: { a: 1 } }), ["2"]);
});

test("what a format cannot express is refused", () => {
  assert.throws(() => commonjs("await a; export {};"), /top level/);
  assert.throws(() => commonjs("export const __esModule = 1;"), /__esModule/);
});

test("a call of an import in copied code never continues the statement before it", () => {
  const source = `import { a } from "m"
    function f() {
      var one = 1
      a(one)
      var two = 2 // ends with ;
      a(two); a(3)
      if (one) { a\`\${4}\`, log({ a }.a === a, new a(5) instanceof a) }
    }
    f()`;
  const code = compile(source, { plugins: ["@babel/plugin-transform-modules-commonjs"] });
  const calls = [];
  const module = {
    a: function (...values) {
      calls.push([values.at(-1), this === module]);
    },
  };
  assert.deepEqual(run(code, { require: () => module }), ["true true"]);
  assert.deepEqual(
    calls,
    [1, 2, 3, 4, 5].map((value) => [value, false]),
  );
});
