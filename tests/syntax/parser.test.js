// The parser accepts and refuses what `@babel/parser` does, and gives the same tree.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const t = require("@babel/types");
const { parseSync } = require("../../js");
const { SAMPLES, SNIPPETS, programs } = require("../support/samples.js");
const { assertSameTree, babelTree, optionsFor } = require("../support/trees.js");

for (const [group, samples] of Object.entries(SAMPLES)) {
  test(`the trees of ${group}`, () => {
    for (const sample of samples)
      assertSameTree(parseSync(sample.code, optionsFor(sample)), babelTree(sample.code, sample), sample.name);
  });
}

const snippets = Object.values(SNIPPETS).flat();

test("the snippets have every kind of node of JavaScript, JSX, TypeScript and Flow", () => {
  const met = new Set();
  for (const sample of snippets) t.traverseFast(babelTree(sample.code, sample), (node) => void met.add(node.type));
  const kinds = ["Standardized", "JSX", "TypeScript", "Flow"].flatMap((alias) => t.FLIPPED_ALIAS_KEYS[alias]);
  // These come only with an option, or are not visited, or are Babel 8's.
  const others = [
    "ImportExpression",
    "InterpreterDirective",
    "ParenthesizedExpression",
    "TSEnumBody",
    "TSTemplateLiteralType",
  ];
  assert.deepEqual(kinds.filter((kind) => !met.has(kind)).sort(), others);
});

for (const option of ["createParenthesizedExpressions", "createImportExpressions"]) {
  test(`the option ${option}`, () => {
    for (const sample of snippets) {
      const on = { [option]: true };
      assertSameTree(parseSync(sample.code, optionsFor(sample, on)), babelTree(sample.code, sample, on), sample.name);
    }
  });
}

test("the option ranges", () => {
  for (const sample of snippets) {
    const tree = parseSync(sample.code, optionsFor(sample, { ranges: true }));
    t.traverseFast(tree, (node) => assert.deepEqual(node.range, [node.start, node.end]));
  }
});

// Inside types, a few tokens are not Babel's: `this` as a parameter is a keyword, and Flow's `{|` is two tokens.
test("tokens, outside types", () => {
  const outline = ({ tokens }) => tokens.map(({ type, value, start, end }) => [type.label ?? type, value, start, end]);
  for (const sample of [...SNIPPETS.scripts, ...SNIPPETS.modules, ...SNIPPETS.proposals, ...SNIPPETS.JSX]) {
    const actual = outline(parseSync(sample.code, optionsFor(sample, { tokens: true })));
    assertSameTree(actual, outline(babelTree(sample.code, sample, { tokens: true })), sample.name);
  }
});

test("positions count every kind of line break, and UTF-16 units", () => {
  for (const lineBreak of ["\r\n", "\r", "\u2028", "\u2029"]) {
    const code = `"é😀";${lineBreak}a /* ${lineBreak} */ + \`${lineBreak}\${b}\`; // c${lineBreak}\td;`;
    assertSameTree(parseSync(code, optionsFor({})), babelTree(code), code);
  }
});

const accepts = (parse) => {
  try {
    return Boolean(parse());
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    assert.equal(typeof error.loc.index, "number");
    return false;
  }
};

const INVALID = [
  [
    { sourceType: "script" },
    programs`
      1_;
      0b2;
      1n.5;
      3in a;
      "\u{110000}";
      "a⏎b";
      ´\01´;
      /a/gg;
      /* a
      v\u0061r a;
      a ?? b || c;
      -a ** b;
      a?.b = c;
      a?.b´c´;
      new a?.b();
      a + b = c;
      ({ a = 1 });
      ({ __proto__: a, __proto__: b });
      ({ get a(b) {} });
      [...a, b] = c;
      ([a]) = b;
      (a, a) => {};
      a⏎=> b;
      async (a = await b) => {};
      function* a(b = yield) {}
      function a(b = 1) { "use strict"; }
      function a(eval) { "use strict"; }
      "use strict"; 017;
      "use strict"; with (a);
      "use strict"; delete a;
      let a; var a;
      let let;
      const a;
      try {} catch (a) { let a; }
      for (let a = 1 of b);
      for (async of b);
      if (a) class B {}
      while (a) function b() {}
      a: a: b;
      break;
      a: { continue a; }
      return;
      throw⏎a;
      switch (a) { default: default: }
      new.target;
      super.a;
      class A { constructor() { super(); } }
      class A { constructor() {} constructor() {} }
      class A { #a; #a; }
      class A { b() { this.#a; } }
      class A { a = arguments; }
      class A { static prototype() {} }
      import a from "a";
      import.meta;
      a: b as C;
      <a />;
    `,
  ],
  [
    {},
    programs`
      export { a };
      export default 1; export default 2;
      import { a, a } from "a";
      import { "a" } from "a";
      { import a from "a"; }
      var await;
      function a() { await b; }
      @a class B {}
    `,
  ],
  [
    { plugins: ["jsx"] },
    programs`
      <a></b>;
      <a /><b />;
      <a b={} />;
      <a.b:c />;
    `,
  ],
  [
    { plugins: ["typescript"] },
    programs`
      class A { abstract b(); }
      class A { readonly b() {} }
      class A { static public b; }
      class A { b(private c) {} }
      declare function a() {}
      declare let a: B = 1;
      type A = [B?, C];
      type A<> = B;
      type A = 1; type A = 2;
      import type A, { B } from "a";
      a<B>.c;
    `,
  ],
  [
    { plugins: ["flow"] },
    programs`
      type A = {| ... |};
      type number = B;
      class A { +b() {} }
      enum A { b }
      enum A { B = 1, C = "c" }
      a(b: C);
    `,
  ],
];

test("invalid programs are refused", () => {
  for (const [syntax, codes] of INVALID) {
    for (const code of codes) {
      assert.ok(!accepts(() => babelTree(code, syntax)), `Babel accepts ${code}`);
      assert.ok(!accepts(() => parseSync(code, optionsFor(syntax))), `shinar accepts ${code}`);
    }
  }
});

/** Odd corners of the grammars of types, where the two parsers are known to disagree. */
const DISAGREEMENTS = [/<in out +extends/, /declare module +;/, /a\?\.<B \(/, /<T >\(a: T\) =>/, /import typeof +from/];

test("a snippet that has lost one token is accepted only if Babel accepts it", () => {
  const disagreements = [];
  for (const sample of snippets) {
    for (const { start, end } of babelTree(sample.code, sample, { tokens: true }).tokens) {
      const code = `${sample.code.slice(0, start)} ${sample.code.slice(end)}`;
      if (DISAGREEMENTS.some((pattern) => pattern.test(code))) continue;
      const isAccepted = accepts(() => parseSync(code, optionsFor(sample)));
      if (isAccepted !== accepts(() => babelTree(code, sample))) disagreements.push({ code, isAccepted });
    }
  }
  assert.deepEqual(disagreements, []);
});

test("each option that allows more does so", () => {
  for (const [option, code, sourceType] of [
    ["allowAwaitOutsideFunction", "await a;", "script"],
    ["allowYieldOutsideFunction", "yield a;", "script"],
    ["allowReturnOutsideFunction", "return;", "script"],
    ["allowNewTargetOutsideFunction", "new.target;", "script"],
    ["allowSuperOutsideMethod", "super.a;", "script"],
    ["allowImportExportEverywhere", "{ import 'a'; }", "module"],
    ["allowUndeclaredExports", "export { a };", "module"],
  ]) {
    assert.throws(() => parseSync(code, optionsFor({ sourceType })), { code: "BABEL_PARSE_ERROR" }, option);
    const on = { [option]: true };
    assertSameTree(parseSync(code, optionsFor({ sourceType }, on)), babelTree(code, { sourceType }, on), option);
  }
});
