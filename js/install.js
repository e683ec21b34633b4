// The install script. It replaces the launcher `bin/shinar` with the native command, so that a run does not have to
// start Node first. Everything also works if a package manager skips this script, as npm 12 does by default.
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { commandFile } = require("./platform.js");

const root = path.join(__dirname, "..");
const launcher = path.join(root, "bin", "shinar");
// On Windows, and with other package managers, the command is a script that hands the launcher to Node.
const isLinkedTo = process.platform !== "win32" && process.env.npm_config_user_agent?.startsWith("npm/");

if (isLinkedTo && path.basename(path.dirname(root)) === "node_modules") {
  try {
    execFileSync(commandFile(), ["--version"], { stdio: "ignore" });
    fs.linkSync(commandFile(), `${launcher}.new`);
    fs.renameSync(`${launcher}.new`, launcher);
  } catch {
    // The launcher stays, and tells what is wrong when it is run.
  } finally {
    fs.rmSync(`${launcher}.new`, { force: true });
  }
}
