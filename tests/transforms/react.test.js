"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const ts = require("typescript");
const { compile, run } = require("../support/index.js");

const jsx = (source, options = {}) =>
  compile(source, { filename: "/a.jsx", presets: [["@babel/preset-react", options]] });

const PROGRAM = `
  const A = { B: "b" }, C = "c", rest = { d: 1, key: "spread" };
  log(<div a="x &amp; y" data-b='"' c {...rest} e={<C />}>
    홀홀 &lt;&#x1F600;&nbsp;
    next {/* nothing */} {1} <A.B key="k" />
    <></>
  </div>, <a {...rest} key="last">{2}</a>, <b>  </b>);`;

/** Runs a compiled module with a React whose functions only record their arguments. */
function elementsOf(code) {
  const call =
    (name) =>
    (...values) => [name, ...values];
  const React = { createElement: call("createElement"), jsx: call("jsx"), jsxs: call("jsxs"), Fragment: "Fragment" };
  return run(code, { React, require: () => React, exports: {} });
}

for (const [runtime, mode] of [
  ["classic", ts.JsxEmit.React],
  ["automatic", ts.JsxEmit.ReactJSX],
]) {
  test(`the ${runtime} runtime gets the arguments that tsc gives it`, () => {
    const compilerOptions = { jsx: mode, module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
    const expected = elementsOf(
      ts.transpileModule(`${PROGRAM} export {}`, { fileName: "a.tsx", compilerOptions }).outputText,
    );
    const presets = [
      ["@babel/preset-env", { targets: "ie 11" }],
      ["@babel/preset-react", { runtime }],
    ];
    assert.deepEqual(elementsOf(compile(PROGRAM, { presets })), expected);
  });
}

test("calls are marked as pure, unless another library makes them", () => {
  assert.equal(
    jsx("const App = () => <div>홀홀</div>;"),
    'const App = () => /*#__PURE__*/React.createElement("div", null, "홀홀");',
  );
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
  assert.deepEqual(run(jsx("\nlog(<a />)", { development: true }), { React }), [
    "{ fileName: '/a.jsx', lineNumber: 2, columnNumber: 5 }",
  ]);
});

test("development mode takes the position from the opening tag, and gives none if a plugin has made that", () => {
  const wrap = ({ types: t }) => ({
    visitor: {
      Program({ node }) {
        const call = node.body[0].expression;
        const made = t.jsxOpeningElement(t.jsxIdentifier("b"), [], true);
        call.arguments = [call.arguments[0].openingElement, made].map((tag) => t.jsxElement(tag, null, []));
      },
    },
  });
  const code = compile("log(<a />)", { presets: [["@babel/preset-react", { development: true }]], plugins: [wrap] });
  const React = { createElement: (_, props) => props.__source?.columnNumber };
  assert.deepEqual(run(code, { React }), ["5 undefined"]);
});

test("classes get a display name", () => {
  assert.deepEqual(run(jsx("var A = createReactClass({}); log(A)"), { createReactClass: (spec) => spec }), [
    "{ displayName: 'A' }",
  ]);
});

test("what React cannot take is refused", () => {
  assert.throws(() => jsx("<a:b />"), /throwIfNamespace/);
  assert.throws(() => jsx("<a>{...b}</a>"), /spread children/);
  assert.throws(() => jsx("<a></b>"), /closing tag `<\/a>`/);
});

test("elements inside children, attributes and expressions each keep their own props and children", () => {
  const source = `const A = "A"; log(<A a={<b c="1">x{<i />}</b>} d=<u>y</u> key="k"><p e="2">{[1].map((n) => <q key={n}>{n}</q>)}<>z</></p >w</A>);`;
  const expected = ts.transpileModule(source, {
    compilerOptions: { jsx: ts.JsxEmit.React, target: ts.ScriptTarget.ES2022 },
  }).outputText;
  assert.deepEqual(elementsOf(jsx(source)), elementsOf(expected));
});

test("a plugin may put an expression in a tag, and anything else that is out of place is an error", () => {
  // The second visitor has JSX compiled during the traversal.
  for (const others of [{}, { CallExpression() {} }]) {
    const edit = (change) => {
      const plugin = ({ types }) => ({
        visitor: {
          ...others,
          Program: ({ node }) => void change(node.body[1].expression.arguments[0].openingElement, types),
        },
      });
      return elementsOf(
        compile(`const A = { b: 1 }; log(<a b="c" />);`, { presets: ["@babel/preset-react"], plugins: [plugin] }),
      ).join();
    };
    assert.match(
      edit((tag, t) => (tag.name = t.identifier("A"))),
      /'createElement', \{ b: 1 \},/,
    );
    assert.match(
      edit((tag, t) => (tag.name = t.identifier("i"))),
      /'createElement', 'i',/,
    );
    assert.match(
      edit((tag, t) => (tag.name = t.memberExpression(t.identifier("A"), t.identifier("b")))),
      /'createElement', 1,/,
    );
    assert.throws(
      () => edit((tag, t) => (tag.name = t.returnStatement())),
      /type ReturnStatement where none can stand/,
    );
    assert.throws(() => edit((tag) => (tag.name = null)), /A JSXOpeningElement has null for its name/);
    assert.throws(
      () => edit((tag, t) => (tag.attributes[0].name = t.nullLiteral())),
      /type NullLiteral where none can stand/,
    );
    assert.throws(() => edit((tag, t) => tag.attributes.push(t.returnStatement())), /where none can stand/);
  }
});
