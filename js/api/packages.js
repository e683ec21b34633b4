// The parts of the API that are Babel's own packages, and so differ between Babel 7 and 8.
"use strict";
const { planFor } = require("../config/plans.js");
const { sessionFor } = require("../config/sessions.js");

const NO_CONFIG = { configFile: false, babelrc: false };

/** @type {Record<string, any>} */
const loaded = {};

/**
 * Loads a package that plugins run on.
 * @param {string} name
 * @param {string} [through] The module of ours that loads it.
 */
function requireForPlugins(name, through = name) {
  try {
    require.resolve(name);
  } catch (cause) {
    throw new Error(`Plugins need the package ${name}, which is missing. Run \`npm install ${name}@7\`.`, { cause });
  }
  return require(through);
}

const BABEL_7 = {
  /** That of the Babel whose API this is. Plugins and loaders check it. */
  version: "7.29.0",
  get tokTypes() {
    return (loaded.tokTypes ??= requireForPlugins("@babel/parser").tokTypes);
  },
  get types() {
    // Most exports of the package are getters, which would slow down every call such as `t.isIdentifier(node)`.
    return (loaded.types ??= { ...requireForPlugins("@babel/types") });
  },
  get template() {
    return (loaded.template ??= requireForPlugins("@babel/template").default);
  },
  get traverse() {
    return (loaded.traverse ??= requireForPlugins("@babel/traverse", "../traversal/index.js").traverse);
  },
};

/**
 * @param {string | null | undefined} babel8 The root of the project, if that is on Babel 8.
 * @returns {typeof BABEL_7}
 */
const packagesFor = (babel8) => (babel8 ? require("../babel-8/api.js").apiOf(babel8, BABEL_7) : BABEL_7);

/** @type {typeof BABEL_7 | undefined} */
let here;

/** Those for the project in the working folder, which is all that is known when a tool or a plugin imports them. */
function packagesHere() {
  return (here ??= packagesFor(planFor(sessionFor(NO_CONFIG), undefined)?.description.isBabel8 ? process.cwd() : null));
}

module.exports = { packagesFor, packagesHere };
