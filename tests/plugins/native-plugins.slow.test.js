// The built-in jest-hoist and Fast Refresh, beside the plugins themselves in Babel.
"use strict";
const assert = require("node:assert/strict");
const { createRequire } = require("node:module");
const { test } = require("node:test");
const { parse } = require("@babel/parser");
const shinar = require("../../js");
const { compile, project, run } = require("../support/index.js");
const { exec, install } = require("../support/toolchain.js");

const dependencies = {
  "@babel/core": "7.29.21",
  "@babel/preset-typescript": "7.29.17",
  "babel-plugin-jest-hoist": "30.5.0",
  "react-refresh": "0.19.0",
};

const HOISTED = [
  `a(); jest.mock("x", () => [MockA, __cov, cov_1, __dirname, expect, fetch, process]);`,
  `a(); let n = 1; var v = 2; const mockX = 3; jest.mock("x", () => [n, v, mockX]);`,
  `a(); const m = f(); const o = { a: [1, -2], b() {} }; jest.mock("x", () => o);`,
  "a(); const n = class { m() {} }; const t = `a${1}`; const r = /a/; jest.mock('x', () => [n, t, r]);",
  `a(); const w = Symbol.for("a"); const { n } = { n: 1 + 2 }; jest.mock("x", () => [w, n]);`,
  `a(); test(() => { b(); const k = 2; jest.mock("x", () => k); });`,
  "a(); jest.mock(name); jest.mock(`t`); jest.mock(name, () => 1); jest.mock(); jest.mock('a', function () {}, { virtual: true });",
  `a(); jest.unmock("x"); jest.unmock(x); jest.deepUnmock("y"); jest.enableAutomock(); jest.disableAutomock(); jest.enableAutomock(1); jest.doMock("z"); jest["mock"]("a");`,
  `a(); jest.mock("a").mock("b").unmock("c"); jest.mock("d").fn(); jest.resetModules().mock("e"); jest.mock(x).mock("f"); const r = jest.mock("h");`,
  `a(); if (x) jest.mock("a"); if (y) { b(); jest.mock("b"); } switch (x) { case 1: c(); jest.mock("c"); } const f = () => jest.mock("d");`,
  `import { jest as j } from "@jest/globals"; import * as G from "@jest/globals"; a(); j.mock("a", () => j.fn()); G.jest.mock("b"); j.fn();`,
  `a(); jest.mock("a", () => { const x = jest.fn(); jest.mock("b"); return { f(y) { return [x, y, arguments, module, require]; } }; });`,
  `const jest = 1; a(); jest.mock("a");`,
  `import { jest } from "other"; a(); jest.mock("a");`,
  `let x = f(); jest.mock("a", () => { x = fetch; });`,
  `import type { T } from "t"; import "u"; jest.mock<T>("a", (): T => <div />);`,
];
const REFUSED = [
  `jest.mock("x", () => y); var y = f();`,
  `jest.mock("x", () => undeclared);`,
  `let n; jest.mock("x", () => n);`,
  `let n = 1; n = 2; jest.mock("x", () => n);`,
  `function n() {} jest.mock("x", () => n);`,
  `const n = [f()]; jest.mock("x", () => n);`,
  `import React from "react"; jest.mock("b", () => <React.X />);`,
  `jest.mock("x", factory);`,
];
const REFRESHED = [
  `function A() {} function b() {} export function C() {} export default function D() {} { function E() {} } class G {}`,
  `export default function () { useX(); }`,
  `export default () => { useState(); }`,
  "const A = () => {}, B = () => {}; let C = function () {}; var D = () => () => {}; export const E = styled.div``; const G = require('x'); const I = B; let L;",
  `const A = memo(forwardRef(() => {})); const B = React.memo(A); const C = f(a); const D = f(1); export default hoc(a.b(function () {}));`,
  `const A = requireAll(B); const E = a()(B); const F = f(() => () => {}); const G = f(...a); const H = f?.(B); export default connect(a)(B);`,
  "const A = f(); const B = g``; const C = h(1); const D = i(); const F = k(); const H = new X(); <A />; <B></B>; React.createElement(C); jsxs(D); <F.x />; <H />;",
  `const A = (() => { useRef(); }) as any; const B: FC = memo((() => {}) as any); const C = memo<P>(() => {}); const D = memo(() => { useState(); }) as X;`,
  `function A() { const [a, b] = useState(0 as number); const c = React.useReducer(r, { a: "é" }); useEffect(() => { useInner(); }); use(); user(); useA?.(); const e: T = useRef<T>(), f = useState<X>() as Y; }`,
  `import { useFoo } from "x"; import * as Foo from "y"; function A() { useFoo(); Foo.useBar(); useFoo(); } function B() { Foo.a.useB(); this.useX(); useFoo(); }`,
  `function A() { function useL() { useState(); } useL(); } function B(useP) { "use memo"; for (;;) useP(); }`,
  ...[
    "ActionState",
    "Callback",
    "Context",
    "DebugValue",
    "DeferredValue",
    "Effect",
    "EffectEvent",
    "FormState",
    "FormStatus",
    "Id",
    "ImperativeHandle",
  ]
    .concat("InsertionEffect", "LayoutEffect", "Memo", "Optimistic", "SyncExternalStore", "Transition")
    .map((name) => `function A() { React.use${name}(); }`),
  `const A = () => useState(); const b = { m() { useState(); }, n: () => { useState(); } }; class C { m() { useState(); } f = () => { useRef(); }; } useState();`,
  `const A = memo(forwardRef((p) => { useState(); })); export default memo(function B() { useState(); });`,
  `export const a = () => { useState(); }, b = function () { useRef(); };`,
  `function f() { if (x) { const A = () => { useState(); }; } return h(() => { useRef(); }, 1); }`,
  `x = h(g(1, () => { useRef(); })); (() => { useRef(); })(); y = a.b(() => { useRef(); }).c(); z = new W(() => { useRef(); });`,
  `const hoc = (W) => () => { useState(); return <W />; }; function g(a = () => { useRef(); }) {} for (;;) f(() => useRef());`,
  `// @refresh reset\nfunction A() { useState(); } function B() {}`,
];

/** A program's tree as JSON, without layout, and with generated names numbered in order. */
function shapeOf(code) {
  const names = new Map();
  const skipped = /^(start|end|loc|extra|\w*[cC]omments)$/;
  return JSON.stringify(parse(code, { sourceType: "module", plugins: ["jsx", "typescript"] }).program, (key, value) => {
    if (key === "name" && /^_(?:[cs]\d*|getJestObj)$/.test(value))
      return names.get(value) ?? names.set(value, names.size).get(value);
    return skipped.test(key) ? undefined : value;
  });
}

test("the built-in plugins give what the real ones give", async (t) => {
  const app = install(project(t, {}), dependencies);
  const requireThere = createRequire(app.at("package.json"));
  const babel = requireThere("@babel/core");
  const base = { cwd: app.root, filename: "a.tsx", envName: "development", presets: ["@babel/preset-typescript"] };
  const inNode = () => ({ visitor: { Program() {} } });
  const assertSame = (source, options) => {
    const expected = babel.transformSync(source, { ...base, ...options }).code;
    // The second is for a tree that comes back from plugins in JavaScript.
    for (const plugins of [options.plugins, [inNode, ...options.plugins]]) {
      const actual = shinar.transformSync(source, { ...base, ...options, plugins }).code;
      assert.ok(shapeOf(actual) === shapeOf(expected), `${source}\ngives\n${actual}\nand not\n${expected}`);
    }
  };

  await t.test("jest-hoist", () => {
    for (const source of HOISTED) assertSame(source, { plugins: ["jest-hoist"] });
    for (const compiler of [babel, shinar]) {
      for (const source of REFUSED)
        assert.throws(
          () => compiler.transformSync(source, { ...base, plugins: ["jest-hoist"] }),
          /out-of-scope|inline function/,
          source,
        );
    }
  });

  await t.test("Fast Refresh", () => {
    for (const source of REFRESHED)
      assertSame(source, { plugins: [["react-refresh/babel", { emitFullSignatures: true }]] });
    assertSame(`function A() { useState("é"); }`, {
      plugins: [["react-refresh/babel", { refreshReg: "a.b", refreshSig: "c" }]],
    });
    const typed = { presets: [], parserOpts: { plugins: ["typescript"] }, plugins: ["react-refresh/babel"] };
    assertSame(`namespace N { export const A = () => { useState(); }; export namespace M { function B() {} } }`, typed);
    assert.throws(
      () => shinar.transformSync("", { envName: "test", plugins: ["react-refresh/babel"] }),
      /environment is "test".*skipEnvCheck/,
    );
  });

  await t.test("they are known by name, path and function", () => {
    for (const name of ["babel-plugin-jest-hoist", "react-refresh/babel"]) {
      app.write(
        "babel.config.js",
        `module.exports = { plugins: [${JSON.stringify(name)}], overrides: [
        { test: "a.js", plugins: [require.resolve(${JSON.stringify(name)})] }, { test: "b.js", plugins: [require(${JSON.stringify(name)})] }] };`,
      );
      for (const file of ["a.js", "b.js", "c.js"])
        assert.deepEqual(app.shinar(["config", file]).stdout.match(/^ {2}(native|Node) .*? {2}\(/gm), [
          `  native  ${name}  (`,
        ]);
    }
  });

  await t.test("a preset that requires official packages does not load them", () => {
    app.write("preset.js", `module.exports = () => ({ presets: [require("@babel/preset-typescript").default] });`);
    app.write(
      "main.js",
      `console.log(require("shinar").transformSync("let a: T;", { filename: "a.ts", configFile: false, presets: ["./preset.js"] }).code);
      console.log(Object.keys(require.cache).some((file) => file.includes("preset-typescript")));
      console.log(require("@babel/core").transformSync("let b: T;", { filename: "a.ts", configFile: false, presets: ["./preset.js"] }).code);`,
    );
    assert.equal(exec(app, [process.execPath, "main.js"]), "let a;\nfalse\nlet b;\n");
  });
});

test("a mock takes along the constants that its own need, and an export stays one", () => {
  const source = `import "./a"; const late = log(0), size = 1; export const sizes = [size]; jest.mock("./a", () => sizes);`;
  const code = compile(source, { presets: [["@babel/preset-env", { targets: "ie 11" }], "jest"] });
  const host = `var exports = {}, made; function require(name) { return name === "./a" ? log(made()) : { jest: { mock: (_, factory) => (made = factory) } }; }`;
  assert.deepEqual(run(`${host}\n${code}\nlog(exports.sizes);`), ["[ 1 ]", "0", "[ 1 ]"]);
});

test("a function in the head of a loop, or in a namespace, is signed where its variable is in scope", () => {
  const source = `for (const a = () => useRef(); ; ) break; namespace N { export const A = () => useRef(); } log(typeof N.A);`;
  const code = compile(source, {
    filename: "a.ts",
    envName: "development",
    presets: ["@babel/preset-typescript"],
    plugins: ["react-refresh/babel"],
  });
  const globals = `var $RefreshSig$ = () => (value) => (log(typeof value), value), $RefreshReg$ = (value, name) => log(name, value === N.A);`;
  assert.deepEqual(run(globals + code), ["'function'", "'function'", "'function'", "'N$A' true"]);
});
