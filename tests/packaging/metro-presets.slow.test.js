// Small programs, compiled with the presets of React Native and Expo as Metro calls them. They log what they do with Babel.
"use strict";
const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { OFFLINE, PACKAGES } = require("../support/metro-apps.js");
const { node24 } = require("../support/node-24.js");
const { installed } = require("../support/packages.js");
const { switched } = require("../support/switched.js");
const { exec, sharing } = require("../support/toolchain.js");

const NATIVE = { presets: ["module:@react-native/babel-preset"], plugins: ["react-native-worklets/plugin"] };
const EXPO = { presets: ["babel-preset-expo"] };
const WITHOUT_HERMES = { engine: null, unstable_transformProfile: "default" };

const BASE = `const d = () => {}; class B { id = "base" }`;
const FOR_BOTH = [
  `export const o = Object.freeze({ x: 1 }); o.x = 2; log(o.x, (function () { return this !== undefined; })());`,
  `const early = [later]; const later = 1; log(early);`,
  `export function f() { "worklet"; return K; } const K = 2; log(typeof f);`,
  `class P { __workletClass = true; x = 1; m() { return this.x; } } log(new P().m());`,
  `import { Script } from "vm"; const run = (code) => eval(code); log(Script.name, /expose/i.test(String(run)));`,
  `${BASE} class A extends B { id!: string } log(new A().id);`,
];
const FOR_EXPO = [
  `${BASE} class A extends B { id!: string; @d y = 2 } log(new A().id);`,
  `${BASE} class A { @d a!: string } log("a" in new A());`,
  `${BASE} class A { @d y = 1; #m() { return 2; } n() { return this.#m(); } } log(new A().n());`,
  `${BASE} class A { @d y = 1 } class C { static { log(1); } }`,
  `export type * as types from "./missing"; log(1);`,
];
const MOBX = {
  ...EXPO,
  plugins: [
    ["@babel/plugin-proposal-decorators", { legacy: true }],
    ["@babel/plugin-transform-class-properties", { loose: true }],
  ],
};
const STORE = `${BASE} class A { @d x = this.s; y = this.s; constructor(private s) {} } log(new A(1));`;
const CASES = [{}, WITHOUT_HERMES].flatMap((caller) => [
  ...FOR_BOTH.map((source) => ({ source, config: NATIVE, caller })),
  ...[...FOR_BOTH, ...FOR_EXPO].map((source) => ({ source, config: EXPO, caller })),
  { source: STORE, config: MOBX, caller },
]);

/** Runs in the project. Metro makes strict whatever is still a module. */
const MAIN = `const core = require("@babel/core");
for (const { source, config, caller } of ${JSON.stringify(CASES)}) {
  const filename = require("path").resolve("App.tsx");
  require("fs").writeFileSync(filename, source);
  const options = { ...config, filename, configFile: false, sourceType: "unambiguous", ast: true, cloneInputAst: false,
    caller: { name: "metro", bundler: "metro", platform: "android", engine: "hermes", isDev: true, ...caller } };
  const { ast, code } = core.transformFromAstSync(core.parseSync(source, options), source, options);
  const program = (ast.program.sourceType === "module" ? '"use strict";' : "") + code;
  new Function("require", "exports", "log", program)(require, {}, (...values) => console.log(source, values));
}`;

test("programs behave as they do with Babel", (t) => {
  const { root } = installed(PACKAGES);
  const [actual, expected] = [switched(root), root].map((packages) => {
    const app = sharing(t, { at: (name) => path.join(packages, name) }, { "main.js": MAIN });
    return exec(app, [node24(), "main.js"], { env: { ...OFFLINE, NODE_ENV: "development" } });
  });
  assert.match(expected, /\[ 'base' \]/);
  assert.equal(actual, expected);
});
