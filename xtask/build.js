// Builds the command and the addon, and puts the addon where js/ loads it from. `--debug` picks the dev profile.
"use strict";
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const root = path.join(__dirname, "..");
const profile = process.argv.includes("--debug") ? "dev" : "release";
const cargo = spawnSync(
  "cargo",
  ["build", "--profile", profile, "--package", "shinar", "--package", "shinar-node", "--message-format=json-render-diagnostics"],
  { cwd: root, stdio: ["ignore", "pipe", "inherit"], encoding: "utf8", maxBuffer: Infinity },
);
if (cargo.error) throw new Error("Cannot run cargo. Install Rust from https://rustup.rs.", { cause: cargo.error });
if (cargo.status !== 0) process.exit(cargo.status ?? 1);

const messages = cargo.stdout.trim().split("\n").map((line) => JSON.parse(line));
const library = messages.findLast((message) => message.target?.kind.includes("cdylib")).filenames[0];
// A running Node may have the old addon mapped, so it is replaced and not written over.
const addon = path.join(root, "js", "shinar.node");
fs.rmSync(addon, { force: true });
fs.copyFileSync(library, addon);
