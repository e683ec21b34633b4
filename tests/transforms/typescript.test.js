"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const ts = require("typescript");
const { compile, run } = require("../support/index.js");

const FIELDS = "@babel/plugin-transform-class-properties";

const strip = (source, options = {}, filename = "a.ts") =>
  compile(source, { filename, presets: [["@babel/preset-typescript", options]] });

/** The output must log what that of tsc logs, both as it is and in ES5. */
function assertLikeTsc(source) {
  const compilerOptions = { target: ts.ScriptTarget.ES2022, useDefineForClassFields: false };
  const expected = run(ts.transpileModule(source, { compilerOptions }).outputText);
  assert.notEqual(expected.length, 0);
  for (const env of [[], [["@babel/preset-env", { targets: "ie 11" }]]]) {
    const code = compile(source, {
      filename: "a.ts",
      sourceType: "unambiguous",
      presets: [...env, "@babel/preset-typescript"],
    });
    assert.deepEqual(run(code), expected, code);
  }
}

test("types go, and the layout and comments stay", () => {
  const source = "// Adds.\nexport function add<T>(a: T,   b?: number): T {\n    return a! as T; // as it is\n}";
  assert.equal(strip(source), "// Adds.\nexport function add(a,   b) {\n    return a; // as it is\n}");
});

test("dropping a type never joins or splits the code around it", () => {
  for (const source of [
    "let a = log as any\n(log)(1)",
    "let b = [1]\ninterface I {}\n[2].forEach((x) => log(x))",
    "log(1 + 2 as number * 3)",
    "log((() => <object>{ a: 1 })())",
    "log((function () { return <number>\n 1 })())",
    "log((function () { return <T,>\n(a: T) => a })()(1))",
    "log(((a: number)\n: number => a)(1))",
    "log(1!.toFixed(1), /a/!instanceof RegExp, 'a'!in { a: 1 })",
    "class A<T>extends Array<T>{ x = 1\n private ['y'] = 2\n get: number = 3\n z() {} }\nlog(Object.keys(new A))",
    "function f(this: unknown, a: number) { return typeof this + a }\nlog(f(1))",
    "if (false) type A = 1\nlog(1)",
  ]) {
    assertLikeTsc(source);
  }
});

test("enums", () => {
  assertLikeTsc(`
    const base = 4;
    enum A { B, C = base << 1, D, E = "e", F = \`\${E}f\`, G = "g".length, H = G + C, I = -1 >>> 28 }
    enum A { J = D + 1 }
    const enum K { L = A.J * 2 }
    log(A, K.L);`);
});

test("namespaces merge, nest, and see what their earlier blocks export", () => {
  assertLikeTsc(`
    function A() {}
    namespace A { export const b = 1; export enum E { X } }
    namespace A { export function c() { return b + 1 } export enum E { Y = 5 } }
    namespace A.D.F { export class G { static h = 3 } }
    namespace Types { export type T = 1 }
    import G = A.D.F.G;
    log(A.b, A.c(), A.E, G.h, typeof Types);`);
});

test("parameter properties are set after super() and before the constructor's own code", () => {
  assertLikeTsc(`
    class A { constructor(public a: number, readonly b = a + 1) { log(this.a, this.b) } }
    class B extends A { constructor(private c: string) { super(1); log(this.c) } }
    abstract class C { abstract d(): void; e(): void; e(f?: number) { log(f) } }
    new B("c"); C.prototype.e.call(null);`);
});

test("imports that only types use are removed, even where a local variable has their name", () => {
  const source = `import { A, b, type C } from "1"; import D from "2"; import * as e from "3"; import "4"; import type F from "5";
    export function g(D: A, h: typeof e) { return [b, D] }
    export { A as I }; interface J {} export { J };`;
  const specifiers = (code) => [...code.matchAll(/import (.*?)"(\d)"/g)].map(([, names, module]) => names + module);
  assert.deepEqual(specifiers(strip(source)), ["{ A, b } from 1", "4"]);
  assert.doesNotMatch(strip(source), /\bJ\b/);
  assert.deepEqual(specifiers(strip(source, { onlyRemoveTypeImports: true })), [
    "{ A, b } from 1",
    "D from 2",
    "* as e from 3",
    "4",
  ]);
  assert.equal(strip('import type { A } from "a";'), "export {};");
  assert.match(strip('import React from "react"; <a />', {}, "a.tsx"), /import React/);
});

test("import = and export = need CommonJS", () => {
  const source = 'import path = require("path"); export = path.sep;';
  assert.throws(() => strip(source), /only works in CommonJS/);
  const module = {};
  run(compile(source, { filename: "a.ts", presets: ["@babel/preset-env", "@babel/preset-typescript"] }), {
    module,
    require,
  });
  assert.equal(module.exports, require("node:path").sep);
});

test("options", () => {
  assert.equal(strip("const enum A { B = 2 } f(A.B)", { optimizeConstEnums: true }), "f(2);");
  assert.match(strip("class A { b: B; declare c: C }", { allowDeclareFields: true }), /\{\s+b;\s+\}/);
  assert.throws(() => strip("class A { declare c: C }"), /allowDeclareFields/);
  assert.throws(() => strip("namespace A { f() }", { allowNamespaces: false }), /allowNamespaces/);
  assert.equal(strip('export * from "./a.mts"', { rewriteImportExtensions: true }), 'export * from "./a.mjs";');
});

test("an import stays if any use of it is a value, wherever that comes among the others", () => {
  const isKept = (source) => strip(source).includes("import");
  assert.ok(isKept(`f(a); import { a } from "a";`));
  assert.ok(
    isKept(`import { a } from "a"; f(a); let b: typeof a; interface C { [a]: 1 } function g(): (a: 1) => 2 {}`),
  );
  assert.ok(isKept(`import { a } from "a"; f(a); ((a) => a)();`));
  assert.ok(isKept(`import { a } from "a"; f < a > b;`));
  assert.ok(!isKept(`import { a } from "a"; f<typeof a>(b, c, d); let e: (a: 1) => 2;`));
  assert.ok(!isKept(`let b: a; import { a } from "a"; function f(a) { return a; }`));
});

/** What a module logs and exports as CommonJS. Only `./lib` exists, so an import that should have gone throws. */
function outcome(code) {
  const module = { exports: {} };
  const require = (name) => (name === "./lib" ? { Shapes: { sides: 4 }, Mode: "imported" } : assert.fail(name));
  return [run(code, { module, exports: module.exports, require }), JSON.stringify(module.exports)];
}

for (const [name, source, options] of [
  ["aliases of types", `import { Api } from "types"; import A = Api.A; import B = A.B; const b: B = 1; log(b)`],
  ["aliases of values", `import * as lib from "./lib"; import A = lib.Shapes; import n = A.sides; log(n)`],
  [
    "aliases in a namespace",
    `import { Api } from "types"; import * as lib from "./lib";
    namespace N { import A = Api.A; import S = lib.Shapes; export const n: A = S.sides } log(N.n)`,
  ],
  ["an alias of a local type", `namespace T { export type A = 1 } import A = T.A; export { A }; log(1)`],
  ["a declared class", `import { Base, key } from "types"; declare class W extends Base { [key]: 1 } log(1)`],
  ["export = before its class", `export = { k: new K(), n }; class K { v = 3 } const n = 1; log(1)`],
  ["export = of a type", `interface Options {} log(1); export = Options;`],
  ["export = of a declared value", `declare const NaN: number; log(1); export = NaN;`],
  ["an import that a value hides", `import { Mode, Shapes } from "./lib"; const Mode: Mode = "own"; log(Mode, Shapes)`],
  ["an import that a var hides", `import Mode from "types"; { var Mode = 1 } export { Mode }; log(Mode)`],
  [
    "a const enum that cannot be inlined",
    "const enum A { B = 1 } const enum A { C = 2 } const enum D { E } log(A[`B`], A.C, D.E); export default A;",
    { optimizeConstEnums: true },
  ],
]) {
  test(`modules: ${name}`, () => {
    const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS };
    const expected = outcome(ts.transpileModule(source, { compilerOptions }).outputText);
    for (const targets of ["node 20", "ie 11"]) {
      const presets = [
        ["@babel/preset-env", { targets }],
        ["@babel/preset-typescript", options ?? {}],
      ];
      const code = compile(source, { filename: "a.ts", presets });
      assert.deepEqual(outcome(code), expected, code);
    }
  });
}

test("an import that has to stay cannot have the name of a value", () => {
  const options = { onlyRemoveTypeImports: true };
  assert.throws(() => strip(`import { A } from "a"; const A = 1;`, options), /`A` is also declared.*\(1:9\)/);
  assert.match(strip(`import { type A } from "a"; const A = 1;`, options), /^import "a";\s+const A = 1;$/);
});

test("rewriteImportExtensions covers import = require()", () => {
  const presets = ["@babel/preset-env", ["@babel/preset-typescript", { rewriteImportExtensions: true }]];
  assert.match(
    compile(`import a = require("./a.cts"); a();`, { filename: "a.ts", presets }),
    /require\("\.\/a\.cjs"\)/,
  );
});

test("fields come before parameter properties for every target", () => {
  const source = `class A { a = this.x; constructor(public x = 1) {} }
    class B extends A { b = this.y; constructor(public y: number) { y ? super() : super(2) } }
    const { a, b, x, y } = new B(3); log(a, b, x, y);`;
  for (const targets of ["node 20", "chrome 60", "ie 11"]) {
    const presets = [["@babel/preset-env", { targets }], "@babel/preset-typescript"];
    assert.deepEqual(run(compile(source, { filename: "a.ts", presets })), ["undefined undefined 1 3"]);
  }
});

test("a config that lowers fields before it strips types keeps empty fields, and sets parameter properties first", () => {
  const source = `class A { empty?: string; declare none: string; a = this.x; constructor(public x = 1) {} }
    class B extends A { b = this.y; constructor(public y: number) { y ? super() : super(2) } }
    class C extends A { c = this.z; constructor(private z: number, readonly w = z) { super(); log(this.c) } }
    log(JSON.stringify(Object.entries(new B(3))), Object.keys(new C(4)).join());`;
  const expected = ["4", `'[["x",1],["empty",null],["a",1],["y",3],["b",3]]' 'x,empty,a,z,w,c'`];
  const watcher = { visitor: { Identifier() {} } };
  for (const options of [
    { presets: ["@babel/preset-typescript"], plugins: [FIELDS] },
    { presets: ["@babel/preset-typescript"], plugins: [watcher, [FIELDS, { loose: true }]] },
    { presets: ["@babel/preset-typescript", "@babel/preset-env"] },
    { presets: ["@babel/preset-env", "@babel/preset-typescript"], plugins: ["@babel/transform-private-methods"] },
  ]) {
    assert.deepEqual(run(compile(source, { filename: "a.ts", ...options })), expected);
  }
  const flow = "class A { empty: string }; log(Object.keys(new A()))";
  const keysWith = (...plugins) => run(compile(flow, { plugins }))[0];
  assert.equal(keysWith(FIELDS, "@babel/transform-flow-strip-types"), "[ 'empty' ]");
  assert.equal(keysWith("@babel/transform-flow-strip-types", FIELDS), "[]");
});

test("a block of a namespace can use what any other one exports", () => {
  assertLikeTsc(`const B = { x: "outer" }, g = () => "outer";
    namespace A { export const f = () => [g(), E.One]; }
    namespace A.B { export const x = 1; }
    namespace A.C { log(B.x); }
    namespace A { export function g() { return 2; } export enum E { One = 1 } }
    log(A.f());`);
});

test("a module of types is marked as an ES module if types are stripped before modules are converted", () => {
  const isMarked = (...presets) => {
    const exports = {};
    run(compile("export type A = 1;", { filename: "a.ts", presets }), { exports });
    return exports.__esModule;
  };
  assert.equal(isMarked("@babel/preset-env", "@babel/preset-typescript"), true);
  assert.equal(isMarked("@babel/preset-typescript", "@babel/preset-env"), undefined);
});

test("legacy decorators see their class, and take `accessor`, as with tsc", () => {
  const source = `
    const note = (value) => (target, key, descriptor) => { log(key, value, typeof descriptor?.get) };
    const call = (get) => (target) => { later.push(get); log(get().delay) };
    const replace = (target) => class extends target { static delay = 1 }, later = [];
    @note(A.delay) class A { static delay = 300; @note(A.delay) m() {} @note(2) accessor title = "t" }
    @replace @call(() => B) class B { static delay = 5 }
    log(new A().title, later[0]().delay);`;
  const compilerOptions = { target: ts.ScriptTarget.ES2022, experimentalDecorators: true };
  const expected = run(ts.transpileModule(source, { compilerOptions }).outputText);
  for (const targets of ["node 20", "ie 11"]) {
    const presets = [["@babel/preset-env", { targets }], "@babel/preset-typescript"];
    const plugins = [["@babel/plugin-proposal-decorators", { version: "legacy" }]];
    assert.deepEqual(run(compile(source, { filename: "a.ts", presets, plugins })), expected);
  }
});

test("a standard decorator may have a `!`", () => {
  const plugins = [["@babel/plugin-proposal-decorators", { version: "2023-11" }]];
  const source = "const kit = { d(_, { name }) { log(name) } }; class A { @kit!.d! f = 1 }";
  const options = { filename: "a.ts", sourceType: "script", presets: ["@babel/preset-typescript"], plugins };
  assert.deepEqual(run(compile(source, options)), ["'f'"]);
});

test("an exported alias of a type in a namespace goes, and one of a value stays", () => {
  const source = `namespace N { export namespace T { export type A = 1 } export type B = 2; export const B = 2 }
    export import A = N.T.A; export import B = N.B; log(1);`;
  const code = compile(source, { filename: "a.ts", presets: ["@babel/preset-env", "@babel/preset-typescript"] });
  assert.deepEqual(outcome(code), [["1"], '{"B":2}']);
});

test("an import whose name is declared again stays only if some use is not shadowed", () => {
  const keeps = (rest) => strip(`import { a } from "a"; ${rest}`).includes("import");
  assert.equal(keeps("function f(a) { return a; } f(a);"), true);
  assert.equal(keeps("function f() { { const a = 1; a; } return a; }"), true);
  assert.equal(keeps("function f(a) { return a; } let b: typeof a;"), false);
  assert.equal(keeps("f(function a() { a; }); try {} catch (a) { a; }"), false);
});
