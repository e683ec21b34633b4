// The page of `shinar explore` marks the right text, and finds its way in long files.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { open } = require("../support/explorer-page.js");

test("Output marks the matching piece of a sample, or nothing", async (t) => {
  const { tab, point, marked, settle } = await open(t, "");
  const follow = async (pane, text) => {
    await point(pane, text).then(settle);
    return marked(pane === "#view" ? "#editor" : "#view");
  };
  await tab("Output");
  await tab("TSX");
  assert.match(await follow("#view", ", world"), /^(, world)?$/);
  assert.equal(await follow("#editor", "Props"), "");
  assert.match(await follow("#view", "section"), /^(section)?$/);
  assert.match(await follow("#editor", "h1"), /^("?h1"?)?$/);
  await tab("JS");
  assert.match(await follow("#editor", "..."), /^(towers)?$/);
  await follow("#editor", "add");
  assert.equal(await follow("#view", '"add"'), "add");
});

test("Output leads from a constructor to its class", async (t) => {
  const { tab, page, marked } = await open(t, "class Tower {\n  add() {}\n}");
  await tab("Output");
  for (const [line, word, name] of [
    ["function Tower()", "function", "Tower"],
    ["function Tower()", "Tower", "Tower"],
    ['key: "add"', '"add"', "add"],
  ]) {
    await page.locator("#view .cm-line", { hasText: line }).getByText(word).first().hover();
    assert.equal(await marked("#editor"), name, word);
  }
});

test("the AST follows the cursor and the selection", async (t) => {
  const { tab, page, point, marked, press, rows, settle } = await open(t, "first(second);\n<div>홀홀 😀</div>");
  await tab("AST");
  await page.locator(".row", { hasText: "ExpressionStatement" }).first().click();
  await point("#editor", "second");
  await page.mouse
    .down()
    .then(() => page.mouse.up())
    .then(settle);
  assert.equal(await marked("#editor"), "second");
  await press("Control+End", "Shift+Home");
  assert.match((await rows(".row[aria-selected=true]"))[0], /JSXElement/);
});

test("a dimmed view marks nothing, and keeps its step", async (t) => {
  const { tab, page, marked, press, texts, rows } = await open(t, "const a = () => 1;");
  const breakIt = () =>
    page
      .getByRole("textbox", { name: "Source" })
      .focus()
      .then(() => press("Control+Home", ")"));
  await breakIt();
  await page.locator("#view .row").nth(1).click({ force: true });
  assert.match((await rows(".row[aria-selected=true]"))[0], /arrow-functions/);
  assert.deepEqual(await texts(".step strong"), ["transform-arrow-functions"]);
  await page.getByRole("textbox", { name: "Source" }).press("Control+z");
  await tab("Tokens");
  await breakIt();
  await page.locator("#view .row").first().hover();
  assert.equal(await marked("#editor"), "");
});

test("Scopes counts members of enums, types, and all uses in a component", async (t) => {
  const script = `import { Size } from "./size"; const el = 1, vFocus = {}, tint = 1; defineProps<{ title: string }>();
const Red = 1; enum Color { Red, Default = Red } let size: Size;`;
  const { tab, page, rows, marked } = await open(
    t,
    `<script setup lang="ts">${script}</script>
<template><p ref="el" v-focus>{{ title }}</p></template><style>p { color: v-bind(tint) }</style>`,
    "A.vue",
  );
  await tab("Scopes");
  const all = await rows();
  const uses = {
    "Size ?import": "Size",
    "el ?const": "el",
    "vFocus ?const": "v-focus",
    "tint ?const": "tint",
    "title ?prop": "title",
    "Red ?member": "Red",
    "Red ?const": "",
  };
  for (const [row, text] of Object.entries(uses)) {
    const index = all.findIndex((other) => new RegExp(`^${row}`).test(other));
    assert.ok(index >= 0, `${row} is not in ${all}`);
    await page.locator("#view .row").nth(index).hover();
    assert.equal(await marked("#editor"), text, row);
  }
});

test("Steps has line numbers, ignores indentation, and knows the cursor's steps", async (t) => {
  const { page, texts, press, rows, settle } = await open(
    t,
    "f(`${a}`);\nclass A {\n  m() {\n    stays();\n  }\n}\ng(() => 1);",
  );
  const atCursor = async () => (await rows(".row:has(.here)")).join();
  await page.getByRole("textbox", { name: "Source" }).focus();
  assert.match(await atCursor(), /^[^,]*template-literals[^,]*$/);
  await press("Control+End");
  assert.match(await atCursor(), /^[^,]*arrow-functions[^,]*$/);
  await page.locator(".row", { hasText: "template-literals" }).click().then(settle);
  assert.ok((await texts("#view .cm-gutterElement")).includes("1 −"));
  await page.locator(".row", { hasText: "classes" }).click().then(settle);
  assert.doesNotMatch((await texts(".added, .removed")).join(), /stays/);
});

test("the cursor's steps leave out those of the line beside it", async (t) => {
  const { page, press, rows } = await open(t, 'import f from "f";\n\nconst a = f();\nconst b = 1;');
  await page.getByRole("textbox", { name: "Source" }).focus();
  await press("Control+End");
  assert.match((await rows(".row:has(.here)")).join(), /^[^,]*block-scoping[^,]*$/);
});

test("Output opens at the cursor, draws only what is in sight, and can be copied", async (t) => {
  const source = Array.from({ length: 5000 }, (_, index) => `call${index}();`).join("\n");
  const { page, tab, press, code } = await open(t, source);
  await page.getByRole("textbox", { name: "Source" }).focus();
  await press("Control+End");
  await page.evaluate(`globalThis.most = 0; new MutationObserver(() =>
    most = Math.max(most, document.querySelectorAll("#view .cm-line").length)).observe(document.body, { childList: true, subtree: true })`);
  await tab("Output");
  assert.match(await code("#view"), /call4999/);
  assert.ok((await page.evaluate("most")) < 500);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.ok((await page.evaluate("navigator.clipboard.readText()")).includes(source));
});
