// @babel/eslint-parser, and eslint-plugin-react-hooks, whose rules run the React Compiler through @babel/core.
import { report, require, write } from "./kit.mjs";

write({ "babel.config.json": { presets: ["@babel/preset-react", "@babel/preset-flow"] } });
const linter = new (require("eslint").Linter)();
linter.defineParser("babel", require("@babel/eslint-parser"));
linter.defineRules(require("eslint-plugin-react-hooks").rules);
const rules = { "no-unused-vars": 2, "no-undef": 2, quotes: 2, "set-state-in-render": 2, immutability: 2 };
const lint = (code) =>
  linter
    .verify(code, { parser: "babel", rules }, "a.js")
    .map(({ ruleId, line, column }) => `${ruleId} ${line}:${column}`);
report([
  lint("type T = { a: 1 };\nclass A { #b: T = 'c'; static { d?.(<p>{`e`}</p>); } }"),
  lint(
    `import { useState } from "react";\nexport function A(props) { const [a, set] = useState(0); set(1); props.b = 1; return <p>{a}</p>; }`,
  ),
  lint("let a = ;"),
]);
