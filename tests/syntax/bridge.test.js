// The bridge gives plugins the tree that Babel would, and brings their edits back to the native tree.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const generate = require("@babel/generator").default;
const traverse = require("@babel/traverse").default;
const t = require("@babel/types");
const { transformSync } = require("../../js");
const { SAMPLES, SNIPPETS } = require("../support/samples.js");
const { assertSameProgram, assertSameTree, babelTree, optionsFor } = require("../support/trees.js");

const withPlugin = (sample, plugin) => transformSync(sample.code, { ...optionsFor(sample), plugins: [() => plugin] });

for (const [group, samples] of Object.entries(SAMPLES)) {
  test(`${group}: a plugin sees Babel's tree, and changes nothing by looking`, () => {
    for (const sample of samples) {
      let calls = 0;
      const pre = ({ ast }) => {
        calls++;
        assertSameTree(ast.program, babelTree(sample.code, sample).program, sample.name);
      };
      assert.equal(withPlugin(sample, { pre }).code, withPlugin(sample, {}).code);
      assert.equal(calls, 1);
    }
  });
}

/** Each edit is made directly on the objects, for every node of every snippet. */
const EDITS = {
  "renaming identifiers": (node) => {
    if (t.isIdentifier(node) && /^[a-e]$/.test(node.name)) node.name += "é";
  },
  "changing the values of literals": (node) => {
    if (t.isStringLiteral(node)) node.value += '"\n😀';
    if (t.isNumericLiteral(node)) node.value += 0.5;
  },
  "changing operators and flags": (node) => {
    if (t.isBinaryExpression(node) && t.isExpression(node.left)) node.operator = "*";
    if (t.isFunctionDeclaration(node) && node.generator) node.async = true;
    if (t.isVariableDeclaration(node, { kind: "const" })) node.kind = "let";
  },
  "swapping children": (node) => {
    if (t.isBinary(node) && t.isExpression(node.left)) [node.left, node.right] = [node.right, node.left];
    if (t.isConditionalExpression(node)) [node.test, node.alternate] = [node.alternate, node.test];
  },
  "changing lists in place": (node) => {
    if (t.isCallExpression(node) && !t.isImport(node.callee)) node.arguments.unshift(t.nullLiteral());
    if (t.isArrayExpression(node)) node.elements.reverse();
    if (t.isObjectExpression(node)) node.properties.pop();
  },
  "filling and emptying optional fields": (node) => {
    if (t.isReturnStatement(node)) node.argument = node.argument ? null : t.thisExpression();
    if (t.isIfStatement(node)) node.alternate = node.alternate ? null : t.debuggerStatement();
    if (t.isFunction(node)) node.returnType = null;
  },
  "putting one node in two places": (node) => {
    if (t.isExpressionStatement(node)) node.expression = t.arrayExpression([node.expression, node.expression]);
  },
  "replacing everything by copies": (node) => {
    if (t.isProgram(node)) node.body = node.body.map((statement) => t.cloneNode(statement, true, true));
  },
};

for (const [name, edit] of Object.entries(EDITS)) {
  test(`${name} gives the program that Babel prints`, () => {
    const editAll = (program) => t.traverse(program, { exit: edit });
    let changed = 0;
    for (const sample of Object.values(SNIPPETS).flat()) {
      // The strings of JSX have no escapes, so they cannot hold every value.
      if (sample.plugins?.includes("jsx") && name.includes("literals")) continue;
      // Babel's generator prints the first as `a<B>?.()`, and throws on the second.
      if (["a?.<B>();", "type A = 2n;"].includes(sample.code)) continue;
      const tree = babelTree(sample.code, sample);
      const before = generate(tree).code;
      editAll(tree.program);
      const expected = generate(tree).code;
      changed += expected !== before;
      const { code } = withPlugin(sample, { visitor: { Program: ({ node }) => editAll(node) } });
      const lenient = { errorRecovery: true };
      assertSameProgram(babelTree(code, sample, lenient).program, babelTree(expected, sample, lenient).program, code);
    }
    assert.ok(changed > 0);
  });
}

test("edits through paths give the program that Babel's traversal gives", () => {
  const visitor = () => ({
    ThrowStatement: (path) => path.remove(),
    ReturnStatement: { exit: (path) => void path.insertBefore(t.expressionStatement(t.identifier("leaving"))) },
    NullLiteral: (path) => void path.replaceWith(t.unaryExpression("void", t.numericLiteral(0))),
    ClassBody: (path) => void path.pushContainer("body", t.classProperty(t.identifier("added"))),
    Function(path) {
      const [first] = path.node.params;
      if (t.isIdentifier(first)) path.scope.rename(first.name, `${first.name}Renamed`);
    },
  });
  for (const sample of SAMPLES.three) {
    const tree = babelTree(sample.code, sample);
    traverse(tree, visitor());
    const { code } = withPlugin(sample, { visitor: visitor() });
    assertSameProgram(babelTree(code, sample), babelTree(generate(tree).code, sample), sample.name);
  }
});
