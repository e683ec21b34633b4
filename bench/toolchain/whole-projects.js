// Real packages with configs like their own, plugins in JavaScript included. Every run is a whole, cold process.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { commandFile } = require("../../js/platform.js");
const { unpack } = require("../corpus.js");
const { SHINAR, root, timeNode, timeProcess, write } = require("./project.js");

const TYPESCRIPT = ["@babel/preset-typescript", { allowDeclareFields: true }];

const PROJECTS = {
  ui: {
    sources: "@sanity/ui@2.16.2",
    config: {
      presets: [
        ["@babel/preset-env", { targets: "chrome 90, safari 15", modules: false }],
        ["@babel/preset-react", { runtime: "automatic" }],
        TYPESCRIPT,
      ],
      plugins: [["styled-components", { pure: true }]],
    },
  },
  effect: {
    sources: "effect@3.22.6",
    config: {
      presets: [TYPESCRIPT],
      plugins: ["annotate-pure-calls", "@babel/transform-export-namespace-from", "@babel/transform-modules-commonjs"],
      sourceMaps: true,
      compact: false,
    },
  },
  // Its tests are written for Vitest, with the part of the API that Jest has too.
  zod: {
    sources: "zod@4.6.7",
    config: {
      presets: [["@babel/preset-env", { targets: { node: "current" } }], TYPESCRIPT],
      plugins: [["module-resolver", { alias: { vitest: "@jest/globals", "zod/v3": "./zod/v3/index.ts" } }]],
    },
  },
};

/** @param {string} folder */
const remove = (folder) => fs.rmSync(path.join(root, folder), { recursive: true, force: true });

/**
 * Copies a package's sources to the folder of this name, and makes its config that of the project.
 * @param {keyof typeof PROJECTS} name
 */
function open(name) {
  fs.cpSync(path.join(unpack(PROJECTS[name].sources), "src"), path.join(root, name), { recursive: true });
  write("babel.config.json", PROJECTS[name].config);
}

/** @type {(folder: string, out: string) => string[]} */
const buildArguments = (folder, out) => [folder, "-d", out, "--extensions", ".ts,.tsx", "--ignore", "**/*.d.ts"];

/** @param {keyof typeof PROJECTS} name */
function compileBeforehand(name) {
  remove("compiled");
  timeProcess(commandFile(), buildArguments(name, "compiled"));
}

/**
 * The floor is a Node process that copies the outputs.
 * @param {keyof typeof PROJECTS} name
 */
function library(name) {
  open(name);
  compileBeforehand(name);
  const args = buildArguments(name, "lib");
  /** @param {() => number} build */
  const afresh = (build) => () => (remove("lib"), build());
  return {
    shinar: afresh(() => timeProcess(commandFile(), args)),
    floor: afresh(() => timeNode("-e", `fs.cpSync("compiled", "lib", { recursive: true })`)),
    babel: afresh(() => timeNode("node_modules/@babel/cli/bin/babel.js", ...args)),
  };
}

function webpack() {
  open("ui");
  const modules = fs.readdirSync(path.join(root, "ui"), { recursive: true, encoding: "utf8" });
  const imported = modules.filter((name) => /(?<!\.d|\.test)\.tsx?$/.test(name));
  write(
    "ui/main.ts",
    imported.map((name) => `import ${JSON.stringify(`./${name.replace(/\.tsx?$/, "")}`)};`).join("\n"),
  );
  compileBeforehand("ui");
  /** @type {(name: string, folder: string, loader?: string) => () => number} */
  const build = (name, folder, loader) => {
    const config = { mode: "development", devtool: false, entry: `./${folder}/main` };
    write(
      `${name}.js`,
      `require("webpack")({
        ...${JSON.stringify(config)}, externals: /^[^.]/, resolve: { extensions: [".ts", ".tsx", ".js"] },
        module: { rules: [{ test: /\\.tsx?$/, use: ${JSON.stringify(loader ?? [])} }] },
      }, (error, stats) => {
        if (error || stats.hasErrors()) throw error ?? new Error(stats.toString("errors-only"));
      });`,
    );
    return () => timeNode(`${name}.js`);
  };
  return {
    shinar: build("shinar", "ui", path.join(SHINAR, "js", "loader.js")),
    floor: build("floor", "compiled"),
    babel: build("babel", "ui", "babel-loader"),
  };
}

/** A transformer for the floor. Its first run stores what shinar gives, and the later ones only read that. */
const REPLAY = `const fs = require("node:fs");
exports.canInstrument = true;
exports.process = (source, file, options) => {
  const stored = file + (options.instrument ? ".covered" : ".compiled");
  if (!fs.existsSync(stored)) {
    const shinar = require(${JSON.stringify(path.join(SHINAR, "js", "jest.js"))});
    fs.writeFileSync(stored, JSON.stringify(shinar.process(source, file, options)));
  }
  return JSON.parse(fs.readFileSync(stored, "utf8"));
};`;

/**
 * Runs the tests of zod's version 3, with an empty cache.
 * @param {boolean} hasCoverage
 */
function jest(hasCoverage) {
  open("zod");
  write("replay.js", REPLAY);
  /** @type {(name: string, transformer: string) => () => number} */
  const run = (name, transformer) => {
    write(`jest-${name}.json`, {
      roots: ["zod/v3"],
      cacheDirectory: path.join(root, ".cache"),
      transform: { "\\.ts$": transformer },
      moduleNameMapper: { "^(\\..*)\\.js$": "$1" },
      collectCoverage: hasCoverage,
      collectCoverageFrom: ["zod/v3/**/*.ts"],
      coverageDirectory: `coverage-${name}`,
      coverageReporters: ["lcovonly"],
    });
    const args = ["node_modules/jest/bin/jest.js", "--runInBand", "--config", `jest-${name}.json`];
    return () => (remove(".cache"), timeNode(...args));
  };
  const contestants = {
    shinar: run("shinar", path.join(SHINAR, "js", "jest.js")),
    floor: run("floor", "./replay.js"),
    babel: run("babel", "babel-jest"),
  };
  contestants.floor();
  if (hasCoverage) {
    contestants.babel();
    const [own, real] = ["floor", "babel"].map((name) => fs.readFileSync(`${root}/coverage-${name}/lcov.info`, "utf8"));
    if (own !== real) throw new Error("The report of coverage is not the same as with babel-jest.");
  }
  return contestants;
}

module.exports = { jest, library, webpack };
