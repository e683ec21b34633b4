"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { ROOT, launchChromium, project } = require("./support.js");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

function succeeds({ status, stderr }) {
  assert.equal(status, 0, stderr);
}

/** The example, compiled into dist for browsers and into server for Node. */
function build(t) {
  const app = project(t, { "package.json": { type: "module" } });
  fs.cpSync(path.join(ROOT, "examples/vue"), app.at(""), { recursive: true });
  fs.symlinkSync(path.join(ROOT, "node_modules"), app.at("node_modules"));
  succeeds(app.shinar(["src", "--out-dir", "dist"]));
  succeeds(app.shinar(["src", "--out-dir", "server", "--vue-ssr"]));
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
