// Comments that bundlers and coverage tools read. The random programs of crates/shinar have them too.
"use strict";
const assert = require("node:assert/strict");
const { createRequire } = require("node:module");
const { test } = require("node:test");
const { compile } = require("../support/index.js");

const { rollup } = createRequire(require.resolve("vite"))("rollup");

/** The outputs of a TypeScript module for several targets, compact and not. */
function outputs(source, modules = false) {
  return ["node 20", "chrome 50", "ie 11"].flatMap((targets) => {
    const presets = [["@babel/preset-env", { targets, modules }], "@babel/preset-typescript"];
    return [false, true].map((compact) => compile(source, { filename: "a.ts", presets, compact }));
  });
}

function assertAllMatch(pattern, source, modules) {
  for (const code of outputs(source, modules)) assert.match(code, pattern);
}

/** The words `kept…` and `dropped…` that Rollup leaves of a module. It must be able to use every annotation. */
async function wordsAfterRollup(code) {
  const bundle = await rollup({
    input: "entry",
    external: (id) => id !== "entry",
    onwarn: (warning) => assert.notEqual(warning.code, "INVALID_ANNOTATION", code),
    plugins: [{ name: "entry", resolveId: (id) => id, load: () => code }],
  });
  const { output } = await bundle.generate({ format: "es" });
  return output[0].code.match(/\b(kept|dropped)\d/g) ?? [];
}

test("Rollup drops what is annotated, and nothing else", async () => {
  for (const source of [
    `(<any>/*#__PURE__*/ make()).kept1();`,
    `(/*#__PURE__*/ make(...[1])).kept1(...[2]);`,
    `(/*#__PURE__*/ make().a()).kept1(\`\`);`,
    `const a = /*#__PURE__*/ <any>make("dropped1");`,
    `make("kept1"); /*#__PURE__*/\n make("dropped1", () => 1);`,
    `const a = /*#__PURE__*/ ((() => make("dropped1"))());`,
    `/(?<a>b)/.test(make("kept1"));`,
    `/*#__NO_SIDE_EFFECTS__*/ const a = (b) => make(b); a("dropped1");`,
    `/*! #__NO_SIDE_EFFECTS__ */\nexport const a = (b) => make(b); a("dropped1");`,
    `/*#__NO_SIDE_EFFECTS__*/\n\nfunction a(b = 1) { make(b) } a("dropped1");`,
    `/** ${"Words. ".repeat(20)} @__NO_SIDE_EFFECTS__ */ const a = (b) => make(b); a("dropped1");`,
    `/*#__NO_SIDE_EFFECTS__*/ declare function a(): void; function b(c) { make(c) } b("kept1");`,
  ]) {
    for (const code of outputs(`${source}\nimport { make } from "make";`))
      assert.deepEqual(await wordsAfterRollup(code), source.match(/kept\d/g) ?? [], code);
  }
});

test("a comment on the value of an export stays on that value", () => {
  for (const modules of ["commonjs", "amd", "systemjs"]) {
    assertAllMatch(/[=,]\s*\/\*#__PURE__\*\/\s*f\(\)/, "export const a = /*#__PURE__*/ f();", modules);
    assertAllMatch(/[=,]\s*\/\*#__PURE__\*\/\s*f(\.apply)?\(/, "export let a; a = /*#__PURE__*/ f(...b);", modules);
    assertAllMatch(/\/\*i18n\*\/\s*\{\s*id/, `export const a = /*i18n*/ { id: "a" };`, modules);
  }
});

test("a comment for the bundler stays between the parentheses", () => {
  for (const argument of [
    "await u",
    "<string>u",
    "(u as string)",
    "(u) as string",
    "`./${await u}`",
    "u?.href ?? (await u)",
    "u + (await u)",
  ]) {
    const source = (inside) => `export async function f(u) { return import(${inside}); }`;
    assertAllMatch(/import\(\s*\/\* webpackIgnore: true \*\//, source(`/* webpackIgnore: true */ ${argument}`));
    assertAllMatch(/import\(.*\/\* @vite-ignore \*\/\s*\)/, source(`${argument} /* @vite-ignore */`));
  }
});

test("a wrapper around an expression does not repeat the comment of its last argument", () => {
  const code = compile("async function f(a = b() ?? g(c() /* @vite-ignore */)) {}");
  assert.equal(code.match(/@vite-ignore/g).length, 1);
});

test("a hint for coverage stays on its statement", () => {
  const hint = "/* istanbul ignore else */";
  assertAllMatch(/ignore else \*\/\s*if/, `for (const a of b) ${hint} if (a) f();`);
  assertAllMatch(/ignore else \*\/\s*if/, `export class A {} ${hint}\nif (a) f();`, "commonjs");
  const next = "/* istanbul ignore next */";
  assertAllMatch(/next \*\/\s*(else\s*)?\{/, `if (a) f(() => 1); ${next} else { f(); }`);
  assertAllMatch(/next \*\/\s*(function )?m\(/, `class A { ${next} m() {} }`);
  assertAllMatch(/next \*\/\s*(function )?m\(/, `f({ ${next} m() {} });`);
  assertAllMatch(/next \*\/\s*function f/, `namespace N { ${next} export function f() {} }`);
  for (const code of outputs(`/* istanbul ignore next */ interface A {}\nf();`)) assert.doesNotMatch(code, /istanbul/);
});

test("a banner outlives the code that it stood on", () => {
  const source = `import "a";\n/*! one */\nimport { T } from "t";\n//! two\ntype U = T;\n/*! three */\nexport { f }; let f;`;
  for (const code of outputs(source, "commonjs")) assert.deepEqual(code.match(/(?<=! )\w+/g), ["one", "two", "three"]);
});
