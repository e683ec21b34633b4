// Finds the native files. They are in this folder if this copy was built from source, and otherwise in the released
// package for the platform, such as `shinar-linux-x64`.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

/** Whether this Node is linked with musl, as on Alpine. The first page of a program names its dynamic loader. */
function usesMusl() {
  // Reading the program would add a twentieth to the time of loading shinar, and most systems have no musl at all.
  if (!fs.existsSync(`/lib/ld-musl-${process.arch === "arm64" ? "aarch64" : "x86_64"}.so.1`)) return false;
  const page = Buffer.alloc(4096);
  try {
    const file = fs.openSync(process.execPath, "r");
    fs.readSync(file, page);
    fs.closeSync(file);
  } catch {
    // Node has been replaced since it started, or may not be read. The likelier library is glibc.
  }
  return page.includes("/ld-musl-");
}

const IS_MUSL = process.platform === "linux" && usesMusl();
const PLATFORM = `${process.platform}-${process.arch}${IS_MUSL ? "-musl" : ""}`;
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

module.exports = { ADDON, COMMAND, IS_MUSL, PLATFORM, addonFile, commandFile, loadAddon, notBuilt };
