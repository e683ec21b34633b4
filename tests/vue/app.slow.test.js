"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { ROOT, project } = require("../support/index.js");
const { succeeds, visit } = require("../support/vue.js");

/** The example, compiled into dist for browsers and into server for Node. */
function build(t) {
  const app = project(t, { "package.json": { type: "module" } });
  fs.cpSync(path.join(ROOT, "examples/vue"), app.at(""), { recursive: true });
  fs.symlinkSync(path.join(ROOT, "node_modules"), app.at("node_modules"));
  succeeds(app.shinar(["src", "--out-dir", "dist"]));
  succeeds(app.shinar(["src", "--out-dir", "server", "--vue-ssr"]));
  return app;
}

async function use(page) {
  const style = (selector, name) =>
    page
      .locator(selector)
      .first()
      .evaluate((node, name) => globalThis.getComputedStyle(node)[name], name);
  assert.equal(await page.textContent("h1"), "1 to do");
  await page.getByLabel("New task").pressSequentially(" <b>Ship</b> ");
  await page.click("button");
  assert.deepEqual(await page.locator("li").allTextContents(), ["<b>Ship</b>", "Parse", "Print"]);
  assert.equal(await style("li", "color"), "rgb(0, 128, 0)");
  await page.click("li input");
  assert.equal(await style("li", "color"), "rgb(120, 120, 120)");
  assert.equal(await page.textContent("h1"), "1 to do");
  assert.deepEqual([await style(".card", "paddingTop"), await style("body", "marginTop")], ["12px", "24px"]);
  await page.evaluate(() => globalThis.document.body.insertAdjacentHTML("beforeend", "<p class=card></p>"));
  assert.equal(await style("p.card", "paddingTop"), "0px");
}

test("the example app runs in a browser, and hydrates what the server rendered", async (t) => {
  const app = build(t);
  const { default: App } = await import(pathToFileURL(app.at("server/App.vue.js")));
  assert.ok(App.__ssrInlineRender);
  const html = await require("vue/server-renderer").renderToString(require("vue").createSSRApp(App));
  assert.match(html, /1 to do/);
  fs.writeFileSync(
    app.at("rendered.html"),
    fs.readFileSync(app.at("index.html"), "utf8").replace('<div id="app">', `$&${html}`),
  );
  for (const name of ["index.html", "rendered.html"]) {
    const { page, complaints } = await visit(t, app, name);
    await use(page);
    assert.deepEqual(complaints, []);
  }
});

test("Sass partials emit nothing, and imports follow the outputs", (t) => {
  const app = project(t, {
    "babel.config.json": {},
    "src/_a.scss": "$x: 1px;",
    "src/b.sass": "@use 'a'\np\n  top: a.$x\n",
    "src/C.vue": "<template><p :class='$style.on' /></template><style module>.on { top: 0 }</style>",
    "src/main.js":
      "import './b.sass'; export { default } from './C.vue'; import('./C.vue'); log('./C.vue'); import 'x/C.vue';",
  });
  succeeds(app.shinar(["src", "--out-dir", "dist"]));
  const read = (name) => fs.readFileSync(app.at(`dist/${name}`), "utf8");
  assert.deepEqual(fs.readdirSync(app.at("dist")).sort(), ["C.vue.css", "C.vue.js", "b.css", "main.js"]);
  assert.equal(read("b.css"), "p {\n  top: 1px;\n}\n");
  assert.equal(
    read("main.js"),
    `import "./b.css"; export { default } from "./C.vue.js"; import("./C.vue.js"); log('./C.vue'); import 'x/C.vue';\n`,
  );
  assert.ok(read("C.vue.js").includes(read("C.vue.css").match(/_on_\w+/)[0]));
});

test("a fault in a component is shown in its file", (t) => {
  const app = project(t, {
    "src/A.vue": '<script setup lang="ts">\ndefineProps<Missing>()\n</script>',
    "src/B.vue": "<template>\n  <p v-else />\n</template>",
    "src/C.vue": '<template><p /></template>\n<style lang="scss">\np { top: $none }\n</style>',
  });
  const { status, stderr } = app.shinar(["src", "--out-dir", "dist"]);
  assert.equal(status, 1);
  for (const place of [/A\.vue:2:13: .*Missing/, /B\.vue:2:3: /, /C\.vue:3:10: Undefined variable/])
    assert.match(stderr, place);
});

test("shinar ast prints the tree of a template", (t) => {
  const { stdout } = project(t, { "A.vue": "<template>\n  <p>{{ a }}</p>\n</template>" }).shinar(["ast", "A.vue"]);
  const [{ tag, loc, children }] = JSON.parse(stdout).children;
  assert.deepEqual([tag, loc.start.line, children[0].content.content], ["p", 2, "a"]);
});
