// Drives the page of `shinar explore` in a browser.
"use strict";
/* global document */
const assert = require("node:assert/strict");
const { after, before } = require("node:test");
const { FOR_IE_11, explore } = require("./explorer.js");
const { launchChromium } = require("./index.js");

let chromium;
before(async () => (chromium = await launchChromium()));
after(() => chromium.close());

/** The page at `url`, in a new profile. An error in it fails the test, unless that is from a server that has stopped. */
async function visit(t, url, browser = chromium) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  const errors = [];
  page
    .on("pageerror", (error) => errors.push(error))
    .on(
      "console",
      (message) =>
        message.type() === "error" && !/net::ERR_|status of 422/.test(message.text()) && errors.push(message.text()),
    );
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  page.setDefaultTimeout(20_000);
  /** Waits for the reply, and for the rows that are drawn in the frame after it. */
  const settle = async () => {
    await page.locator("#view[aria-busy=false]").waitFor();
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  };
  const texts = (selector) => page.locator(selector).allInnerTexts();
  const ui = {
    page,
    settle,
    texts,
    press: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key).then(settle);
    },
    tab: (name) => page.getByRole("tab", { name, exact: true }).click().then(settle),
    /** Replaces the source, key by key unless it is long. */
    type: async (text) => {
      await page.getByRole("textbox", { name: "Source" }).focus();
      await page.keyboard.press("Control+a");
      await (text.length < 100 ? page.keyboard.type(text) : page.keyboard.insertText(text));
      await settle();
    },
    code: async (pane) => (await page.locator(`${pane} .cm-line`).allTextContents()).join("\n"),
    marked: async (pane) => (await page.locator(`${pane} .mark`).allTextContents()).join(""),
    rows: async (selector = ".row") =>
      (await texts(`#view ${selector}`)).map((text) => text.replace(/\s+/g, " ").trim()),
    /** Puts the pointer on the last place where a pane has this text. */
    point: async (pane, text) => {
      const { x, y, height } = await page.evaluate(
        ([pane, text]) => {
          const walker = document.createTreeWalker(document.querySelector(`${pane} .cm-content`), 4);
          const range = document.createRange();
          while (walker.nextNode()) {
            const at = walker.currentNode.data.lastIndexOf(text);
            if (at < 0) continue;
            range.setStart(walker.currentNode, at);
            range.setEnd(walker.currentNode, at + 1);
          }
          return range.getBoundingClientRect().toJSON();
        },
        [pane, text],
      );
      await page.mouse.move(x + 2, y + height / 2);
    },
  };
  await page.goto(url).then(settle);
  return ui;
}

async function open(t, text, name = "a.js", files = {}) {
  const server = await explore(t, { "babel.config.json": FOR_IE_11, [name]: text, ...files }, name);
  return { ...server, ...(await visit(t, server.url)) };
}

module.exports = { open, visit };
