// The page of `shinar explore`, in Chromium.
"use strict";
/* global document, getSelection, location */
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { open, visit } = require("../support/explorer-page.js");
const { explore } = require("../support/explorer.js");
const { assertEs5 } = require("../support/index.js");

const APP = "const App = () => <div>홀홀</div>;";

test("typed code steps from JSX to ES5", async (t) => {
  const { type, texts, page, settle, tab, code } = await open(t, "");
  await type(APP);
  const steps = [];
  while (steps.length < (await texts("#view .row")).length) {
    steps.push([...(await texts(".step > *")), (await texts(".added")).join("\n").trim()]);
    await page.getByRole("button", { name: "Next step" }).click({ force: true }).then(settle);
  }
  const element = '/*#__PURE__*/React.createElement("div", null, "홀홀")';
  assert.deepEqual(steps, [
    ["transform-react-jsx", "@babel/preset-react of babel.config.json compiles JSX", `const App = () => ${element};`],
    ["transform-arrow-functions", "IE 11 lacks arrow functions", `const App = function () {\n  return ${element};\n};`],
    ["transform-block-scoping", "IE 11 lacks full support for let and const", "var App = function () {"],
    ["transform-function-name", "IE 11 lacks inferred function names", "var App = function App() {"],
    [
      "transform-modules-commonjs",
      "@babel/preset-env of babel.config.json turns ES modules into CommonJS",
      '"use strict";',
    ],
  ]);
  await tab("Output");
  assertEs5(await code("#view"));
  assert.ok((await code("#view")).includes(element));
});

test("tokens, nodes, variables and output lead to their source, and back", async (t) => {
  // With what editors leave in a file, and characters of two units.
  const { tab, page, rows, marked, point, texts } = await open(
    t,
    `\uFEFF// 😀\r\n${APP}\r\nlet total = 0;\r\n{ let total = 1; }\r\ntotal += step(total);`,
  );
  await tab("Tokens");
  assert.deepEqual((await rows()).slice(0, 3), [
    'CommentLine " 😀" 1:1 0–5',
    'const "const" 2:1 6–11',
    'name "App" 2:7 12–15',
  ]);
  await page.locator(".row", { hasText: "jsxText" }).hover();
  assert.equal(await marked("#editor"), "홀홀");

  await tab("AST");
  await point("#editor", "홀홀")
    .then(() => page.mouse.down())
    .then(() => page.mouse.up());
  await page.locator(".row[aria-selected=true]", { hasText: /JSXText.*홀홀/ }).waitFor();
  await page.locator(".row", { hasText: "JSXElement" }).hover();
  assert.equal(await marked("#editor"), "<div>홀홀</div>");
  await page.locator(".row", { hasText: "JSXElement" }).locator(".twisty").click();
  assert.ok(!(await rows()).join().includes("JSXText"));

  await tab("Scopes");
  await page.locator(".row", { hasText: "reassigned" }).hover();
  assert.deepEqual(
    [await texts(".declaration"), await texts(".cm-line:has(.mark)")],
    [["total"], ["total += step(total);"]],
  );
  assert.match((await rows()).at(-1), /step ?global 1 reference/);

  await tab("Output");
  await point("#view", "_total");
  assert.deepEqual(await texts("#editor .cm-line:has(.mark)"), ["{ let total = 1; }"]);
  await point("#editor", "홀홀");
  assert.equal(await marked("#view"), '"홀홀"');
});

test("an error is marked in place, and goes when it is fixed", async (t) => {
  const { type, texts, page, press } = await open(t, "");
  await type("f('😀', a b);");
  assert.deepEqual(await texts(".cm-lintRange-error"), ["b"]);
  assert.match(await page.locator("#fault").innerText(), /^1:11 Expected/);
  await page.locator("#fault").click();
  await press(",");
  assert.deepEqual([await texts(".cm-lintRange-error"), await page.locator("#fault").isVisible()], [[], false]);
});

test("a Vue template compiles, with its flags named, in each mode", async (t) => {
  const { type, tab, code, texts, point, marked, rows, page, settle } = await open(t, "", "A.vue");
  await type(`<script setup>const 목록 = [];</script>
<template><b>Hi</b><p v-for="item in 목록" :class="item.kind">{{ item.label }}</p></template>
<style scoped>p { top: 0 }</style>`);
  await tab("Output");
  await page.locator(".flag").nth(2).waitFor();
  assert.deepEqual((await texts(".flag")).slice(0, 3), ["CACHED", "TEXT, CLASS", "STABLE_FRAGMENT"]);
  await point("#view", "목록");
  assert.deepEqual(
    [await marked("#editor"), (await texts("#editor .cm-line:has(.mark)"))[0].slice(0, 10)],
    ["목록", "<template>"],
  );
  await tab("After the steps");
  await point("#editor", "목록");
  await page.locator("#view .mark", { hasText: "목록" }).waitFor();
  await tab("CSS");
  assert.match(await code("#view"), /^p\[data-v-\w+\] { top: 0/);

  await tab("Render function");
  await page.getByLabel("separate render").check().then(settle);
  assert.match(await code("#view"), /function _sfc_render[^]*\$setup\.목록/);
  await point("#view", "item");
  assert.equal(await marked("#editor"), "item");
  await page.getByLabel("SSR").check().then(settle);
  assert.match(await code("#view"), /_ssrRenderList/);

  await tab("AST");
  await page.locator(".row", { hasText: 'tag: "p"' }).hover();
  assert.match(await marked("#editor"), /^<p v-for.*<\/p>$/);
  await tab("Scopes");
  assert.deepEqual(await rows(".row:has(.name) .aside"), ["1 reference", "2 references"]);
  await tab("Tokens");
  assert.ok((await rows()).some((row) => row.startsWith('directive "v-for" 2:23')));
});

test("markup in the source stays text in every view", async (t) => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const { type, tab, page, code, settle } = await open(t, `// ${markup}`, "<img src=x onerror=alert(1)>.js");
  page.on("dialog", () => assert.fail("The markup has run."));
  const assertText = async (place) => {
    assert.ok((await page.locator(place).innerText()).includes(markup), place);
    assert.equal(await page.locator("body :is(img[src], [onerror], script)").count(), 0);
  };
  await assertText("#editor");
  await type(markup);
  assert.equal(await code("#editor"), markup);
  await type(`let a = "${markup}"`);
  await page.keyboard.press("ArrowLeft");
  for (const view of ["Tokens", "AST", "Steps", "Output"]) await tab(view).then(() => assertText("#view"));
  await page.getByLabel("Targets").fill(markup).then(settle);
  await assertText("#fault");
});

test("the controls start from the config, and the address keeps the state", async (t) => {
  const { type, tab, page, code, settle } = await open(t, "");
  const checked = () =>
    Promise.all(["env", "react", "typescript"].map((name) => page.getByLabel(name, { exact: true }).isChecked()));
  assert.deepEqual([await page.getByLabel("Targets").inputValue(), await checked()], ["ie 11", [true, true, false]]);
  await type(APP);
  await tab("Output");
  await page.getByLabel("Targets").fill("chrome 120");
  await page.getByLabel("JSX runtime").selectOption("automatic");
  await page.getByLabel("Modules").selectOption("es").then(settle);
  const output = await code("#view");
  assert.match(output, /^import { jsx as _jsx }[^]*const App = \(\) =>/);

  await page.waitForFunction(() => location.hash.includes("modules=es"));
  const other = await visit(t, page.url());
  assert.deepEqual([await other.code("#editor"), await other.code("#view")], [APP, output]);
  await other.page.getByRole("button", { name: "Reset" }).click().then(other.settle);
  assert.match(await other.code("#view"), /var App = function App/);
  await other.page.getByLabel("env", { exact: true }).uncheck().then(other.settle);
  assert.match(await other.code("#view"), /^const App = \(\) => .*createElement/);

  const cut = await visit(t, page.url().slice(0, -9));
  assert.match(await cut.page.getByRole("alert").innerText(), /cut off/);
});

test("plugins show as steps, and see code from a link only when the user says so", async (t) => {
  const plugin = `module.exports = () => ({ name: "note", visitor: { StringLiteral({ node }) {
    require("fs").appendFileSync("seen", node.value); node.value += "!"; } } });`;
  const files = { "babel.config.json": { plugins: ["./note.js"] }, "note.js": plugin, seen: "" };
  const { type, page, texts, read, write, settle } = await open(t, "", "a.js", files);
  await type(`f("hi");`);
  await page.waitForFunction(() => location.hash.includes("code="));
  await page.reload().then(settle);
  assert.deepEqual([await texts(".step strong"), await texts(".added")], [["note"], ['f("hi!");']]);

  write("seen", "");
  const other = await visit(t, page.url());
  await other.page
    .waitForTimeout(400)
    .then(() => other.page.reload())
    .then(other.settle);
  assert.deepEqual([await other.code("#editor"), read("seen")], ['f("hi");', ""]);
  await other.page.getByRole("button", { name: "Run the plugins" }).click().then(other.settle);
  assert.deepEqual(await other.texts(".added"), ['f("hi!");']);
});

test("it works from the keyboard alone", async (t) => {
  const { press, page, rows, marked, texts } = await open(t, APP);
  const tabTo = async (selector) => {
    for (
      let presses = 0;
      !(await page.evaluate((selector) => document.activeElement.matches(selector), selector));
      presses++
    ) {
      assert.ok(presses < 25, `Tab does not reach ${selector}.`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("#editor .cm-content");
  await tabTo("#view .rows");
  await press("ArrowDown");
  assert.deepEqual(await texts(".step strong"), ["transform-arrow-functions"]);
  await press("Shift+Tab", "ArrowLeft", "ArrowLeft", "Tab", "Home", "ArrowRight", "ArrowLeft");
  assert.equal((await rows()).length, 2);
  await press("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown");
  assert.equal(await marked("#editor"), "() => <div>홀홀</div>");
  await press("Enter");
  assert.equal(await page.evaluate(() => String(getSelection())), "() => <div>홀홀</div>");
  await tabTo("[aria-label=Views] [role=tab]");
  await press("End");
  await tabTo("#view .cm-content");
  await press("Control+End", "ArrowUp", "End", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft");
  assert.equal(await marked("#editor"), "홀홀");
});

test("with no file and no config, each sample compiles, and keeps its edits", async (t) => {
  const { tab, page, rows, type, code } = await visit(t, (await explore(t, {})).url);
  for (const sample of ["Sample.vue", "sample.tsx", "sample.js"]) {
    await tab(sample);
    assert.ok((await rows()).length > 4 && !(await page.locator("#fault").isVisible()), sample);
  }
  await type("mine;");
  await tab("sample.tsx").then(() => tab("sample.js"));
  assert.equal(await code("#editor"), "mine;");
  await page.getByRole("button", { name: "Revert" }).click();
  assert.match(await code("#editor"), /class Tower/);
});
