// The native counters, beside babel-plugin-istanbul in Babel.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const vm = require("node:vm");
const shinar = require("../../js");
const { project } = require("../support/index.js");
const { BABEL, installed } = require("../support/packages.js");

const packages = installed({
  ...BABEL,
  "@tanstack/query-core": "5.109.0",
  "babel-plugin-istanbul": "8.0.2",
  "babel-plugin-macros": "3.1.0",
  "babel-plugin-transform-remove-console": "6.9.4",
  "ms.macro": "2.0.0",
});
const babel = packages.require("@babel/core");
const { readInitialCoverage } = packages.require("istanbul-lib-instrument");

const EVERY_FILE = { cwd: "/", exclude: [], extension: false, excludeNodeModules: false };
const TYPESCRIPT = ["@babel/typescript", { allowDeclareFields: true }];
const NEXT = "/* istanbul ignore next */";

/** Istanbul writes the keys of its maps without quotes. */
const isNative = (code) => code.includes('"statementMap"');

/** Compiles with the plugin between `before` and `after`. Gives the code, and what `onCover` was told. */
function instrument(compiler, source, { before = [], after = [], istanbul, from = packages.root, ...options } = {}) {
  let told;
  const onCover = (...all) => (told = JSON.stringify(all));
  const plugins = [...before, ["istanbul", { ...EVERY_FILE, onCover, ...istanbul }], ...after];
  const base = { filename: "a.js", cwd: from, configFile: false, babelrc: false, browserslistConfigFile: false };
  return { code: compiler.transformSync(source, { ...base, plugins, ...options }).code, told };
}

/** Runs a program, and gives its coverage and what it has logged. */
function run(code) {
  const log = [];
  const context = { exports: {}, require: () => ({}), log: (...values) => void log.push(values) };
  vm.runInNewContext(code, context);
  return JSON.stringify([context.__coverage__, log]);
}

/** The code less its layout, comments and quotes. */
function bare(code) {
  const parserOpts = { plugins: ["decorators"], attachComment: false };
  const options = { configFile: false, minified: true, parserOpts };
  const plain = babel.transformSync(code, options).code;
  return plain.replace(/"(\w+)":/g, "$1:").replaceAll(";", ";\n");
}

function assertSame(source, options, observe = bare, expectsNative = true) {
  const [own, real] = [shinar, babel].map((compiler) => instrument(compiler, source, options));
  assert.equal(own.told, real.told, source);
  assert.equal(observe(own.code), observe(real.code));
  assert.equal(isNative(own.code), expectsNative && !source.includes("istanbul ignore file"), source);
}

/** It makes every file go through the plugin host. */
const bystander = { visitor: { Identifier() {} } };

const SOURCES = [
  `function f(a = 1, { b = 2 } = {}) { if (a) b(); else if (c) d(); else { e } return a ? b : (c, d) }`,
  `var a, b = 1, c = function () {}, d = (e = () => 1) => 1, g = class {}; if (a) var h = () => 1; l: var i = () => 1`,
  `for (var i = 0, k = () => 1; ; ) x(); for (a in b) c; l: m: while (1) break l; do a(); while (b); debugger`,
  `switch (a) { case 1: case 2: var f = () => 1; default: { b } } switch (a) {} try { throw 1 } catch {} finally { a }`,
  `a && b || (c ?? d) && (e, f && g) && !(h || i); a ||= b?.c; x = "😀" + (() => "é");\r\ny = function é() {}`,
  `export const q = () => {}, w = 2; export default function () {} export function z() { "use strict"; a }`,
  `class A extends (a || b) { a; b = 1; #d = function () {}; #e() { x } static { y } [k ? 1 : 2]() {} }`,
  `@a(() => 1) class A { @b(c ? 1 : 2) [d || e](f = 1) {} @g(() => 2) h = () => 3 } o = { get a() {}, b: () => 2 }`,
  `import path from "path"; export const Function = path, hash = 1`,
  `${NEXT} function f() { a } var ${NEXT} b = 1, c = ${NEXT} d ? 1 : 2, e = ${NEXT} () => 1; ${NEXT} export let g = 1`,
  `class B { ${NEXT} m() { a } ${NEXT} #r() { a } p = ${NEXT} () => 1; t() ${NEXT} { a } } o = { ${NEXT} p: () => 1 }`,
  `a ? ${NEXT} b : ${NEXT} c; a || ${NEXT} (b && c) || ${NEXT} f(d || e); x = (${NEXT} a || b) || c; x = () => ${NEXT} a`,
  `x = ${NEXT} (function () {})(); x = (${NEXT} function () {})(); switch (a) { ${NEXT} case 1: a; case 2: ${NEXT} b }`,
  `/* istanbul ignore if */ if (a) b; else c; // istanbul  ignore else: why\nif (a) b; else if (c) d; /** istanbul ignore next */ e`,
];

test("the code and the maps are istanbul's, with and without the plugin host", () => {
  const parserOpts = { plugins: ["decorators"] };
  for (const before of [[], [bystander]]) {
    for (const source of SOURCES) assertSame(source, { before, parserOpts });
    assertSame("a; // istanbul ignore file", { before });
  }
});

test("the counts are istanbul's for TypeScript, Flow and JSX, in every format of module", () => {
  const typed = `enum E { A = 1, B = log ? 2 : 3 } namespace N { export const f = () => 1; const g = (() => 2) as any; f() }
    class A<T> { r: T = 1 as T; constructor(private a = 1) { log(this.a, (a || E.B as T)! || 0) } }
    const React = { createElement: log }; ${NEXT} type X = 1; export const b = <b>{new A<1>() && <i />}</b>;`;
  const flow = `const f = ((() => 1): T); export default class { a: T = f() ? (1: T) : 2 } log(f());
    const g = ${NEXT} <T>(a) => 1, h = <T> ${NEXT} (a) => 2;`;
  for (const before of [[], [bystander]]) {
    for (const targets of ["ie 11", "node 20"]) {
      const env = ["@babel/env", { targets }];
      assertSame(typed, { before, filename: "a.tsx", presets: [env, "@babel/react", TYPESCRIPT] }, run);
      assertSame(flow, { before, presets: [env, "@babel/flow"] }, run);
    }
  }
  const loaders = {
    amd: "function define(_, body) { body({}) }",
    systemjs: "var System = { register: (_, declare) => declare(() => {}).execute() };",
  };
  for (const [modules, loader] of Object.entries(loaders)) {
    const presets = [["@babel/env", { modules }]];
    assertSame("export function f() { log(1) } f()", { presets }, (code) => run(loader + code));
  }
});

test("three real packages get the same maps", () => {
  const own = path.join(__dirname, "../../node_modules");
  const folders = [
    `${own}/rxjs/src`,
    `${own}/three/src/math`,
    `${packages.root}/node_modules/@tanstack/query-core/src`,
  ];
  for (const folder of folders) {
    const names = fs.readdirSync(folder, { recursive: true }).filter((name) => /\.[jt]s$/.test(name));
    assert.ok(names.length > 20);
    for (const filename of names.map((name) => path.join(folder, name))) {
      assertSame(fs.readFileSync(filename, "utf8"), { filename, presets: [TYPESCRIPT] }, () => "");
    }
  }
});

test("the options and input maps take effect, and Jest can read the coverage back", () => {
  const source = "class A { m() { a } n() { b } } x = function m() {}; if (a) b;";
  const map = { version: 3, sources: ["a\u2028.ts"], names: [], mappings: "AAAA" };
  const link = `\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;
  const readBack = (code) => JSON.stringify(readInitialCoverage(code)) + bare(code);
  for (const before of [[], [bystander]]) {
    for (const istanbul of [
      { ignoreClassMethods: ["m"], coverageVariable: 'a"b' },
      { coverageGlobalScope: "window.top", coverageGlobalScopeFunc: false },
      { coverageGlobalScope: "self || this" },
      { inputSourceMap: { ...map, file: "given" } },
      { useInlineSourceMaps: false },
    ]) {
      assertSame(source + link, { before, istanbul }, readBack);
    }
  }
  assertSame(source, { inputSourceMap: map }, readBack);
  assert.equal(readInitialCoverage(instrument(shinar, source).code).coverageData.fnMap[2].name, "m");
});

test("nyc's settings choose the files, through the API and the command", async (t) => {
  const app = project(t, {
    "package.json": { nyc: { exclude: ["src/b.js"], coverageVariable: "COUNTS" } },
    "babel.config.json": { plugins: [packages.require.resolve("babel-plugin-istanbul")] },
    "src/a.js": "a;\n//# sourceMappingURL=a.js.map",
    "src/a.js.map": { version: 3, sources: ["a.ts"], names: [], mappings: "AAAA" },
    "src/b.js": "b;",
  });
  app.shinar(["src", "-d", "lib"]);
  assert.ok(isNative(app.read("lib/a.js")));
  const { gcv, coverageData } = readInitialCoverage(app.read("lib/a.js"));
  assert.deepEqual([gcv, coverageData.inputSourceMap.sources], ["COUNTS", ["a.ts"]]);
  assert.equal(app.read("lib/b.js").trim(), "b;");

  const plugins = [[packages.require("babel-plugin-istanbul"), { cwd: app.at(".") }]];
  const compile = (name) => shinar.transformFileAsync(app.at(name), { configFile: false, plugins });
  assert.ok(isNative((await compile("src/a.js")).code));
  assert.equal((await compile("src/b.js")).code, "b;");
});

test("other plugins meet the counters that they would meet in Babel", () => {
  const renamer = ({ types: t }) => ({
    visitor: {
      Program(program) {
        program.traverse({ ImportDeclaration: (at) => void at.get("source").replaceWith(t.stringLiteral("renamed")) });
      },
      Function: (at) => void (at.node.returnType && at.get("body").pushContainer("body", t.debuggerStatement())),
      StringLiteral: ({ node }) => void Object.assign(node, { value: node.value.toUpperCase(), extra: undefined }),
    },
  });
  const source = `import a from "a"; export const f = (b = "b"): T => (a as T) ? console.log(1) : 2; console.log(f);`;
  for (const side of ["before", "after"]) {
    assertSame(source, { [side]: [renamer, "transform-remove-console"], filename: "a.ts", presets: [TYPESCRIPT] });
  }
  const macro = `import ms from "ms.macro"; const day = ms("1 day"), f = (a = ms\`1s\`) => a || ms("2s");`;
  assertSame(macro, { after: ["macros"] });
  // Istanbul has no position for what the macro has written.
  assertSame(macro, { before: ["macros"] }, bare, false);
});

test("what the native counters cannot match goes to istanbul itself", () => {
  const hinter = { visitor: { Program: (at) => at.get("body.0").addComment("leading", " istanbul ignore next ") } };
  const scope = { coverageGlobalScope: "a || b", coverageGlobalScopeFunc: false };
  for (const options of [
    { before: [hinter], after: [bystander, "@babel/transform-exponentiation-operator"] },
    { ast: true },
    { istanbul: scope },
  ]) {
    assertSame("a; b ? c ** 2 : d;", options, bare, false);
  }
  const versions = [
    ["6.1.1", "5.2.1", true],
    ["7.0.0", "6.0.2", true],
    ["5.2.0", "3.3.0", false],
  ];
  for (const [plugin, instrumenter, expectsNative] of versions) {
    const { root } = installed({ "babel-plugin-istanbul": plugin, "istanbul-lib-instrument": instrumenter });
    const options = { from: root, istanbul: { cwd: root } };
    for (const source of SOURCES.slice(0, 6)) assertSame(source, options, bare, expectsNative);
  }
});
