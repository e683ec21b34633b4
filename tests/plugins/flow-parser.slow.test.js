// shinar's parser stands in for the Babel plugin of flow-parser. Babel with the real plugin is the judge.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const shinar = require("../../js");
const { run } = require("../support/index.js");
const { BABEL, installed } = require("../support/packages.js");

const packages = installed({ ...BABEL, "flow-parser": "0.336.0" });
const [babel, flowParser] = ["@babel/core", "flow-parser"].map(packages.require);
const options = {
  cwd: packages.root,
  configFile: false,
  babelrc: false,
  comments: false,
  presets: ["@babel/preset-flow"],
  plugins: [["flow-parser/babel-plugin", { parseLangTypes: "flow" }]],
};

/** Gives the output in Babel's layout, and how often Flow's parser was called for it. */
function compile(t, source, more) {
  const { mock } = t.mock.method(flowParser, "parse");
  const result = shinar.transformSync(`// @flow\n${source}`, { ...options, ...more });
  mock.restore();
  return { ...result, calls: mock.callCount() };
}
const laidOut = (code) =>
  babel.transformSync(code, { configFile: false, compact: true, parserOpts: { plugins: ["jsx"] } }).code;

const NATIVE = {
  casts: `const a = (b + c as number) * 2, d = [1] as const, e = f as any as T ? <g /> : (h as () => void); (i as any).j = 1;`,
  variances: `type A<in B, out C, const D> = { readonly a: B, writeonly [string]: C, readonly: D, readonly?: D };
    class E { readonly f: number = 1; static readonly g = 2; readonly = 3; }`,
  operators: `type A = keyof B | readonly C[]; f<readonly [A]>(b); type D<E> = E extends Array<infer F> ? F : E extends {...} ? 1 : 2; f();`,
  guards: `function a(b: mixed): implies b is string { return true; } c.filter((d): d is number => d);
    type E = (f: mixed) => f is string;`,
  "tuples and mapped types": `type A = [a: string, b?: number, ...C]; type D = { [K in keyof E]?: E[K] }; f<A>(1);`,
  "types of components": `const a: component(ref?: B, ...C) renders? D = e, f: hook (g: H) => void = i; declare const j: K;`,
  components: `/** A. */ export default component A<T>(b: B, c?: string = 1, 'data-d' as d: D = 2, e as {f}: E, g as h, ...i: I) renders? J {
      return <K />; } export component L() {} component M(...n: N) {} component O(p, ...{q, ...r}: Q,) {}
    function s() { component T(default as u, 'v' as [w] = []) { return u; } }`,
  "components with a ref": `import * as React from "react"; export component A(ref: R, b: B) { return A; }
    export default component C('ref' as d?: R = null, ...e) {} function f() { g(); component H(i, ref as {j}) {} }`,
  "components that are used early": `import React from "react"; a(); const b = () => C; d(); export component C(e, ref) {}`,
  hooks: `export hook useA<T>(b: T = 1, ...c): void {} export default hook useD() {} hook useE() { hook(component); }`,
  "these words as names": `const keyof = 1, as = 2, readonly = as; let is = keyof\nas T;`,
};
for (const [name, source] of Object.entries(NATIVE)) {
  test(`shinar reads ${name} itself`, (t) => {
    const { code, calls } = compile(t, source);
    assert.deepEqual([laidOut(code), calls], [laidOut(babel.transformSync(`// @flow\n${source}`, options).code), 0]);
  });
}

test("plugins see the types and marks of components and hooks that Flow's parser gives", () => {
  const source = `// @flow
    import * as React from "react"; component A(b: B, 'c' as c?: C, d = 1, ...e: E) {} component F(...g: G) {}
    component H(i: I, ref: R) {} hook useJ(k: K) {}`;
  const [actual, expected] = [shinar, babel].map((compiler) => {
    const notes = [];
    const FunctionDeclaration = (path) =>
      void notes.push([path.node.__componentDeclaration, path.node.__hookDeclaration, String(path).replace(/\s/g, "")]);
    const plugin = { visitor: { Program: (path) => path.traverse({ FunctionDeclaration }) } };
    compiler.transformSync(source, { ...options, plugins: [...options.plugins, plugin] });
    return notes;
  });
  assert.deepEqual([actual.length, actual], [4, expected]);
});

test("a component with a ref can be used above its declaration, for ES5 too", (t) => {
  const source = `const React = { forwardRef: (render) => render }; log(A({ b: 1 }, 2), C(null, 3));
    component A(b, ref) { return [b, ref, typeof A]; } component C(ref) { return ref; }`;
  const { code, calls } = compile(t, source, { presets: [["@babel/env", { targets: "ie 11" }], ...options.presets] });
  assert.deepEqual([run(code), calls], [["[ 1, 2, 'function' ] 3"], 0]);
});

test("shinar reads a match of values itself, and it does what Flow's does", (t) => {
  const source = `const E = { A: 1, B: { c: [2] } }, three = 3, order = [];
    const note = (value) => (order.push(value), value);
    const expression = (a) => match (a) {
      E.A | E.B['c'][0] => "member", three if (note(false)) => "never", | (three | -4) | +5 => "number", NaN => "NaN",
      null | undefined => "nothing", "a" | true | 6n => match (typeof a) { "string" => ({ a }), _ => "other" },
    };
    function statement(a) {
      for (const b of [1, 2]) match (note(a * b)) { 1 => { continue; } 2 if (b > 1) => { break; }, 4 => { return "four"; } _ => {} }
      if (a) match (a as number) { 1 => { const a = 0; note(a); } } else note("else");
      (note)("end");
    }
    const match = (a) => ({ a }); match(1).a; class F extends Object { g() { return match (this) { _ => this.h }(); } h() { return this; } }
    for (const value of [0, 1, 2, 3, -4, 5, NaN, null, undefined, "a", true, 6n]) {
      for (const f of [expression, statement]) try { log(f(value)); } catch (error) { log(error.name); }
    }
    log(order, new Map([[1, match (note(1)) { 1 | _ => 2 }]]).get(1));`;
  const expected = run(babel.transformSync(`// @flow\n${source}`, options).code);
  const presets = [["@babel/preset-env", { targets: "ie 11" }], ...options.presets];
  for (const more of [{}, { presets, plugins: [...options.plugins, { visitor: { Identifier() {} } }] }]) {
    const { code, calls } = compile(t, source, more);
    assert.deepEqual([run(code), calls], [expected, 0]);
  }
});

test("Flow's parser still gets the rest, and syntax errors", (t) => {
  const components = [`component A(ref, b) {}`, `import React from "react"; { f(A); component A(ref, b) {} }`];
  for (const source of [...components, `const a = match (b) { [const c] => c, _ => "d" };`]) {
    const { code, calls } = compile(t, source);
    assert.deepEqual([laidOut(code), calls], [laidOut(babel.transformSync(`// @flow\n${source}`, options).code), 1]);
  }
  assert.throws(() => compile(t, "let a = ;"), /> 2 \| let a = ;/);
});

test("it also gets the sources that JavaScript would read in another way", (t) => {
  const calls = ["a.b<C>`d`;", "f<Array<_>>(b);", "new Set<`a${B}`>(c);", "f<typeof import('a')>(b);"];
  const lines = ["let a: keyof\nB = 1;", "class A { static readonly\na = 1; }", "component\nA()\n{}"];
  for (const source of [...calls, ...lines]) {
    assert.equal(laidOut(compile(t, source).code), laidOut(babel.transformSync(`// @flow\n${source}`, options).code));
  }
});

test("as with Flow's parser, no node has comments", (t) => {
  const { ast } = compile(t, "a(); /* b */ c(/* d */ e as F);", { ast: true });
  assert.doesNotMatch(JSON.stringify(ast.program), /Comments/);
});

test("without the plugin, or without the pragma, the newer syntax is an error as in Babel", () => {
  assert.throws(() => shinar.transformSync("// @flow\na as B;", { ...options, plugins: [] }), SyntaxError);
  assert.throws(() => shinar.transformSync("a as B;", options), SyntaxError);
});

test("the pragmas of a tree from Flow's parser count", () => {
  const source = "/**\n * @flow\n * @jsx h\n */\n<a />;";
  const ast = flowParser.parse(source, { babel: true, sourceType: "module" });
  const { code } = shinar.transformFromAstSync(ast, source, { configFile: false, presets: ["@babel/preset-react"] });
  assert.match(code, /\bh\("a"/);
});
