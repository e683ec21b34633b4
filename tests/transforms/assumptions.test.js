// Each assumption changes the output as Babel's does. babel.slow.test.js checks the expectations against Babel itself.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { transformSync } = require("../../js");
const { CASES, logsOf } = require("../support/assumptions.js");

for (const [name, { plain, assumed }] of Object.entries(CASES))
  test(name, () => assert.deepEqual(logsOf(name, transformSync), { plain, assumed }));
