// Makes a module depend on files that do not exist yet. Vite's server and Rolldown can only watch those that do, so the
// module depends on a file of ours, which changes when one of them appears.
"use strict";
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

/** @type {Set<string>} */
const awaited = new Set();
/** @type {Set<string>} */
const watchedFolders = new Set();
/** @type {string | undefined} */
let signal;

/**
 * Gives a file that changes when one of `files` appears.
 * @param {string[]} files
 */
function signalOfArrival(files) {
  signal ??= createSignal();
  for (const file of files.filter((file) => !awaited.has(file))) {
    awaited.add(file);
    watchFolder(path.dirname(file), signal);
  }
  return signal;
}

function createSignal() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "shinar-")));
  process.once("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  const file = path.join(folder, "new-configs.txt");
  fs.writeFileSync(file, "");
  return file;
}

/**
 * @param {string} folder
 * @param {string} signal
 */
function watchFolder(folder, signal) {
  if (watchedFolders.has(folder)) return;
  watchedFolders.add(folder);
  /** @type {fs.WatchListener<string>} */
  const listener = (_, name) => {
    if (awaited.delete(path.join(folder, name ?? ""))) fs.appendFile(signal, `${name}\n`, () => {});
  };
  try {
    fs.watch(folder, { persistent: false }, listener).on("error", () => {});
  } catch {
    // A folder that is missing or cannot be read gets no config.
  }
}

module.exports = { signalOfArrival };
