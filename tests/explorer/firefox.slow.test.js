// The main flow of the page of `shinar explore`, in Firefox. `FIREFOX` names its program.
"use strict";
const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { firefox } = require("playwright-core");
const { visit } = require("../support/explorer-page.js");
const { FOR_IE_11, explore } = require("../support/explorer.js");

const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
let browser;
// This channel drives a stock Firefox, over WebDriver BiDi.
before(async () => (browser = await firefox.launch({ channel: "moz-firefox", executablePath })));
after(() => browser.close());

test("typed code compiles, links to its output, and outlives a reload", async (t) => {
  const source = "f(() => <b>hi</b>);";
  const { url } = await explore(t, { "babel.config.json": FOR_IE_11, "a.js": "" }, "a.js");
  const { type, rows, tab, point, marked, page, settle, code } = await visit(t, url, browser);
  await type(source);
  assert.match((await rows()).join(), /react-jsx.*arrow-functions/);
  await tab("Output");
  await point("#view", "hi").then(settle);
  assert.equal(await marked("#editor"), "hi");
  await page.reload().then(settle);
  assert.equal(await code("#editor"), source);
});
