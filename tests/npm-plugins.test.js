// Plugins from npm, unmodified, beside Babel itself. The outputs of the two have to log the same.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { createRequire } = require("node:module");
const { test } = require("node:test");
const shinar = require("../js");
const { assertEs5, project, run } = require("./support.js");

const dependencies = {
  "@babel/core": "7.29.21",
  "@babel/preset-env": "7.29.20",
  "@babel/preset-react": "7.29.17",
  "@babel/preset-typescript": "7.29.17",
  "babel-plugin-dev-expression": "0.2.3",
  "babel-plugin-htm": "3.0.0",
  "babel-plugin-jsx-control-statements": "4.1.2",
  "babel-plugin-minify-dead-code-elimination": "0.5.2",
  "babel-plugin-preval": "5.1.0",
  "babel-plugin-react-remove-properties": "0.3.1",
  "babel-plugin-transform-async-to-promises": "0.8.18",
  "babel-plugin-transform-imports": "2.0.0",
};

/** Each is a plugin, a source, and a text that the plugin takes out of it. */
const CASES = [
  ["dev-expression", `const size: number = __DEV__ ? 1 : 2; log(size); warning(log("checked"), "text");`, "__DEV__"],
  [
    "htm",
    "const rows = [1, 2].map((n: number) => html`<li key=${n} ...${{ a: n }}>Row ${n}</li>`); log(html`<ul>${rows}</ul>`);",
    "<li",
  ],
  [
    "jsx-control-statements",
    `const items: string[] = ["a", "b"];
     log(<ul><If condition={items.length > 1}><For each="item" index="at" of={items}><li key={at}>{item}</li></For></If></ul>);`,
    "If,",
  ],
  [
    "minify-dead-code-elimination",
    `function f(a: number) { const unused = "never"; if (false) log("never"); for (let i = 0; i < a; i++) log(() => i); return a; log("never"); }
     log(f(2));`,
    "never",
  ],
  ["preval", "const sum: number = preval`module.exports = [1, 2, 3].reduce((a, b) => a + b)`; log(sum);", "reduce"],
  ["react-remove-properties", `log(<p data-test="gone" id="kept &amp; more">text</p>);`, "gone"],
  [
    "transform-async-to-promises",
    `async function total(list: number[]) {
       let sum = 0;
       for (const item of list) try { sum += await (item > 1 ? Promise.reject(item) : item); } catch (error) { log(error); }
       return sum;
     }
     total([1, 2]).then(log);`,
    "asyncToGenerator",
  ],
  [
    ["transform-imports", { kit: { transform: "kit/lib/${member}" } }],
    `import { Row, Grid as Table, type Size } from "kit"; const size: Size = 1; log(<Table size={size}><Row /></Table>);`,
    '"kit"',
  ],
];

test("plugins from npm give what they give in Babel", async (t) => {
  const app = project(t, { "package.json": { dependencies } });
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"], {
    cwd: app.root,
  });
  const babel = createRequire(app.at("package.json"))("@babel/core");
  const h = (...parts) => parts;
  const globals = { h, require: (name) => name, process: { env: {} }, warning() {} };

  for (const [plugin, source, gone] of CASES) {
    await t.test([plugin].flat()[0], () => {
      const presets = [
        ["@babel/preset-env", { targets: "ie 11" }],
        ["@babel/preset-react", { pragma: "h" }],
        "@babel/preset-typescript",
      ];
      const options = { cwd: app.root, filename: app.at("main.tsx"), plugins: [plugin], presets };
      const { code } = shinar.transformSync(source, options);
      assertEs5(code);
      assert.ok(!code.includes(gone), code);
      const expected = run(babel.transformSync(source, options).code, globals);
      assert.notEqual(expected.length, 0);
      assert.deepEqual(run(code, globals), expected);
    });
  }
});
