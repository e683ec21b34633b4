// Runs cargo, and puts what it makes in js/.
"use strict";
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { ADDON, COMMAND, IS_MUSL } = require("../js/platform.js");

const ROOT = path.join(__dirname, "..");
/** How often each branch is taken on real code. `profile.js` makes it. */
const PROFILE = path.join(__dirname, "shinar.profdata");

const PLATFORM_FLAGS = [
  // Windows has no Visual C++ runtime unless some program has installed it, so the build carries its own.
  ...(process.platform === "win32" ? ["-Ctarget-feature=+crt-static"] : []),
  // With musl, Rust links statically by default, and then cannot make a library that Node could load.
  ...(IS_MUSL ? ["-Ctarget-feature=-crt-static"] : []),
];

/**
 * A running process may have the old file mapped, so it is replaced and not written over.
 * @param {string} built
 * @param {string} name
 */
function place(built, name) {
  const draft = path.join(ROOT, "js", `shinar-${process.pid}`);
  fs.copyFileSync(built, draft);
  fs.renameSync(draft, path.join(ROOT, "js", name));
}

/**
 * @param {string[]} options of `cargo build`
 * @param {string[]} [rustFlags]
 */
function build(options, rustFlags = []) {
  const packages = ["--package", "shinar", "--package", "shinar-node"];
  const cargo = spawnSync(
    "cargo",
    [
      "build",
      ...options,
      ...packages,
      "--config",
      `build.rustflags=${JSON.stringify([...PLATFORM_FLAGS, ...rustFlags])}`,
      "--message-format=json-render-diagnostics",
    ],
    { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"], encoding: "utf8", maxBuffer: Infinity },
  );
  if (cargo.error) throw new Error("Cannot run cargo. Install Rust from https://rustup.rs.", { cause: cargo.error });
  if (cargo.status !== 0) process.exit(cargo.status ?? 1);

  const messages = cargo.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  place(messages.findLast((message) => message.target?.kind.includes("cdylib")).filenames[0], ADDON);
  const command = messages.findLast((message) => message.executable);
  if (command) place(command.executable, COMMAND);
}

module.exports = { PROFILE, ROOT, build };
