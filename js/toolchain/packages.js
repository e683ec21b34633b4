// Where a file stands among packages.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

/** @param {string} file */
const isInPackage = (file) => /[\\/]node_modules[\\/]/.test(file);

/**
 * The nearest folder that has a `package.json`.
 * @param {string} folder
 * @returns {string | undefined}
 */
function packageAround(folder) {
  if (fs.existsSync(path.join(folder, "package.json"))) return folder;
  return path.dirname(folder) === folder ? undefined : packageAround(path.dirname(folder));
}

module.exports = { isInPackage, packageAround };
