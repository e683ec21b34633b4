// React Native and Expo, with the packed package installed as @babel/core. The bundles are compared with Babel's.
"use strict";
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { SourceMap } = require("node:module");
const path = require("node:path");
const { test } = require("node:test");
const { ROOT } = require("../support/index.js");
const { APPS, OFFLINE, PACKAGES } = require("../support/metro-apps.js");
const { node24 } = require("../support/node-24.js");
const { installed } = require("../support/packages.js");
const { switched } = require("../support/switched.js");
const { exec, sharing } = require("../support/toolchain.js");

/** Strings of the app, in TypeScript and in Flow, and of React Native's own Flow files. */
const STRINGS = [
  "the button of the app",
  "the greeting of the app",
  "No dimension set for key ",
  "didUpdateDimensions",
];

const folder = (root) => ({ at: (name) => path.join(root, name) });

/** What a bundle consists of, and where some of its strings come from. */
function describe(app) {
  const [code, map] = [app.read("bundle.js"), JSON.parse(app.read("bundle.map"))];
  const nameOf = (source) =>
    source.includes("node_modules") ? source.replace(/.*node_modules./, "") : path.basename(source);
  const lookUp = new SourceMap(map);
  const lines = code.split("\n");
  const placesOf = (text) =>
    lines.flatMap((line, number) => {
      const column = line.search(new RegExp(`["']${text}["']`));
      if (column < 0) return [];
      const { originalSource, originalLine } = lookUp.findEntry(number, column);
      return `${nameOf(originalSource)}:${originalLine + 1}`;
    });
  const sources = map.sources ?? map.sections.flatMap((section) => section.map.sources);
  return {
    // These few differ, as docs/react-native.md says.
    modules: sources
      .map(nameOf)
      .filter((name) => !/setFunctionName|readOnlyError|flow-enums-runtime/.test(name))
      .sort(),
    worklets: code.match(/\.__workletHash = /g).length,
    places: STRINGS.map((text) => placesOf(text).sort()),
  };
}

test("with shinar as @babel/core", async (t) => {
  const { root } = installed(PACKAGES);
  const [withBabel, withShinar] = [folder(root), folder(switched(root))];
  const run = (app, args, options) => exec(app, [node24(), ...args], { env: OFFLINE, ...options });

  for (const [name, { files, bundling }] of Object.entries(APPS)) {
    for (const isDevelopment of [true, false]) {
      await t.test(`${name} makes Babel's bundle for ${isDevelopment ? "development" : "production"}`, (t) => {
        const [actual, babels] = [withShinar, withBabel].map((packages) => {
          const app = sharing(t, packages, files);
          run(app, bundling(isDevelopment));
          return describe(app);
        });
        assert.deepEqual(actual, babels);
        assert.deepEqual(actual.places.slice(0, 2), [["App.tsx:16"], ["Greeting.js:8"]]);
        assert.ok(actual.places.every((places) => places.length > 0));
      });
    }

    await t.test(`${name} shows the line of an import that it cannot resolve`, (t) => {
      const broken = `// @flow\ntype Size = number;\n\nimport { size } from "./missing";\nexport const own: Size = size;`;
      const app = sharing(t, withShinar, { ...files, "index.js": broken });
      assert.match(run(app, bundling(true), { fails: true }), /Unable to resolve[^]*> 4 \| import \{ size \}/);
    });
  }

  await t.test("React Native's preset for Jest renders a component", (t) => {
    const app = sharing(t, withShinar, {
      ...APPS["React Native"].files,
      "jest.config.js": `module.exports = { preset: "@react-native/jest-preset" };`,
      "Greeting.test.js": `import { act, create } from "react-test-renderer";
        import { Greeting } from "./Greeting";
        test("it greets", async () => {
          let tree;
          await act(() => void (tree = create(<Greeting name="you" />)));
          expect(tree.toJSON().children.join("")).toBe("Hello you.");
        });`,
    });
    assert.match(run(app, ["node_modules/jest/bin/jest.js", "--no-cache", "--runInBand"]), /1 passed, 1 total/);
  });
});

test("V8 is left as it is for any caller but Metro, and knows the flag that it is given for Metro", () => {
  const script = `const tag = require("v8").cachedDataVersionTag;
    const before = tag();
    for (const name of ["babel-loader", "metro"]) {
      require("./js").transformSync("a", { configFile: false, caller: { name } });
      console.log(tag() === before ? "same" : "changed");
    }`;
  const { stdout, stderr } = spawnSync(node24(), ["-e", script], { cwd: ROOT, encoding: "utf8" });
  assert.deepEqual([stdout, stderr], ["same\nchanged\n", ""]);
});
