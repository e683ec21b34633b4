// Where the native files are: here if this copy was built from source, and else in the released package for the platform.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

const PLATFORM = `${process.platform}-${process.arch}`;
const ADDON = "shinar.node";
const COMMAND = `shinar-${PLATFORM}${process.platform === "win32" ? ".exe" : ""}`;

/** @param {unknown} [cause] */
function notBuilt(cause) {
  const advice =
    "Install a release for this platform, or build it here, which needs Rust: install shinar from its git URL, or run `npm run build` in its checkout.";
  return new Error(`This copy of shinar has no build that runs on ${PLATFORM}. ${advice}`, { cause });
}

/** @param {string} name */
function find(name) {
  const own = path.join(__dirname, name);
  try {
    return fs.existsSync(own) ? own : require.resolve(`shinar-${PLATFORM}/${name}`);
  } catch {
    throw notBuilt();
  }
}

const addonFile = () => find(ADDON);
const commandFile = () => find(COMMAND);

function loadAddon() {
  const file = addonFile();
  try {
    return require(file);
  } catch (cause) {
    throw notBuilt(cause);
  }
}

module.exports = { ADDON, COMMAND, PLATFORM, addonFile, commandFile, loadAddon, notBuilt };
