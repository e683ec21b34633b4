"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const ts = require("typescript");
const { compile, run } = require("./support.js");

const jsx = (source, options = {}) => compile(source, { filename: "/a.jsx", presets: [["@babel/preset-react", options]] });

const PROGRAM = `
  const A = { B: "b" }, C = "c", rest = { d: 1, key: "spread" };
  log(<div a="x &amp; y" data-b='"' c {...rest} e={<C />}>
    홀홀 &lt;&#x1F600;&nbsp;
    next {/* nothing */} {1} <A.B key="k" />
    <></>
  </div>, <a {...rest} key="last">{2}</a>, <b>  </b>);`;

/** Runs a compiled module with a React whose functions only record their arguments. */
function elementsOf(code) {
  const call = (name) => (...values) => [name, ...values];
  const React = { createElement: call("createElement"), jsx: call("jsx"), jsxs: call("jsxs"), Fragment: "Fragment" };
  return run(code, { React, require: () => React, exports: {} });
}

for (const [runtime, mode] of [["classic", ts.JsxEmit.React], ["automatic", ts.JsxEmit.ReactJSX]]) {
  test(`the ${runtime} runtime gets the arguments that tsc gives it`, () => {
    const compilerOptions = { jsx: mode, module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
    const expected = elementsOf(ts.transpileModule(`${PROGRAM} export {}`, { fileName: "a.tsx", compilerOptions }).outputText);
    const presets = [["@babel/preset-env", { targets: "ie 11" }], ["@babel/preset-react", { runtime }]];
    assert.deepEqual(elementsOf(compile(PROGRAM, { presets })), expected);
  });
}

test("calls are marked as pure, unless another library makes them", () => {
  assert.equal(jsx("const App = () => <div>홀홀</div>;"), 'const App = () => /*#__PURE__*/React.createElement("div", null, "홀홀");');
  assert.doesNotMatch(jsx("/** @jsx h */ <a />"), /PURE|React/);
  const code = jsx('import { memo } from "react"; memo(A); (memo) => memo(B);');
  assert.deepEqual(code.match(/(\/\*#__PURE__\*\/)?memo\(/g), ["/*#__PURE__*/memo(", "memo("]);
});

test("the runtime is imported after the file's own imports", () => {
  const code = jsx('/** @jsxImportSource preact */ import "polyfill"; <a />', { runtime: "automatic" });
  assert.match(code, /import "polyfill";\nimport \{ jsx as _jsx \} from "preact\/jsx-runtime";/);
});

test("development mode tells where each element is", () => {
  const React = { createElement: (_, props) => props.__source };
  assert.deepEqual(run(jsx("\nlog(<a />)", { development: true }), { React }), ["{ fileName: '/a.jsx', lineNumber: 2, columnNumber: 5 }"]);
});

test("classes get a display name", () => {
  assert.deepEqual(run(jsx("var A = createReactClass({}); log(A)"), { createReactClass: (spec) => spec }), ["{ displayName: 'A' }"]);
});

test("what React cannot take is refused", () => {
  assert.throws(() => jsx("<a:b />"), /throwIfNamespace/);
  assert.throws(() => jsx("<a>{...b}</a>"), /spread children/);
  assert.throws(() => jsx("<a></b>"), /closing tag `<\/a>`/);
});
