// The npm package, packed from whatever has been built and installed into an empty folder.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { COMMAND, PLATFORM } = require("../../js/platform.js");
const packages = require("../support/packages.js");
const { ROOT, project, run } = require("../support/index.js");
const { exec, wordPlugin } = require("../support/toolchain.js");

const ENTRIES = ["shinar", "shinar/jest", "shinar/loader", "shinar/register", "shinar/vite", "shinar/vue"];
const node = (app, args, options) => exec(app, [process.execPath, ...args], options);

function installed(t, packed, flags = []) {
  const app = project(t, { "src/a.ts": `const word: string = "WORD"; log(word);`, "plugin.js": wordPlugin('"new"') });
  const tarballs = fs
    .readdirSync(packed.root)
    .filter((name) => name.endsWith(".tgz"))
    .map(packed.at);
  // npm 12 runs only the install scripts that the project allows.
  app.write("package.json", { allowScripts: Object.fromEntries(tarballs.map((file) => [`file:${file}`, true])) });
  exec(app, ["npm", "install", "--no-audit", "--no-fund", ...flags, ...tarballs]);
  return app;
}

function assertCommandWorks(app) {
  const command = ["npm", "exec", "--no", "--", "shinar", "src", "--out-dir", "dist"];
  exec(app, command);
  assert.deepEqual(run(app.read("dist/a.js")), ["'WORD'"]);
  app.write("babel.config.js", `module.exports = { presets: ["@babel/preset-typescript"], plugins: ["./plugin.js"] };`);
  exec(app, command);
  assert.deepEqual(run(app.read("dist/a.js")), ["'new'"]);
  assert.match(exec(app, [...command, "--no-such-flag"], { fails: true }), /no-such-flag/);
}

test("the tarball of npm pack", async (t) => {
  const packed = project(t, {});
  // Its script would make a release build.
  exec({ root: ROOT }, ["npm", "pack", "--ignore-scripts", "--pack-destination", packed.root]);
  const app = installed(t, packed);

  await t.test("has a command, which starts with no help from Node", () => {
    assertCommandWorks(app);
    assert.equal(app.read("node_modules/shinar/bin/shinar").startsWith("#!"), process.platform === "win32");
  });

  await t.test("has entry points for require and import", () => {
    const kinds = (load) =>
      `console.log([${ENTRIES.map(load)}].map((it) => typeof (it.transformSync ?? it.createTransformer ?? it.compileScript ?? it)).join());`;
    const expected = `${ENTRIES.map(() => "function")}\n`;
    assert.equal(node(app, ["-e", kinds((name) => `require("${name}")`)]), expected);
    assert.equal(
      node(app, ["--input-type=module", "-e", kinds((name) => `(await import("${name}")).default`)]),
      expected,
    );
  });

  await t.test("has types that fit Vite's", () => {
    for (const name of ["vite", "vue", "@vitejs"])
      fs.symlinkSync(path.join(ROOT, "node_modules", name), app.at(`node_modules/${name}`), "junction");
    app.write(
      "use.mts",
      `
      import { transformSync } from "shinar";
      import { createTransformer } from "shinar/jest";
      import loader from "shinar/loader";
      import register from "shinar/register";
      import shinar from "shinar/vite";
      import compiler from "shinar/vue";
      import vue from "@vitejs/plugin-vue";
      import { defineConfig } from "vite";
      transformSync("")?.code?.length;
      createTransformer({ excludeJestPreset: true });
      loader.custom(() => ({ config: (config) => config.options }));
      register({ extensions: [".ts"] });
      defineConfig({ plugins: [vue({ compiler }), shinar({ exclude: /x/ })] });
      // @ts-expect-error
      shinar({ presets: 1 });`,
    );
    node(app, [
      require.resolve("typescript/bin/tsc"),
      "--noEmit",
      "--strict",
      "--skipLibCheck",
      "--module",
      "nodenext",
      "use.mts",
    ]);
  });

  await t.test("says what is wrong on another platform", () => {
    fs.rmSync(app.at(`node_modules/shinar/js/${COMMAND}`));
    app.write("node_modules/shinar/js/shinar.node", "for another platform");
    for (const args of [["node_modules/shinar/js/command.js"], ["-e", `require("shinar")`]]) {
      assert.match(node(app, args, { fails: true }), RegExp(`no build that runs on ${PLATFORM}`));
    }
  });

  await t.test("has a command that finds its Node package under Yarn's Plug'n'Play", (t) => {
    const yarn = packages.installed({ "@yarnpkg/cli-dist": "4.19.0" }).require.resolve("@yarnpkg/cli-dist/bin/yarn.js");
    const tarball = packed.list("").find((name) => name.endsWith(".tgz"));
    const other = project(t, {
      "package.json": { dependencies: { shinar: `file:${packed.at(tarball)}`, browserslist: "^4.24.0" } },
      "yarn.lock": "",
      ".browserslistrc": "> 50% in my stats",
      "browserslist-stats.json": { chrome: { 100: 100 } },
      "babel.config.js": `module.exports = { presets: ["@babel/preset-env"], plugins: ["./plugin.js"] };`,
      "plugin.js": wordPlugin('"new"'),
      "a.js": `a ?? "WORD";`,
    });
    const registry = exec(other, ["npm", "config", "get", "registry"]).trim();
    const env = {
      YARN_NPM_REGISTRY_SERVER: registry,
      YARN_UNSAFE_HTTP_WHITELIST: new URL(registry).hostname,
      YARN_GLOBAL_FOLDER: other.at(".global"),
      YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
      YARN_ENABLE_TELEMETRY: "false",
    };
    node(other, [yarn, "install"], { env });
    assert.match(node(other, [yarn, "shinar", "a.js"], { env }), /a \?\? "new"/);
  });

  await t.test("the packages of a release do the same, with no install script", (t) => {
    const release = project(t, {});
    for (const part of ["native", "main"]) node({ root: ROOT }, ["xtask/release.js", part, release.root]);
    // npm has the dependencies by now, and is not to look for the builds of other platforms.
    const other = installed(t, release, ["--ignore-scripts", "--offline"]);
    assert.ok(!fs.existsSync(other.at("node_modules/shinar/js/shinar.node")));
    assertCommandWorks(other);
  });
});

test("a Node that is linked with musl asks for the build for musl", { skip: process.platform !== "linux" }, (t) => {
  const app = project(t, {
    alpine: "\x7fELF\0/lib/ld-musl-x86_64.so.1\0",
    debian: "\x7fELF\0/lib64/ld-linux-x86-64.so.2\0",
  });
  const platformOf = (name) =>
    node({ root: ROOT }, [
      "-p",
      `fs.existsSync = () => true; process.execPath = ${JSON.stringify(app.at(name))}; require("./js/platform.js").PLATFORM`,
    ]);
  assert.equal(platformOf("alpine"), `linux-${process.arch}-musl\n`);
  assert.equal(platformOf("debian"), `linux-${process.arch}\n`);
});

test("output does not depend on the project's place or the number of threads", (t) => {
  const outputs = ["1", "7"].map((threads) => {
    const app = project(t, {
      "babel.config.json": { presets: ["@babel/preset-env", "@babel/preset-react", "@babel/preset-typescript"] },
    });
    for (const name of ["app", "vue"])
      fs.cpSync(path.join(ROOT, "examples", name, "src"), app.at(`src/${name}`), { recursive: true });
    const shinar = (...args) =>
      node(app, [path.join(ROOT, "bin", "shinar"), ...args, "--source-maps"], { env: { RAYON_NUM_THREADS: threads } });
    shinar("src", "--out-dir", "dist");
    shinar("src/app", "--out-file", "dist/all.js");
    return app.list("dist").map((file) => [file, app.read(`dist/${file}`)]);
  });
  assert.ok(outputs[0].length > 20);
  assert.deepEqual(outputs[0], outputs[1]);
});
