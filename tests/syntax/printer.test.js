// What the printer writes is the program that it was given, as `@babel/parser` reads it.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const t = require("@babel/types");
const { TraceMap, originalPositionFor } = require("@jridgewell/trace-mapping");
const { transformFromAstSync, transformSync } = require("../../js");
const { PACKAGES, SAMPLES, programs } = require("../support/samples.js");
const { assertSameProgram, babelTree, optionsFor } = require("../support/trees.js");

const print = (sample, options) => transformSync(sample.code, { ...optionsFor(sample), ...options });

/** Prints a tree that has no source to copy from, and no parentheses. */
function printBare(tree, sample, options) {
  t.traverseFast(tree, (node) => void delete node.extra?.parenthesized);
  t.removePropertiesDeep(tree);
  return transformFromAstSync(tree, "", { ...optionsFor(sample), ...options }).code;
}

function reparse(code, sample) {
  try {
    return babelTree(code, sample);
  } catch (error) {
    assert.fail(`The output does not parse: ${error.message}\n${code.slice(0, 2000)}`);
  }
}

/** A comment that is alone between parentheses is left out: a function that is printed from its fields loses it. */
const commentsOf = (tree, code) =>
  tree.comments
    .filter(
      ({ start, end }) => !(code.slice(0, start).trimEnd().endsWith("(") && code.slice(end).trimStart()[0] === ")"),
    )
    .map((comment) => comment.value.replace(/\s+/g, " "));

for (const [group, samples] of Object.entries(SAMPLES)) {
  test(`${group}: untouched code is copied`, () => {
    for (const sample of samples) assert.equal(print(sample).code.trim(), sample.code.trim());
  });

  test(`${group}: each style of printing keeps the program, and the comments that it should`, () => {
    for (const sample of samples) {
      const expected = babelTree(sample.code, sample);
      const comments = commentsOf(expected, sample.code);
      for (const [options, kept] of [
        [{ compact: true }, comments],
        [{ retainLines: true }, comments],
        [{ comments: false }, comments.filter((text) => /@license|@preserve/.test(text))],
      ]) {
        const { code } = print(sample, options);
        const actual = reparse(code, sample);
        assertSameProgram(actual, expected, code);
        assert.deepEqual(commentsOf(actual, code), kept, code);
      }
    }
  });

  test(`${group}: a tree without a source is printed from its fields`, () => {
    for (const sample of samples) {
      const code = printBare(babelTree(sample.code, sample), sample);
      assertSameProgram(reparse(code, sample), babelTree(sample.code, sample), code);
    }
  });
}

/** Places for an expression, which stands where `X` is. */
const PLACES = programs`
  X; X.a; X[a]; X(); X?.a; X?.(); X´a´; new X(); new X.a(); a(X); [...X]; ({ a: X, [X]: b });
  -X; typeof X; await X; yield X; X ** a; a ** X; X * a; a * X; X - a; a - X; a + X; a / X; X < a; X in a; a + X in b;
  X && a; a && X; X || a; a || X; X ?? a; a ?? X; X ? a : b; a ? X : X; a = X; X.a = b;
  () => X; () => X.a; (class extends X {}); (class { a = X; }); var b = X; return X; throw X;
  for (X;;); for (var c = X;;); for (a = () => X;;); for (X.a in X); for (X.a of X);
  X as A; X!; <A>X; X<A>();
`;
const EXPRESSIONS =
  `a | 1 | 1.5 | "a" | /a/ | {} | { a } = b | [] | function () {} | async function () {} | class {} | () => {}
  | async a => b | a, b | a = b | a ? b : c | a ?? b | a||b | a && b | a in b | a < b | a - b | a * b | a ** b | -a | +a
  | --a | a++ | void a | a() | a().b | a?.b | a?.() | new a | new a() | import("a") | a\`b\` | a as B | <B>a | a!`.split(
    /\s\| /,
  );

test("every kind of expression gets the parentheses that it needs in every place", () => {
  const sample = { sourceType: "script", plugins: ["typescript"] };
  for (const expression of EXPRESSIONS) {
    const source = `async function* f() { ${PLACES.join("\n").replaceAll("X", `(${expression})`)} }`;
    for (const compact of [false, true]) {
      const code = printBare(babelTree(source, sample), sample, { compact });
      assertSameProgram(reparse(code, sample), babelTree(source, sample), code);
    }
  }
});

test("a source map leads each variable back to its place", () => {
  const identifiersOf = (tree) => {
    const found = [];
    t.traverseFast(tree, (node) => void (node.type === "Identifier" && found.push(node)));
    return found;
  };
  for (const sample of [...PACKAGES.three, ...PACKAGES["core-js"]]) {
    const origins = identifiersOf(babelTree(sample.code, sample));
    for (const compact of [false, true]) {
      const { code, map } = print(sample, { compact, sourceMaps: true });
      const traced = new TraceMap(map);
      identifiersOf(babelTree(code, sample)).forEach(({ name, loc }, index) => {
        const { line, column } = originalPositionFor(traced, loc.start);
        const { start } = origins[index].loc;
        assert.deepEqual([line, column], [start.line, start.column], `${name} in ${sample.name}`);
      });
    }
  }
});
