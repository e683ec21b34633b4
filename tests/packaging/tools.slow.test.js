// Real tools that depend on @babel/core, run once with Babel and once with the packed package installed under that name.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { BABEL, installed } = require("../support/packages.js");
const { switched } = require("../support/switched.js");
const { exec, sharing } = require("../support/toolchain.js");

const TOOLS = {
  ...BABEL,
  "@angular/compiler": "19.2.25",
  "@angular/compiler-cli": "19.2.25",
  "@babel/cli": "7.29.20",
  "@babel/eslint-parser": "7.29.20",
  "@babel/plugin-external-helpers": "7.29.7",
  "@babel/plugin-transform-runtime": "7.29.20",
  "@rollup/plugin-babel": "6.1.0",
  "@svgr/core": "8.1.0",
  "@svgr/plugin-jsx": "8.1.0",
  "@vitejs/plugin-react": "4.7.0",
  "@vitejs/plugin-vue-jsx": "4.2.0",
  // create-react-app needs this version at the top.
  ajv: "8.17.1",
  "babel-loader": "10.1.1",
  broccoli: "3.5.2",
  "ember-cli-babel": "8.3.2",
  eslint: "8.57.1",
  "eslint-plugin-react-hooks": "7.1.1",
  jest: "29.7.0",
  jscodeshift: "17.4.1",
  react: "18.3.1",
  "react-docgen": "8.0.4",
  "react-dom": "18.3.1",
  "react-scripts": "5.0.1",
  rollup: "4.71.1",
  typescript: "5.8.3",
  vite: "6.4.6",
  vue: "3.5.48",
  webpack: "5.114.5",
};

/** By each script in tools/: what its report must say, apart from being the same as with Babel. */
const REPORTS = {
  "angular-linker": /ɵɵdefineComponent/,
  "babel-cli": /"statuses":\[0,0\]/,
  "babel-loader": /"base",1,2,3,"object"\],"isEs5":true,"isMapped":true/,
  "create-react-app": /Hello you<svg.*no-unused-vars.*exhaustive-deps.*1 passed/,
  "ember-cli-babel": /"HELLO".*"app\/words"/,
  eslint: /no-undef 2:33.*set-state-in-render/,
  jest: /1 failed, 1 passed.*greet\.test\.ts:5:13.*mocked\\"`/,
  jscodeshift: /const b = 1; use\(b\)/,
  "react-docgen": /How large it is/,
  rollup: /"bundled":.{0,80}"isEs5":true,"copies":1/,
  svgr: /forwardRef\(Icon\)/,
  vite: /<b>new<\/b>.*RefreshReg.*display:none.*createRecord/,
};

test("with shinar as @babel/core", async (t) => {
  const { root } = installed(TOOLS);
  const [withBabel, withShinar] = [root, switched(root)].map((folder) => ({ at: (name) => path.join(folder, name) }));

  await t.test("no copy of Babel's is left", () => {
    const { packages } = JSON.parse(fs.readFileSync(withBabel.at("package-lock.json")));
    const places = Object.keys(packages).filter((place) => place.endsWith("node_modules/@babel/core"));
    const manifests = places.map((place) => withShinar.at(`${place}/package.json`)).filter(fs.existsSync);
    assert.deepEqual(
      manifests.map((file) => require(file).name),
      ["shinar"],
    );
  });

  for (const [tool, expected] of Object.entries(REPORTS)) {
    await t.test(`${tool} does what it does with Babel`, (t) => {
      const scripts = ["kit.mjs", `${tool}.mjs`].map((name) => [
        name,
        fs.readFileSync(path.join(__dirname, "tools", name)),
      ]);
      const [actual, babels] = [withShinar, withBabel].map((packages) => {
        const app = sharing(t, packages, Object.fromEntries(scripts));
        exec(app, [process.execPath, `${tool}.mjs`]);
        return app.read("report.json");
      });
      assert.deepEqual(JSON.parse(actual), JSON.parse(babels));
      assert.match(actual, expected);
    });
  }
});
