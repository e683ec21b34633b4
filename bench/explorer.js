// Times the explorer from a keystroke to the repaint, on files of 5,000 lines. See docs/explorer.md.
"use strict";
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { launchChromium } = require("../tests/support/chromium.js");

const ROOT = path.join(__dirname, "..");
const BINARY = path.join(ROOT, "target/release/shinar");
const LINES = 5000;
const KEYS = 30;
const VIEWS = ["Tokens", "AST", "Scopes", "Steps", "Output"];
/** The name that the keys go into, in the middle of the file. */
const TYPED = "typedHere";

/** @param {string} name */
const read = (name) => fs.readFileSync(path.join(ROOT, name), "utf8");

/**
 * @param {string} text
 * @param {string} line
 */
function repeated(text, line) {
  const copies = Array.from({ length: Math.ceil(LINES / (text.split("\n").length - 1)) }, (_, index) =>
    text.replace("Greeter", `Greeter${index}`),
  );
  return copies.toSpliced(copies.length >> 1, 0, line).join("");
}

function library() {
  const lines = read("node_modules/three/build/three.core.js").split("\n");
  /** @param {number} from */
  const end = (from) => lines.indexOf("}", from) + 1;
  return [...lines.slice(0, end(LINES / 2)), `${TYPED};`, ...lines.slice(end(LINES / 2), end(LINES))].join("\n");
}

const [tsxHead, tsxBody] = read("explorer/samples/tsx.txt").split(/(?=export)/);
const [vueHead, vueBody, vueTail] = read("explorer/samples/vue.txt").split(/(?<=<template>\n)|(?=<\/template>)/);
const components = tsxHead + repeated(tsxBody, `${TYPED};\n`);

/** @type {[title: string, name: string, text: string, plugins?: string[]][]} */
const FILES = [
  ["three.js", "three.js", library()],
  ["TSX", "App.tsx", components],
  ["Vue", "App.vue", vueHead + repeated(vueBody, `{{ ${TYPED}\n}}`) + vueTail],
  ["TSX, with a plugin in Node", "App.tsx", components, [path.join(ROOT, "examples/plugin/my-plugin.js")]],
];

/** Runs in the page. Leaves a promise of the times from the next key to the frames that show it and its result. */
const WATCH = `void (globalThis.times = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
  // A message that is posted from a frame's callback arrives after that frame is painted.
  const painted = () => new Promise((done) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now() - timeStamp);
    port2.postMessage(0);
  }));
  const view = document.getElementById("view");
  let editor;
  new MutationObserver((_, observer) => {
    editor ??= painted();
    if (view.ariaBusy === "true") return;
    observer.disconnect();
    resolve(Promise.all([editor, painted()]));
  }).observe(view, { attributeFilter: ["aria-busy"] });
}, { once: true, capture: true })))`;

/**
 * @param {import("playwright-core").Page} page
 * @param {string} view
 * @returns {Promise<[editor: number, view: number][]>}
 */
async function type(page, view) {
  await page.getByRole("tab", { name: view }).click();
  await page.locator("#view[aria-busy=false]").waitFor();
  await page.getByRole("textbox", { name: "Source" }).focus();
  const times = [];
  for (let key = 0; key < KEYS; key++) {
    await page.waitForTimeout(100);
    await page.evaluate(WATCH);
    await page.keyboard.press(key % 2 ? "Backspace" : "a");
    times.push(await page.evaluate("times"));
  }
  if (await page.locator("#fault").isVisible()) throw new Error(await page.locator("#fault").innerText());
  return times;
}

/** @param {number[]} times */
const summary = (times) =>
  [0.5, 0.9].map((share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(0)).join(" / ");

/**
 * The milliseconds from the first click on Output until the frame after its code, for all of three.js.
 * @param {import("playwright-core").Browser} browser
 * @param {string} folder
 */
async function firstOutput(browser, folder) {
  fs.writeFileSync(
    path.join(folder, "babel.config.json"),
    JSON.stringify({ targets: "ie 11", presets: ["@babel/env"] }),
  );
  fs.writeFileSync(path.join(folder, "three.js"), read("node_modules/three/build/three.core.js"));
  const server = spawn(BINARY, ["explore", "three.js", "--port", "0"], { cwd: folder });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(/http:\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "");
    await page.locator("#view[aria-busy=false]").waitFor();
    await page.evaluate(WATCH.replace("keydown", "click"));
    await page.getByRole("tab", { name: "Output" }).click();
    return /** @type {number[]} */ (await page.evaluate("times"))[1];
  } finally {
    server.kill();
  }
}

async function main() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shinar-"));
  const browser = await launchChromium();
  console.log(
    `${os.cpus()[0].model}, ${os.availableParallelism()} cores, Chromium ${browser.version()}. Milliseconds: median / 90th percentile.\n`,
  );
  console.log(`| File | Editor | ${VIEWS.join(" | ")} |\n|---|${"--:|".repeat(VIEWS.length + 1)}`);
  for (const [title, name, text, plugins] of FILES) {
    const config = { targets: "ie 11", presets: ["@babel/env", "@babel/react", "@babel/typescript"], plugins };
    fs.writeFileSync(path.join(folder, "babel.config.json"), JSON.stringify(config));
    fs.writeFileSync(path.join(folder, name), text);
    const server = spawn(BINARY, ["explore", name, "--port", "0"], { cwd: folder });
    try {
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
      await page.goto(/http:\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "");
      await page.getByRole("textbox", { name: "Source" }).press("Control+Alt+g");
      await page.locator(".cm-panel input").fill(String(text.slice(0, text.indexOf(TYPED)).split("\n").length));
      await page.keyboard.press("Enter");
      await page.keyboard.press("End").then(() => page.keyboard.press("ArrowLeft"));
      const byView = [];
      for (const view of VIEWS) byView.push(await type(page, view));
      const cells = [
        byView.flat().map(([editor]) => editor),
        ...byView.map((times) => times.map(([, view]) => view)),
      ].map(summary);
      console.log(
        `| ${title} (${text.split("\n").length} lines, ${Math.round(text.length / 1000)} kB) | ${cells.join(" | ")} |`,
      );
      await page.close();
    } finally {
      server.kill();
    }
  }
  console.log(`\nOutput first opens on three.core.js in ${(await firstOutput(browser, folder)).toFixed(0)} ms.`);
  await browser.close();
  fs.rmSync(folder, { recursive: true });
}

main();
