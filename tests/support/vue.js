"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const acorn = require("acorn");
const { launchChromium } = require("./chromium.js");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** The tree of a module, without its positions, spelling and imports of helpers. */
function treeOf(code) {
  const { body } = acorn.parse(code, { ecmaVersion: "latest", sourceType: "module" });
  const statements = body.filter((node) => !node.source?.value.startsWith("vue"));
  return JSON.stringify(statements, function (key, value) {
    if (key === "key" && !this.computed) return value.name ?? value.value;
    return ["start", "end", "raw"].includes(key) ? undefined : value;
  });
}

function succeeds({ status, stdout, stderr, error }) {
  assert.equal(status, 0, error ?? stdout + stderr);
}

/** Installs packages in a project, without their peers. */
function installOnly(app, dependencies) {
  app.write("package.json", { ...JSON.parse(app.read("package.json")), dependencies });
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--legacy-peer-deps"];
  succeeds(
    spawnSync("npm", ["install", ...flags], { cwd: app.root, encoding: "utf8", shell: process.platform === "win32" }),
  );
  return app;
}

/** Opens a page of the app, and collects what it complains of. */
async function visit(t, app, name) {
  const server = http.createServer(({ url }, response) => {
    fs.readFile(app.at(url.slice(1)), (error, body) =>
      response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(url)] }).end(body),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const browser = await launchChromium();
  t.after(() => browser.close());
  const [page, complaints] = [await browser.newPage(), []];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => ["warning", "error"].includes(message.type()) && complaints.push(message.text()));
  await page.goto(`http://127.0.0.1:${server.address().port}/${name}`);
  return { page, complaints };
}

module.exports = { installOnly, succeeds, treeOf, visit };
