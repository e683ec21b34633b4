// Real TSX with a plugin in JavaScript, beside Babel. The cost is processor time, with that of collecting garbage.
"use strict";
const corpus = require("./corpus.js");
const { processorTime } = require("./measure.js");
const { load } = require("./tools.js");

/** @import { Row } from "./measure.js" */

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

/** @type {Row[]} */
const ROWS = PLUGINS.map(([name, title, plugin, kind]) => [
  name,
  `TSX with a plugin: ${title}`,
  (settings) => {
    const files = corpus.files(settings.corpus, kind);
    const tools = settings.tools.filter((tool) => tool === "shinar" || tool === "babel");
    const contestants = tools.map((tool) => {
      const compile = compiler(tool, plugin);
      const round = () => files.forEach((file) => compile(file));
      round();
      return [tool, () => processorTime(round)];
    });
    return { contestants: Object.fromEntries(contestants), ...corpus.throughput(files) };
  },
]);

module.exports = { PLUGINS, ROWS, compiler, everyReference };
