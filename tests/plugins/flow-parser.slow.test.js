// shinar's parser stands in for the Babel plugin of flow-parser. Babel with the real plugin is the judge.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const shinar = require("../../js");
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
  "these words as names": `const keyof = 1, as = 2, readonly = as; let is = keyof\nas T;`,
};
for (const [name, source] of Object.entries(NATIVE)) {
  test(`shinar reads ${name} itself`, (t) => {
    const { code, calls } = compile(t, source);
    assert.deepEqual([laidOut(code), calls], [laidOut(babel.transformSync(`// @flow\n${source}`, options).code), 0]);
  });
}

test("Flow's parser still gets components, matches and syntax errors", (t) => {
  for (const source of [`component A(b: string) { return b; }`, `const a = match (b) { 1 => "c", _ => "d" };`]) {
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
