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

/**
 * What Node runs a file as. It goes by the extension, then by the package's `type`, and else by the syntax.
 * @param {string} file
 * @returns {"module" | "commonjs" | "either"}
 */
function formatOf(file) {
  const mark = /\.([cm])[jt]s$/.exec(file)?.[1];
  if (mark) return mark === "m" ? "module" : "commonjs";
  const folder = packageAround(path.dirname(file));
  const type = folder && JSON.parse(new TextDecoder().decode(fs.readFileSync(path.join(folder, "package.json")))).type;
  return type === "module" ? "module" : type === "commonjs" ? "commonjs" : "either";
}

module.exports = { formatOf, isInPackage, packageAround };
