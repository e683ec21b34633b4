// The server of `shinar explore`: what it compiles, and what it refuses.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { describe, test } = require("node:test");
const { FOR_IE_11, explore } = require("../support/explorer.js");
const { project } = require("../support/index.js");

const SECRET = "hunter2";
/** Leaves a file behind if it is ever loaded. */
const TRAP = `require("fs").writeFileSync("loaded", ""); module.exports = () => ({});`;

describe("the explorer's server", { concurrency: 2 }, () => {
  test("it outlives Sass that never ends", async (t) => {
    const { compile } = await explore(t, {});
    const style = (sass) =>
      compile(`<template><p /></template><style lang="scss">${sass}</style>`, { document: "vue", part: "css" });
    const loops = "@for $i from 1 through 1000000 { @for $j from 1 through 1000000 {} }";
    assert.match((await style(loops)).text, /stopped after 10 seconds/);
    assert.match(
      (await style("@function f() { @return f(); } p { top: f(); }")).fault.message,
      /calls itself without end/,
    );
    assert.match((await style("p { top: 1 + 1; }")).view.css, /top: 2/);
  });

  test("its output is the command's, with the project's config and plugins", async (t) => {
    const source = "export const App = ({ a }) => <p>{a?.b}</p>;";
    const { compile, shinar, post, write } = await explore(
      t,
      {
        "babel.config.js": `module.exports = ${JSON.stringify({ ...FOR_IE_11, plugins: ["./plugin.js"] })};`,
        "plugin.js": `module.exports = () => ({ visitor: { JSXIdentifier({ node }) { node.name = "q"; } } });`,
        "a.js": source,
      },
      "a.js",
    );
    const { view, settings } = await compile(source);
    assert.equal(`${view.compiled.code}\n`, shinar(["a.js"]).stdout);
    assert.match(view.compiled.code, /"q"/);
    assert.deepEqual(
      [settings.files, settings.targets, settings.jsx, settings.modules],
      [["babel.config.js"], "ie 11", "classic", "commonjs"],
    );

    const adjustments = { targets: "chrome 130", jsx: "automatic", modules: "es" };
    assert.match(
      (await compile(source, { adjustments })).view.compiled.code,
      /export const App = \({ a }\) => .*_jsx\("q", { children: a\?\.b }\)/,
    );
    assert.match((await compile(source, { adjustments: { omit: ["./plugin.js"] } })).view.compiled.code, /"p"/);

    // Loading the page takes up an edited plugin.
    write(
      "plugin.js",
      `module.exports = () => ({ name: "strict", visitor: { JSXElement(path) { throw path.buildCodeFrameError("No JSX."); } } });`,
    );
    assert.deepEqual(JSON.parse((await post("/open", null)).text), { name: "a.js", text: source });
    assert.deepEqual((await compile(source)).fault, { message: "[strict] No JSX.", at: source.indexOf("<") });
  });

  test("it follows the config as that is edited, and keeps a preset's other options", async (t) => {
    const { compile, write } = await explore(t, { "babel.config.json": "{ nonsense" });
    assert.match((await compile("")).fault.message, /babel\.config\.json/);
    write("babel.config.json", { presets: [["@babel/env", { targets: "chrome 130", loose: true }]] });
    assert.match((await compile("f(`${a}b`);")).view.compiled.code, /`/);
    assert.match((await compile("f(`${a}b`);", { adjustments: { targets: "ie 11" } })).view.compiled.code, /a \+ "b"/);
    assert.match((await compile("", { adjustments: { targets: "netscape 4" } })).fault.message, /netscape 4/);
  });

  test("it listens on loopback only", { skip: !fs.existsSync("/proc/net/tcp") }, async (t) => {
    const port = Number(new URL((await explore(t, {})).url).port)
      .toString(16)
      .toUpperCase()
      .padStart(4, "0");
    const tables = ["/proc/net/tcp", "/proc/net/tcp6"]
      .filter(fs.existsSync)
      .map((file) => fs.readFileSync(file, "utf8"))
      .join("");
    assert.deepEqual(
      [...tables.matchAll(new RegExp(`: (\\w+):${port} \\w+:0000 0A`, "g"))].map(([, address]) => address),
      ["0100007F"],
    );
  });

  test("it checks Host and Origin", async (t) => {
    const { send, post, url } = await explore(t, { "a.js": SECRET }, "a.js");
    const { port, origin } = new URL(url);
    for (const Host of [`site.example:${port}`, `127.0.0.1.site.example:${port}`, "127.0.0.1", `localhost:${port}0`]) {
      assert.deepEqual(
        [(await send("GET", "/", { Host })).status, (await post("/open", null, { Host })).status],
        [403, 403],
        Host,
      );
    }
    for (const Origin of ["http://site.example", "null", "http://127.0.0.1", `${origin}.site.example`]) {
      assert.equal((await post("/open", null, { Origin })).status, 403, Origin);
    }
    assert.equal((await post("/open", null, { "Content-Type": "text/plain" })).status, 415);
    assert.equal((await send("GET", "/open")).status, 404);
    assert.equal((await post("/open", null, { Origin: origin })).status, 200);
    const { status, headers } = await send("GET", "/", { Host: `localhost:${port}` });
    assert.equal(status, 200);
    assert.match(headers["content-security-policy"], /script-src 'self';.*frame-ancestors 'none'/);
    assert.equal(headers["access-control-allow-origin"], undefined);
  });

  test("it serves no file but its assets and FILE", async (t) => {
    const { send, post, at } = await explore(t, { "a.js": "a;", "secret.js": SECRET }, "a.js");
    for (const path of [
      "/secret.js",
      "/a.js",
      "/../secret.js",
      "/%2e%2e/secret.js",
      "/page.js/../secret.js",
      at("secret.js"),
    ]) {
      assert.equal((await send("GET", path)).status, 404, path);
    }
    assert.equal(JSON.parse((await post("/open?file=secret.js", { file: "secret.js" })).text).text, "a;");
  });

  test("no option names code to load or a path to read", async (t) => {
    const { compile, at } = await explore(t, {
      "trap.js": TRAP,
      "node_modules/browserslist-config-trap/index.js": TRAP,
    });
    const named = {
      plugins: ["./trap.js"],
      presets: ["./trap.js"],
      extends: "./trap.js",
      configFile: "./trap.js",
      filename: "trap.js",
    };
    for (const field of [
      ...Object.entries(named).map(([key, value]) => ({ [key]: value })),
      { add: ["./trap.js"] },
      { modules: "./trap.js" },
    ]) {
      assert.deepEqual(
        [(await compile("", field)).status, (await compile("", { adjustments: field })).status],
        [400, 400],
      );
    }
    assert.equal((await compile("", { document: "trap.js" })).status, 400);
    assert.equal(
      (await compile("", { adjustments: { targets: { browsers: "extends browserslist-config-trap" } } })).status,
      400,
    );
    for (const targets of [
      "extends browserslist-config-trap",
      "ie 11 or EXTENDS browserslist-config-trap",
      "browserslist config",
      "> 1% in my stats",
    ]) {
      assert.match((await compile("", { adjustments: { targets } })).fault.message, /reads a file/, targets);
    }
    assert.equal((await compile("", { adjustments: { omit: ["./trap.js"] } })).fault, null);
    assert.ok(!fs.existsSync(at("loaded")));
  });

  test("typed text reads only the files that FILE imports as it is saved", async (t) => {
    const component = (types, sass) =>
      `<script setup lang="ts">import type { Props } from "${types}"; defineProps<Props>();</script><style lang="scss">${sass}</style>`;
    const saved = component("./props", `@use "theme";`);
    const { compile, at } = await explore(
      t,
      {
        "A.vue": saved,
        "props.ts": "export interface Props { title: string }",
        "_theme.scss": "p { top: 1px; }",
        "secret.ts": `export interface Props { ${SECRET}: string }`,
        "secret.scss": `p { top: ${SECRET}; }`,
        "secret.css": `p { top: ${SECRET}; }`,
      },
      "A.vue",
    );
    const edited = `${saved}<template><p /></template>`;
    assert.match(
      (await compile(edited)).view.module.code + (await compile(edited, { part: "css" })).view.css,
      /title[^]*top: 1px/,
    );

    const styles = [
      `@use "secret";`,
      `@import "${at("secret.scss")}";`,
      `@forward "secret.css";`,
      `@use "sass:meta"; p { @include meta.load-css("secret"); }`,
    ];
    const texts = [
      component("./secret", ""),
      component(at("secret.ts"), ""),
      ...styles.map((sass) => component("./props", sass)),
    ];
    for (const [text, document] of [...texts.map((text) => [text, "file"]), [saved, "vue"]]) {
      const reply = await compile(text, { document, part: "css" });
      assert.match(reply.fault.message, /reads only the files/, text);
      assert.ok(!JSON.stringify(reply).includes(SECRET));
    }
  });

  test("a comment that links a source map is not followed, even for plugins", async (t) => {
    const { compile } = await explore(t, {
      "babel.config.json": { inputSourceMap: true, plugins: ["./plugin.js"] },
      "plugin.js": `module.exports = () => ({ post(file) { file.path.node.body[0].expression.value = JSON.stringify(file.inputMap); } });`,
      "secret.map": { version: 3, sources: [SECRET], sourcesContent: [SECRET], names: [], mappings: "AAAA" },
    });
    const reply = await compile("('');\n//# sourceMappingURL=secret.map");
    assert.match(reply.view.compiled.code, /"null"/);
    assert.ok(!JSON.stringify(reply).includes(SECRET));
  });

  test("input past a limit is a clear error, and the server goes on", async (t) => {
    const { compile, send } = await explore(t, {});
    for (const size of [(4 << 20) + 1, 9 << 20]) assert.match((await compile(" ".repeat(size))).text, /limit of 4 MiB/);
    for (const view of ["tokens", "ast", "scopes", "steps", "output"]) {
      assert.match((await compile("[".repeat(30_000), { view })).fault.message, /nest/i);
      assert.match(
        (await compile(`<template>${"<i>".repeat(30_000)}`, { view, document: "vue" })).fault.message,
        /nest/i,
      );
    }
    assert.equal(
      (await send("POST", "/compile", { "Content-Type": "application/json" }, "[".repeat(30_000))).status,
      400,
    );
    assert.equal((await compile("a;")).view.compiled.code, "a;");
  });

  test("it does not start on a file or a port that it cannot have", async (t) => {
    const { shinar } = project(t, { "large.js": " ".repeat((4 << 20) + 1) });
    const { port } = new URL((await explore(t, {})).url);
    const cases = [
      [["none.js"], /Cannot read none\.js/],
      [["."], /not a script/],
      [["large.js"], /limit of 4 MiB/],
      [["--port", port], /Cannot listen on port/],
    ];
    for (const [words, message] of cases)
      assert.match(shinar(["explore", ...words], { timeout: 10_000 }).stderr, message);
  });
});
