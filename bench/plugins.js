// Real TSX with a plugin in JavaScript, beside Babel. The cost is processor time, with that of collecting garbage.
"use strict";
const { fork } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const corpus = require("./corpus.js");
const { load } = require("./tools.js");

/** @import { Row } from "./measure.js" */

const WARM_UP_ROUNDS = 1;

/** It notes what each file exports. */
const programOnly = () => ({
  visitor: {
    /** @type {(path: any, state: any) => void} */
    Program(path, { file }) {
      file.metadata.exports = path.node.body.filter((/** @type {any} */ { type }) => type.startsWith("Export")).length;
    },
  },
});

/** It counts the uses of globals, as a plugin for polyfills or for constants would. */
const everyReference = () => ({
  visitor: {
    /** @type {(path: any, state: any) => void} */
    ReferencedIdentifier({ node, scope }, { file }) {
      if (!scope.getBinding(node.name)) file.metadata.globals = (file.metadata.globals ?? 0) + 1;
    },
  },
});

/**
 * It marks each element with its line, as the tools do that lead from a page to its source.
 * @param {any} api
 */
const everyElement = ({ types: t }) => ({
  visitor: {
    /** @param {any} path */
    JSXOpeningElement(path) {
      const line = t.stringLiteral(String(path.node.loc.start.line));
      path.pushContainer("attributes", t.jsxAttribute(t.jsxIdentifier("data-line"), line));
    },
  },
});

/** @type {[name: string, title: string, plugin: unknown, sources: import("./corpus.js").Kind][]} */
const PLUGINS = [
  [
    "module-resolver",
    "module-resolver",
    ["module-resolver", { alias: { classnames: "clsx" }, loglevel: "silent" }],
    "tsx",
  ],
  ["styled", "styled-components", "babel-plugin-styled-components", "styled"],
  ["emotion", "emotion", "@emotion/babel-plugin", "tsx"],
  ["formatjs", "formatjs", "babel-plugin-formatjs", "tsx"],
  ["remove-console", "remove-console", "babel-plugin-transform-remove-console", "tsx"],
  ["coverage", "istanbul", ["istanbul", { cwd: path.join(__dirname, "..") }], "tsx"],
  ["program", "A visitor of Program alone", programOnly, "tsx"],
  ["references", "A visitor of every referenced identifier", everyReference, "tsx"],
  ["elements", "An edit to every JSX element", everyElement, "tsx"],
];

/**
 * @param {string} tool
 * @param {unknown} plugin
 * @returns {(file: import("./corpus.js").File) => unknown}
 */
function compiler(tool, plugin) {
  const { transformSync } = load(tool === "babel" ? "@babel/core" : "../js");
  const presets = [
    [
      "@babel/preset-env",
      { targets: "last 2 chrome versions, last 2 firefox versions, last 2 safari versions", modules: false },
    ],
    ["@babel/preset-react", { runtime: "automatic" }],
    ["@babel/preset-typescript", { allowDeclareFields: true }],
  ];
  const plugins = [plugin];
  return ({ filename, code }) =>
    transformSync(code, {
      filename,
      cwd: __dirname,
      configFile: false,
      babelrc: false,
      browserslistConfigFile: false,
      compact: false,
      presets,
      plugins,
    });
}

/**
 * Each tool has a process of its own. So it pays for all of its own garbage and for none of another's, and no forced
 * collection throws its optimized code away.
 * @param {string} tool
 * @param {string} row
 * @param {import("./corpus.js").File[]} files
 * @returns {Promise<() => Promise<number>>}
 */
async function contestant(tool, row, files) {
  const child = fork(__filename, [tool, row], { execArgv: [] });
  child.send(files);
  const round = async () => {
    child.send("round");
    return (await once(child, "message"))[0];
  };
  for (let count = 0; count < WARM_UP_ROUNDS; count++) await round();
  return round;
}

/**
 * The other end of {@link contestant}. A round is charged with all that the process has done since the last one.
 * @param {string} tool
 * @param {string} row
 */
function serve(tool, row) {
  const compile = compiler(tool, PLUGINS.find(([name]) => name === row)?.[2]);
  process.once("message", (/** @type {import("./corpus.js").File[]} */ files) => {
    let charged = 0;
    process.on("message", () => {
      for (const file of files) compile(file);
      const { user, system } = process.cpuUsage();
      process.send?.((user + system - charged) / 1000);
      charged = user + system;
    });
  });
}

/** @type {Row[]} */
const ROWS = PLUGINS.map(([name, title, , kind]) => [
  name,
  `TSX with a plugin: ${title}`,
  async (settings) => {
    const files = corpus.files(settings.corpus, kind);
    /** @type {import("./measure.js").Contestants} */
    const contestants = { shinar: await contestant("shinar", name, files) };
    if (settings.tools.includes("babel")) contestants.babel = await contestant("babel", name, files);
    return { contestants, ...corpus.throughput(files) };
  },
]);

/**
 * The geometric mean of the leads over Babel, if all rows have run. Coverage is built in, so its row does not count.
 * @param {import("./chart.js").Results} results
 */
function meanWithPlugins(results) {
  const ratios = PLUGINS.filter(([name]) => name !== "coverage").map(([name]) => results[name]?.ratios[0]?.ratio);
  return ratios.every(Boolean) ? ratios.reduce((all, ratio) => all * ratio) ** (1 / ratios.length) : undefined;
}

if (require.main === module) serve(process.argv[2], process.argv[3]);

module.exports = { PLUGINS, ROWS, compiler, everyReference, meanWithPlugins };
