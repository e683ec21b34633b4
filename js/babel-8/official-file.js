// Finds the module of a factory that a config has imported from an official package of Babel 8. Those are ES modules,
// of which Node keeps no list, and all their factories are the same wrapper around the real one.
"use strict";
const { createRequire } = require("node:module");
const { fileURLToPath } = require("node:url");

const WRAPPER = /^\(api, options, dirname\) => \{[^]*\bapiPolyfills\b[^]*\bbuilder\(/;
const OFFICIAL_FOLDER = /^file:.*\/@babel\/(?:plugin|preset)-[\w-]+\/lib\//;

/**
 * Calls a factory, and stops it as soon as the real one looks at its arguments. Gives the URL of the real one.
 * @param {Function} factory
 */
function urlOfBuilder(factory) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  /** @type {NodeJS.CallSite[]} */
  let frames = [];
  const stop = () => {
    Object.assign(Error, { prepareStackTrace: (/** @type {unknown[]} */ ...given) => given[1], stackTraceLimit: 30 });
    frames = /** @type {any} */ (new Error().stack);
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
    throw new Error("The factory was only called to find its module.");
  };
  // The wrapper itself makes sure that there is an `assertVersion`.
  const trap = new Proxy({}, { get: (_, key) => (key === "assertVersion" ? stop : stop()), has: stop, ownKeys: stop });
  try {
    factory(trap, trap, "");
  } catch {
    // That is `stop`. Any error of the factory's own comes again when it is called in earnest.
  }
  const urls = frames.map((frame) => frame.getFileName());
  const own = urls.findIndex((url) => url !== __filename);
  return urls[urls.indexOf(__filename, own) - 2] ?? "";
}

/**
 * @param {Function} factory
 * @returns {string | undefined}
 */
function officialFileOf(factory) {
  if (!WRAPPER.test(String(factory)) || !process.features.require_module) return undefined;
  const folder = OFFICIAL_FOLDER.exec(urlOfBuilder(factory))?.[0];
  if (!folder) return undefined;
  const file = fileURLToPath(`${folder}index.js`);
  if (createRequire(file)(file).default === factory) return file;
  // The package for JSX in development only hands on a second factory of this one.
  const development = file.replace(/(?<=plugin-transform-react-jsx)(?=.lib.index\.js$)/, "-development");
  return development === file ? undefined : development;
}

module.exports = { officialFileOf };
