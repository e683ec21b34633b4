// Which browsers a query stands for, with and without the project's own browserslist.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const shinar = require("../../js");
const { BABEL, installed } = require("../support/packages.js");
const { project } = require("../support/index.js");

const targetsOf = (app, options, core = shinar) =>
  core.loadPartialConfigSync({ cwd: app.root, ...options }).options.targets;

const SHARED = {
  "node_modules/browserslist-config-acme/index.js": `module.exports = {
    defaults: ["chrome >= 60", "not chrome < 70"], next: ["firefox 100"] };`,
};

test("the project's browserslist has the answer", (t) => {
  const babel = installed(BABEL);
  const app = project(t, {
    ...SHARED,
    "browserslist-stats.json": { chrome: { 80: 60, 50: 1 }, firefox: { 90: 39 } },
    "a.js": "a ?? b",
  });
  const folder = path.dirname(babel.require.resolve("browserslist/package.json"));
  fs.symlinkSync(folder, app.at("node_modules/browserslist"), "junction");
  for (const targets of [">0.25%", "defaults", "last 2 versions, not dead", "electron 30", "safari >= 15.3, ios 16"]) {
    assert.deepEqual(targetsOf(app, { targets }), targetsOf(app, { targets }, babel.require("@babel/core")), targets);
  }
  assert.deepEqual(targetsOf(app, { targets: "> 5% in my stats" }), { chrome: "80.0.0", firefox: "90.0.0" });
  app.write(".browserslistrc", "extends browserslist-config-acme");
  assert.deepEqual(targetsOf(app, { browserslistEnv: "next" }), { firefox: "100.0.0" });

  app.write(".browserslistrc", "> 5% in my stats");
  assert.match(app.shinar(["a.js"]).stdout, /a \?\? b/);
  app.write(".browserslistrc", "chrome >= 90, safari 15\nfirefox 999");
  assert.match(app.shinar(["a.js"], { env: { PATH: "" } }).stdout, /a \?\? b/, "Versions need no Node.");
});

test("a version that is newer than the built-in data counts as the newest", (t) => {
  const app = project(t, {});
  const newest = targetsOf(app, { targets: "last 1 chrome version" });
  for (const targets of ["chrome 999", "Chrome>=999", "chrome 999-1000"]) {
    assert.deepEqual(targetsOf(app, { targets }), { chrome: "999.0.0" });
  }
  for (const targets of ["chrome >= 999 and supports es6-module", "chrome 999, not chrome 1000, not dead"]) {
    assert.deepEqual(targetsOf(app, { targets }), newest);
  }
  assert.deepEqual(targetsOf(app, { targets: "electron 30, node 99" }), { chrome: "124.0.0", node: "99.0.0" });
  assert.deepEqual(
    targetsOf(app, { targets: "electron >= 999" }),
    targetsOf(app, { targets: "last 1 electron version" }),
  );
  assert.throws(() => targetsOf(app, { targets: "chrome 2" }), /unknown version/);
  assert.throws(() => targetsOf(app, { targets: "chrom 90" }), /unknown browser/);
  assert.throws(() => targetsOf(app, { targets: "> 1% in my stats" }), /npm install -D browserslist/);
});

test("a shared config is a set of browsers of its own", (t) => {
  const app = project(t, SHARED);
  const oldest = (targets) => targetsOf(app, { targets }).chrome;
  assert.equal(oldest("chrome 50, extends browserslist-config-acme"), "50.0.0");
  assert.equal(oldest("chrome >= 50 and extends browserslist-config-acme"), "70.0.0");
  assert.equal(oldest("chrome 75 or chrome 65, not extends browserslist-config-acme"), "65.0.0");
});

test("the installed version of Babel says which defaults hold", (t) => {
  const isBabel8 = (devDependencies, packages) => {
    const manifests = Object.entries(packages).map(([folder, [name, version]]) => [
      `node_modules/@babel/${folder}/package.json`,
      { name, version },
    ]);
    const app = project(t, { "package.json": { devDependencies }, ...Object.fromEntries(manifests) });
    return "chrome" in targetsOf(app, {});
  };
  const core = (version) => ({ core: ["@babel/core", version] });
  for (const range of ["catalog:", "latest", "workspace:*", "^7 || ^8"]) {
    assert.equal(isBabel8({ "@babel/core": range }, core("8.1.0")), true, range);
    assert.equal(isBabel8({ "@babel/core": range }, core("7.29.0")), false, range);
  }
  const env = { "preset-env": ["@babel/preset-env", "8.1.0"] };
  assert.equal(isBabel8({ "@babel/preset-env": "*" }, { ...env, ...core("7.29.0") }), true);
  assert.equal(
    isBabel8({ "@babel/core": "*", "@babel/preset-env": "*" }, { ...env, core: ["shinar", "7.29.0"] }),
    true,
  );
});
