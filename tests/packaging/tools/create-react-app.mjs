import fs from "node:fs";
import { command, read, report, require, write } from "./kit.mjs";

write({
  "package.json": { name: "app", eslintConfig: { extends: "react-app" }, browserslist: ["chrome 60"] },
  "public/index.html": `<div id="root"></div>`,
  "src/logo.svg": `<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>`,
  "src/App.js": `
    import { useEffect } from "react";
    import { ReactComponent as Logo } from "./logo.svg";
    class Words { all = { first: "Hello" }; }
    export default function App({ name, ...rest }) {
      const unused = 1;
      useEffect(() => void console.log(name), []);
      return <p {...rest}>{new Words().all?.first ?? "?"} {name}<Logo /></p>;
    }`,
  "src/index.js": `
    import { flushSync } from "react-dom";
    import { createRoot } from "react-dom/client";
    import App from "./App";
    flushSync(() => createRoot(document.getElementById("root")).render(<App name="you" id="a" />));`,
  "src/App.test.js": `
    import { renderToString } from "react-dom/server.node";
    import App from "./App";
    test("renders", () => expect(renderToString(<App name="you" />)).toMatch("Hello"));`,
});
const scripts = (args, env) => command("react-scripts/bin/react-scripts.js", args, env);
const build = scripts(["build"], { CI: "", GENERATE_SOURCEMAP: "false" });
if (build.status !== 0) throw new Error(build.output);
const { window } = new (require("jsdom").JSDOM)(read("public/index.html"), { runScripts: "outside-only" });
window.eval(read(`build/static/js/${fs.readdirSync("build/static/js").find((name) => name.endsWith(".js"))}`));
const tests = scripts(["test", "--no-cache", "--watchman=false"], { CI: "true" });
report({
  page: window.document.body.innerHTML,
  warnings: build.output.match(/Line \d+:.*/g),
  tests: /Tests:.*/.exec(tests.output)?.[0] ?? tests.output,
});
window.close();
