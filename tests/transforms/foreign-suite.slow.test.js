// A library that ships its own tests. Both are compiled to ES5, and every test has to pass as it did before.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { assertEs5, project } = require("../support/index.js");

const dependencies = { "find-my-way": "9.11.0", proxyquire: "2.1.3", rfdc: "1.4.1" };
const CONFIG = { sourceType: "script", presets: [["@babel/preset-env", { targets: "ie 11" }]] };

/** Runs the library's tests, and gives how many there are. */
function passingTests(folder) {
  const files = fs.readdirSync(`${folder}/test`).filter((name) => name.endsWith(".test.js"));
  const options = { cwd: folder, env: { ...process.env, NODE_TEST_CONTEXT: undefined }, encoding: "utf8" };
  const { status, stdout } = spawnSync(
    process.execPath,
    ["--test", "--test-reporter=tap", ...files.map((name) => `test/${name}`)],
    options,
  );
  assert.equal(status, 0, stdout.match(/^\s*not ok.*/gm)?.join("\n"));
  return Number(/^# pass (\d+)/m.exec(stdout)[1]);
}

test("the tests of find-my-way pass in ES5", (t) => {
  const app = project(t, { "package.json": { dependencies }, "es5.json": CONFIG });
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: app.root });
  fs.cpSync(app.at("node_modules/find-my-way"), app.at("source"), { recursive: true });
  const { status, stderr } = app.shinar(["source", "--out-dir", "es5", "--copy-files", "--config-file", "./es5.json"]);
  assert.equal(status, 0, stderr);
  for (const file of app.list("es5").filter((name) => name.endsWith(".js"))) assertEs5(app.read(`es5/${file}`));

  const count = passingTests(app.at("source"));
  assert.ok(count > 500);
  assert.equal(passingTests(app.at("es5")), count);
});
