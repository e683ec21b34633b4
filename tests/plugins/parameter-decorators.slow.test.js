// Decorators on parameters need a plugin from npm. Its output has to behave as that of tsc does.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const typescript = require("typescript");
const shinar = require("../../js");
const { run } = require("../support/index.js");
const { BABEL, installed } = require("../support/packages.js");

const SOURCE = `
  const inject = (token: string) => (target: any, key: unknown, index: number) => { log(token, key, index); };
  class Service {
    constructor(@inject("a") private a: number, @inject("b") public readonly b = 2, @inject("c") c?: number) { log(c); }
    sum(@inject("d") d: number) { return this.a + this.b + d; }
  }
  const service = new Service(1, undefined, 3);
  log(service.a, service.b, service.sum(4));`;

test("babel-plugin-parameter-decorator decorates a parameter property, which is still assigned", () => {
  const { root } = installed({
    ...BABEL,
    "@babel/plugin-proposal-decorators": "7.29.17",
    "babel-plugin-parameter-decorator": "1.0.16",
  });
  const expected = run(typescript.transpile(SOURCE, { experimentalDecorators: true }));
  assert.equal(expected.at(-1), "1 2 7");
  for (const targets of ["node 20", "ie 11"]) {
    const options = {
      cwd: root,
      filename: "service.ts",
      configFile: false,
      babelrc: false,
      presets: [["@babel/preset-env", { targets }], "@babel/preset-typescript"],
      plugins: [["@babel/plugin-proposal-decorators", { version: "legacy" }], "parameter-decorator"],
    };
    assert.deepEqual(run(shinar.transformSync(SOURCE, options).code), expected);
  }
});
