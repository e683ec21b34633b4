"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { transformSync } = require("../../js");
const { compile, project } = require("../support/index.js");

const ARROWS = "@babel/plugin-transform-arrow-functions";
const POWERS = "@babel/plugin-transform-exponentiation-operator";
const NULLISH = "@babel/plugin-transform-nullish-coalescing-operator";
const SOURCE = "x = () => a ** b ?? c;";

const survivors = (code) => ["=>", "**", "??"].filter((operator) => code.includes(operator)).join(" ");

/** The operators that are left in a file of the project, or `null` if it is ignored. */
function kept(app, filename, options) {
  const result = transformSync(SOURCE, { cwd: app.root, filename, ...options });
  return result && survivors(result.code);
}

const keptBy = (env, options) => survivors(compile(SOURCE, { presets: [["@babel/env", env]], ...options }));

test("merges the project's config, the nearest .babelrc and the call", (t) => {
  const app = project(t, {
    "babel.config.json": { plugins: [ARROWS] },
    ".babelrc": { plugins: [NULLISH] },
    "src/.babelrc.json": { plugins: [POWERS] },
    "src/off/.babelrc": { plugins: [["@babel/transform-arrow-functions", false]] },
  });
  assert.equal(kept(app, "a.js"), "**");
  assert.equal(kept(app, "src/deep/a.js"), "??");
  assert.equal(kept(app, "src/a.js", { plugins: [NULLISH] }), "");
  assert.equal(kept(app, "src/off/a.js"), "=> ** ??");
  assert.equal(kept(app, "a.js", { configFile: false }), "=> **");
  assert.equal(kept(app, "a.js", { babelrc: false }), "** ??");
});

test("a .babelrc stops at its package, and counts only in babelrcRoots", (t) => {
  const app = project(t, {
    ".babelrc": { plugins: [ARROWS] },
    "packages/ui/package.json": { babel: { plugins: [POWERS] } },
  });
  assert.equal(kept(app, "packages/ui/a.js"), "=> ** ??");
  assert.equal(kept(app, "packages/ui/src/a.js", { babelrcRoots: [".", "packages/*"] }), "=> ??");
  assert.equal(kept(app, "node_modules/a/a.js"), "=> ** ??");
});

test("rootMode looks upward", (t) => {
  const app = project(t, { "babel.config.json": { plugins: [ARROWS] }, "packages/ui/package.json": {} });
  const cwd = app.at("packages/ui");
  assert.equal(kept(app, "a.js", { cwd }), "=> ** ??");
  assert.equal(kept(app, "a.js", { cwd, rootMode: "upward" }), "** ??");
});

test("extends, env and overrides", (t) => {
  const app = project(t, {
    "node_modules/shared/base.json": { plugins: [ARROWS] },
    ".babelrc": {
      extends: "shared/base",
      env: { test: { plugins: [POWERS] } },
      overrides: [{ include: "legacy", exclude: "**/*.modern.js", env: { test: { plugins: [NULLISH] } } }],
    },
  });
  assert.equal(kept(app, "legacy/a.js", { envName: "production" }), "** ??");
  assert.equal(kept(app, "legacy/a.js", { envName: "test" }), "");
  assert.equal(kept(app, "legacy/deep/a.modern.js", { envName: "test" }), "??");
  assert.equal(kept(app, "legacy-not/a.js", { envName: "test" }), "??");
});

test("ignore, only and .babelignore give null", (t) => {
  const app = project(t, { ".babelrc": { ignore: ["src/*.min.js"] }, ".babelignore": "# generated\rsrc/gen\r\n" });
  assert.deepEqual(
    ["src/a.min.js", "src/gen/a.js", "src/deep/a.min.js"].map((file) => kept(app, file)),
    [null, null, "=> ** ??"],
  );
  assert.deepEqual(
    ["a.js", "b.JSX"].map((file) => kept(app, file, { only: [/\.jsx$/i] })),
    [null, "=> ** ??"],
  );
});

test("reads a config as people save it", (t) => {
  const app = project(t, { ".babelrc": `\uFEFF// comment\r\n{ plugins: ['${ARROWS}',], $schema: "", }` });
  assert.equal(kept(app, "a.js"), "** ??");
});

test("sees a config that appears, changes or goes, between two calls", (t) => {
  const app = project(t, { "src/a.js": "" });
  // Old files are trusted by their times, and new ones are compared.
  for (const age of [0, 1000]) {
    const expect = (operators) => {
      assert.equal(kept(app, "src/a.js"), operators);
      const then = Date.now() / 1000 - age;
      if (age) ["", "src", ...app.list("")].forEach((name) => fs.utimesSync(app.at(name), then, then));
      assert.equal(kept(app, "src/a.js"), operators);
    };
    expect("=> ** ??");
    app.write("src/.babelrc", { presets: ["@babel/env"] });
    expect("");
    app.write(".browserslistrc", "chrome 70");
    expect("=> **");
    app.write(".browserslistrc", "chrome 90");
    expect("=> ** ??");
    app.write("babel.config.json", { plugins: [ARROWS] });
    expect("** ??");
    ["src/.babelrc", ".browserslistrc", "babel.config.json"].forEach((name) => fs.rmSync(app.at(name)));
  }
});

test("sees a config that has appeared above a folder since the search from its neighbour", (t) => {
  const app = project(t, { "src/one/a.js": "", "src/two/a.js": "", "src/three/a.js": "" });
  const then = Date.now() / 1000 - 1000;
  ["", "src", "src/one", "src/two", "src/three"].forEach((name) => fs.utimesSync(app.at(name), then, then));
  assert.equal(kept(app, "src/one/a.js"), "=> ** ??");
  assert.equal(kept(app, "src/two/a.js"), "=> ** ??");
  app.write("src/.babelrc", { plugins: [ARROWS] });
  for (const folder of ["three", "two", "one"]) assert.equal(kept(app, `src/${folder}/a.js`), "** ??");
});

test("every form of targets", () => {
  for (const targets of [
    "chrome 70",
    ["chrome 70", "firefox 90"],
    { chrome: 70 },
    { browsers: "chrome 70", node: "14.5" },
  ]) {
    assert.equal(keptBy({ targets }), "=> **");
    assert.equal(keptBy({}, { targets }), "=> **");
  }
  assert.equal(keptBy({}), "");
  assert.equal(keptBy({ targets: { node: "current" } }), "=> ** ??");
  assert.equal(keptBy({ targets: { safari: "tp" } }), "=> ** ??");
  assert.equal(keptBy({ targets: { esmodules: true }, bugfixes: true }), "=> **");
  assert.equal(keptBy({ targets: { esmodules: "intersect", browsers: "ie 11, chrome 90" } }), "=> ** ??");
  assert.equal(keptBy({ targets: "ie 11" }, { targets: "chrome 90" }), "");
});

test("a browserslist config has sections", (t) => {
  const app = project(t, {
    ".babelrc": { presets: ["@babel/env"] },
    ".browserslistrc": "chrome 70\n[modern next]\nchrome 90 # new\n",
  });
  assert.equal(kept(app, "a.js"), "=> **");
  assert.equal(kept(app, "a.js", { browserslistEnv: "next" }), "=> ** ??");
  assert.equal(kept(app, "a.js", { browserslistConfigFile: false }), "");
});

test("include, exclude and forceAllTransforms", () => {
  assert.equal(
    keptBy({ targets: "chrome 90", include: ["@babel/plugin-proposal-nullish-coalescing-operator"] }),
    "=> **",
  );
  assert.equal(keptBy({ exclude: ["transform-arrow-.*", /exponent/] }), "=> **");
  assert.equal(keptBy({ targets: "chrome 90", forceAllTransforms: true }), "");
});

test("modules are left to a caller that supports them", () => {
  const caller = { name: "bundler", supportsStaticESM: true };
  assert.match(compile("export {}; import 'a'", { caller }), /import 'a'/);
  assert.match(compile("export {}; import 'a'"), /require\(.a.\)/);
});

test("loose is the plugin's own, and an assumption overrules it", () => {
  const isLoose = (options) => !compile("a ?? b", options).includes("void 0");
  assert.equal(isLoose({ plugins: [[NULLISH, { loose: true }]] }), true);
  assert.equal(isLoose({ plugins: [NULLISH, ["@babel/transform-optional-chaining", { loose: true }]] }), false);
  assert.equal(isLoose({ plugins: [NULLISH], assumptions: { noDocumentAll: true } }), true);
  assert.equal(isLoose({ presets: [["@babel/env", { loose: true }]], assumptions: { noDocumentAll: false } }), false);
});

test("debug lists the targets and transforms once", (t) => {
  const app = project(t, {
    ".babelrc": { presets: [["@babel/env", { debug: true, targets: "chrome 70" }]] },
    "a.js": "",
    "b.js": "",
  });
  const { stderr } = app.shinar(["a.js", "b.js"]);
  assert.deepEqual(stderr.match(/Using targets.*|transform-(nullish|arrow)\S*/g), [
    "Using targets: chrome 70",
    NULLISH.slice(14),
  ]);
});

for (const [config, message] of [
  [{ pressets: [] }, /Unknown option "pressets"\. Did you mean "presets"/],
  [{ env: { other: { plugns: [] } } }, /env\.other: Unknown option "plugns"\. Did you mean "plugins"/],
  [
    { presets: [["@babel/env", { tragets: "ie 11" }]] },
    /@babel\/preset-env: Unknown option "tragets"\. Did you mean "targets"/,
  ],
  [{ presets: [["@babel/react", { runtime: "auto" }]] }, /"runtime" must be one of "classic", "automatic"/],
  [{ presets: ["@babel/env", { modules: false }] }, /put them in brackets/],
  [{ presets: ["@babel/env", "@babel/preset-env"] }, /twice/],
  [{ assumptions: { pureGetter: true } }, /Did you mean "pureGetters"/],
  [{ targets: "chorme 70" }, /chorme/],
  [{ plugins: ["styled-components"] }, /Cannot find the plugin "babel-plugin-styled-components"/],
  [
    { plugins: [["@babel/proposal-decorators", { version: "2022-03" }]] },
    /npm install --save-dev @babel\/plugin-proposal-decorators@7/,
  ],
  [{ presets: [["@babel/env", { useBuiltIns: "usage", corejs: 2 }]] }, /npm install --save-dev @babel\/preset-env@7/],
  [{ shouldPrintComment: true }, /"shouldPrintComment" must be a function/],
  [{ cwd: "." }, /"cwd" may only be given by the tool/],
  [{ extends: "./.babelrc" }, /cycle/],
  ['{ "presets": [ }', /not valid JSON.*line 1 column 16/],
]) {
  test(`refuses ${JSON.stringify(config)}, and names the file`, (t) => {
    const app = project(t, { ".babelrc": config });
    assert.throws(() => kept(app, "a.js"), message);
    assert.throws(
      () => kept(app, "a.js"),
      (error) => error.message.startsWith(app.at(".babelrc")),
    );
  });
}

test("refuses a config that exports no object, and two configs in one folder", (t) => {
  assert.throws(
    () => kept(project(t, { "babel.config.js": "module.exports = 1" }), "a.js"),
    /babel\.config\.js: Expected an object/,
  );
  assert.throws(
    () => kept(project(t, { ".babelrc": {}, "package.json": { babel: {} } }), "a.js"),
    /\.babelrc and .*package\.json/,
  );
});
