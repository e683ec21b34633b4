// Plugins from npm, unmodified, beside Babel itself. The outputs of the two have to log the same.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const shinar = require("../../js");
const { BABEL, installed } = require("../support/packages.js");
const { assertEs5, run } = require("../support/index.js");

const dependencies = {
  ...BABEL,
  "@loadable/babel-plugin": "5.16.1",
  "babel-plugin-closure-elimination": "1.3.2",
  "babel-plugin-filter-imports": "4.0.0",
  "babel-plugin-idx": "3.0.3",
  "babel-plugin-import": "1.13.8",
  "babel-plugin-minify-constant-folding": "0.5.0",
  "babel-plugin-minify-simplify": "0.5.1",
  "babel-plugin-optimize-clsx": "2.6.2",
  "babel-plugin-react-native-web": "0.22.0",
  "babel-plugin-redux-saga": "1.2.0",
  "babel-plugin-remove-unused-import": "2.1.1",
  "babel-plugin-rewire": "1.2.0",
  "babel-plugin-tailcall-optimization": "2.0.0",
  "babel-plugin-transform-charcodes": "0.2.1",
  "babel-plugin-transform-remove-undefined": "0.5.0",
  "babel-plugin-transform-rename-import": "2.3.0",
  charcodes: "0.2.0",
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
  [
    "@loadable/babel-plugin",
    `import loadable from "@loadable/component";
     const Page: unknown = loadable((props: { name: string }) => import(\`./pages/\${props.name}\`));
     log((Page as any)[1].chunkName({ name: "home" }));`,
    "loadable((",
  ],
  [
    "closure-elimination",
    `function doubled(list: number[]) { return list.map((item: number) => item * 2).map(function (item) { return <i>{item}</i>; }); }
     log(doubled([1, 2]));`,
    ".map(function",
  ],
  [
    ["filter-imports", { imports: { debugging: ["check"] } }],
    `import { check, type Level } from "debugging"; const level: Level = 1; check(level, "too low"); log(level);`,
    "too low",
  ],
  [
    "idx",
    `import idx from "idx"; const user: any = { friends: [null] }; log(idx(user, (_: any) => _.friends[0].name), idx(user, (_) => _.friends.length));`,
    '"idx"',
  ],
  [
    ["import", { libraryName: "kit", style: true }],
    `import { Button, DatePicker as Picker, type Size } from "kit";
     const size: Size = 1; log([Picker], <Button size={size} icon={Picker}><Picker /></Button>);`,
    '"kit"',
  ],
  [
    "minify-constant-folding",
    `enum Unit { Minute = 60 } log(24 * 60 * 60, ["a", "b"].join("-"), Unit.Minute * 2);`,
    "24 *",
  ],
  [
    "minify-simplify",
    `function sign(n: number): string { if (n < 0) { return "minus"; } else { for (const [a] of [[n]]) { if (a) log(a); } return "plus"; } }
     log(sign(-1), sign(2));`,
    "} else {",
  ],
  [
    "optimize-clsx",
    `import clsx from "clsx"; const on = true as boolean; log(<p className={clsx({ wide: on, tall: !on }, ["flat"])} />);`,
    "wide:",
  ],
  [
    "react-native-web",
    `import { View, Text, type ViewProps } from "react-native"; const props: ViewProps = {}; log(<View {...props}><Text /></View>);`,
    '"react-native"',
  ],
  [
    "redux-saga",
    `export function* load() { yield fetchAll(); } log(load["@@redux-saga/LOCATION"].lineNumber);`,
    "yield fetchAll()",
  ],
  [
    "remove-unused-import",
    `import { useState, FC } from "react"; interface Props {} const sizes = ["s"] as const;
     const List: FC<Props> = () => useState(sizes); log(List());`,
    "FC",
  ],
  [
    "rewire",
    `import { rate } from "rates"; const total = (net: number) => [net, rate]; export default total;
     Promise.resolve().then(() => { exports.__Rewire__("rate", 2); log(total(1)); });`,
    "[net, rate]",
  ],
  [
    "tailcall-optimization",
    `function sum(n: number, total: number = 0): number { if (n === 0) return total; return sum(n - 1, total + n); } log(sum(100000));`,
    "return sum(",
  ],
  [
    "transform-charcodes",
    `import * as charCodes from "charcodes"; const code: number = charCodes.space; log(code, charCodes.isDigit(50));`,
    '"charcodes"',
  ],
  [
    "transform-remove-undefined",
    `function f(): void { let a: number | undefined = undefined; for (const i of [1, 2]) { let b = undefined; log(a, b); b = i; } return undefined; } log(f());`,
    "return undefined",
  ],
  [
    ["transform-rename-import", { original: "old-kit", replacement: "new-kit" }],
    `import Kit, { type Size } from "old-kit/deep"; const more: Size = require("old-kit"); log(Kit, more);`,
    "old-kit",
  ],
];

/** A module that is a function, and whose exports are too. Each gives its own name and its arguments. */
function fakeModule(name) {
  const known = { __esModule: true };
  const callable = (label) => Object.assign((...values) => [label, ...values], { label });
  return new Proxy(known, { get: (_, key) => (known[key] ??= callable(`${name}:${String(key)}`)) });
}

const { root, require: load } = installed(dependencies);

for (const [plugin, source, gone] of CASES) {
  for (const targets of ["ie 11", "last 2 chrome versions"]) {
    test(`${[plugin].flat()[0]} gives what it gives in Babel, for ${targets}`, () => {
      const presets = [
        ["@babel/preset-env", { targets }],
        ["@babel/preset-react", { pragma: "h" }],
        "@babel/preset-typescript",
      ];
      const options = { cwd: root, filename: `${root}/main.tsx`, plugins: [plugin], presets };
      const { code } = shinar.transformSync(source, options);
      if (targets === "ie 11") assertEs5(code);
      assert.ok(!code.includes(gone), code);
      const logOf = (output) => {
        const loaded = [];
        const require = (name) => (loaded.push(name), fakeModule(name));
        const h = (...parts) => parts;
        return [
          run(`var global = this; ${output}`, { h, require, exports: {}, process: { env: {} }, warning() {} }),
          loaded,
        ];
      };
      const expected = logOf(load("@babel/core").transformSync(source, options).code);
      assert.notEqual(expected[0].length, 0);
      assert.deepEqual(logOf(code), expected);
    });
  }
}
