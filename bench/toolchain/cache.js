// Whether a hit in the loader's cache beats compiling again. Each takes all modules at once, as webpack does.
"use strict";
const path = require("node:path");
const { transformAsync } = require("../../js");
const { Cache } = require("../../js/toolchain/cache.js");
const { hash } = require("../../js/toolchain/inputs.js");
const { timeAsync } = require("../measure.js");
const { modules, presetsFor, root } = require("./project.js");

/**
 * @param {string} targets
 * @param {object[]} plugins
 */
async function contestants(targets, plugins) {
  const options = {
    presets: /** @type {any} */ (presetsFor(targets)),
    plugins,
    configFile: false,
    babelrc: false,
    sourceMaps: true,
  };
  const compile = () =>
    Promise.all(modules.map(({ name, code }) => transformAsync(code, { ...options, filename: name })));
  const results = await compile();
  /** @param {boolean} isCompressed */
  const hits = async (isCompressed) => {
    const cache = new Cache(path.join(root, ".loader-cache"), isCompressed);
    for (const [index, { code }] of modules.entries())
      await cache.set(hash([code]), { code: results[index]?.code, map: results[index]?.map });
    return () => timeAsync(async () => modules.map(({ code }) => cache.get(hash([code])).code));
  };
  return { compiling: () => timeAsync(compile), hit: await hits(true), "hit, not compressed": await hits(false) };
}

module.exports = { contestants };
