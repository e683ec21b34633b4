// Finds and loads the modules that a configuration names: CommonJS, ES modules and TypeScript.
"use strict";
const { createRequire } = require("node:module");
const path = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { observeConfig } = require("./observer.js");
const { eventually } = require("./waiting.js");

const NEEDS_IMPORT = ["ERR_REQUIRE_ESM", "ERR_REQUIRE_ASYNC_MODULE"];

/** @type {Map<string, { source: string | undefined, edits: number, exports: () => any, isOutdated?: boolean }>} */
const loaded = new Map();
/**
 * With those that have failed to load.
 * @type {Set<string>}
 */
const tried = new Set();
/** @type {Set<string>} */
const imported = new Set();

/**
 * Gives `undefined` if there is no such module.
 * @param {string} name
 * @param {string} dirname
 */
function resolve(name, dirname) {
  const from = path.join(dirname, "config.js");
  try {
    return createRequire(from).resolve(name);
  } catch (error) {
    const { code } = /** @type {NodeJS.ErrnoException} */ (error);
    if (code === "MODULE_NOT_FOUND") return undefined;
    // The package may be for `import` alone.
    if (code === "ERR_PACKAGE_PATH_NOT_EXPORTED")
      return fileURLToPath(require("import-meta-resolve").resolve(name, pathToFileURL(from).href));
    throw error;
  }
}

/**
 * The default export of a module.
 * @param {string} file
 * @param {string} [source] Its text. The module is loaded again when that changes.
 */
function load(file, source) {
  let entry = loaded.get(file);
  tried.add(file);
  if (!entry || entry.isOutdated || (source !== undefined && entry.source !== source)) {
    if (entry) delete require.cache[require.resolve(file)];
    const edits = entry ? entry.edits + 1 : 0;
    loaded.set(file, (entry = { source, edits, exports: start(file, edits) }));
  }
  const exports = entry.exports();
  const isModule = exports?.__esModule || exports?.[Symbol.toStringTag] === "Module";
  if (isModule && exports.default === undefined) throw new Error("The module must have a default export.");
  return isModule ? exports.default : exports;
}

/**
 * The factory in an official package, for a use of it that is not built in.
 * @param {string} name
 * @param {string} dirname
 */
function loadOfficial(name, dirname) {
  const file = resolve(name, dirname);
  if (file !== undefined) return load(file);
  const major = parseInt(require("../index.js").version);
  throw new Error(
    `What this configuration asks of it is not built in, so it has to run from Babel's own package, which cannot be found from ${dirname}. Run \`npm install --save-dev ${name}@${major}\`.`,
  );
}

/**
 * @param {string} file
 * @param {number} edits
 * @returns {() => any}
 */
function start(file, edits) {
  try {
    const exports = observeConfig(() => (/\.[cm]?ts$/.test(file) ? requireTypeScript(file) : require(file)));
    // Node keeps an ES module for good, so a changed one needs another URL.
    if (edits === 0 || exports?.[Symbol.toStringTag] !== "Module") return () => exports;
  } catch (error) {
    if (!NEEDS_IMPORT.includes(/** @type {any} */ (error)?.code)) throw error;
  }
  imported.add(file);
  const url = pathToFileURL(file).href + (edits ? `?${edits}` : "");
  return eventually(
    "The module",
    observeConfig(() => import(url)),
  );
}

/**
 * Compiles a file to CommonJS as it is loaded, and the TypeScript that it imports too.
 * @param {string} file
 */
function requireTypeScript(file) {
  const options = {
    configFile: false,
    babelrc: false,
    presets: ["@babel/preset-typescript"],
    plugins: ["@babel/plugin-transform-modules-commonjs", "@babel/plugin-transform-export-namespace-from"],
  };
  const added = [".ts", ".cts", ".mts"].filter((extension) => !require.extensions[extension]);
  for (const extension of added) {
    require.extensions[extension] = (/** @type {any} */ module, name) =>
      module._compile(require("../index.js").transformFileSync(name, options)?.code, name);
  }
  try {
    return require(file);
  } finally {
    for (const extension of added) delete require.extensions[extension];
  }
}

/**
 * Has a module loaded again when it is next needed.
 * @param {string} file
 */
function outdate(file) {
  const entry = loaded.get(file);
  if (entry) entry.isOutdated = true;
}

const filesTried = () => [...tried];

/**
 * Whether a file has been loaded as an ES module, by shinar or by `require`.
 * @param {string} file
 */
const isEsModule = (file) => imported.has(file) || require.cache[file]?.exports?.[Symbol.toStringTag] === "Module";

module.exports = { filesTried, isEsModule, load, loadOfficial, outdate, resolve };
