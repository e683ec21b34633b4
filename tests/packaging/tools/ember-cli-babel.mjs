import path from "node:path";
import { isEs5, read, report, require, run, write } from "./kit.mjs";

write({
  "tree/app/words.ts": `export const word: string = "Hello";`,
  "tree/app/main.js": `
    import { assert } from "@ember/debug";
    import { DEBUG } from "@glimmer/env";
    import { word } from "./words";
    const loud = (target, key, { initializer }) => ({ initializer: () => initializer().toUpperCase() });
    class Greeter { @loud text = word; }
    assert("is never shown", true);
    log(new Greeter().text, DEBUG);`,
});
// What ember-cli gives an addon.
const project = {
  root: process.cwd(),
  name: () => "app",
  pkg: {},
  addons: [],
  targets: { browsers: ["ie 11"] },
  dependencies: () => ({}),
  emberCLIVersion: () => "6.0.0",
};
const addon = { ...require("ember-cli-babel"), project, parent: project };
const tree = addon.transpileTree("tree", {
  "ember-cli-babel": { enableTypeScriptTransform: true, disableEmberModulesAPIPolyfill: true },
});
const builder = new (require("broccoli").Builder)(tree);
await builder.build();
const code = ["words", "main"].map((name) => read(path.join(builder.outputPath, `app/${name}.js`))).join("\n");
await builder.cleanup();

const modules = { "@ember/debug": {} };
const define = (name, needs, factory) => factory(...needs.map((it) => (modules[it === "exports" ? name : it] ??= {})));
report({ logged: run(code, { define }), modules: Object.keys(modules), isEs5: isEs5(code) });
// broccoli-babel-transpiler keeps its workers.
process.exit();
