// What the tests of the integrations share.
"use strict";
const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { stripVTControlCharacters } = require("node:util");
const { ROOT, launchChromium, project } = require("./index.js");

/** Installs packages, and links the checkout as `shinar`. */
function install(app, dependencies) {
  const manifest = app.read("package.json");
  app.write("package.json", { dependencies: { ...dependencies, shinar: undefined } });
  exec(app, ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"]);
  app.write("package.json", manifest);
  return linkShinar(app);
}

function linkShinar(app) {
  fs.mkdirSync(app.at("node_modules"), { recursive: true });
  fs.symlinkSync(ROOT, app.at("node_modules/shinar"), "junction");
  return app;
}

/** An installed copy of an example. */
function example(t, name, more = {}) {
  const app = project(t, {});
  fs.cpSync(path.join(ROOT, "examples", name), app.root, {
    recursive: true,
    filter: (file) => path.basename(file) !== "node_modules",
  });
  const { dependencies, devDependencies } = JSON.parse(app.read("package.json"));
  return install(app, { ...dependencies, ...devDependencies, ...more });
}

/** A project with the packages of another. */
function sharing(t, installed, files) {
  const app = project(t, files);
  fs.symlinkSync(installed.at("node_modules"), app.at("node_modules"), "junction");
  return app;
}

/** Runs a program in a project, and gives all that it prints. */
function exec(app, [program, ...args], { fails = false, env } = {}) {
  // On Windows, npm is a script of the shell.
  const shell = program === "npm" && process.platform === "win32";
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: app.root,
    encoding: "utf8",
    shell,
    env: { ...process.env, ...env },
  });
  assert.equal(status !== 0, fails, error ?? stdout + stderr);
  return stripVTControlCharacters(stdout + stderr);
}

/** Starts a server of Node's in a project, and gives the address that it prints. */
function serve(t, app, args) {
  const server = spawn(process.execPath, args, { cwd: app.root });
  const exited = once(server, "exit");
  t.after(() => (server.kill(), exited));
  return new Promise((resolve, reject) => {
    let output = "";
    const listen = (chunk) => {
      const address = /http:\/\/127\.0\.0\.1:[1-9]\d*\//.exec(stripVTControlCharacters((output += chunk)));
      if (address) resolve(address[0]);
    };
    server.stdout.on("data", listen);
    server.stderr.on("data", listen);
    exited.then(() => reject(new Error(output)));
  });
}

/** Opens an example's counter and clicks it. */
async function clickCounter(t, url) {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.goto(url);
  await page.click("text=Clicks: 0");
  await page.waitForSelector("text=Clicks: 1");
  return page;
}

async function assertKeepsStateOnEdit(app, page, file) {
  app.write(file, app.read(file).replace("Clicks:", "Taps:"));
  assert.equal(await page.textContent("text=Taps:"), "Taps: 1");
}

/** The source of a plugin that replaces the string "WORD". */
const wordPlugin = (expression, onVisit = "") =>
  `module.exports = (api, options) => ({ visitor: { StringLiteral({ node }, state) { if (node.value === "WORD") { ${onVisit}; node.value = ${expression}; delete node.extra; } } } });`;

module.exports = {
  assertKeepsStateOnEdit,
  clickCounter,
  example,
  exec,
  install,
  linkShinar,
  serve,
  sharing,
  wordPlugin,
};
