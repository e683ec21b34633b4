// Libraries that ship their own tests. Both are compiled to ES5, and as many tests have to pass as before.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { assertEs5, project } = require("./support.js");

const dependencies = { "find-my-way": "9.11.0", avvio: "10.0.0", proxyquire: "2.1.3", rfdc: "1.4.1" };
const CONFIG = { sourceType: "script", presets: [["@babel/preset-env", { targets: "ie 11" }]] };

/** The numbers of tests that pass and fail. They run in one process, which is many times quicker than one a file. */
function results(folder) {
  const files = fs.readdirSync(`${folder}/test`).filter((name) => name.endsWith(".test.js"));
  fs.writeFileSync(`${folder}/all.js`, files.map((name) => `require("./test/${name}");`).join("\n"));
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const { stdout } = spawnSync(process.execPath, ["--test-reporter=tap", "all.js"], { cwd: folder, env, encoding: "utf8" });
  const count = (outcome) => Number(new RegExp(`^# ${outcome} (\\d+)`, "m").exec(stdout)[1]);
  return { passed: count("pass"), failed: count("fail"), failures: stdout.match(/^\s*not ok.*/gm) };
}

test("a library's own tests pass in ES5", async (t) => {
  const app = project(t, { "package.json": { dependencies }, "es5.json": CONFIG });
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"], { cwd: app.root });
  for (const name of ["find-my-way", "avvio"]) {
    await t.test(name, () => {
      fs.cpSync(app.at(`node_modules/${name}`), app.at(`source/${name}`), { recursive: true });
      const { status, stderr } = app.shinar([`source/${name}`, "-d", `es5/${name}`, "--copy-files", "--config-file", "./es5.json"]);
      assert.equal(status, 0, stderr);
      for (const file of app.list(`es5/${name}`).filter((it) => it.endsWith(".js"))) assertEs5(app.read(`es5/${name}/${file}`));

      const before = results(app.at(`source/${name}`));
      assert.ok(before.passed > 100 && before.failed === 0, JSON.stringify(before));
      assert.deepEqual(results(app.at(`es5/${name}`)), before);
    });
  }
});
