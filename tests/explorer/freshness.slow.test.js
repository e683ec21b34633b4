// The page of `shinar explore` loses no text, and shows nothing that is out of date.
"use strict";
/* global location */
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { deflateRawSync } = require("node:zlib");
const { open, visit } = require("../support/explorer-page.js");

const shows = (page, place, hasText) => page.locator(place, { hasText }).waitFor();
const renaming = (name) => `module.exports = () => ({ visitor: { Identifier({ node }) { node.name = "${name}"; } } });`;

test("edits to every document outlive a reload, Back and a link in the same tab", async (t) => {
  const { type, tab, page, code, settle, url } = await open(t, "saved;");
  await type("mine;");
  await tab("JS");
  await type("sample;");
  await page.keyboard.type("x");
  await page.reload().then(settle);
  assert.equal(await code("#editor"), "sample;x");
  await page.goto("about:blank");
  await page.goBack().then(settle);
  await tab("a.js");
  assert.equal(await code("#editor"), "mine;");

  // This is a link of format version 1.
  const packed = deflateRawSync("linked('홀');").toString("base64url");
  await page.goto(`${url}#document=file&view=output&targets=chrome+120&modules=es&code=${packed}`);
  await shows(page, "#view", "linked('홀');");
  assert.deepEqual(
    [await code("#editor"), await page.getByLabel("Targets").inputValue()],
    ["linked('홀');", "chrome 120"],
  );
  await page.goBack();
  await shows(page, "#editor", "mine;");
});

test("the page follows a restart, and one file's text never shows as another's", async (t) => {
  const { type, page, code, restart } = await open(t, "a;", "a.js", { "b.js": "second;" });
  await type("mine;");
  await page.waitForFunction(() => location.hash.includes("code="));
  const link = page.url();
  await restart("a.js", () => shows(page, "#fault", "does not answer"));
  await page.locator("#fault").waitFor({ state: "hidden" });

  await restart("b.js");
  await shows(page, "[role=alert]", "your edits to a.js");
  await shows(page, "#editor", "second;");
  const other = await visit(t, link);
  assert.deepEqual(
    [await other.code("#editor"), (await other.texts("[role=tab][aria-selected=true]"))[0]],
    ["mine;", "JS"],
  );
  await restart("a.js");
  await shows(page, "[role=tab]", "a.js");
  assert.equal(await code("#editor"), "mine;");
});

test("an edit on disk to the file, a plugin or the config shows by itself", async (t) => {
  const files = { "babel.config.json": { plugins: ["./p.js"] }, "p.js": renaming("first") };
  const { tab, page, write, type, code } = await open(t, "a(1);", "a.js", files);
  await tab("Output");
  write("a.js", "a(2);");
  await shows(page, "#view", "first(2)");
  write("p.js", renaming("second"));
  await shows(page, "#view", "second(2)");
  write("babel.config.json", { plugins: [] });
  await shows(page, "#view", "a(2)");
  await type("mine;");
  write("a.js", "a(3);");
  await shows(page, "[role=alert]", "changed on disk");
  assert.equal(await code("#editor"), "mine;");
});

test("a component with errors can be mended, and follows its types on disk", async (t) => {
  const component = (
    template,
    sass,
  ) => `<script setup lang="ts">import type { P } from "./types"; defineProps<P>();</script>
<template>${template}</template><i18n>{}</i18n><style lang="less">@a: 1;</style>
<style lang="scss">@use "theme"; ${sass}</style>`;
  const files = { "types.ts": "export interface P { first: string }", "_theme.scss": "$top: 0;" };
  const { tab, type, page, write, texts } = await open(t, component("<p>", "p { top: ("), "A.vue", files);
  await tab("Output");
  assert.match((await texts("#fault"))[0], /end tag/);
  await type(component("<p />", "p { top: theme.$top }"));
  await shows(page, "#view", "first:");
  write("types.ts", "export interface P { second: string }");
  await shows(page, "#view", "second:");
});

test("a plugin that fails to load can be switched off", async (t) => {
  const files = { "babel.config.json": { plugins: ["./p.js"] }, "p.js": `throw new Error("Broken.");` };
  const { page, settle, texts } = await open(t, "a;", "a.js", files);
  assert.match((await texts("#fault"))[0], /Broken/);
  await page.getByLabel("p.js").uncheck().then(settle);
  assert.equal(await page.locator("#fault").isVisible(), false);
});

test("a view of the source does not wait for the plugins, whose fault follows", async (t) => {
  const refuser = `module.exports = () => ({
    manipulateOptions: (_, parser) => parser.plugins.push("jsx"),
    visitor: { JSXElement() { throw new Error("No JSX."); } },
  });`;
  const { page, tab, type, rows } = await open(t, "a;", "a.js", {
    "babel.config.json": { plugins: ["./p.js"] },
    "p.js": refuser,
  });
  await tab("AST");
  await shows(page, "#time", "Compiled in");
  await type("<b />;");
  assert.match((await rows()).join(), /JSXElement/);
  await shows(page, "#fault", "No JSX.");
});

test("a plugin that loops while it loads is ended", async (t) => {
  const loop = `require("fs").writeFileSync("pid", String(process.pid)); for (const end = Date.now() + 40000; Date.now() < end; );`;
  const files = { "babel.config.json": { plugins: ["./p.js"] }, "p.js": loop };
  const { texts, read, readIfThere } = await open(t, "a;", "a.js", files);
  assert.match((await texts("#fault"))[0], /stopped after 10 seconds/);
  assert.match(readIfThere(`/proc/${read("pid")}/stat`), /^$|\) [ZX]/);
});

test("the controls and the header say what the config does", async (t) => {
  const { page, texts, settle, tab, code } = await open(t, "f(() => 1);", "a.js", {
    "babel.config.json": { presets: ["mine"] },
    "node_modules/babel-preset-mine/index.js": `module.exports = () => ({ presets: [["@babel/preset-env", { targets: "ie 11" }]] });`,
  });
  assert.deepEqual(await texts("#origin"), ["Configured by babel.config.json"]);
  assert.ok(await page.getByLabel("JSX runtime").isDisabled());
  await page.getByLabel("Targets").press("End");
  await page.keyboard.type(", chrome 120").then(settle);
  assert.equal(await page.getByLabel("Targets").inputValue(), "ie 11, chrome 120");
  await tab("Output");
  assert.match(await code("#view"), /function/);
});
