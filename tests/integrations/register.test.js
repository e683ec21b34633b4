// `shinar/register`, with `node -r` and `node --import`.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { project } = require("../support/index.js");
const { exec, linkShinar, wordPlugin } = require("../support/toolchain.js");

const node = (app, args, options) => exec(app, [process.execPath, ...args], options);
const SOURCES = {
  "main.ts": `import { fail, word } from "./my lib";\nconsole.log(word, typeof require);\nif (process.argv[2]) fail();`,
  "my lib/index.ts": `interface A {\n}\nenum B { C }\nexport const word: string = "WORD";\nexport function fail(): A {\n  throw new Error("here");\n}`,
};
const CONFIGS = {
  "no config": [{}, "WORD"],
  "a config with a plugin": [
    {
      "babel.config.js": `module.exports = { presets: ["@babel/preset-env", "@babel/preset-typescript"], plugins: ["./plugin.js"] };`,
      "plugin.js": wordPlugin('"new"'),
    },
    "new",
  ],
};

for (const [flag, typeOfRequire] of [
  ["-r", "function"],
  ["--import", "undefined"],
]) {
  for (const [name, [files, word]] of Object.entries(CONFIGS)) {
    test(`node ${flag} runs TypeScript with ${name}, and maps stack traces`, (t) => {
      const app = linkShinar(project(t, { ...SOURCES, ...files }));
      assert.equal(node(app, [flag, "shinar/register", "main.ts"]), `${word} ${typeOfRequire}\n`);
      assert.match(
        node(app, [flag, "shinar/register", "main.ts", "fail"], { fails: true }),
        /my lib[\\/]index\.ts:6:9\)[^]*main\.ts:3:22/,
      );
      app.write("main.ts", "let a: = 1;");
      assert.match(node(app, [flag, "shinar/register", "main.ts"], { fails: true }), /main\.ts[^]*1 \| let a: = 1;/);
    });
  }
}

test("--import follows Node's rules for what is a module, and leaves packages alone", (t) => {
  const app = linkShinar(
    project(t, {
      "package.json": { type: "module" },
      ".babelrc": { plugins: ["./plugin.cjs"] },
      "plugin.cjs": wordPlugin('"new"'),
      "main.ts": `import old from "./old.cts"; import kept from "kept"; const { view } = await import("./view.js"); console.log(old, kept, view);`,
      "old.cts": `export = [typeof require, "WORD"];`,
      "view.tsx": `/** @jsxRuntime classic */ /** @jsx String */ export const view = <b />;`,
      "node_modules/kept/index.js": `module.exports = "WORD";`,
    }),
  );
  assert.equal(node(app, ["--import", "shinar/register", "main.ts"]), "[ 'function', 'new' ] WORD b\n");
});

test("it takes options, and can be reverted", (t) => {
  const word = (name) => ({ [`${name}.js`]: `module.exports = "WORD";`, [`${name}.mjs`]: `export default "WORD";` });
  const script = (load) => `register({ plugins: ["./plugin.js"], ignore: [/ignored/], cache: false });
    const words = [${load("first")}, ${load("ignored")}]; register.revert(); console.log(...words, ${load("last")});`;
  const app = linkShinar(
    project(t, {
      ...word("first"),
      ...word("ignored"),
      ...word("last"),
      "plugin.js": wordPlugin('"new"'),
      "main.js": `const register = require("shinar/register"); ${script((name) => `require("./${name}.js")`)}`,
      "main.mjs": `import register from "shinar/register"; ${script((name) => `(await import("./${name}.mjs")).default`)}`,
    }),
  );
  for (const main of ["main.js", "main.mjs"]) assert.equal(node(app, [main]), "new WORD WORD\n");
});

const COUNTER = `import { step } from "./step.js"; console.log("loaded"); export let count = 0; export const add = () => (count += step); export default "d";`;

for (const name of ["counter.mjs", "counter.ts"]) {
  const report = "required.add(); imported.add(); console.log(required.count, imported.count, imported.default);";
  const mains = {
    "imported first": `import * as imported from "./${name}"; import required from "./requires.cjs"; ${report}`,
    "required first": `import required from "./requires.cjs"; const imported = await import("./${name}"); ${report}`,
    "required while it waits to run": `import required from "./requires.cjs"; import * as imported from "./${name}"; ${report}`,
  };
  for (const [order, main] of Object.entries(mains)) {
    test(`--import makes one instance of ${name} when it is ${order}`, (t) => {
      const files = {
        [name]: COUNTER,
        "step.ts": "export const step: number = 1;",
        "requires.cjs": `module.exports = require("./${name}");`,
        "main.mjs": main,
      };
      assert.equal(node(linkShinar(project(t, files)), ["--import", "shinar/register", "main.mjs"]), "loaded\n2 2 d\n");
    });
  }
}

test("--import keeps the re-exports of a module live when that was required first", (t) => {
  const app = linkShinar(
    project(t, {
      "main.mjs": `import "./requires.cjs"; const all = await import("./all.mjs"); all.add(); console.log({ ...all });`,
      "requires.cjs": `require("./all.mjs");`,
      "all.mjs": `import { count } from "./counter.mjs"; export { count as a }; export const add = () => more();
        import { add as more } from "./counter.mjs";
        export { count as b } from "./counter.mjs"; export * from "./counter.mjs"; export { c } from "./plain.cjs";`,
      "counter.mjs": COUNTER,
      "step.ts": "export const step: number = 1;",
      "plain.cjs": "exports.c = 5;",
    }),
  );
  assert.equal(
    node(app, ["--import", "shinar/register", "main.mjs"]),
    "loaded\n{ a: 1, add: [Function: add], b: 1, c: 5, count: 1 }\n",
  );
});

test("such a module hands on the same values from CommonJS, and no type, to both kinds of importer", (t) => {
  const app = linkShinar(
    project(t, {
      "main.mjs": `import "./requires.cjs"; const { a, b, c } = await import("./all.mjs"); console.log(a, b, c);`,
      "requires.cjs": `const { a, b, c } = require("./all.mjs"); console.log(a, b, c);`,
      "all.mjs": `export { a } from "./a.js"; export { default as b } from "./b.js"; export { T, c } from "./c.ts";`,
      "a.js": "module.exports = { f() {}, a: 1 };",
      "b.js": "exports.__esModule = true; exports.default = 2;",
      "c.ts": "export type T = 1; export const c = 3;",
    }),
  );
  assert.equal(node(app, ["--import", "shinar/register", "main.mjs"]), "1 2 3\n1 2 3\n");
});

test("--import finds the named exports of a .cts file, and those that it hands on", (t) => {
  const app = linkShinar(
    project(t, {
      "main.mts": `import all, { a, B, c, d, e } from "./lib.cjs"; console.log(a, B.One, c(), d, e, all.a);`,
      "lib.cts": `export const a: number = 1; export enum B { One = 2 } export function c() { return 3; }
        export * from "./more.cjs"; export { d as e } from "./more.cjs";`,
      "more.cts": "export const d: number = 4;",
    }),
  );
  assert.equal(node(app, ["--import", "shinar/register", "main.mts"]), "1 2 3 4 4 1\n");
});

test("in a CommonJS package, ./a.js is ./a.ts, and the entry is the main module", (t) => {
  const app = linkShinar(
    project(t, {
      "package.json": { type: "commonjs" },
      "main.ts": `import { a } from "./a.js"; console.log(a, require.main === module, typeof require.cache);`,
      "a.ts": "export const a: number = 1;",
    }),
  );
  for (const flag of ["-r", "--import"])
    assert.equal(node(app, [flag, "shinar/register", "main.ts"]), "1 true object\n");
});
