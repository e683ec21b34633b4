// Babel itself as the judge of the assumptions, and of TypeScript on real code.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const shinar = require("../../js");
const { CASES, logsOf } = require("../support/assumptions.js");
const { BABEL, installed } = require("../support/packages.js");
const { PACKAGES } = require("../support/samples.js");
const { assertSameProgram, babelTree } = require("../support/trees.js");

const reference = installed(BABEL);
const babel = reference.require("@babel/core");

test("there is a case for each of Babel's assumptions", () => {
  const { assumptionsNames } = reference.require("@babel/core/lib/config/validation/options.js");
  assert.deepEqual(Object.keys(CASES), [...assumptionsNames].sort());
});

for (const [name, { plain, assumed }] of Object.entries(CASES)) {
  test(`Babel does what is expected of ${name}`, () =>
    assert.deepEqual(logsOf(name, babel.transformSync, { cwd: reference.root }), { plain, assumed }));
}

for (const options of [{}, { onlyRemoveTypeImports: true }, { allowDeclareFields: true }]) {
  test(`rxjs without its types is the program that Babel makes, with ${JSON.stringify(options)}`, () => {
    const presets = [["@babel/preset-typescript", options]];
    for (const { name, code } of PACKAGES.rxjs) {
      const settings = { cwd: reference.root, filename: name, configFile: false, babelrc: false, presets };
      const [actual, expected] = [shinar, babel].map((it) => babelTree(it.transformSync(code, settings).code));
      assertSameProgram(actual, expected, name);
    }
  });
}
