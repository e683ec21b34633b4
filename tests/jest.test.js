// `shinar/jest` in Jest.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { example, exec, sharing, wordPlugin } = require("./toolchain.js");

const jest = (app, args = [], options = undefined) =>
  exec(
    app,
    [process.execPath, "node_modules/jest/bin/jest.js", "--runInBand", "--cacheDirectory", app.at(".cache"), ...args],
    options,
  );

test("shinar/jest", async (t) => {
  const installed = example(t, "jest");
  const transform = { "\\.[jt]sx?$": "shinar/jest" };
  const configured = {
    "package.json": { jest: { transform } },
    "babel.config.json": installed.read("babel.config.json"),
  };

  await t.test("the example passes, and its coverage is by the lines of the source", () => {
    assert.match(jest(installed, ["--coverage", "--coverageReporters=json"]), /Tests: +2 passed/);
    const files = Object.values(JSON.parse(installed.read("coverage/coverage-final.json")));
    const counts = files.map(({ statementMap, s }) =>
      Object.keys(s).map((id) => `line ${statementMap[id].start.line}: ${s[id]}`),
    );
    assert.deepEqual(counts, [
      ["line 5: 2", "line 5: 3"],
      ["line 1: 1", "line 1: 1"],
    ]);
  });

  await t.test("a failure is shown at its place in the source, and an ignored file is an error", (t) => {
    const app = sharing(t, installed, {
      ...configured,
      ".babelignore": "b.test.js",
      "a.test.ts": `import "node:fs";\ninterface A {\n}\ntest("a", () => {\n  expect(1 as A).toBe(2);\n});\njest.mock("node:fs");`,
      "b.test.js": "",
    });
    const output = jest(app, [], { fails: true });
    assert.match(output, /a\.test\.ts:5:18/);
    assert.match(output, /ignores .*b\.test\.js/);
  });

  await t.test("ESM mode keeps modules", (t) => {
    const app = sharing(t, installed, {
      ...configured,
      "package.json": { type: "module", jest: { transform, extensionsToTreatAsEsm: [".ts"] } },
      "real.ts": "export const value: number = 1;",
      "a.test.ts": `import { jest } from "@jest/globals";
        jest.mock("node:os");
        jest.unstable_mockModule("./real", () => ({ value: 2 }));
        const { value } = await import("./real");
        test("a", () => expect([value, typeof import.meta.url]).toEqual([2, "string"]));`,
    });
    assert.match(jest(app, [], { env: { NODE_OPTIONS: "--experimental-vm-modules" } }), /1 passed/);
  });

  await t.test("Jest's cache is used until a plugin, a config or a wrapper changes", (t) => {
    const wrapper = (word) =>
      `module.exports = require("shinar/jest").default.createTransformer({ plugins: [["./plugin.js", { word: () => "${word}" }]] });`;
    const plugin = (suffix) => wordPlugin(`options.word() + "${suffix}"`, `process.stdout.write("<compiled>")`);
    const app = sharing(t, installed, {
      "package.json": { jest: { transform: { "\\.js$": "./wrapper.js" } } },
      "wrapper.js": wrapper("a"),
      "plugin.js": plugin(1),
      "a.test.js": `test("a", () => void process.stdout.write("<" + "WORD" + (() => {}).hasOwnProperty("prototype") + ">"));`,
    });
    const marks = () => jest(app).match(/<\w+>/g).join("");
    assert.deepEqual([marks(), marks()], ["<compiled><a1false>", "<a1false>"]);
    app.write("plugin.js", plugin(2));
    assert.equal(marks(), "<compiled><a2false>");
    app.write("wrapper.js", wrapper("b"));
    assert.equal(marks(), "<compiled><b2false>");
    app.write(".babelrc", { presets: ["@babel/preset-env"] });
    assert.equal(marks(), "<compiled><b2true>");
  });
});
