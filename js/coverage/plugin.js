// babel-plugin-istanbul, with the native counters in place of its instrumenter.
//
// The plugin's own code is small. It reads nyc's settings, chooses the files and calls `onCover`, and it goes on doing
// that. Nearly all of the time is spent in istanbul-lib-instrument, which also loads all of Babel, so that is replaced.
"use strict";
const fs = require("node:fs");
const { createRequire } = require("node:module");

/** @typedef {Record<"enter" | "exit", (this: any, path: unknown) => void>} Handlers */

const MAIN_FILE = /[\\/]babel-plugin-istanbul[\\/]lib[\\/]index\.js$/;
const INSTRUMENTER = "istanbul-lib-instrument";
/** The versions whose output the native counters are known to give. Any other runs as it is. */
const VERSIONS = { plugin: /^(?:6\.1\.1|7\.0\.[01]|8\.0\.[0-2])$/, instrumenter: /^(?:5\.2\.1|6\.0\.[0-3])$/ };

/** By the main file. @type {Map<string, Function | undefined>} */
const factories = new Map();
/** By the visitor that the host gets: the plugin's own handlers, which take a `Program`. @type {WeakMap<object, Handlers>} */
const handlersByVisitor = new WeakMap();

/**
 * The factory to use in place of the one that a module exports, if that is the plugin in a known version.
 * @param {string | undefined} file
 */
function nativeIstanbul(file) {
  if (!file || !MAIN_FILE.test(file)) return undefined;
  if (!factories.has(file)) factories.set(file, load(file));
  return factories.get(file);
}

/** @param {string} file */
function load(file) {
  const requireThere = createRequire(file);
  if (!VERSIONS.plugin.test(requireThere("../package.json").version)) return undefined;
  if (!VERSIONS.instrumenter.test(requireThere(`${INSTRUMENTER}/package.json`).version)) return undefined;

  const { loadCopy, quickTestExclude } = require("./copies.js");
  const { default: factory } = loadCopy(file, {
    [INSTRUMENTER]: require("./program.js").instrumenterBefore(() => requireThere(INSTRUMENTER)),
    "test-exclude": quickTestExclude(requireThere.resolve("test-exclude")),
    // The system's own function is several times as fast, but elsewhere it also changes the case of letters.
    fs: process.platform === "linux" ? Object.create(fs, { realpathSync: { value: fs.realpathSync.native } }) : fs,
  });

  /** @type {(api: any, options: object, dirname: string) => object} */
  return (api, options, dirname) => {
    // The plugin only hands `types` on to the instrumenter, and they take long to load.
    const plugin = factory(Object.create(api, { types: { value: () => api.types } }), options, dirname);
    return { ...plugin, visitor: visitorFor(plugin.visitor.Program) };
  };
}

/** @param {Handlers} handlers */
function visitorFor(handlers) {
  const { Program } = require("./program.js");
  /** @type {Handlers} */
  const onPaths = {
    enter(path) {
      const { code, opts, tree } = this.file;
      // Istanbul has rules of its own for a file that is instrumented twice.
      const stages = opts.plugins.filter(isCoverage).length === 1 && tree?.keeper;
      const native = stages && { code, wantsJson: Boolean(this.opts.onCover), count: stages.count.bind(stages) };
      handlers.enter.call(this, (this.program = new Program(native, path)));
    },
    exit() {
      handlers.exit.call(this, this.program);
    },
  };
  const visitor = { Program: onPaths };
  handlersByVisitor.set(visitor, handlers);
  return visitor;
}

/** @param {{ visitor: object }} plugin */
const handlersOf = (plugin) => handlersByVisitor.get(plugin.visitor);

/**
 * Whether a plugin is from one of those factories.
 * @param {{ visitor: object }} plugin
 */
const isCoverage = (plugin) => handlersByVisitor.has(plugin.visitor);

module.exports = { handlersOf, isCoverage, nativeIstanbul };
