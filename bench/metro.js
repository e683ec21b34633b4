// React Native and Expo, with shinar installed as @babel/core, beside Babel. Both run on Node 24.
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

/** @param {string} name The tests have no types. */
const fromTests = (name) => require(`../tests/support/${name}`);
const { APPS, OFFLINE, PACKAGES } = fromTests("metro-apps.js");
const { node24 } = fromTests("node-24.js");
const { installed } = fromTests("packages.js");
const { switched } = fromTests("switched.js");

/** @import { Race, Row } from "./measure.js" */

/** Has a process write down its processor time, in seconds. */
const METER = `process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  require("fs").writeFileSync("seconds", String((user + system) / 1e6));
});`;

/** Compiles React Native's own sources with its preset, to code. */
const PRESET = `const fs = require("fs");
const { transformSync } = require("@babel/core");
const options = { babelrc: false, configFile: false, presets: ["module:@react-native/babel-preset"] };
for (const filename of fs.globSync("node_modules/react-native/{Libraries,src}/**/*.js")) {
  transformSync(fs.readFileSync(filename, "utf8"), { ...options, filename });
}`;

/** @type {Record<string, string> | undefined} */
let installs;

/**
 * Times a cold process in a project with these files.
 * @param {Record<string, string>} files
 * @param {string[]} args
 * @returns {Race}
 */
function coldRun(files, args) {
  const { root } = installed(PACKAGES);
  /** @type {Record<string, string>} */
  const roots = (installs ??= { shinar: switched(root), babel: root });
  const contestants = Object.entries(roots).map(([tool, packages]) => {
    const cwd = fs.mkdtempSync(path.join(path.dirname(packages), "app-"));
    process.on("exit", () => fs.rmSync(cwd, { recursive: true }));
    fs.symlinkSync(path.join(packages, "node_modules"), path.join(cwd, "node_modules"), "junction");
    for (const [name, text] of Object.entries({ ...files, "meter.js": METER }))
      fs.writeFileSync(path.join(cwd, name), text);
    const run = () => {
      execFileSync(node24(), ["-r", "./meter.js", ...args], {
        cwd,
        stdio: "pipe",
        env: { ...process.env, ...OFFLINE },
      });
      return Number(fs.readFileSync(path.join(cwd, "seconds"), "utf8"));
    };
    return [tool, run];
  });
  return { contestants: Object.fromEntries(contestants), format: (seconds) => `${seconds.toFixed(1)} s`, rounds: 3 };
}

/** @param {string} name */
const bundle = (name) => () => coldRun(APPS[name].files, APPS[name].bundling(true));

/** @type {Row[]} */
module.exports = [
  ["metro", "A cold development bundle of a React Native app", bundle("React Native")],
  ["expo", "The same for an Expo app", bundle("Expo")],
  ["native-preset", "React Native's preset over its own sources", () => coldRun({ "all.js": PRESET }, ["all.js"])],
];
