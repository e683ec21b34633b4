// `shinar/jest` in Jest.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { project } = require("../support/index.js");
const { example, exec, install, sharing, wordPlugin } = require("../support/toolchain.js");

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

  await t.test("coverage is the same as with babel-jest, also for a file that no test loads", (t) => {
    const reports = ["shinar/jest", "babel-jest"].map((transformer) => {
      const app = sharing(t, installed, {
        "package.json": { jest: { transform: { "\\.js$": transformer }, collectCoverageFrom: ["src/*.js"] } },
        "src/used.js": "exports.sign = (n = 0) => (n < 0 ? -1 : n && 1);",
        "src/unused.js": "if (a) b();",
        "a.test.js": `test("a", () => expect(require("./src/used.js").sign(2)).toBe(1));`,
      });
      jest(app, ["--coverage", "--coverageReporters=lcovonly"]);
      return app.read("coverage/lcov.info");
    });
    assert.match(reports[0], /SF:src.unused\.js/);
    assert.equal(reports[0], reports[1]);
  });

  await t.test("coverage counts files of every extension", (t) => {
    const names = ["a.mts", "b.cts", "c.es6"];
    const moduleFileExtensions = ["js", "mts", "cts", "es6"];
    const app = sharing(t, installed, {
      ...configured,
      "package.json": { jest: { transform: { "\\.(js|[cm]ts|es6)$": "shinar/jest" }, moduleFileExtensions } },
      ...Object.fromEntries(names.map((name) => [name, "console.assert(true);"])),
      "a.test.js": `test("a", () => { ${names.map((name) => `require("./${name}");`).join(" ")} });`,
    });
    jest(app, ["--coverage", "--coverageReporters=json"]);
    const counts = Object.values(JSON.parse(app.read("coverage/coverage-final.json"))).map(({ path, s }) => [path, s]);
    assert.deepEqual(
      counts,
      names.map((name) => [app.at(name), { 0: 1 }]),
    );
  });

  const visit = `process.stdout.write("<compiled>")`;
  const define = `(word) => () => ({ visitor: { StringLiteral({ node }) { if (node.value === "WORD") { ${visit}; node.value = word; delete node.extra; } } } })`;
  const listed = { ".babelrc": { plugins: ["./plugin.js"] } };
  const readers = {
    "a config reads a variable": { "babel.config.js": `module.exports = { plugins: [(${define})(process.env.V)] };` },
    "a config that is an ES module does": {
      "babel.config.mjs": `import { env } from "node:process"; export default { plugins: [(${define})(env.V)] };`,
    },
    "a wrapper does": {
      "package.json": { jest: { transform: { "\\.js$": "./wrapper.js" } } },
      "wrapper.js": `module.exports = require("shinar/jest").createTransformer({ plugins: [(${define})(process.env.V)] });`,
    },
    "a plugin's factory does": { ...listed, "plugin.js": `module.exports = () => (${define})(process.env.V)();` },
    "a visitor does": { ...listed, "plugin.js": wordPlugin("process.env.V", visit) },
    "a visitor reads a file": {
      ...listed,
      "plugin.js": wordPlugin(`require("fs").readFileSync("v.txt", "utf8")`, visit),
    },
  };
  for (const [name, files] of Object.entries(readers)) {
    await t.test(`Jest's cache follows the value when ${name}`, (t) => {
      const app = sharing(t, installed, {
        "package.json": configured["package.json"],
        "a.test.js": `test("a", () => void process.stdout.write("<" + "WORD" + ">"));`,
        ...files,
      });
      const marks = (V) => {
        app.write("v.txt", V);
        return jest(app, [], { env: name.endsWith("file") ? {} : { V } })
          .match(/<\w+>/g)
          .join("");
      };
      assert.deepEqual(["1", "2", "1"].map(marks), ["<compiled><1>", "<compiled><2>", "<1>"]);
    });
  }

  const command = `String(require("child_process").execFileSync(process.execPath, ["-p", "process.pid"])).trim()`;
  const packaged = (code) => ({
    ".babelrc": { plugins: ["./vendor/node_modules/stamp/index.js"] },
    "vendor/node_modules/stamp/package.json": { name: "stamp", version: "1.0.0" },
    "vendor/node_modules/stamp/index.js": code,
  });
  const unrepeatable = {
    "a config runs a command": { "babel.config.js": `module.exports = { plugins: [(${define})(${command})] };` },
    "a visitor reads the clock": { ...listed, "plugin.js": wordPlugin("String(+new Date())", visit) },
    "a visitor runs a command": { ...listed, "plugin.js": wordPlugin(command, visit) },
    "a package's visitor reads the clock": packaged(wordPlugin("String(+new Date())", visit)),
    "a package reads the clock as it loads": packaged(`const now = Date.now(); ${wordPlugin("String(now)", visit)}`),
    "a package's factory makes a random value": packaged(
      `module.exports = () => (${define})(String(Math.random()).slice(2))();`,
    ),
  };
  for (const [name, files] of Object.entries(unrepeatable)) {
    await t.test(`Jest's cache is not used when ${name}`, (t) => {
      const app = sharing(t, installed, {
        "package.json": configured["package.json"],
        "a.test.js": `test("a", () => void process.stdout.write("<" + "WORD" + ">"));`,
        ...files,
      });
      const value = () => /<\d+>/.exec(jest(app, []))[0];
      assert.notEqual(value(), value());
    });
  }
});

test("Jest 26 works, and an older one is told so", (t) => {
  const app = project(t, {
    "package.json": { jest: { transform: { "\\.[jt]s$": "shinar/jest" }, testEnvironment: "node" } },
    "babel.config.json": { presets: ["@babel/preset-env", "@babel/preset-typescript"] },
    "one.ts": "export const one: number = 1;",
    "two.ts": "export const two: number = 2;",
    "a.test.ts": `import { one } from "./one"; import { two } from "./two";
      jest.mock("./one", () => ({ one: 10 }));
      test("a", () => expect(one + two as number).toBe(12));`,
  });
  install(app, { jest: "26.6.3" });
  assert.match(jest(app, ["--coverage"]), /(?=[^]*Tests: +1 passed)[^]*two\.ts +\| +100/);
  const manifest = "node_modules/@jest/transform/package.json";
  app.write(manifest, { ...JSON.parse(app.read(manifest)), version: "25.5.1" });
  assert.match(jest(app, [], { fails: true }), /needs Jest 26 or later, but this is 25\.5\.1/);
});
