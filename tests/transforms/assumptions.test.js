// Each assumption changes the output as Babel's does. babel.slow.test.js checks the expectations against Babel itself.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { transformSync } = require("../../js");
const { CASES, logsOf } = require("../support/assumptions.js");
const { compile, run } = require("../support/index.js");

for (const [name, { plain, assumed }] of Object.entries(CASES))
  test(name, () => assert.deepEqual(logsOf(name, transformSync), { plain, assumed }));

test("a loose `for-of` takes any iterable, even if iterables are assumed to be arrays", () => {
  const options = { assumptions: { iterableIsArray: true }, presets: [["@babel/env", { loose: true }]] };
  assert.deepEqual(run(compile("for (const a of new Set([1, 2])) log(a);", options)), ["1", "2"]);
});

test("a loose spread takes the items that an array has before the next element changes it", () => {
  const source = "const a = [1]; log([...a, a.push(2), ...a].join(), Math.max(...a, -a.push(9)));";
  assert.deepEqual(run(compile(source, { plugins: [["@babel/transform-spread", { loose: true }]] })), run(source));
});

test("an object's rest keeps its symbols unless the transform that lowers the pattern is loose", () => {
  const source = "const { a, ...rest } = { [Symbol()]: 1 }; log(Object.getOwnPropertySymbols(rest).length);";
  const plugins = [["@babel/transform-object-rest-spread", { loose: true }]];
  assert.deepEqual(run(compile(source, { plugins })), ["0"]);
  assert.deepEqual(run(compile(source, { plugins, presets: ["@babel/env"] })), ["1"]);
});
