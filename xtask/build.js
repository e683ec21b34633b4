// Builds the command and the addon, and puts them where js/ looks for them. `--debug` picks the dev profile.
"use strict";
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { ADDON, COMMAND } = require("../js/platform.js");

const root = path.join(__dirname, "..");

// npm runs `prepare` to pack the package or to install it from git, and also when it installs a checkout's own dependencies.
const { npm_command: command, npm_config_local_prefix: project } = process.env;
const isInCheckout = project && fs.realpathSync(project) === fs.realpathSync(root);
if (process.argv.includes("--prepare") && isInCheckout && command !== "pack" && command !== "publish") process.exit();

const profile = process.argv.includes("--debug") ? "dev" : "release";
const cargo = spawnSync(
  "cargo",
  ["build", "--profile", profile, "--package", "shinar", "--package", "shinar-node", "--message-format=json-render-diagnostics"],
  { cwd: root, stdio: ["ignore", "pipe", "inherit"], encoding: "utf8", maxBuffer: Infinity },
);
if (cargo.error) throw new Error("Cannot run cargo. Install Rust from https://rustup.rs.", { cause: cargo.error });
if (cargo.status !== 0) process.exit(cargo.status ?? 1);

/**
 * A running process may have the old file mapped, so it is replaced and not written over.
 * @param {string} built
 * @param {string} name
 */
function place(built, name) {
  const draft = path.join(root, "js", `shinar-${process.pid}`);
  fs.copyFileSync(built, draft);
  fs.renameSync(draft, path.join(root, "js", name));
}

const messages = cargo.stdout.trim().split("\n").map((line) => JSON.parse(line));
place(messages.findLast((message) => message.target?.kind.includes("cdylib")).filenames[0], ADDON);
place(messages.findLast((message) => message.executable).executable, COMMAND);
