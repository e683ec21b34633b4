// `shinar FILE --trace`.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { FOR_IE_11 } = require("../support/explorer.js");
const { project } = require("../support/index.js");

/** Each step as its name, its reason, and the lines that it removes and adds. */
function trace(t, files, name = "a.js") {
  const { shinar } = project(t, files);
  const { stdout, stderr, status } = shinar([name, "--trace"]);
  const steps = [...stderr.matchAll(/^\d+\. (.+) \(\d+\.\d+ ms\)\n {3}(.+)\n((?:.+\n)+)/gm)].map(
    ([, name, reason, diff]) => {
      const lines = (sign) =>
        diff
          .split("\n")
          .filter((line) => line[0] === sign)
          .map((line) => line.slice(2))
          .join("\n");
      return { name, reason, removed: lines("-"), added: lines("+") };
    },
  );
  return { steps, stdout, stderr, status, shinar };
}

const namesOf = (steps) => steps.map(({ name }) => name);

test("the steps lead from the source to the output, which is the same as without them", (t) => {
  const source = "const App = () => <div>홀홀</div>;";
  const { steps, stdout, shinar } = trace(t, {
    "babel.config.json": { ...FOR_IE_11, sourceType: "script" },
    "a.js": source,
  });
  assert.deepEqual(
    steps.map(({ name, reason }) => [name, reason]),
    [
      ["transform-react-jsx", "@babel/preset-react of babel.config.json compiles JSX"],
      ["transform-arrow-functions", "IE 11 lacks arrow functions"],
      ["transform-block-scoping", "IE 11 lacks full support for let and const"],
      ["transform-function-name", "IE 11 lacks inferred function names"],
    ],
  );
  assert.equal(`${steps.reduce((code, { removed, added }) => code.replace(removed, added), source)}\n`, stdout);
  assert.deepEqual((({ stdout, stderr }) => [stdout, stderr])(shinar(["a.js"])), [stdout, ""]);
});

test("a reason names only the targets that lack the feature, and only the syntax that the file has", (t) => {
  const reasons = (targets, code) =>
    trace(t, {
      "babel.config.json": { targets, presets: [["@babel/env", { modules: false }]] },
      "a.js": code,
    }).steps.map(({ reason }) => reason);
  assert.deepEqual(reasons("chrome 70, safari 17", "a ?? b;"), ["Chrome 70 lacks nullish coalescing"]);
  assert.deepEqual(reasons("chrome 70, ios 12", "a?.b ?? c;"), [
    "Chrome 70 and iOS 12 lack nullish coalescing and optional chaining",
  ]);
  assert.deepEqual(reasons("chrome 70, edge 18, firefox 60, node 10", "x = 1_0;"), [
    "Chrome 70, Edge 18 and 2 more targets lack numeric separators",
  ]);
  assert.deepEqual(reasons("chrome 130", "a ?? b;"), []);
  const asked = trace(t, { ".babelrc": { plugins: ["@babel/transform-arrow-functions"] }, "a.js": "() => {};" });
  assert.equal(asked.steps[0].reason, "@babel/plugin-transform-arrow-functions of .babelrc compiles arrow functions");
});

test("types, polyfills and helpers are steps of their own", (t) => {
  const presets = [["@babel/env", { useBuiltIns: "usage", corejs: 3 }], "@babel/typescript"];
  const typed = trace(
    t,
    { "babel.config.json": { targets: "ie 11", sourceType: "script", presets }, "a.ts": "var a: unknown = new Map();" },
    "a.ts",
  );
  assert.deepEqual(namesOf(typed.steps), ["transform-typescript", "polyfills"]);
  assert.match(typed.steps[1].added, /core-js\/modules\/es\.map/);
  const { steps } = trace(t, { "babel.config.json": FOR_IE_11, "a.js": "export class A {}" });
  assert.deepEqual(namesOf(steps.filter(({ added }) => added.includes("function _classCallCheck"))), [
    "helpers and names",
  ]);
});

test("each plugin in JavaScript has its own diff, though they share a traversal", (t) => {
  const renames = (name, from, to) =>
    `module.exports = () => ({ name: "${name}", visitor: { Identifier({ node }) { if (node.name === "${from}") node.name = "${to}"; } } });`;
  const { steps } = trace(t, {
    "babel.config.json": { ...FOR_IE_11, sourceType: "script", plugins: ["./first.js", "./idle.js", "./second.js"] },
    "first.js": renames("first", "a", "b"),
    "idle.js": `module.exports = () => ({ name: "idle", visitor: { CallExpression() {} } });`,
    "second.js": renames("second", "b", "c"),
    "a.js": "f( a ** 2 );\n<i />;",
  });
  assert.deepEqual(
    steps.map(({ name, added }) => [name, added]),
    [
      ["first", "f(b ** 2);"],
      ["second", "f(c ** 2);"],
      ["transform-react-jsx", '/*#__PURE__*/React.createElement("i", null);'],
      ["transform-exponentiation-operator", "f(Math.pow(c, 2));"],
    ],
  );
  assert.equal(steps[0].reason, "A plugin of babel.config.json");
});

test("a component is traced from its template on, and a fault comes after the steps before it", (t) => {
  const component = trace(t, { "babel.config.json": FOR_IE_11, "A.vue": "<template>{{ a?.b }}</template>" }, "A.vue");
  assert.deepEqual(
    [component.status, ...namesOf(component.steps).slice(0, 2)],
    [0, "vue", "transform-optional-chaining"],
  );
  const plugins = [
    "@babel/transform-arrow-functions",
    ["@babel/transform-block-scoping", { throwIfClosureRequired: true }],
  ];
  const failed = trace(t, { "babel.config.json": { plugins }, "a.js": "for (let i; ; ) f(() => i); // \x1b[2J" });
  assert.deepEqual([failed.status, ...namesOf(failed.steps)], [1, "transform-arrow-functions"]);
  assert.match(failed.stderr, /error: a\.js:1:/);
  assert.ok(!failed.stderr.includes("\x1b"));
});
